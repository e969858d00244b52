"""Plays recorded dialogues to a conversation, and stands in for its memory."""

import copy
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.acts import Act, Move, Reply
from barista_dialogue.domain.customer import Profile, usual_order
from barista_dialogue.domain.events import (
    Answer,
    Arrived,
    CallStaff,
    Event,
    Heard,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    Said,
    Say,
    StoreOrder,
)
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Order, Status
from barista_dialogue.english.text import plain_words
from barista_dialogue.research.corpus.dialogue import SILENCE, CorpusTurn, Dialogue, RecognitionLine
from barista_dialogue.research.corpus.grammar import FOLLOWERS
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.corpus.labels import Labeller, TurnLabel
from barista_dialogue.research.corpus.menu import order_of
from barista_dialogue.research.corpus.replies import ReplyReader


@dataclass(frozen=True)
class PlayedTurn:
    turn: CorpusTurn
    reply: Reply | None
    """What the conversation said before it saw the recorded reply."""
    gold: Act | None
    """The recorded reply, if it can be read."""
    seconds: float


class Playback:
    """The memory starts as the training dialogues left it. Online, it grows after each dialogue."""

    def __init__(
        self, induced: InducedWording, menu: Menu, training: Sequence[Dialogue], online: bool
    ) -> None:
        self.menu, self._online = menu, online
        self._reader = ReplyReader(induced.wordings, menu)
        self.labeller = Labeller(training, menu)
        self._histories: dict[str, list[Order]] = defaultdict(list)
        for dialogue, labels in zip(training, self.labeller.training, strict=True):
            self._remember(dialogue, self._final_order(labels))

    def fork(self, online: bool) -> "Playback":
        """Another playback, whose memory starts as this one's stands."""
        other = copy.copy(self)
        other._online = online
        other._histories = defaultdict(list, {key: [*one] for key, one in self._histories.items()})
        return other

    def afresh(self) -> "Playback":
        """Another playback, whose memory is online and starts empty."""
        other = self.fork(online=True)
        other._histories.clear()
        return other

    def play(self, conversation: Conversation, dialogue: Dialogue) -> Iterator[PlayedTurn]:
        """Each turn is yielded before the conversation is told the recorded reply."""
        visit = _VisitPlayer(conversation, self)
        previous: Move | None = None
        for turn in dialogue.turns:
            started = time.perf_counter()
            reply = visit.hear(turn.recognition, turn.customer)
            seconds = time.perf_counter() - started
            said = reply.acts[-1] if reply and reply.acts else None
            likely = (*([said.move] if said else []), *FOLLOWERS[previous])
            gold = self._reader.read(turn.reply, likely)
            yield PlayedTurn(turn, reply, gold, seconds)
            previous = gold.move if gold else previous
            if gold and not (reply and said and _agree(reply, said, turn, gold)):
                visit.send(Said(gold))
        self.finish(dialogue)

    def finish(self, dialogue: Dialogue) -> None:
        """An online memory grows by the dialogue's recorded order."""
        if self._online:
            self._remember(dialogue, self._final_order(self.labeller.label(dialogue)))

    def serve(self, conversation: Conversation, dialogue: Dialogue) -> bool:
        """Whether the right customer gets the right order with no recorded reply revealed.

        An online memory then grows by what the conversation placed, right or wrong.
        """
        visit = _VisitPlayer(conversation, self)
        replies = [visit.hear(turn.recognition, turn.customer) for turn in dialogue.turns]
        stored = visit.stored
        order = stored.order if stored and stored.status is Status.PLACED else ()
        if self._online:
            self._remember(dialogue, order)
        labels, identity = self.labeller.label(dialogue), dialogue.identity
        called = [
            act for reply in replies if reply for act in reply.acts if act.move is Move.PICK_UP
        ]
        if not labels or not called or order != self._final_order(labels):
            return False
        if identity and stored and stored.customer not in (None, identity.id):
            return False
        return _first_name(called[-1].name) == _first_name(labels[-1].name)

    def profile(self, recognition: RecognitionLine | None) -> Profile | None:
        if not (recognition and recognition.known and recognition.name):
            return None
        history = self._histories.get(recognition.id, [])
        usual = self._stated(recognition.usual) or usual_order(history)
        return Profile(recognition.id, recognition.name, usual, len(history))

    def _stated(self, usual: tuple[str, ...]) -> Order:
        spots = self.labeller.spotter.find(" | ".join(usual))
        order = order_of({spot.slot: spot.name for spot in spots}, self.menu)
        return order if order and order[0].kind is Kind.DRINK else ()

    def _final_order(self, labels: Sequence[TurnLabel] | None) -> Order:
        return order_of(labels[-1].slots, self.menu) if labels else ()

    def _remember(self, dialogue: Dialogue, order: Order) -> None:
        if order and (identity := dialogue.identity):
            self._histories[identity.id].append(order)


class _VisitPlayer:
    """Carries one visit's events. It is given a turn's input only when that turn comes."""

    def __init__(self, conversation: Conversation, playback: Playback) -> None:
        self._conversation, self._playback = conversation, playback
        self._recognition: RecognitionLine | None = None
        self._waiting: LookUp | None = None
        self._reply: Reply | None = None
        self._begun = False
        self.stored: StoreOrder | None = None

    def hear(self, recognition: RecognitionLine | None, text: str) -> Reply | None:
        self._recognition, self._reply = recognition, None
        if not self._begun:
            self._begun = True
            face = recognition.id if recognition and recognition.known else None
            self.send(Arrived(str(uuid.uuid4()), face, speaking=True))
        elif waiting := self._waiting:
            self._waiting = None
            self.send(self._answer(waiting))
        self.send(Heard("" if text == SILENCE else text))
        return self._reply

    def send(self, event: Event) -> None:
        for effect in self._conversation.handle(event):
            if isinstance(effect, Say):
                self._reply = effect.reply
            elif isinstance(effect, LookUp) and self._reply:
                # The answer to an announced look-up is the next turn's recognition line.
                self._waiting = effect
            elif not isinstance(effect, CallStaff):
                self.send(self._answer(effect))

    def _answer(self, request: Request) -> Answer:
        if isinstance(request, StoreOrder):
            self.stored = request
            return Receipt(request.visit, request.request, None)
        found = self._playback.profile(self._recognition) if isinstance(request, LookUp) else None
        return ProfileLoaded(request.visit, request.request, found)


def _agree(reply: Reply, said: Act, turn: CorpusTurn, gold: Act) -> bool:
    """Whether the two differ at most in their wording."""
    same_details = gold.order in ((), said.order) and (
        not gold.name or _first_name(gold.name) == _first_name(said.name)
    )
    return said.move is gold.move and (reply.text == turn.reply or same_details)


def _first_name(name: str | None) -> tuple[str, ...]:
    return plain_words(name.split()[0]) if name else ()
