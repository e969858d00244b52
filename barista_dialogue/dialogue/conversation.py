"""The conversation core: events in, effects out. It does no I/O and reads no clock."""

import uuid
from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field, replace

from barista_dialogue.dialogue import (
    checks,
    disclosure,
    receipts,
    recognition,
    replying,
    silence,
    stock,
    takeover,
    taps,
)
from barista_dialogue.dialogue.placement import Basket
from barista_dialogue.dialogue.policy import Decision, Policy, WrittenPolicy
from barista_dialogue.dialogue.tracker import refers_back
from barista_dialogue.dialogue.visit import Caption, Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import BINDING, READ_BACKS, Act, Expects, Move, Reply
from barista_dialogue.domain.events import (
    Answer,
    Arrived,
    Browsed,
    Crowded,
    Effect,
    Ended,
    Erased,
    Event,
    Heard,
    Identified,
    Interpret,
    Interpreted,
    Intervened,
    Left,
    NextCustomer,
    ProfileLoaded,
    Receipt,
    Request,
    Restocked,
    Said,
    StoreOrder,
    Tapped,
    TimePassed,
    Voided,
    Write,
)
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.interpretation import About, Intent, Interpretation, Interpreter
from barista_dialogue.domain.language import Language
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.touch import Lead, Touch

Output = Effect | Interpret | NextCustomer


@dataclass
class _Progress:
    """What a visit is waiting for, and what waits for it."""

    request: Request | None = None
    request_waited: float = 0.0
    revision: int = 0
    """Counts the changes that make an interpretation stale."""
    interpreting: int | None = None
    """The revision at which the first of `utterances` went to the interpreter."""
    interpret_waited: float = 0.0
    utterances: deque[tuple[Heard, int]] = field(default_factory=deque)
    """Each with the reply after which it was said."""
    tap: Tapped | None = None
    interventions: deque[Intervened] = field(default_factory=deque)
    owes_reply: bool = False
    ending: bool = False
    silence: float = 0.0
    turns: int = 0


class Conversation:
    """Serves one visit at a time, and holds the safety rules whatever its interpreter or policy."""

    def __init__(
        self,
        menu: Menu,
        flow: Flow,
        phrasebook: Language,
        interpreter: Interpreter,
        policy: Policy | None = None,
    ) -> None:
        self.menu, self.flow, self.phrasebook = menu, flow, phrasebook
        self.interpreter, self.policy = interpreter, policy or WrittenPolicy(flow)
        self.recorded = False
        """Visits go into a bag or an audio folder, which the robot then has to tell of."""
        self.visit: Visit | None = None
        self.interpreted: Interpreted | None = None
        """How the last utterance was taken."""
        self._now = _Progress()

    def handle(self, event: Event) -> list[Effect]:
        """Take one event. Input past a limit raises `LimitError` and changes nothing."""
        events, effects = deque([event]), list[Effect]()
        while events:
            for output in self.step(events.popleft()):
                if isinstance(output, Interpret):
                    events.append(output.run(self.interpreter))
                elif isinstance(output, NextCustomer):
                    events += output.events
                else:
                    effects.append(output)
        return effects

    def step(self, event: Event) -> list[Output]:
        """As `handle`, but it leaves running the interpreter to the driver, who need not wait."""
        if isinstance(event, Arrived | Identified):
            limits.check_length("the face id", event.face, limits.FACE_ID_CHARACTERS)
        if isinstance(event, Heard | Intervened):
            limits.check_length("the utterance", event.text, limits.UTTERANCE_CHARACTERS)
        outputs = self._close() if isinstance(event, Arrived | Left) else []
        if isinstance(event, Arrived):
            on_sale = (event.sold_out, event.time_of_day)
            menu = stock.on_sale(self.menu, *on_sale)
            self.visit = Visit(event.visit, menu, self.flow, self.phrasebook, *on_sale)
            self.visit.recorded = self.recorded
            self._now.owes_reply = self.flow.robot_speaks_first and not event.speaking
        if visit := self.visit:
            outputs += self._take(visit, event)
            outputs += self._proceed(visit)
        return outputs

    @property
    def flooded(self) -> bool:
        """Whether speech comes faster than it is answered, or the visit is out of turns."""
        now = self._now
        return len(now.utterances) >= limits.WAITING_UTTERANCES or now.turns >= limits.VISIT_TURNS

    @property
    def thinking(self) -> bool:
        """Whether it waits for the interpreter or the memory."""
        return bool(self._now.utterances or self._now.request)

    @property
    def speaker_in_doubt(self) -> bool:
        """Whether the latest words may yet turn out to be the next customer's."""
        if (visit := self.visit) is None:
            return False
        asking = any(isinstance(question, checks.SameCustomer) for question in visit.agenda.stack)
        return asking or bool(self._now.utterances and checks.may_have_left(visit))

    def awaits(self, tap: Tapped) -> bool:
        """Whether the tap answers the latest reply, and nothing else has answered that yet."""
        limits.check_length("the tap's value", tap.text, limits.UTTERANCE_CHARACTERS)
        answered = self._now.owes_reply or self._now.tap or self._now.ending
        return self.visit is not None and not answered and taps.fits(self.visit, tap)

    def take_over(self, other: "Conversation") -> None:
        """Carry on from a copy of where `other` stands, with this one's model, menu and words."""
        own: dict[int, object] = {id(other.flow): self.flow, id(other.phrasebook): self.phrasebook}
        if theirs := other.visit:
            own[id(theirs.menu)] = stock.on_sale(self.menu, theirs.sold_out, theirs.time_of_day)
        self.visit, self._now = deepcopy((other.visit, other._now), own)
        if self.visit:
            self.visit.revise(replace(self.visit.draft, lines=dict(self.visit.draft.lines)))

    def _take(self, visit: Visit, event: Event) -> list[Output]:
        now = self._now
        match event:
            case TimePassed():
                return self._pass_time(visit, event.seconds)
            case Interpreted():
                return self._take_interpretation(visit, event)
            case Heard():
                now.silence = 0.0
                blank = not event.text.strip() and self.flow.ask_when_unsure
                if not blank and len(now.utterances) < limits.WAITING_UTTERANCES:
                    now.utterances.append((event, visit.turn))
            case Tapped():
                if self.awaits(event):
                    now.silence, now.tap = 0.0, event
            case Browsed():
                now.silence = 0.0
            case Intervened():
                now.interventions.append(event)
            case ProfileLoaded() | Receipt():
                self._take_answer(visit, event)
            case _:
                now.revision += 1
                self._take_news(visit, event)
        return []

    def _take_news(self, visit: Visit, event: Event) -> None:
        now, customer = self._now, visit.identity.customer
        match event:
            case Arrived():
                recognition.see(visit, event.face, event.code)
            case Identified():
                recognition.see(visit, event.face)
            case Crowded():
                visit.identity.doubt_face()
            case Restocked() if stock.restock(visit, self.menu, event.sold_out):
                now.owes_reply = visit.due.unscripted = now.owes_reply or visit.turn > 0
            case Erased() if customer and customer.id == event.customer:
                recognition.erase(visit)
                visit.agenda.keep(lambda question: not isinstance(question, checks.Erase))
                now.owes_reply |= visit.turn > 0  # so that no screen goes on showing the name
            case Voided():
                visit.placement.void = event.cups
            case Ended():
                now.ending = visit.due.unscripted = True
            case Said() if not isinstance(now.request, StoreOrder):
                replying.adopt(visit, event.act)
                if visit.transcript and isinstance(visit.transcript[-1], Reply):
                    visit.transcript.pop()
                visit.transcript.append(Reply("", (event.act,), visit.expects))

    def _proceed(self, visit: Visit) -> list[Output]:
        """Do all that can be done without waiting for the memory or the interpreter."""
        now, outputs = self._now, list[Output]()
        while now.request is None and self.visit is visit:
            if visit.errands and visit.agenda.prompted is not Move.LOOKING_UP:
                outputs.append(self._send(visit.errands.pop(0)))
            elif now.owes_reply:
                outputs += self._reply(visit)
            elif now.ending:
                outputs += self._end(visit, ())
            elif now.interventions:
                if takeover.fits(visit, act := now.interventions.popleft()):
                    now.silence, now.revision = 0.0, now.revision + 1
                    now.owes_reply = takeover.take(visit, act)
            elif now.turns >= limits.VISIT_TURNS and (now.tap or now.utterances):
                last = Act(Move.TOO_MANY_TURNS, details={"limit": str(limits.VISIT_TURNS)})
                outputs += self._close(Decision((last,), "the visit has reached its limit"))
            elif now.tap:
                tap, now.tap = now.tap, None
                self._take_tap(visit, tap)
            elif now.utterances and now.interpreting is None:
                now.revision += 1
                now.interpreting, now.interpret_waited = now.revision, 0.0
                said = now.utterances[0][0]
                context = replace(visit.context(), confidence=said.confidence)
                outputs.append(Interpret(visit.id, now.revision, said.text, context))
            else:
                break
        return outputs

    def _take_interpretation(self, visit: Visit, event: Interpreted) -> list[Output]:
        now = self._now
        if (event.visit, event.revision) != (visit.id, now.interpreting):
            return []
        now.interpreting, heard = None, event.interpretation or Interpretation()
        if event.revision != now.revision:
            return []  # Stale, so `_proceed` asks again.
        about_order = any(query.about is About.ORDER for query in heard.queries)
        earlier = recognition.open_order(visit)
        if earlier and (refers_back(heard) or about_order or Intent.CANCEL in heard.intents):
            recognition.resume(visit, earlier)
            return []  # It is read again, with that order in view.
        self.interpreted, (said, after) = event, now.utterances.popleft()
        if visit.lead is Lead.STAFF:
            visit.captions.append(Caption("customer", said.text))
            now.owes_reply |= takeover.overhear(visit, heard)
            return []
        if not heard.addressed:
            return []
        if (said.interrupts or after != visit.turn) and visit.expects in BINDING:
            heard = checks.too_early(heard)
        if words := checks.next_customers_words(visit, heard, said.text):
            first = [replace(said, text=text) for text in words]
            return self._serve_next(visit, (*first, *(one for one, _ in now.utterances)))
        visit.captions.append(Caption("customer", said.text))
        self._take_turn(visit, said.text, heard)
        return []

    def _take_tap(self, visit: Visit, tap: Tapped) -> None:
        if taps.fits(visit, tap):
            visit.captions.append(Caption("customer", taps.caption(visit, tap)))
            heard = taps.meaning(visit, tap)
            if tap.touch is Touch.BACK:
                taps.go_back(visit)
            self._take_turn(visit, tap.text or tap.touch.value, heard, True)

    def _take_turn(self, visit: Visit, text: str, heard: Interpretation, tap: bool = False) -> None:
        now = self._now
        now.turns, now.revision, now.owes_reply = now.turns + 1, now.revision + 1, True
        visit.transcript.append(text)
        disclosure.release_notes(visit, text)
        visit.due.unscripted |= tap or visit.expects in (Expects.CONSENT, Expects.CHECK)
        visit.due.unscripted |= visit.agenda.has_asked(Move.ASK_FORGET, Move.ASK_FULL_NAME)
        visit.agenda.hear(hold=Intent.WAIT in heard.intents)
        checks.take_turn(visit, heard, tap)
        if visit.agenda.asked is None and visit.identity.customer and visit.order:
            visit.due.asides.insert(0, Act(Move.HELLO, name=visit.name))

    def _serve_next(self, visit: Visit, words: tuple[Heard, ...]) -> list[Output]:
        self._now.utterances.clear()
        fresh = str(uuid.uuid5(uuid.NAMESPACE_OID, f"after {visit.id}"))
        arrival = Arrived(fresh, None, True, None, visit.sold_out, visit.time_of_day)
        return [*self._close(), NextCustomer((arrival, *words))]

    def _reply(self, visit: Visit) -> list[Output]:
        stock.withdraw(visit)
        decision = replying.decide(visit, self.policy)
        if not isinstance(decision, Decision):
            return [self._send(decision)]
        if self._now.ending:
            return self._end(visit, decision.acts)
        effects = self._say(visit, decision)
        if visit.agenda.prompted is Move.LOOKING_UP:
            visit.agenda.prompt(None)  # lets the look-up go, now that it is announced
        return effects

    def _say(self, visit: Visit, decision: Decision) -> list[Output]:
        self._now.owes_reply, self._now.revision = False, self._now.revision + 1
        return [*replying.say(visit, decision)]

    def _end(self, visit: Visit, due: tuple[Act, ...]) -> list[Output]:
        """Say what is still owed, such as a pick-up number, but ask nothing more."""
        acts = [act for act in due if act.expects is Expects.NOTHING]
        if len(acts) < len(due) or (not due and visit.expects is not Expects.NOTHING):
            acts.append(Act(Move.HANDED_OVER))
        return self._close(Decision(tuple(acts), "the staff have ended the visit"))

    def _close(self, last_words: Decision | None = None) -> list[Output]:
        """End any open visit. Nothing that was confirmed is lost with it."""
        visit, now = self.visit, self._now
        self.visit, self._now = None, _Progress()
        if visit is None:
            return []
        if now.utterances and visit.agenda.has_asked(*READ_BACKS):
            visit.placement.confirm()  # Their answer was never read, so the staff should ask.
        wanted = visit.ticket
        if any(isinstance(question, checks.Cancel) for question in visit.agenda.stack):
            wanted = replace(wanted, basket=Basket())
        left = visit.placement.abandon(visit.id, visit.next_request(), wanted)
        said = replying.say(visit, last_words, last=True) if last_words else []
        writes = [errand for errand in visit.errands if isinstance(errand, Write)]
        return [*writes, *([left] if left else []), *said]

    def _send(self, request: Request) -> Request:
        self._now.request, self._now.request_waited = request, 0.0
        return request

    def _take_answer(self, visit: Visit, answer: Answer) -> None:
        now = self._now
        if not now.request or (answer.visit, answer.request) != (visit.id, now.request.request):
            return
        request, now.request, now.revision = now.request, None, now.revision + 1
        receipts.take(visit, request, answer)
        # A regular whose face comes after their hello is offered the usual there and then.
        if visit.agenda.prompted is Move.OFFER_USUAL and visit.turn and not now.utterances:
            now.owes_reply |= self.flow.robot_speaks_first

    def _pass_time(self, visit: Visit, seconds: float) -> list[Output]:
        now, earlier = self._now, self._now.silence
        now.silence += seconds
        now.request_waited += seconds
        now.interpret_waited += seconds
        if now.request:
            if now.request_waited < receipts.patience(now.request):
                return []
            request, now.request, now.revision = now.request, None, now.revision + 1
            if marked := receipts.give_up(visit, request):
                return [marked, *self._say(visit, Decision((), "no receipt came"))]
        elif now.interpreting is not None:
            if now.interpret_waited >= limits.INTERPRET_SECONDS:
                now.revision = now.interpreting = now.revision + 1
                late = Interpreted(visit.id, now.revision, None, TimeoutError.__name__)
                return self._take_interpretation(visit, late)
        elif now.silence >= silence.patience(visit):
            return self._close(silence.last_words(visit))
        elif reminder := silence.reminder(visit, earlier, now.silence):
            return self._say(visit, reminder)
        return []
