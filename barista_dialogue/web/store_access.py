"""Lets a route wait for the database in a thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.memory.store import Store

_WAITING = 16
"""So many requests may wait for the database. Any more are refused at once."""
_Result = TypeVar("_Result")


class StoreAccess:
    def __init__(self, open_store: Callable[[], Store]) -> None:
        """The store is opened on first use, so the pages start while a database is down."""
        self._open_store = open_store
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._waiting = 0

    async def ask(self, work: Callable[[Store], _Result]) -> _Result:
        # Stuck requests must not take all the threads, which also read the pages' files.
        if self._waiting >= _WAITING:
            raise StorageError("the database is not answering")
        self._waiting += 1
        try:
            return await run_in_threadpool(lambda: work(self.opened()))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._store:
            self._store.close()

    def opened(self) -> Store:
        """For a thread that may wait."""
        with self._opening:
            self._store = self._store or self._open_store()
            return self._store
