"""Replays recorded visits. No database is involved: the memory's answers are in the recording."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from pydantic import ValidationError

from barista_dialogue.bags.actor import Actor
from barista_dialogue.bags.journal import ACT
from barista_dialogue.bags.readings import RecordedInterpretations, check_readings
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.setup import Setup
from barista_dialogue.bags.steps import RecordedVisit, Stored, Turn
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Said
from barista_dialogue.domain.interpretation import Interpreter
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.reading import BLANK, Reader, Reading, Situation
from barista_dialogue.models.fingerprint import fingerprint
from barista_dialogue.models.llm import llm_options
from barista_dialogue.models.registry import DEFAULT_MODEL, is_checkpoint, runs_outside_code
from barista_dialogue.models.sharing import Files, SharedModels
from barista_dialogue.understanding.guard import Guard
from barista_dialogue.understanding.interpreter import ClauseInterpreter

OFF_THE_MENU = "(no reply: the recorded context has an item or option that this menu lacks)"
_REMEMBERED_UTTERANCES = 4096


@dataclass(frozen=True)
class ReplayedTurn:
    recorded: Turn
    reply: str
    changed: bool


@dataclass(frozen=True)
class ReplayedVisit:
    recorded: RecordedVisit
    turns: list[ReplayedTurn]
    placed: Stored
    """What is placed in the end, when the model hears its own replies."""
    answered: bool
    """The bag has the robot's side of this visit, so there is something to compare with."""

    @property
    def order_changed(self) -> bool:
        whole = len(self.turns) == len(self.recorded.turns)
        now, then = self.placed, self.recorded.placed
        return self.answered and whole and (now.order, now.options) != (then.order, then.options)


@dataclass(frozen=True)
class ReplayRow:
    visit: str
    turn: int
    heard: str
    recorded_reply: str
    replayed_reply: str
    changed: bool
    recorded_order: str
    replayed_order: str
    recorded_total: str
    replayed_total: str
    """The two final orders and their totals, in a visit's last row."""


def replay_rows(visit: ReplayedVisit) -> Iterator[ReplayRow]:
    then, now = visit.recorded.placed, visit.placed
    orders = (then.description, now.description, then.amount, now.amount)
    for turn in visit.turns:
        recorded = turn.recorded
        yield ReplayRow(
            visit.recorded.id,
            recorded.number,
            recorded.said or "",
            recorded.reply,
            turn.reply,
            turn.changed,
            *(orders if turn is visit.turns[-1] else ("", "", "", "")),
        )


class Replayer:
    """None, as the model or as a file, stands for the recorded one."""

    def __init__(
        self, recordings: Recordings, model: str | None, files: Files, device: str
    ) -> None:
        self._recordings, self._model, self._files = recordings, model, files
        self._models = SharedModels(device)
        self._run: str | None = None
        self._setup = Setup(model="")
        self._stages: dict[str, _Stage] = {}
        """Those of that setup, by condition."""
        self._stage: _Stage | None = None
        recordings.stand_in = lambda: Setup(model="").conversation(
            model or DEFAULT_MODEL, files, self._models
        )

    def visits(self) -> Iterator[ReplayedVisit]:
        return map(self.replay, self._recordings.visits())

    def replay(self, visit: RecordedVisit) -> ReplayedVisit:
        if visit.run != self._run and (setup := self._setup_of(visit.run)) != self._setup:
            self._setup, self._stages = setup, {}
        self._run, condition = visit.run, visit.trial.condition
        if condition not in (self._setup.conditions or ()):
            condition = ""
        if condition not in self._stages:
            self._stages[condition] = self._set_stage(condition)
        self._stage = self._stages[condition]
        return self._stage.replay(visit)

    def menu(self) -> Menu:
        """That of the visit last replayed, with which it was recorded if that is known."""
        assert self._stage is not None
        return self._stage.recorded_menu

    def _setup_of(self, run: str) -> Setup:
        setup, warn = self._recordings.setup(run), self._recordings.warn
        if setup is None:
            setup = Setup(model=DEFAULT_MODEL)
            if run:
                warn(
                    "a run's `setup` is in no bag, so the defaults stand in for its model and menu"
                )
        return setup

    def _set_stage(self, condition: str) -> "_Stage":
        parts: list[_Part] = []

        def build(setup: Setup) -> Conversation:
            parts.append(self._part(setup))
            return parts[-1].judge

        judge = self._setup.serving(condition, build)
        same, unnamed = parts[-1].same_model, any(part.unnamed for part in parts)
        as_recorded = same and not any(self._files.values())
        about = (same, as_recorded, unnamed, self._models, self._recordings.warn)
        return _Stage(self._setup, condition, judge, *about)

    def _part(self, setup: Setup) -> "_Part":
        warn = self._recordings.warn
        # A bag is data, so the code that it names is run only if the user names it too.
        unnamed = self._model is None and runs_outside_code(setup.model)
        if unnamed:
            warn(
                f"the recorded model {setup.model} is not run, and its recorded interpretations "
                "stand in for it; name it with --model to run it"
            )
        model = self._model or ("rules" if unnamed else setup.model)
        try:
            judge = setup.conversation(model, self._files, self._models)
        except BaristaError as error:
            if self._model or any(self._files.values()):
                raise
            raise BaristaError(
                f"the recorded setup cannot be used (try --model): {error}"
            ) from None
        _remember_readings(judge.interpreter)
        digest = fingerprint(model)
        same = unnamed or model == setup.model or setup.model_hash == digest != ""
        if model == setup.model and setup.model_hash not in ("", digest):
            warn(f"the model {model} has changed since the recording, so replies may differ")
            same = False
        if model == setup.model and setup.llm_options not in (None, llm_options(model)):
            then, now = (json.dumps(one) for one in (setup.llm_options, llm_options(model)))
            warn(f"BARISTA_LLM_OPTIONS was {then} and is now {now}, so replies may differ")
            same = False
        return _Part(judge, same, unnamed)


@dataclass(frozen=True)
class _Part:
    """What stands for the launch's model and files in a replay, or for a condition's."""

    judge: Conversation
    same_model: bool
    unnamed: bool


def _remember_readings(guard: Interpreter) -> None:
    """Customers repeat one another."""
    if isinstance(guard, Guard) and isinstance(guard.interpreter, ClauseInterpreter):
        reader = guard.interpreter.reader  # Conditions may share it.
        guard.interpreter.reader = (
            reader if isinstance(reader, _Remembering) else _Remembering(reader)
        )


class _Remembering:
    def __init__(self, reader: Reader) -> None:
        self._read = lru_cache(_REMEMBERED_UTTERANCES)(reader.read)

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        return self._read(text, expects, situation)


@dataclass
class _Stage:
    """A conversation under test, and a second one that rebuilds the recorded context for it."""

    setup: Setup
    _condition: str
    _judge: Conversation
    _same_model: bool
    _as_recorded: bool
    _without_model: bool
    _models: SharedModels
    _warn: Callable[[str], None]

    @cached_property
    def _shadow(self) -> Conversation:
        def build(setup: Setup) -> Conversation:
            own = is_checkpoint(setup.model) and not runs_outside_code(setup.model)
            return setup.conversation(setup.model if own else "rules", {}, self._models)

        return self.setup.serving(self._condition, build)

    @property
    def recorded_menu(self) -> Menu:
        return self._shadow.menu if "menu" in self.setup.files else self._judge.menu

    def replay(self, visit: RecordedVisit) -> ReplayedVisit:
        check_readings(visit, self._warn)
        intact = visit.intact_steps
        turns = [turn for turn in visit.turns if turn.steps[-1].index < intact]
        answered = not visit.rebuilt or any(turn.replies for turn in turns)
        judged = self._judged(visit)
        actor = judged()
        replies = [actor.play(turn) for turn in turns]
        same = replies == [turn.reply for turn in turns]
        if not (visit.rebuilt or (same and self._as_recorded)):
            replies = list(self._in_context(visit, turns, judged()))
        replayed = [
            ReplayedTurn(turn, reply, answered and reply != turn.reply)
            for turn, reply in zip(turns, replies, strict=True)
        ]
        return ReplayedVisit(visit, replayed, actor.placed, answered)

    def _judged(self, visit: RecordedVisit) -> Callable[[], Actor]:
        """Makes the actor of each pass through the visit."""
        if not self._without_model:
            return partial(Actor, self._judge, visit, same_model=self._same_model, answers=[])
        readings = RecordedInterpretations(visit, self._judge.interpreter, self._warn)
        return partial(Actor, self._judge, visit, readings)

    def _in_context(self, visit: RecordedVisit, turns: list[Turn], judged: Actor) -> Iterator[str]:
        """Each turn's reply, had all the earlier turns gone as recorded."""
        shadow = self._shadow
        readings = RecordedInterpretations(visit, shadow.interpreter, self._warn)
        recorded = Actor(shadow, visit, readings)
        for turn in turns:
            self._judge.take_over(shadow)
            judged.asked = recorded.asked
            try:
                yield judged.play(turn)
            except KeyError:
                if self._judge.menu == shadow.menu:
                    raise
                yield OFF_THE_MENU
            if recorded.play(turn) != turn.reply and turn.replies and shadow.visit:
                _follow(shadow, turn)


def _follow(shadow: Conversation, turn: Turn) -> None:
    """Where another release or a missing network chose the reply, take that reply as given."""
    try:
        act = ACT.validate_python(turn.replies[-1].act)
    except ValidationError:
        return
    asked = shadow.visit.agenda.asked if shadow.visit else None
    if asked is None or asked.act != act:
        shadow.step(Said(act))
