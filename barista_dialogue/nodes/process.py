"""Runs one node until it is told to stop: `python -m barista_dialogue.nodes.process NODE`."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from barista_dialogue.domain.errors import BaristaError

if TYPE_CHECKING:
    from barista_dialogue.nodes.shell import Shell

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
EXPLAINED = 2
"""The exit status of a node that could not start, and has said why."""


def main(role: str) -> int:
    """The module nodes/speech_input.py defines `SpeechInputNode`, and so on."""
    # Loading a model takes seconds, and until the node spins it has nothing to save.
    on_stop(lambda *_: os._exit(0))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    module = import_module(f"barista_dialogue.nodes.{role}")
    try:
        with ros(sys.argv):
            spin(getattr(module, f"{role.title().replace('_', '')}Node")())
    except BaristaError as error:
        print(f"error: {error}", file=sys.stderr)
        return EXPLAINED
    return 0


@contextmanager
def ros(arguments: Sequence[str]) -> Iterator[None]:
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    try:
        # rclpy's own handlers would shut ROS down under a running callback.
        rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise BaristaError(f"ROS could not start: {error}") from None
    try:
        yield
    finally:
        rclpy.try_shutdown()


def spin(node: "Shell", is_over: Callable[[], bool] = lambda: False) -> None:
    """Run callbacks until a signal comes, the node is finished or `is_over()`."""
    from rclpy.executors import SingleThreadedExecutor

    on_stop(lambda *_: setattr(node, "finished", True))
    executor = SingleThreadedExecutor()
    try:
        node.start()
        executor.add_node(node)
        while not (node.finished or is_over()):
            executor.spin_once(timeout_sec=0.1)
        deadline = time.monotonic() + node.linger
        while time.monotonic() < deadline:
            executor.spin_once(timeout_sec=0.1)
    finally:
        # Ctrl-C comes twice, from the terminal and from whoever started the node.
        on_stop(signal.SIG_IGN)
        executor.shutdown()
        node.destroy_node()


def on_stop(handler: Callable[..., object] | signal.Handlers) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
