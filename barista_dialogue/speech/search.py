"""A beam search that leans towards known phrases.

Each token of a phrase earns a bonus, which is kept only if the whole phrase is then said. A phrase
earns it once in a transcript, or the search would gain by repeating itself.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from barista_dialogue.speech.network import Floats
from barista_dialogue.speech.whisper import Tokens, Tree, Whisper

_MOST_BRANCHES = 7
_MARGIN = 6.0
"""A hypothesis whose score is this far behind the best is given up."""
_SLACK = 2.0
"""The search goes on while a hypothesis is within this of the best that has ended."""


@dataclass
class Phrases:
    """A trie of tokens."""

    bonus: float = 0.0
    """What the token that leads here adds to a log probability."""
    whole: str = ""
    """The phrase that ends here, if any, in one spelling."""
    following: dict[int, "Phrases"] = field(default_factory=dict)

    def add(self, phrase: str, tokens: Sequence[int], first: float, later: float) -> None:
        node = self
        for index, token in enumerate(tokens):
            node = node.following.setdefault(token, Phrases())
            node.bonus = max(node.bonus, later if index else first)
        node.whole = phrase

    def merged(self, other: "Phrases") -> "Phrases":
        """The phrases of both. It costs only as much as `other` is large."""
        following = dict(self.following)
        for token, branch in other.following.items():
            following[token] = following[token].merged(branch) if token in following else branch
        return Phrases(max(self.bonus, other.bonus), self.whole or other.whole, following)


@dataclass(frozen=True)
class Hypothesis:
    tokens: Tokens
    score: float
    """The log probability, with the bonuses."""
    phrase: Phrases | None = None
    """The phrase under way."""
    loan: float = 0.0
    """The part of the score that is lost if that phrase is broken off."""
    said: frozenset[str] = frozenset()


def search(
    whisper: Whisper, tree: Tree, context: Tokens, phrases: Phrases, length: int, beams: int
) -> list[Hypothesis]:
    """The likeliest transcripts, best first."""
    live, finished, cut_short = [Hypothesis((), 0.0)], [], []
    reached: dict[Tokens, float] = {}
    for _ in range(length):
        rows = tree.after([context + one.tokens for one in live])
        ending = live[0].score + float(rows[0][whisper.end])
        cut_short.append(Hypothesis((*live[0].tokens, whisper.end), ending))
        candidates = [
            longer
            for hypothesis, row in zip(live, rows, strict=True)
            for longer in _continue(hypothesis, whisper.of_words(row), phrases)
        ]
        ranked = sorted(candidates, key=_rank)
        fresh = (one for one in ranked if _is_new(one, whisper.comma, reached))
        candidates = list(islice(fresh, beams)) or ranked[:1]
        finished += [one for one in candidates if one.tokens[-1] == whisper.end]
        best_finished = max((one.score for one in finished), default=-np.inf)
        floor = max(candidates[0].score - _MARGIN, best_finished - _SLACK)
        live = [one for one in candidates if one.tokens[-1] != whisper.end and one.score > floor]
        if not live:
            break
    # If all are still going, Whisper has missed the end and is repeating itself.
    return sorted(finished, key=_rank) or [min(cut_short[1:], key=_rank)]


def log_probabilities(tree: Tree, context: Tokens, tokens: Tokens) -> list[float]:
    """Of each token of a transcript, with no bonuses."""
    rows = tree.along(context, tokens[:-1])
    return [float(row[token]) for row, token in zip(rows, tokens, strict=True)]


def _is_new(hypothesis: Hypothesis, comma: int, reached: dict[Tokens, float]) -> bool:
    """The same words with other commas would crowd out the beam, so only the best goes on."""
    if hypothesis.tokens[-1] == comma:
        return True
    words = tuple(token for token in hypothesis.tokens if token != comma)
    best = reached.get(words, -np.inf)
    reached[words] = max(best, hypothesis.score)
    return hypothesis.score > best


def _rank(hypothesis: Hypothesis) -> float:
    return -hypothesis.score


def _continue(old: Hypothesis, row: Floats, phrases: Phrases) -> Iterator[Hypothesis]:
    under_way = old.phrase.following if old.phrase else {}
    steps = phrases.following | under_way
    scores = row + (old.score - old.loan)
    scores[list(under_way)] += old.loan
    scores[list(steps)] += np.array([step.bonus for step in steps.values()], np.float32)
    likely = np.flatnonzero(scores > scores.max() - _MARGIN)
    for token in likely[np.argsort(-scores[likely])[:_MOST_BRANCHES]].tolist():
        score, step, said = float(scores[token]), steps.get(token), old.said
        loan = (old.loan if token in under_way else 0.0) + (step.bonus if step else 0.0)
        if step and step.whole:
            score, loan, said = score - loan * (step.whole in said), 0.0, said | {step.whole}
        yield Hypothesis((*old.tokens, token), score, step, loan, said)
