"""A bag that the released live graph recorded with `hybrid` reports as before, and replays."""

import json
import tarfile
from pathlib import Path

import pytest
from bags import edited

VISITS = (
    "newcomer",
    "regular",
    "corrections",
    "which item",
    "small talk",
    "taps",
    "not me",
    "forget me",
    "reminder",
    "allergy",
    "cancel after placing",
    "leave at the name question",
    "not the usual",
)
"""In the order of recording. `expected/turns.csv` has their words."""
ORDINARY = ("newcomer", "regular", "corrections", "which item", "taps", "not the usual")
NOW_DIFFERENT = {
    ("which item", 2): '"Something with chocolate" gets advice',
    ("reminder", 3): 'a reminder repeats the question, without "Are you still there?" before it',
    ("allergy", 3): '"I\'m allergic to soy milk" sets the alert, and no longer adds soy milk',
    ("allergy", 4): "so the read-back has no soy milk",
    ("cancel after placing", 3): "the robot asks before it cancels a placed order",
}
"""The visit and number of each turn that is answered differently since the release, and why."""
HARMLESS = ("had the robot forget them", "has changed since the recording", "with --database")


@pytest.fixture
def names(rows):
    """By visit id."""
    return dict(zip((one["visit"] for one in rows("expected/visits.csv")), VISITS, strict=True))


def damage(warnings):
    return [one for one in warnings if not any(words in one for words in HARMLESS)]


def test_the_report_has_the_tables_of_the_release(barista, rows, assert_as_released):
    status, _, errors = barista("report", "bag", "--out", "report", "--no-plots")
    assert (status, damage(errors.splitlines())) == (0, [])
    for table in ("turns.csv", "visits.csv", "participants.csv"):
        assert_as_released(rows(f"report/{table}"), table)


def test_so_has_that_of_a_study_which_gains_statistics(barista, rows):
    with tarfile.open(Path(__file__).with_name("study.tar.xz")) as files:
        files.extractall(filter="data")
    assert barista("report", "study/bag", "--out", "report", "--no-plots")[::2] == (0, "")
    for table in ("turns.csv", "visits.csv", "participants.csv"):
        released = rows(f"study/{table}")
        assert [
            {key: row[key] for key in released[0]} for row in rows(f"report/{table}")
        ] == released
    turns = next(row for row in rows("report/statistics.csv") if row["measure"] == "turns")
    assert (turns["comparison"], turns["participants"]) == ("generic - personalised", "10")


def test_the_replay_covers_every_turn_and_lists_those_that_now_differ(printed, rows, names):
    [summary] = printed("replay", "bag", "--device", "cpu", "--turns", "replay.csv")
    turns = rows("replay.csv")
    assert damage(summary["warnings"]) == []
    assert [(one["visit"], one["turn"], one["heard"], one["recorded_reply"]) for one in turns] == [
        (one["visit"], one["turn"], one["heard"], one["reply"])
        for one in rows("expected/turns.csv")
    ]
    changed = {(names[one["visit"]], int(one["turn"])) for one in turns if one["changed"] == "1"}
    assert changed == NOW_DIFFERENT.keys()
    assert (summary["visits"], summary["turns"], summary["changed"]) == (13, 77, len(changed))

    ordinary = [one for one in turns if names[one["visit"]] in ORDINARY]
    assert all(one["replayed_order"] == one["recorded_order"] for one in ordinary)
    assert sum(bool(one["recorded_order"]) for one in ordinary) == len(ORDINARY)


def test_its_labels_score_the_recording_as_before(printed):
    [summary] = printed("replay", "bag", "--model", "rules", "--labels", "labels.csv")
    assert damage(summary["warnings"]) == []
    scores = {name: (one["count"], one["of"]) for name, one in summary["scores"].items()}
    assert scores["recognition"] == scores["recorded_orders"] == (12, 13)
    assert scores["recorded_replies"] == (6, 7)


def test_redaction_keeps_all_but_the_one_who_asked_to_be_forgotten(barista, rows):
    status, _, errors = barista("bag", "redact", "bag", "--forgotten", "--out", "redacted")
    assert (status, damage(errors.splitlines())) == (0, [])
    recorded = b"".join(file.read_bytes() for file in Path("redacted").glob("*.mcap"))
    assert b"Caspian" not in recorded
    # Two greetings, each on `step` and on `reply`, which has the release's message definition.
    assert recorded.count(b"Welcome back, Marisol") == 4
    assert barista("report", "redacted", "--out", "report", "--no-plots")[::2] == (0, "")
    assert [one["visit"] for one in rows("report/visits.csv")] == [
        one["visit"] for one in rows("expected/visits.csv") if one["name"] != "Caspian Oduya"
    ]


@pytest.mark.parametrize("model", [(), ("--model", "rules")])
def test_a_reading_that_no_longer_validates_is_reported(printed, model):
    edited(Path("bag"), Path("odd"), "step", lambda step: step.replace('["yes"]', '["aye"]'))
    [summary] = printed("replay", "odd", "--device", "cpu", *model)
    [warning] = damage(summary["warnings"])
    assert "some recorded readings cannot be used" in warning


def test_a_name_goes_from_the_readings_of_other_visits(barista):
    def mention(content):
        step = json.loads(content)
        for reading in step.get("understood", ()):
            parts = ("note", "noun", "unknown_item", "unknown_option")
            reading |= {"words": ["caspian"], "clauses": [dict.fromkeys(parts, "for Caspian")]}
        return json.dumps(step)

    edited(Path("bag"), Path("talk"), "step", mention)
    assert barista("bag", "redact", "talk", "--forgotten", "--out", "redacted")[0] == 0
    recorded = b"".join(file.read_bytes() for file in Path("redacted").glob("*.mcap"))
    assert b"caspian" not in recorded.lower() and b'"noun":"for Redacted"' in recorded
