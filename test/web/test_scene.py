"""What the web node makes of the dialogue's snapshots, and what it keeps across a restart."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from cafe import MENU

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.dialogue.visit import Call, Caption
from barista_dialogue.domain.order import Line
from barista_dialogue.web.duties import Duties
from barista_dialogue.web.health import Health
from barista_dialogue.web.scene import Scene

CALLING = Snapshot(
    visit="v",
    customer="Ada",
    captions=(Caption("customer", "Ada can't have nuts"),),
    order=(Line("tea", note="for Ada"),),
    alert="Ada can't have nuts",
    call=Call.OPEN,
    calls=("allergy",),
)


@pytest.fixture
def time():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "duties.json"


def reasons(duties):
    return [call.reasons for call, _ in duties.calls()]


def test_a_silent_dialogue_is_offline_until_it_speaks_again(time):
    scene = Scene(MENU, 15, lambda: time.now)
    assert not scene.online
    scene.show(CALLING)
    time.now = 6
    assert (scene.online, scene.view()) == (False, Snapshot())
    scene.show(CALLING)
    assert (scene.online, scene.view()) == (True, CALLING)


def test_the_robot_speaks_for_as_long_as_its_words_take(time):
    scene, said = Scene(MENU, 15, lambda: time.now), (Caption("robot", "m" * 30),)
    for time.now, thinking, doing in [
        (0, False, "speaking"),
        (1.9, False, "speaking"),
        (2.1, False, "listening"),
        (3, True, "thinking"),
    ]:
        scene.show(Snapshot(visit="v", captions=said, thinking=thinking))
        assert scene.activity() == doing


def test_a_node_is_stale_before_its_first_report_and_after_its_last(time):
    health = Health(["dialogue", "memory"], lambda: time.now)
    health.report("memory", 1, "the disk is full")
    health.report("recorder", 0, "running")
    assert [one["level"] for one in health.nodes()] == ["stale", "warn", "ok"]
    time.now = 6
    assert [one["level"] for one in health.nodes()] == ["stale"] * 3


def test_calls_are_not_doubled_and_do_not_pile_up(file):
    duties = Duties(file)
    for visit in [*range(100), 99]:
        duties.follow(replace(CALLING, visit=str(visit)))
    assert [call.kept.visit for call, _ in duties.calls()] == list(map(str, range(80, 100)))


def test_an_answer_closes_only_the_call_that_was_seen(file):
    duties, again = Duties(file), replace(CALLING, calls=("allergy", "asked"))
    duties.follow(CALLING)
    assert duties.answer("v", 1) and not duties.answer("v", 1)
    duties.follow(CALLING)  # The dialogue has yet to hear of it.
    assert reasons(duties) == []
    duties.follow(again)
    assert not duties.answer("v", 1) and reasons(duties) == [("asked",)]
    duties.follow(replace(again, call=Call.ANSWERED))
    assert reasons(duties) == []


def test_calls_and_the_pause_are_kept_on_disk_with_no_name_or_words(file):
    duties = Duties(file)
    duties.follow(CALLING)
    duties.pause(True)
    duties.save()
    assert "Ada" not in file.read_text()
    restarted = Duties(file)
    [(call, _)] = restarted.calls()
    assert (restarted.paused, call.reasons, call.kept.order) == (True, ("allergy",), (Line("tea"),))
    restarted.pause(False)
    restarted.answer("v", 1)
    restarted.save()
    assert not file.exists()


def test_forgetting_and_midnight_reach_the_calls_of_visits_that_are_over(file, time):
    duties = Duties(file, lambda: time.now)
    duties.follow(replace(CALLING, customer_id="ada", call=Call.NONE, calls=()))
    duties.follow(replace(CALLING, customer=""))  # "That's not me", but the turns still name her.
    duties.follow(other := replace(CALLING, visit="w", customer="Bo", customer_id="bo"))
    duties.follow(Snapshot())
    duties.erase({"ada"}.__contains__)
    (hers, _), (his, _) = duties.calls()
    assert "Ada" not in repr(hers) and his.whole == other
    assert (hers.whole.alert, hers.whole.order[0].note) == ("[name] can't have nuts", "for [name]")
    duties.save()
    assert "Bo" not in file.read_text()
    time.now += 24 * 3600
    duties.erase(pytest.fail)
    assert [(call.whole, call.reasons) for call, _ in duties.calls()] == [(None, ("allergy",))] * 2


@pytest.mark.parametrize("content", [b"", b"\xff", b'{"calls": 3}'])
def test_a_damaged_file_does_not_stop_the_pages(file, content):
    file.write_bytes(content)
    assert Duties(file).calls() == []
