"""A script that prints the sheets of the workbook on its standard input, as JSON.

It runs in a process of its own, with bounded memory, because calamine lays a sheet out in full:
a small file with one far-off cell would end the program that asked. Its arguments are the most
rows and columns. Each sheet has its rows, or null if it is hidden, and its cells' currencies.
"""

import io
import json
import re
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from xml.etree.ElementTree import Element, ParseError, fromstring

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

_MEMORY_BYTES = 512 * 1024 * 1024
_FAILED, _MERGED = "#VALUE!", "as above"
_SIGN = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$£€¥₩₹₫₪₺₱฿])")
"""In an xlsx number format: `[$€-407]`, or a bare sign. `[$-809]` is only a locale."""
_Marks = Iterator[tuple[str, int, int, str]]
"""A sheet, a row and a column from 0, and that cell's currency, `_FAILED` or `_MERGED`.

Calamine tells only xlsx's merges, and gives a failed formula as empty or as 0.
"""


def _text(value: object) -> str:
    """A number has the 15 digits that a spreadsheet shows, and so none of binary's noise."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _rows(sheet: CalamineSheet, most_rows: int, most_columns: int) -> list[list[str]]:
    """The rows from A1 on. A cell that is merged downwards counts for each of its rows."""
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= most_rows or last_column >= most_columns:
        sys.exit("over the limit")
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _xlsx_marks(parts: zipfile.ZipFile) -> _Marks:
    links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    signs = {}
    with suppress(KeyError):
        styles = fromstring(parts.read("xl/styles.xml"))
        formats = styles.iterfind("{*}numFmts/*")
        codes = {one.get("numFmtId"): one.get("formatCode", "") for one in formats}
        for style, one in enumerate(styles.iterfind("{*}cellXfs/*")):
            if sign := _SIGN.search(codes.get(one.get("numFmtId"), "")):
                signs[str(style)] = sign[1] or sign[2]
    for sheet in fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        part = parts.read(f"xl/{targets[_get(sheet, 'id')].removeprefix('/xl/')}")
        for cell in fromstring(part).iterfind(".//{*}c"):
            value, kind = cell.findtext("{*}v"), cell.get("t")
            failed = kind == "e" or (cell.find("{*}f") is not None and not value and kind != "str")
            mark = _FAILED if failed else value and signs.get(cell.get("s", "0"))
            if mark and (at := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", ""))):
                column = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(at[1][::-1]))
                yield sheet.attrib["name"], int(at[2]) - 1, column - 1, mark


def _ods_marks(parts: zipfile.ZipFile) -> _Marks:
    for sheet in fromstring(parts.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        name = _get(sheet, "name")
        for rows, row in _repeated(sheet.findall(".//{*}table-row"), "rows"):
            for columns, cell in _repeated(list(row), "columns"):
                shown = cell.findtext("{*}p")
                no_result = shown is None and not _get(cell, "value-type")
                error = "error" in cell.attrib.values() or (shown or "").startswith(("#", "Err:"))
                failed = _get(cell, "formula") and (no_result or error)
                if mark := _FAILED if failed else _get(cell, "currency"):
                    yield from ((name, *at, mark) for at in product(rows, columns))
                for below in range(1, int(_get(cell, "number-rows-spanned") or 1)):
                    yield name, rows.start + below, columns.start, _MERGED


def _repeated(elements: list[Element], kind: str) -> Iterator[tuple[range, Element]]:
    places = range(0)
    for element in elements:
        count = int(_get(element, f"number-{kind}-repeated") or 1)
        yield (places := range(places.stop, places.stop + count)), element


def _get(element: Element, name: str) -> str:
    """An attribute, in whichever namespace."""
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def main() -> None:
    with suppress(ValueError, OSError):  # A lower limit is in force already.
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    content = io.BytesIO(sys.stdin.buffer.read())
    book = CalamineWorkbook.from_filelike(content)
    sheets = {
        sheet.name: _rows(book.get_sheet_by_name(sheet.name), *map(int, sys.argv[1:]))
        if sheet.visible == SheetVisibleEnum.Visible
        else None
        for sheet in book.sheets_metadata
    }
    currencies: dict[str, dict[str, str]] = {name: {} for name in sheets}
    with suppress(KeyError, ParseError, zipfile.BadZipFile), zipfile.ZipFile(content) as parts:
        marks = _ods_marks if "content.xml" in parts.namelist() else _xlsx_marks
        for name, row, column, mark in marks(parts):
            if mark not in (_FAILED, _MERGED):
                currencies[name][f"{row} {column}"] = mark
            elif row < len(rows := sheets[name] or []):
                above = rows[row - 1][column : column + 1]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = mark if mark == _FAILED else "".join(above)
    sys.stdout.write(json.dumps({name: (rows, currencies[name]) for name, rows in sheets.items()}))


if __name__ == "__main__":
    main()
