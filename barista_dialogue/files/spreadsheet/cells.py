"""Reads a CSV, xlsx or ods file as rows of text cells that know where they are."""

import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from barista_dialogue.domain.errors import BaristaError, LimitError
from barista_dialogue.domain.limits import SHEET_BYTES, SHEET_COLUMNS, SHEET_ROWS
from barista_dialogue.files.delimited import csv_rows
from barista_dialogue.files.text import reading

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SECONDS = 30
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))


@dataclass(frozen=True)
class Cell:
    text: str
    file: str
    """The file, and in a workbook the sheet."""
    row: int
    column: int
    currency: str = ""
    """That of its number format."""
    width: int = 1
    """The columns that it is merged across."""

    @property
    def letter(self) -> str:
        letters, number = "", self.column + 1
        while number:
            number, rest = divmod(number - 1, 26)
            letters = chr(ord("A") + rest) + letters
        return letters

    @property
    def place(self) -> str:
        return f"{self.file}: cell {self.letter}{self.row}"

    def error(self, text: str) -> BaristaError:
        return BaristaError(f"{self.place}: {text}")


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a CSV file."""
    rows: list[list[Cell]]
    """Those that are not empty."""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: Sequence[range] = ()


def keyword(text: str) -> str:
    """A heading, a category or a variation, in the one form that the menu gives it."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).rstrip(".")


def read_sheets(path: Path, is_header: Callable[[Sequence[str]], bool]) -> list[Sheet]:
    """`is_header` tells which delimiter a CSV file has: the one that gives it a header."""
    with reading(path, "“CSV UTF-8”, xlsx or ods"), path.open("rb") as file:
        content = file.read(SHEET_BYTES + 1)
        if len(content) > SHEET_BYTES:
            raise LimitError(f"{path}: the file is over the limit of 5 MB ({SHEET_BYTES:,} bytes)")
        if content.startswith(_WORKBOOK_STARTS):
            return _workbook(path, content)
        text = content.decode("utf-8-sig")
    found = csv_rows(path, text, lambda cells: is_header(list(map(_tidy, cells))))
    return [Sheet("", _cells(str(path), list(islice(found, SHEET_ROWS + 1)), {}))]


def _workbook(path: Path, content: bytes) -> list[Sheet]:
    script = Path(__file__).with_name("workbook.py")
    command = [sys.executable, str(script), str(SHEET_ROWS), str(SHEET_COLUMNS)]
    try:
        output = subprocess.run(
            command, input=content, capture_output=True, timeout=_WORKBOOK_SECONDS, check=True
        ).stdout
    except subprocess.SubprocessError as error:
        cause = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        if isinstance(error, subprocess.TimeoutExpired) or re.search("(?i)memory|limit", cause):
            raise _too_large(str(path)) from None
        raise BaristaError(
            f"{path}: cannot read the workbook ({cause.rpartition(chr(10))[2][:200]}); "
            "save it again as xlsx, ods or CSV, without a password"
        ) from None
    sheets = json.loads(output)
    if sum(len(sheet["rows"]) for sheet in sheets.values() if sheet) > SHEET_ROWS:
        raise _too_large(str(path))
    return [
        Sheet(
            name,
            _cells(f"{path}: sheet {name!r}", sheet["rows"], sheet["looks"]),
            hidden_rows=frozenset(row + 1 for row in sheet["hidden_rows"]),
            hidden_columns=[range(*ends) for ends in sheet["hidden_columns"]],
        )
        if sheet
        else Sheet(name, [], hidden=True)
        for name, sheet in sheets.items()
    ]


def _cells(file: str, rows: list[list[str]], looks: Mapping[str, Any]) -> list[list[Cell]]:
    if len(rows) > SHEET_ROWS or any(len(row) > SHEET_COLUMNS for row in rows):
        raise _too_large(file)
    return [
        [
            Cell(_tidy(text), file, number, column, **looks.get(f"{number - 1} {column}", {}))
            for column, text in enumerate(row)
        ]
        for number, row in enumerate(rows, 1)
        if any(map(_tidy, row))
    ]


def _too_large(file: str) -> LimitError:
    return LimitError(
        f"{file}: this is over the limit of {SHEET_ROWS:,} rows and {SHEET_COLUMNS} columns; "
        "copy just the menu to a new file"
    )


def _tidy(text: str) -> str:
    """With single spaces. Line breaks stay, for they may part the entries of a list."""
    if not text:
        return text
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
