"""A small generated data set, and the command to run on it."""

import pytest

from barista_dialogue.research.corpus.generator import Recipe, write_corpus
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.tasks import TASKS, Size


@pytest.fixture(scope="session")
def small_data(tmp_path_factory):
    """A folder with B7, PB8 and PBPI8 at 40 dialogues."""
    folder = tmp_path_factory.mktemp("small-data")
    tasks = [TASKS[name] for name in ("B7", "PB8", "PBPI8")]
    list(write_corpus(tasks, Recipe(datasets_menu(), Size(40)), folder))
    return folder
