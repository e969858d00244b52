"""Yes and no, names, questions and repairs."""

import pytest

from barista_dialogue.domain.acts import Expects

READ_BACK = "a small latte | that's all"


@pytest.mark.parametrize("answer", ["yep", "that's right", "sure, go ahead", "no, yeah, perfect"])
def test_a_clear_yes_confirms(cafe, answer):
    assert cafe.say(f"{READ_BACK} | {answer}").expects is Expects.NAME


@pytest.mark.parametrize(
    "answer",
    [
        "maybe",
        "yes, no, wait",
        "I guess",
        "not sure",
        "yes but make it large",
        "that's not right",
        "yes, if it's under two pounds",
        "I never said yes",
    ],
)
def test_a_hedged_or_mixed_answer_does_not(cafe, answer):
    cafe.say(f"{READ_BACK} | {answer}")
    assert cafe.visit.placement.confirmed.order == ()


@pytest.mark.parametrize(
    "answer", ["and a brownie", "it's freezing in here", "what?", "I'm in a hurry", "large please"]
)
def test_an_order_or_a_remark_is_no_name(cafe, answer):
    cafe.say(f"{READ_BACK} | yes | {answer}")
    assert cafe.visit.name is None


@pytest.mark.parametrize("name", ["Oyelaran", "Hazel Brown", "Siân O'Neill"])
def test_any_name_is_a_name(cafe, name):
    cafe.say(f"{READ_BACK} | yes | {name}")
    assert cafe.visit.name == name


@pytest.mark.parametrize(
    ("aside", "answer"),
    [
        ("what snacks do you have?", "croissant, blueberry muffin"),
        ("which milks are there?", "oat milk, soy milk or almond milk"),
        ("how much is a brownie?", "£2.70"),
        ("what's a mocha?", "coffee with chocolate"),
        ("what do you know about me?", "nothing stored"),
        ("where's the toilet?", "can't help"),
        ("sorry, say that again?", "Which size"),
    ],
)
def test_after_an_aside_the_robot_returns_to_its_question(cafe, aside, answer):
    reply = cafe.say(f"a latte | {aside}")
    assert answer in reply.text and reply.text.endswith("small, medium or large?")
    assert cafe.order == "1 latte"


def test_the_total_is_told(cafe):
    assert "£9.70" in cafe.say("two large lattes and a brownie | how much is that?").text


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("a small pumpkin latte", "don't have pumpkin latte"),
        ("a lemon cake", "sold out of lemon cake. Would you like a carrot cake"),
    ],
)
def test_what_cannot_be_had_is_never_swapped_silently(cafe, said, words):
    assert words in cafe.say(said).text and cafe.order == ""


def test_a_sold_out_option_brings_a_question_about_just_that(cafe):
    reply = cafe.say("a small latte with rice milk")
    assert "sold out of rice milk" in reply.text and "Which milk" in reply.text
    cafe.say("oat")
    assert cafe.order == "1 latte small oat milk"


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("are there nuts in the brownie?", "allergy"),
        ("my son's coeliac, what would suit him", "allergy"),
        ("can I talk to a person?", "asked"),
        ("blorf gnarp | zzk wub", "not_understood"),
    ],
)
def test_the_staff_are_called(cafe, said, reason):
    cafe.say(said)
    assert cafe.staff_call.reason == reason and cafe.order == ""


def test_a_regular_is_told_what_is_stored(cafe):
    cafe.enrol()
    cafe.arrive("7")
    reply = cafe.say("what do you know about me?")
    assert "your name, Robin Vale" in reply.text and reply.expects is Expects.USUAL


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        ("I'm Halise Nethermont.", "Halise Nethermont"),
        ("I'm Verric Zellrith", "Verric Zellrith"),
        ("My name is Doviro Quenstead.", "Doviro Quenstead"),
        ("I'm Ismuna Okeshaw.", "Ismuna Okeshaw"),
        ("I'm Not Sure", None),
        ("Large Latte", None),
    ],
)
def test_a_rare_full_name_is_taken_whole(cafe, answer, name):
    cafe.say(f"{READ_BACK} | yes | {answer}")
    assert cafe.conversation.visit.name == name
