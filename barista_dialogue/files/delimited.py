"""Reads CSV as spreadsheets save it: with any common delimiter, and titles above the header."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError

_TITLE_ROWS = 50
_HEADER_CHARACTERS = 50_000


def csv_rows(path: Path, text: str, is_header: Callable[[list[str]], bool]) -> Iterator[list[str]]:
    """Every row, by the delimiter that gives the file a header. There are none if none does.

    `csv.Sniffer` needs rows of one length, which a title or a section's heading spoils.
    """
    for delimiter in ",;\t|":
        lines = islice(io.StringIO(text, newline=None), _TITLE_ROWS)
        tops = (line[:_HEADER_CHARACTERS].replace("\0", "") for line in lines)
        if any(is_header(next(_reader(line, delimiter, False), [])) for line in tops):
            break
    else:
        return
    number = 1
    try:
        for row in _reader(text, delimiter, True):
            number += 1
            yield row
    except csv.Error as error:
        raise BaristaError(
            f"{path}: row {number}: this is not valid CSV ({error}); check the quotes"
        ) from None


def _reader(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
