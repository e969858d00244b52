"""Starts, respawns and stops the nodes' processes where there is no `ros2 launch`."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence

from barista_dialogue.nodes.runtime import process
from barista_dialogue.nodes.runtime.graph import (
    CANNOT_START,
    RESPAWN_SECONDS,
    SUPERVISOR,
    TERMINAL,
    Respawns,
)

QUIET = ["--disable-external-lib-logs"]
"""ROS arguments. Without them each start leaves a log file per process in the home folder."""

_PROGRAM = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    f"from {process.__name__} import main; sys.exit(main(sys.argv[1]))"
)
NODE_COMMAND = [sys.executable, "-c", _PROGRAM]
"""With `-m`, a file in the current folder could pass for any module. `-P` needs Python 3.11."""

_TALKATIVE = ("customers", "player", "web")
_GRACE_SECONDS = 10


class Supervisor:
    def __init__(
        self,
        nodes: Mapping[str, Sequence[str]],
        warn: Callable[[str], None],
        secrets: Mapping[str, str],
    ) -> None:
        """`secrets` join the nodes' environment."""
        self._nodes, self._warn, self._secrets = nodes, warn, secrets
        self.children: dict[str, subprocess.Popen[bytes]] = {}
        self._respawns = Respawns()
        self._due: dict[str, float] = {}
        self._failed = False

    def start(self) -> None:
        for node in self._nodes:
            self._spawn(node)

    def watch(self) -> bool:
        """Respawn what has ended, and tell whether the graph is over. Call it often."""
        for node, child in list(self.children.items()):
            if (status := child.poll()) is not None:
                del self.children[node]
                if not self._respawns.allow(node, status):
                    self._failed = status != 0
                    if status not in (0, CANNOT_START):
                        self._warn(_ending(node, status))
                    return True
                # Ctrl-C ends a node with 0, perhaps a moment before this process hears of it.
                if status:
                    self._warn(f"{_ending(node, status)}; starting it again")
                self._due[node] = time.monotonic() + RESPAWN_SECONDS
        for node in [node for node, due in self._due.items() if due <= time.monotonic()]:
            del self._due[node]
            self._spawn(node)
        return False

    def stop(self) -> int:
        """End every node, and return the exit status for the whole."""
        for child in self.children.values():
            child.terminate()
        for node, child in self.children.items():
            if (status := _wait(child)) not in (0, CANNOT_START):
                self._warn(_ending(node, status))
            self._failed |= status != 0
        return int(self._failed)

    def _spawn(self, node: str) -> None:
        level = ["--log-level", "info" if node in _TALKATIVE else "warn"]
        environment = {"RCUTILS_CONSOLE_OUTPUT_FORMAT": "{name}: {message}", **os.environ}
        # The child inherits this, so an early Ctrl-C waits until the node has its handlers.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, process.STOP_SIGNALS)
        try:
            self.children[node] = subprocess.Popen(
                [*NODE_COMMAND, node, "--ros-args", *self._nodes[node], *level, *QUIET],
                stdin=subprocess.DEVNULL,
                env=environment | {SUPERVISOR: str(os.getpid()), TERMINAL: "1", **self._secrets},
            )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _ending(node: str, status: int) -> str:
    how = signal.strsignal(-status) if status < 0 else f"status {status}"
    return f"the {node} node ended unexpectedly: {how}"


def _wait(child: "subprocess.Popen[bytes]") -> int:
    try:
        return child.wait(_GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        return child.wait()
