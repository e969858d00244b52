"""Takes words that the tagger finds to be on no menu for a name that they sound like."""

from collections.abc import Iterator
from itertools import groupby, product

from barista_dialogue.domain.interpretation import SURE
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.units import Role, Unit, units_of

_UNKNOWN = (Role.UNKNOWN_ITEM, Role.UNKNOWN_OPTION)
_ITEMS = (Role.ITEM, Role.OLD_ITEM)
_OPTIONS = (Role.OPTION, Role.OLD_OPTION, Role.NO_OPTION)
_REACH = 2
"""How many units on either side may belong to the same name: "your sheer tea"."""
_LONGEST = 8
_AGAINST_THE_TAGGER = 0.86
"""The likeness at which an unknown item may be an option, or the other way round."""
_BEYOND_DOUBT = {Fit.SOUND_ALIKE: 0.84, Fit.MISSPELT: 0.8}
_SAME_SOUND = 0.95


def with_guesses(units: list[Unit], matcher: Matcher) -> tuple[list[Unit], float]:
    """The units, and a confidence at which the robot asks about a guess that is only near."""
    units, doubts = list(units), []
    for run in reversed(list(_unknown_runs(units))):
        if found := max(_guesses(units, run, matcher), key=_merit, default=None):
            span, guessed = found
            units[span] = guessed
            doubts += [likeness for likeness in _likenesses(guessed) if likeness < _SAME_SOUND]
    for unit in units:
        if (mention := unit.mention) and unit.role in _ITEMS + _OPTIONS:
            doubts += [mention.likeness] * (mention.likeness < _BEYOND_DOUBT.get(mention.fit, 0))
    return units, SURE * min(doubts) if doubts else 1.0


def _unknown_runs(units: list[Unit]) -> Iterator[range]:
    for unknown, same in groupby(range(len(units)), lambda at: units[at].role in _UNKNOWN):
        if unknown and len(places := list(same)) <= _LONGEST:
            yield range(places[0], places[-1] + 1)


def _guesses(units: list[Unit], run: range, matcher: Matcher) -> Iterator[tuple[slice, list[Unit]]]:
    """Each stretch round the run that reads as names, with the units to put in its place."""
    item = any(units[at].role is Role.UNKNOWN_ITEM for at in run)
    starts = range(run.start, max(run.start - _REACH, 0) - 1, -1)
    for start, end in product(starts, range(run.stop, min(run.stop + _REACH, len(units)) + 1)):
        before, after = units[start : run.start], units[run.stop : end]
        if any(unit.role in _UNKNOWN or unit.counted for unit in before + after):
            continue
        words = [word for unit in units[start:end] for word in unit.words]
        if not (mentions := matcher.guess(words)):
            continue
        # A neighbour comes in only as a part of a name that reaches into the run.
        lead, tail = (sum(len(unit.words) for unit in side) for side in (before, after))
        if mentions[0].end <= lead or mentions[-1].start >= len(words) - tail:
            continue
        guessed = units_of(words, mentions)
        roles = [unit.role for unit in before + after]
        for unit, mention in zip(guessed, mentions, strict=True):
            kind = _ITEMS if mention.items and (item or not mention.options) else _OPTIONS
            unit.role = next((role for role in roles if role in kind), kind[0])
        guessed[0].opens = next((unit.opens for unit in units[start:end] if unit.opens), None)
        named = item or any(role in _ITEMS for role in roles)
        agrees = named == any(unit.role in _ITEMS for unit in guessed)
        if agrees or min(_likenesses(guessed)) >= _AGAINST_THE_TAGGER:
            yield slice(start, end), guessed


def _likenesses(units: list[Unit]) -> list[float]:
    return [unit.mention.likeness for unit in units if unit.mention]


def _merit(guess: tuple[slice, list[Unit]]) -> float:
    return min(_likenesses(guess[1]))
