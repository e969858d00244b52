"""Recordings with taps, sold-out switches, ended visits and forgotten customers."""

import re
from contextlib import closing
from html import escape

import pytest
from bags import ENROL, MENU_FILE, contents, record, table, write
from regulars import enrol

from barista_dialogue.bags.definitions import own_channel, own_message
from barista_dialogue.bags.recorder import Recorder
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.english.text import spoken
from barista_dialogue.memory.store import Store

BY_TOUCH = "[item] tea | [option] small | [no] | [yes] | [name] {} | [yes]"


def everything(folder):
    return "".join(file.read_bytes().decode(errors="replace") for file in folder.iterdir())


@pytest.fixture(scope="module")
def rush(tmp_path_factory):
    return record(
        tmp_path_factory.mktemp("bags") / "rush",
        ("7", BY_TOUCH.format("Imke Dunmore")),
        ("8", "a brownie | -brownie | [item] croissant | END"),
        ("9", f"a brownie | no | {ENROL.format('Robin Vale')}"),
        ("7", "[item] croissant | forget me | yes | [no] | [yes]"),
    )


@pytest.mark.parametrize("options", [(), ("--model", "rules", "--menu", MENU_FILE)])
def test_every_reply_replays(rush, replay, options):
    result = replay(rush, *options)
    assert [result[key] for key in ("turns", "changed", "orders_changed")] == [26, 0, 0]


def test_the_report_and_the_labels_tell_taps_from_speech(rush, barista, replay, tmp_path):
    _, _, errors = barista("report", rush, "--out", tmp_path, "--no-plots")
    assert "redact --forgotten" in errors
    names = ("ending", "taps", "recognition", "forgotten", "outcome")
    assert [tuple(map(row.get, names)) for row in table(tmp_path / "visits.csv")] == [
        ("left", "6", "new", "0", "placed"),
        ("ended", "1", "new", "0", "no_order"),
        ("left", "0", "new", "0", "placed"),
        ("left", "3", "recognised", "1", "placed"),
    ]
    assert [(row["trigger"], row["heard"]) for row in table(tmp_path / "turns.csv")][8:12] == [
        *(("speech", "a brownie"), ("staff", ""), ("tap", "[item] croissant"), ("staff", ""))
    ]
    labels = tmp_path / "labels.csv"
    barista("bag", "labels", rush, "--out", labels)
    labels.write_text(re.sub(r"(\[item\] tea|,a brownie),", r"\1,a brownie", labels.read_text()))
    assert replay(rush, "--labels", labels)["scores"]["word_error_rate"]["of"] == 4


def test_the_forgotten_are_redacted_and_left_out_of_a_corpus(rush, barista, replay, tmp_path):
    assert barista("bag", "redact", rush, "--out", tmp_path / "none")[0] == 1
    assert barista("bag", "redact", rush, "--forgotten", "--out", tmp_path / "out")[0] == 0
    assert "Imke" not in everything(tmp_path / "out")
    result = replay(tmp_path / "out")
    assert (result["visits"], result["changed"], result["warnings"]) == (2, 0, [])
    assert "3 of the 4 visits" in barista("bag", "export", rush, "--out", tmp_path / "c.txt")[1]
    assert re.search(r"^\d+ small\t", (tmp_path / "c.txt").read_text(), re.MULTILINE)


def test_so_are_those_whom_the_staff_have_forgotten_since(barista, tmp_path):
    with closing(Store(database := tmp_path / "cafe.db")) as store:
        absent = enrol(store, "Wren Okafor", "5")
        names = {"7": "Imke Dunmore", "8": "Imka Dunmoor", "9": "Robin Vale"}
        visits = [(face, ENROL.format(name)) for face, name in names.items()]
        bag = record(tmp_path / "bag", *visits, ("5", "that's not me"), memory=lambda _: store)
        store.merge(imke := store.identify(names["7"]).id, store.identify(names["8"]).id)
        store.forget(imke)
        store.forget(absent.id)
    redact, out = ("bag", "redact", bag, "--forgotten", "--out"), tmp_path / "out"
    assert "with --database" in barista(*redact, tmp_path / "unasked")[2]
    assert barista(*redact, out, "--database", "typo.db")[0] == 1
    status, output, errors = barista(*redact, out, "--database", database)
    assert (status, errors) == (0, "") and "lacks 2 visits" in output
    assert re.findall("Imk|Wren|Okafor", everything(out)) == [] and "Robin" in everything(out)


def test_a_take_over_replays_exactly_and_the_report_marks_its_turns(barista, replay, tmp_path):
    add = '[{{"op": "add", "item": "{}"}}]'.format
    turns = f"[edit] {add('brownie')} | 15 | [browse] | 15 | [staff] | {{answer}} | {{take_over}}"
    turns += f" | {{say}} Anything with it? | a croissant | {{edit}} {add('croissant')} | {{place}}"
    bag = record(tmp_path / "bag", ("7", turns))
    for options in [(), ("--model", "rules", "--menu", MENU_FILE)]:
        result = replay(bag, *options)
        assert [result[key] for key in ("changed", "orders", "orders_changed")] == [0, 1, 0]
    barista("report", bag, "--out", tmp_path, "--no-plots")
    rows = table(tmp_path / "turns.csv")
    assert "".join(row["wizard"] for row in rows) == "00011"
    assert (rows[3]["reply"], rows[4]["heard"]) == ("Anything with it?", "a croissant")
    [visit] = table(tmp_path / "visits.csv")
    assert (visit["order"], visit["wizard_turns"]) == ("1 brownie; 1 croissant", "2")
    assert "staff took over" in (tmp_path / "report.html").read_text()


def test_a_stranger_who_asks_to_be_forgotten_is_left_out_of_a_corpus(barista, tmp_path):
    bag = record(tmp_path / "bag", ("7", "a brownie | forget me"), ("8", "a brownie"))
    assert "1 of the 2 visits" in barista("bag", "export", bag, "--out", tmp_path / "c.txt")[1]


@pytest.mark.parametrize("name", ["O'Brien", "李", "<script>", "\\pau=9999\\", "=1+1"])
@pytest.mark.parametrize("turns", [BY_TOUCH, ENROL], ids=["tapped", "said"])
def test_a_name_stays_text_in_every_output(barista, replay, tmp_path, turns, name):
    bag = record(tmp_path / "bag", ("7", turns.format(name)), ("7", "yes"))
    first, second = Recordings([bag], pytest.fail).visits()
    taken = first.name
    if turns is BY_TOUCH or name in ("O'Brien", "李"):
        assert taken == name and f"Welcome back, {name}!" in second.turns[0].reply
    for turn in first.turns + second.turns:
        assert not re.search(r"[<>\\]", spoken(turn.reply))
    assert replay(bag)["changed"] == 0
    barista("report", bag, "--out", tmp_path / "out", "--no-plots")
    page = (tmp_path / "out" / "report.html").read_text()
    assert "<script" not in page and escape(name).replace("&#x27;", "&#39;") in page
    assert table(tmp_path / "out" / "visits.csv")[0]["name"] == re.sub("^=", "'=", taken or "")
    if taken:
        barista("report", bag, "--out", tmp_path / "out", "--no-plots", "--pseudonymise")
        assert not re.search(
            r"Brien|李|script&gt|<script|9999\\|1\+1", everything(tmp_path / "out")
        )


def test_a_bag_without_steps_is_rebuilt_from_its_taps(replay, tmp_path):
    taps = [(0, "start", ""), (1, "item", "brownie"), (1, "item", "brownie"), (2, "item", "tea")]
    taps += [(3, "no", ""), (4, "no", ""), (5, "yes", ""), (6, "no", "")]
    messages = [("stock", 0, {"sold_out": ["tea"]})] + [
        ("tap", at, {"visit": "v", "turn": turn, "kind": kind, "value": value})
        for at, (turn, kind, value) in enumerate(taps, 1)
    ]
    options = ("--model", "rules", "--menu", MENU_FILE, "--turns", tmp_path / "turns.csv")
    replay(write(tmp_path / "bag", messages), *options)
    assert table(tmp_path / "turns.csv")[-1]["replayed_order"] == "1 brownie"


@pytest.mark.parametrize(
    ("study", "kept"),
    [
        (False, "stock dropped tap command command step dropped step dropped stock"),
        (True, "stock command step dropped step stock"),
    ],
)
def test_what_the_recorder_keeps(tmp_path, study, kept):
    dropped, step = ("dropped", {"reason": "echo"}), {"version": 1, "run": "r", "visit": "theirs"}
    messages = [
        *[("stock", {"sold_out": []})] * 2,
        dropped,
        ("tap", {"visit": "other", "turn": 4, "kind": "name", "value": "Tevita"}),
        ("command", {"kind": "end_visit", "visit": "other", "turn": 0, "value": ""}),
        ("command", {"kind": "pause", "visit": "", "turn": 0, "value": ""}),
        ("step", {**step, "content": "{}"}),
        dropped,
        ("step", {**step, "content": '{"over":true}'}),
        dropped,
        ("stock", {"sold_out": ["tea"]}),
    ]
    recorder = Recorder(tmp_path / "bag", "/barista", 0, study, pytest.fail)
    for time, (role, fields) in enumerate(messages):
        recorder.record(role, time, own_channel("", role).encode(own_message(role, time, **fields)))
    recorder.close()
    assert [one[0].rpartition("/")[2] for one in contents(tmp_path / "bag")] == kept.split()
