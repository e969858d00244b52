"""The official line format, as people really save it."""

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.dialogue import SILENCE, RecognitionLine
from barista_dialogue.research.corpus.reader import find_candidates, read_candidates, read_dialogues
from barista_dialogue.research.corpus.writer import write_dialogues

CLEAN = (
    "1 True , 7 , Zoë Vane Jr. , large , latte , doughnut\n"
    "2 Morning !\tThe usual , Zoë ?\n"
    f"3 {SILENCE}\tTake care !\n\n"
    "1 False , 0\n"
    "2 Tea .\tWho is it for ?\n"
    "3 False , 8 , Ash\n\n"
)


def saved(folder, text, name="corpus.txt"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def test_recognition_lines_are_input_and_turns_are_scored(tmp_path):
    regular, newcomer = read_dialogues(saved(tmp_path, CLEAN))
    assert regular.turns[0].recognition == RecognitionLine(
        True, "7", "Zoë Vane Jr.", ("large", "latte", "doughnut")
    )
    assert [turn.reply for turn in regular.turns] == ["The usual , Zoë ?", "Take care !"]
    assert newcomer.identity == RecognitionLine(False, "8", "Ash")


def test_writing_gives_back_what_was_read(tmp_path):
    write_dialogues(tmp_path / "copy.txt", read_dialogues(saved(tmp_path, CLEAN)))
    assert (tmp_path / "copy.txt").read_text(encoding="utf-8") == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n"),
        CLEAN.replace("\n\n", "\n").rstrip(),
        CLEAN.replace("\n", "\t\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("True , 7 ,", "TRUE,7,"),
        CLEAN.replace(SILENCE, ""),
        CLEAN.replace("ë", "e\N{COMBINING DIAERESIS}"),
    ],
)
def test_other_ways_of_saving_read_the_same(tmp_path, text):
    assert read_dialogues(saved(tmp_path, text, "other")) == read_dialogues(saved(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", ": the file holds no dialogues"),
        (CLEAN.encode("utf-16"), ": the file is not UTF-8"),
        ("Morning\tHello\n", ":1: a line must start with its number and a space, not with 'Morn"),
        ("1 a\tb\n3 c\td\n", ":2: the line is numbered 3; expected 2"),
        ("2 a\tb\n", ":1: the line is numbered 2; expected 1"),
        ("1 a\tb\tc\n", ":1: a turn has one tab"),
        ("1 a\t\n", ":1: the turn has no reply"),
        ("1 a    b\n", ":1: the dialogue has no turn"),
        ("1 True , 7\n2 a\tb\n", ":1: a recognition line reads"),
        (f"1 {'a' * 1001}\tb\n", ":1: the utterance .*1,000"),
        (f"1 a\t{'b' * 70_000}\n", ":1: a line must be under 65,536"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_fault_is_told_with_its_place(tmp_path, text, message):
    with pytest.raises(BaristaError, match=f"corpus.txt{message}"):
        read_dialogues(saved(tmp_path, text))


def test_candidates_are_found_one_folder_up_by_the_training_files_name(tmp_path):
    (tmp_path / "task").mkdir()
    wanted = saved(tmp_path, "1 Yes .\n1 No .\n1 Yes .\n", "cafe-candidates.txt")
    saved(tmp_path, "1 Other .\n", "bar-candidates.txt")
    assert find_candidates(tmp_path / "task" / "cafe-trn.txt") == wanted
    assert read_candidates(wanted) == ["Yes .", "No ."]
    with pytest.raises(BaristaError, match="choose one with --candidates"):
        find_candidates(tmp_path / "task" / "trn.txt")


def test_dialogues_are_not_taken_for_candidates(tmp_path):
    with pytest.raises(BaristaError, match=":2: a candidate is written as"):
        read_candidates(saved(tmp_path, CLEAN))
