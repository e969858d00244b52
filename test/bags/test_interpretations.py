"""Recorded interpretations: in exact replay, when they no longer validate, and in redaction."""

import json

import pytest
from bags import ENROL, MENU_FILE, contents, edited, record, table

from barista_dialogue.bags.pseudonyms import Pseudonyms
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.domain.order import Status

ORDER = "a small tea | no | yes | my name is Robin Vale"
STORIES = {
    "next customer greets": [(None, f"{ORDER} | no | hello, a large mocha please | no | yes | no")],
    "next customer is asked": [(None, f"{ORDER} | no | a large mocha | no | no | yes")],
    "resumed order": [("7", f"{ORDER} | yes"), ("7", "make mine large | yes")],
    "refused cancellation": [("7", f"{ORDER} | yes | cancel my order | yes")],
    "declined cancellation": [("7", f"{ORDER} | yes | cancel my order | no")],
}
UNUSABLE = "some recorded readings cannot be used"


class QuickStaff:
    """A memory whose orders are made as soon as they are placed."""

    def __init__(self, store):
        self._store = store

    def answer(self, request):
        answer = self._store.answer(request)
        for order in self._store.queue():
            if order.status is Status.PLACED:
                self._store.mark(order.id, Status.MADE)
        return answer


def steps(bag):
    return [step for visit in Recordings([bag], print).visits() for step in visit.steps]


def text(bag):
    return b"".join(data for topic, _, _, data in contents(bag) if "setup" not in topic).lower()


@pytest.mark.parametrize(
    ("story", "visits", "move"),
    [
        ("next customer greets", 2, "pick_up"),
        ("next customer is asked", 2, "ask_same_order"),
        ("resumed order", 2, "change_placed"),
        ("refused cancellation", 1, "already_made"),
        ("declined cancellation", 1, "order_stands"),
    ],
)
def test_a_new_bag_replays_exactly(replay, tmp_path, story, visits, move):
    memory = QuickStaff if story == "refused cancellation" else None
    bag = record(tmp_path / "bag", *STORIES[story], memory=memory)
    assert move in {key for step in steps(bag) for reply in step.replies for key in reply.moves}
    unnamed = edited(bag, tmp_path / "unnamed", "setup", lambda s: s.replace('"rules"', '"a.b:c"'))
    other = edited(unnamed, tmp_path / "other", "setup", lambda s: s.replace('hash":"', 'hash":"0'))
    # As recorded, in the recorded context, with no model, and with what passes for another one.
    runs = [(bag,), (bag, "--menu", MENU_FILE), (unnamed,), (other, "--model", "rules")]
    for result in (replay(*arguments) for arguments in runs):
        assert (result["visits"], result["changed"], result["orders_changed"]) == (visits, 0, 0)
        assert not any(UNUSABLE in warning for warning in result["warnings"])


def test_the_report_tells_a_visit_that_the_next_customer_ended(barista, tmp_path):
    bag = record(tmp_path / "bag", *STORIES["next customer greets"])
    assert barista("report", bag, "--out", tmp_path, "--no-plots")[0] == 0
    first, second = table(tmp_path / "visits.csv")
    assert (first["ending"], first["outcome"]) == ("next_customer", "placed")
    assert "mocha" in second["order"] and "mocha" not in first["order"]


@pytest.mark.parametrize("model", [(), ("--model", "rules"), ("--menu", MENU_FILE)])
@pytest.mark.parametrize("new", ['"op":"juggle"', '"op":"add","quantity":"a few"'])
def test_an_interpretation_that_no_longer_validates_is_reported(day, replay, tmp_path, model, new):
    bag = edited(day, tmp_path / "bag", "step", lambda step: step.replace('"op":"add"', new))
    assert replay(day, *model)["warnings"] == []
    [warning] = replay(bag, *model)["warnings"]
    assert UNUSABLE in warning


@pytest.mark.parametrize(
    "part",
    [
        {"name": "Imke Dunmore"},
        {"avoid": "Imke's nuts"},
        {"edits": [{"op": "add", "item": "tea", "note": "for Imke"}]},
        {"edits": [{"op": "add", "item": "Imke special"}]},
        {"edits": [{"op": "set", "lines": [0], "options": [{"group": "Imke", "value": "Imke"}]}]},
        {"doubts": [{"op": "no_such_line", "item": "Imke's"}]},
        {"doubts": [{"op": "which_value", "line": 0, "group": "", "lacking": "Imke sauce"}]},
        {"doubts": [{"op": "which_item", "waiting": [{"op": "add", "item": "?", "note": "Imke"}]}]},
        {"queries": [{"about": "menu", "words": "Imke's tea"}]},
    ],
    ids=json.dumps,
)
def test_a_name_goes_from_every_part_of_an_interpretation(barista, replay, tmp_path, part):
    def mention(content):
        step = json.loads(content)
        if "brownie" in str(step.get("interpretation")):
            step["interpretation"] |= part
        return json.dumps(step)

    own = record(tmp_path / "own", ("7", ENROL.format("Imke Dunmore")), ("8", "a brownie"))
    bag, out = edited(own, tmp_path / "bag", "step", mention), tmp_path / "out"
    recordings = Recordings([bag], print)
    _, other = recordings.visits()
    assert "Imke" in repr(other) and "Imke" not in repr(Pseudonyms(recordings).visit(other))
    assert barista("bag", "redact", bag, "--participant", "Imke Dunmore", "--out", out)[0] == 0
    assert b"imke" not in text(out) and b"redacted" in text(out)
    assert replay(out)["warnings"] == []


def test_a_withheld_answer_takes_its_interpretation_with_it(tmp_path):
    bag = record(tmp_path / "bag", ("7", "a small tea | no | yes | xqzzy is allergic to nuts"))
    recordings = Recordings([bag], print)
    [visit] = recordings.visits()
    assert "xqzzy" in repr([step.interpretation for step in visit.steps])
    assert "xqzzy" not in repr(Pseudonyms(recordings).visit(visit))


@pytest.mark.parametrize("opening", ["hello, a large mocha", "a large mocha | 9 | no"])
def test_redaction_takes_first_words_from_the_last_customers_visit(
    barista, replay, tmp_path, opening
):
    turns = f"{ORDER} | no | {opening} | no | yes | my name is Imke Dunmore | no"
    bag, out = record(tmp_path / "bag", (None, turns)), tmp_path / "out"
    assert "mocha" in repr(next(Recordings([bag], print).visits()))
    assert barista("bag", "redact", bag, "--participant", "Imke Dunmore", "--out", out)[0] == 0
    assert b"mocha" not in text(out) and b"imke" not in text(out)
    result = replay(out)
    counts = (result["visits"], result["turns"], result["changed"], result["orders"])
    assert (counts, result["warnings"]) == ((1, 5, 0, 1), [])
