"""The staff's sold-out switches."""

import pytest
from cafe import Cafe, said

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Restocked


@pytest.fixture
def cafe():
    counter = Cafe("rules", "sqlite://")
    yield counter
    counter.store.close()


def switch(cafe, *names):
    cafe.sold_out = tuple(sorted(names))
    return cafe.handle(Restocked(cafe.sold_out))


def stored(cafe):
    return [[(line.quantity, line.item) for line in one.order] for one in cafe.store.orders()]


def test_a_switch_holds_from_the_start_of_a_visit_and_can_be_undone(cafe):
    cafe.sold_out = ("brownie",)
    assert "sold out of brownie" in cafe.hear("a brownie").text
    switch(cafe)
    cafe.hear("a brownie")
    assert cafe.order == "1 brownie"


def test_a_yes_to_a_read_back_with_a_sold_out_item_places_nothing(cafe):
    cafe.say("a small tea and two bran muffins | no")
    cafe.sold_out = ("bran muffin",)
    assert cafe.hear("yes").text == (
        "Sorry, we're sold out of bran muffin. Would you like a blueberry muffin instead?"
    )
    assert "two blueberry muffins" in cafe.hear("yes").text
    cafe.say("yes | Robin")
    assert stored(cafe) == [[(1, "tea"), (2, "blueberry muffin")]]


def test_a_confirmed_order_that_is_not_yet_stored_is_read_back_again(cafe):
    cafe.say("a small tea and a brownie | no | yes")
    switch(cafe, "brownie")
    assert cafe.hear("no").expects is Expects.CONFIRMATION
    assert (cafe.order, stored(cafe)) == ("1 tea small", [])


@pytest.mark.parametrize(
    ("order", "gone", "answer", "result"),
    [
        ("a small oat latte", "oat milk", "soy", "1 latte small soy milk"),
        ("a small latte", "whole milk", "soy", "1 latte small soy milk"),
        ("a small latte", "small", "large", "1 latte large"),
        ("a small latte with vanilla and caramel", "vanilla", "no", "1 latte small caramel"),
    ],
)
def test_a_sold_out_option_is_asked_about(cafe, order, gone, answer, result):
    cafe.say(f"{order} | no")
    news = switch(cafe, gone)
    assert news.text.startswith(f"Sorry, we're sold out of {gone}. Which")
    assert gone not in [button.value for button in news.choices]
    assert (cafe.hear(answer).expects, cafe.order) == (Expects.CONFIRMATION, result)


def test_an_item_goes_with_the_last_value_of_a_required_group(cafe):
    cafe.say("a latte")
    assert "sold out of latte" in switch(cafe, "small", "medium", "large").text
    assert cafe.order == ""


def test_the_usual_on_offer_changes(cafe):
    cafe.enrol()
    cafe.arrive("7")
    assert switch(cafe, "mocha") is None
    assert switch(cafe, "croissant").text.endswith("Your usual: a large latte with soy milk?")
    assert switch(cafe, "soy milk").expects is Expects.ORDER
    assert "no usual" in cafe.hear("my usual").text
    assert (cafe.arrive("7").expects, len(stored(cafe))) == (Expects.ORDER, 1)


def test_a_placed_order_stands_but_does_not_grow(cafe):
    cafe.say("a small latte and a brownie | no | yes | no")
    assert switch(cafe, "brownie", "whole milk") is None
    assert "sold out of brownie" in cafe.hear("another brownie").text
    cafe.say("no | also a croissant | yes")
    assert stored(cafe) == [[(1, "latte"), (1, "brownie"), (1, "croissant")]]


def test_a_change_that_sells_out_does_not_cancel_the_placed_order(cafe):
    cafe.say("a brownie | no | yes | no | swap the brownie for a croissant")
    assert "sold out of croissant" in switch(cafe, "croissant").text
    assert [order.status for order in cafe.store.orders()] == ["placed"]
    assert cafe.order == "1 brownie"


def test_taking_a_change_back_brings_nothing_sold_out_back(cafe):
    cafe.say("a brownie and a croissant | remove the brownie")
    switch(cafe, "brownie")
    assert "sold out of brownie" in cafe.hear("undo").text
    assert cafe.order == "1 croissant"


def test_what_is_offered_instead_follows_from_the_latest_switch(cafe):
    cafe.say("a small latte and a brownie")
    drinks = switch(cafe, "latte").acts[-1].choices
    snacks = switch(cafe, "latte", "brownie").acts[-1].choices
    assert snacks and set(snacks).isdisjoint(drinks)
    assert cafe.tap("no").acts[-1].choices == drinks


def test_a_default_that_sells_out_between_the_yes_and_the_name_is_asked_about(cafe):
    cafe.say("a small tea | that's all | yes")
    cafe.sold_out = ("whole milk",)
    assert said(cafe.hear("Robin")) == ["sold_out", "ask_option"]
    assert cafe.stored() == []
