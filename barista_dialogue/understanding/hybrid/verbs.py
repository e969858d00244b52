"""Gives each clause its verb: the tagger's, unless the words around it say otherwise."""

import math
from itertools import pairwise

from barista_dialogue.english.patterns import REQUEST
from barista_dialogue.english.reading import Verb
from barista_dialogue.english.words import ADDITIONS, CORRECTIONS, LISTING, SUMMING_UP
from barista_dialogue.understanding.clauses import Role, Unit
from barista_dialogue.understanding.hybrid.encoding import VERBS, Scores

_WANTS = (Verb.ORDER, Verb.ADD)


def give_verbs(units: list[Unit], clauses: list[list[int]], scores: Scores) -> float:
    """Returns the margin of the closest call, in logits for each unit of its clause."""
    margin = math.inf
    for clause in clauses:
        columns = zip(VERBS, *(scores.verbs[index] for index in clause), strict=True)
        logits = {verb: sum(own) / len(own) for verb, *own in columns}
        tagged, second, *_ = sorted(VERBS, key=logits.__getitem__, reverse=True)
        margin = min(margin, logits[tagged] - logits[second])
        units[clause[0]].opens = verb = _own_verb(units, clause, tagged)
        if len(clause) == 1 and verb is Verb.REMOVE and _is_option(units, clause[0]):
            units[clause[0]].role = Role.NO_OPTION
    replacing = any(unit.text in ("instead", "rather") for unit in units)
    for earlier, clause in pairwise(clauses):
        first, items = units[clause[0]], _items_of(units, clause)
        if units[earlier[0]].opens not in _WANTS:
            continue
        between = [unit.text for unit in units[earlier[-1] + 1 : clause[0]]]
        same = bool(items & _items_of(units, earlier))
        points = any(units[i].role in (Role.OLD_ITEM, Role.COUNT, Role.POINTER) for i in clause)
        listed = LISTING.issuperset(between) and ("and" in between or first.role is Role.QUANTITY)
        but = first.opens is Verb.ADD and between[:1] == ["but"] and not items
        if but or (first.opens in _WANTS and _corrects(between, same)):
            first.opens = Verb.CHANGE
        elif first.opens is Verb.CHANGE and items and listed and not (same or points or replacing):
            first.opens = Verb.ORDER
    return margin


def _own_verb(units: list[Unit], clause: list[int], tagged: Verb) -> Verb:
    roles = [units[i].role for i in clause]
    if roles == [Role.OPTION, Role.COUNT]:
        return Verb.CHANGE
    if tagged is Verb.ASK and Role.OPTION in roles and Role.ITEM not in roles:
        said = " ".join(unit.text for unit in units[: clause[-1]])
        return Verb.CHANGE if REQUEST.search(said) else tagged
    after = [unit.text for unit in units[clause[-1] + 1 : clause[-1] + 3]]
    goes = after == ["can", "go"] or after[:1] in (["off"], ["back"], ["out"])
    return Verb.REMOVE if roles == [Role.OLD_ITEM] and tagged is Verb.CHANGE and goes else tagged


def _is_option(units: list[Unit], index: int) -> bool:
    """True in "forget the shot", where "forget the decaf one" would remove a line."""
    unit, following = units[index], [unit.text for unit in units[index + 1 : index + 2]]
    only_option = unit.mention is not None and not unit.mention.items
    return unit.role is Role.OLD_ITEM and only_option and following not in (["one"], ["ones"])


def _items_of(units: list[Unit], clause: list[int]) -> set[str]:
    mentions = (units[i].mention for i in clause if units[i].role is Role.ITEM)
    return {item for mention in mentions if mention for item in mention.items}


def _corrects(words: list[str], same: bool) -> bool:
    """Whether the words between two wishes take the first back or, for the same item, sum it up."""
    said = f" {' '.join(words)} "
    cues = (*CORRECTIONS, *SUMMING_UP) if same else CORRECTIONS
    return ADDITIONS.isdisjoint(words) and any(f" {cue} " in said for cue in cues)
