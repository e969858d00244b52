"""The core with a memory that answers late, wrongly or not at all."""

from cafe import conversation

from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.events import (
    Arrived,
    CallStaff,
    Ended,
    Heard,
    Receipt,
    Say,
    StoreOrder,
    TimePassed,
)
from barista_dialogue.domain.order import Status


def awaiting_receipt():
    core = conversation()
    core.handle(Arrived("visit"))
    for text in ("a small tea", "no", "yes"):
        core.handle(Heard(text))
    [request] = core.handle(Heard("Robin"))
    assert isinstance(request, StoreOrder)
    return core, request


def test_placed_is_said_only_after_the_visits_own_receipt():
    core, request = awaiting_receipt()
    assert core.handle(Receipt("another visit", request.request, 3)) == []
    [said] = core.handle(Receipt("visit", request.request, 4))
    assert "number is 4" in said.reply.text and core.visit.placed


def test_without_a_receipt_the_order_is_marked_for_the_staff():
    core, request = awaiting_receipt()
    assert core.handle(TimePassed(9)) == []
    marked, call, said = core.handle(TimePassed(1))
    assert (marked.id, marked.status) == (request.id, Status.CHECK)
    assert isinstance(call, CallStaff) and not core.visit.placed
    assert said.reply.acts[0].move is Move.NOT_SURE_PLACED


def test_a_look_up_that_is_never_answered_only_delays_the_greeting():
    core = conversation()
    core.handle(Arrived("visit", "7"))
    [said] = core.handle(TimePassed(3))
    assert isinstance(said, Say) and said.reply.acts[0].move is Move.GREET


def test_an_order_on_its_way_is_seen_through_when_the_staff_end_the_visit():
    core, request = awaiting_receipt()
    assert core.handle(Ended()) == core.handle(Heard("and a brownie")) == []
    [said] = core.handle(Receipt("visit", request.request, 4))
    assert [act.move for act in said.reply.acts] == [Move.PICK_UP, Move.HANDED_OVER]
    assert (said.reply.choices, core.visit) == ((), None)


def test_a_yes_from_before_the_question_gives_no_consent():
    core, request = awaiting_receipt()
    assert core.handle(Heard("yes")) == []
    *_, said = core.handle(Receipt("visit", request.request, 4))
    assert (said.reply.acts[-1].move, core.visit.identity.consent) == (Move.ASK_CONSENT, "unasked")
