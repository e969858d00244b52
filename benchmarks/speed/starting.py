"""How long the commands take to start, in wall time, once their files are in the disk cache."""

import os
import subprocess
import time
from contextlib import contextmanager
from importlib.util import find_spec

from measuring import BARISTA, NotMeasuredError, Row, timed


def require_ros():
    if not (find_spec("rclpy") and find_spec("barista_dialogue.msg")):
        raise NotMeasuredError("the nodes need ROS")


@contextmanager
def running(command, scratch):
    """A process, from when it prints that it is ready. Its data folder is the scratch one."""
    own = os.environ | {"XDG_DATA_HOME": str(scratch), "ROS_HOME": str(scratch)}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=own, text=True, **pipes) as process:
        try:
            line = ""
            for line in process.stdout:
                if "ready" in line.split():
                    break
            else:
                raise RuntimeError(f"the process ended before it was ready: {line}")
            yield
        finally:
            process.terminate()
            process.communicate()


def graph(scratch, *arguments):
    return running(
        [*BARISTA, "up", "--no-keyboard", f"database:={scratch}/cafe.db", *arguments], scratch
    )


def measure(options, scratch):
    def run(*arguments):
        subprocess.run([*BARISTA, *arguments], input=b"", capture_output=True, check=True)

    def warm(*arguments):
        return [timed(run, *arguments, clock=time.perf_counter) for _ in range(runs)][1:]

    def until_ready():
        started = time.perf_counter()
        with graph(scratch):
            return time.perf_counter() - started

    runs = 2 if options.quick else 4
    yield Row("`barista --help`", warm("--help"), most=0.5)
    yield Row("`barista chat`: start and exit", warm("chat", "--json", "--database", "sqlite://"))
    require_ros()
    yield Row("`barista up`: start to `ready`", [until_ready() for _ in range(runs)][1:], most=10)
