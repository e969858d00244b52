"""Alerts, and a forgotten customer's notes, last as long as the order needs them and no longer."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest
from regulars import LATTE, TEA, enrol, look_up, open_order, order, revised

from barista_dialogue.domain.events import Forget
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.store import Store

ALERT = "sesame makes me ill"
NOTED = replace(LATTE, note="no foam")


class Clock:
    now = datetime(2030, 5, 1, 23, 50, tzinfo=timezone(timedelta(hours=9)))

    def __call__(self):
        return self.now

    def pass_midnight(self):
        self.now += timedelta(minutes=11)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(url, clock):
    with closing(Store(url, clock=clock)) as opened:
        yield opened


def shown(store):
    return [(one.status, one.alert, one.alert_erased) for one in store.orders()]


def test_an_alert_goes_at_the_hand_over_and_an_undo_tells_that_there_was_one(store, traces):
    store.answer(first := order(TEA, alert="walnuts, I think"))
    store.answer(second := revised(first, alert=ALERT))
    store.answer(third := revised(second, order=(LATTE,), alert=""))
    store.answer(first)
    assert store.mark(first.id, Status.MADE).alert == ALERT
    assert traces("walnuts", "sesame") == ["sesame"]
    assert store.mark(first.id, Status.COLLECTED).alert == ""
    assert not traces("sesame")
    for request in (second, revised(third, alert=ALERT)):
        store.answer(request)
    assert not traces("sesame")
    store.mark(first.id, Status.MADE)
    assert shown(store) == [(Status.MADE, "", True)]


@pytest.mark.parametrize("status", [Status.PLACED, Status.MADE, Status.VOID])
def test_a_revision_that_only_adds_an_alert_keeps_the_staffs_status(store, status):
    store.answer(first := order(TEA, status=Status.CHECK))
    store.mark(first.id, status)
    store.answer(revised(first, alert=ALERT))
    assert shown(store) == [(status, ALERT, False)]


@pytest.mark.parametrize("use", ["wipe", "look-up", "order", "close", "open"])
def test_any_use_of_the_store_ends_the_day_and_no_read_waits_for_that(
    store, url, clock, traces, use
):
    wren = enrol(store, lines=(TEA,))
    store.answer(order(TEA, customer=wren.id, alert=ALERT))
    store.answer(order(NOTED, customer=(idris := enrol(store, "Idris Vale", "8")).id))
    store.forget(idris.id)
    clock.pass_midnight()
    seen = repr([store.queue(), list(store.orders()), store.export(wren.id)])
    assert "sesame" not in seen and "foam" not in seen
    assert traces("sesame", "foam") == ["sesame", "foam"]
    {
        "wipe": store.wipe,
        "look-up": lambda: look_up(store, face="9"),
        "order": lambda: store.answer(order(TEA)),
        "close": store.close,
        "open": lambda: Store(url, clock=clock).close(),
    }[use]()
    assert not traces("sesame", "foam")
    assert shown(store)[1] == (Status.PLACED, "", True)


def test_even_the_fact_of_an_alert_goes_the_night_after_the_order_is_closed(store, url, clock):
    store.answer(late := order(TEA, alert=ALERT))
    clock.pass_midnight()
    store.mark(late.id, Status.COLLECTED)
    assert store.mark(late.id, Status.MADE).alert_erased
    store.mark(late.id, Status.COLLECTED)
    clock.now += timedelta(days=1)
    assert store.wipe()
    with closing(Database(url)) as database, database.reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alerts").all() == []


def test_forgetting_leaves_an_open_order_its_words_but_not_the_name(store, traces):
    name = "Hazel Okafor"
    hazel = enrol(store, name, lines=(replace(TEA, note="an old wish"),))
    store.mark(store.queue()[0].id, Status.COLLECTED)
    store.answer(first := order(replace(TEA, note="a first thought"), customer=hazel.id))
    lines = (NOTED, replace(TEA, note="write okafor's name on it"))
    alert = "I'm hazel  okafor, Ms Okafor, and hazel nuts make me ill"
    store.answer(second := revised(first, order=lines, alert=alert))
    store.answer(Forget(first.visit, 3, hazel.id))
    kept = store.mark(second.id, Status.MADE)
    assert [line.note for line in kept.order] == ["no foam", "write [name]'s name on it"]
    assert (kept.customer, kept.alert) == (
        None,
        "I'm [name], Ms [name], and hazel nuts make me ill",
    )
    assert traces("okafor", "old wish", "first thought", "foam") == ["foam"]
    store.mark(second.id, Status.COLLECTED)
    assert not traces("foam", "hazel", "name on it")


def test_a_wishs_notes_are_kept_and_erased_like_any_others(store, traces):
    store.answer(first := order(TEA, customer=(wren := enrol(store, "李雷").id)))
    wish = (replace(TEA, note="给李雷 weak"),)
    store.answer(revised(first, status=Status.CHECK, wish=wish))
    assert store.forget(wren)
    assert store.queue()[-1].wish == (replace(TEA, note="给[name] weak"),)
    store.mark(first.id, Status.COLLECTED)
    assert not traces("weak")


def test_a_late_revision_keeps_a_forgotten_customers_note_and_alert(store, traces):
    store.answer(first := order(NOTED, customer=enrol(store).id))
    store.forget(first.customer)
    stored, _ = store.store_order(revised(first, order=(NOTED, TEA), alert=ALERT))
    assert (stored.status, stored.order, stored.alert) == (Status.PLACED, (NOTED, TEA), ALERT)
    store.mark(first.id, Status.COLLECTED)
    assert not traces("foam", "sesame")


def test_an_order_that_was_left_open_on_an_earlier_day_loses_its_notes_at_once(
    store, clock, traces
):
    wren = enrol(store, lines=(NOTED,))
    clock.pass_midnight()
    assert open_order(store, face="7") is None
    assert store.forget(wren.id) and not traces("foam")


def test_the_commands_show_alerts_and_wishes(barista):
    with closing(Store()) as store:
        wren = enrol(store)
        store.answer(order(TEA, customer=wren.id, status=Status.CHECK, alert=ALERT, wish=(LATTE,)))
    listed = [json.loads(line) for line in barista("orders", "list", "--json")[1].splitlines()]
    exported = json.loads(barista("customers", "export", wren.id)[1])["orders"]
    for orders in (listed, exported):
        assert [(one["alert"], one["wish"]) for one in orders] == [
            (None, None),
            (ALERT, [LATTE.to_json()]),
        ]
    row = barista("orders", "list")[1].splitlines()[-1]
    assert "[wished to change it to 1 latte" in row and row.endswith(ALERT)
