"""Both pages in Chromium, on the live graph."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import islice

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
pytest.importorskip("starlette", reason="the web extra is not installed")
pytest.importorskip("playwright", reason="playwright is not installed")

from chromium import browser, visit  # noqa: F401
from playwright.sync_api import expect
from rclpy.time import Time
from robot import Robot
from screens import DEADLINE_SECONDS, free_port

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


def web_node(port, preparation=""):
    """The command that starts the node alone, after running `preparation`."""
    code = (
        f"{preparation}\nfrom barista_dialogue.nodes.runtime.process import main\nexit(main('web'))"
    )
    namespace = ["--remap", f"__ns:=/alone_{port}"]
    return [sys.executable, "-c", code, "--ros-args", *namespace, "--param", f"web_port:={port}"]


def test_beyond_loopback_the_printed_addresses_hold_the_tokens():
    # The node takes 127.0.0.1 for an address on a network.
    pretence = "import ipaddress; ipaddress.IPv4Address.is_loopback = False"
    port = free_port()

    def status(path):
        with closing(HTTPConnection("127.0.0.1", port, DEADLINE_SECONDS)) as link:
            link.request("GET", path)
            return link.getresponse().status

    with subprocess.Popen(web_node(port, pretence), stderr=subprocess.PIPE, text=True) as node:
        try:
            found = (re.search(r"(\?token=[\w-]+)", line) for line in node.stderr)
            tablet, staff = (match[1] for match in islice(filter(None, found), 2))
            assert [status(f"/tablet{token}") for token in ("", tablet, staff)] == [401, 200, 200]
            assert [status(f"/counter{token}") for token in ("", tablet, staff)] == [401, 403, 200]
        finally:
            node.terminate()


def test_the_tablet_has_the_number_of_an_earlier_order_that_is_changed_or_asked_for():
    port = free_port()
    with subprocess.Popen(web_node(port)) as node, Robot(f"alone_{port}") as robot:
        service = robot.node.create_publisher(msg.Service, "service", 10)
        told = msg.Act(move="tell_number", slots=["number"], values=["7"])

        def shows(number, publisher, message):
            service.publish(msg.Service(visit=message.visit))
            publisher.publish(message)
            with closing(HTTPConnection("127.0.0.1", port, DEADLINE_SECONDS)) as link:
                link.request("GET", "/tablet/api/state")
                return json.load(link.getresponse())["number"] == number

        try:
            robot.until(lambda: robot.heard["status"])
            for number, topic, message in [
                (4, "receipt", msg.Receipt(visit="changes it", number=4)),
                (7, "reply", msg.Reply(visit="asks for it", acts=[told])),
            ]:
                publisher = robot.node.create_publisher(type(message), topic, 10)
                robot.until(partial(shows, number, publisher, message))
        finally:
            node.terminate()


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
