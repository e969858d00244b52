"""Calls for the staff, and their taking over."""

from contextlib import closing

import pytest
from cafe import Cafe, said

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.edits import Add, Remove, Set
from barista_dialogue.domain.events import Browsed, Intervened
from barista_dialogue.domain.order import Choice
from barista_dialogue.domain.touch import Help

CALL = "can I talk to a member of staff"
SMALL = Set((0,), cups=1, options=(Choice("size", "small"),))


@pytest.fixture
def cafe():
    counter = Cafe("rules", "sqlite://")
    with closing(counter.store):
        counter.arrive("7")
        yield counter


def staff(cafe, kind, *edits, text="", age=0):
    return cafe.handle(Intervened(cafe.visit.id, cafe.visit.turn - age, Help(kind), text, edits))


@pytest.mark.parametrize("acts", [(), ("answer",), ("take_over",)])
def test_after_a_call_ordering_goes_on_and_only_five_silent_minutes_end_it(cafe, acts):
    cafe.say(f"a brownie | {CALL} | a croissant")
    for kind in acts:
        staff(cafe, kind)
    cafe.wait(299)
    assert cafe.order == "1 brownie; 1 croissant"
    cafe.wait(1)
    assert cafe.visit is None


def test_a_touch_that_answers_nothing_counts_as_presence(cafe):
    cafe.say("a brownie")
    for _ in range(20):
        assert (cafe.wait(15), cafe.handle(Browsed())) == (None, None)
    assert cafe.order == "1 brownie"
    cafe.wait(60)
    assert cafe.visit is None


def test_the_robot_only_relays_and_what_the_staff_place_is_marked_as_theirs(cafe):
    cafe.say("two large lattes | no")
    staff(cafe, "take_over")
    assert (cafe.say("yes | a brownie"), cafe.tap("yes"), cafe.stored()) == (None, None, [])
    assert staff(cafe, "say", text="One\tsmall {item}?").text == "One small {item}?"
    assert staff(cafe, "edit", SMALL).text == ""
    assert "pick_up" in said(staff(cafe, "place", text="no sesame"))
    [order] = cafe.store.orders()
    assert cafe.stored() == [("placed", "1 latte small; 1 latte large")]
    assert (order.by_staff, order.alert, cafe.known()) == (True, "no sesame", [])


def test_an_allergy_is_noted_while_the_staff_lead(cafe):
    cafe.say("a brownie")
    staff(cafe, "take_over")
    cafe.say("I'm allergic to peanuts")
    assert "peanuts" in cafe.visit.alert and cafe.staff_call.reason == "allergy"


def test_after_a_hand_back_the_changed_order_needs_the_customers_yes(cafe):
    cafe.say("two large lattes | no | yes | Robin Vale | no")
    staff(cafe, "take_over")
    staff(cafe, "edit", Add("brownie"))
    assert staff(cafe, "hand_back").expects is Expects.CONFIRMATION
    assert cafe.stored() == [("placed", "2 latte large")]
    cafe.say("yes")
    assert cafe.stored() == [("placed", "2 latte large; 1 brownie")]
    assert not next(cafe.store.orders()).by_staff


def test_acts_on_an_order_that_the_staff_have_not_seen_or_finished_are_dropped(cafe):
    cafe.say("a brownie")
    assert staff(cafe, "edit", Add("tea")) is staff(cafe, "place") is None
    staff(cafe, "take_over")
    staff(cafe, "edit", Add("tea"))
    for kind, edits, age in [
        ("edit", [Remove((0,))], 1),
        ("edit", [Remove((2,))], 0),
        ("place", [], 0),  # The tea has no size.
    ]:
        assert staff(cafe, kind, *edits, age=age) is None
    assert cafe.handle(Intervened("another", cafe.visit.turn, Help.SAY, "Hello")) is None
    assert (cafe.order, cafe.stored()) == ("1 brownie; 1 tea", [])


def test_a_placed_order_is_not_emptied(cafe):
    cafe.say("a brownie | no | yes | Robin Vale | no")
    staff(cafe, "take_over")
    staff(cafe, "edit", Remove((0,)))
    assert cafe.order == "1 brownie"
