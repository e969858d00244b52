"""Words that look like another edit than they are. `|` separates turns."""

import pytest
from cafe import Cafe, said

from barista_dialogue.domain.acts import Expects

MEAL, BOTH = "a small tea and a brownie", "1 tea small; 1 brownie"
OAT = "1 latte large oat milk"


@pytest.fixture
def cafe():
    counter = Cafe("hybrid", "sqlite://")
    yield counter
    counter.store.close()


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        (f"{MEAL} | I'll keep the tea", BOTH),
        (f"{MEAL} | keep the brownie off", "1 tea small"),
        (f"{MEAL} | just keep the brownie", "1 brownie"),
        (f"{MEAL} | take the brownie off the order", "1 tea small"),
        (f"{MEAL} | same again for my friend", "2 tea small; 2 brownie"),
        ("a small tea | a brownie | my wife will have the same", "2 tea small; 2 brownie"),
        (f"{MEAL} | another one", "1 tea small; 2 brownie"),
        (
            "two large lattes | three lattes and one mocha instead | small",
            "3 latte large; 1 mocha small",
        ),
        ("a large latte | a brownie and a mocha instead | small", "1 brownie; 1 mocha small"),
        ("two large lattes | only one with whole milk", "2 latte large"),
        ("a large latte | make it a tea, no, make it a mocha", "1 mocha large"),
        ("two large oat lattes | only one of them has oat milk", f"{OAT}; 1 latte large"),
        (
            "a large oat latte and a small oat mocha | only the latte is oat",
            f"{OAT}; 1 mocha small",
        ),
        (
            "a large latte and a small oat mocha | just the latte with oat milk too",
            f"{OAT}; 1 mocha small oat milk",
        ),
        ("Real or large, oat latte.", OAT),
    ],
)
def test_the_order(cafe, turns, order):
    assert cafe.say(turns).expects is not Expects.CHECK
    assert cafe.order == order


def test_what_is_kept_stays_and_may_get_a_note(cafe):
    assert "not_understood" not in said(cafe.say(f"{MEAL} | keep the brownie"))
    assert (
        cafe.say("that's all | yes and keep the brownie separate").expects is Expects.CONFIRMATION
    )
    assert (cafe.order, cafe.visit.order[1].note) == (BOTH, "separate")


@pytest.mark.parametrize(
    ("order", "words", "agreed"),
    [
        (MEAL, "take the brownie out of your bag", "1 tea small"),
        ("a small tea and two brownies", "put those brownies back", "1 tea small"),
        ("a brownie", "get the brownie out of the pram", ""),
        ("a small tea and a large mocha", "same again", "1 tea small; 2 mocha large"),
    ],
)
def test_what_may_mean_something_else_waits_for_a_yes(cafe, order, words, agreed):
    cafe.say(order)
    before = cafe.order
    assert cafe.say(words).expects is Expects.CHECK
    cafe.say("no")
    assert cafe.order == before
    cafe.say(f"{words} | yes")
    assert cafe.order == agreed


def test_an_edit_waits_for_a_yes_if_a_rival_reading_changes_nothing(cafe):
    assert "two large lattes?" in cafe.say("a large latte | we'll each have a scone").text
    cafe.say("no")
    assert cafe.order == "1 latte large"
