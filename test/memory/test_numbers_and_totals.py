"""What an order keeps through its revisions, and who gets which pick-up number."""

import json
from contextlib import closing
from datetime import datetime, timedelta, timezone

from hypothesis import given, settings
from hypothesis import strategies as st
from regulars import BAGEL, TEA, enrol, open_order, order, revised

from barista_dialogue.domain.order import Line, Price, Status
from barista_dialogue.memory import numbering
from barista_dialogue.memory.store import Store

AWAY, TOTAL = {"service": "take away"}, Price("9.20", "£9.20")
EVENING = datetime(2030, 5, 1, 23, 59, tzinfo=timezone(timedelta(hours=9)))
OPEN = (Status.PLACED, Status.CHECK, Status.MADE)


def test_an_order_keeps_its_options_and_total_until_the_customer_changes_it(store):
    first = order(TEA, customer=enrol(store).id, options=AWAY, total=TOTAL, for_others=True)
    store.answer(first)
    for kept in (store.mark(first.id, Status.MADE), open_order(store, face="7")):
        assert (kept.options, kept.total, kept.for_others) == (AWAY, TOTAL, True)
    stored, _ = store.store_order(second := revised(first, alert="nuts", total=None))
    assert (stored.status, stored.total) == (Status.MADE, TOTAL)
    stored, _ = store.store_order(revised(second, options={"service": "eat in"}))
    assert (stored.status, stored.total) == (Status.PLACED, None)


def test_orders_are_listed_with_their_options_and_totals(store, url, barista):
    tea = Line("tea", options={"milk": (), "sweetening": "sugar"}, counts={"sugar": 2})
    store.answer(order(tea, options=AWAY, total=TOTAL))
    store.answer(order(BAGEL))
    listed = map(json.loads, barista("orders", "list", "--database", url, "--json")[1].splitlines())
    assert [(one["order_options"], one["total"]) for one in listed] == [(AWAY, "9.20"), ({}, None)]
    assert (
        "1 tea (no milk, 2 x sugar); take away  £9.20"
        in barista("orders", "list", "--database", url)[1]
    )


def test_numbers_restart_at_local_midnight_and_pass_over_open_orders(url):
    now = EVENING
    with closing(Store(url, clock=lambda: now)) as store:
        first, late = order(TEA), order(TEA)
        store.answer(first)
        store.answer(late)
        store.mark(first.id, Status.COLLECTED)
        now += timedelta(minutes=2)
        assert store.answer(revised(late)).number == 2
        stored, _ = store.store_order(order(TEA))
        assert (stored.number, stored.time, store.answer(order(TEA)).number) == (1, now, 3)
        assert store.mark(first.id, Status.MADE).number == 4
        now += timedelta(days=30)
        assert store.answer(order(TEA)).number == 5


def test_a_cafe_that_marks_no_orders_does_not_count_up_for_ever(monkeypatch):
    monkeypatch.setattr(numbering, "QUEUE_LENGTH", 2)
    now, days = EVENING, []
    with closing(Store("sqlite://", clock=lambda: now)) as store:
        for _ in range(3):
            days.append([store.answer(order(TEA)).number for _ in range(3)])
            now += timedelta(days=1)
    assert days == [[1, 2, 3], [4, 5, 6], [1, 2, 3]]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("ooonncvpr"), st.integers(0, 3)), min_size=10))
def test_open_orders_never_share_a_number(steps):
    now, requests = EVENING, [order(TEA)]
    marks = {"c": Status.COLLECTED, "v": Status.VOID, "p": Status.PLACED}
    with closing(Store("sqlite://", clock=lambda: now)) as store:
        store.answer(requests[0])
        for step, place in steps:
            which = place % len(requests)
            if step == "o":
                requests.append(order(TEA))
                store.answer(requests[-1])
            elif step == "n":
                now += timedelta(days=1)
            elif step == "r":
                requests[which] = revised(requests[which], order=(*requests[which].order, BAGEL))
                store.answer(requests[which])
            else:
                store.mark(requests[which].id, marks[step])
            numbers = [one.number for one in store.orders() if one.status in OPEN]
            assert len(numbers) == len(set(numbers))
