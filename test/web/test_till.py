"""The staff's own orders, their edits in a visit, and the day's takings, through the routes."""

import csv

import pytest
from cafe import CAMPUS

from barista_dialogue.domain.order import Line, Price, Status

LATTES = {"item": "latte", "quantity": 2, "chosen": {"size": {"large": 1}, "milk": {"oat milk": 1}}}
EAT_IN = {"chosen": {"service": {"eat in": 1}}}


@pytest.fixture
def screens(serve):
    return serve(menu=CAMPUS)


def till(screens, *changes, **more):
    return screens.call("/counter/api/till", {"changes": changes, **more})


def test_an_order_is_placed_once_and_only_when_it_is_complete(screens):
    status, answer = till(screens, LATTES)
    assert (status, answer["basket"]["missing"]) == (200, "service")
    assert till(screens, LATTES, place=True) == (400, {"error": "the order is not complete"})
    for _ in range(2):
        placed = till(screens, LATTES, EAT_IN, visit=answer["visit"], place=True)
        assert placed == (200, {"number": 1})
    [order] = screens.store.orders()
    assert (order.total.written, order.by_staff, len(screens.sent)) == ("£8.60", True, 2)


def test_a_change_keeps_the_customer_and_the_alert_and_is_refused_if_stale(screens):
    away = {"service": "take away"}
    order = screens.place(Line("brownie"), name="Ada Quill", alert="no nuts", options=away)
    seen = {"id": order.id, "revision": order.revision, "place": True}
    assert (
        "void" in till(screens, {"item": "brownie", "place": 0, "quantity": 0}, **seen)[1]["error"]
    )
    assert till(screens, LATTES, **seen) == (200, {"number": 1})
    assert "just changed" in till(screens, LATTES, **seen)[1]["error"]
    [changed] = screens.store.orders()
    assert (changed.customer, changed.alert, changed.options) == ("Ada Quill", "no nuts", away)
    assert [line.item for line in changed.order] == ["brownie", "latte"]


@pytest.mark.parametrize("item", ["porridge", "brownie"], ids=["out of hours", "sold out"])
def test_an_edit_that_the_visit_would_drop_is_refused_in_words(screens, item):
    screens.store.set_sold_out("brownie", True)
    screens.say("a tea", face="7")
    screens.call("/counter/api/command", {"kind": "take_over", "visit": screens.visit.id})
    change = {"visit": screens.visit.id, "turn": screens.visit.turn, "change": {"item": item}}
    assert screens.call("/counter/api/change", change) == (
        400,
        {"error": "some of that is not on sale"},
    )


def test_takings_are_at_the_prices_confirmed_and_add_up(screens):
    till(screens, LATTES, {"item": "brownie", "note": "for Wren"}, EAT_IN, place=True)
    screens.place(Line("=brownie"), name="Ada Quill", total=Price("1.00", "£1.00", ("1.00",)))
    screens.place(Line("tea"))
    for status in (Status.CANCELLED, Status.CHECK):
        screens.place(status=status, total=Price("5.00", "£5.00", ("5.00",)))
    day = screens.call("/counter/api/day")[1]
    assert (day["total"], day["sold"], day["unpriced"], len(day["orders"])) == ("£12.30", 3, 1, 5)
    items, orders = (screens.call(f"/counter/api/{name}.csv")[1] for name in ("items", "orders"))
    assert [row[1:] for row in csv.reader(items.splitlines())] == [
        ["item", "quantity", "takings"],
        ["latte", "2", "8.30"],
        ["brownie", "1", "2.70"],
        ["'=brownie", "1", "1.00"],
        ["tea", "1", ""],
        ["(other charges)", "", "0.30"],
    ]
    assert "eat in" in orders and "Wren" not in orders and "Ada" not in orders
    assert screens.call("/counter/api/day?day=2001-01-01")[1]["orders"] == []
    assert screens.call("/counter/api/day?day=May")[0] == 400
