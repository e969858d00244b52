"""The counter's queue, the staff's revisions beside the robot's, and sold-out switches."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest
from regulars import BAGEL, LATTE, TEA, enrol, look_up, order, revised

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Receipt
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.store import Store


def standing(store):
    return [(stored.revision, stored.status, stored.order) for stored in store.orders()]


def test_each_mark_is_a_revision_but_a_double_click_is_not(store):
    first, _ = store.store_order(order(LATTE, BAGEL))
    marks = [Status.MADE, Status.MADE, Status.COLLECTED, Status.VOID, Status.PLACED]
    for status, revision in zip(marks, [2, 2, 3, 4, 5], strict=True):
        marked = store.mark(first.id, status)
        wanted = replace(first, revision=revision, status=status, made=marked.made)
        assert [marked] == store.queue() == [wanted]


def test_the_robot_and_the_staff_revise_one_order_in_turn(store):
    store.answer(first := order(LATTE))
    store.mark(first.id, Status.MADE)
    changed, new = store.store_order(second := revised(first, order=(TEA,)))
    assert new and standing(store) == [(3, Status.PLACED, (TEA,))]
    store.mark(first.id, Status.MADE)
    assert store.store_order(second) == (changed, False)
    store.answer(first)
    assert standing(store) == [(4, Status.MADE, (TEA,))]
    store.mark(first.id, Status.PLACED)
    assert not store.answer(revised(second, status=Status.CANCELLED)).refused
    assert standing(store) == [(6, Status.CANCELLED, (TEA,))]


@pytest.mark.parametrize("status", [Status.MADE, Status.COLLECTED])
def test_what_is_made_is_not_cancelled_however_late_the_request_is_resent(store, status):
    store.answer(first := order(TEA))
    store.mark(first.id, status)
    cancel, refusal = revised(first, status=Status.CANCELLED), Receipt(first.visit, 2, 1, True)
    assert store.answer(cancel) == store.answer(cancel) == refusal
    assert standing(store) == [(2, status, (TEA,))]
    store.mark(first.id, Status.PLACED)
    assert store.answer(cancel) == refusal
    assert not store.answer(revised(cancel, status=Status.PLACED, order=(LATTE,))).refused
    assert store.answer(cancel) == refusal
    assert standing(store) == [(4, Status.PLACED, (LATTE,))]


@pytest.mark.parametrize("wish", [(), (replace(TEA, note="two bags"), BAGEL)])
@pytest.mark.parametrize("settler", ["robot", "staff"])
def test_a_wish_stands_beside_the_confirmed_lines_until_the_next_revision(store, wish, settler):
    store.answer(first := order(replace(LATTE, note="extra hot")))
    store.answer(doubt := revised(first, status=Status.CHECK, wish=wish))
    [stored] = store.queue()
    assert (stored.status, stored.order, stored.wish) == (Status.CHECK, first.order, wish)
    assert stored.to_json()["wish"] == [line.to_json() for line in wish]
    if settler == "robot":
        store.answer(revised(doubt, status=Status.PLACED, wish=None))
    else:
        store.mark(first.id, Status.PLACED)
    [stored] = store.queue()
    assert (stored.status, stored.order) == (Status.PLACED, first.order)
    assert stored.to_json()["wish"] is None


@pytest.mark.parametrize(("status", "shown"), [(Status.MADE, (TEA,)), (Status.COLLECTED, None)])
def test_a_wish_does_not_have_an_order_made_again(store, status, shown):
    store.answer(first := order(LATTE))
    store.mark(first.id, status)
    store.answer(revised(first, status=Status.CHECK, wish=(TEA,)))
    assert [(stored.status, stored.wish) for stored in store.queue()] == [(status, shown)]


def test_a_revision_that_changes_no_line_leaves_the_staffs_mark(store):
    store.answer(first := order(TEA, customer=enrol(store).id))
    store.answer(order(LATTE, customer=first.customer))
    store.mark(first.id, Status.COLLECTED)
    store.answer(doubt := revised(first, status=Status.CHECK))
    store.answer(revised(doubt, status=Status.PLACED, sets_usual=True))
    assert standing(store)[1] == (4, Status.COLLECTED, (TEA,))


def test_a_mark_made_on_a_stale_page_is_refused(store):
    store.answer(first := order(LATTE))
    store.answer(second := revised(first, order=(TEA,)))
    with pytest.raises(BaristaError, match="order 1 has just changed"):
        store.mark(first.id, Status.MADE, seen=1)
    store.answer(revised(second, status=Status.CANCELLED))
    for order_id, status, message in [
        (first.id, Status.MADE, "has cancelled order 1"),
        (first.id, Status.CHECK, "not check"),
        ("nothing\0", Status.MADE, "no such order"),
    ]:
        with pytest.raises(BaristaError, match=message):
            store.mark(order_id, status)
    assert standing(store) == [(3, Status.CANCELLED, (TEA,))]


def test_of_the_staffs_marks_only_void_takes_an_order_out_of_the_usual(store):
    store.answer(tea := order(TEA, customer=enrol(store).id, sets_usual=True))
    for status in (Status.MADE, Status.COLLECTED, Status.VOID, Status.PLACED):
        store.mark(tea.id, status)
        profile = look_up(store, face="7")
        expected = ((LATTE,), 1) if status is Status.VOID else ((TEA,), 2)
        assert (profile.usual, profile.orders) == expected


def test_the_queue_has_todays_orders_and_earlier_open_ones(url, monkeypatch):
    now = datetime(2030, 5, 1, 23, 50, tzinfo=timezone(timedelta(hours=9)))
    statuses = [Status.COLLECTED, Status.PLACED, Status.VOID, Status.MADE]
    with closing(Store(url, clock=lambda: now)) as store:
        ids = []
        for _ in range(2):
            now += timedelta(minutes=6)
            ids += [store.mark(store.store_order(order(TEA))[0].id, one).id for one in statuses]
        assert [stored.id for stored in store.queue()] == [ids[1], *ids[3:]]
        monkeypatch.setattr("barista_dialogue.memory.ledger.QUEUE_LENGTH", 1)
        assert [stored.id for stored in store.queue()] == [ids[5], ids[7]]


def test_sold_out_switches_are_shared_and_may_be_repeated(store, url):
    for name, is_sold_out in [("tea", True), ("tea", True), ("oat milk", True), ("soy", False)]:
        store.set_sold_out(name, is_sold_out)
    with closing(Store(url)) as other:
        assert other.sold_out() == {"tea", "oat milk"}
        other.set_sold_out("tea", False)
    assert store.sold_out() == {"oat milk"}
