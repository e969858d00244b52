"""From the tagger's scores to labels that make sense together."""

from itertools import groupby, pairwise

from barista_dialogue.domain.understanding import Verb
from barista_dialogue.language.clauses import Role, Unit
from barista_dialogue.language.english import (
    ADDITIONS,
    CORRECTIONS,
    DEGREES,
    FUNCTION_WORDS,
    REFUSALS,
)
from barista_dialogue.language.matcher import Fit
from barista_dialogue.language.text import PUNCTUATION
from barista_dialogue.models.hybrid.tagger import ROLES, VERBS, Scores

_ITEMS = (Role.ITEM, Role.UNKNOWN_ITEM)
_UNKNOWN = (Role.UNKNOWN_ITEM, Role.UNKNOWN_OPTION)
_BEFORE_ITEM = (Role.QUANTITY, Role.OPTION)
_ONE_PHRASE = {(Role.POINTER, Role.POINTER), (Role.NOTE, Role.NOTE), (Role.COUNT, Role.OLD_ITEM)}


def label(units: list[Unit], scores: Scores) -> None:
    """Give each unit its role, and the first unit of each clause its verb."""
    _give_roles(units, scores)
    _open_clauses(units, scores)


def _give_roles(units: list[Unit], scores: Scores) -> None:
    for unit, logits in zip(units, scores.roles.tolist(), strict=True):
        unit.role = max(_possible(unit), key=lambda role: logits[ROLES.index(role)])
    for role, run in groupby(units, lambda unit: unit.role):
        first, *others = run
        if role in _UNKNOWN and not others and _names_nothing(first):
            first.role = Role.NONE
        if role in (Role.NOTE, Role.UNKNOWN_OPTION) and not others and _names_value(first):
            first.role = Role.OPTION  # what the menu has needs no note
        if role is Role.POINTER and not others and first.text == "one":
            first.role = Role.COUNT
    for unit, before in pairwise(reversed(units)):
        if unit.role is Role.NOTE and before.role is Role.NONE and before.text in DEGREES:
            before.role = Role.NOTE  # half of "not too hot" says the opposite
        if unit.role is Role.OPTION and before.role is Role.NONE and before.text in REFUSALS:
            unit.role = Role.NO_OPTION


def _open_clauses(units: list[Unit], scores: Scores) -> None:
    clauses: list[list[int]] = []
    for index, opens in enumerate(scores.opens.tolist()):
        if units[index].role in (Role.NONE, Role.NAME):
            continue
        if not clauses or _second_item(units, clauses[-1], index):
            clauses.append(_take_lead(units, clauses[-1], index) if clauses else [])
        elif opens > 0 and not _goes_on(units, clauses[-1], index):
            clauses.append([])
        clauses[-1].append(index)
    for clause in clauses:
        units[clause[0]].opens = VERBS[int(scores.verbs[clause].log_softmax(1).sum(0).argmax())]
    for earlier, clause in pairwise(clauses):
        wants = units[earlier[0]].opens is units[clause[0]].opens is Verb.ORDER
        if wants and _corrects(units[earlier[-1] + 1 : clause[0]]):
            units[clause[0]].opens = Verb.CHANGE


def _corrects(between: list[Unit]) -> bool:
    """Whether the words between two wishes take the first one back."""
    words = [unit.text for unit in between]
    said = f" {' '.join(words)} "
    return ADDITIONS.isdisjoint(words) and any(f" {cue} " in said for cue in CORRECTIONS)


def _possible(unit: Unit) -> list[Role]:
    """Only what the matcher found can be an item or an option of the menu."""
    barred = set()
    if not (unit.mention and unit.mention.items):
        barred |= {Role.ITEM}
    if not (unit.mention and unit.mention.options):
        barred |= {Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION}
    return [role for role in ROLES if role not in barred]


def _names_value(unit: Unit) -> bool:
    mention = unit.mention
    if mention is None or not mention.options or mention.names_group:
        return False
    return mention.fit is Fit.EXACT or (mention.fit is not Fit.PART and len(unit.words) > 1)


def _names_nothing(unit: Unit) -> bool:
    """The robot cannot say that it has no "milk", or no "a"."""
    group = unit.role is Role.UNKNOWN_OPTION and unit.mention and unit.mention.names_group
    return bool(group) or unit.text in FUNCTION_WORDS | PUNCTUATION


def _names_item(unit: Unit) -> bool:
    return unit.role is Role.ITEM and unit.mention is not None and unit.mention.fit is Fit.EXACT


def _second_item(units: list[Unit], clause: list[int], index: int) -> bool:
    """A clause has one item, though its name may come in pieces with options between them."""
    earlier = [i for i in clause if units[i].role in _ITEMS]
    if not earlier or units[index].role not in _ITEMS:
        return False
    between = units[earlier[-1] + 1 : index]
    named = [_names_item(units[index]), any(_names_item(units[i]) for i in earlier)]
    if all(named):
        return bool(between)
    return any(named) and any(unit.role is not Role.OPTION for unit in between)


def _take_lead(units: list[Unit], clause: list[int], index: int) -> list[int]:
    """Take from a clause the "two large" that stand right before the next one's item."""
    lead: list[int] = []
    while clause[-1] == index - len(lead) - 1 and units[clause[-1]].role in _BEFORE_ITEM:
        unit = units[clause[-1]]
        groups = {c.group for c in unit.mention.options} if unit.mention else set()
        mentions = (units[i].mention for i in clause[:-1] if units[i].role is Role.OPTION)
        taken = {choice.group for mention in mentions if mention for choice in mention.options}
        after_with = units[clause[-1] - 1].text == "with"
        if unit.role is Role.OPTION and (
            after_with or (clause[-1] - 1 in clause and not groups & taken)
        ):
            break
        lead.insert(0, clause.pop())
    return lead


def _goes_on(units: list[Unit], clause: list[int], index: int) -> bool:
    """Whether this unit finishes a phrase: the item after "two large", or "last" after "that"."""
    if clause[-1] != index - 1:
        return False
    before, role = units[index - 1].role, units[index].role
    leading = all(units[i].role in _BEFORE_ITEM for i in clause)
    return (leading and (role in _ITEMS or role is before is Role.QUANTITY)) or (
        (before, role) in _ONE_PHRASE
    )
