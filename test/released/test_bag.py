"""A bag that the released live graph recorded with `hybrid` reports as before, and replays."""

from pathlib import Path

import pytest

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
ORDINARY = ("newcomer", "regular", "corrections", "taps", "not the usual")
NOW_DIFFERENT = {("which item", 2)}
"""The visit and number of each turn that is answered differently since the release, on purpose."""
HARMLESS = ("had the robot forget them", "has changed since the recording")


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


def test_the_replay_covers_every_turn_and_lists_those_that_now_differ(printed, rows, names):
    [summary] = printed("replay", "bag", "--device", "cpu", "--turns", "replay.csv")
    turns = rows("replay.csv")
    assert damage(summary["warnings"]) == []
    assert [(one["visit"], one["turn"], one["heard"], one["recorded_reply"]) for one in turns] == [
        (one["visit"], one["turn"], one["heard"], one["reply"])
        for one in rows("expected/turns.csv")
    ]
    changed = {(names[one["visit"]], int(one["turn"])) for one in turns if one["changed"] == "1"}
    assert changed == NOW_DIFFERENT
    assert (summary["visits"], summary["turns"], summary["changed"]) == (13, 77, len(changed))

    ordinary = [one for one in turns if names[one["visit"]] in ORDINARY]
    for column in ("reply", "order"):
        recorded = [one[f"recorded_{column}"] for one in ordinary]
        assert [one[f"replayed_{column}"] for one in ordinary] == recorded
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
