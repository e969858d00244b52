"""Simulated errors come at the rates that were set."""

import random

import pytest
from cafe import CAMPUS

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.files.menu import load_menu
from barista_dialogue.study.induced_errors import ErrorRates, misrecognise, misremember

ARRIVALS = 10_000
ENROLLED = ["41", "52", "63"]
USUAL = (Line("latte", options={"size": "small"}), Line("croissant", Kind.SNACK))
REGULAR = Profile("id", "Odalys Brandvold", USUAL)


def arrivals(face, rates, seed=0):
    rng = random.Random(seed)
    return [misrecognise(face, ENROLLED, rates, rng) for _ in range(ARRIVALS)]


def near(rate):
    return pytest.approx(rate, abs=0.02 if 0 < rate < 1 else 0)


@pytest.mark.parametrize("rate", [0, 0.5, 0.9, 1])
def test_regulars_are_identified_at_the_rate_or_else_unknown(rate):
    seen = arrivals("41", ErrorRates(identification=rate, false_alarm=0.5))
    assert seen.count("41") / ARRIVALS == near(rate)
    assert set(seen) <= {"41", None}


@pytest.mark.parametrize("face", ["new", None])
@pytest.mark.parametrize("rate", [0, 0.1, 0.5, 1])
def test_newcomers_are_taken_for_decoys_at_the_rate(face, rate):
    seen = arrivals(face, ErrorRates(identification=0.5, false_alarm=rate))
    assert sum(one != face for one in seen) / ARRIVALS == near(rate)
    assert all(one == face or one.startswith("decoy:") for one in seen)


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_usuals_are_misremembered_at_the_rate_as_drinks_that_can_be_served(rate):
    menu, rng = load_menu(), random.Random(0)
    recalled = [misremember(REGULAR, menu, rate, rng).usual for _ in range(ARRIVALS)]
    wrong = [usual for usual in recalled if usual != USUAL]
    assert len(wrong) / ARRIVALS == near(rate)
    for drink, snack in wrong:
        assert drink.item != "latte" and menu.serves(drink) and not menu.missing(drink)
        assert snack == USUAL[1]


def test_a_wrong_drink_comes_in_one_of_its_own_sizes():
    rng = random.Random(0)
    drinks = [misremember(REGULAR, CAMPUS, 1, rng).usual[0] for _ in range(100)]
    assert len({drink.item for drink in drinks}) == 5
    assert all(CAMPUS.serves(drink) and CAMPUS.total((drink,)) for drink in drinks)


def test_a_seed_repeats_the_errors():
    rates = ErrorRates(false_alarm=0.5)
    assert arrivals("new", rates, 1) == arrivals("new", rates, 1) != arrivals("new", rates, 2)


def test_no_error_is_made_with_nothing_to_confuse():
    rng = random.Random(0)
    assert misrecognise("new", [], ErrorRates(false_alarm=1), rng) == "new"
    assert misremember(REGULAR, Menu({"latte": Item("latte", Kind.DRINK)}), 1, rng) == REGULAR


def test_a_rate_outside_0_to_1_is_refused():
    with pytest.raises(BaristaError, match="false alarm rate must be from 0 to 1"):
        ErrorRates(false_alarm=2)
