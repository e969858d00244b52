"""A script that prints the sheets of the workbook on its standard input, as JSON.

It runs in a process of its own, with bounded memory, because calamine lays a sheet out in full:
a small file with one far-off cell would end the program that asked. Its arguments are the most
rows and columns.
"""

import io
import json
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

_MEMORY_BYTES = 512 * 1024 * 1024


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


def _failed_formulas(content: io.BytesIO) -> Iterator[tuple[str, str]]:
    """The sheet and cell of each formula in an xlsx file that has an error, or no result yet.

    Calamine gives these as empty, which would read as a size that is not sold.
    """
    with suppress(KeyError, zipfile.BadZipFile), zipfile.ZipFile(content) as parts:
        links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        for sheet in fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            part = parts.read(f"xl/{targets[link].removeprefix('/xl/')}")
            for cell in fromstring(part).iterfind(".//{*}c"):
                no_result = cell.find("{*}f") is not None and not cell.findtext("{*}v")
                if cell.get("t") == "e" or (no_result and cell.get("t") != "str"):
                    yield sheet.attrib["name"], cell.attrib["r"]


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
    sys.stdout.write(json.dumps({"sheets": sheets, "failed": list(_failed_formulas(content))}))


if __name__ == "__main__":
    main()
