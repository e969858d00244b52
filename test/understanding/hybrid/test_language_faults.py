"""Talk that is no answer, refusals, repetitions, references and names. `|` separates turns."""

import pytest

from barista_dialogue.domain.acts import Expects

READ_BACK = "a large latte | that's all"
PLACED = f"{READ_BACK} | yes | Robin Vale"


@pytest.mark.parametrize("lead", [READ_BACK, PLACED, f"{PLACED} | no"])
@pytest.mark.parametrize(
    "aside",
    [
        "turn the radio down to 4 please",
        "it was a good fit",
        "i believe he can do it",
        "yeah ok dad I'll phone you from the bus",
        "no Priya we need three more desks upstairs",
        "put that muffin back Alfie",
    ],
)
def test_talk_that_is_no_answer_changes_nothing(cafe, lead, aside):
    cafe.arrive("7")
    expects, stored = cafe.say(lead).expects, cafe.stored()
    cafe.say(aside)
    assert (cafe.order, cafe.visit.expects) == ("1 latte large", expects)
    assert (cafe.stored(), cafe.known()) == (stored, [])


def test_talk_to_someone_else_gets_no_reply_and_calls_nobody(cafe):
    cafe.say(READ_BACK)
    for aside in ("Oscar come away from the door", "hang on mum I'll ring you after") * 2:
        assert (cafe.hear(aside), cafe.staff_call) == (None, None)
    assert cafe.say("yes").expects is Expects.NAME


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("a large latte, no nuts please", "1 latte large"),
        ("My friend hates oat milk. I'll have a small latte", "1 latte small"),
        ("Two croissants. Two croissants.", "2 croissant"),
        ("Can I get two | large lattes", "2 latte large"),
        ("how much is a large americano? | and a small?", ""),
        (
            "a small latte for my brother and i'll have a large mocha | can you put caramel in his",
            "1 latte small caramel; 1 mocha large",
        ),
        (
            "my aunt would like a small tea and I'll have a large mocha | put soy milk in hers",
            "1 tea small soy milk; 1 mocha large",
        ),
        ("there are two of us, a brownie each", "2 brownie"),
        ("a tea and a latte, large and small respectively", "1 tea large; 1 latte small"),
        ("two brownies and a croissant | double the brownies", "4 brownie; 1 croissant"),
        ("a small tea, a small latte and a brownie | lose both drinks", "1 brownie"),
        ("please one small chocolate hot", "1 hot chocolate small"),
        ("a meaty um tea", "1 tea medium"),
        ("a small d calf latte", "1 latte small decaf"),
    ],
)
def test_the_order_is_what_was_meant(cafe, turns, order):
    cafe.say(turns)
    assert cafe.order == order


def test_a_refused_default_splits_a_line_and_adds_no_cup(cafe):
    cafe.say("two small teas, one with soy milk and one without milk")
    assert sorted(line.options["milk"] == "soy milk" for line in cafe.visit.order) == [False, True]
    assert [line.quantity for line in cafe.visit.order] == [1, 1]


def test_a_placed_drink_goes_up_a_size(cafe):
    cafe.arrive("7")
    cafe.say("a small tea | that's all | yes | Robin | no")
    cafe.say("sorry that tea i just ordered can you take it up a size | yes")
    assert cafe.stored() == [("placed", "1 tea medium")]


@pytest.mark.parametrize(
    ("turns", "name"),
    [
        ("Carrie | yes | No, it's spelled K-E-R-R-Y", "Kerry"),
        ("It's for Dr Patel | yes", "Dr Patel"),
        ("Kit | yes", "Kit"),
    ],
)
def test_the_name_is_stored_as_it_was_given(cafe, turns, name):
    cafe.arrive("7")
    cafe.say(f"{READ_BACK} | yes | {turns}")
    assert cafe.known() == [name]
