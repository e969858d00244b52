"""Leaves the ROS graph without hanging.

The wheels' Fast DDS 2.14 spins for ever if a process leaves just as it hears that another has,
which Ctrl-C brings about. It holds Python's lock meanwhile, so only a timer in C can end it.
"""

import ctypes
import sys
from contextlib import ExitStack
from typing import Any

_SECONDS = 3
_CLOCK_MONOTONIC, _SIGEV_THREAD = 1, 2


class _Event(ctypes.Structure):
    """`struct sigevent`, as in sigevent(7)."""

    _fields_ = (
        ("value", ctypes.c_long),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("function", ctypes.c_void_p),
        ("rest", ctypes.c_char * 64),
    )


def leave(node: Any, status: int) -> None:
    """Destroy the process's last node. If DDS hangs, the process ends with `status`."""
    with ExitStack() as timers, node.handle:  # DDS is left only once the handle is released
        node.destroy_node()
        if sys.platform == "linux":
            libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
            event = _Event(status, 0, _SIGEV_THREAD, ctypes.cast(libc._exit, ctypes.c_void_p))
            libc.timer_create(_CLOCK_MONOTONIC, ctypes.byref(event), ctypes.byref(timer))
            timers.callback(libc.timer_delete, timer)
            libc.timer_settime(timer, 0, (ctypes.c_long * 4)(0, 0, _SECONDS, 0), None)
