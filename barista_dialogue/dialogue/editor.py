"""Applies one utterance's clauses to the order."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.dialogue import reference
from barista_dialogue.dialogue.options import (
    MOST_CHOICES,
    apply_options,
    as_item,
    conflicts,
    has,
    variant,
)
from barista_dialogue.dialogue.regrouping import regroup
from barista_dialogue.dialogue.visit import Entry, Gap, Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.order import Line
from barista_dialogue.domain.understanding import Clause, Pointer, Target, Verb
from barista_dialogue.english.alternatives import alternatives


def edit(visit: Visit, flow: Flow, clauses: Sequence[Clause], asked: list[Entry]) -> None:
    """Apply the clauses, or none of them if the order would pass a limit.

    `asked` are the entries whose option the robot has just asked for.
    """
    before = visit.lines
    _Editor(visit, flow, asked).apply(clauses)
    order = visit.order
    if len(order) > limits.ORDER_LINES:
        limit = f"{limits.ORDER_LINES} different items"
    elif any(line.quantity > limits.QUANTITY for line in order):
        limit = f"{limits.QUANTITY} of one item"
    else:
        return
    visit.set_lines(before)
    visit.remark(Move.OVER_LIMIT, limit=limit)


class _Editor:
    def __init__(self, visit: Visit, flow: Flow, asked: list[Entry]) -> None:
        self._visit, self._menu, self._flow = visit, visit.menu, flow
        self._asked = list(asked)
        self._unclaimed = list(visit.entries)
        """Lines from earlier turns that this utterance has not restated."""
        self._touched: list[Entry] = []
        self._added: list[Entry] = []
        self._waiting = False
        """Whether the item last spoken of is held by a gap."""
        self._shared: list[Entry] = []
        self._named_later: set[str] = set()

    def apply(self, clauses: Sequence[Clause]) -> None:
        clauses = regroup(self._visit, clauses, self._asked)
        for index, clause in enumerate(clauses):
            later = (other for other in clauses[index + 1 :] if other.verb is Verb.ORDER)
            self._named_later = {item for other in later for item in other.items}
            self._apply(clause, alone=len(clauses) == 1)
        visit = self._visit
        if any(clause.verb is Verb.KEEP for clause in clauses) and self._touched:
            visit.entries = [entry for entry in visit.entries if entry in self._touched]
            visit.finished = True
        visit.entries = [entry for entry in visit.entries if entry.line.quantity > 0]
        visit.gaps = [gap for gap in visit.gaps if gap.held or gap.entry in visit.entries]

    def _apply(self, clause: Clause, alone: bool) -> None:
        gaps = self._visit.gaps
        if self._waiting and not (clause.names_item or clause.target.items):
            gaps[-1] = replace(gaps[-1], following=(*gaps[-1].following, clause))
            if clause.target.pointer not in (Pointer.ALL, Pointer.THEM) or not self._added:
                return
        self._waiting = False
        if clause.verb is Verb.REMOVE and not clause.refused:
            self._remove(clause, alone)
            return
        if clause.verb is Verb.KEEP and (kept := self._kept(clause)):
            clause = replace(clause, items=(kept,), unknown_item="")
        item = self._item(clause)
        if item is None and clause.names_item:
            self._waiting = True
            return
        if clause.verb is Verb.KEEP and not item:
            self._touch(reference.candidates(self._visit, clause, None))
        elif clause.verb is Verb.COPY or (clause.verb is Verb.ADD and not item):
            self._copy(clause, item)
        elif item is None or clause.verb is Verb.CHANGE:
            self._change(clause, item)
        elif clause.verb is Verb.ADD or not self._restate(clause, item):
            self._add(clause, Line(item, self._menu.items[item].kind))

    def _kept(self, clause: Clause) -> str | None:
        """The ordered item that "just the coffee" means, whatever else the menu calls coffee."""
        names = clause.items or tuple(filter(None, [clause.unknown_item]))
        target = Target(names, noun=clause.noun)
        pool = reference.candidates(self._visit, Clause(target=target), None) if names else []
        return pool[0].line.item if pool else None

    def _item(self, clause: Clause) -> str | None:
        """The clause's one item. If there is none to be had, the robot will ask."""
        visit, items = self._visit, clause.items
        on_sale = tuple(item for item in items if not self._menu.items[item].sold_out)
        ordered = {entry.line.item for entry in self._unclaimed}.intersection(on_sale)
        if len(on_sale) > 1 and len(ordered) == 1 and clause.verb is not Verb.ADD:
            return ordered.pop()
        if len(on_sale) > 1 and clause.verb is Verb.CHANGE and clause.noun:
            # "Make it iced", where an iced latte is an item of its own.
            variants = {variant(self._menu, e.line.item, clause.noun) for e in visit.recent}
            if len(variants.intersection(on_sale)) == 1:
                return variants.intersection(on_sale).pop()
        if len(items) == len(on_sale) == 1:
            return items[0]
        if on_sale:
            visit.gaps.append(Gap(Act(Move.ASK_WHICH, choices=on_sale[:MOST_CHOICES]), clause))
        elif wanted := (items[0] if items else clause.unknown_item):
            visit.remark(Move.SOLD_OUT if items else Move.NOT_ON_MENU, item=wanted)
            choices = alternatives(self._menu, wanted)
            visit.gaps.append(Gap(Act(Move.SUGGEST, choices=choices), clause))
        return None

    def _add(self, clause: Clause, line: Line) -> None:
        entries, room = self._visit.entries, self._flow.room(line.kind)
        same_kind = [entry for entry in entries if entry.line.kind is line.kind]
        if room == 0:
            self._visit.remark(Move.NOT_ON_MENU, item=line.item)
        elif room is not None and len(same_kind) >= room:
            self._update(same_kind[-1:], clause, line.item)
        else:
            entries.append(Entry(replace(line, quantity=1)))
            self._added.append(entries[-1])
            self._update(entries[-1:], clause, None)

    def _restate(self, clause: Clause, item: str) -> bool:
        """Take the clause as a line that the order already has, if it can be one."""
        same = [entry for entry in self._unclaimed if entry.line.item == item]
        equal = [e for e in same if all(has(self._menu, e.line, r) for r in clause.wanted)]
        fitting = [
            e for e in same if not any(conflicts(self._menu, e.line, r) for r in clause.wanted)
        ]
        if clause.verb is Verb.KEEP:
            pool = equal or fitting or same
        elif self._visit.expects in (Expects.MORE, Expects.NOTHING):
            # After "anything else?", a latte that differs is a second one.
            pool = equal or (fitting if self._visit.topic else [])
        else:
            pool = equal or fitting or same
        if not pool:
            return False
        if len(pool) > 1 and clause.quantity == sum(entry.line.quantity for entry in pool):
            self._update(pool, replace(clause, quantity=None), None)
        else:
            asked = [entry for entry in pool if entry in self._asked]
            self._update((asked or pool)[:1], clause, None)
        return True

    def _copy(self, clause: Clause, item: str | None) -> None:
        """Add more of a line: all of it for "the same again", its size for "and one with soy"."""
        visit = self._visit
        target = replace(clause.target, items=(item,) if item else clause.target.items, count=None)
        pool = reference.candidates(visit, replace(clause, target=target), None)
        if item:
            pool = [entry for entry in pool if entry.line.item == item]
        if clause.verb is Verb.COPY and target.pointer is Pointer.ALL and not item:
            for entry in pool:
                self._add(replace(clause, quantity=entry.line.quantity), entry.line)
        elif pool:
            line = next((e for e in reversed(visit.recent) if e in pool), pool[-1]).line
            if clause.verb is not Verb.COPY:
                required = {g.name for g in self._menu.groups_of(line.item) if g.required}
                options = {name: v for name, v in line.options.items() if name in required}
                line = replace(line, options=options, note="")
            self._add(clause, line)
        elif item:
            self._add(clause, Line(item, self._menu.items[item].kind))

    def _change(self, clause: Clause, item: str | None) -> None:
        visit = self._visit
        pool = reference.candidates(visit, clause, item)
        if item and not clause.target:
            # In "no, a latte and a tea", the tea that is restated is not what the latte replaces.
            pool = [entry for entry in pool if entry.line.item not in self._named_later]
            # A correction within a sentence is of that sentence, be it from snack to drink.
            added = [entry for entry in self._added if entry in visit.entries]
            pool = [entry for entry in pool if entry in added] or added[-1:] or pool
        asked = [entry for entry in pool if entry in self._asked and entry not in self._shared]
        if asked and not item and not clause.target and clause.quantity is None:
            entries = asked
            self._shared += asked
            self._asked = [entry for entry in visit.entries if visit.menu.missing(entry.line)]
            following = [entry for entry in self._asked if entry not in self._shared]
            self._asked = [e for e in following if e.line.item == following[0].line.item]
        else:
            if asked and clause.target.count and not clause.target.items:
                pool, visit.recent = asked, asked[:1]
            entries = self._choose(clause, pool)
        if entries:
            self._update(entries, clause, item)
        elif item:
            self._add(clause, Line(item, self._menu.items[item].kind))
        elif clause.target.count and pool:
            self._copy(replace(clause, verb=Verb.ADD, quantity=clause.target.count), None)
        else:
            self._change_nothing(clause)

    def _change_nothing(self, clause: Clause) -> None:
        """For a change of something that the order lacks."""
        visit, target = self._visit, clause.target
        wanted = target.options + clause.wanted
        wish = replace(clause, verb=Verb.ORDER, items=target.items, wanted=wanted, target=Target())
        described = clause.quantity or (len(wanted) > 1 and not visit.entries)
        if described and target.items and target.items[0] in self._menu.items:
            self._apply(wish, alone=False)  # "two of the brownies" are those on the counter
        elif target.items:
            self._not_ordered(clause)
        elif clause.wanted and not (visit.entries or visit.gaps):
            visit.gaps.append(Gap(Act(Move.ASK_ORDER), wish))  # "a large one": of what?

    def _choose(self, clause: Clause, pool: list[Entry]) -> list[Entry]:
        entries = reference.choose(self._visit, clause, pool, self._shared)
        target = clause.target
        if (
            target.count is not None
            or target.position is not None
            or target.pointer is Pointer.HALF
        ):
            self._shared += entries
        return entries

    def _not_ordered(self, clause: Clause) -> None:
        """For "make the tea large" when there is no tea."""
        self._visit.remark(Move.NOT_IN_ORDER, item="".join(clause.target.items[:1]))

    def _remove(self, clause: Clause, alone: bool) -> None:
        visit = self._visit
        items = clause.target.items or clause.items or tuple(filter(None, [clause.unknown_item]))
        count = clause.target.count or clause.quantity
        options, noun = clause.target.options + clause.wanted, clause.target.noun or clause.noun
        target = replace(clause.target, items=items, count=count, options=options, noun=noun)
        clause = Clause(Verb.REMOVE, target=target)
        entries = self._choose(clause, reference.candidates(visit, clause, None))
        visit.entries = [entry for entry in visit.entries if entry not in entries]
        self._unclaimed = [entry for entry in self._unclaimed if entry not in entries]
        if not entries and alone:
            self._not_ordered(clause)

    def _update(self, entries: list[Entry], clause: Clause, item: str | None) -> None:
        each = clause.target.pointer is Pointer.ALL and not clause.target.items
        for entry in entries:
            if item:
                entry.line = as_item(self._menu, entry.line, item)
            if clause.quantity is not None and (len(entries) == 1 or each):
                entry.line = replace(entry.line, quantity=clause.quantity)
            apply_options(self._visit, entry, clause)
        self._touch(entries)

    def _touch(self, entries: list[Entry]) -> None:
        self._touched = [entry for entry in self._touched if entry not in entries] + entries
        self._unclaimed = [entry for entry in self._unclaimed if entry not in entries]
        self._visit.recent = list(self._touched) or self._visit.recent
