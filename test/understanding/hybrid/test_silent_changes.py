"""Words that look like another edit than they are. `|` separates turns."""

import pytest
from cafe import MENU, Cafe, said

from barista_dialogue.domain.acts import Expects
from barista_dialogue.files.menu import load_menu
from barista_dialogue.understanding import relabelling

MEAL, BOTH = "a small tea and a brownie", "1 tea small; 1 brownie"
SWEET = "a large latte with one sugar and a small tea with one sugar"
OAT = "1 latte large oat milk"
SHIPPED = load_menu(None)


@pytest.fixture
def cafe(request):
    counter = Cafe("hybrid", "sqlite://", menu=getattr(request, "param", MENU))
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
        (f"{MEAL} | I don't want to keep the brownie", "1 tea small"),
        (f"{MEAL} | no need to keep the brownie", "1 tea small"),
        (f"{MEAL} | I'm not going to keep the brownie", "1 tea small"),
        (f"{MEAL} | keep the brownie I don't want it", "1 tea small"),
        (f"{MEAL} | never mind, keep the brownie", BOTH),
        (f"{MEAL} | I don't want the tea, keep the brownie", "1 brownie"),
        (f"{MEAL} | take the brownie off the end", "1 tea small"),
        (f"{MEAL} for my wife | take the brownie off my wife's", "1 tea small"),
        ("three brownies | put that down by one", "2 brownie"),
        ("a small tea with sugar | take the sugar out of my wife's", "1 tea small"),
        ("a small tea and a large latte and another one the same", "1 tea small; 2 latte large"),
        (
            "a large latte and a small mocha for my wife and the same for my son",
            "1 latte large; 2 mocha small",
        ),
        (f"{MEAL} for my son | and the same for my daughter", "1 tea small; 2 brownie"),
        (f"{MEAL} | same for my wife | and the same for my son", "3 tea small; 3 brownie"),
        ("Real or large, oat latte.", OAT),
    ],
)
def test_the_order(cafe, turns, order):
    assert cafe.say(turns).expects is not Expects.CHECK
    assert cafe.order == order


@pytest.mark.parametrize("cafe", [SHIPPED], indirect=True)
@pytest.mark.parametrize(
    "words", ["just the tea with two sugars", "just in the tea add another sugar"]
)
def test_a_count_for_just_one_drink_leaves_the_others_alone(cafe, words):
    cafe.say(SWEET)
    latte = cafe.visit.order[0]
    cafe.say(words)
    assert (cafe.visit.order[0], cafe.visit.order[1].count("sugar")) == (latte, 2)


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
        (MEAL, "take the brownie off the top of the pram", "1 tea small"),
        ("two brownies", "take one brownie out of your bag", "1 brownie"),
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


@pytest.mark.parametrize(
    ("words", "instead"),
    [
        ("we'll each have a scone", "2 croissant"),
        ("give us each a scone", "2 croissant"),
        ("we'll have another scone", "1 croissant"),
    ],
)
def test_a_food_that_is_not_sold_is_no_further_drink(cafe, words, instead):
    assert "don't have scone" in cafe.say(f"two large lattes | {words}").text
    cafe.say("yes")
    assert cafe.order == f"2 latte large; {instead}"


@pytest.mark.parametrize("word", ["mate", "brew"])
def test_a_word_that_need_not_be_a_dish_leaves_another_as_it_is(cafe, word):
    cafe.say(f"a large tea | I'll have another {word}")
    assert cafe.order == "2 tea large"


def test_an_edit_waits_for_a_yes_if_a_rival_reading_changes_nothing(cafe, monkeypatch):
    monkeypatch.setattr(relabelling, "is_dish", lambda _: False)  # as for a food on no list
    assert "two large lattes?" in cafe.say("a large latte | we'll each have a scone").text
    cafe.say("no")
    assert cafe.order == "1 latte large"
