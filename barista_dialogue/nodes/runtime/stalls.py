"""Keeps a node in touch with the others on a computer that is starved of CPU or memory."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from threading import Thread

_OVER_UDP = {
    "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4",
    "FASTRTPS_DEFAULT_PROFILES_FILE": str(Path(__file__).with_name("dds_profile.xml")),
}
_LONG_SECONDS = 15.0
"""Fast DDS speaks up every 3 s, and forgets whoever has been silent for 20."""


def avoid_shared_memory() -> None:
    """Call before ROS starts. The user's own settings come first.

    Fast DDS takes a shared-memory port for dead when its process stalls for a few seconds. Each
    end then makes a new one, and may never hear the other again.
    """
    for name, value in _OVER_UDP.items():
        os.environ.setdefault(name, value)


def after_long_stall(act: Callable[[float], None], seconds: float = _LONG_SECONDS) -> None:
    """Calls `act` once, with the stall's length. A slow callback is none, as DDS has threads too.

    Processes that have forgotten each other do not always meet again, while a new one is found.
    """

    def watch() -> None:
        before = time.monotonic()
        while (now := time.monotonic()) - before < seconds:
            before = now
            time.sleep(seconds / 15)
        act(now - before)

    Thread(target=watch, name="stalls", daemon=True).start()
