"""A command that is denied changes nothing, whatever the model. `|` separates turns."""

import pytest
from cafe import Cafe

from barista_dialogue.domain.order import Status
from barista_dialogue.english.denials import without_denials

BOTH = "1 tea small; 1 brownie"


@pytest.fixture(params=["rules", "hybrid"])
def cafe(request):
    counter = Cafe(request.param, "sqlite://")
    counter.say("a small tea and a brownie")
    yield counter
    counter.store.close()


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("don't remove the brownie", BOTH),
        ("do not change the tea", BOTH),
        ("I didn't say cancel the order", BOTH),
        ("I never said cancel it", BOTH),
        ("I wouldn't want to cancel the order", BOTH),
        ("I don't want to start over", BOTH),
        ("cancel the order, no, keep it", BOTH),
        ("cancel the, no, keep everything", BOTH),
        ("cancel, actually keep the order", BOTH),
        ("I spilt the last one on my jumper", BOTH),
        ("we've knocked the last one over", BOTH),
        ("don't take the brownie off, remove the tea", "1 brownie"),
        ("remove the brownie | no, don't remove the brownie", BOTH),
        ("remove the brownie | I didn't mean to take it off", BOTH),
        ("remove the brownie | never mind, put the brownie back", BOTH),
        ("remove the brownie | yes keep it like that", "1 tea small"),
        ("remove the brownie | no, keep it off", "1 tea small"),
        ("remove the brownie | that's it, keep the change", "1 tea small"),
        ("did I say small? make the tea large", "1 tea large; 1 brownie"),
        ("remove the brownie | I don't want the brownie back", "1 tea small"),
        ("remove the brownie | how much is it with the brownie back on", "1 tea small"),
    ],
)
def test_the_order(cafe, turns, order):
    cafe.say(turns)
    assert cafe.order == order


@pytest.mark.parametrize("cafe", ["hybrid"], indirect=True)
@pytest.mark.parametrize("words", ["I decided against the brownie", "eighty six the brownie"])
def test_a_removal_in_rare_words_is_no_story(cafe, words):
    cafe.say(words)
    assert cafe.order == "1 tea small"


@pytest.mark.parametrize(
    "words",
    [
        "why don't you remove the brownie",
        "you didn't remove the brownie",
        "I don't want the brownie",
        "I don't take sugar",
        "don't forget the oat milk",
        "cancel the brownie but keep the order",
        "a brownie, don't cut it",
        "cancel it, no, don't make it",
        "cancel it, I can't wait, it's fine",
        "cancel the order, no kidding",
        "cancel the no foam one, keep it simple",
        pytest.param("cancel it " + "no just kidding " * 60, id="long"),
        "cancel the order, it's fine",
        "take the brownie off, no, leave it off",
        "take the vanilla out, actually it's fine without",
        "never mind, cancel it",
    ],
)
def test_these_are_meant(words):
    assert without_denials(words) is None


@pytest.mark.parametrize(
    ("answer", "cancels"),
    [
        ("yes, cancel it", True),
        ("go ahead and cancel the order please", True),
        ("yep scrap that", True),
        ("scrap that", False),
        ("cancel it?", False),
        ("cancel it if it isn't made yet", False),
        ("yes cancel it, no wait, don't", False),
    ],
)
def test_the_verb_of_the_question_is_a_yes_to_cancelling(cafe, answer, cancels):
    assert cafe.say("that's all | yes | I'm Ann | cancel my order").acts[-1].key == "ask_cancel"
    cafe.hear(answer)
    assert (next(cafe.store.orders()).status is Status.CANCELLED) == cancels


def test_a_yes_to_cancelling_is_not_turned_into_a_no_by_a_denial_beside_it(cafe):
    cafe.say("that's all | yes | I'm Ann | cancel my order")
    assert "haven't cancelled" not in cafe.hear("yes, don't start it").text
