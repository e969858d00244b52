"""Phrasebook files."""

import pytest

from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.phrasebook import check_phrasebook, load_phrasebook

OWN = "version: 1\nmoves:\n  greet:\n    - Grüezi, {first}!\n  ask_name: Who's it for?\n"


@pytest.fixture
def load(tmp_path):
    def read(text):
        path = tmp_path / "phrasebook.yaml"
        path.write_bytes(text.encode())
        return load_phrasebook(path)

    return read


def test_the_shipped_file_has_every_move_and_passes_as_a_cafes_copy():
    assert all(load_phrasebook().wordings[move] for move in Move if move is not Move.CHECK)
    assert check_phrasebook(config_file("phrasebook.yaml"))[1] == []


def test_the_shipped_wording_is_spoken_where_no_own_one_fits(load):
    own, shipped, menu = load(OWN), load_phrasebook(), load_menu()
    assert own.render([Act(Move.GREET, name="Wren Okafor")], menu) == "Grüezi, Wren!"
    for act in (Act(Move.GREET), Act(Move.FAREWELL)):
        assert own.render([act], menu) == shipped.render([act], menu)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + OWN.replace("\n", "\r\n"),
        OWN.replace("\n", "  \n\n").rstrip(),
        OWN.replace("ü", "u\u0308"),
        OWN.replace("ask_name", "Ask Name").replace("{first}", "{First}").replace("moves", "MOVES"),
        OWN.replace("Who's it for?", ">\n    Who's it\n    for?"),
    ],
)
def test_the_way_it_is_saved_changes_nothing(load, saved):
    assert load(saved) == load(OWN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gret: Hello", "did you mean 'greet'"),
        ("greet: Hello {frist}", "did you mean 'first'"),
        ("greet: Hello {number}", "no slot of this move"),
        ("greet: Hello {first", "a brace is out of place"),
        ("greet: {first}", "in quotes"),
        ("read_back: Shall I place it?", "add {order}"),
    ],
)
def test_a_mistake_is_explained_by_line(load, line, message):
    with pytest.raises(BaristaError, match=f"phrasebook.yaml:3: .*{message}"):
        load(f"version: 1\nmoves:\n  {line}\n")
