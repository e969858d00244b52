"""Reminders, waiting, and what is left of an order when the customer falls silent or goes."""

import pytest
from cafe import brief, said

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Ended

READ_BACK = "a large latte | that's all"
CONFIRMED = f"{READ_BACK} | yes"
ORDER = f"{CONFIRMED} | Noor Haddad"
ENDINGS = {
    "leaves": lambda cafe: cafe.leave(),
    "falls silent": lambda cafe: cafe.wait(61),
    "the next one comes": lambda cafe: cafe.arrive("9"),
    "the staff end it": lambda cafe: cafe.handle(Ended()),
}
any_ending = pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)


@pytest.mark.parametrize("answer", ["I'm here", "yes", "Yes, one second", "yeah, sorry"])
@pytest.mark.parametrize(
    ("face", "turns"),
    [
        ("8", ORDER),
        ("8", READ_BACK),
        ("7", "forget me"),
        ("7", "hello"),
        ("8", f"{ORDER} | no | cancel my order"),
    ],
    ids=["consent", "read-back", "erasing", "usual", "cancelling"],
)
def test_an_answer_to_the_reminder_is_none_to_the_question(cafe, face, turns, answer):
    cafe.enrol()
    cafe.arrive(face)
    question, before = cafe.say(turns), cafe.stored()
    reminder = cafe.wait(21)
    assert (reminder.text, reminder.expects) == ("Are you still there?", Expects.CHECK)
    assert said(cafe.hear(answer))[-1] == said(question)[-1]
    assert (cafe.known(), cafe.stored()) == (["Robin Vale"], before)


@pytest.mark.parametrize("answer", ["I'm here", "yes, one second", "yes, hang on"])
def test_saying_that_one_is_there_is_no_yes(cafe, answer):
    cafe.arrive("8")
    assert cafe.say(f"{ORDER} | {answer}").expects is Expects.CONSENT and cafe.known() == []


def test_after_the_reminder_a_yes_counts_again(cafe):
    cafe.arrive("8")
    cafe.say(ORDER)
    cafe.wait(21)
    cafe.tap("yes | yes")
    assert cafe.known() == ["Noor Haddad"]


@any_ending
def test_what_was_confirmed_goes_to_the_staff(cafe, end):
    cafe.say(CONFIRMED)
    end(cafe)
    assert cafe.stored() == [("check", "1 latte large")]


@any_ending
@pytest.mark.parametrize("turns", [READ_BACK, f"{CONFIRMED} | cancel my order"])
def test_what_was_not_confirmed_or_was_called_off_does_not(cafe, turns, end):
    cafe.say(turns)
    end(cafe)
    assert cafe.stored() == []


@any_ending
@pytest.mark.parametrize(
    ("change", "wish"),
    [("remove the croissant", "1 latte large soy milk"), ("cancel my order", "")],
)
def test_a_change_that_was_never_confirmed_is_shown_to_the_staff(cafe, change, wish, end):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say(f"yes | {change}")
    end(cafe)
    *_, stored = cafe.store.orders()
    assert cafe.stored()[-1] == ("check", "1 latte large soy milk; 1 croissant")
    assert brief(stored.wish) == wish


@pytest.mark.parametrize("plea", ["Hold on, give me a minute", "can I talk to a real person"])
def test_whoever_asks_for_time_or_help_gets_it_and_a_warning(cafe, plea):
    cafe.say(f"a large latte | {plea}")
    assert cafe.wait(260) is None
    assert said(cafe.wait(15)) == ["last_call", "still_there"]
    assert said(cafe.hear("yes")) == ["ask_more"] and cafe.order == "1 latte large"
    assert said(cafe.wait(300)) == ["order_dropped"] and cafe.visit is None
