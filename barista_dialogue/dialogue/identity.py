"""Who the customer is: recognition, names, "that's not me" and consent."""

from dataclasses import replace

from rapidfuzz import fuzz

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import Link, LookUp, Unlink
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.order import Order
from barista_dialogue.domain.understanding import Intent, Understanding
from barista_dialogue.english.text import plain_words

_ASKS_TO_LOOK_UP = (Move.APOLOGISE_ASK_NAME, Move.ASK_NAME_FOR_USUAL)
_CORRECTING = frozenset({"no", "not", "sorry", "actually", "wrong", "spelt", "spelled"})
_ALIKE = 70


def look_up(
    visit: Visit,
    flow: Flow,
    *,
    face: str | None = None,
    name: str | None = None,
    code: str | None = None,
) -> None:
    visit.errands.append(
        LookUp(visit.id, visit.next_request(), face, name, flow.usual_window, code)
    )


def track_identity(visit: Visit, flow: Flow, heard: Understanding) -> None:
    if visit.forgotten:
        return
    name = heard.name
    if name and len(name) > limits.NAME_CHARACTERS:
        visit.remark(Move.OVER_LIMIT, limit=f"{limits.NAME_CHARACTERS} characters in a name")
        return
    recognised = visit.customer is not None and not visit.consent
    someone_else = recognised and name is not None and not _same_person(name, visit.name)
    denied = someone_else or (Intent.NOT_ME in heard.intents and not visit.consent)
    if denied:
        _drop_identity(visit)
    if visit.customer:
        if name and _corrects_own_name(visit, name, heard):
            visit.name = name
            visit.errands.append(Link(visit.id, visit.next_request(), name, visit.face))
        return
    visit.name = name or visit.name
    if name and (visit.has_asked(*_ASKS_TO_LOOK_UP) or (denied and recognised)):
        visit.prompt = Move.LOOKING_UP if flow.announce_look_up else None
        look_up(visit, flow, name=name)
    elif denied and not name:
        visit.prompt = Move.APOLOGISE_ASK_NAME
    elif Intent.USUAL in heard.intents and visit.name:
        look_up(visit, flow, name=visit.name)
    elif Intent.USUAL in heard.intents:
        visit.prompt = Move.ASK_NAME_FOR_USUAL


def _corrects_own_name(visit: Visit, name: str, heard: Understanding) -> bool:
    """Only someone enrolled in this visit may. A friend's "and I'm Bob" must not rename them."""
    if not visit.consent or _same_person(name, visit.name):
        return False
    alike = fuzz.partial_ratio(name.casefold(), (visit.name or "").casefold()) >= _ALIKE
    return alike or not _CORRECTING.isdisjoint(heard.words)


def _same_person(given: str, known: str | None) -> bool:
    """A regular may give their first name, their surname or a short form of the first."""
    said, words = plain_words(given), plain_words(known or "")
    if not (said and words):  # a typed name need not have a letter in it
        return given == known
    return set(said) <= set(words) or (len(said) == 1 and words[0].startswith(said[0]))


def _drop_identity(visit: Visit) -> None:
    """Drop all that came from the wrong identity, the face too: it is someone else's."""
    if visit.customer:
        visit.mistaken_for.add(visit.customer.id)
        if visit.revision:
            visit.errands.append(Unlink(visit.id, visit.next_request()))
        elif visit.order == visit.usual:
            visit.set_lines(())
            visit.confirmed, visit.finished = None, False
        visit.face = None
    visit.customer, visit.name, visit.usual = None, None, ()
    visit.name_settled = visit.sets_usual = visit.proven = False
    visit.ticket = replace(visit.ticket, customer=None, sets_usual=False)


def take_profile(visit: Visit, request: LookUp, profile: Profile | None) -> None:
    """Take the answer to a look-up, by face or by name."""
    if profile and profile.id in visit.mistaken_for:
        profile = None
    if profile and request.face and visit.name and not _same_person(visit.name, profile.name):
        profile, visit.face = None, None
    if profile:
        visit.customer, visit.name = profile, profile.name
        visit.proven = bool(request.face) and not request.code
        visit.usual = servable(visit, profile.usual)
    if visit.entries or visit.placed:
        return
    if visit.usual:
        visit.prompt = Move.OFFER_FOUND_USUAL if request.name else Move.OFFER_USUAL
    elif request.name:
        visit.prompt = Move.ASK_ORDER_AFRESH if profile else Move.WELCOME_NEWCOMER


def take_enrolment(visit: Visit, profile: Profile | None) -> None:
    """Take the answer to a link."""
    if profile is None:
        visit.consent = False
        visit.remark(Move.CANNOT_REMEMBER)
        return
    visit.customer, visit.usual = profile, servable(visit, profile.usual)
    visit.proven = True
    visit.ticket = replace(visit.ticket, customer=profile.id)
    visit.remark(Move.WILL_REMEMBER)


def servable(visit: Visit, usual: Order) -> Order:
    """The usual on today's menu. Without its drink it is no usual, and nothing is swapped in."""
    menu = visit.menu
    if not usual or not menu.serves(usual[0]):
        return ()
    return tuple(menu.with_defaults(line) for line in usual if menu.serves(line))
