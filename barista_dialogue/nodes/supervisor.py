"""Starts and stops the nodes' processes where there is no `ros2 launch`."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.nodes import process

QUIET = ["--disable-external-lib-logs"]
"""ROS arguments. Without them each start leaves a log file per process in the home folder."""

_COMMAND = [sys.executable, "-m", process.__name__]
_GRACE_SECONDS = 10
_PR_SET_PDEATHSIG = 1


class Supervisor:
    """The first node to end stops the graph, since three cannot serve without the fourth."""

    def __init__(self) -> None:
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, processes: Mapping[str, Sequence[str]]) -> None:
        """Call before any thread exists, which is what makes `preexec_fn` safe."""
        environment = {"RCUTILS_CONSOLE_OUTPUT_FORMAT": "{name}: {message}", **os.environ}
        for node, arguments in processes.items():
            level = ["--log-level", "info" if node in ("customers", "player") else "warn"]
            self._children[node] = subprocess.Popen(
                [*_COMMAND, node, "--ros-args", *arguments, *level, *QUIET],
                stdin=subprocess.DEVNULL,
                env=environment,
                preexec_fn=_prepare_child,  # noqa: PLW1509
            )

    def is_over(self) -> bool:
        return any(child.poll() is not None for child in self._children.values())

    def stop(self) -> int:
        """End every node, and return the exit status for the whole."""
        for child in self._children.values():
            child.terminate()
        statuses = {node: _wait(child) for node, child in self._children.items()}
        for node, status in statuses.items():
            if status not in (0, process.EXPLAINED):
                how = signal.strsignal(-status) if status < 0 else f"status {status}"
                raise BaristaError(f"the {node} node ended unexpectedly: {how}")
        return int(any(statuses.values()))


def _prepare_child() -> None:
    # An early Ctrl-C waits until the node has its handlers, instead of printing a traceback.
    signal.pthread_sigmask(signal.SIG_BLOCK, process.STOP_SIGNALS)
    if sys.platform == "linux":  # A node left behind by `kill -9` would answer in the next run.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _wait(child: "subprocess.Popen[bytes]") -> int:
    try:
        return child.wait(_GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        return child.wait()
