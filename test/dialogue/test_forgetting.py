"""A customer asks to be forgotten, or asks what being remembered means."""

import pytest
from cafe import Cafe, conversation

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import (
    Arrived,
    CallStaff,
    Forget,
    Heard,
    Identified,
    ProfileLoaded,
    TimePassed,
)


@pytest.fixture(params=["rules", "hybrid"])
def cafe(request):
    counter = Cafe(request.param, "sqlite://")
    counter.enrol()
    yield counter
    counter.store.close()


def moves(reply):
    return [act.move for act in reply.acts]


def known(cafe):
    return [customer.name for customer in cafe.store.customers()]


def test_the_name_goes_and_the_order_in_hand_stays(cafe):
    cafe.arrive("7")
    question = cafe.say("a small tea, and please delete my data")
    assert (moves(question), question.expects) == ([Move.ASK_FORGET], Expects.CONFIRMATION)
    assert known(cafe) == ["Robin Vale"]
    turns = ["yes, forget me", "my usual", "I'm Robin", "no", "yes", "make that my usual"]
    replies = [cafe.hear(turn) for turn in turns]
    cafe.handle(Identified("7"))
    assert moves(replies[0]) == [Move.FORGOTTEN, Move.ASK_MORE] and known(cafe) == []
    assert not {Expects.NAME, Expects.CONSENT} & {reply.expects for reply in replies}
    assert "Robin" not in repr(replies) and (cafe.visit.name, cafe.visit.identity.face) == (
        None,
        None,
    )
    assert (cafe.order, cafe.visit.placed) == ("1 tea small", True)
    assert [order.customer for order in cafe.store.orders()] == [None, None]
    assert cafe.arrive("7").expects is Expects.ORDER


def test_a_hint_gets_the_question_and_leaves_the_order_alone(cafe):
    for hint in (
        "delete my stuff",
        "erase my past orders",
        "everything you have saved about me, delete it",
        "I'm not comfortable with you keeping my information, get rid of it",
        "I don't want you to know my usual",
    ):
        for before, order in (("hello", ""), ("a small tea | no", "1 tea small")):
            cafe.arrive("7")
            reply = cafe.say(f"{before} | {hint}")
            assert (moves(reply), cafe.order) == ([Move.ASK_FORGET], order), hint


@pytest.mark.parametrize("face", ["7", None])
def test_words_about_the_record_neither_change_nor_place_the_order(cafe, face):
    for text in ("drop my number", "cancel my loyalty thing", "delete my stuff", "keep my details"):
        cafe.arrive(face)
        cafe.say(f"a small tea | no | {text}")
        assert (cafe.order, cafe.visit.placement.confirmed.order) == ("1 tea small", ()), text


def test_words_about_the_order_still_reach_it(cafe):
    for text, order in (
        ("remove my croissant", "1 tea small"),
        ("you know me, drop the croissant", "1 tea small"),
        ("cancel my order", ""),
    ):
        cafe.arrive("7")
        reply = cafe.say(f"a small tea and a croissant | {text}")
        assert cafe.order == order and Move.ASK_FORGET not in moves(reply), text
    cafe.arrive("7")
    cafe.say("yes, you know me")
    assert cafe.visit.placed


def test_a_yes_to_forgetting_is_none_to_the_order(cafe):
    cafe.arrive("7")
    assert cafe.say("a small tea | no | forget me | yes").acts[-1].move is Move.READ_BACK
    assert not cafe.visit.placed


def test_someone_who_has_just_enrolled_may_take_it_back(cafe):
    cafe.arrive(None)
    cafe.say("a small tea | no | yes | Noor Haddad | yes")
    assert Move.FORGOTTEN in moves(cafe.tap("forget_me | yes"))
    assert known(cafe) == ["Robin Vale"]
    assert [order.status for order in cafe.store.orders()] == ["placed"] * 2


def test_only_a_clear_yes_erases(cafe):
    answers = ["no", "maybe", "yes, no wait", "forget it", "no, cancel", "yes but keep my usual"]
    for answer in [*answers, "no, don't forget me", "blorf"]:
        cafe.arrive("7")
        reply = cafe.say(f"a small tea | forget me | {answer}")
        assert (moves(reply), cafe.order) == ([Move.NOT_FORGOTTEN, Move.ASK_MORE], "1 tea small")
    cafe.arrive("7")
    assert moves(cafe.say("forget me | what would be erased?"))[-1] is Move.ASK_FORGET
    assert cafe.say("that's not me").expects is Expects.NAME
    cafe.say("yes")
    assert known(cafe) == ["Robin Vale"]


@pytest.mark.parametrize("before", ["hello", "my usual | Robin Vale", "my name is Robin Vale"])
def test_a_name_is_not_enough(cafe, before):
    cafe.arrive("another face")
    assert Move.FORGET_NEEDS_STAFF in moves(cafe.say(f"{before} | forget me"))
    assert cafe.staff_call.reason == "forget"
    cafe.tap("yes | forget_me | yes")
    assert known(cafe) == ["Robin Vale"]


@pytest.mark.parametrize("answered", [True, False])
def test_it_is_called_done_only_once_the_memory_has_answered(answered):
    core = conversation()
    core.handle(Arrived("visit", "7"))
    core.handle(ProfileLoaded("visit", 1, Profile("id", "Robin Vale")))
    core.handle(Heard("forget me"))
    assert core.handle(Heard("yes")) == [Forget("visit", 2, "id")]
    assert core.handle(TimePassed(9)) == []
    *calls, said = core.handle(ProfileLoaded("visit", 2, None) if answered else TimePassed(1))
    assert calls == [CallStaff("visit", "forget")] * (not answered)
    assert moves(said.reply)[0] is (Move.FORGOTTEN if answered else Move.NOT_SURE_FORGOTTEN)


def test_a_question_about_consent_is_answered_and_consent_is_asked_again(cafe):
    cafe.arrive("8")
    cafe.say("a small tea | no | yes | Noor")
    for question in ("who gets to see it?", "why", "yes but how long do you keep it", "is it safe"):
        assert moves(cafe.hear(question)) == [Move.TELL_PRIVACY, Move.ASK_CONSENT]
    for question in ("how much was that", "where do I wait?", "can you delete my data later?"):
        assert cafe.hear(question).expects is Expects.CONSENT
    assert known(cafe) == ["Robin Vale"]
    cafe.hear("sure, why not")
    assert known(cafe) == ["Noor", "Robin Vale"]


@pytest.mark.parametrize("answer", ["don't remember me", "no, why would you"])
def test_a_refusal_of_consent_calls_nobody(cafe, answer):
    cafe.arrive("8")
    reply = cafe.say(f"a small tea | no | yes | Noor | {answer}")
    assert (moves(reply)[0], cafe.staff_call) == (Move.WILL_NOT_REMEMBER, None)
