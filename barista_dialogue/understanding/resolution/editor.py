"""Works out what one utterance's clauses do to a sketch of the order."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.editing import as_item
from barista_dialogue.domain.edits import NoSuchLine
from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.english.reading import Amount, Clause, Pointer, Target, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import POINTERS
from barista_dialogue.understanding.resolution import reference
from barista_dialogue.understanding.resolution.options import (
    apply_options,
    conflicts,
    countable,
    has,
    variant,
)
from barista_dialogue.understanding.resolution.regrouping import regroup
from barista_dialogue.understanding.resolution.sketch import Entry, ItemGap, Sketch


def _of_cups(clause: Clause, amount: Amount, pool: list[Entry]) -> Clause:
    """With nothing else to count, "make it two" and "take one off" are about the cups."""
    left = pool[-1].line.quantity + amount.more if pool and amount.more < 0 else 0
    quantity = clause.quantity or amount.count or (left if left > 0 else None)
    return replace(clause, amount=None, quantity=quantity)


def _is_anothers(sketch: Sketch) -> bool:
    """Whether the last line is for someone else, and no copy of the speaker's own meal."""
    recent = sketch.recent or sketch.entries
    own = [entry.line for entry in sketch.entries if not entry.for_other]
    return bool(recent) and recent[-1].for_other and [entry.line for entry in recent] != own


def _meal(sketch: Sketch, clause: Clause) -> list[Entry]:
    """ "The same for my friend" is one person's drink with their food, and not the food alone."""
    own = [entry for entry in sketch.entries if not entry.for_other]
    for meal in (sketch.recent, own if clause.for_other else []):
        if meal[1:] and sum(e.line.quantity for e in meal if e.line.kind is Kind.DRINK) == 1:
            return [entry for entry in sketch.entries if entry in meal]
    return []


class ClauseEditor:
    def __init__(self, sketch: Sketch, asked: list[Entry]) -> None:
        """`asked` are the entries whose option the robot has just asked for."""
        self._sketch, self._menu = sketch, sketch.menu
        self._asked = list(asked)
        self._unclaimed = list(sketch.entries)
        """Lines from earlier turns that this utterance has not restated."""
        self._touched: list[Entry] = []
        self._added: list[Entry] = []
        self._waiting = False
        """Whether the item last spoken of is held by a gap."""
        self._shared: list[Entry] = []
        self._named_later: set[str] = set()

    def apply(self, clauses: Sequence[Clause]) -> None:
        clauses = regroup(self._sketch, clauses, self._asked)
        for index, clause in enumerate(clauses):
            later = (other for other in clauses[index + 1 :] if other.verb is Verb.ORDER)
            self._named_later = {item for other in later for item in other.items}
            self._apply(clause, alone=len(clauses) == 1)
        sketch = self._sketch
        if any(clause.verb is Verb.KEEP for clause in clauses) and self._touched:
            sketch.entries = [entry for entry in sketch.entries if entry in self._touched]
            sketch.finished = True
        sketch.entries = [entry for entry in sketch.entries if entry.line.quantity > 0]
        sketch.spoken_of = bool(self._touched)

    def _apply(self, clause: Clause, alone: bool) -> None:
        gaps = self._sketch.gaps
        if self._waiting and gaps and not (clause.names_item or clause.target.items):
            gaps[-1] = replace(gaps[-1], following=(*gaps[-1].following, clause))
            if clause.target.pointer not in (Pointer.ALL, Pointer.THEM) or not self._added:
                return
        self._waiting = False
        if clause.verb is Verb.REMOVE and clause.amount and clause.amount.more < 0:
            clause = replace(clause, verb=Verb.CHANGE)  # One fewer is not the whole line.
        if clause.verb is Verb.REMOVE and not clause.refused:
            self._remove(clause, alone)
            return
        sort = clause.same and (clause.items[1:] or clause.noun in POINTERS)  # "the same cake"
        if (clause.verb is Verb.KEEP or sort) and (kept := self._kept(clause)):
            clause = replace(clause, items=(kept,), unknown_item="")
        item = self._item(clause)
        if item is None and clause.names_item:
            self._waiting = True
            return
        if clause.verb is Verb.KEEP and not item:
            self._touch(reference.candidates(self._sketch, clause, None))
        elif clause.verb is Verb.COPY or (
            clause.verb is Verb.ADD and not item and self._sketch.entries
        ):
            self._copy(clause, item)
        elif item is None or clause.verb is Verb.CHANGE:
            self._change(clause, item)
        elif clause.verb is Verb.ADD or not self._restate(clause, item):
            self._add(clause, Line(item, self._menu.items[item].kind))

    def _kept(self, clause: Clause) -> str | None:
        """The ordered item that "just the coffee" means, whatever else the menu calls coffee."""
        names = clause.items or tuple(filter(None, [clause.unknown_item]))
        words = clause.noun or clause.unknown_item
        target = Target(names, noun=clause.noun, words=words, aim=clause.target.aim)
        pool = reference.candidates(self._sketch, Clause(target=target), None) if names else []
        return pool[0].line.item if pool else None

    def _item(self, clause: Clause) -> str | None:
        """The clause's one item. If there is none to be had, the robot will ask."""
        sketch, items = self._sketch, clause.items
        on_sale = tuple(item for item in items if self._menu.items[item].on_sale)
        ordered = {entry.line.item for entry in self._unclaimed}.intersection(on_sale)
        if len(on_sale) > 1 and len(ordered) == 1 and clause.verb is not Verb.ADD:
            return ordered.pop()
        if len(on_sale) > 1 and clause.verb is Verb.CHANGE and clause.noun:
            # "Make it iced", where an iced latte is an item of its own.
            variants = {variant(self._menu, e.line.item, clause.noun) for e in sketch.recent}
            if len(variants.intersection(on_sale)) == 1:
                return variants.intersection(on_sale).pop()
        if len(items) == len(on_sale) == 1:
            return items[0]
        if on_sale:
            sketch.gaps.append(ItemGap(clause, on_sale))
        elif wanted := (items[0] if items else clause.unknown_item):
            sketch.gaps.append(ItemGap(clause, lacking=wanted))
        return None

    def _add(self, clause: Clause, line: Line) -> None:
        entry = Entry(replace(line, quantity=1), for_other=clause.for_other)
        self._sketch.entries.append(entry)
        self._added.append(entry)
        self._update([entry], clause, None)

    def _restate(self, clause: Clause, item: str) -> bool:
        """Take the clause as a line that the order already has, if it can be one."""
        same = [entry for entry in self._unclaimed if entry.line.item == item]
        equal = [e for e in same if all(has(self._menu, e.line, r) for r in clause.wanted)]
        fitting = [
            e for e in same if not any(conflicts(self._menu, e.line, r) for r in clause.wanted)
        ]
        if clause.verb is Verb.KEEP:
            pool = equal or fitting or same
        elif self._sketch.expects in (Expects.MORE, Expects.NOTHING):
            # After "anything else?", a latte that differs is a second one.
            pool = equal or (fitting if self._sketch.topic else [])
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
        sketch = self._sketch
        target = replace(clause.target, items=(item,) if item else clause.target.items, count=None)
        pool = reference.candidates(sketch, replace(clause, target=target), None)
        if item:
            pool = [entry for entry in pool if entry.line.item == item]
        every = clause.verb is Verb.COPY and target.pointer is Pointer.ALL and not item
        styled = clause.wanted or clause.refused or clause.note
        same = clause.same and not (item or clause.target or styled or _is_anothers(sketch))
        if whole := pool if every else same and _meal(sketch, clause):
            for entry in whole:
                quantity = entry.line.quantity * (clause.quantity or 1)
                self._add(replace(clause, quantity=quantity), entry.line)
        elif pool:
            line = next((e for e in reversed(sketch.recent) if e in pool), pool[-1]).line
            sketch.unsure |= same and len(sketch.recent) > 1 and not self._added
            # "One for her too" is the same again, and "a decaf and one that isn't" is not.
            differs = clause.wanted or clause.refused or self._added
            if clause.verb is not Verb.COPY and differs:
                required = {g.name for g in self._menu.groups_of(line.item) if g.required}
                options = {name: v for name, v in line.options.items() if name in required}
                line = replace(line, options=options, note="", counts={})
            self._add(clause, line)
        elif item:
            self._add(clause, Line(item, self._menu.items[item].kind))

    def _change(self, clause: Clause, item: str | None) -> None:
        sketch = self._sketch
        pool = reference.candidates(sketch, clause, item)
        if clause.source:
            pool = self._moved_from(clause, pool)
        if clause.amount and not (
            clause.wanted or any(countable(self._menu, e.line) for e in pool)
        ):
            clause = _of_cups(
                clause, clause.amount, [e for e in sketch.recent if e in pool] or pool
            )
        if clause.listed:
            pool = self._for_listed(pool)
        elif item and not clause.target:
            # In "no, a latte and a tea", the tea that is restated is not what the latte replaces.
            pool = [entry for entry in pool if entry.line.item not in self._named_later]
            # A correction within a sentence is of that sentence, be it from snack to drink.
            added = [entry for entry in self._added if entry in sketch.entries]
            pool = [entry for entry in pool if entry in added] or added[-1:] or pool
        asked = [entry for entry in pool if entry in self._asked and entry not in self._shared]
        if asked and not item and not clause.target and clause.quantity is None:
            entries = asked
            self._shared += asked
            self._asked = [entry for entry in sketch.entries if sketch.menu.missing(entry.line)]
            following = [entry for entry in self._asked if entry not in self._shared]
            self._asked = [e for e in following if e.line.item == following[0].line.item]
        else:
            if asked and clause.target.count and not clause.target.items:
                pool, sketch.recent = asked, asked[:1]
            entries = self._choose(clause, pool)
        if entries:
            if clause.only:
                self._take_from_others(clause, entries)
            self._update(entries, self._in_all(clause, entries[0]), item)
        elif item:
            self._add(clause, Line(item, self._menu.items[item].kind))
        elif clause.target.count and pool:
            self._copy(replace(clause, verb=Verb.ADD, quantity=clause.target.count), None)
        else:
            self._change_nothing(clause)

    def _for_listed(self, pool: list[Entry]) -> list[Entry]:
        """What the mocha of "a tea and a mocha instead" may replace. It is never the tea."""
        gaps, pool = self._sketch.gaps, [entry for entry in pool if entry in self._unclaimed]
        if pool and gaps and gaps[-1].held.verb is Verb.CHANGE and not gaps[-1].held.target:
            gaps[-1] = replace(gaps[-1], held=replace(gaps[-1].held, verb=Verb.ADD))
        return pool

    def _take_from_others(self, clause: Clause, entries: list[Entry]) -> None:
        """ "Only one has sugar", where it has that already, is about the cups that should not."""
        if clause.amount or any(one[0].count or one[0].more for one in clause.wanted):
            return  # "Just the tea with two sugars" says how many, and nothing of the others.
        if not all(has(self._menu, e.line, one) for e in entries for one in clause.wanted):
            return
        items = {entry.line.item for entry in entries}
        others = [entry for entry in self._sketch.entries if entry not in entries]
        alike = [entry for entry in others if clause.target.count and entry.line.item in items]
        groups = self._menu.groups
        chosen = (one for one in clause.wanted if one[0].value != groups[one[0].group].default)
        self._take_wanted_off(replace(clause, wanted=tuple(chosen)), alike or others)

    def _take_wanted_off(self, clause: Clause, entries: list[Entry]) -> None:
        for entry in entries:
            had = tuple(one for one in clause.wanted if has(self._menu, entry.line, one))
            apply_options(self._sketch, entry, Clause(Verb.CHANGE, refused=had))

    def _moved_from(self, clause: Clause, pool: list[Entry]) -> list[Entry]:
        """Take what is wanted off the clause's source. Returns the others of the pool."""
        sources = [entry for entry in self._sketch.entries if entry.line.item in clause.source]
        self._take_wanted_off(clause, sources)
        return [entry for entry in pool if entry not in sources]

    def _in_all(self, clause: Clause, entry: Entry) -> Clause:
        """After "two lattes, one decaf", "make it three" counts both lines."""
        alike = (e for e in self._sketch.recent if e.line.item == entry.line.item)
        others = sum(other.line.quantity for other in alike if other is not entry)
        bare = clause == Clause(clause.verb, quantity=clause.quantity, instead=clause.instead)
        if not (bare and clause.quantity and clause.quantity > others):
            return clause
        return replace(clause, quantity=clause.quantity - others)

    def _change_nothing(self, clause: Clause) -> None:
        """For a change of something that the order lacks."""
        sketch, target = self._sketch, clause.target
        wanted = target.options + clause.wanted
        wish = replace(clause, verb=Verb.ORDER, items=target.items, wanted=wanted, target=Target())
        described = clause.quantity or (len(wanted) > 1 and not sketch.entries)
        named = self._menu.items.get("".join(target.items[:1]))
        words = set(plain_words(named.name)) if named and named.on_sale else set()
        plainer = [entry for entry in sketch.entries if set(plain_words(entry.line.item)) < words]
        if named and plainer and not (clause.wanted or clause.refused or clause.quantity):
            self._update(plainer[-1:], clause, named.name)  # "make the latte iced"
        elif described and named:
            self._apply(wish, alone=False)  # "two of the brownies" are those on the counter
        elif target.items:
            self._not_ordered(clause)
        elif (clause.wanted or clause.quantity) and not (sketch.entries or sketch.gaps):
            sketch.gaps.append(ItemGap(wish))  # "a large one": of what?

    def _choose(self, clause: Clause, pool: list[Entry]) -> list[Entry]:
        entries = reference.choose(self._sketch, clause, pool, self._shared)
        target = clause.target
        if (
            target.count is not None
            or target.position is not None
            or target.pointer in (Pointer.HALF, Pointer.MINE, Pointer.THEIRS)
        ):
            self._shared += entries
        return entries

    def _not_ordered(self, clause: Clause) -> None:
        """For "make the tea large" when there is no tea."""
        self._sketch.missing.append(NoSuchLine("".join(clause.target.items[:1])))

    def _remove(self, clause: Clause, alone: bool) -> None:
        sketch = self._sketch
        items = clause.target.items or clause.items or tuple(filter(None, [clause.unknown_item]))
        count = clause.target.count or clause.quantity
        options, noun = clause.target.options + clause.wanted, clause.target.noun or clause.noun
        target = replace(clause.target, items=items, count=count, options=options, noun=noun)
        target = replace(target, words=target.words or clause.noun or clause.unknown_item)
        clause = Clause(Verb.REMOVE, target=target)
        entries = self._choose(clause, reference.candidates(sketch, clause, None))
        sketch.entries = [entry for entry in sketch.entries if entry not in entries]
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
            apply_options(self._sketch, entry, clause)
        self._touch(entries)

    def _touch(self, entries: list[Entry]) -> None:
        self._touched = [entry for entry in self._touched if entry not in entries] + entries
        self._unclaimed = [entry for entry in self._unclaimed if entry not in entries]
        self._sketch.recent = list(self._touched) or self._sketch.recent
