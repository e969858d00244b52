"""Finds out who the customer is: faces, names, "that's not me", enrolling and erasing."""

from dataclasses import replace

from barista_dialogue.dialogue.disclosure import withhold_notes
from barista_dialogue.dialogue.identity import Consent, Proof
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile, goes_by, is_full_name
from barista_dialogue.domain.events import Link, LookUp, ProfileLoaded, Unlink
from barista_dialogue.domain.interpretation import Intent, Interpretation
from barista_dialogue.domain.older_line import updated

_ASKS_TO_LOOK_UP = (Move.APOLOGISE_ASK_NAME, Move.ASK_NAME_FOR_USUAL)


def see(visit: Visit, face: str | None, code: str | None = None) -> None:
    identity = visit.identity
    if code:
        identity.see(face, checked_in=True)
        _look_up(visit, face=face, code=code)
    settled = identity.customer or identity.mistaken_for or identity.forgotten
    if settled or face in (None, "", identity.face):
        return
    identity.see(face)
    # Once the order is confirmed, nobody would hear the name and could say "that's not me".
    if not (visit.placement.confirmed or identity.checked_in):
        _look_up(visit, face=face)


def names_another(visit: Visit, name: str | None) -> bool:
    """Whether a name is not that of the regular for whom the robot has taken the speaker."""
    identity = visit.identity
    recalled = identity.customer is not None and identity.proof is not Proof.ENROLMENT
    return recalled and name is not None and not goes_by(identity.name, name)


def track(visit: Visit, heard: Interpretation) -> None:
    identity, name = visit.identity, heard.name
    if identity.forgotten:
        return
    if name and len(name) > limits.NAME_CHARACTERS:
        visit.remark(Move.OVER_LIMIT, limit=f"{limits.NAME_CHARACTERS} characters in a name")
        return
    mistaken = identity.customer is not None
    says_so = Intent.NOT_ME in heard.intents and identity.consent is not Consent.GIVEN
    if denied := says_so or names_another(visit, name):
        _reject(visit)
    if identity.customer:
        if name and Intent.CORRECT_NAME in heard.intents and not goes_by(identity.name, name):
            visit.errands.append(Link(visit.id, visit.next_request(), name, identity.face_to_enrol))
        return
    if name:
        identity.give_name(name)
    if name and (visit.agenda.has_asked(*_ASKS_TO_LOOK_UP) or (denied and mistaken)):
        visit.agenda.prompt(Move.LOOKING_UP if visit.flow.announce_look_up else None)
        _look_up(visit, name=name)
    elif denied and not name:
        visit.agenda.prompt(Move.APOLOGISE_ASK_NAME)
    elif Intent.USUAL in heard.intents and identity.name:
        _look_up(visit, name=identity.name)
    elif Intent.USUAL in heard.intents:
        visit.agenda.prompt(Move.ASK_NAME_FOR_USUAL)


def take_profile(visit: Visit, request: LookUp, profile: Profile | None) -> None:
    """Take the answer to a look-up, by face, code or name."""
    identity = visit.identity
    if identity.forgotten or (profile and profile.id in identity.mistaken_for):
        profile = None
    given = identity.name
    if profile and request.face and given and not goes_by(profile.name, given):
        profile = None
        identity.see(None)
    if profile:
        by = Proof.CODE if request.code else Proof.FACE if request.face else Proof.NAME
        identity.recognise(profile, by)
        visit.sets_usual &= by is not Proof.NAME
        withhold_notes(visit, profile)
    visit.transcript.append(identity.customer and replace(identity.customer, usual=visit.usual))
    if visit.draft.lines or visit.placed:
        return
    if visit.usual:
        visit.agenda.prompt(Move.OFFER_FOUND_USUAL if request.name else Move.OFFER_USUAL)
    elif (
        request.name and not (profile or is_full_name(request.name)) and visit.flow.ask_when_unsure
    ):
        visit.remark(Move.NEEDS_FULL_NAME)
        visit.agenda.prompt(Move.ASK_ORDER_AFRESH)
    elif request.name:
        visit.agenda.prompt(Move.ASK_ORDER_AFRESH if profile else Move.WELCOME_NEWCOMER)


def take_enrolment(visit: Visit, answer: ProfileLoaded) -> None:
    """Take the answer to a link, and promise only what will work."""
    identity, outcome = visit.identity, answer.enrolment
    visit.due.unscripted = True
    short = outcome is Enrolment.NEEDS_FULL_NAME
    if short and identity.enrolling and not visit.agenda.has_asked(Move.ASK_FULL_NAME):
        visit.agenda.prompt(Move.ASK_FULL_NAME)
    elif short or outcome is Enrolment.NAME_TAKEN or answer.profile is None:
        taken = Move.NAME_TAKEN if outcome else Move.CANNOT_REMEMBER
        visit.remark(Move.NEEDS_FULL_NAME if short else taken)
        if identity.enrolling:
            identity.answer_consent(False)
            if short:
                visit.remark(Move.WILL_NOT_REMEMBER)
    else:
        identity.recognise(answer.profile, Proof.ENROLMENT)
        visit.placement.credit(answer.profile.id)
        visit.remark(
            Move.WILL_REMEMBER_NAME if outcome is Enrolment.BY_NAME else Move.WILL_REMEMBER
        )


def erase(visit: Visit) -> None:
    """Drop the customer from the visit. The order in hand stays, as nobody's."""
    if visit.agenda.prompted and visit.agenda.prompted.expects is Expects.USUAL:
        visit.agenda.prompt(None)
    visit.identity.erase()
    visit.placement.credit(None)
    visit.transcript, visit.due.asides, visit.sets_usual = [], [], False
    visit.captions.clear()


def open_order(visit: Visit) -> OpenOrder | None:
    """Their order from an earlier visit, unless this visit has one of its own."""
    identity = visit.identity
    free = not (visit.draft.lines or visit.placement.revision)
    proven = identity.proof in (Proof.FACE, Proof.CODE)
    return identity.customer.open_order if identity.customer and proven and free else None


def resume(visit: Visit, earlier: OpenOrder) -> None:
    """Carry on where the visit that placed this order left off."""
    lines = (updated(line, visit.menu) or line for line in earlier.order)
    draft = replace(visit.draft, options=earlier.options).with_order(lines).as_stored().finish()
    basket = replace(visit.basket_of(draft), total=earlier.total, for_others=earlier.for_others)
    visit.placement.resume(earlier, basket, visit.ticket.customer)
    own, visit.alert, visit.sets_usual = visit.alert, earlier.alert, earlier.sets_usual
    if own not in earlier.alert:
        visit.add_alert(own)
    if visit.agenda.asked is None and visit.name:  # so that someone else can say "that's not me"
        visit.remark(Move.HELLO)
    visit.revise(draft)
    visit.agenda.keep(lambda _: False)
    visit.agenda.ask(Act(Move.FAREWELL))


def _look_up(
    visit: Visit, face: str | None = None, name: str | None = None, code: str | None = None
) -> None:
    window, whole = visit.flow.usual_window, visit.flow.whole_usual
    visit.errands.append(LookUp(visit.id, visit.next_request(), face, name, window, code, whole))


def _reject(visit: Visit) -> None:
    """Nothing of the other customer's stays: not their usual, nor an order of theirs."""
    placement = visit.placement
    if placement.resumed and (restored := placement.restore(visit.id, visit.next_request())):
        visit.errands.append(restored)
    if visit.identity.customer and (placement.revision or visit.identity.wishes):
        visit.errands.append(Unlink(visit.id, visit.next_request()))
    if placement.resumed:
        visit.begin_again()
    elif not visit.draft.stored:
        visit.revise(visit.draft.without_usual())
    visit.identity.reject()
    visit.placement.credit(None)
    visit.sets_usual = False
