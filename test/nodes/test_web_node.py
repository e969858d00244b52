"""The pages on a live graph whose nodes fail, with the demo's faces."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
pytest.importorskip("starlette", reason="the web extra is not installed")
pytest.importorskip("playwright", reason="playwright is not installed")

from chromium import browser, button, press, visit  # noqa: F401
from playwright.sync_api import expect
from robot import Robot
from screens import free_port

from barista_dialogue.domain.events import Link
from barista_dialogue.memory.store import Store


def test_trouble_gets_a_banner_and_calls_and_the_pause_outlast_restarts(up, visit, tmp_path):  # noqa: F811
    arguments = ("web:=true", f"web_port:={free_port()}", "database:=cafe.db")
    with closing(Store(tmp_path / "cafe.db")) as store:
        ada = store.answer(Link("earlier", 1, "Ada Quill", "demo-a")).profile
    graph = up(*arguments, "absence:=0")
    graph.wait_for("ready")
    graph.wait_for("/pickup")
    tablet, counter = map(visit, re.findall(r"http://[\d.:]+/(?:tablet|counter)", graph.output))
    banner, call = counter.locator("#problems"), counter.locator(".call")
    press(tablet, "Face A")
    expect(tablet.locator("#said")).to_contain_text("Ada")
    press(tablet, "Cakes", "Cookie", "Add", "Call the staff")
    expect(call).to_contain_text("Customer: Call the staff")

    with Robot(graph.namespace), closing(sqlite3.connect(tmp_path / "cafe.db")) as other:
        stopped = graph.nodes()["speech_input"]
        other.execute("BEGIN IMMEDIATE")
        os.kill(stopped, signal.SIGSTOP)
        try:
            expect(banner).to_contain_text("The robot cannot hear.")
            expect(banner).to_contain_text(re.compile("locked.*No order can be stored"))
        finally:
            os.kill(stopped, signal.SIGCONT)
        expect(counter.locator(".doing")).to_have_css("color", "rgb(255, 212, 94)")
        # The robot publishes faces, as a recogniser does, and that is the end of the demo.
        expect(tablet.locator("#demo")).to_be_hidden()
    expect(banner).to_be_empty()

    expect(call).to_contain_text(re.compile("Ada Quill.*no longer at the robot"))
    with closing(Store(tmp_path / "cafe.db")) as store:
        store.forget(ada.id)
    expect(call).not_to_contain_text("Ada")

    os.kill(graph.nodes()["web"], signal.SIGKILL)
    expect(banner).to_contain_text("No answer from the robot")
    expect(banner).to_be_empty()
    expect(call).to_contain_text("asked for a member of staff")

    press(counter, "Pause robot")
    expect(tablet.get_by_text("I'm taking a break")).to_be_visible()
    assert graph.press_ctrl_c() == 0
    expect(tablet.get_by_text("No connection")).to_be_visible()
    up(*arguments, namespace=graph.namespace)
    expect(tablet.get_by_text("I'm taking a break")).to_be_visible()
    counter.reload()
    expect(call).to_contain_text(re.compile("asked for a member of staff.*1×Cookie"))
    press(counter, "Resume robot")
    expect(button(counter, "Pause robot")).to_be_visible()


def web_node(port, preparation):
    """The command that starts the node alone, after running `preparation`."""
    code = (
        f"{preparation}\nfrom barista_dialogue.nodes.runtime.process import main\nexit(main('web'))"
    )
    namespace = ["--remap", f"__ns:=/alone_{port}"]
    return [sys.executable, "-c", code, "--ros-args", *namespace, "--param", f"web_port:={port}"]


@pytest.mark.parametrize(
    ("preparation", "words"),
    [("", "is taken"), ("import sys; sys.modules['uvicorn'] = None", "need the web extra")],
    ids=["port", "extra"],
)
def test_a_node_that_cannot_serve_says_why(preparation, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = web_node(taken.getsockname()[1], preparation)
        ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=90)
    assert ended.returncode == 2 and words in ended.stderr and "Traceback" not in ended.stderr
