"""Prints users' text as text: nothing in it can steer the terminal."""

import json
import sys
import unicodedata
from collections.abc import Mapping
from typing import Any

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


def print_json(record: Mapping[str, Any]) -> None:
    print(json.dumps(record), flush=True)
