"""From labelled words to clauses. The templates and the neural tagger both end here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.names import BESIDE_NAME, SURNAME_LEADS
from barista_dialogue.english.ordering import ANOTHER_WANTS, ECHO, FOR_ANOTHER
from barista_dialogue.english.reading import (
    Aim,
    Clause,
    Cue,
    Pointer,
    Reading,
    Readings,
    Target,
    Verb,
)
from barista_dialogue.english.refusals import plainly
from barista_dialogue.english.text import PUNCTUATION, plain_words
from barista_dialogue.english.words import (
    CAFE_WORDS,
    FUNCTION_WORDS,
    GENERIC,
    ORDINARY,
    POINTERS,
    POSITIONS,
    REPLACING,
    VESSELS,
    number,
    word_set,
)
from barista_dialogue.understanding.amounts import attach_amounts, share_count, turn_count
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.units import Role, Unit

_SPEAKER = word_set("i ill id im me mine")
_AFTER_A_NUMBER = FUNCTION_WORDS | PUNCTUATION | VESSELS
_SAYS_NOTHING = word_set("a an the and it that them one i im ill we well were")


def assemble(
    text: str,
    units: Sequence[Unit],
    intents: Iterable[Cue],
    matcher: Matcher,
    taken: Reading,
    aim: Callable[[list[Unit]], Aim] | None = None,
) -> Reading:
    """`taken` holds what was taken out before the units were labelled. `aim` is a pointer's."""
    words = plain_words(text)
    _heed_counts(units)
    _heed_for(units)
    _settle_ordinary(units, matcher.menu)
    instead = not REPLACING.isdisjoint(words)
    clauses = [_clause(text, run, matcher, instead, aim and aim(run)) for run in _runs(units)]
    leads = [" ".join(words)] if len(clauses) == 1 else list(_leads(units))
    clauses = [
        replace(clause, for_other=True) if _is_for_another(lead, first=at == 0) else clause
        for at, (clause, lead) in enumerate(zip(clauses, leads, strict=True))
    ]
    return replace(
        taken,
        intents=frozenset(intents),
        clauses=_without_echoes(list(_for_each(units, clauses)), leads),
        name=_name(text, units),
        words=words,
        party=_number(units, Role.PARTY),
    )


def _without_echoes(clauses: list[Clause], leads: list[str]) -> tuple[Clause, ...]:
    """In "maybe a scone, yeah, a scone", the second is the first again."""
    echoes = {
        at
        for at, (before, clause) in enumerate(pairwise(clauses), 1)
        if clause.items and clause == before and ECHO.fullmatch(leads[at])
    }
    return tuple(clause for at, clause in enumerate(clauses) if at not in echoes)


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


def _for_each(units: Sequence[Unit], clauses: list[Clause]) -> Iterator[Clause]:
    """ "We'll each have" goes on to the items after the first, up to "and I'll have"."""
    leading = False
    for clause, run, lead in zip(clauses, _runs(units), _leads(units), strict=True):
        leading = leading and not clause.for_other and _SPEAKER.isdisjoint(lead.split())
        yield replace(clause, each=True) if leading and clause.names_item else clause
        leading = leading or run[0].role is Role.EACH


def _heed_counts(units: Sequence[Unit]) -> None:
    """ "One less sugar" changes a count, though a reader may see a refusal in it, or nothing."""
    opener: Unit | None = None
    for place, unit in enumerate(units):
        opener = unit if unit.opens else opener
        if unit.counted and not _is_old_count(unit, units[place - 1].text if place else ""):
            turn_count(unit)
            unit.role, opener = Role.OPTION, opener or unit
            if opener.opens is None or (opener is unit and opener.opens is Verb.REMOVE):
                opener.opens = Verb.CHANGE


def _heed_for(units: Sequence[Unit]) -> None:
    """The "for" of "make that for Henrietta" is no misheard "four"."""
    for unit, after in pairwise(units):
        apart = after.role is Role.NAME or (after.role is Role.NONE and not after.mention)
        if unit.text == "for" and apart and after.text not in _AFTER_A_NUMBER:
            unit.role = Role.NONE if unit.role is Role.QUANTITY else unit.role


def _settle_ordinary(units: Sequence[Unit], menu: Menu) -> None:
    """In "one oat, one normal", the normal one has the usual milk, and keeps its size."""
    shares = [
        unit
        for run in _runs(units)
        if run[0].role in (Role.COUNT, Role.POINTER)
        for unit in run
        if unit.role is Role.OPTION and unit.mention and unit.groups
    ]
    named = {group for unit in shares if unit.text not in ORDINARY for group in unit.groups}
    for unit in shares:
        if unit.mention and unit.text in ORDINARY and len(named) == 1 and not named & unit.groups:
            choice = Choice(min(named), menu.ordinary(min(named)))
            unit.mention = replace(unit.mention, options=(choice,))
            unit.role = Role.OPTION if choice.value else Role.NO_OPTION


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


def _clause(text: str, run: list[Unit], matcher: Matcher, instead: bool, aim: Aim | None) -> Clause:
    verb, amount = run[0].opens or Verb.ORDER, attach_amounts(run, matcher.menu)
    share_count(run)
    for role, (unit, *more) in groupby(run, lambda unit: unit.role):
        if role in (Role.NOTE, Role.UNKNOWN_OPTION) and not more and _sure_option(unit):
            unit.role = Role.OPTION  # The words are an option's name, and nothing else.
    items, spent = _items(run, (Role.ITEM, Role.UNKNOWN_ITEM), matcher)
    rest = [unit for unit in run if not any(unit is other for other in spent)]
    unknown = "" if items else ", ".join(_phrases(text, run, Role.UNKNOWN_ITEM, Role.ITEM))
    target, quantity = _target(run, matcher, aim), _number(run, Role.QUANTITY)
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
        each=any(unit.role is Role.EACH for unit in run),
        amount=amount,
        source=_items(run, (Role.SOURCE,), matcher)[0],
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
    surest = max(named, key=_telling).mention or mentions[0]
    items = _narrowed(tuple(common) or surest.items, run)
    return items, named + _flavour_in_name(run, named[0], items)


def _telling(unit: Unit) -> tuple[bool, bool, bool]:
    """In "a sandwich of turkey", the turkey says more."""
    found = unit.mention
    exact = found is not None and found.fit is Fit.EXACT
    return bool(found and found.items), exact, unit.text not in CAFE_WORDS


def _flavour_in_name(run: list[Unit], first: Unit, items: tuple[str, ...]) -> list[Unit]:
    """The "carmel" of a "carmel machiato" is no syrup on top of a caramel macchiato."""
    before = next((one for one, after in pairwise(run) if after is first), None)
    if items[1:] or not (before and before.mention and before.mention.fit is Fit.MISSPELT):
        return []
    own = plain_words(items[0])[: -len(first.words)]
    return [before] * any(plain_words(name) == own for name in before.mention.names)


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


def _number(run: Sequence[Unit], role: Role) -> int | None:
    """The last number in this role, since a later one corrects an earlier."""
    stretches = [list(units) for found, units in groupby(run, lambda u: u.role) if found is role]
    said = ([word.text for unit in units for word in unit.words] for units in reversed(stretches))
    readings = (number(part) for words in said for part in (words, words[-1:], words[:1]))
    return next((value for value in readings if value is not None), None)


def _target(run: list[Unit], matcher: Matcher, aim: Aim | None) -> Target:
    items, named = _items(run, (Role.OLD_ITEM,), matcher)
    pointing = [unit for unit in run if unit.role is Role.POINTER]
    words = [word.text for unit in pointing for word in unit.words]
    pointers = [POINTERS[word] for word in words if word in POINTERS]
    described = () if items else _options(run, Role.OLD_ITEM)  # "the big one"
    if named and not (items or described):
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
        _options(run, Role.OLD_OPTION) + described,
        position=next((POSITIONS[word] for word in words if word in POSITIONS), None),
        pointer=Pointer.BUT if Pointer.BUT in pointers else next(iter(pointers), None),
        count=count,
        noun=_noun(named),
        every=every,
        aim=aim,
        words=" ".join(
            [unit.text for unit in named] or [w for w in words if POINTERS.get(w) in kinds]
        ),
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
    if any(
        f"{a.text} {b.text}" in SURNAME_LEADS or b.text == "surname" for a, b in pairwise(units)
    ):
        names = [" ".join(names[-2:])] * bool(names)
    name = " ".join(names[-1].split()).strip(" " + "".join(PUNCTUATION)) if names else ""
    name = BESIDE_NAME.sub("", name)
    return (name.title() if name.islower() or (name.isupper() and len(name) > 3) else name) or None
