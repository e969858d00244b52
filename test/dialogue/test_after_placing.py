"""What people say once their order is placed."""

import pytest

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.order import Status

PLACED = "a large latte | no | yes | Jon"
ENROLLED = f"{PLACED} | yes"
hybrid_only = pytest.mark.parametrize("cafe", ["hybrid"], indirect=True)


def statuses(cafe):
    return [order.status for order in cafe.store.orders()]


def test_say_that_again_repeats_the_statements_too(cafe):
    first = cafe.say(PLACED)
    assert "number is 1" in first.text
    assert cafe.say("say that again").text == cafe.say("pardon?").text == first.text
    assert [order.revision for order in cafe.store.orders()] == [1]


def test_the_number_is_told_on_request_and_the_question_stands(cafe):
    cafe.say(PLACED)
    for text in ("what's my number?", "I forgot my number", "which number am I"):
        reply = cafe.say(text)
        assert reply.text.startswith("Your pick-up number is 1.")
        assert reply.expects is Expects.CONSENT
    assert statuses(cafe) == [Status.PLACED]


def test_only_plain_words_cancel_a_placed_order(cafe):
    cafe.say(ENROLLED)
    for text in ("I forgot my wallet", "I'm leaving now", "I didn't get my order"):
        cafe.say(text)
    for text in ("can I cancel later?", "what if I want to cancel?", "did you cancel it?"):
        assert "haven't cancelled" in cafe.say(text).text
    assert statuses(cafe) == [Status.PLACED]
    cafe.say("please cancel it if you can")
    assert statuses(cafe) == [Status.CANCELLED]


@hybrid_only
@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("it's John", "John"),
        ("actually my name is Priya", "Priya"),
        ("my name is Jon Snow", "Jon Snow"),
        ("and I'm Bob", "Jon"),
    ],
)
def test_a_newly_enrolled_name_can_be_corrected(cafe, said, name):
    cafe.arrive("7")
    cafe.say(f"{ENROLLED} | {said}")
    assert [(one.name, one.orders) for one in cafe.store.customers()] == [(name, 1)]
    assert name in cafe.arrive("7").text


@hybrid_only
@pytest.mark.parametrize("said", ["I don't want a lid", "I don't need a bag"])
def test_refusing_a_lid_or_a_bag_leaves_the_drink_whole(cafe, said):
    cafe.say(f"{ENROLLED} | {said}")
    assert cafe.order == "1 latte large"
    assert cafe.visit.order[0].note != "a"
