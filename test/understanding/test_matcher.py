"""Finding the menu in an utterance."""

import pytest
from cafe import MENU

from barista_dialogue.english.alternatives import alternatives
from barista_dialogue.english.text import split_words, spoken
from barista_dialogue.english.words import number
from barista_dialogue.files.menu import load_menu
from barista_dialogue.understanding.lexicon import key_of
from barista_dialogue.understanding.matcher import Fit, Matcher

MATCHER = Matcher(MENU)


def items(text):
    return [(m.items, m.fit) for m in MATCHER.find(split_words(text)) if m.items]


@pytest.mark.parametrize(
    ("text", "found", "fit"),
    [
        ("two FLAT-WHITES", ("flat white",), Fit.EXACT),
        ("an iced latté", ("iced latte",), Fit.EXACT),
        ("a muffin", ("blueberry muffin", "bran muffin"), Fit.PART),
        ("a capuchino", ("cappuccino",), Fit.MISSPELT),
        ("a flat wide", ("flat white",), Fit.SOUND_ALIKE),
        ("a couple of croissants", ("croissant",), Fit.EXACT),
    ],
)
def test_a_mention_is_found_with_how_well_it_fits(text, found, fit):
    assert items(text) == [(found, fit)]


@pytest.mark.parametrize(
    "text", ["a matcha", "a small cup", "where is the station", "thank you very much"]
)
def test_other_words_are_not_repaired_into_the_menu(text):
    assert items(text) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("twenty five percent", "25 percent"), ("twelve oz", "12 ounce"), ("non fat", "nonfat")],
)
def test_ways_of_writing_a_name_share_a_key(one, other):
    assert key_of(one.split()) == key_of(other.split())


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("a couple of", 2),
        ("half a dozen", 6),
        ("twenty one", 21),
        ("another two", 2),
        ("big", None),
    ],
)
def test_number_words(words, value):
    assert number(words.split()) == value


def test_a_name_does_not_sound_like_an_item_together_with_the_word_before_it():
    assert Matcher(load_menu()).find(split_words("My name is Cadys Tarnvane")) == []


def test_alternatives_are_of_the_same_sort_and_on_sale():
    assert alternatives(MENU, "lemon cake") == ("carrot cake",)
    assert alternatives(MENU, "a bicycle") == ()


def test_a_speech_engine_gets_no_markup_and_no_api_call():
    assert spoken("api_call getName Hi \\pau=9\\ <b>, it's $3") == "Hi pau=9 b, it's $3"
