"""Who can read what is made of a recording, what pseudonyms leave, and what customers are told."""

import os

import pytest
from bags import ENROL, record

from barista_dialogue.bags.pseudonyms import UNKNOWN, Pseudonyms
from barista_dialogue.bags.recordings import Recordings

RECORDED = "Visits here are recorded"


@pytest.fixture
def _everyone_may_read():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(*paths):
    return [path.name for path in paths if path.stat().st_mode & 0o077]


@pytest.mark.usefixtures("_everyone_may_read")
def test_names_and_transcripts_are_for_their_owner_alone(barista, tmp_path):
    bag, out = tmp_path / "bag", tmp_path / "out"
    for folder in (bag, out):
        folder.mkdir()
    (out / "turns.csv").write_text("of an earlier report")
    record(bag, ("7", ENROL.format("Robin Vale")))
    for command in (
        ("report", bag, "--no-plots", "--out", out),
        ("bag", "labels", bag, "--out", out / "labels.csv"),
        ("bag", "export", bag, "--out", tmp_path / "new/corpus.txt"),
        ("replay", bag, "--turns", out / "replayed.csv"),
    ):
        assert barista(*command)[0] == 0
    made = [bag, *bag.glob("*.mcap"), *out.iterdir(), *tmp_path.glob("new/*"), tmp_path / "new"]
    assert (len(made), open_to_others(*made)) == (13, [])


@pytest.mark.usefixtures("_everyone_may_read")
def test_so_is_kept_audio_and_a_folder_with_other_files_is_left_as_it_is(tmp_path):
    audio = pytest.importorskip("barista_dialogue.speech.audio", exc_type=ImportError)
    own, shared = tmp_path / "own", tmp_path / "shared"
    own.mkdir()
    (shared / "menus").mkdir(parents=True)
    for folder in (own, shared):
        audio.make_folder(folder)
        audio.write_sound(folder / "a.flac", [0.0] * 100)
    assert open_to_others(own, own / "a.flac", shared, shared / "a.flac") == ["shared"]


def test_no_name_is_left_even_if_it_is_also_a_word_or_was_said_in_passing(tmp_path):
    shown = {
        "my friend Max Born": "my friend Person1",
        "max born's here, and so is max": "Person1's here, and so is Person1",
        "tell will page": "tell Person2",
        "page, will": "Person2, will",
        "it is for Will": "it is for Person2",
        "Will you wait? I will": "Will you wait? I will",
        "one for will": "one for Person2",
        # Nobody here gave these names.
        "Sarah wants a tea, and so does oluwaseun": "[name] wants a tea, and so does [name]",
        "it's jennifer's": "it's [name]'s",
        "a latte for my friend bill": "a latte for my friend [name]",
        "can I have the bill": "can I have the bill",
        "is Grace in, or Dr Church, or tom baker?": "is [name] in, or Dr [name], or [name]?",
        "Um, I'd like an Oat Latte and a capuccino": "Um, I'd like an Oat Latte and a capuccino",
    }
    visits = [("1", ENROL.format("Max Born")), ("2", ENROL.format("Will Page")), ("3", "hello")]
    recordings = Recordings([record(tmp_path / "bag", *visits, menu=None)], pytest.fail)
    pseudonyms, (*_, other) = Pseudonyms(recordings), recordings.visits()
    assert {said: pseudonyms.text(said, other) for said in shown} == shown
    for visit in recordings.visits():  # The robot's own words are whole.
        assert UNKNOWN not in repr(pseudonyms.visit(visit))


@pytest.mark.parametrize("recorded", [True, False])
def test_what_the_robot_says_is_kept_is_true_of_the_recording(replay, tmp_path, recorded):
    visits = [
        ("6", "a small tea | no | yes | my name is Imke Dunmore | no"),
        ("7", ENROL.format("Robin Vale")),
        ("7", "forget me | yes"),
        ("8", "what do you know about me?"),
        ("9", "forget me"),
    ]
    bag = record(tmp_path / "bag", *visits, recorded=recorded)
    last = [visit.turns[-1].reply for visit in Recordings([bag], lambda _: None).visits()]
    assert [reply.count(RECORDED) for reply in last] == [recorded, 0, *[recorded] * 3]
    assert ("I have nothing stored" in last[3]) is not recorded
    assert replay(bag)["changed"] == 0
