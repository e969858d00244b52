"""Stands in for everything round the conversation, from a recording."""

from collections import deque
from dataclasses import replace

from barista_dialogue.bags.readings import RecordedInterpretations
from barista_dialogue.bags.steps import NOTHING_PLACED, RecordedVisit, Step, Stored, Turn
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import (
    Answer,
    CallStaff,
    Event,
    Interpret,
    Interpreted,
    Intervened,
    Left,
    Link,
    LookUp,
    NextCustomer,
    Prefer,
    ProfileLoaded,
    Receipt,
    Request,
    Say,
    StoreOrder,
    Tapped,
    TimePassed,
)
from barista_dialogue.domain.order import Status


class Actor:
    """Plays the customer, the clock and the memory of one visit to a conversation."""

    def __init__(
        self,
        conversation: Conversation,
        visit: RecordedVisit,
        recorded: RecordedInterpretations | None = None,
        same_model: bool = False,
        answers: list[tuple[Interpret, Interpreted]] | None = None,
    ) -> None:
        """Without `recorded`, the conversation's own model interprets.

        The `same_model` takes as long as it did in the recording, and fails where it failed.
        `answers` keeps the model's, so that a second actor does not ask it the same again.
        """
        self._conversation, self._visit, self._recorded = conversation, visit, recorded
        self._timed = same_model or recorded is not None
        self._answers = [] if answers is None else answers
        self._storing: StoreOrder | None = None
        self._requests: dict[int, str] = {}
        self.placed = NOTHING_PLACED
        self.asked: Interpret | None = None
        """The utterance whose interpretation is still to come."""
        conversation.step(Left())

    def play(self, turn: Turn) -> str:
        said: list[str] = []
        for place, step in enumerate(turn.steps):
            # A model that answers sooner than the recorded one also asks the memory sooner.
            self._requests = {n: k for one in turn.steps[place:] for n, k in one.requests.items()}
            if step.waited:
                self._send(TimePassed(step.waited), step, said)
            event, visit = step.event(self._visit.id), self._conversation.visit
            # Another model may have taken more turns.
            if isinstance(event, Tapped | Intervened) and visit:
                event = replace(event, turn=visit.turn)
            if step.kind == "interpreted" and self.asked:
                event, self.asked = self._interpret(self.asked, step), None
            if event:
                self._send(event, step, said)
        return " ".join(filter(None, said))

    def _send(self, first: Event, step: Step, said: list[str]) -> None:
        """A request that the recording has too gets the recorded answer, however late that was."""
        events = deque([first])
        while events:
            event = events.popleft()
            if (
                isinstance(event, Receipt)
                and self._storing
                and self._storing.request == event.request
            ):
                stands = self._storing.status is Status.PLACED or event.refused
                self.placed = Stored.of(self._storing, Status.PLACED) if stands else NOTHING_PLACED
            for effect in self._conversation.step(event):
                if isinstance(effect, Say):
                    said.append(effect.reply.text)
                elif isinstance(effect, Interpret) and self._timed and step.interpreting:
                    self.asked = effect
                elif isinstance(effect, Interpret):
                    events.append(self._interpret(effect, step))
                elif not isinstance(effect, CallStaff | NextCustomer):
                    if isinstance(effect, StoreOrder):
                        self._storing, self.placed = effect, NOTHING_PLACED
                    if self._requests.get(effect.request) != type(effect).__name__:
                        events.append(self._make_up_answer(effect))

    def _interpret(self, request: Interpret, step: Step) -> Interpreted:
        if self._recorded:
            return self._recorded.answer(request, step)
        if self._timed and step.failure:
            return Interpreted(request.visit, request.revision, None, step.failure)
        for asked, answer in self._answers:
            if (asked.text, asked.context) == (request.text, request.context):
                return replace(answer, revision=request.revision)
        self._answers.append((request, answer := request.run(self._conversation.interpreter)))
        return answer

    def _make_up_answer(self, request: Request) -> Answer:
        """What the memory would have said, as far as the recording tells."""
        steps, key = self._visit.steps, (request.visit, request.request)
        if isinstance(request, StoreOrder):
            return Receipt(*key, next((step.number for step in steps if step.number), None))
        if isinstance(request, Link):
            return ProfileLoaded(*key, Profile("replayed", request.name))
        if isinstance(request, Prefer):
            return ProfileLoaded(*key, Profile(request.customer, self._visit.name or ""))
        if not isinstance(request, LookUp):
            return ProfileLoaded(*key, None)
        if not request.name:
            return ProfileLoaded(*key, self._visit.greeted, self._visit.trial)
        found = [step.profile for step in self._visit.look_ups if step.profile]
        named = (one for one in found if one.name.casefold() == (request.name or "").casefold())
        return ProfileLoaded(*key, next(named, None))
