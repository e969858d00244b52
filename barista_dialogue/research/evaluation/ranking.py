"""Scores a ranker on ConvAI2, where each turn has candidates of its own."""

import re
import string
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.registry import is_checkpoint
from barista_dialogue.research.corpus.convai2 import with_candidates
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.evaluation import personalisation
from barista_dialogue.research.evaluation.metrics import (
    RANKING,
    Score,
    compare,
    percent,
    standard_error,
)
from barista_dialogue.research.evaluation.scoring import EvaluationResult

if TYPE_CHECKING:
    from barista_dialogue.research.training.checkpoint import Checkpoint

_TIMED_TURNS = 50
_NOT_WORDS = re.compile(rf"[{re.escape(string.punctuation)}]|\b(?:a|an|the)\b")


@dataclass(frozen=True)
class Verdict:
    reply: str
    figures: dict[str, float]
    """By the keys of `RANKING`."""

    @property
    def hit(self) -> float:
        return self.figures["hr@1"]


def judge(turn: CorpusTurn, scores: Sequence[float]) -> Verdict:
    """Each figure is its mean over all the orders that tied candidates could be put in."""
    right, top = scores[turn.candidates.index(turn.reply)], max(scores)
    better, tied = sum(score > right for score in scores), scores.count(right)
    ranks = range(better + 1, better + tied + 1)
    best = [text for text, score in zip(turn.candidates, scores, strict=True) if score == top]
    figures = {f"hr@{k}": fmean(rank <= k for rank in ranks) for k in (1, 5, 10)}
    figures["f1"] = fmean(word_f1(text, turn.reply) for text in best)
    figures["mrr"] = fmean(1 / rank for rank in ranks)
    return Verdict(min(best), figures)


def word_f1(reply: str, right: str) -> float:
    """Over words, without letter case, punctuation and articles, as ParlAI has it."""
    said, wanted = (Counter(_NOT_WORDS.sub(" ", text.lower()).split()) for text in (reply, right))
    shared = (said & wanted).total()
    return 2 * shared / (said.total() + wanted.total()) if shared else float(reply == right)


def evaluate_ranker(
    model: str,
    test: Path,
    device: str = "auto",
    persona: bool = True,
    swap: bool = False,
    against: str | None = None,
) -> EvaluationResult:
    """`against` is a second model, which is scored on the same turns and compared."""
    recorded = with_candidates(read_dialogues(test))
    if any(len(turn.candidates) < 2 for one in recorded for turn in one.turns):
        raise BaristaError(f"{test} has only one reply, and no candidates to rank it among")
    dialogues = recorded if persona else list(map(_without_persona, recorded))
    dependent = list(map(personalisation.dependent_turns, recorded)) if swap else []
    if swap and not any(dependent):
        raise BaristaError(f"{test} has no reply that draws on a persona")
    swapped = personalisation.swap_personas(dialogues) if swap else []
    ranker, rival = _load(model, device), _load(against, device) if against else None
    verdicts = _verdicts(ranker, dialogues)
    score = _score(verdicts)
    if swap:
        own = [[one[n] for n in turns] for one, turns in zip(verdicts, dependent, strict=True)]
        others = _verdicts(ranker, swapped, dependent)
        score.personalisation = compare(_hits(own), _hits(others))
    if rival:
        others = _verdicts(rival, recorded)
        score.against = compare(_hits(verdicts), _hits(others))
        score.against.ranking = _score(others).ranking
    replies = [verdict.reply for one in verdicts for verdict in one]
    return EvaluationResult(score, replies, _time(ranker, dialogues))


def _load(model: str, device: str) -> "Checkpoint":
    if not is_checkpoint(model):
        raise BaristaError(
            f"ConvAI2 is scored with a checkpoint folder, which {model!r} is not; make one with "
            "`barista train --model ranking_pmn --train FILE --out FOLDER`"
        )
    from barista_dialogue.research.training.checkpoint import load_checkpoint

    return load_checkpoint(model, device)


def _without_persona(dialogue: Dialogue) -> Dialogue:
    return Dialogue(tuple(replace(turn, facts=()) for turn in dialogue.turns))


def _verdicts(
    ranker: "Checkpoint", dialogues: Sequence[Dialogue], chosen: Sequence[Sequence[int]] = ()
) -> list[list[Verdict]]:
    """For each dialogue, on its chosen turns or else on all."""
    pairs = list(zip(dialogues, chosen or [range(len(d.turns)) for d in dialogues], strict=True))
    scores = iter(ranker.scores([one.turns[: n + 1] for one, turns in pairs for n in turns]))
    return [[judge(one.turns[n], next(scores)) for n in turns] for one, turns in pairs]


def _hits(verdicts: Sequence[Sequence[Verdict]]) -> list[list[float]]:
    return [[verdict.hit for verdict in one] for one in verdicts]


def _score(verdicts: Sequence[Sequence[Verdict]]) -> Score:
    turns = [verdict for one in verdicts for verdict in one]
    right = sum(verdict.hit for verdict in turns)
    return Score(
        accuracy=percent(right, len(turns)),
        standard_error=standard_error(_hits(verdicts)),
        turns=len(turns),
        correct=round(right),
        dialogues=len(verdicts),
        memory=None,
        ranking={key: round(fmean(turn.figures[key] for turn in turns), 6) for key in RANKING},
    )


def _time(ranker: "Checkpoint", dialogues: Sequence[Dialogue]) -> list[float]:
    seconds = []
    for dialogue in dialogues[:_TIMED_TURNS]:
        started = time.perf_counter()
        ranker.reply(dialogue.turns)
        seconds.append(time.perf_counter() - started)
    return seconds
