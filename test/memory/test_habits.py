"""The usual, the last order and standing wishes, as the memory gives them."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from cafe import CAMPUS, Cafe
from regulars import BAGEL, LATTE, TEA, enrol, look_up, order

from barista_dialogue.domain.events import Forget, Link, Prefer, Unlink
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.older_line import updated
from barista_dialogue.domain.order import Choice, Line, Status
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.backup import back_up
from barista_dialogue.memory.store import Store

OAT, SOY, NO_MILK = Choice("milk", "oat milk"), Choice("milk", "soy milk"), Choice("milk")
SYRUPS = (Choice("syrup", "vanilla", 2), Choice("syrup", "caramel"))


def wishes(store, face="7"):
    return look_up(store, face=face).preferences


def test_a_usual_keeps_its_counts_refusals_notes_and_codes(store):
    line = Line("tea", quantity=2, options={"milk": (), "sweetening": ("sugar",)})
    line = replace(line, note="bag in", counts={"sugar": 2}, sku="T-1")
    [usual] = enrol(store, lines=(line,)).usual
    assert (usual, usual.sku) == (line, "T-1")


def test_an_order_for_others_is_the_last_order_but_no_part_of_the_usual(store):
    wren = enrol(store).id
    for _ in range(3):
        store.answer(order(TEA, customer=wren, for_others=True))
    store.answer(order(BAGEL, customer=wren, status=Status.CANCELLED))
    store.mark(store.store_order(order(BAGEL, customer=wren))[0].id, Status.VOID)
    profile = look_up(store, face="7", window=2)
    assert (profile.usual, profile.last_order, profile.orders) == ((LATTE,), (TEA,), 4)
    assert look_up(store, face="7", whole_usual=False).usual == (TEA,)


def test_a_usual_that_was_set_outlasts_the_window(store):
    wren = enrol(store).id
    store.answer(order(TEA, customer=wren, sets_usual=True))
    for line in (LATTE, LATTE, BAGEL) * 2 + (LATTE, LATTE):
        store.answer(order(line, customer=wren))
    assert look_up(store, face="7", window=3).usual == (TEA,)
    assert look_up(store, face="7", whole_usual=False).usual == (LATTE,)
    store.answer(order(LATTE, customer=wren))
    assert look_up(store, face="7", window=3).usual == (LATTE,)


def test_lists_and_exports_follow_the_flow(store, url):
    lines = (replace(LATTE, quantity=2), BAGEL)
    wren = enrol(store, lines=lines).id
    with closing(Store(url, flow=Flow(whole_usual=False))) as paper:
        for opened, usual in ((store, lines), (paper, (LATTE, BAGEL))):
            assert [one.usual for one in (*opened.customers(), *opened.find("wren"))] == [usual] * 2
            assert opened.export(wren)["usual"] == [line.to_json() for line in usual]


@pytest.mark.parametrize(
    "edits",
    [
        {"  latte:": "  Latte:", "size": "Size", "oat milk": "Oat Milk"},
        {"  latte:": "  milky coffee:\n    aliases: [latte]"},
        {
            "[whole milk, oat milk, soy milk]": "{whole milk: [], oaty: [oat milk]}",
            "{oat milk:": "{oaty:",
        },
        {
            "options:\n": "options:\n  cup: {default: mug, values: [mug, glass]}\n",
            "[size,": "[cup, size,",
        },
    ],
)
def test_orders_and_wishes_from_an_older_menu_count_as_todays(store, url, tmp_path, edits):
    text = Path(Cafe.MENU_FILE).with_name("campus.yaml").read_text(encoding="utf-8")
    for old, new in edits.items():
        text = text.replace(old, new)
    (tmp_path / "menu.yaml").write_text(text, encoding="utf-8")
    menu = load_menu(tmp_path / "menu.yaml")
    old = CAMPUS.with_defaults(Line("latte", options={"size": "large", "milk": "oat milk"}))
    new = menu.with_defaults(updated(old, menu))
    wren = enrol(store, lines=(old,)).id
    store.answer(Prefer("visit", 1, wren, (OAT,)))
    store.set_sold_out("oat milk", True)
    for line in (old, TEA, TEA, new):
        store.answer(order(line, customer=wren))
    with closing(Store(url, menu=menu)) as today:
        profile = look_up(today, face="7")
        assert new != old and profile.usual == (new,)
        assert profile.preferences == (Choice("milk", new.options["milk"]),)
        assert menu.without(today.sold_out()).lacks(new) == [new.options["milk"]]


def test_without_a_menu_letter_case_makes_no_other_order(store):
    wren, shouted = enrol(store, lines=(TEA,)).id, Line("TEA", options={"Size": "Small"})
    for line in (shouted, LATTE):
        store.answer(order(line, customer=wren))
    assert look_up(store, face="7").usual == (shouted,)


def test_notes_kept_past_a_forgetting_join_no_new_usual(store):
    store.answer(first := order(replace(TEA, note="write Wren on it")))
    wren = store.answer(Link(first.visit, 2, "Wren Okafor", "7")).profile
    assert wren.usual == wren.last_order == first.order
    store.answer(Forget(first.visit, 3, wren.id))
    wren = store.answer(Link(first.visit, 4, "Wren Okafor", "7")).profile
    assert store.queue()[0].order[0].note == "write [name] on it"
    assert wren.usual == wren.last_order == (TEA,)


def test_the_latest_wish_for_a_group_stands_and_a_resend_changes_nothing(store):
    wren = enrol(store).id
    first = Prefer("first", 1, wren, (OAT, *SYRUPS))
    assert store.answer(first).profile.preferences == (OAT, *SYRUPS)
    store.answer(Prefer("second", 1, wren, (SOY,)))
    store.answer(Prefer("second", 2, wren, (NO_MILK,)))
    assert store.answer(first).profile.preferences == wishes(store) == (*SYRUPS, NO_MILK)
    exported = store.export(wren)["preferences"]
    assert [(one["value"], one["count"], one["stands"]) for one in exported] == [
        ("oat milk", None, False),
        ("vanilla", 2, True),
        ("caramel", None, True),
        ("soy milk", None, False),
        (None, None, True),
    ]


def test_unlinking_takes_a_visits_wishes_back(store, traces):
    wren = enrol(store).id
    store.answer(Prefer("hers", 1, wren, (OAT,)))
    store.answer(wrong := Prefer("another's", 1, wren, (Choice("milk", "yak milk"),)))
    store.answer(Unlink(wrong.visit, 2))
    assert store.answer(wrong).profile is None
    assert store.answer(Link(wrong.visit, 3, "Idris Vale")).profile.preferences == ()
    assert wishes(store) == (OAT,)
    assert store.wipe() and not traces("yak milk")


def test_wishes_follow_a_merge_and_a_backup(store, url, tmp_path):
    wren, ren = enrol(store).id, enrol(store, "Ren", "8").id
    store.answer(Prefer("a", 1, wren, (OAT, *SYRUPS)))
    store.answer(Prefer("b", 1, ren, (NO_MILK,)))
    store.merge(wren, ren)
    assert wishes(store) == (*SYRUPS, NO_MILK)
    back_up(url, copy := tmp_path / "copy.db")
    with closing(Store(copy)) as restored:
        assert restored.export(wren) == store.export(wren)
        restored.answer(Prefer("c", 1, ren, (SOY,)))
        assert wishes(restored) == (*SYRUPS, SOY)


@pytest.mark.parametrize("by_retention", [False, True])
def test_forgetting_leaves_no_byte_of_a_wish_or_an_alert(url, traces, by_retention):
    now, words = datetime(2030, 5, 1, 9, tzinfo=timezone.utc), ["yak milk", "dairyish", "lupin"]
    with closing(Store(url, clock=lambda: now)) as store:
        wren, idris = enrol(store).id, enrol(store, "Idris Vale", "8").id
        said = Prefer("visit", 1, wren, (Choice("dairyish", "yak milk"),))
        store.answer(said)
        store.answer(Prefer("visit", 2, wren, (Choice("dairyish"),)))
        store.answer(Prefer("his", 1, idris, (OAT,)))
        store.answer(order(TEA, customer=wren, alert="lupin makes me ill"))
        assert traces(*words) == words
        now += timedelta(days=9)
        store.answer(order(TEA, customer=idris))
        assert store.forget_unseen(7) if by_retention else store.forget(wren)
        for late in (said, replace(said, request=3), replace(said, visit="unseen")):
            assert store.answer(late).profile is None
        assert store.wipe() and traces(*words) == []
        assert wishes(store, "8") == (OAT,)
