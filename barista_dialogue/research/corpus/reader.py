"""Read dialogues and candidate replies in the official line format."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.text import filled_lines
from barista_dialogue.research.corpus.dialogue import (
    PERSONA_LINE,
    SILENCE,
    CorpusTurn,
    Dialogue,
    Fact,
    RecognitionLine,
)

_NUMBERED = re.compile(r" *([0-9]{1,9})(?=\s)(.*)")
_RECOGNITION = re.compile(r"(true|false) ?,", re.IGNORECASE)


def read_dialogues(path: Path, most: int | None = None) -> list[Dialogue]:
    """A file's dialogues. Line number 1 starts a dialogue, so blank lines do not matter."""
    groups: list[list[CorpusTurn | Fact]] = []
    for line, number, text in _numbered_lines(path):
        if number == 1 and len(groups) == most:
            break
        if number == 1:
            groups.append([])
        elif not groups or number != len(groups[-1]) + 1:
            expected = f"{len(groups[-1]) + 1}, or 1 for a new dialogue" if groups else "1"
            raise BaristaError(f"{path}:{line}: the line is numbered {number}; expected {expected}")
        try:
            groups[-1].append(_parse(text, line))
        except BaristaError as error:
            raise type(error)(f"{path}:{line}: {error}") from None
    if not groups:
        raise BaristaError(f"{path}: the file holds no dialogues")
    return [_dialogue(group, path) for group in groups]


def read_replies(path: Path) -> set[str]:
    """The distinct replies in a file of dialogues, which is never held whole."""
    return {_tidy(text.partition("\t")[2]) for _, _, text in _numbered_lines(path)} - {""}


def read_candidates(path: Path) -> list[str]:
    """The distinct replies of a candidates file, in its order."""
    replies: dict[str, None] = {}
    for line, number, text in _numbered_lines(path):
        if number != 1 or "\t" in text.strip() or not text.strip():
            raise BaristaError(f"{path}:{line}: a candidate is written as '1 ' and one reply")
        replies[_tidy(text)] = None
    if not replies:
        raise BaristaError(f"{path}: the file holds no candidates")
    return list(replies)


def find_candidates(training_file: Path) -> Path | None:
    """The `*-candidates.txt` beside a training file or, failing that, one folder up."""
    beside = training_file.absolute().parent
    for folder in (beside, beside.resolve().parent):
        found = sorted(folder.glob("*-candidates.txt"))
        if len(found) > 1:
            # Dialog bAbI keeps two in one folder, each named after the files that it serves.
            stems = {path: path.name.removesuffix("candidates.txt") for path in found}
            fitting = [path for path in found if training_file.name.startswith(stems[path])]
            if not fitting:
                names = ", ".join(path.name for path in found)
                raise BaristaError(f"{folder} holds {names}; choose one with --candidates")
            return max(fitting, key=lambda path: len(path.name))
        if found:
            return found[0]
    return None


def _numbered_lines(path: Path) -> Iterator[tuple[int, int, str]]:
    """Each line that is not blank: its place in the file, its own number and its text."""
    for line, text in filled_lines(path):
        if not (match := _NUMBERED.match(normalize("NFC", text))):
            raise BaristaError(
                f"{path}:{line}: a line must start with its number and a space, "
                f"not with {text.strip()[:20]!r}"
            )
        yield line, int(match[1]), match[2]


def _parse(text: str, line: int) -> CorpusTurn | Fact:
    customer, *rest = map(_tidy, text.split("\t"))
    # ConvAI2 has an empty field after the reply, and then the candidates.
    listed = rest.pop(2) if len(rest) > 2 and not rest[1] and (rest[0] or "|" in rest[2]) else ""
    replies = [reply for reply in rest if reply]
    if len(replies) > 1:
        raise BaristaError(
            "a turn has one tab, between the customer's words and the reply, "
            "and two more before any candidates"
        )
    if replies:
        limits.check_length("the utterance", customer, limits.UTTERANCE_CHARACTERS)
        return CorpusTurn(
            customer or SILENCE, replies[0], (), line, _candidates(listed, replies[0])
        )
    if _RECOGNITION.match(customer):
        recognition = _recognition(customer)
        return Fact(Fact.of(recognition).text, recognition, line)
    if (rest and not PERSONA_LINE.match(customer)) or not customer:
        raise BaristaError("the turn has no reply")
    return Fact(customer, line=line)


def _candidates(listed: str, reply: str) -> tuple[str, ...]:
    candidates = {sys.intern(text.strip()) for text in listed.split("|")} - {""}
    if listed and (reply not in candidates or len(candidates) < 2):
        raise BaristaError("the candidates must be the turn's reply and others, with | between")
    return tuple(sorted(candidates))


def _recognition(text: str) -> RecognitionLine:
    flag, *fields = (field.strip() for field in text.rstrip(" ,").split(","))
    known = flag.lower() == "true"
    number, name, *usual = fields + [""] * (2 - len(fields))
    if not number or (known and not name) or len(usual) > 3 or not all(usual):
        raise BaristaError(
            "a recognition line reads 'False , 0' or 'True , ID , NAME', "
            "then perhaps ' , SIZE , DRINK' and ' , SNACK'"
        )
    limits.check_length("the name", name, limits.NAME_CHARACTERS)
    limits.check_length("the id", number, limits.FACE_ID_CHARACTERS)
    return RecognitionLine(known, number, name or None, tuple(usual))


def _dialogue(lines: list[CorpusTurn | Fact], path: Path) -> Dialogue:
    turns: list[CorpusTurn] = []
    facts: list[Fact] = []
    for entry in lines:
        if isinstance(entry, Fact):
            facts.append(entry)
        else:
            turns.append(replace(entry, facts=tuple(facts)))
            facts.clear()
    if not turns:
        raise BaristaError(
            f"{path}:{lines[0].line}: the dialogue has no turn; "
            "a tab must stand between the customer's words and the reply"
        )
    return Dialogue(tuple(turns), tuple(facts))


def _tidy(text: str) -> str:
    return " ".join(text.split())
