"""Whole visits in the café's flow."""

from dataclasses import replace

import pytest
from cafe import FLOW, Cafe, Scripted, brief

from barista_dialogue.dialogue.checks import proposal
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.flow import FlowStep
from barista_dialogue.domain.interpretation import Interpretation, YesNo
from barista_dialogue.domain.order import Status


def moves(reply):
    return [act.move for act in reply.acts]


def test_a_newcomer_is_taken_through_every_step(cafe):
    replies = [cafe.arrive("7"), *map(cafe.hear, ["a latte", "large", "no", "yes", "Robin", "yes"])]
    assert [reply.expects.value for reply in replies] == [
        *("order", "option", "more", "confirmation", "name", "consent", "nothing")
    ]
    assert "£3.50" in replies[3].text and "number is 1" in replies[5].text
    [stored] = cafe.store.orders()
    assert brief(stored.order) == "1 latte large"


def test_steps_that_are_already_answered_are_skipped(cafe):
    reply = cafe.say("My name is Robin. A small tea, that's all | yes")
    assert moves(reply) == [Move.PICK_UP, Move.ASK_CONSENT]


def test_a_regular_is_offered_their_usual_and_a_yes_places_it(cafe):
    cafe.enrol()
    offer = cafe.arrive("7")
    assert offer.expects is Expects.USUAL and "Robin Vale" in offer.text
    assert moves(cafe.say("yes please")) == [Move.PICK_UP]
    assert cafe.order == "1 latte large soy milk; 1 croissant"


def test_a_usual_that_is_turned_down_is_not_ordered(cafe):
    cafe.enrol()
    cafe.arrive("7")
    assert cafe.say("no thanks").expects is Expects.ORDER
    cafe.say("a small tea")
    assert cafe.order == "1 tea small"


@pytest.mark.parametrize("answer", ["no thanks", "maybe", "I'm not sure"])
def test_without_a_clear_yes_nobody_is_remembered(cafe, answer):
    cafe.arrive("7")
    cafe.say(f"a small tea | no | yes | Robin | {answer}")
    assert not list(cafe.store.customers())
    assert cafe.arrive("7").expects is Expects.ORDER


def test_thats_not_me_finds_the_right_customer_by_name(cafe):
    cafe.enrol("7", "Robin Vale")
    cafe.enrol("8", "Noor Haddad", "a small mocha")
    cafe.arrive("7")
    assert cafe.say("that's not me").expects is Expects.NAME
    assert "small mocha" in cafe.say("Noor Haddad").text
    cafe.say("yes")
    assert {c.name: c.orders for c in cafe.store.customers()} == {"Noor Haddad": 2, "Robin Vale": 1}
    assert "Robin" in cafe.arrive("7").text


def test_a_stranger_inherits_nothing_of_the_last_customer(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.leave()
    cafe.arrive(None)
    reply = cafe.say("my usual")
    assert not {"Robin", "latte", "latte,"} & set(reply.text.split()) and cafe.order == ""
    assert [customer.orders for customer in cafe.store.customers()] == [1]


def test_a_changed_habit_wins_once_it_is_made_the_usual(cafe):
    cafe.enrol(order="a large soy latte")
    for _ in range(4):
        cafe.arrive("7")
        cafe.say("yes")
    cafe.arrive("7")
    cafe.say("no | a large almond latte | no | yes | make that my usual")
    cafe.arrive("7")
    assert brief(cafe.visit.usual) == "1 latte large almond milk"


@pytest.mark.parametrize("said", ["It's Robin.", "robin", "ROBIN!", "my name is Robin, thanks"])
def test_a_name_keeps_no_punctuation(cafe, said):
    cafe.say(f"a small tea | no | yes | {said}")
    assert cafe.visit.name == "Robin"


def test_a_change_after_placing_is_a_revision_once_confirmed(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say("yes | remove the croissant")
    assert brief(list(cafe.store.orders())[-1].order).endswith("croissant")
    assert moves(cafe.say("yes")) == [Move.CHANGE_PLACED]
    assert [brief(order.order) for order in cafe.store.orders()][1:] == ["1 latte large soy milk"]


def test_cancelling_a_placed_order_marks_it(cafe):
    reply = cafe.say("a small tea | no | yes | Robin | no | cancel my order | yes")
    assert Move.CANCELLED in moves(reply)
    assert [order.status for order in cafe.store.orders()] == [Status.CANCELLED]


def test_silence_brings_one_reminder_and_then_ends_the_visit(cafe):
    cafe.say("a latte")
    assert cafe.wait(19) is None
    assert moves(cafe.wait(2)) == [Move.ASK_OPTION]
    assert cafe.wait(30) is None and cafe.visit
    cafe.wait(10)
    assert cafe.visit is None and not list(cafe.store.orders())


def test_input_past_a_limit_changes_nothing(cafe):
    cafe.say("a small tea")
    with pytest.raises(LimitError, match="1,000"):
        cafe.hear("a latte " * 200)
    assert "limit is 20" in cafe.say("and 50 croissants").text
    assert cafe.order == "1 tea small"


def test_with_room_for_one_snack_a_second_replaces_it(tmp_path):
    cafe = Cafe("rules", tmp_path / "cafe.db", replace(FLOW, max_snacks=1))
    cafe.say("a small tea and a brownie | no | can I get a croissant?")
    assert cafe.order == "1 tea small; 1 croissant"


@pytest.mark.parametrize(
    "turns", ["how much is that?", "no | make it large, what's the total?", "no | what did I order"]
)
def test_no_reply_has_the_order_or_its_total_twice(cafe, turns):
    text = cafe.say(f"a small tea | {turns}").text
    assert (text.count(" tea"), text.count("£")) == (1, 1)


@pytest.mark.parametrize(
    ("said", "order"), [("forget my order", ""), ("don't cancel my order", "1 tea small")]
)
def test_cancelling_is_read_alike_by_every_model(cafe, said, order):
    cafe.say(f"a small tea | {said}")
    assert cafe.order == order


@pytest.mark.parametrize("between", ["how much is that", "pardon? | what's on the menu?"])
def test_undo_reaches_past_turns_that_changed_nothing(cafe, between):
    cafe.say(f"a small tea | a brownie | {between} | undo that")
    assert cafe.order == "1 tea small"


def test_a_flow_without_a_read_back_still_has_the_order_confirmed():
    cafe = Cafe("rules", "sqlite://", replace(FLOW, steps=frozenset({FlowStep.ORDER})))
    assert cafe.hear("a small tea").expects is Expects.CONFIRMATION and cafe.stored() == []
    cafe.hear("yes")
    assert cafe.stored() == [("placed", "1 tea small")]


@pytest.mark.parametrize(
    ("answer", "order"), [("yes", "1 brownie; 2 croissant"), ("no", "1 brownie")]
)
def test_an_edit_of_which_the_interpreter_is_unsure_is_asked_about(cafe, answer, order):
    edits = (Add("brownie"), Add("croissant", 2, confidence=0.3))
    cafe.conversation.interpreter = Scripted({"words": Interpretation(edits=edits)})
    assert cafe.hear("words").text == "Did you mean a brownie and two croissants?"
    assert brief(proposal(cafe.visit).order) == "1 brownie; 2 croissant"
    assert (cafe.hear(answer).expects, cafe.order) == (Expects.MORE, order)


def test_talk_that_is_not_meant_for_the_robot_gets_no_reply_and_is_no_failure(cafe):
    aside = Interpretation(YesNo.YES, addressed=False)
    cafe.conversation.interpreter = Scripted({"words": aside})
    assert cafe.say("a small tea | no | words | words | words") is None
    assert (cafe.staff_call, cafe.visit.expects) == (None, Expects.CONFIRMATION)


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("a small latte | I hate caramel | I don't like vanilla", "1 latte small"),
        ("a small latte and a croissant | take the croissant off", "1 latte small"),
        ("a small latte and a croissant | sorry, cancel the whole thing", ""),
        ("three small lattes, two with oat milk", "2 latte small oat milk; 1 latte small"),
        ("two small lattes | make one of them oat", "1 latte small oat milk; 1 latte small"),
    ],
)
def test_plain_wording_with_either_model(cafe, turns, order):
    cafe.say(turns)
    assert cafe.order == order


@pytest.mark.parametrize(
    ("turns", "note"),
    [
        ("a large latte, anything but soy milk", ""),
        ("a large latte, any milk except almond", ""),
        ("a large latte, never soy milk", ""),
        ("a large latte with oat milk | no oat milk", ""),
        ("a large latte, don't make it iced", ""),
        ("a large latte, don't make it too hot", "don't make it too hot"),
        ("a large latte but don't stir it", "don't stir it"),
    ],
)
def test_a_refusal_is_neither_dropped_nor_inverted(cafe, turns, note):
    cafe.say(turns)
    assert (cafe.order, cafe.visit.order[0].note) == ("1 latte large", note)


@pytest.mark.parametrize(
    ("answer", "name"), [("It's for Dr Patel", "Dr Patel"), ("Zed Quill", "Zed Quill")]
)
def test_a_name_is_kept_whole_and_alone(cafe, answer, name):
    cafe.say(f"a large latte | that's all | yes | {answer}")
    assert cafe.visit.name == name


def test_a_yes_with_a_plea_for_time_is_a_plea_for_time(cafe):
    assert cafe.say("a large mocha | yes, hold on a minute").acts[0].key == "take_your_time"
