"""What the pages make of topics that arrive late, out of order or not at all."""

from types import SimpleNamespace

import pytest
from barista_dialogue.web.alerts import Alerts
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.web.scene import Scene, SceneState, ShownReply


@pytest.fixture
def time():
    return SimpleNamespace(now=0.0)


@given(st.permutations(["serve", "say", "hear", "number"]))
def test_a_visit_is_shown_in_whatever_order_its_topics_arrive(order):
    scene, reply = Scene(lambda: 0.0), ShownReply("v", 1, "Which size?", "option")
    arguments = {"serve": ("v", False), "say": [reply], "hear": ["a latte"], "number": ("v", 7)}
    for method in order:
        scene.serve(scene.view().visit, paused=False)
        getattr(scene, method)(*arguments[method])
    scene.number("earlier", 3)
    assert scene.view() == SceneState(True, False, "v", reply, "a latte", 7)


@pytest.mark.parametrize("following", ["", "next"])
def test_nothing_of_a_visit_outlasts_it(following):
    scene, reply = Scene(lambda: 0.0), ShownReply("v", 1, "Hello, Ada!", "order", "Ada")
    scene.hear("I'm Ada")
    scene.serve("v", paused=False)
    scene.say(reply)
    scene.number("v", 7)
    scene.serve(following, paused=False)
    assert scene.view() == SceneState(online=True, visit=following)
    scene.say(reply)
    assert scene.view() == SceneState(online=True, visit=following)


def test_someone_who_is_forgotten_leaves_no_caption():
    scene = Scene(lambda: 0.0)
    scene.serve("v", paused=False)
    scene.say(ShownReply("v", 1, "Shall I erase it?", "confirmation", "Ada"))
    scene.hear("yes, erase Ada")
    scene.say(ShownReply("v", 2, "Done.", "order"))
    assert "Ada" not in repr(scene.view())


def test_words_that_opened_no_visit_are_not_shown_to_the_next_customer(time):
    scene = Scene(lambda: time.now)
    scene.hear("I'm Ada")
    time.now = 3
    scene.serve("v", paused=False)
    assert scene.view().heard == ""


def test_a_silent_dialogue_is_offline_until_it_speaks_again(time):
    scene = Scene(lambda: time.now)
    assert not scene.view().online
    scene.serve("v", paused=False)
    scene.say(ShownReply("v", 1, "Hello!", "order"))
    time.now = 6
    assert scene.view() == SceneState()
    scene.serve("v", paused=False)
    assert scene.view().reply.text == "Hello!"


def test_a_node_is_stale_before_its_first_report_and_after_its_last(time):
    alerts = Alerts(["dialogue", "memory"], lambda: time.now)
    alerts.report("memory", 1, "the disk is full")
    alerts.report("recorder", 0, "running")
    assert [one["level"] for one in alerts.health()] == ["stale", "warn", "ok"]
    time.now = 6
    assert [one["level"] for one in alerts.health()] == ["stale"] * 3


def test_calls_are_not_doubled_and_do_not_pile_up():
    alerts = Alerts([])
    for visit in [*range(100), 99]:
        alerts.call(str(visit), "asked")
    assert [call["visit"] for call in alerts.calls()] == [str(one) for one in range(80, 100)]
