"""Keeps on disk what the memory has yet to store, so that it outlasts the dialogue node.

The outbox itself has no name, face id or word of a customer's. Notes and alerts lie in files
beside it, which forgetting and midnight delete. The order then says `ASK` in their place.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Request, StoreOrder, Write
from barista_dialogue.domain.order import ASK, Order, Status
from barista_dialogue.files import unstored_words
from barista_dialogue.files.data_files import write_privately


class _Unstored(BaseModel, extra="forbid"):  # or a damaged order might pass for a `Forget`
    version: Literal[1] = 1
    requests: list[Write] = []


class OutboxFile:
    """It exists only while there is something to keep."""

    def __init__(
        self,
        file: Path | None,
        warn: Callable[[str], None],
        clock: Callable[[], datetime] = datetime.now,
    ) -> None:
        self._file, self._warn, self._clock = file, warn, clock
        self._kept: list[Write] | None = []
        """None after a write that failed, perhaps half way."""
        self._worded: dict[Path, Write] = {}
        """Each is written once, so a file that forgetting has deleted does not come back."""

    def load(self) -> list[Write]:
        if self._file is None:
            return []
        try:
            self._kept = waiting = self._read(self._file)
            for words in unstored_words.files_in(self._file.parent, self._file.stem):
                if not self._take_words(words, waiting):
                    words.path.unlink(missing_ok=True)
        except OSError as error:
            raise BaristaError(f"cannot read {self._file}: {error.strerror}") from None
        return waiting

    def keep(self, requests: Iterable[Request | None]) -> None:
        """An enrolment or a wish is left out: the robot promises neither before it is stored."""
        writes = [one for one in requests if isinstance(one, Write)]
        if self._file is None or writes == self._kept:
            return
        try:
            self._write(self._file, [_for_later(one) for one in writes])
            self._kept = writes
        except OSError as error:
            self._kept = None
            self._warn(f"cannot keep unstored orders in {self._file.parent}: {error.strerror}")

    def _read(self, file: Path) -> list[Write]:
        try:
            return _requests_in(file) if os.path.lexists(file) else []
        except ValueError:
            aside = file.replace(file.with_suffix(f".{uuid4().hex[:8]}.unread"))
            self._warn(f"the unstored orders in {aside} are damaged, or a newer release's")
            return []

    def _take_words(self, words: unstored_words.WordsFile, waiting: list[Write]) -> bool:
        """Put them back into their request, if they are today's and it is still waiting."""
        if words.day >= self._clock().date().isoformat():
            with suppress(ValueError, FileNotFoundError):
                [whole] = _requests_in(words.path)
                waiting[waiting.index(_wordless(whole))] = whole
                self._worded[words.path] = whole
        return words.path in self._worded

    def _write(self, file: Path, writes: list[Write]) -> None:
        """The order goes before its words, in case the disk has room for only one."""
        for path in [path for path, whole in self._worded.items() if whole not in writes]:
            path.unlink(missing_ok=True)
            del self._worded[path]
        wordless = [_wordless(one) for one in writes]
        if writes:
            write_privately(file, _Unstored(requests=wordless).model_dump_json())
        else:
            file.unlink(missing_ok=True)
        for whole, plain in zip(writes, wordless, strict=True):
            if isinstance(whole, StoreOrder) and whole not in (plain, *self._worded.values()):
                path = unstored_words.new_file(file, self._clock().date(), whole.customer)
                write_privately(path, _Unstored(requests=[whole]).model_dump_json())
                self._worded[path] = whole


def _requests_in(file: Path) -> list[Write]:
    return _Unstored.model_validate_json(file.read_bytes()).requests


def _for_later(request: Write) -> Write:
    """Nobody will tell the customer of an order that is stored from here, so the staff must ask."""
    if isinstance(request, StoreOrder) and request.status is Status.PLACED:
        return replace(request, status=Status.CHECK)
    return request


def _wordless(request: Write) -> Write:
    def unsaid(lines: Order) -> Order:
        return tuple(replace(line, note=line.note and ASK) for line in lines)

    if not isinstance(request, StoreOrder):
        return request
    wish = request.wish and unsaid(request.wish)
    return replace(request, order=unsaid(request.order), wish=wish, alert=request.alert and ASK)
