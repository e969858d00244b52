"""Replays recorded visits. No database is involved: the memory's answers are in the recording."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pydantic import ValidationError

from barista_dialogue.bags.actor import Actor
from barista_dialogue.bags.journal import ACT
from barista_dialogue.bags.readings import Prompter
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.setup import Files, Setup
from barista_dialogue.bags.steps import RecordedVisit, Turn
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Said
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order, describe_order
from barista_dialogue.domain.understanding import Context, Understander, Understanding
from barista_dialogue.models.fingerprint import fingerprint
from barista_dialogue.models.registry import DEFAULT_MODEL, is_checkpoint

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
    order: Order
    """What is placed in the end, when the model hears its own replies."""
    answered: bool
    """The bag has the robot's side of this visit, so there is something to compare with."""

    @property
    def order_changed(self) -> bool:
        whole = len(self.turns) == len(self.recorded.turns)
        return self.answered and whole and self.order != self.recorded.placed_order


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
    """The two final orders, in a visit's last row."""


def replay_rows(visit: ReplayedVisit) -> Iterator[ReplayRow]:
    orders = (describe_order(visit.recorded.placed_order), describe_order(visit.order))
    for turn in visit.turns:
        recorded = turn.recorded
        yield ReplayRow(
            visit.recorded.id,
            recorded.number,
            recorded.said or "",
            recorded.reply,
            turn.reply,
            turn.changed,
            *(orders if turn is visit.turns[-1] else ("", "")),
        )


class Replayer:
    """None, as the model or as a file, stands for the recorded one."""

    def __init__(
        self, recordings: Recordings, model: str | None, files: Files, device: str
    ) -> None:
        self._recordings, self._model, self._files, self._device = recordings, model, files, device
        self._run: str | None = None
        self._stage: _Stage | None = None
        recordings.stand_in = lambda: Setup(model="").conversation(
            model or DEFAULT_MODEL, files, device
        )

    def visits(self) -> Iterator[ReplayedVisit]:
        return map(self.replay, self._recordings.visits())

    def replay(self, visit: RecordedVisit) -> ReplayedVisit:
        if self._stage is None or visit.run != self._run:
            self._run, self._stage = visit.run, self._set_stage(visit.run)
        return self._stage.replay(visit)

    def menu(self) -> Menu:
        """That of the visit last replayed, with which it was recorded if that is known."""
        assert self._stage is not None
        return self._stage.recorded_menu

    def _set_stage(self, run: str) -> "_Stage":
        setup, warn = self._recordings.setup(run), self._recordings.warn
        if setup is None:
            setup = Setup(model=DEFAULT_MODEL)
            if run:
                warn(
                    "a run's `setup` is in no bag, so the defaults stand in for its model and menu"
                )
        if self._stage and self._stage.setup == setup:
            return self._stage
        model = self._model or setup.model
        try:
            judge = setup.conversation(model, self._files, self._device)
        except BaristaError as error:
            if self._model or any(self._files.values()):
                raise
            raise BaristaError(
                f"the recorded setup cannot be used (try --model): {error}"
            ) from None
        judge.understander = _Remembering(judge.understander)
        same = model == setup.model or fingerprint(model) == setup.model_hash
        if model == setup.model and setup.model_hash not in ("", fingerprint(model)):
            warn(f"the model {model} has changed since the recording, so replies may differ")
            same = False
        return _Stage(setup, judge, same and not any(self._files.values()), self._device)


class _Remembering:
    """Customers repeat one another, and a visit that differs is gone through twice."""

    def __init__(self, understander: Understander) -> None:
        self._understand = lru_cache(_REMEMBERED_UTTERANCES)(understander.understand)

    def understand(self, text: str, context: Context) -> Understanding:
        return self._understand(text, context)


class _Stage:
    """A conversation under test, and a second one that rebuilds the recorded context for it."""

    def __init__(self, setup: Setup, judge: Conversation, as_recorded: bool, device: str) -> None:
        self.setup, self._judge, self._as_recorded, self._device = setup, judge, as_recorded, device

    @cached_property
    def _shadow(self) -> tuple[Conversation, Prompter]:
        model = self.setup.model if is_checkpoint(self.setup.model) else "rules"
        conversation = self.setup.conversation(model, {}, self._device)
        return conversation, Prompter(conversation)

    @property
    def recorded_menu(self) -> Menu:
        return self._shadow[0].menu if "menu" in self.setup.files else self._judge.menu

    def replay(self, visit: RecordedVisit) -> ReplayedVisit:
        intact = visit.intact_steps
        turns = [turn for turn in visit.turns if turn.steps[-1].index < intact]
        answered = not visit.rebuilt or any(turn.replies for turn in turns)
        actor = Actor(self._judge, visit)
        replies = [actor.play(turn) for turn in turns]
        same = replies == [turn.reply for turn in turns]
        if not (visit.rebuilt or (same and self._as_recorded)):
            replies = list(self._in_context(visit, turns))
        replayed = [
            ReplayedTurn(turn, reply, answered and reply != turn.reply)
            for turn, reply in zip(turns, replies, strict=True)
        ]
        return ReplayedVisit(visit, replayed, actor.placed, answered)

    def _in_context(self, visit: RecordedVisit, turns: list[Turn]) -> Iterator[str]:
        """Each turn's reply, had all the earlier turns gone as recorded."""
        shadow, prompter = self._shadow
        prompter.load(reading for step in visit.steps for reading in step.understood)
        recorded, judged = Actor(shadow, visit), Actor(self._judge, visit)
        for turn in turns:
            self._judge.take_over(shadow)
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
    if shadow.visit and shadow.visit.asked != act:
        shadow.handle(Said(act))
