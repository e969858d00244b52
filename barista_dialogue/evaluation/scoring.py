"""Scores a model on a file of recorded dialogues."""

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from barista_dialogue.corpus.dialogue import Dialogue
from barista_dialogue.corpus.induction import (
    Induced,
    NotBaristaError,
    check_facts,
    induce,
    strays_error,
)
from barista_dialogue.corpus.labels import Labeller
from barista_dialogue.corpus.menu import datasets_menu
from barista_dialogue.corpus.playback import Playback
from barista_dialogue.corpus.reader import find_candidates, read_dialogues
from barista_dialogue.corpus.replies import ReplyReader
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.evaluation.metrics import Score, error_types, percent, score
from barista_dialogue.models.registry import is_checkpoint, load_understander

if TYPE_CHECKING:
    from barista_dialogue.models.checkpoint import Checkpoint

_TIMED_DIALOGUES = 10


class MemoryMode(str, Enum):
    ONLINE = "online"
    FROZEN = "frozen"


@dataclass(frozen=True)
class Setup:
    model: str
    """A model's name, or a checkpoint folder."""
    train: Path
    menu: Path | None = None
    candidates: Path | None = None
    device: str = "auto"
    own_wording: bool = False
    """Leave out the customer wording of the training file, so that the model understands alone."""
    own_replies: bool = True
    """Whether to play each file a second time, with no recorded reply revealed."""


@dataclass(frozen=True)
class Outcome:
    score: Score
    predictions: list[str]
    reply_seconds: list[float]
    """The times of single replies."""
    warnings: list[str] = field(default_factory=list)


class Evaluator:
    """Reads the training file and loads the model once, for any number of test files."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._menu = setup, datasets_menu(setup.menu)
        self._training = read_dialogues(setup.train)
        self._checkpoint = _load_checkpoint(setup)
        self._raw = self._checkpoint if self._checkpoint and not self._checkpoint.grounded else None
        self._induced: Induced | None = None
        try:
            self._induced = induce(self._training, self._menu)
        except NotBaristaError as error:
            # A raw network needs no flow, so it can be scored on Dialog bAbI too.
            if not self._raw:
                raise BaristaError(error.located(setup.train)) from None

    @property
    def has_memory(self) -> bool:
        return self._raw is None

    def evaluate(self, test: Path, memory: MemoryMode = MemoryMode.ONLINE) -> Outcome:
        dialogues = read_dialogues(test)
        if self._induced:
            try:
                check_facts(dialogues)
            except NotBaristaError as error:
                raise BaristaError(error.located(test)) from None
        online = memory is MemoryMode.ONLINE
        if self._raw:
            replies, seconds = _ask_network(self._raw, dialogues)
        else:
            replies, seconds = self._play(dialogues, online)
        result = score(dialogues, replies, memory.value if self.has_memory else None)
        outcome = Outcome(result, list(itertools.chain(*replies)), seconds)
        if self._induced:
            labelled = list(map(Labeller(self._training, self._menu).label, dialogues))
            reader = ReplyReader(self._induced.wordings, self._menu)
            result.errors = error_types(labelled, replies, reader)
            if not all(labelled):
                outcome.warnings.append(strays_error(dialogues, labelled).located(test))
            if self._setup.own_replies:
                conversation, playback = self._start(online)
                served = sum(playback.serve(conversation, dialogue) for dialogue in dialogues)
                result.right_orders = percent(served, len(dialogues))
        return outcome

    def _play(
        self, dialogues: Sequence[Dialogue], online: bool
    ) -> tuple[list[list[str]], list[float]]:
        conversation, playback = self._start(online)
        steps = [list(playback.play(conversation, dialogue)) for dialogue in dialogues]
        replies = [[step.reply.text if step.reply else "" for step in one] for one in steps]
        return replies, [step.seconds for one in steps for step in one]

    def _start(self, online: bool) -> tuple[Conversation, Playback]:
        assert self._induced is not None
        if self._checkpoint:
            conversation = self._checkpoint.conversation(self._menu)
        else:
            understander = load_understander(self._setup.model, self._menu, self._setup.device)
            induced = self._induced
            induced = replace(induced, phrases=()) if self._setup.own_wording else induced
            conversation = induced.conversation(self._menu, understander)
        return conversation, Playback(self._induced, self._menu, self._training, online)


def _load_checkpoint(setup: Setup) -> "Checkpoint | None":
    if not is_checkpoint(setup.model):
        return None
    if setup.own_wording:
        raise BaristaError(
            "--own-wording is for a model that understands: a name, not a checkpoint"
        )
    from barista_dialogue.models.checkpoint import load_checkpoint

    candidates = setup.candidates or find_candidates(setup.train)
    return load_checkpoint(Path(setup.model), setup.device, candidates)


def _ask_network(
    network: "Checkpoint", dialogues: Sequence[Dialogue]
) -> tuple[list[list[str]], list[float]]:
    """The replies come in batches, so single ones are timed apart."""
    replies = iter(network.replies(dialogues))
    seconds = []
    for dialogue in dialogues[:_TIMED_DIALOGUES]:
        for end in range(1, len(dialogue.turns) + 1):
            started = time.perf_counter()
            network.reply(dialogue.turns[:end])
            seconds.append(time.perf_counter() - started)
    return [[next(replies) for _ in dialogue.turns] for dialogue in dialogues], seconds
