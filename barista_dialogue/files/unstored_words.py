"""The files in which a customer's notes and alert wait for the database, one for each request.

A file's name gives its day and its customer, so any program can erase it without reading it.
"""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote
from uuid import uuid4

_NAME = re.compile(r"[\w-]+\.(\d{4}-\d\d-\d\d)\.(.*)\.[0-9a-f]{32}\.(?:words|draft)")


class WordsFile(NamedTuple):
    path: Path
    day: str
    """In ISO 8601."""
    customer: str
    """Their id. Empty for nobody."""


def new_file(outbox: Path, day: date, customer: str | None) -> Path:
    return outbox.with_suffix(f".{day}.{quote(customer or '', safe='')}.{uuid4().hex}.words")


def files_in(folder: Path, outbox: str = "outbox-*") -> Iterator[WordsFile]:
    """Those of one outbox, by its stem, or of all. Any that a crash left half written come too."""
    for path in folder.glob(f"{outbox}.*"):
        if parts := _NAME.fullmatch(path.name):
            yield WordsFile(path, parts[1], unquote(parts[2]))
