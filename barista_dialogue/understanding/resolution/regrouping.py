"""Reads an utterance's clauses in the light of their neighbours and of the order so far."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.reading import Clause, Pointer, Target, Verb
from barista_dialogue.understanding.resolution.sketch import Entry, Sketch

_WANTS = (Verb.ORDER, Verb.ADD)
_EVERY = (Pointer.ALL, Pointer.THEM)
_ONE_MORE = (Target(count=1), Target(pointer=Pointer.OTHER))


def regroup(sketch: Sketch, clauses: Sequence[Clause], asked: list[Entry]) -> list[Clause]:
    """`asked` are the entries whose option the robot has just asked for."""
    if asked and len(clauses) > 1 and all(map(_is_bare, clauses)):
        # Answer "which size?" with "small and large", and each cup or line gets one.
        each = sum(entry.line.quantity for entry in asked) == len(clauses)
        return [
            replace(c, verb=Verb.CHANGE, target=Target(count=1 if each else None)) for c in clauses
        ]
    if len(clauses) == 1 and _only_points(clauses[0]) and clauses[0].target.count:
        # With nothing to share out, "two of the first one" is a quantity.
        count, target = clauses[0].target.count, replace(clauses[0].target, count=None)
        return [replace(clauses[0], quantity=count, target=target)]
    if len(clauses) > 1 and not sketch.entries and clauses[0].target.pointer in _EVERY:
        # In "everything large: a latte and a tea", the first wish waits for the others.
        last = replace(clauses[0], verb=Verb.CHANGE, target=Target(pointer=Pointer.ALL))
        clauses = clauses if clauses[0].names_item else [*clauses[1:], last]
    kept: list[Clause] = []
    for clause in _dealt(_in_turn(_specified(sketch, _joined(clauses)))):
        before = kept[-1] if kept else None
        nothing_yet = len(kept) == 1 and not sketch.entries
        if before and _is_completed(sketch.menu, before, clause, nothing_yet):
            verb = before.verb if before.names_item else clause.verb
            quantity, wanted = clause.quantity or before.quantity, before.wanted + clause.wanted
            kept[-1] = replace(clause, verb=verb, quantity=quantity, wanted=wanted)
        elif before and _takes_its_place(before, clause):
            kept.append(replace(clause, verb=Verb.ADD))
        else:
            kept.append(clause if clause.names_item else _without_item(sketch.menu, clause, kept))
    return kept


def _joined(clauses: Sequence[Clause]) -> list[Clause]:
    """Put a lone "on one of them" or "not the muffin" with the clause that it belongs to."""
    kept: list[Clause] = []
    for clause in clauses:
        before = kept[-1] if kept else Clause()
        if _counts_next(before, clause):
            for_other = before.for_other or clause.for_other
            kept[-1] = replace(clause, quantity=before.quantity, for_other=for_other)
        elif _counts_removal(before, clause):
            kept[-1] = replace(clause, target=replace(clause.target, count=before.target.count))
        elif _only_points(before) and not clause.target:
            kept[-1] = replace(clause, verb=Verb.CHANGE, target=before.target)
        elif _only_points(before) and before.target.items and clause.wanted and not clause.items:
            kept[-1:] = [replace(clause, target=before.target), clause]  # "the tea and the mocha"
        elif _only_points(clause) and before.verb is Verb.CHANGE and not before.target:
            kept[-1] = replace(before, target=clause.target)
        else:
            kept.append(clause)
    return kept


def _specified(sketch: Sketch, clauses: list[Clause]) -> list[Clause]:
    """In "two large smoothies, one mango, one berry", the later clauses say which they are."""
    for index, sort in enumerate(clauses[:-1]):
        if sort.verb not in _WANTS or len(sort.items) == 1 or not (sort.items or _is_bare(sort)):
            continue
        members: list[Clause] = []
        for clause in clauses[index + 1 :]:
            called = () if members or index else _called(sketch, clause)
            items = called or (clause.items if sort.items and (sort.quantity or 1) > 1 else ())
            if len(items) != 1 or items[0] not in (sort.items or sketch.menu.items):
                break
            member = replace(clause, verb=sort.verb, items=items, target=Target())
            members.append(replace(member, wanted=sort.wanted + clause.wanted))
            if sum(member.quantity or 1 for member in members) == (sort.quantity or 1):
                return [*clauses[:index], *members, *clauses[index + 1 + len(members) :]]
    return clauses


def _called(sketch: Sketch, clause: Clause) -> tuple[str, ...]:
    """The item of "a smoothie, the mango one", which reads as a change of a line not yet there."""
    unordered = all(entry.line.item not in clause.target.items for entry in sketch.entries)
    return clause.target.items if clause.verb is Verb.CHANGE and unordered else ()


def _counts_next(before: Clause, clause: Clause) -> bool:
    """True of the false starts in "six of the, the buns" and "three, yes, three buns"."""
    theirs = before.for_other and before.verb is Verb.COPY
    count = Clause(before.verb, quantity=before.quantity, for_other=theirs)
    if not before.quantity or before != count:
        return False
    if before.verb is clause.verb is Verb.COPY:
        return clause.quantity is None  # "one, same as this"
    uncounted = before.verb is Verb.ORDER and clause.quantity is None
    return clause.names_item and (uncounted or clause.quantity == before.quantity)


def _counts_removal(before: Clause, clause: Clause) -> bool:
    """True where "one" and "brownie" are read as two removals. The first would take any line."""
    counts = before.target.count and before == Clause(
        Verb.REMOVE, target=Target(count=before.target.count), instead=before.instead
    )
    return bool(counts and clause.verb is Verb.REMOVE and clause.target.items)


def _in_turn(clauses: list[Clause]) -> list[Clause]:
    """In "a latte and a mocha, small and large", each item gets one of the rival options."""
    items, shares = clauses[: len(clauses) // 2], clauses[len(clauses) // 2 :]
    if len(items) != len(shares) or not (items[1:] and all(map(_is_bare, shares))):
        return clauses
    groups = {share.wanted[0][0].group for share in shares}
    said = {readings[0].group for item in items for readings in item.wanted}
    if len(groups) > 1 or groups & said or not all(item.items for item in items):
        return clauses
    pairs = zip(items, shares, strict=True)
    return [replace(item, wanted=item.wanted + share.wanted) for item, share in pairs]


def _dealt(clauses: list[Clause]) -> list[Clause]:
    """In "two lattes, a small and a large", each of the rival options gets one cup."""
    for index, clause in enumerate(clauses):
        shares = clauses[index + 1 : index + 1 + (clause.quantity or 0)]
        if clause.items and len(shares) == clause.quantity != 1 and all(map(_is_bare, shares)):
            rivals = len({share.wanted[0][0].group for share in shares}) == 1
            for at, share in enumerate(shares if rivals else (), index + 1):
                clauses[at] = replace(share, verb=Verb.CHANGE, target=Target(count=1))
    return clauses


def _is_completed(menu: Menu, before: Clause, clause: Clause, nothing_yet: bool) -> bool:
    """True of "to go, a latte", and of "a frappe, no, a latte" where no frappe is to be had."""
    if not clause.names_item or clause.target or clause.listed:
        return False
    if not before.names_item:
        leads = before.verb is Verb.ORDER or (nothing_yet and before.verb is Verb.CHANGE)
        wants = clause.verb in _WANTS or (nothing_yet and clause.verb is Verb.CHANGE)
        return leads and wants and _is_bare(before)
    settled = len(before.items) == 1 and menu.items[before.items[0]].on_sale
    return clause.verb is Verb.CHANGE and before.verb in _WANTS and not settled


def _takes_its_place(before: Clause, clause: Clause) -> bool:
    """True of "drop the bun, a muffin instead", where the muffin replaces nothing more."""
    removed = before.verb is Verb.REMOVE and not before.refused
    return removed and clause.verb is Verb.CHANGE and clause.names_item and not clause.target


def _without_item(menu: Menu, clause: Clause, earlier: list[Clause]) -> Clause:
    """Tell a further cup ("and one decaf") from something for the same cup ("and two sugars")."""
    extras = all(menu.groups[readings[0].group].many for readings in clause.wanted)
    if earlier and clause.verb in (*_WANTS, Verb.CHANGE) and not clause.target:
        if clause.note and not clause.wanted:
            return replace(clause, verb=Verb.CHANGE, quantity=None)
        if clause.verb in _WANTS and clause.wanted and extras and clause.quantity != 1:
            return replace(clause, verb=Verb.CHANGE, quantity=None)
        if clause.verb is Verb.ORDER and clause.quantity and clause.wanted:
            return replace(clause, verb=Verb.ADD)
    if earlier and clause.verb is Verb.ADD and clause.target.pointer in _EVERY and clause.wanted:
        return clause if clause.quantity else replace(clause, verb=Verb.CHANGE)  # "both warmed"
    # Of "one latte and one with soy", there is no second cup to share with yet.
    lone = len(earlier) == 1 and earlier[0].verb in _WANTS and earlier[0].quantity == 1
    if lone and clause.verb is Verb.CHANGE and clause.target in _ONE_MORE:
        return replace(clause, verb=Verb.ADD, target=Target())
    return clause


def _only_points(clause: Clause) -> bool:
    alone = Clause(Verb.CHANGE, target=clause.target, instead=clause.instead)
    return bool(clause.target) and clause == alone


def _is_bare(clause: Clause) -> bool:
    """Whether a clause is options and nothing else."""
    return bool(clause.wanted) and not (clause.items or clause.target or clause.quantity)
