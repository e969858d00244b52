"""Which lines of the order a clause is about."""

from collections.abc import Callable, Collection
from dataclasses import replace

from barista_dialogue.domain.interpretation import SURE
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.reading import Clause, Pointer, Target, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import GENERIC
from barista_dialogue.understanding.resolution.options import countable, fitting, has
from barista_dialogue.understanding.resolution.pointing import chances
from barista_dialogue.understanding.resolution.sketch import Entry, Sketch

_WHOSE = (Pointer.MINE, Pointer.THEIRS)


def candidates(sketch: Sketch, clause: Clause, item: str | None) -> list[Entry]:
    """The entries that fit all that a clause says of its target. `item` is what it puts there."""
    menu, target = sketch.menu, clause.target
    pool = list(sketch.entries)
    if target.lines:
        return [entry for entry in pool if entry.origin in target.lines]
    if target.items:
        named = _named(menu, pool, target) or _pointed_at(sketch, clause)
        pool = [entry for entry in pool if (entry in named) != _excepts(target)]
    elif target.pointer in _WHOSE:
        pool = _prefer(pool, lambda entry: entry.for_other == (target.pointer is Pointer.THEIRS))
    elif item and target.position is None:
        same_kind = [entry for entry in pool if entry.line.kind is menu.items[item].kind]
        pool = same_kind or (pool if clause.instead else [])
        if not target.options:
            pool = _prefer(pool, lambda entry: entry.line.item == item)
    if target.pointer in (Pointer.DRINK, Pointer.SNACK):
        pool = [entry for entry in pool if entry.line.kind is Kind(target.pointer.value)]
        if target.words.removesuffix("s") in GENERIC:  # "the coffees", and no tea
            pool = _prefer(pool, _pointed_at(sketch, clause).__contains__)
    return _by_options(menu, clause, item, pool)


def _by_options(menu: Menu, clause: Clause, item: str | None, pool: list[Entry]) -> list[Entry]:
    """Those that have the options which the clause takes for given, and offer the new ones."""
    target = clause.target
    for readings in target.options:
        having = [entry for entry in pool if has(menu, entry.line, readings)]
        pool = having if having or clause.verb is Verb.REMOVE else pool
    if target.position is None and target.pointer is not Pointer.OTHER and not target.count:
        for readings in clause.refused:
            pool = [entry for entry in pool if has(menu, entry.line, readings)] or pool
    if target.position is None and not item:
        for readings in (*clause.wanted, *clause.refused):
            pool = [entry for entry in pool if fitting(menu, entry.line.item, readings)] or pool
    return _prefer(pool, lambda entry: bool(countable(menu, entry.line))) if clause.amount else pool


def choose(
    sketch: Sketch, clause: Clause, pool: list[Entry], shared: Collection[Entry]
) -> list[Entry]:
    """Pick from the candidates, splitting a line where the clause is about part of it.

    `shared` are the entries that earlier clauses of the utterance have already given a share.
    """
    target = clause.target
    if not pool:
        return []
    focus = next((entry for entry in reversed(sketch.recent) if entry in pool), pool[-1])
    if target.position in (0, -1) and (count := target.count or 0) > 1:
        ends = pool if target.position == 0 else pool[::-1]
        if count <= len(pool) and len({entry.line.item for entry in pool}) > 1:
            return [entry for entry in pool if entry in ends[:count]]
        return _share(sketch, ends, count, after=target.position == -1)
    if target.position is not None:
        return _at(sketch, pool, target.position)
    if _excepts(target):
        return pool
    if target.pointer in (Pointer.HALF, Pointer.BUT):
        pool = _sharers(sketch, pool, focus, ())
        cups = sum(entry.line.quantity for entry in pool)
        half = target.pointer is Pointer.HALF
        return _share(sketch, pool, cups // 2 if half else cups - (target.count or 1))
    if target.pointer is Pointer.OTHER and len(pool) == 1 and not shared:
        return _share(sketch, pool, target.count or 1, after=True)
    if target.pointer is Pointer.OTHER:
        others = [e for e in pool if e not in (shared or sketch.recent[-1:])] or pool
        others = _prefer(others, lambda entry: entry.line.item == focus.line.item)
        return _share(sketch, others, target.count) if target.count else others
    if target.count is not None:
        return _share(sketch, _sharers(sketch, pool, focus, shared), target.count)
    if target.pointer is Pointer.THEM and focus.line.quantity == 1:
        recent = [entry for entry in sketch.recent if entry in pool]
        return recent if len(recent) > 1 else pool
    food = target.pointer is Pointer.SNACK and not (clause.items or target.words in GENERIC)
    if target.pointer is Pointer.ALL or target.every or food:
        return pool
    return _likeliest(sketch, clause, pool, focus, shared)


def _likeliest(
    sketch: Sketch, clause: Clause, pool: list[Entry], focus: Entry, shared: Collection[Entry]
) -> list[Entry]:
    """One line or, for "hers" and "mine", one cup that has no owner yet."""
    owned = clause.target.pointer in _WHOSE and clause.quantity is None
    pool = _prefer(pool, lambda entry: not (owned and entry in shared))
    likely = chances(sketch, clause) if pool[1:] else {}
    best = max(pool, key=lambda entry: (likely.get(entry, 0), entry is focus))
    return _share(sketch, [best], 1) if owned else [best]


def _pointed_at(sketch: Sketch, clause: Clause) -> list[Entry]:
    return [entry for entry, chance in chances(sketch, clause).items() if chance >= SURE]


def _excepts(target: Target) -> bool:
    """True of "all but the tea"."""
    return target.pointer is Pointer.BUT and bool(target.items) and target.count is None


def _named(menu: Menu, pool: list[Entry], target: Target) -> list[Entry]:
    """By its items or, failing that, by a word of a name or category: "the latte", a chai latte."""

    def words(entry: Entry) -> set[str]:
        item = menu.items.get(entry.line.item)
        return set(plain_words(" ".join((entry.line.item, *(item.aliases if item else ())))))

    def sort(entry: Entry) -> set[str]:
        item = menu.items.get(entry.line.item)
        category = (item and item.category) or ""
        said = plain_words(" ".join((category, *menu.categories.get(category, ()))))
        return {form for word in said for form in (word, word[:-1], word[:-2])}

    nouns = {target.noun, target.noun.removesuffix("s")}
    family = GENERIC.get(target.noun.removesuffix("s"), frozenset())
    return (
        [entry for entry in pool if entry.line.item in target.items]
        or [entry for entry in pool if words(entry).issuperset(plain_words(target.items[0]))]
        or [entry for entry in pool if nouns & words(entry)]
        or [entry for entry in pool if family & words(entry)]
        or [entry for entry in pool if nouns & sort(entry)]
    )


def _prefer(pool: list[Entry], test: Callable[[Entry], bool]) -> list[Entry]:
    return [entry for entry in pool if test(entry)] or pool


def _at(sketch: Sketch, pool: list[Entry], position: int) -> list[Entry]:
    """The line at a position or, where there are too few lines, the cup at that position."""
    if len(pool) > max(position, 1):
        return [pool[position]]
    cups = [entry for entry in pool for _ in range(min(entry.line.quantity, position + 2))]
    if position >= len(cups):
        return []
    if len(pool) > 1 and position < len(pool):
        return [pool[position]]
    return _share(sketch, [cups[position]], 1, after=position != 0)


def _sharers(
    sketch: Sketch, pool: list[Entry], focus: Entry, shared: Collection[Entry]
) -> list[Entry]:
    """The entries from which "one of them" is taken, best first."""
    if shared:
        pool = _prefer(pool, lambda entry: any(entry.line.item == s.line.item for s in shared))
    free = [entry for entry in pool if entry not in shared]
    if not shared and sum(e.line.quantity for e in free if e.line.item == focus.line.item) > 1:
        free = [entry for entry in free if entry.line.item == focus.line.item]
    elif not shared:
        free = _prefer(free, lambda entry: entry.line.quantity > 1)
    return sorted(free, key=lambda entry: (entry.line.quantity == 1, entry is not focus))


def _share(sketch: Sketch, pool: list[Entry], count: int, after: bool = False) -> list[Entry]:
    """Take `count` cups from these entries, splitting the last one if need be."""
    taken: list[Entry] = []
    for entry in pool:
        if count <= 0:
            break
        if entry.line.quantity > count:
            part = Entry(replace(entry.line, quantity=count), entry.origin)
            entry.line = replace(entry.line, quantity=entry.line.quantity - count)
            sketch.entries.insert(sketch.entries.index(entry) + after, part)
            return [*taken, part]
        taken.append(entry)
        count -= entry.line.quantity
    return taken
