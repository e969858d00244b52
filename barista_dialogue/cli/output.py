"""Prints users' text as text: nothing in it can steer the terminal."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str) -> str:
    """One line that the terminal can encode, with control characters written as escapes."""
    line = "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in _UNSAFE
        or unicodedata.bidirectional(character) in _REORDERING
        else character
        for character in text
    )
    encoding = sys.stdout.encoding or "utf-8"
    return line.encode(encoding, "backslashreplace").decode(encoding)


def say(text: str) -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def warning(text: str) -> None:
    warn(f"warning: {text}")


def print_json(record: Mapping[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, one row a line however long, so that `grep` finds whole rows."""
    table = [headings, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
