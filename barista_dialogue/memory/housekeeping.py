"""Applies the retention period, ends the day's alerts and finishes any wiping, beside a robot."""

import threading
import time
from collections.abc import Callable

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.memory.store import Store

WIPE_SECONDS = 5.0
SWEEP_SECONDS = 3600.0


class Housekeeper(threading.Thread):
    """A daemon: whatever it leaves undone at exit, the next one finds in the database."""

    def __init__(self, store: Store, retention_days: int, warn: Callable[[str], None]) -> None:
        super().__init__(daemon=True)
        self._store, self._days, self._warn = store, retention_days, warn
        self._stopping = threading.Event()

    def run(self) -> None:
        next_sweep = time.monotonic()
        while not self._stopping.is_set():
            try:
                if self._days and time.monotonic() >= next_sweep:
                    self._store.forget_unseen(self._days)
                    next_sweep = time.monotonic() + SWEEP_SECONDS
                if not self._store.wipe():
                    self._warn("erased data stays in the files until an open read of them ends")
            except StorageError as error:
                self._warn(str(error))
            self._stopping.wait(WIPE_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        self.join(timeout=1)
