"""The conversation core: events in, effects out. It does no I/O and reads no clock."""

from copy import deepcopy
from dataclasses import replace

from barista_dialogue.dialogue import identity, tracker
from barista_dialogue.dialogue.policy import Decision, Policy, WrittenPolicy
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Expects, Move, Reply
from barista_dialogue.domain.events import (
    Answer,
    Arrived,
    CallStaff,
    Effect,
    Event,
    Heard,
    Identified,
    Left,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    Said,
    Say,
    StoreOrder,
    TimePassed,
)
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.small_talk import SmallTalker
from barista_dialogue.domain.understanding import Context, Intent, Understander, Understanding
from barista_dialogue.language.phrasebook import Phrasebook

LOOK_UP_SECONDS = 3
RECEIPT_SECONDS = 10


class Conversation:
    """Serves one visit at a time. A turn is understand, track, choose an act, render."""

    def __init__(
        self,
        menu: Menu,
        flow: Flow,
        phrasebook: Phrasebook,
        understander: Understander,
        policy: Policy | None = None,
        small_talker: SmallTalker | None = None,
    ) -> None:
        self.menu, self.flow, self.phrasebook = menu, flow, phrasebook
        self.understander = understander
        self.policy = policy or WrittenPolicy(flow)
        self.small_talker = small_talker
        self._open(None)

    def _open(self, visit: Visit | None) -> None:
        """A visit's whole state is `visit` and the private attributes."""
        self.visit = visit
        self.understanding: Understanding | None = None
        """How the last utterance was understood."""
        self._pending: Request | None = None
        self._waited = 0.0
        self._unheard: list[str] = []
        """What was said while a request was pending."""
        self._owes_reply = False
        self._silence = 0.0
        self._turns = 0
        self._checked_in = False

    def take_over(self, other: "Conversation") -> None:
        """Carry on from a copy of where `other` stands, with this one's model, menu and words."""
        names = [name for name in vars(other) if name == "visit" or name.startswith("_")]
        state = {name: getattr(other, name) for name in names}
        vars(self).update(deepcopy(state, {id(other.menu): self.menu}))

    def handle(self, event: Event) -> list[Effect]:
        """Take one event. Input past a limit raises `LimitError` and changes nothing."""
        if isinstance(event, Arrived | Identified):
            limits.check_length("the face id", event.face, limits.FACE_ID_CHARACTERS)
        if isinstance(event, Heard):
            limits.check_length("the utterance", event.text, limits.UTTERANCE_CHARACTERS)
        if isinstance(event, Arrived):
            self._open(Visit(event.visit, self.menu))
            self._owes_reply = self.flow.robot_speaks_first and not event.speaking
        visit = self.visit
        if visit is None:
            return []
        match event:
            case Arrived() | Identified():
                self._see(visit, event)
            case Heard():
                self._silence = 0.0
                self._unheard.append(event.text)
            case ProfileLoaded() | Receipt():
                self._take_answer(visit, event)
            case TimePassed():
                return self._pass_time(visit, event.seconds)
            case Said():
                tracker.adopt(visit, event.act)
                if visit.transcript and isinstance(visit.transcript[-1], Reply):
                    visit.transcript.pop()
                visit.transcript.append(Reply("", (event.act,), visit.expects))
            case Left():
                self._open(None)
                return []
        return self._proceed(visit)

    def _see(self, visit: Visit, event: Arrived | Identified) -> None:
        face = event.face
        if isinstance(event, Arrived) and event.code:
            visit.face, self._checked_in = face, True
            identity.look_up(visit, self.flow, face=face, code=event.code)
        if not face or visit.face or visit.customer or visit.mistaken_for:
            return
        visit.face = face
        # Once the order is confirmed, nobody would hear the name and could say "that's not me".
        if visit.confirmed is None and not self._checked_in:
            identity.look_up(visit, self.flow, face=face)

    def _proceed(self, visit: Visit) -> list[Effect]:
        """Do all that can be done without waiting for the memory."""
        effects: list[Effect] = []
        while self._pending is None and self.visit is visit:
            if visit.errands and visit.prompt is not Move.LOOKING_UP:
                effects.append(self._send(visit.errands.pop(0)))
            elif self._owes_reply:
                effects += self._reply(visit)
            elif self._unheard:
                effects += self._hear(visit, self._unheard.pop(0))
            else:
                break
        return effects

    def _hear(self, visit: Visit, text: str) -> list[Effect]:
        if not text.strip() and self.flow.ask_when_unsure:
            return []
        self._turns += 1
        if self._turns > limits.VISIT_TURNS:
            last = Act(Move.TOO_MANY_TURNS, details={"limit": str(limits.VISIT_TURNS)})
            effects = self._say(visit, Decision((last,), "the visit has reached its limit"))
            self._open(None)
            return effects
        visit.transcript.append(text)
        self.understanding = self.understander.understand(text, Context(visit.expects, visit.name))
        if self.small_talker and self.small_talker.is_remark(text, self.understanding):
            # With no answer, its words may yet pick among the choices that were offered.
            words = self.understanding.words
            if answer := self.small_talker.answer(text):
                visit.remark(Move.SMALL_TALK, about=answer)
                words = ()
            self.understanding = Understanding(frozenset({Intent.REMARK}), words=words)
        tracker.track(visit, self.flow, self.understanding)
        if visit.asked is None and visit.customer and visit.entries:
            visit.asides.insert(0, Act(Move.HELLO, name=visit.name))
        self._owes_reply = True
        return []

    def _reply(self, visit: Visit) -> list[Effect]:
        decision = self.policy.decide(visit)
        if not isinstance(decision, Decision):
            return [self._send(decision)]
        if visit.prompt is Move.LOOKING_UP:
            visit.prompt = None  # lets the look-up go, now that it is announced
        return self._say(visit, decision)

    def _say(self, visit: Visit, decision: Decision) -> list[Effect]:
        asides = visit.asides if self.flow.ask_when_unsure and decision.text is None else []
        acts = (*asides, *decision.acts)
        effects: list[Effect] = []
        if visit.staff_call and self.flow.ask_when_unsure:
            effects.append(CallStaff(visit.id, visit.staff_call))
        visit.asides, visit.staff_call, self._owes_reply = [], None, False
        tracker.note_spoken(visit, acts)
        if text := decision.text or self.phrasebook.render(acts, self.menu):
            reply = Reply(text, acts, visit.expects, decision.reason)
            visit.transcript.append(reply)
            effects.append(Say(visit.id, reply))
        return effects

    def _send(self, request: Request) -> Request:
        self._pending, self._waited = request, 0.0
        return request

    def _take_answer(self, visit: Visit, answer: Answer) -> None:
        request = self._pending
        if request is None or (answer.visit, answer.request) != (visit.id, request.request):
            return
        self._pending = None
        if isinstance(answer, Receipt):
            visit.placed, visit.in_doubt, visit.number = True, False, answer.number
        elif isinstance(request, Link):
            identity.take_enrolment(visit, answer.profile)
        elif isinstance(request, LookUp):
            identity.take_profile(visit, request, answer.profile)
            visit.transcript.append(visit.customer and replace(visit.customer, usual=visit.usual))
            # A regular whose face comes after their hello is offered the usual there and then.
            if visit.prompt is Move.OFFER_USUAL and visit.asked and not self._unheard:
                self._owes_reply = self.flow.robot_speaks_first

    def _pass_time(self, visit: Visit, seconds: float) -> list[Effect]:
        earlier, self._silence = self._silence, self._silence + seconds
        self._waited += seconds
        remind, effects = self.flow.remind_after, []
        question = visit.asked if visit.expects is not Expects.NOTHING else None
        if self._pending:
            effects = self._give_up_waiting(visit, self._pending)
        elif question and remind and earlier < remind <= self._silence < limits.IDLE_SECONDS:
            decision = Decision((Act(Move.STILL_THERE), question), "the customer is silent")
            effects = self._say(visit, decision)
        if self._silence >= limits.IDLE_SECONDS:
            self._open(None)
        return effects

    def _give_up_waiting(self, visit: Visit, request: Request) -> list[Effect]:
        if self._waited < (LOOK_UP_SECONDS if isinstance(request, LookUp) else RECEIPT_SECONDS):
            return []
        if not isinstance(request, StoreOrder):
            self._take_answer(visit, ProfileLoaded(visit.id, request.request, None))
            return self._proceed(visit)
        self._pending, visit.asides, visit.announced = None, [], None
        decision = Decision((Act(Move.NOT_SURE_PLACED, name=visit.name),), "no receipt came")
        marked: list[Effect] = [visit.doubt(request), CallStaff(visit.id, "not_sure_placed")]
        return marked + self._say(visit, decision) + self._proceed(visit)
