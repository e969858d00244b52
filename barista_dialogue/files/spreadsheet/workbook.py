"""A script that prints the sheets of the workbook on its standard input, as JSON.

It runs in a process of its own, with bounded memory, because calamine lays a sheet out in full:
a small file with one far-off cell would end the program that asked. Its arguments are the most
rows and columns. A sheet is null if it is hidden, and otherwise has the fields of `_Sheet`.

Calamine gives the values. It tells no number format, hidden row or column, or merge in an ods, and
gives a failed formula as empty or as 0, so those are read here.
"""

import io
import json
import re
import resource
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from xml.etree.ElementTree import Element, ParseError, fromstring

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

_MEMORY_BYTES = 512 * 1024 * 1024
_SIGN = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$£€¥₩₹₫₪₺₱฿]|\b[A-Z]{3}\b)")
"""In a number format: `[$€-407]`, or a bare sign or code. `[$-809]` is only a locale."""
_BUILT_IN = {
    **dict.fromkeys(["2", "4", "7", "8", "39", "40"], "0.00"),
    **dict.fromkeys(["41", "42"], "0;(0);-"),
    **dict.fromkeys(["43", "44"], "0.00;(0.00);-"),
}
"""The number formats that an xlsx names only by their ids."""


class _Sheet:
    def __init__(self, sheet: CalamineSheet, most_rows: int, most_columns: int) -> None:
        last_row, last_column = sheet.end or (0, 0)
        if last_row >= most_rows or last_column >= most_columns:
            sys.exit("over the limit")
        self.rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        """From A1 on."""
        self.looks: defaultdict[str, dict[str, str | int]] = defaultdict(dict)
        """By "row column" from 0, a cell's `currency` and `width`."""
        self.hidden_rows: list[int] = []
        self.hidden_columns: list[tuple[int, int]] = []
        """Ranges."""

    def text(self, row: int, column: int) -> str:
        return "".join(self.rows[row][column : column + 1]) if row < len(self.rows) else ""

    def put(self, row: int, column: int, text: str) -> None:
        if row < len(self.rows):
            self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
            self.rows[row][column] = text

    def fail(self, row: int, column: int) -> None:
        self.put(row, column, "#VALUE!")

    def show(self, row: int, column: int, pattern: str) -> None:
        """Read a number as its format shows it: in pence, with leading zeros, or 0 as a dash."""
        text, digits = self.text(row, column), re.sub(r"\[.*?\]", "", pattern)
        if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", text):
            return
        if sign := _SIGN.search(pattern):
            self.looks[f"{row} {column}"]["currency"] = sign[1] or sign[2]
        if text == "0" and not re.search("(?i)[0@]|general", digits):
            self.put(row, column, "")
        elif "." in text and re.search(r"[0#]\.00(?![0#%,.])", digits):
            self.put(row, column, str(Decimal(text).quantize(Decimal("0.01"), ROUND_HALF_UP)))
        elif re.fullmatch("0+", digits):
            self.put(row, column, text.zfill(len(digits)))

    def merge(self, top: int, left: int, height: int, width: int) -> None:
        """A cell that is merged downwards counts for each of its rows."""
        for row in range(top, min(top + height, len(self.rows))):
            self.put(row, left, self.text(top, left))
            self.looks[f"{row} {left}"]["width"] = width


def _text(value: object) -> str:
    """A number has the 15 digits that a spreadsheet keeps, and so none of binary's noise."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _xlsx_formats(parts: zipfile.ZipFile) -> dict[str, str]:
    """The number format of each style."""
    if "xl/styles.xml" not in parts.namelist():
        return {}
    styles = fromstring(parts.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/*")
    codes = _BUILT_IN | {one.get("numFmtId", ""): one.get("formatCode", "") for one in own}
    used = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {str(style): codes.get(one.get("numFmtId", ""), "") for style, one in used}


def _read_xlsx(parts: zipfile.ZipFile, sheets: dict[str, _Sheet]) -> None:
    links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    formats = _xlsx_formats(parts)
    for listed in fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if not (sheet := sheets.get(listed.attrib["name"])):
            continue
        part = fromstring(parts.read(f"xl/{targets[_get(listed, 'id')].removeprefix('/xl/')}"))
        sheet.hidden_rows += [int(row.get("r", 0)) - 1 for row in _hidden(part, "row")]
        for columns in _hidden(part, "col"):
            sheet.hidden_columns.append(
                (int(columns.attrib["min"]) - 1, int(columns.attrib["max"]))
            )
        for cell in part.iterfind(".//{*}c"):
            if not (at := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", ""))):
                continue
            row = int(at[2]) - 1
            column = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(at[1][::-1])) - 1
            value, kind = cell.findtext("{*}v"), cell.get("t", "n")
            if kind == "e" or (cell.find("{*}f") is not None and not value and kind != "str"):
                sheet.fail(row, column)
            elif kind == "n" and (code := formats.get(cell.get("s", "0"))):
                cases = code.split(";")  # Above, below and at zero.
                at_zero = len(cases) > 2 and sheet.text(row, column) == "0"
                sheet.show(row, column, cases[2 if at_zero else 0])


def _hidden(part: Element, tag: str) -> Iterator[Element]:
    return (one for one in part.iterfind(".//{*}" + tag) if one.get("hidden") in ("1", "true"))


def _read_ods(parts: zipfile.ZipFile, sheets: dict[str, _Sheet]) -> None:
    for table in fromstring(parts.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        if not (sheet := sheets.get(_get(table, "name"))):
            continue
        for columns, column in _repeated(table.findall(".//{*}table-column"), "columns"):
            if _get(column, "visibility") == "collapse":
                sheet.hidden_columns.append((columns.start, columns.stop))
        for repeats, row in _repeated(table.findall(".//{*}table-row"), "rows"):
            rows = range(repeats.start, min(repeats.stop, len(sheet.rows)))
            if _get(row, "visibility") in ("collapse", "filter"):
                sheet.hidden_rows += rows
            for columns, cell in _repeated(list(row), "columns"):
                if _get(cell, "value-type") or _get(cell, "formula"):
                    for at in product(rows, columns):
                        _read_ods_cell(cell, sheet, *at)


def _read_ods_cell(cell: Element, sheet: _Sheet, row: int, column: int) -> None:
    paragraph = cell.find("{*}p")
    shown = "" if paragraph is None else "".join(paragraph.itertext())
    error = "error" in cell.attrib.values() or shown.startswith(("#", "Err:"))
    if _get(cell, "formula") and (error or (paragraph is None and not _get(cell, "value-type"))):
        sheet.fail(row, column)
    elif _get(cell, "value-type") in ("float", "currency"):
        pattern = "0" if paragraph is None else re.sub("[1-9]", "0", shown).replace(",", ".")
        sheet.show(row, column, f"[${_get(cell, 'currency')}]{pattern}")
    height, width = (int(_get(cell, f"number-{way}-spanned") or 1) for way in ("rows", "columns"))
    if height * width > 1:
        sheet.merge(row, column, height, width)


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
    parts = zipfile.ZipFile(content) if zipfile.is_zipfile(content) else None
    is_ods = parts and "content.xml" in parts.namelist()
    sheets, merges = {}, []
    for listed in book.sheets_metadata:
        if listed.visible == SheetVisibleEnum.Visible:
            values = book.get_sheet_by_name(listed.name)
            sheet = sheets[listed.name] = _Sheet(values, *map(int, sys.argv[1:]))
            if not is_ods:  # Asking that of an ods is an error in calamine 0.12.
                merges += [(sheet, *corners) for corners in values.merged_cell_ranges or ()]
    if parts:
        with suppress(KeyError, ParseError, zipfile.BadZipFile):
            (_read_ods if is_ods else _read_xlsx)(parts, sheets)
    for sheet, (top, left), (bottom, right) in merges:
        sheet.merge(top, left, bottom - top + 1, right - left + 1)
    print(json.dumps({name: sheets.get(name) for name in book.sheet_names}, default=vars))


if __name__ == "__main__":
    main()
