"""Takes the memory's answer to a request, or the lack of one."""

from dataclasses import replace

from barista_dialogue.dialogue import recognition
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.events import (
    Answer,
    Forget,
    Link,
    LookUp,
    Prefer,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.domain.order import Status

LOOK_UP_SECONDS = 3
RECEIPT_SECONDS = 10


def patience(request: Request) -> float:
    return LOOK_UP_SECONDS if isinstance(request, LookUp) else RECEIPT_SECONDS


def take(visit: Visit, request: Request, answer: Answer) -> None:
    match request, answer:
        case StoreOrder(), Receipt() if request.id == visit.placement.id:
            _take_receipt(visit, request, answer)
        case Forget(), _:
            visit.remark(Move.FORGOTTEN)
        case Prefer(), ProfileLoaded():
            stored = answer.profile is not None
            visit.tell(
                Act(
                    Move.WILL_PREFER if stored else Move.CANNOT_REMEMBER,
                    options=request.preferences,
                )
            )
        case Link(), ProfileLoaded():
            recognition.take_enrolment(visit, answer)
        case LookUp(), ProfileLoaded():
            recognition.take_profile(visit, request, answer.profile)


def give_up(visit: Visit, request: Request) -> StoreOrder | None:
    """Go on without the answer. For an order, returns the request that marks it for the staff."""
    if isinstance(request, Forget):
        visit.identity.doubt_erasure()
        visit.call_staff("forget", Move.NOT_SURE_FORGOTTEN)
    elif isinstance(request, StoreOrder) and request.id == visit.placement.id:
        visit.due.asides.clear()
        visit.call_staff("not_sure_placed", Move.NOT_SURE_PLACED)
        marked = visit.placement.doubt(visit.next_request(), request)
        visit.revise(visit.draft)
        return marked
    else:
        take(visit, request, ProfileLoaded(visit.id, request.request, None))
    return None


def _take_receipt(visit: Visit, request: StoreOrder, receipt: Receipt) -> None:
    cancelled = request.status is Status.CANCELLED and not receipt.refused
    visit.placement.take_receipt(receipt.number, cancelled)
    if cancelled:
        visit.remark(Move.CANCELLED)
        visit.sets_usual, visit.due.unscripted = False, True
        visit.revise(replace(visit.draft.with_lines({}), stored={}).as_stored())
    elif receipt.refused:
        visit.call_staff("already_made", Move.ALREADY_MADE)
        visit.revise(visit.draft.undone())
    else:
        visit.revise(visit.draft)
