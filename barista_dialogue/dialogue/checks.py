"""The yes-or-no questions that the robot raises itself. Each class here is one, whole.

A check keeps a part of the customer's turn back, and carries it out on a clear yes to just that
question. Its words are the phrasebook's entry of the name that it gives to `asking`.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from barista_dialogue.dialogue import diet, ordering, recognition
from barista_dialogue.dialogue.identity import Consent
from barista_dialogue.dialogue.placement import Basket
from barista_dialogue.dialogue.tracker import refers_back, track
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.edits import Edit, Remove, Set
from barista_dialogue.domain.events import Forget
from barista_dialogue.domain.interpretation import (
    CLEARS,
    SURE,
    TAKES_BACK,
    About,
    Intent,
    Interpretation,
    Question,
    YesNo,
)
from barista_dialogue.domain.order import Order
from barista_dialogue.domain.trial import DECOY

_NOTHING_MORE = Interpretation(intents=frozenset({Intent.ACKNOWLEDGE}))
_MOVES_ON = CLEARS | {
    Intent.UNDO,
    Intent.NOT_ME,
    Intent.USUAL,
    Intent.LAST_ORDER,
    Intent.DONE,
    Intent.BYE,
}


def asking(entry: str, order: Order = (), **details: str) -> Act:
    return Act(Move.CHECK, order, details=details, entry=entry)


@dataclass(frozen=True)
class Check(Question):
    held: Interpretation = _NOTHING_MORE
    """What a yes carries out."""
    echoes: ClassVar[frozenset[Intent]] = frozenset()
    """What may come with the yes: "yes, cancel it"."""
    insists: ClassVar[bool] = True
    """It is asked again after an answer that is neither yes nor no. Otherwise that is a no."""

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> "Check | None":
        """The question, if this turn calls for it."""
        return None

    def rest(self, heard: Interpretation) -> Interpretation:
        """The part of the turn that raised it which need not wait."""
        return heard

    def proposal(self, visit: Visit) -> Draft:
        """The order as a yes would leave it."""
        return ordering.outcome(visit, self.held).draft

    def settle(self, visit: Visit, heard: Interpretation) -> Interpretation:
        """Take the answer, and return what else the turn holds."""
        return _settle(visit, self, heard)

    def yes(self, visit: Visit) -> None:
        track(visit, self.held)

    def no(self, visit: Visit) -> None:
        pass


@dataclass(frozen=True)
class SameCustomer(Check):
    """Without a face, an order after the last may be the next person's. A no opens their visit."""

    text: str = field(default="", compare=False)

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        if not (may_have_left(visit) and visit.placed and heard.orders) or refers_back(heard):
            return None
        text = str(visit.transcript[-1])
        act = asking("ask_same_order", number=str(visit.placement.number or ""))
        return cls(act, held=replace(heard, answer=None, name=None, avoid=""), text=text)

    def rest(self, heard: Interpretation) -> Interpretation:
        return Interpretation(avoid=heard.avoid)


@dataclass(frozen=True)
class Erase(Check):
    echoes = frozenset({Intent.FORGET})
    insists = False

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        identity = visit.identity
        if Intent.FORGET not in heard.intents or Intent.NOT_ME in heard.intents:
            return None
        visit.due.unscripted = True
        # Erasing a decoy would leave the person's own record.
        if identity.may_erase and identity.customer and not identity.customer.id.startswith(DECOY):
            return cls(Act(Move.ASK_FORGET))
        if identity.forgotten:
            visit.remark(Move.NOT_SURE_FORGOTTEN if identity.erasure_in_doubt else Move.FORGOTTEN)
            return None
        if not identity.customer:
            identity.answer_consent(False)
            if identity.face or visit.draft.lines:  # Otherwise they may well have a record.
                visit.remark(Move.WILL_NOT_REMEMBER)
        visit.call_staff("forget", Move.FORGET_NEEDS_STAFF)
        return None

    def yes(self, visit: Visit) -> None:
        """The name goes at once, whatever the memory will answer."""
        if (customer := visit.identity.customer) and visit.identity.may_erase:
            visit.errands.append(Forget(visit.id, visit.next_request(), customer.id))
            recognition.erase(visit)

    def no(self, visit: Visit) -> None:
        visit.remark(Move.NOT_FORGOTTEN)


@dataclass(frozen=True)
class OtherName(Check):
    """A regular gives another name, which may be a friend's."""

    echoes = frozenset({Intent.NOT_ME, Intent.CORRECT_NAME})

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        says_so = heard.intents & {Intent.NOT_ME, Intent.CORRECT_NAME}
        if says_so or not (
            visit.flow.ask_when_unsure and recognition.names_another(visit, heard.name)
        ):
            return None
        held = Interpretation(name=heard.name, intents=frozenset({Intent.NOT_ME}))
        return cls(asking("ask_other_name", about=heard.name or ""), held=held)

    def rest(self, heard: Interpretation) -> Interpretation:
        return replace(heard, name=None, answer=None)

    def proposal(self, visit: Visit) -> Draft:
        return visit.draft if visit.draft.stored else visit.draft.without_usual()


@dataclass(frozen=True)
class Cancel(Check):
    """The turn would leave nothing of an order that is placed."""

    echoes = CLEARS | {Intent.UNDO}

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        ticket = visit.placement.ticket
        if not ticket.order or ordering.outcome(visit, heard).draft.lines:
            return None
        act = asking("ask_cancel", ticket.order, number=str(visit.placement.number or ""))
        return cls(act, held=Interpretation(intents=heard.intents & CLEARS))

    def rest(self, heard: Interpretation) -> Interpretation:
        return replace(heard, answer=None, edits=(), intents=heard.intents - self.echoes)

    def proposal(self, visit: Visit) -> Draft:
        return Draft()

    def yes(self, visit: Visit) -> None:
        if visit.placement.ticket.order:
            visit.revise(visit.draft.finish(Intent.START_OVER not in self.held.intents))
            visit.errands.append(visit.placement.cancel(visit.id, visit.next_request()))

    def no(self, visit: Visit) -> None:
        visit.remark(Move.ORDER_STANDS)


@dataclass(frozen=True)
class UnsureEdits(Check):
    """The interpreter is not sure of an edit. That one waits, with those that build on it."""

    answers: tuple[Edit, ...] = ()
    """What was waiting for the answer that these edits give."""

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        unsure = [place for place, edit in enumerate(heard.edits) if edit.confidence < SURE]
        if not unsure:
            return None
        order = ordering.outcome(visit, heard).draft.order(visit.menu)
        if not order and (heard.intents & TAKES_BACK or not visit.order):
            return None
        act = asking("ask_edit", order) if order else asking("ask_remove", visit.order)
        held, gap = Interpretation(edits=heard.edits[unsure[0] :]), visit.agenda.standing
        return cls(act, held=held, answers=gap.waiting if gap else ())

    def yes(self, visit: Visit) -> None:
        visit.agenda.keep(lambda question: not self.answers or question.waiting != self.answers)
        super().yes(visit)

    def rest(self, heard: Interpretation) -> Interpretation:
        return replace(heard, answer=None, edits=heard.edits[: -len(self.held.edits)])


@dataclass(frozen=True)
class HasRefused(Check):
    """A line is known to contain what its note refuses. It stays on the order only with a yes."""

    line: int = 0

    @classmethod
    def raised_by(cls, visit: Visit, heard: Interpretation) -> Check | None:
        visit.agenda.keep(lambda question: not isinstance(question, HasRefused))
        if not (visit.diet.refused and visit.flow.ask_when_unsure):
            return None
        for key, line in ordering.outcome(visit, heard).draft.lines.items():
            things = diet.refused_in(visit, line)
            if things and (line.item, line.note) not in visit.diet.accepted:
                visit.diet.told.update((key, line.item, thing) for thing in things)
                option, about = diet.source(visit.menu, line, things), ", ".join(things)
                return cls(
                    asking("ask_anyway", item=line.item, about=about, option=option), line=key
                )
        return None

    def rest(self, heard: Interpretation) -> Interpretation:
        return replace(heard, answer=None)

    def settle(self, visit: Visit, heard: Interpretation) -> Interpretation:
        """Anything but an answer leaves the line as it is, so that the question is raised again."""
        if heard.answer is YesNo.NO:  # "No, leave it" is about this line alone.
            heard = replace(heard, intents=heard.intents - {Intent.UNDO})
        line, lines = visit.draft.lines.get(self.line), ordering.outcome(visit, heard).draft.lines
        changed = any(isinstance(edit, Set) and self.line in edit.lines for edit in heard.edits)
        if line is None or lines.get(self.line) != line or (changed and not heard.answer):
            return replace(heard, answer=None)
        if heard.agrees():
            visit.diet.accepted.add((line.item, line.note))
        elif heard.answer is YesNo.NO:
            heard = replace(heard, edits=(*heard.edits, Remove((self.line,))))
        return replace(heard, answer=None, intents=heard.intents | _NOTHING_MORE.intents)


@dataclass(frozen=True)
class StillThere(Check):
    """After silence. A yes to it must not count for the question that it interrupts."""

    insists = False


CHECKS: tuple[type[Check], ...] = (SameCustomer, Erase, OtherName, Cancel, UnsureEdits, HasRefused)
"""In the sequence in which they look at a turn."""


def take_turn(visit: Visit, heard: Interpretation, tapped: bool = False) -> None:
    """Settle the check that was asked, raise any that the turn calls for, and track the rest."""
    diet.take_note(visit, heard)
    if isinstance(check := visit.agenda.standing, Check):
        heard = check.settle(visit, heard)
    for kind in CHECKS:
        # A tap is on the screen that shows the order, so it is clear which order it means.
        if not (tapped and kind is SameCustomer) and (check := kind.raised_by(visit, heard)):
            visit.agenda.push(check)
            heard = check.rest(heard)
            heard = replace(heard, intents=heard.intents | _NOTHING_MORE.intents)
    track(visit, heard)


def proposal(visit: Visit) -> Basket | None:
    """With `expects` `check`: the order as a yes would leave it."""
    asked = visit.agenda.asked
    if asked is None or asked.expects is not Expects.CHECK:
        return None
    if isinstance(asked, Check):
        return visit.basket_of(asked.proposal(visit))
    return visit.basket_of(ordering.outcome(visit, Interpretation(YesNo.YES)).draft)


def too_early(heard: Interpretation) -> Interpretation:
    """What is left of words that came before the robot's question, and so cannot answer it."""
    if heard.answer is not YesNo.YES and Intent.USUAL not in heard.intents:
        return heard
    intents = heard.intents - {Intent.DONE, Intent.BYE} | _NOTHING_MORE.intents
    return replace(heard, answer=None, intents=intents)


def may_have_left(visit: Visit) -> bool:
    """Whether the order is agreed, and no recogniser would notice a change of customer."""
    waiting = visit.expects in (Expects.NOTHING, Expects.CONSENT, Expects.NAME)
    return not visit.identity.watched and visit.placement.agreed and waiting


def next_customers_words(visit: Visit, heard: Interpretation, text: str) -> tuple[str, ...]:
    """What the next customer has said so far, if this turn shows that they have come."""
    check = visit.agenda.standing
    if isinstance(check, SameCustomer) and heard.answer is YesNo.NO:
        return (check.text,)
    if not may_have_left(visit) or refers_back(heard):
        return ()
    greets = Intent.GREET in heard.intents and not (heard.answer or heard.intents - {Intent.GREET})
    if visit.expects is not Expects.NOTHING:
        return (text,) if greets and heard.orders else ()
    about_record = heard.intents & {Intent.FORGET, Intent.USUAL, Intent.LAST_ORDER, Intent.NOT_ME}
    asks_record = any(query.about in (About.PROFILE, About.LAST_ORDER) for query in heard.queries)
    asks_record = asks_record or bool(heard.preferences)
    has_record = visit.identity.customer or visit.identity.consent is Consent.REFUSED
    return (text,) if greets or (has_record and (about_record or asks_record)) else ()


def _settle(visit: Visit, check: Check, heard: Interpretation) -> Interpretation:
    own_name = heard.name in (None, check.held.name)
    besides = heard.orders or heard.intents & {Intent.USUAL, Intent.SET_USUAL}
    if heard.agrees(*check.echoes) and own_name and not besides:
        visit.agenda.drop(check)
        check.yes(visit)
        return _NOTHING_MORE
    asks = heard.queries or heard.intents & {Intent.REPEAT, Intent.WAIT, Intent.ACKNOWLEDGE}
    again = heard.intents & check.echoes and heard.answer is not YesNo.NO
    noes = (YesNo.NO,) if check.insists else (YesNo.NO, YesNo.UNSURE)
    refuses = heard.answer in noes or heard.orders or (heard.intents - check.echoes) & _MOVES_ON
    rest = replace(heard, answer=None, intents=heard.intents - check.echoes - {Intent.DONE})
    waits = asks or again or (check.insists and visit.failures == 0)
    if refuses or not waits or isinstance(check, StillThere):
        visit.agenda.drop(check)
        check.no(visit)
    elif not (asks or again):
        return rest  # It counts as not understood, so the question is asked only once more.
    return replace(rest, intents=rest.intents | _NOTHING_MORE.intents)
