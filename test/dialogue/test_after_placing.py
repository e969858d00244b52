"""What people say once their order is placed."""

import pytest
from cafe import said

from barista_dialogue.dialogue.checks import proposal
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
    cafe.arrive("7")
    cafe.say(ENROLLED)
    for text in ("I forgot my wallet", "I'm leaving now", "I didn't get my order"):
        cafe.say(text)
    for text in ("can I cancel later?", "what if I want to cancel?", "did you cancel it?"):
        assert "haven't cancelled" in cafe.say(text).text
    assert statuses(cafe) == [Status.PLACED]
    cafe.say("please cancel it if you can | yes")
    assert statuses(cafe) == [Status.CANCELLED]


@hybrid_only
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("it's John", "John"),
        ("actually my name is Priya", "Priya"),
        ("my name is Jon Snow", "Jon Snow"),
        ("and I'm Bob", "Jon"),
    ],
)
def test_a_newly_enrolled_name_can_be_corrected(cafe, words, name):
    cafe.arrive("7")
    cafe.say(f"{ENROLLED} | {words}")
    assert [(one.name, one.orders) for one in cafe.store.customers()] == [(name, 1)]
    assert name in cafe.arrive("7").text


@hybrid_only
@pytest.mark.parametrize("words", ["I don't want a lid", "I don't need a bag"])
def test_refusing_a_lid_or_a_bag_leaves_the_drink_whole(cafe, words):
    cafe.arrive("7")
    cafe.say(f"{ENROLLED} | {words}")
    assert cafe.order == "1 latte large"
    assert cafe.visit.order[0].note != "a"


@pytest.mark.parametrize(
    "how", ["say remove the latte", "tap cancel", "tap remove 0", "say start over"]
)
@pytest.mark.parametrize(("answer", "status"), [("yes", "cancelled"), ("no", "placed")])
def test_a_placed_order_is_cancelled_only_on_a_yes(cafe, how, answer, status):
    cafe.arrive("7")
    cafe.say(ENROLLED)
    verb, _, words = how.partition(" ")
    question = getattr(cafe, verb)(words)
    assert (question.text, question.expects) == ("Shall I cancel order 1: a large latte?", "check")
    assert proposal(cafe.visit).order == () and statuses(cafe) == [Status.PLACED]
    cafe.hear(answer)
    cafe.leave()
    assert statuses(cafe) == [status]


@pytest.mark.parametrize("answers", ["maybe | maybe", "blorf | blorf", "what?", "make it small"])
def test_nothing_else_cancels_it(cafe, answers):
    cafe.arrive("7")
    cafe.say(f"{ENROLLED} | cancel my order | {answers}")
    assert statuses(cafe) == [Status.PLACED]


@pytest.mark.parametrize("status", [Status.MADE, Status.COLLECTED])
def test_what_is_made_is_the_staffs_to_cancel(cafe, status):
    cafe.arrive("7")
    cafe.say(ENROLLED)
    cafe.store.mark(next(cafe.store.orders()).id, status)
    assert said(cafe.say("cancel my order | yes"))[0] == "already_made"
    assert (cafe.staff_call.reason, cafe.order) == ("already_made", "1 latte large")
    cafe.leave()
    assert statuses(cafe) == [status]


@pytest.mark.parametrize("turns", ["no | never mind", "never mind", "no | nothing", "no | no"])
def test_a_change_that_is_taken_back_leaves_the_placed_order(cafe, turns):
    cafe.arrive("7")
    reply = cafe.say(f"{ENROLLED} | make it a mocha | {turns}")
    assert said(reply) == ["order_unchanged", "farewell"]
    cafe.leave()
    assert cafe.stored() == [("placed", "1 latte large")]


def test_a_note_outlasts_forgetting_while_the_order_is_being_made(cafe):
    cafe.arrive("7")
    cafe.say("a large latte, no nuts | no | yes | Jon | yes | forget me | yes")
    [stored] = cafe.store.orders()
    assert (cafe.known(), stored.status, stored.order[0].note) == ([], Status.PLACED, "no nuts")


def test_what_the_staff_have_voided_is_neither_read_back_nor_charged(cafe):
    cafe.arrive("7")
    cafe.say(ENROLLED)
    cafe.store.mark(order := next(cafe.store.orders()).id, Status.VOID)
    assert cafe.hear("how much is that?").text.startswith("The staff have voided your order")
    assert cafe.hear("and a brownie").text.startswith("Now it's a brownie, £2.70 in all.")
    cafe.hear("yes")
    assert cafe.visit.total.amount == next(cafe.store.orders()).total.amount == "2.70"
    cafe.store.mark(order, Status.VOID)
    assert "£2.00 in all" in cafe.hear("and a croissant").text
    cafe.store.mark(order, Status.PLACED)
    assert "£4.70" in cafe.hear("how much is that?").text
