"""From labelled words to clauses. The templates and the neural tagger both end here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from barista_dialogue.english import ordering
from barista_dialogue.english.names import BESIDE_NAME, SURNAME_LEADS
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
    POINTERS,
    POSITIONS,
    REPLACING,
    number,
    word_set,
)
from barista_dialogue.understanding.amounts import attach_amounts, share_count
from barista_dialogue.understanding.matcher import Matcher
from barista_dialogue.understanding.named_items import named_items, sure_option
from barista_dialogue.understanding.relabelling import relabel
from barista_dialogue.understanding.units import Role, Unit, runs

_SPEAKER = word_set("i ill id im me mine")
_AIMS = (Role.COUNT, Role.OLD_ITEM, Role.POINTER)
_LONGEST_ECHO = 6  # clauses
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
    relabel(units, matcher.menu)
    instead = not REPLACING.isdisjoint(words)
    clauses = [_clause(text, run, matcher, instead, aim and aim(run)) for run in runs(units)]
    leads = [" ".join(words)] if len(clauses) == 1 else list(_leads(units))
    clauses = [
        replace(clause, for_other=True) if _is_for_another(lead, first=at == 0) else clause
        for at, (clause, lead) in enumerate(zip(clauses, leads, strict=True))
    ]
    if any(clause.verb is Verb.CHANGE for clause in clauses):
        clauses = list(_with_links(units, clauses))
    clauses = list(_for_each(units, clauses))
    # "A tea to go, a tea for here" has lost the words that tell them apart.
    echoes = () if taken.order_options[1:] else set(_echoes(units, clauses))
    return replace(
        taken,
        intents=frozenset(intents),
        clauses=tuple(clause for at, clause in enumerate(clauses) if at not in echoes),
        name=_name(text, units),
        words=words,
        party=_number(units, Role.PARTY),
    )


def _with_links(units: Sequence[Unit], clauses: list[Clause]) -> Iterator[Clause]:
    """Each change, with what the "and" or the "only" before it says."""
    before = Clause()
    for clause, run, lead in zip(clauses, runs(units), _leads(units), strict=True):
        if clause.verb is not Verb.CHANGE:
            yield clause
        elif clause.names_item:
            listed = before.names_item and not clause.target and ordering.LISTING.fullmatch(lead)
            yield replace(clause, listed=True) if listed else clause
        else:
            said = [lead, *(unit.text for unit in takewhile(lambda u: u.role not in _AIMS, run))]
            yield replace(clause, only=True) if ordering.ONLY.search(" ".join(said)) else clause
        before = clause


def _echoes(units: Sequence[Unit], clauses: list[Clause]) -> Iterator[int]:
    """The places of clauses that others say too: "a tea and a bun, hello? A tea and a bun"."""
    leads = list(_leads([*units, Unit((), opens=Verb.ORDER)]))
    further = [ordering.FURTHER.search(f" {one} ".partition(" and ")[0]) for one in leads[1:]]
    plain = [replace(c, verb=Verb.ORDER, quantity=c.quantity or 1, listed=False) for c in clauses]
    for at, (before, clause) in enumerate(pairwise(clauses), 1):
        if ordering.FURTHER.search(lead := leads[at]):
            continue
        again = clause.items and clause.verb in (Verb.ORDER, Verb.CHANGE, before.verb)
        cued = ordering.ECHO.search(lead)
        for size in range(1, min(at, _LONGEST_ECHO) + 1) if again else ():
            same = plain[at - size : at] == plain[at : at + size] and not further[at + size - 1]
            bare = ordering.PAUSE.fullmatch(lead) or leads[at - size].endswith(lead.lstrip(",.?! "))
            whole = at == size == len(clauses) - at and ordering.PAUSE.fullmatch(leads[-1])
            if same and (cued or (bare and whole)):
                yield from range(at, at + size)


def _is_for_another(lead: str, first: bool) -> bool:
    """Before a later clause, "for my boss" is about the one before."""
    return bool(
        ordering.ANOTHER_WANTS.search(lead) or (first and ordering.FOR_ANOTHER.search(lead))
    )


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
    for clause, run, lead in zip(clauses, runs(units), _leads(units), strict=True):
        leading = leading and not clause.for_other and _SPEAKER.isdisjoint(lead.split())
        yield replace(clause, each=True) if leading and clause.names_item else clause
        leading = leading or run[0].role is Role.EACH


def _clause(text: str, run: list[Unit], matcher: Matcher, instead: bool, aim: Aim | None) -> Clause:
    verb, amount = run[0].opens or Verb.ORDER, attach_amounts(run, matcher.menu)
    share_count(run)
    for role, (unit, *more) in groupby(run, lambda unit: unit.role):
        if role in (Role.NOTE, Role.UNKNOWN_OPTION) and not more and sure_option(unit):
            unit.role = Role.OPTION  # The words are an option's name, and nothing else.
    items, spent = named_items(run, (Role.ITEM, Role.UNKNOWN_ITEM), matcher)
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
        for_other=bool(ordering.FOR_ANOTHER.search(" ".join(unit.text for unit in run))),
        each=any(unit.role is Role.EACH for unit in run),
        amount=amount,
        source=named_items(run, (Role.SOURCE,), matcher)[0],
        same=verb is Verb.COPY and any(unit.text == "same" for unit in run),
    )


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
    items, named = named_items(run, (Role.OLD_ITEM,), matcher)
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
