"""A café's rule for the usual."""

from dataclasses import replace

import pytest
from cafe import CAMPUS
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.domain.usual import whole_usual

LATTE = Line("latte", options={"size": "small", "milk": "whole milk"})
BROWNIE = Line("brownie", Kind.SNACK)
ORDERS = {
    "l": (LATTE,),
    "2": (replace(LATTE, quantity=2),),
    "h": (replace(LATTE, note="extra hot"),),
    "v": (replace(LATTE, note="very hot"),),
    "s": (Line("tea", options={"sweetening": "sugar"}),),
    "S": (Line("tea", options={"sweetening": "sugar"}, counts={"sugar": 2}),),
    "t": (Line("tea"),),
    "p": (LATTE, BROWNIE),
    "q": (BROWNIE, LATTE),
}


def usual(history, window=30, is_set=False):
    found = whole_usual([ORDERS[letter] for letter in history], window, is_set, CAMPUS)
    return next((letter for letter, order in ORDERS.items() if order == found), "")


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("", ""),
        ("lt", "t"),
        ("llt", "l"),
        ("llltt", "l"),
        ("l" * 30 + "tttt", "l"),
        ("l" * 30 + "ttttt", "t"),
        ("22l", "2"),
        ("SSs", "S"),
        ("pqt", "q"),
        ("hhl", "h"),
        ("llh", "l"),
        ("hvltt", "l"),
    ],
)
def test_the_most_frequent_whole_order_wins_and_recent_ones_count_more(history, expected):
    assert usual(history) == expected


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("lt", "l"),
        ("ltt", "l"),
        ("lttltt", "l"),
        ("l" + "tts" * 20, "l"),
        ("lttt", "t"),
        ("lssltttl", "t"),
        ("lpqp", "p"),
        ("hlll", "l"),
        ("hhhhl", "h"),
        ("lttt" + "ssl" * 20, "s"),
    ],
)
def test_one_that_was_set_holds_until_three_of_another_in_a_row(history, expected):
    assert usual(history, is_set=True) == expected


@given(st.text("".join(ORDERS), min_size=1), st.none() | st.integers(1, 5), st.booleans())
def test_the_usual_is_an_order_that_they_have_had(history, window, is_set):
    assert usual(history, window, is_set) in set(history if is_set else history[-(window or 0) :])
