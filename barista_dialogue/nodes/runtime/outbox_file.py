"""Keeps on disk what the memory has yet to store, so that it outlasts the dialogue node.

The file has no name, face id or word of a customer's, since no forgetting or midnight reaches it.
"""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Request, StoreOrder, Write
from barista_dialogue.domain.order import ASK, Order, Status
from barista_dialogue.files.data_files import write_privately


class _Unstored(BaseModel, extra="forbid"):  # or a damaged order might pass for a `Forget`
    version: Literal[1] = 1
    requests: list[Write] = []


class OutboxFile:
    """It exists only while there is something to keep."""

    def __init__(self, file: Path | None, warn: Callable[[str], None]) -> None:
        self._file, self._warn = file, warn
        self._kept: list[Write] = []

    def load(self) -> list[Write]:
        if self._file and os.path.lexists(self._file):
            try:
                self._kept = _Unstored.model_validate_json(self._file.read_bytes()).requests
            except OSError as error:
                raise BaristaError(f"cannot read {self._file}: {error.strerror}") from None
            except ValueError:
                aside = self._file.replace(self._file.with_suffix(".unread"))
                self._warn(f"the unstored orders in {aside} are damaged, or a newer release's")
        return self._kept

    def keep(self, requests: Iterable[Request | None]) -> None:
        """An enrolment or a wish is left out: the robot promises neither before it is stored."""
        writes = [_for_later(one) for one in requests if isinstance(one, Write)]
        if self._file is None or writes == self._kept:
            return
        try:
            if writes:
                write_privately(self._file, _Unstored(requests=writes).model_dump_json())
            else:
                self._file.unlink(missing_ok=True)
            self._kept = writes
        except OSError as error:
            self._warn(f"cannot keep unstored orders in {self._file.parent}: {error.strerror}")


def _for_later(request: Write) -> Write:
    """Nobody will tell the customer of an order that is stored from here, so the staff must ask."""
    if not isinstance(request, StoreOrder):
        return request
    return replace(
        request,
        status=Status.CHECK if request.status is Status.PLACED else request.status,
        order=_wordless(request.order),
        wish=request.wish and _wordless(request.wish),
        alert=request.alert and ASK,
    )


def _wordless(lines: Order) -> Order:
    return tuple(replace(line, note=line.note and ASK) for line in lines)
