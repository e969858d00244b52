"""Both pages in Chromium, on the live graph."""

import os
import re
import signal
import socket
import subprocess
import sys

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
pytest.importorskip("starlette", reason="the web extra is not installed")
pytest.importorskip("playwright", reason="playwright is not installed")

from chromium import browser, visit  # noqa: F401
from playwright.sync_api import expect
from rclpy.time import Time
from robot import Robot
from screens import free_port

from barista_dialogue import msg


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(rf"^{name}( \+?£.*)?$")).tap()


def answer(tablet, *names):
    """Tap each, and wait for the robot's reply to it."""
    for name in names:
        before = tablet.locator("#said").text_content()
        tap(tablet, name)
        expect(tablet.locator("#said")).not_to_have_text(before)


def test_from_an_order_by_touch_alone_to_a_pause_that_outlasts_a_crash(up, visit):  # noqa: F811
    graph = up("web:=true", f"web_port:={free_port()}", "absence:=0.2")
    graph.wait_for("ready")
    graph.wait_for("/counter")
    tablet, counter = map(visit, re.findall(r"http://[\d.:]+/\w+", graph.output))
    said = tablet.locator("#said")

    tap(tablet, "Face A")
    expect(said).to_have_text("Hello! What can I get you?")
    answer(tablet, "Latte", "Large")
    tap(tablet, "Customise your latte")
    answer(tablet, "Oat milk")
    tap(tablet, "Snacks")
    answer(tablet, "Brownie", "Cookie", "Remove brownie")
    expect(tablet.locator("#total")).to_contain_text("£6.00")
    answer(tablet, "That's all", "Yes, place it")
    tap(tablet, *"ADA")
    answer(tablet, "OK", "Yes, remember me")
    expect(tablet.locator("#pick-up strong")).to_have_text("1")
    order = counter.locator("#making .order")
    expect(order).to_contain_text(re.compile("1Ada.*Latte.*oat milk.*Cookie.*£6.00"))
    tap(tablet, "Done")
    expect(tablet.locator("#start")).to_be_visible()
    tap(tablet, "Face A")
    expect(said).to_contain_text("Welcome back, Ada")

    tap(counter, "Sold out", "Mocha Available", "Orders")
    expect(tablet.locator(".tile:disabled")).to_have_text("MochaSold out")
    tablet.fill("#chat-text", "can I talk to a member of staff")
    tap(tablet, "Send")
    expect(counter.locator("#calls")).to_contain_text("member of staff")
    expect(tablet.locator("#heard")).to_contain_text("can I talk")
    expect(counter.locator(".node.ok", has_text="Dialogue")).to_be_visible()

    with Robot(graph.namespace) as robot:
        services = []
        robot.node.create_subscription(msg.Service, "service", services.append, 10)
        robot.node.create_subscription(msg.Status, "status", robot.heard["last"].append, 10)
        robot.until(lambda: any(one.node == "web" for one in robot.heard["last"]))
        # The robot publishes faces, as a recogniser does, and that is the end of the demo.
        expect(tablet.locator("#demo")).to_be_hidden()
        tap(counter, "Made", "Pause robot")
        assert robot.until(lambda: robot.heard["order"])[0].status == "made"
        expect(tablet.get_by_text("I'm taking a break")).to_be_visible()

        crashed = graph.nodes()["dialogue"]
        os.kill(crashed, signal.SIGKILL)
        graph.until(lambda: graph.nodes().get("dialogue", crashed) != crashed)
        since = robot.node.get_clock().now()
        robot.until(
            lambda: any(one.paused and Time.from_msg(one.header.stamp) > since for one in services)
        )
    assert "Ada" not in graph.output


@pytest.mark.parametrize("fault", ["port", "extra"])
def test_a_node_that_cannot_serve_says_why(fault):
    hide = "sys.modules['uvicorn'] = None" if fault == "extra" else ""
    code = f"import sys\n{hide}\nfrom barista_dialogue.nodes.process import main\nexit(main('web'))"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-c", code, "--ros-args", "--param", f"web_port:={port}"]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    words = "need the web extra" if fault == "extra" else f"port {port} is taken"
    assert ended.returncode == 2 and words in ended.stderr and "Traceback" not in ended.stderr
