"""Starts `barista up` as a user would."""

import os
import signal
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from dds_log import without_dds_log

COMMAND = [sys.executable, "-m", "barista_dialogue.cli", "up", "model:=rules", "web:=false"]
COMMAND += [f"flow:={Path(__file__).parents[1] / 'support' / 'no_reminders.yaml'}"]


class Up:
    def __init__(self, folder, *arguments, stdin=subprocess.DEVNULL, namespace=None, **more):
        self.namespace = namespace or f"test_{uuid.uuid4().hex[:8]}"
        self._log = folder / f"{self.namespace}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*COMMAND, f"namespace:={self.namespace}", *arguments],
                cwd=folder,
                stdin=stdin,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **more,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.process.kill()

    @property
    def output(self):
        return without_dds_log(self._log.read_text())

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)

    def wait_for(self, text):
        self.until(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output, self.output

    def nodes(self):
        """The process id of each running node, by name."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                words = (folder / "cmdline").read_text().split("\0")
                if f"__ns:=/{self.namespace}" in words:
                    found[words[3]] = int(folder.name)
        return found

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)


@pytest.fixture(scope="session")
def up_class():
    pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
    return Up


@pytest.fixture
def up(up_class, tmp_path):
    """Call it with the arguments of `barista up`."""
    with ExitStack() as running:
        yield lambda *arguments, **more: running.enter_context(Up(tmp_path, *arguments, **more))
