"""Small-talk files."""

import pytest

from barista_dialogue.cli.main import main
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.files.small_talk import check_small_talk

OWN = """\
version: 1
persona: I work in a café.
replies:
  - We close at six.
  - say: No
    when: Are you human?
decline: [What's the time?]
"""
READ = SmallTalk(
    ("I work in a café.",),
    {"We close at six.": (), "No": ("Are you human?",)},
    ("What's the time?",),
)


@pytest.fixture
def check(tmp_path):
    def read(text):
        (tmp_path / "talk.yaml").write_bytes(text.encode())
        return check_small_talk(tmp_path / "talk.yaml")

    return read


def test_the_shipped_replies_ask_nothing_that_a_yes_could_answer():
    talk, warnings = check_small_talk()
    assert talk.persona and talk.replies and not warnings
    assert not any("?" in reply for reply in talk.replies)


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n\r\n"),
        OWN.replace("say:", "Say:").replace("replies:", "REPLIES:"),
        OWN.replace("é", "e\u0301"),
        OWN.replace("We close at six.", "|\n    We close\n    at six.\n  -"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(check, text):
    assert check(text) == (READ, [])


def test_a_reply_written_twice_has_the_examples_of_both(check):
    talk, _ = check("replies: [{say: Hi, when: one}, {say: Hi, when: two}]")
    assert talk.replies == {"Hi": ("one", "two")}


def test_an_unknown_key_of_a_reply_is_warned_of(check):
    _, (warning,) = check("replies:\n  - say: Hi\n    examples: [hello]")
    assert warning.endswith(":3: unknown key 'examples' is ignored")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("persona: I am a robot.", ":1: replies: this key is missing"),
        ("replies:\n  - Hi\n  - The password is: beans", ":3: .* in quotes"),
        ("replies:\n  - when: Hello", ":2: replies > say: this key is missing"),
        ("replies:\n  - ''", ":2: .* no words"),
        ("replies:\n  - " + "a" * 301, ":2: .* the limit is 300"),
        ("replies:\n" + "  - {say: a, when: [b, c, d]}\n" * 251, ":252: .* 1,000 sentences"),
        ("version: 2\nreplies: Hi", "up to version 1"),
    ],
)
def test_a_mistake_is_explained_by_line(check, text, message):
    with pytest.raises(BaristaError, match=message):
        check(text)


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        (["menu", "check"], 0, "talk.yaml is valid small talk"),
        (["chat", "--model", "rules"], 1, "only the hybrid model makes small talk"),
    ],
)
def test_the_commands_take_the_file(tmp_path, capsys, command, status, words):
    (tmp_path / "talk.yaml").write_text(OWN, encoding="utf-8")
    with pytest.raises(SystemExit) as ended:
        main([*command, "--small-talk", str(tmp_path / "talk.yaml")])
    assert ended.value.code == status and words in "".join(capsys.readouterr())
