"""Runs one node until it is stopped."""

import ctypes
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from barista_dialogue.compute.device import naming_missing_torch
from barista_dialogue.compute.starting import loading_for_good
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.nodes.runtime.graph import CANNOT_START, SUPERVISOR
from barista_dialogue.nodes.runtime.leaving import leave
from barista_dialogue.nodes.runtime.stalls import after_long_stall, avoid_shared_memory

if TYPE_CHECKING:
    from barista_dialogue.nodes.runtime.base import BaristaNode

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_PR_SET_PDEATHSIG = 1
_SIMULATED = ("customers", "player")


def main(role: str) -> int:
    """The module nodes/speech_input.py defines `SpeechInputNode`, and so on."""
    # Loading a model takes seconds, and until the node spins it has nothing to save.
    on_stop(lambda *_: os._exit(0))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    _end_with_supervisor()
    with ExitStack() as running:
        try:
            folder = "nodes.simulation" if role in _SIMULATED else "nodes"
            with loading_for_good():
                module = import_module(f"barista_dialogue.{folder}.{role}")
            running.enter_context(ros(sys.argv))
            with naming_missing_torch():
                node = getattr(module, f"{role.title().replace('_', '')}Node")()
        except BaristaError as error:
            print(f"error: {error}", file=sys.stderr)
            _end(CANNOT_START)
        except Exception:  # noqa: BLE001 (a broken install would otherwise respawn for ever)
            traceback.print_exc()
            _end(CANNOT_START)
        if SUPERVISOR in os.environ and role not in _SIMULATED:  # Others would stay dead.
            after_long_stall(partial(_start_again, node))
        status = 1
        try:
            spin(node)
            status = 0
        finally:
            leave(node, status)
    _end(status)


def _start_again(node: "BaristaNode", stall: float) -> None:
    node.get_logger().warning(f"this node stood still for {stall:.0f} s, so it starts again")
    node.finished = True


def _end(status: int) -> NoReturn:
    """Python's own ending takes seconds with a model, and may hang in DDS with half a node."""
    sys.stdout.flush()
    os._exit(status)


def _end_with_supervisor() -> None:
    """A node left behind by `kill -9` would answer in the next run."""
    if SUPERVISOR in os.environ and sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if str(os.getppid()) != os.environ[SUPERVISOR]:
            os._exit(0)


@contextmanager
def ros(arguments: Sequence[str]) -> Iterator[None]:
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    avoid_shared_memory()
    try:
        # rclpy's own handlers would shut ROS down under a running callback.
        rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise BaristaError(f"ROS could not start: {error}") from None
    try:
        yield
    finally:
        rclpy.try_shutdown()


def spin(node: "BaristaNode", is_over: Callable[[], bool] = lambda: False) -> None:
    """Run callbacks until a signal comes, the node is finished or `is_over()`."""
    from rclpy.clock import Clock, ClockType

    from barista_dialogue.nodes.runtime.executor import TopicsFirstExecutor

    on_stop(lambda *_: setattr(node, "finished", True))
    executor = TopicsFirstExecutor()
    try:
        node.start()
        executor.add_node(node)
        # Wakes the loop while a bag's clock stands still, for less than a timeout on each wait.
        node.create_timer(0.5, lambda: None, clock=Clock(clock_type=ClockType.STEADY_TIME))
        while not (node.finished or is_over()):
            executor.spin_once()
        deadline = time.monotonic() + node.linger
        while time.monotonic() < deadline:
            executor.spin_once(timeout_sec=0.1)
    finally:
        # Ctrl-C comes twice, from the terminal and from whoever started the node.
        on_stop(signal.SIG_IGN)
        executor.shutdown()


def on_stop(handler: Callable[..., object] | signal.Handlers) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)
