"""One recogniser for all the tests that hear."""

import pytest

from barista_dialogue.files.menu import load_menu
from barista_dialogue.speech.recogniser import Recogniser


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser(load_menu(None), device="cpu")
