"""Standing wishes, such as "always oat milk": taking them, and filling in what is left unsaid."""

from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.edits import Add, Edit, Set
from barista_dialogue.domain.events import Prefer
from barista_dialogue.domain.order import Choice
from barista_dialogue.domain.preferences import suiting
from barista_dialogue.domain.trial import DECOY


def take(visit: Visit, wishes: tuple[Choice, ...]) -> None:
    """They hold for this order at once, and are stored once there is a record to hold them."""
    if not wishes:
        return
    identity, draft = visit.identity, visit.draft
    identity.wish(wishes)
    visit.due.unscripted = True
    if not _has_own_record(visit):
        identity.reopen_consent()
        hopeless = identity.customer or identity.forgotten
        move = Move.PREFER_THIS_ORDER if hopeless else Move.PREFER_NEEDS_CONSENT
        visit.tell(Act(move, options=wishes))
    edits: list[Edit] = []
    for key in () if draft.stored else draft.lines.keys() - draft.for_others:
        line = draft.lines[key]
        if fitting := suiting(wishes, line, visit.menu):
            cleared = tuple(Choice(wish.group) for wish in fitting if line.values(wish.group))
            edits.append(Set((key,), options=tuple(w for w in fitting if w.value), without=cleared))
    if edits:
        visit.revise(apply(draft, edits, visit.menu, visit.flow).draft)


def filled(visit: Visit, edit: Edit) -> Edit:
    """A new line of the customer's own, with their wishes wherever they said nothing."""
    item = visit.menu.items.get(edit.item) if isinstance(edit, Add) else None
    if not (isinstance(edit, Add) and item and (wishes := visit.preferences)) or edit.for_other:
        return edit
    said = {choice.group for choice in (*edit.options, *edit.without)}
    fitting = suiting(wishes, item.name, visit.menu)
    unsaid = tuple(wish for wish in fitting if wish.value and wish.group not in said)
    return replace(edit, options=edit.options + unsaid)


def due_request(visit: Visit) -> Prefer | None:
    identity = visit.identity
    if not (identity.customer and identity.unstored and _has_own_record(visit)):
        return None
    return Prefer(visit.id, visit.next_request(), identity.customer.id, identity.store_wishes())


def _has_own_record(visit: Visit) -> bool:
    """A name is no proof, and a wish must not end up in someone else's record."""
    identity = visit.identity
    customer = identity.customer
    return customer is not None and identity.surely_known and not customer.id.startswith(DECOY)
