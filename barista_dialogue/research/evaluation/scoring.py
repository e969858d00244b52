"""Scores a model on a file of recorded dialogues."""

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.plugins import is_plugin
from barista_dialogue.models.registry import is_checkpoint, load_interpreter, load_reader
from barista_dialogue.research.corpus.dialogue import Dialogue
from barista_dialogue.research.corpus.grammar import OFFERS
from barista_dialogue.research.corpus.induction import (
    NotBaristaError,
    check_facts,
    induce,
    strays_error,
)
from barista_dialogue.research.corpus.labels import TurnLabel
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.playback import Playback
from barista_dialogue.research.corpus.reader import find_candidates, read_dialogues
from barista_dialogue.research.corpus.replies import ReplyReader
from barista_dialogue.research.evaluation.metrics import (
    Comparison,
    Score,
    compare,
    error_types,
    percent,
    right_replies,
    score,
)
from barista_dialogue.research.evaluation.personalisation import swap_usuals

if TYPE_CHECKING:
    from barista_dialogue.research.training.checkpoint import Checkpoint

_TIMED_DIALOGUES = 10


class MemoryMode(str, Enum):
    ONLINE = "online"
    FROZEN = "frozen"


@dataclass(frozen=True)
class EvaluationSetup:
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
class EvaluationResult:
    score: Score
    predictions: list[str]
    reply_seconds: list[float]
    """The times of single replies."""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Harness:
    """What a barista's training file gives."""

    conversation: Conversation
    playback: Playback
    reader: ReplyReader


class Evaluator:
    """Reads the training file and loads the model once, for any number of test files."""

    def __init__(self, setup: EvaluationSetup) -> None:
        self._setup = setup
        training = read_dialogues(setup.train)
        checkpoint = _load_checkpoint(setup)
        self._raw = checkpoint if checkpoint and not checkpoint.grounded else None
        self._stage: _Harness | None = None
        try:
            self._stage = _set_stage(setup, checkpoint, training)
        except NotBaristaError as error:
            # A raw network needs no flow, so it can be scored on Dialog bAbI too.
            if not self._raw:
                raise BaristaError(error.located(setup.train)) from None

    @property
    def has_memory(self) -> bool:
        return self._raw is None or bool(self._stage and self._raw.reads_persona)

    def evaluate(
        self,
        test: Path,
        memory: MemoryMode = MemoryMode.ONLINE,
        swap: bool = False,
        against: str | None = None,
    ) -> EvaluationResult:
        """`swap` also scores the offers of a usual order, with other customers' personas.

        `against` is a second model, which is scored on the same turns and compared.
        """
        rival = self._rival(against) if against else None
        dialogues, stage = read_dialogues(test), self._stage
        if stage:
            try:
                check_facts(dialogues)
            except NotBaristaError as error:
                raise BaristaError(error.located(test)) from None
        online = memory is MemoryMode.ONLINE
        if swap and not self.has_memory:
            raise BaristaError(f"{self._setup.model} reads no persona, so none can be swapped")
        replies, seconds = self._answer(dialogues, online)
        result = score(dialogues, replies, memory.value if self.has_memory else None)
        outcome = EvaluationResult(result, list(itertools.chain(*replies)), seconds)
        if rival:
            answers = replies, rival._answer(dialogues, online)[0]
            result.against = compare(*(right_replies(dialogues, one) for one in answers))
        if stage:
            labelled = list(map(stage.playback.labeller.label, dialogues))
            result.errors = error_types(labelled, replies, stage.reader)
            if not all(labelled):
                outcome.warnings.append(strays_error(dialogues, labelled).located(test))
            if swap:
                swapped = swap_usuals(dialogues, stage.playback.fork(online))
                others = self._answer(swapped, online)[0]
                result.personalisation = _compare_offers(labelled, replies, others)
            if self._setup.own_replies:
                playback = stage.playback.fork(online)
                served = sum(playback.serve(stage.conversation, one) for one in dialogues)
                result.right_orders = percent(served, len(dialogues))
        return outcome

    def _rival(self, model: str) -> "Evaluator":
        own_wording = self._setup.own_wording and not is_checkpoint(model)
        return Evaluator(replace(self._setup, model=model, own_wording=own_wording))

    def _answer(
        self, dialogues: Sequence[Dialogue], online: bool
    ) -> tuple[list[list[str]], list[float]]:
        playback = self._stage.playback.fork(online) if self._stage else None
        if self._raw:
            return _ask_network(self._raw, dialogues, playback)
        assert self._stage and playback
        return _play(self._stage.conversation, playback, dialogues)


def _compare_offers(
    labelled: Sequence[Sequence[TurnLabel] | None], *answers: Sequence[Sequence[str]]
) -> Comparison:
    hits = [
        [
            [
                reply == label.turn.reply
                for label, reply in zip(labels or (), replies, strict=False)
                if label.move in OFFERS
            ]
            for labels, replies in zip(labelled, predictions, strict=True)
        ]
        for predictions in answers
    ]
    if not any(hits[0]):
        raise BaristaError("no reply of the test file offers a usual order")
    return compare(*hits)


def _set_stage(
    setup: EvaluationSetup, checkpoint: "Checkpoint | None", training: Sequence[Dialogue]
) -> _Harness:
    menu = checkpoint.corpus.menu if checkpoint and not setup.menu else datasets_menu(setup.menu)
    if checkpoint:
        induced, conversation = induce(training, menu), checkpoint.conversation(menu)
    elif is_plugin(setup.model):
        induced = induce(training, menu)
        interpreter = load_interpreter(setup.model, menu, setup.device)
        conversation = Conversation(menu, induced.flow, induced.phrasebook, interpreter)
    else:
        reader = load_reader(setup.model, menu, setup.device)
        induced = induce(training, menu)
        learned = replace(induced, phrases=()) if setup.own_wording else induced
        conversation = learned.conversation(menu, reader)
    playback = Playback(induced, menu, training, online=False)
    return _Harness(conversation, playback, ReplyReader(induced.wordings, menu))


def _play(
    conversation: Conversation, playback: Playback, dialogues: Sequence[Dialogue]
) -> tuple[list[list[str]], list[float]]:
    replies: list[list[str]] = []
    seconds = []
    for dialogue in dialogues:
        steps = list(playback.play(conversation, dialogue))
        replies.append([step.reply.text if step.reply else "" for step in steps])
        seconds += [step.seconds for step in steps]
    return replies, seconds


def _load_checkpoint(setup: EvaluationSetup) -> "Checkpoint | None":
    if not is_checkpoint(setup.model):
        return None
    if setup.own_wording:
        raise BaristaError(
            "--own-wording is for a model that understands: a name, not a checkpoint"
        )
    from barista_dialogue.research.training.checkpoint import load_checkpoint

    candidates = setup.candidates or find_candidates(setup.train)
    return load_checkpoint(setup.model, setup.device, candidates)


def _ask_network(
    network: "Checkpoint", dialogues: Sequence[Dialogue], playback: Playback | None
) -> tuple[list[list[str]], list[float]]:
    """The replies come in batches, so single ones are timed apart."""
    replies = iter(network.replies(dialogues, playback))
    seconds = []
    for dialogue in dialogues[:_TIMED_DIALOGUES]:
        for end in range(1, len(dialogue.turns) + 1):
            started = time.perf_counter()
            network.reply(dialogue.turns[:end])
            seconds.append(time.perf_counter() - started)
    return [[next(replies) for _ in dialogue.turns] for dialogue in dialogues], seconds
