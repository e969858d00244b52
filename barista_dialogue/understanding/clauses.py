"""From labelled words to clauses. The templates and the neural tagger both end here."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import accumulate, groupby

from barista_dialogue.english.names import BESIDE_NAME
from barista_dialogue.english.ordering import ANOTHER_WANTS, EACH, FOR_ANOTHER
from barista_dialogue.english.reading import Clause, Cue, Pointer, Reading, Readings, Target, Verb
from barista_dialogue.english.refusals import plainly
from barista_dialogue.english.text import PUNCTUATION, Word, plain_words
from barista_dialogue.english.words import GENERIC, POINTERS, POSITIONS, number, word_set
from barista_dialogue.understanding.matcher import Fit, Matcher, Mention

_SAYS_NOTHING = word_set("a an the and it that them one i im ill we well were")


class Role(str, Enum):
    """What a word or a mention does in its clause."""

    NONE = "none"
    ITEM = "item"
    OLD_ITEM = "old_item"
    """Picks out a line to change, replace or remove. So does `OLD_OPTION`."""
    OPTION = "option"
    OLD_OPTION = "old_option"
    NO_OPTION = "no_option"
    QUANTITY = "quantity"
    COUNT = "count"
    """How many of a line's quantity the clause is about."""
    POINTER = "pointer"
    NOTE = "note"
    NAME = "name"
    UNKNOWN_ITEM = "unknown_item"
    UNKNOWN_OPTION = "unknown_option"


@dataclass
class Unit:
    """One mention of the menu, or one other word, with the labels that a model gives it."""

    words: Sequence[Word]
    mention: Mention | None = None
    role: Role = Role.NONE
    opens: Verb | None = None
    """Set on the first unit of a clause that has a role."""

    counted: bool = False
    """A count has shown it to be an option."""
    note: str = ""
    """The words of a count that the menu has no place for: "two extra shots"."""

    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join([word.text for word in self.words])

    @property
    def groups(self) -> set[str]:
        """The groups in which it may be an option."""
        return {choice.group for choice in self.mention.options} if self.mention else set()


def units_of(words: Sequence[Word], mentions: Iterable[Mention]) -> list[Unit]:
    units: list[Unit] = []
    done = 0
    for mention in mentions:
        units += [Unit([word]) for word in words[done : mention.start]]
        units.append(Unit(words[mention.start : mention.end], mention))
        done = mention.end
    return units + [Unit([word]) for word in words[done:]]


def matches(pattern: re.Pattern[str], units: list[Unit]) -> Iterator[range]:
    """The places of the units that each match covers."""
    for found in pattern.finditer(" ".join([unit.text for unit in units])):
        ends = list(accumulate(len(unit.text) + 1 for unit in units))
        first = next(place for place, end in enumerate(ends) if end > found.start())
        last = next(place for place, end in enumerate(ends) if end > found.end())
        yield range(first, last + 1)


def assemble(
    text: str, units: Sequence[Unit], intents: Iterable[Cue], matcher: Matcher, taken: Reading
) -> Reading:
    """`taken` holds what was taken out before the units were labelled."""
    words = plain_words(text)
    _heed_counts(units)
    clauses = [_clause(text, run, matcher, "instead" in words) for run in _runs(units)]
    leads = [" ".join(words)] if len(clauses) == 1 else _leads(units)
    clauses = [
        replace(clause, for_other=True) if _is_for_another(lead, first=at == 0) else clause
        for at, (clause, lead) in enumerate(zip(clauses, leads, strict=True))
    ]
    clauses = _for_each(units, clauses)
    name = _name(text, units)
    return replace(
        taken, intents=frozenset(intents), clauses=tuple(clauses), name=name, words=words
    )


def _is_for_another(lead: str, first: bool) -> bool:
    """Before a later clause, "for my boss" is about the one before."""
    return bool(ANOTHER_WANTS.search(lead) or (first and FOR_ANOTHER.search(lead)))


def _leads(units: Sequence[Unit]) -> Iterator[str]:
    """For each clause, the words that come between it and the last one."""
    lead: list[str] = []
    for unit in units:
        if unit.opens:
            yield " ".join(lead)
        lead = [*lead, unit.text] if unit.role is Role.NONE else []


def _for_each(units: Sequence[Unit], clauses: list[Clause]) -> list[Clause]:
    """ "A brownie each" is of the item before it, and "we'll each have" of those after."""
    said = " ".join(unit.text for unit in units)
    if not (found := EACH.search(said)):
        return clauses
    words = said.count(" ", 0, found.start())
    place = bisect(list(accumulate(len(unit.words) for unit in units)), words)
    begun = sum(unit.opens is not None for unit in units[:place])
    trails = units[place - 1].mention if place else None
    if trails and units[place - 1].counted:
        return clauses  # "two sugars each" is of the cups
    own = next((at for at in range(place, len(units)) if units[at].text in ("i", "ill")), None)
    until = sum(unit.opens is not None for unit in units[:own])  # "...and I'll have a tea"
    meant = range(begun - 1, begun) if trails else range(begun, until)
    return [
        replace(clause, each=True) if at in meant and clause.names_item else clause
        for at, clause in enumerate(clauses)
    ]


def _heed_counts(units: Sequence[Unit]) -> None:
    """ "One less sugar" changes a count, though a reader may see a refusal in it, or nothing."""
    opener: Unit | None = None
    for place, unit in enumerate(units):
        opener = unit if unit.opens else opener
        if unit.counted and not _is_old_count(unit, units[place - 1].text if place else ""):
            unit.role, opener = Role.OPTION, opener or unit
            if opener.opens is None or (opener is unit and opener.opens is Verb.REMOVE):
                opener.opens = Verb.CHANGE


def _is_old_count(unit: Unit, before: str) -> bool:
    """True of "take the two sugars out", but not of "the sugar down to one"."""
    assert unit.mention is not None
    if any(number([word.text]) for word in unit.words[1:]):
        return False
    refused = unit.role is Role.NO_OPTION and before not in ("and", "but")
    return unit.role is Role.OLD_OPTION or (refused and not unit.mention.options[0].more)


def _runs(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    """Each clause's units, from its first with a role up to the next clause."""
    run: list[Unit] = []
    for unit in units:
        if unit.opens and run:
            yield run
            run = []
        if run or unit.opens:
            run.append(unit)
    if run:
        yield run


def _clause(text: str, run: list[Unit], matcher: Matcher, instead: bool) -> Clause:
    verb = run[0].opens or Verb.ORDER
    items, spent = _items(run, (Role.ITEM, Role.UNKNOWN_ITEM), matcher)
    rest = [unit for unit in run if not any(unit is other for other in spent)]
    unknown = "" if items else ", ".join(_phrases(text, run, Role.UNKNOWN_ITEM, Role.ITEM))
    target, quantity = _target(run, matcher), _number(run, Role.QUANTITY)
    if items and verb is Verb.ORDER and quantity is None:
        target, quantity = replace(target, count=None), target.count  # it has no line to count in
    counts = [unit.note for unit in rest if unit.role is Role.OPTION]
    return Clause(
        verb,
        items,
        quantity=quantity,
        wanted=tuple(one for one in _options(rest, Role.OPTION) if one not in target.options),
        refused=_options(rest, Role.NO_OPTION),
        target=target,
        note=", ".join(
            filter(_says_something, [*map(plainly, _phrases(text, rest, Role.NOTE)), *counts])
        ),
        unknown_item=unknown,
        unknown_option=", ".join(_phrases(text, rest, Role.UNKNOWN_OPTION)),
        instead=instead,
        noun=_noun(spent),
        for_other=bool(FOR_ANOTHER.search(" ".join(unit.text for unit in run))),
    )


def _items(
    run: list[Unit], roles: tuple[Role, ...], matcher: Matcher
) -> tuple[tuple[str, ...], list[Unit]]:
    """The items that a clause may name, and the units that name them."""
    named = [unit for unit in run if unit.role in roles]
    if not named:
        return (), []
    # A name can come in pieces, as "iced oat latte" does on a menu with an "iced latte".
    pieces = (Role.OPTION, Role.UNKNOWN_OPTION) if Role.ITEM in roles else (Role.OLD_OPTION,)
    unknown = [[unit] for unit in run if unit.role in pieces and not _sure_option(unit)]
    for extra in (*unknown, []):
        words = [word.text for unit in named + extra for word in unit.words]
        for forms in (words, [word.removesuffix("s") for word in words]):
            if item := matcher.lexicon.by_words.get(frozenset(forms)):
                return (item,), named + extra
    if any(unit.role is Role.UNKNOWN_ITEM for unit in named):
        whole = named[0].mention if len(named) == 1 else None
        if whole and whole.fit in (Fit.EXACT, Fit.PART):
            return whole.items, named
        return matcher.sounding_like([word.text for unit in named for word in unit.words]), named
    mentions = [unit.mention for unit in named if unit.mention and unit.mention.items]
    if not mentions:
        return (), named
    common = [i for i in mentions[0].items if all(i in other.items for other in mentions[1:])]
    surest = max(mentions, key=lambda mention: mention.fit is Fit.EXACT)
    items = _narrowed(tuple(common) or surest.items, run)
    return items, named


def _sure_option(unit: Unit) -> bool:
    return bool(unit.mention and unit.mention.options and unit.mention.fit is Fit.EXACT)


def _narrowed(items: tuple[str, ...], run: list[Unit]) -> tuple[str, ...]:
    """Of several items, those whose names share the most words with the clause."""
    said = {word.text for unit in run if unit.role is not Role.NONE for word in unit.words}
    said -= GENERIC.keys()  # "A tea" is no more a tea cake than a pot of tea.
    shared = {item: len(said.intersection(plain_words(item)[:-1])) for item in items}
    most = max(shared.values())
    return tuple(item for item in items if shared[item] == most)


def _options(run: list[Unit], role: Role) -> tuple[Readings, ...]:
    mentions = (unit.mention for unit in run if unit.role is role)
    return tuple(mention.options for mention in mentions if mention and mention.options)


def _number(run: list[Unit], role: Role) -> int | None:
    """The last number in this role, since a later one corrects an earlier."""
    stretches = [list(units) for found, units in groupby(run, lambda u: u.role) if found is role]
    said = ([word.text for unit in units for word in unit.words] for units in reversed(stretches))
    readings = (number(part) for words in said for part in (words, words[-1:], words[:1]))
    return next((value for value in readings if value is not None), None)


def _target(run: list[Unit], matcher: Matcher) -> Target:
    items, named = _items(run, (Role.OLD_ITEM,), matcher)
    pointing = [unit for unit in run if unit.role is Role.POINTER]
    words = [word.text for unit in pointing for word in unit.words]
    pointers = [POINTERS[word] for word in words if word in POINTERS]
    if named and not items:
        # A line is named, but by words that the menu lacks: "the coffee", or a wrong name.
        kind = POINTERS.get(named[-1].words[-1].text)
        pointers += [kind] if kind else []
        items = () if kind else (" ".join(unit.text for unit in named),)
    if "each" in words and _number(run, Role.QUANTITY):
        pointers.insert(0, Pointer.ALL)
    count = _number(run, Role.COUNT)
    if count is None and any(unit.mention and unit.mention.plural for unit in named):
        pointers.append(Pointer.ALL)
    kinds: list[Pointer] = [
        pointer for pointer in pointers if pointer in (Pointer.DRINK, Pointer.SNACK)
    ]
    every = bool(kinds) and (bool(pointers[1:]) or any(word.endswith("s") for word in words))
    pointers = kinds if kinds and {*pointers} <= {*kinds, Pointer.ALL, Pointer.THEM} else pointers
    return Target(
        items,
        _options(run, Role.OLD_OPTION),
        position=next((POSITIONS[word] for word in words if word in POSITIONS), None),
        pointer=Pointer.BUT if Pointer.BUT in pointers else next(iter(pointers), None),
        count=count,
        noun=_noun(named),
        every=every,
    )


def _noun(named: list[Unit]) -> str:
    words = [word.text for unit in named for word in unit.words]
    return words[0] if len(words) == 1 else ""


def _phrases(text: str, units: Sequence[Unit], *roles: Role) -> list[str]:
    """The customer's own words for each unbroken stretch in these roles."""
    stretches = (list(run) for found, run in groupby(units, lambda u: u.role in roles) if found)
    return [text[run[0].words[0].start : run[-1].words[-1].end] for run in stretches]


def _says_something(note: str) -> bool:
    return not set(plain_words(note)) <= _SAYS_NOTHING


def _name(text: str, units: Sequence[Unit]) -> str | None:
    """The last name given, since a later one corrects an earlier."""
    names = _phrases(text, units, Role.NAME)
    name = " ".join(names[-1].split()).strip(" " + "".join(PUNCTUATION)) if names else ""
    name = BESIDE_NAME.sub("", name)
    return (name.title() if name.islower() or (name.isupper() and len(name) > 3) else name) or None
