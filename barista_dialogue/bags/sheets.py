"""CSV that is safe to open in a spreadsheet, and CSV as spreadsheets save it."""

import csv
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.names import fold
from barista_dialogue.files.delimited import csv_rows
from barista_dialogue.files.text import make_private, reading, writing

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


@contextmanager
def sheet(path: Path, columns: Sequence[str]) -> Iterator[Callable[[Sequence[Any]], object]]:
    """A function that writes a row. The byte order mark tells Excel that this is UTF-8."""
    make_private(path)
    with writing(path), path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(safe_cell, columns))
        yield lambda row: writer.writerow(map(safe_cell, row))


def columns_of(row: type) -> list[str]:
    return [one.name for one in fields(row)]


def write_table(path: Path, kind: type, rows: Iterable[Any]) -> Path:
    with sheet(path, columns_of(kind)) as write:
        for row in rows:
            write(list(vars(row).values()))
    return path


def safe_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value


def read_sheet(path: Path, needed: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header that has the `needed` columns, with its number."""

    def is_header(cells: list[str]) -> bool:
        return set(needed) <= set(map(fold, cells))

    with reading(path, "“CSV UTF-8”"):
        rows = enumerate(csv_rows(path, path.read_text(encoding="utf-8-sig"), is_header), 1)
    number, header = next((row for row in rows if is_header(row[1])), (0, []))
    if not (columns := list(map(fold, header))):
        raise BaristaError(f"{path} has no header with the columns {' and '.join(needed)}")
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        raise BaristaError(f"{path}:{number}: the column {twice[0]!r} is there twice")
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise BaristaError(
                f"{path}:{number}: the row has more cells than the header; "
                "put quotes round a text with a comma or semicolon"
            )
        if any(cell.strip() for cell in cells) and list(map(fold, cells)) != columns:
            yield number, dict(zip(columns, map(_text, cells), strict=False))


def _text(cell: str) -> str:
    text = " ".join(cell.split())
    return (
        text[1:].strip()
        if text.startswith("'") and text[1:].lstrip().startswith(_FORMULA_SIGNS)
        else text
    )
