"""Writes dialogues and candidate replies in the official line format."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from barista_dialogue.files.text import write_lines
from barista_dialogue.research.corpus.dialogue import Dialogue


def write_dialogues(path: Path, dialogues: Iterable[Dialogue]) -> None:
    write_lines(path, (line for dialogue in dialogues for line in _lines(dialogue)))


def write_candidates(path: Path, replies: Iterable[str]) -> None:
    write_lines(path, (f"1 {reply}" for reply in sorted(set(replies))))


def _lines(dialogue: Dialogue) -> Iterator[str]:
    texts = []
    for turn in dialogue.turns:
        texts += [*(fact.text for fact in turn.facts), f"{turn.customer}\t{turn.reply}"]
    texts += [fact.text for fact in dialogue.closing]
    yield from (f"{number} {text}" for number, text in enumerate(texts, 1))
    yield ""
