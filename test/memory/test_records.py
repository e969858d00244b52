"""Finding, exporting and merging customers, from Python and from the command line."""

import io
import json
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from regulars import LATTE, TEA, enrol, look_up, order, revised

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Forget, Link, Unlink
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.store import Store

ODD_NAMES = ["O'Brien", "李", "<script>", "\\pau=9999\\", "100%", "a_b", "[bold]=1+1"]


def test_a_search_matches_words_anywhere_and_signs_as_themselves(store):
    names = ["Anna Ann", "Ann", "Wren Okafor", *ODD_NAMES]
    ids = {name: enrol(store, name, name).id for name in names}
    for text, expected in [
        *((name, [name]) for name in ODD_NAMES),
        ("%", ["100%"]),
        ("_", ["a_b"]),
        ("\\", ["\\pau=9999\\"]),
        (" KAF  wre", ["Wren Okafor"]),
        ("o\u2019b", ["O'Brien"]),
        ("ann", ["Ann", "Anna Ann"]),
        (ids["Ann"].upper(), ["Ann"]),
        ("' OR 1=1 --\0", []),
    ]:
        assert [profile.name for profile in store.find(text)] == expected
    assert len(store.find("", limit=3)) == 3
    with pytest.raises(BaristaError, match="limit is 100"):
        store.find("a " * 5000)


def test_an_export_has_everything_of_theirs_and_nothing_of_anothers(store):
    wren = enrol(store)
    enrol(store, "Idris Vale", "8")
    store.answer(second := order(replace(TEA, note="two bags"), customer=wren.id))
    store.answer(revised(second, order=(TEA,)))
    store.mark(second.id, Status.MADE)
    roster = store.roster("study")
    participant = roster.attend("P01", second.visit, True, lambda _: "generic")
    roster.claim(participant, Link(second.visit, 3, wren.name), wren.id)

    export = json.loads(json.dumps(store.export(wren.id)))
    assert (export["version"], export["id"], export["name"]) == (1, wren.id, wren.name)
    assert export["faces"] == [{"recogniser": "default", "id": "7"}]
    assert export["studies"] == [
        {"study": "study", "code": "P01", "condition": "generic", "visits": 1}
    ]
    assert [(one["number"], one["status"]) for one in export["orders"]] == [
        (1, "placed"),
        (3, "made"),
    ]
    assert [one["order"][0].get("note") for one in export["orders"][1]["earlier"]] == [
        "two bags",
        None,
    ]


def test_an_open_visit_follows_its_customer_through_merges(store):
    kept, middle = enrol(store), enrol(store, "Ren", "8", (TEA,))
    store.answer(opened := order(TEA))
    old = store.answer(link := Link(opened.visit, 2, "Wren O", "9")).profile
    store.merge(middle.id, old.id)
    store.merge(kept.id, middle.id)
    merged = replace(kept, usual=(TEA,), last_order=(TEA,), orders=3)
    assert [look_up(store, face=face) for face in "789"] == [merged] * 3
    assert store.answer(link).profile == merged
    assert store.store_order(order(TEA, customer=old.id))[0].customer == "Wren Okafor"
    store.answer(Unlink(opened.visit, 3))
    assert list(store.customers()) == [merged]
    store.answer(Forget(opened.visit, 4, old.id))
    assert (list(store.customers()), store.faces()) == ([], [])
    assert store.store_order(order(TEA, customer=middle.id))[0].customer is None


def test_a_merge_that_makes_no_sense_changes_nothing(store):
    both, roster = [enrol(store), enrol(store, "Yara", "8")], store.roster("pilot")
    for code, customer in zip(("P01", "P02"), both, strict=True):
        participant = roster.attend(code, code, True, lambda _: "generic")
        roster.claim(participant, Link(code, 1, customer.name), customer.id)
    for other, message in [
        (both[0].id, "one customer already"),
        ("nobody", "no such customer"),
        (both[1].id, "two participants of the study 'pilot'"),
    ]:
        with pytest.raises(BaristaError, match=message):
            store.merge(both[0].id, other)
    assert list(store.customers()) == both


def test_odd_names_stay_text_in_every_command(store, url, barista, traces):
    for name in ODD_NAMES:
        enrol(store, name, str(ODD_NAMES.index(name)))
    for command in ("customers", "orders"):
        table = barista(command, "list", "--database", url)[1]
        lines = barista(command, "list", "--database", url, "--json")[1].splitlines()
        names = [row.get("name") or row["customer"] for row in map(json.loads, lines)]
        assert sorted(names) == sorted(ODD_NAMES) and all(name in table for name in names)
    for name in ODD_NAMES[:4]:
        assert (
            json.loads(barista("customers", "export", name, "--database", url)[1])["name"] == name
        )
    for keep, other in (ODD_NAMES[:2], ODD_NAMES[2:4]):
        assert keep in barista("customers", "merge", keep, other, "-y", "--database", url)[1]
        assert barista("customers", "forget", keep, "--yes", "--database", url)[0] == 0
    assert not traces("O'Brien", "<script>", "pau=9999")
    assert [profile.name for profile in store.customers()] == sorted(ODD_NAMES[4:])


@pytest.mark.parametrize(("typed", "left"), [("y\n", 0), ("n\n", 1), ("\n", 1), ("", 1)])
def test_forgetting_needs_a_yes(barista, monkeypatch, typed, left):
    with closing(Store()) as store:
        enrol(store, "Wren \x1b[2J")
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status, _, asked = barista("customers", "forget", "WREN \x1b[2J")
        assert "Forget Wren \\x1b[2J" in asked and ("add --yes" in asked) == bool(left)
        assert status == len(list(store.customers())) == left


def test_a_customer_who_is_not_clearly_named_is_left_alone(barista):
    with closing(Store()) as store:
        twins = [enrol(store), enrol(store, face="8")]
        for arguments, message in [
            (["Wren Okafor"], f"give one of their ids: {twins[0].id}, {twins[1].id}"),
            (["Wren"], 'no customer has the id or full name "Wren"'),
            ([], "give either"),
            ([twins[0].id, "--unseen", 1], "give either"),
            (["--unseen", 0], "Invalid value for '--unseen'"),
        ]:
            status, _, error = barista("customers", "forget", *arguments, "--yes")
            assert status and message in error
        assert list(store.customers()) == twins


def test_retention_from_the_command_line_says_when_the_bytes_must_wait(barista):
    then = datetime.now().astimezone() - timedelta(days=10)
    with closing(Store(clock=lambda: then)) as store:
        enrol(store, lines=(LATTE,))
        assert barista("customers", "forget", "--unseen", 11, "-y") == (
            0,
            "Forgot 0 customers.\n",
            "",
        )
        next(report := store.orders())
        status, said, error = barista("customers", "forget", "--unseen", 9, "--yes")
        assert (status, said) == (1, "Forgot 1 customer.\n") and "barista db wipe" in error
        assert barista("db", "wipe")[0] == 1
        report.close()
        assert barista("db", "wipe")[0] == 0
