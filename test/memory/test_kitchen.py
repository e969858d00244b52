"""What is made, voided and seen of an order that goes on changing."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from regulars import BAGEL, LATTE, TEA, enrol, order, revised

from barista_dialogue.domain.order import Price, Status
from barista_dialogue.memory.store import Store

TWO = replace(LATTE, quantity=2)
NAMED = replace(TEA, note="write Wren Okafor on the cup")


@pytest.mark.parametrize("status", [Status.MADE, Status.COLLECTED])
def test_what_is_made_stays_made_and_is_the_staffs_to_cancel(store, status):
    store.answer(first := order(TWO))
    store.mark(first.id, status)
    grown, _ = store.store_order(second := revised(first, order=(TWO, BAGEL)))
    assert (grown.status, grown.made) == (Status.PLACED, (TWO,))
    assert store.board().last_seen([grown])[first.id].order == (TWO,)
    assert store.answer(revised(second, status=Status.CANCELLED)).refused
    assert store.mark(first.id, Status.MADE).made == (TWO, BAGEL)
    assert store.mark(first.id, Status.PLACED).made == (TWO,)


def test_a_void_stands_through_the_rest_of_the_visit_and_is_not_charged(store):
    store.answer(first := order(TWO))
    store.mark(first.id, Status.VOID)
    fewer, _ = store.store_order(second := revised(first, order=(LATTE,)))
    assert fewer.status is Status.VOID
    total = Price("9.00", "9.00", ("7.00", "2.00"))
    grown, _ = store.store_order(third := revised(second, order=(TWO, BAGEL), total=total))
    assert (grown.status, grown.order, grown.voided) == (Status.PLACED, (BAGEL,), (TWO,))
    assert (grown.total.amount, grown.total.lines) == ("2.00", ("2.00",))
    last, _ = store.store_order(revised(third, order=(TWO, BAGEL, TEA), total=None))
    assert last.order == (BAGEL, TEA)


def test_a_voided_cup_that_was_made_does_not_pass_for_a_new_one(store):
    store.answer(first := order(LATTE))
    store.mark(first.id, Status.MADE)
    store.mark(first.id, Status.VOID)
    grown, _ = store.store_order(revised(first, order=(TWO,)))
    assert (grown.order, grown.voided, grown.made) == ((LATTE,), (LATTE,), ())
    assert grown.status is Status.PLACED


def test_lines_that_the_staff_placed_stay_marked_until_they_change(store):
    store.answer(first := order(TEA, by_staff=True))
    assert store.store_order(second := revised(first, by_staff=False, alert="nuts"))[0].by_staff
    assert not store.store_order(revised(second, order=(BAGEL,)))[0].by_staff


def test_a_cancellation_is_listed_until_it_is_seen_and_an_old_order_on_the_day_it_closes(url):
    now = [datetime(2030, 5, 1, 12)]  # noqa: DTZ001 (the café's local time)
    with closing(Store(url, clock=lambda: now[0])) as store:
        store.answer(first := order(TEA))
        store.answer(old := order(BAGEL))
        cancelled, _ = store.store_order(revised(first, status=Status.CANCELLED))
        now[0] += timedelta(days=3)
        store.mark(old.id, Status.COLLECTED)
        store.board().acknowledge(first.id, cancelled.revision)
        assert [(one.id, one.seen) for one in store.queue()] == [(first.id, 2), (old.id, 2)]
        now[0] += timedelta(days=1)
        assert store.queue() == []


def test_the_note_of_nobodys_order_goes_at_the_hand_over_and_a_regulars_stays(store, traces):
    store.answer(first := order(NAMED))
    assert store.mark(first.id, Status.MADE).order == (NAMED,)
    assert store.mark(first.id, Status.COLLECTED).order == (TEA,)
    assert not traces("Okafor")
    enrol(store, "Robin Vale", lines=(NAMED,))
    assert store.mark(store.queue()[-1].id, Status.COLLECTED).order == (NAMED,)


@pytest.mark.parametrize(
    ("name", "typed"), [("García", "garcia"), ("Søren", "soren"), ("Zoe", "ZOË"), ("Weiß", "weiss")]
)
def test_a_search_overlooks_accents(file, name, typed):
    with closing(Store(file)) as store:
        enrol(store, f"Ada {name}")
        assert [one.name for one in store.find(typed)] == [f"Ada {name}"]
