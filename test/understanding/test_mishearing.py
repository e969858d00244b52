"""Names as a recogniser mishears them, and things that a menu really lacks."""

import random
from pathlib import Path

import pytest

from barista_dialogue.domain.interpretation import SURE
from barista_dialogue.english.mishearing import misheard
from barista_dialogue.english.text import split_words
from barista_dialogue.files.menu import load_menu
from barista_dialogue.understanding.hybrid.guesses import with_guesses
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.units import Role, units_of

HERE = Path(__file__).parent


def cases(half):
    """Each with its matcher, the name that is meant (None for a thing lacking) and the words."""
    for section in (HERE / "misheard.txt").read_text().split("\n[")[1:]:
        path, *lines = section.splitlines()
        matcher = Matcher(load_menu(HERE.parents[1] / path.rstrip("]")))
        for line in lines[half::2]:
            name, said = (None, line[2:]) if line[0] == "-" else line.split(": ")
            yield from ((matcher, name, one) for one in said.split(", "))


def taken_for(matcher, said, item=True):
    """The mentions and the confidence, if the tagger calls unknown all that has no mention."""
    words = split_words(said)
    units = units_of(words, matcher.find(words))
    for unit in units:
        named = unit.mention and (Role.ITEM if unit.mention.items else Role.OPTION)
        unit.role = named or (Role.UNKNOWN_ITEM if item else Role.UNKNOWN_OPTION)
    units, confidence = with_guesses(units, matcher)
    return [unit.mention for unit in units], confidence


def is_recovered(matcher, name, said):
    mentions, _ = taken_for(matcher, said, name in matcher.menu.items)
    return all(mention and name in mention.names for mention in mentions)


def is_repaired(matcher, said):
    """Whether nothing is left of which the robot would say that it has none."""
    mentions, _ = taken_for(matcher, said)
    return all(mentions) and any(one.fit in (Fit.MISSPELT, Fit.SOUND_ALIKE) for one in mentions)


@pytest.mark.parametrize(("half", "least", "most"), [(0, 0.94, 0.02), (1, 0.92, 0.04)])
def test_slips_are_recovered_and_other_products_are_left_alone(half, least, most):
    every = list(cases(half))
    slips = [is_recovered(*case) for case in every if case[1]]
    lacking = [is_repaired(matcher, said) for matcher, name, said in every if not name]
    assert sum(slips) >= least * len(slips)
    assert sum(lacking) <= most * len(lacking)


def test_the_slips_made_for_training_are_varied_and_mostly_recoverable():
    matcher, rng = next(cases(0))[0], random.Random(0)
    names = ("large", "medium", "caramel", "vanilla", "bagel", "americano", "brownie")
    slips = {(name, misheard(name, rng)) for name in names for _ in range(30)}
    assert len(slips) > 40
    assert any(" " in said for _, said in slips)
    assert sum(is_recovered(matcher, *slip) for slip in slips) > len(slips) / 2


@pytest.mark.parametrize(("said", "asks"), [("lodge", False), ("lurch", True), ("latte", False)])
def test_a_guess_that_is_only_near_is_asked_about(said, asks):
    mentions, confidence = taken_for(next(cases(0))[0], said, item=False)
    assert all(mentions)
    assert (confidence < SURE) == asks
