"""One recogniser for all the tests that hear, and a sound card."""

import sys

import pytest
from sound_card import SoundCard

from barista_dialogue.files.menu import load_menu
from barista_dialogue.speech.recogniser import Recogniser


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser(load_menu(None), device="cpu")


@pytest.fixture
def sound_card(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", card := SoundCard())
    return card
