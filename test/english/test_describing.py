"""How names and notes are said."""

import pytest
from cafe import MENU

from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.english.describing import describe_order
from barista_dialogue.english.serving import is_impersonal


@pytest.mark.parametrize(
    ("name", "say", "words"),
    [
        ("Ham and Cheese Toastie", "", "two ham and cheese toasties"),
        ("FLAT WHITE", "", "two flat whites"),
        ("Earl Grey Tea", "", "two Earl Grey Teas"),
        ("Victoria sponge", "", "two Victoria sponges"),
        ("BLT", "", "two BLTs"),
        ("Cream Tea", "Cream Tea", "two Cream Teas"),
    ],
)
def test_a_name_keeps_its_capitals_unless_every_word_is_common(name, say, words):
    menu = Menu({name: Item(name, Kind.SNACK, say=say)})
    assert describe_order((Line(name, quantity=2),), menu) == words


def test_only_a_note_about_serving_or_options_is_impersonal():
    assert all(is_impersonal(note, MENU) for note in ("extra hot", "no milk", "2 extra shots"))
    assert not any(is_impersonal(n, MENU) for n in ("no nuts", "gluten free", "for my gout", "🥜"))
