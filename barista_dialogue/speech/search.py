"""A beam search that leans towards known phrases.

A token that begins or continues a phrase has its odds multiplied. The gain is kept only if the whole
phrase is then said, and the probabilities still sum to one, so that adding a phrase earns nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from barista_dialogue.speech.network import Floats
from barista_dialogue.speech.whisper import Tree, Whisper

_BEAMS = 4
_RENORM=True
_LEN=0
_SLACK=0
_MARGIN = 5.0
"""A hypothesis whose log probability is this far behind the best is given up."""


@dataclass
class Phrases:
    """A trie of tokens."""

    boost: float = 0.0
    """What is added to the logit of the token that leads here."""
    whole: bool = False
    following: dict[int, "Phrases"] = field(default_factory=dict)

    def add(self, tokens: Sequence[int], first: float, later: float) -> None:
        node = self
        for index, token in enumerate(tokens):
            node = node.following.setdefault(token, Phrases())
            node.boost = max(node.boost, later if index else first)
        node.whole = True

    def merged(self, other: "Phrases") -> "Phrases":
        """The phrases of both. It costs only as much as `other` is large."""
        following = dict(self.following)
        for token, branch in other.following.items():
            following[token] = following[token].merged(branch) if token in following else branch
        return Phrases(max(self.boost, other.boost), self.whole or other.whole, following)


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]
    score: float
    parent: int
    """The tree's node before the last token."""
    phrase: Phrases | None = None
    """The phrase under way."""
    loan: float = 0.0
    """The part of the score that is lost if that phrase is broken off."""


def search(
    whisper: Whisper, tree: Tree, prompt: Sequence[int], phrases: Phrases, most_tokens: int
) -> list[Hypothesis]:
    """The likeliest transcripts, best first. None, if they all go on past `most_tokens`."""
    context = [whisper.before_prompt, *prompt] if prompt else []
    node, logits = tree.chain([*context, *whisper.start])
    nodes: Sequence[int] = [node]
    live, finished = [Hypothesis((), 0.0, node)], []
    for _ in range(most_tokens):
        logits = logits[:, : whisper.end + 1]
        logits[:, whisper.suppressed] = -np.inf
        candidates = [
            longer
            for hypothesis, node, row in zip(live, nodes, logits, strict=True)
            for longer in _continue(hypothesis, node, row, phrases)
        ]
        candidates = sorted(candidates, key=_rank)[:_BEAMS]
        finished += [one for one in candidates if one.tokens[-1] == whisper.end]
        best_finished = max((one.score for one in finished), default=-np.inf)
        floor = max(candidates[0].score - _MARGIN, best_finished - _SLACK)
        live = [one for one in candidates if one.tokens[-1] != whisper.end and one.score > floor]
        if not live:
            break
        nodes, logits = tree.branch([one.parent for one in live], [one.tokens[-1] for one in live])
    return sorted(finished, key=_rank)


def _rank(hypothesis: Hypothesis) -> float:
    return -hypothesis.score


def _continue(old: Hypothesis, node: int, logits: Floats, phrases: Phrases) -> Iterator[Hypothesis]:
    under_way = old.phrase.following if old.phrase else {}
    steps = phrases.following | under_way
    plain = logits - log_sum(logits)
    boosted = plain.copy()
    boosted[list(steps)] += np.array([step.boost for step in steps.values()], np.float32)
    if _RENORM: boosted -= log_sum(boosted)
    likely = np.flatnonzero(boosted > boosted.max() - _MARGIN)
    for token in likely[np.argsort(-boosted[likely])[: 2 * _BEAMS]].tolist():
        loan = old.loan if token in under_way else 0.0
        score = old.score - old.loan + loan + float(boosted[token]) + _LEN
        step = steps.get(token)
        loan = loan + float(boosted[token] - plain[token]) if step and not step.whole else 0.0
        yield Hypothesis((*old.tokens, token), score, node, step, loan)


def log_sum(logits: Floats) -> float:
    highest = logits.max()
    return float(highest + np.log(np.exp(logits - highest).sum()))
