"""A node that stands still must not be cut off. `long_run.py robots --stalls` starves real ones."""

import os
import re
import signal
import subprocess
import sys
import time

import psutil

from barista_dialogue.nodes.runtime.graph import SUPERVISOR

IMPATIENT_NODE = """
from barista_dialogue.nodes.runtime import process, stalls
process.after_long_stall = lambda act: stalls.after_long_stall(act, 1.0)
process.main("recognition")
"""


def test_no_node_listens_on_shared_memory(up):
    graph = up()
    graph.wait_for("ready")
    processes = map(psutil.Process, (graph.process.pid, *graph.nodes().values()))
    files = [file.path for process in processes for file in process.open_files()]
    assert files and not [path for path in files if re.search(r"/dev/shm/.*port\d+_el", path)]


def test_a_node_that_stood_still_for_long_ends_so_that_a_new_one_is_found(up_class):
    from robot import Robot

    namespace = f"stalled_{os.getpid()}"
    command = [sys.executable, "-c", IMPATIENT_NODE, "--ros-args", "-r", f"__ns:=/{namespace}"]
    supervised = os.environ | {SUPERVISOR: str(os.getpid())}
    with subprocess.Popen(command, env=supervised, stderr=subprocess.PIPE, text=True) as node:
        with Robot(namespace) as robot:
            robot.until(lambda: robot.heard["status"] or node.poll() is not None)
        node.send_signal(signal.SIGSTOP)
        time.sleep(3)
        node.send_signal(signal.SIGCONT)
        try:
            assert "stood still" in node.communicate(timeout=60)[1]
        finally:
            node.kill()
    assert node.returncode == 0
