"""Learns the robot's wordings of each move from labelled turns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import Move
from barista_dialogue.research.corpus.dialogue import tokenised
from barista_dialogue.research.corpus.grammar import OFFERS, READ_BACKS
from barista_dialogue.research.corpus.labels import TurnLabel
from barista_dialogue.research.corpus.menu import Slots
from barista_dialogue.research.corpus.spotter import Spotter
from barista_dialogue.research.corpus.wording import (
    NAME_SLOTS,
    fill,
    slots_in,
    with_name,
    wording_of,
)

_CONTENDERS = 30
"""How many of a move's commonest wordings are tried on all its replies."""


@dataclass(frozen=True)
class _Example:
    reply: str
    values: Slots
    wording: str
    count: int


def learn_wordings(labels: Iterable[TurnLabel], spotter: Spotter) -> dict[Move, tuple[str, ...]]:
    """For each move, the wordings to speak, those with more slots first, and then the others."""
    seen: dict[Move, Counter[tuple[str, tuple[tuple[str, str], ...]]]] = defaultdict(Counter)
    for label in labels:
        seen[label.move][label.turn.reply, (*with_name(label.slots, label.name).items(),)] += 1
    wordings = {
        move: _rank(
            [
                _Example(tokenised(reply), values, wording_of(reply, values, spotter), count)
                for (reply, pairs), count in replies.items()
                for values in [dict(pairs)]
            ]
        )
        for move, replies in seen.items()
    }
    return _with_and_without_snack(wordings)


def _rank(examples: Sequence[_Example]) -> tuple[str, ...]:
    """Choose by how many replies a wording reproduces.

    A reply may hold the customer's name or snack by chance. The slot that this suggests fails on
    every other reply, so the plain wording wins.
    """
    counts: Counter[str] = Counter()
    for example in examples:
        counts[example.wording] += example.count
    if len(counts) == 1:
        return tuple(counts)
    right: dict[str, set[int]] = defaultdict(set)
    for index, example in enumerate(examples):
        right[example.wording].add(index)
    for wording, _ in counts.most_common(_CONTENDERS):
        for index, example in enumerate(examples):
            if tokenised(fill(wording, example.values) or "") == example.reply:
                right[wording].add(index)

    def worth(wording: str, among: set[int]) -> tuple[int, int]:
        return sum(examples[index].count for index in right[wording] & among), counts[wording]

    situations: dict[frozenset[str], set[int]] = defaultdict(set)
    for index, example in enumerate(examples):
        situations[frozenset(example.values)].add(index)
    spoken = [max(counts, key=lambda w: worth(w, among)) for among in situations.values()]
    # The menu may have a drink with no size that nobody has ordered yet.
    spoken += [wording.replace("{size} {drink", "{drink") for wording in spoken]
    ranked = sorted(dict.fromkeys(spoken), key=lambda wording: -len(_needs(wording)))
    unexplained = set(range(len(examples))).difference(*(right[wording] for wording in ranked))
    for wording in sorted(counts, key=lambda w: worth(w, unexplained), reverse=True):
        if right[wording] & unexplained:
            ranked.append(wording)
            unexplained -= right[wording]
    return tuple(ranked)


def _needs(wording: str) -> set[str]:
    return {"name" if slot in NAME_SLOTS else slot for slot in slots_in(wording)}


def _with_and_without_snack(
    wordings: Mapping[Move, tuple[str, ...]],
) -> dict[Move, tuple[str, ...]]:
    """A small corpus may show a move in one form only. Another move shows how the two differ."""
    completed = dict(wordings)
    forms = {move: _forms(wordings[move]) for move in (*READ_BACKS, *OFFERS) if move in wordings}
    for long, short in (_difference(*pair) for pair in forms.values() if all(pair)):
        for move, (with_snack, without) in forms.items():
            if len(completed[move]) > len(wordings[move]):
                continue
            if not without and long in with_snack:
                completed[move] = (*wordings[move], with_snack.replace(long, short, 1))
            elif not with_snack and short in without:
                completed[move] = (without.replace(short, long, 1), *wordings[move])
    return completed


def _forms(wordings: Sequence[str]) -> tuple[str, str]:
    with_snack = next((wording for wording in wordings if "snack" in slots_in(wording)), "")
    without = next((wording for wording in wordings if "snack" not in slots_in(wording)), "")
    return with_snack, without


def _difference(long: str, short: str) -> tuple[str, str]:
    """The parts of two wordings that differ, widened to take in the drink."""
    start = min(_shared(long, short), max(short.find("{drink"), 0))
    after_drink = len(short) - short.find("}", short.find("{drink")) - 1
    end = min(_shared(long[::-1], short[::-1]), after_drink)
    return long[start : len(long) - end], short[start : len(short) - end]


def _shared(one: str, other: str) -> int:
    """How many characters the two share at their start."""
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
