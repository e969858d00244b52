"""Ordering by touch alone."""

import pytest
from cafe import FLOW, MENU, PHRASEBOOK, Cafe

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.events import Arrived, Receipt, Tapped
from barista_dialogue.domain.touch import Touch


class Deaf:
    """In the place of both the model and a network's policy."""

    def interpret(self, *_):
        raise AssertionError("a tap reached the model")

    decide = interpret


@pytest.fixture
def cafe():
    counter = Cafe("rules", "sqlite://")
    yield counter
    counter.store.close()


def offered(reply):
    return [f"{button.touch.value} {button.value}".strip() for button in reply.choices]


def test_a_newcomer_enrols_and_returns_without_any_model(cafe):
    cafe.arrive("7")
    cafe.conversation.interpreter = cafe.conversation.policy = Deaf()
    sizes = cafe.tap("item latte")
    assert offered(sizes)[:3] == ["option small", "option medium", "option large"]
    assert offered(sizes)[3:] == ["back", "cancel", "staff"]
    read_back = cafe.tap("option large | option oat milk | item brownie | item brownie | no")
    assert cafe.order == "1 latte large oat milk; 2 brownie"
    assert [button.label for button in read_back.choices[:2]] == [
        "Yes, place it",
        "Change something",
    ]
    assert cafe.tap("yes | name  Robin\tVale ").expects is Expects.CONSENT
    assert offered(cafe.tap("yes")) == ["start", "forget_me", "cancel", "staff"]
    cafe.conversation = Cafe("rules", "sqlite://").conversation
    assert offered(cafe.arrive("7")) == ["yes", "no", "not_me", "forget_me", "staff"]
    assert "Thanks, Robin, your order is placed" in cafe.tap("yes").text
    assert cafe.order == "1 latte large oat milk; 2 brownie"


@pytest.mark.parametrize(
    ("taps", "order", "expects"),
    [
        ("item tea | option small | item brownie | remove 0", "1 brownie", "more"),
        ("item brownie | item brownie | no | remove 0", "", "order"),
        ("item tea | remove 0", "", "order"),
        ("item tea | option small | item tea | option large", "1 tea small; 1 tea large", "more"),
        ("item tea | option small | no | option large", "1 tea large", "confirmation"),
        ("item tea | option small | option small", "1 tea small", "more"),
        ("item tea | option soy milk | option small | option soy milk", "1 tea small", "more"),
        (
            "item mocha | option small | option vanilla | option caramel | option vanilla",
            "1 mocha small caramel",
            "more",
        ),
        (
            "item tea | option small | option rice milk | option oat milk",
            "1 tea small oat milk",
            "more",
        ),
        ("item lemon cake | item carrot cake", "1 carrot cake", "more"),
        ("item lemon cake | no", "", "order"),
        ("item brownie | no | no | no", "1 brownie", "confirmation"),
        ("item brownie | no | yes | no", "1 brownie", "nothing"),
        ("item brownie | cancel", "", "nothing"),
        ("no", "", "nothing"),
    ],
)
def test_taps_edit_the_order(cafe, taps, order, expects):
    cafe.arrive()
    assert (cafe.tap(taps).expects, cafe.order) == (expects, order)


def test_an_item_in_place_of_the_usual_and_not_me_and_the_staff(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.tap("item brownie")
    assert cafe.order == "1 brownie"
    assert cafe.tap("not_me").expects is Expects.NAME
    cafe.tap("staff")
    assert cafe.staff_call.reason == "asked"
    cafe.tap("name Noor | no | yes")
    assert [order.customer for order in cafe.store.orders()] == ["Robin Vale", None]


@pytest.mark.parametrize(
    "tap", ["item pizza", "option large", "remove 1", "remove -1", "remove x", "name Robin"]
)
def test_a_tap_on_nothing_is_dropped(cafe, tap):
    cafe.arrive()
    cafe.tap("item brownie")
    assert (cafe.tap(tap), cafe.order) == (None, "1 brownie")


def test_limits_hold_for_taps(cafe):
    cafe.arrive()
    assert "limit is 20" in cafe.tap(" | ".join(["item brownie"] * 21)).text
    assert "100 characters" in cafe.tap(f"no | yes | name {'n' * 101}").text
    with pytest.raises(LimitError):
        cafe.tap(f"name {'n' * 1001}")


def test_a_double_yes_never_gives_consent():
    core = Conversation(MENU, FLOW, PHRASEBOOK, Deaf())
    core.handle(Arrived("visit"))
    taps = [("item", "brownie"), ("no", ""), ("yes", ""), ("name", "Robin")]
    for turn, (touch, value) in enumerate(taps, 1):
        [request] = core.handle(Tapped("visit", turn, Touch(touch), value))
    again = Tapped("visit", 4, Touch.YES)
    assert core.handle(again) == []
    [said] = core.handle(Receipt("visit", request.request, 1))
    assert (said.reply.expects, said.reply.turn) == (Expects.CONSENT, 5)
    assert core.handle(again) == core.handle(Tapped("another", 5, Touch.YES)) == []
    assert core.visit.identity.consent == "unasked"


@pytest.mark.parametrize(
    ("taps", "order", "expects"),
    [
        ("item brownie | item tea | back", "1 brownie", "more"),
        ("item brownie | no | yes | back", "1 brownie", "more"),
        ("item brownie | no | yes | name Robin | back", "1 brownie", "name"),
        ("item brownie | item croissant | undo", "1 brownie", "more"),
        ("item brownie | item croissant | remove 0 | undo", "1 brownie; 1 croissant", "more"),
    ],
)
def test_each_question_has_a_way_back_and_each_edit_an_undo(cafe, taps, order, expects):
    cafe.arrive("7")
    assert (cafe.tap(taps).expects, cafe.order) == (expects, order)


def test_what_was_confirmed_and_then_gone_back_on_is_not_stored(cafe):
    cafe.arrive("7")
    cafe.tap("item brownie | no | yes | back")
    cafe.leave()
    assert cafe.stored() == []


def test_a_mistyped_name_is_mended_from_the_consent_question(cafe):
    cafe.arrive("7")
    cafe.tap("item brownie | no | yes | name Robni Vale | back | name Robin Vale | yes")
    assert (cafe.known(), cafe.stored()) == (["Robin Vale"], [("placed", "1 brownie")])


def test_the_usual_and_the_last_order_can_be_had_and_the_usual_set(cafe):
    cafe.enrol()
    cafe.arrive("7")
    assert "set_usual" not in offered(cafe.tap("no | usual | no | yes"))
    assert cafe.order == "1 latte large soy milk; 1 croissant"
    cafe.arrive("7")
    cafe.tap("item brownie | no | yes")
    cafe.arrive("7")
    assert (cafe.tap("last_order").expects, cafe.order) == ("confirmation", "1 brownie")
    assert "set_usual" not in offered(cafe.tap("yes | set_usual"))
    assert "Your usual: a brownie?" in cafe.arrive("7").text
