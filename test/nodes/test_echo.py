"""The robot must not take its own words for an order."""

import pytest

from barista_dialogue.nodes.adapters.echo import EchoGuard

MENU = (
    "Here is what we have for you this morning: espresso, americano, latte, cappuccino, flat "
    "white, mocha, tea, hot chocolate. What will it be?"
)


@pytest.fixture
def guard():
    guard = EchoGuard(characters_a_second=len(MENU) / 9)
    guard.robot_says(MENU, now=100)
    return guard


def test_only_what_is_said_after_a_nine_second_menu_is_heard(guard):
    assert guard.is_echo("mocha tea hot chocolate", 107)
    assert not guard.is_echo("tea please", 109.1)


def test_a_transcript_of_the_robots_last_words_may_arrive_late(guard):
    assert guard.is_echo("tea hot chocolate what will it be", 110)
    assert not guard.is_echo("tea hot chocolate what will it be", 112)


@pytest.mark.parametrize("answer", ["hot chocolate", "a hot chocolate for me please"])
def test_a_quick_answer_may_repeat_an_item(guard, answer):
    assert not guard.is_echo(answer, 109.5)


def test_a_second_reply_is_said_after_the_first(guard):
    guard.robot_says(MENU, now=101)
    assert guard.is_echo("yes", 117.9)
    assert not guard.is_echo("yes", 118.1)


def test_nothing_is_an_echo_before_the_robot_has_spoken():
    assert not EchoGuard(15).is_echo("what will it be", 0)


def test_sound_is_judged_by_when_it_was_captured(guard):
    guard.robot_says(MENU, now=120)
    assert [guard.talked_at(when) for when in (99.9, 100, 108.9, 109.1, 121)] == [0, 1, 1, 0, 1]


def test_the_robots_last_question_is_its_own_however_short():
    guard = EchoGuard(15)
    guard.robot_says("One latte. Anything else?", now=0)
    assert guard.quotes_robot("Anything else?", 2)
    assert not guard.quotes_robot("Nothing else.", 2)
    assert not guard.quotes_robot("Anything else?", -1)
