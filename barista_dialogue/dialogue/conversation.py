"""The conversation core: events in, effects out. It does no I/O and reads no clock."""

from copy import deepcopy
from dataclasses import replace

from barista_dialogue.dialogue import forgetting, identity, stock, taps, tracker
from barista_dialogue.dialogue.brevity import without_repeats
from barista_dialogue.dialogue.buttons import buttons
from barista_dialogue.dialogue.hearing import hear
from barista_dialogue.dialogue.policy import Decision, Policy, WrittenPolicy
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Expects, Move, Reply
from barista_dialogue.domain.events import (
    Answer,
    Arrived,
    CallStaff,
    Effect,
    Ended,
    Event,
    Forget,
    Heard,
    Identified,
    Left,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    Restocked,
    Said,
    Say,
    StoreOrder,
    Tapped,
    TimePassed,
)
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.small_talk import SmallTalker
from barista_dialogue.domain.understanding import Understander, Understanding
from barista_dialogue.english.phrasebook import Phrasebook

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
        self._unheard: list[tuple[Heard | Tapped, int]] = []
        """What was said or tapped while a request was pending, and after which reply."""
        self._owes_reply = False
        self._silence = 0.0
        self._turns = 0
        self._checked_in = self._ending = False

    def take_over(self, other: "Conversation") -> None:
        """Carry on from a copy of where `other` stands, with this one's model, menu and words."""
        names = [name for name in vars(other) if name == "visit" or name.startswith("_")]
        state = {name: getattr(other, name) for name in names}
        theirs = other.visit
        menus = {id(theirs.menu): self.menu.without(theirs.sold_out)} if theirs else {}
        vars(self).update(deepcopy(state, menus))

    def awaits(self, tap: Tapped) -> bool:
        """Whether the tap answers the latest reply, and nothing else has answered that yet."""
        limits.check_length("the tap's value", tap.text, limits.UTTERANCE_CHARACTERS)
        answered = self._owes_reply or self._unheard or self._ending
        return self.visit is not None and not answered and taps.fits(self.visit, tap)

    def handle(self, event: Event) -> list[Effect]:
        """Take one event. Input past a limit raises `LimitError` and changes nothing."""
        if isinstance(event, Arrived | Identified):
            limits.check_length("the face id", event.face, limits.FACE_ID_CHARACTERS)
        if isinstance(event, Heard):
            limits.check_length("the utterance", event.text, limits.UTTERANCE_CHARACTERS)
        if isinstance(event, Arrived):
            menu = self.menu.without(event.sold_out)
            self._open(Visit(event.visit, menu, sold_out=event.sold_out))
            self._owes_reply = self.flow.robot_speaks_first and not event.speaking
        visit = self.visit
        if visit is None:
            return []
        if isinstance(event, TimePassed):
            return self._pass_time(visit, event.seconds)
        self._take(visit, event)
        return self._proceed(visit)

    def _take(self, visit: Visit, event: Event) -> None:
        match event:
            case Arrived() | Identified():
                self._see(visit, event)
            case Heard() | Tapped() if isinstance(event, Heard) or self.awaits(event):
                self._silence = 0.0
                self._unheard.append((event, visit.turn))
            case Restocked() if stock.restock(visit, self.menu, event.sold_out) and visit.asked:
                self._owes_reply = visit.unscripted = True
            case Ended():
                self._ending = visit.unscripted = True
            case ProfileLoaded() | Receipt():
                self._take_answer(visit, event)
            case Said():
                tracker.adopt(visit, event.act)
                if visit.transcript and isinstance(visit.transcript[-1], Reply):
                    visit.transcript.pop()
                visit.transcript.append(Reply("", (event.act,), visit.expects))
            case Left():
                self._open(None)

    def _see(self, visit: Visit, event: Arrived | Identified) -> None:
        face = event.face
        if isinstance(event, Arrived) and event.code:
            visit.face, self._checked_in = face, True
            identity.look_up(visit, self.flow, face=face, code=event.code)
        if (
            face in (None, "", visit.face)
            or visit.customer
            or visit.mistaken_for
            or visit.forgotten
        ):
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
            elif self._ending:
                effects += self._end(visit, ())
            elif self._unheard:
                effects += self._take_turn(visit, *self._unheard.pop(0))
            else:
                break
        return effects

    def _take_turn(self, visit: Visit, turn: Heard | Tapped, after: int) -> list[Effect]:
        early = after != visit.turn
        if isinstance(turn, Tapped):
            if not taps.fits(visit, turn):
                return []
        elif not turn.text.strip() and self.flow.ask_when_unsure:
            return []
        self._turns += 1
        if self._turns > limits.VISIT_TURNS:
            last = Act(Move.TOO_MANY_TURNS, details={"limit": str(limits.VISIT_TURNS)})
            self._ending = True
            effects = self._say(visit, Decision((last,), "the visit has reached its limit"))
            self._open(None)
            return effects
        if isinstance(turn, Tapped):
            self.understanding, visit.unscripted = None, True
            visit.transcript.append(turn.text or turn.touch.value)
            taps.track_tap(visit, self.flow, turn)
        else:
            visit.transcript.append(turn.text)
            self.understanding = hear(
                visit, self.flow, turn.text, self.understander, self.small_talker, early
            )
        if visit.asked is None and visit.customer and visit.entries:
            visit.asides.insert(0, Act(Move.HELLO, name=visit.name))
        self._owes_reply = True
        return []

    def _reply(self, visit: Visit) -> list[Effect]:
        if visit.sold_out:
            stock.withdraw(visit)
        visit.unscripted |= visit.forgotten
        decision = (WrittenPolicy(self.flow) if visit.unscripted else self.policy).decide(visit)
        if not isinstance(decision, Decision):
            return [self._send(decision)]
        if self._ending:
            return self._end(visit, decision.acts)
        if visit.prompt is Move.LOOKING_UP:
            visit.prompt = None  # lets the look-up go, now that it is announced
        return self._say(visit, decision)

    def _end(self, visit: Visit, due: tuple[Act, ...]) -> list[Effect]:
        """Say what is still owed, such as a pick-up number, but ask nothing more."""
        acts = [act for act in due if act.move.expects is Expects.NOTHING]
        if len(acts) < len(due) or (not due and visit.expects is not Expects.NOTHING):
            acts.append(Act(Move.HANDED_OVER))
        effects = self._say(visit, Decision(tuple(acts), "the staff have ended the visit"))
        self._open(None)
        return effects

    def _say(self, visit: Visit, decision: Decision) -> list[Effect]:
        free = self.flow.ask_when_unsure or visit.unscripted
        asides = visit.asides if free and decision.text is None else []
        acts = (*asides, *decision.acts)
        effects: list[Effect] = []
        if visit.staff_call and free:
            effects.append(CallStaff(visit.id, visit.staff_call))
        visit.asides, visit.staff_call, self._owes_reply = [], None, False
        tracker.note_spoken(visit, acts)
        text = decision.text or self.phrasebook.render(without_repeats(acts, self.menu), self.menu)
        if text:
            visit.turn += 1
            choices = () if self._ending else buttons(visit, self.phrasebook)
            reply = Reply(text, acts, visit.expects, decision.reason, visit.turn, choices)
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
        elif isinstance(request, Forget):
            forgetting.take_answer(visit, answered=True)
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
        if isinstance(request, Forget):
            self._pending = None
            forgetting.take_answer(visit, answered=False)
            return self._proceed(visit)
        if not isinstance(request, StoreOrder):
            self._take_answer(visit, ProfileLoaded(visit.id, request.request, None))
            return self._proceed(visit)
        self._pending, visit.asides, visit.announced = None, [], None
        decision = Decision((Act(Move.NOT_SURE_PLACED, name=visit.name),), "no receipt came")
        marked: list[Effect] = [visit.doubt(request), CallStaff(visit.id, "not_sure_placed")]
        return marked + self._say(visit, decision) + self._proceed(visit)
