"""What is particular to ConvAI2: persona lines, and candidates for each turn."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from barista_dialogue.research.corpus.dialogue import PERSONA_LINE, CorpusTurn, Dialogue
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.corpus.tasks import Size, Task

CANDIDATES = 20


class _ConvAI2(Task):
    @property
    def name(self) -> str:
        return self.family

    def file(self, data: Path, size: Size, split: str) -> Path:
        """A training file's name may go on, as with `_no_cands`."""
        stem = f"{'train' if split == 'trn' else split}_{self.slug}"
        return min(data.glob(f"{stem}*.txt"), default=data / f"{stem}.txt")


class _Whole(Size):
    @property
    def name(self) -> str:
        return "Whole"


TASK, SIZE = _ConvAI2("ConvAI2", 0, "self_original"), _Whole(None)
"""ConvAI2 in a sweep. It has one size, and the splits `trn` and `valid`."""


def persona_sentence(fact: str) -> str:
    """The speaker's own lines lose their label. The partner's keep it, to be told apart."""
    label = PERSONA_LINE.match(fact)
    return fact[label.end() :] if label and label[1] else fact


def is_convai2(path: Path) -> bool:
    """Whether a file begins with a persona, or with a turn that has candidates."""
    turn = read_dialogues(path, most=1)[0].turns[0]
    return bool(turn.candidates) or any(PERSONA_LINE.match(fact.text) for fact in turn.facts)


def with_candidates(dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """A turn that has none gets its reply and 19 others of these dialogues, the same each time."""
    replies = sorted({turn.reply for dialogue in dialogues for turn in dialogue.turns})
    chance = random.Random(0)

    def filled(turn: CorpusTurn) -> CorpusTurn:
        if turn.candidates:
            return turn
        drawn = chance.sample(replies, min(CANDIDATES, len(replies)))
        others = [reply for reply in drawn if reply != turn.reply][: CANDIDATES - 1]
        return replace(turn, candidates=tuple(sorted([turn.reply, *others])))

    return [replace(one, turns=tuple(map(filled, one.turns))) for one in dialogues]
