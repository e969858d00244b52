"""What a customer must avoid, from their words to the counter page, with the default model."""

import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
pytest.importorskip("starlette", reason="the web extra is not installed")
pytest.importorskip("playwright", reason="playwright is not installed")

from chromium import browser, visit  # noqa: F401
from playwright.sync_api import expect
from robot import Robot, summary
from screens import DEADLINE_SECONDS, free_port

WORDINGS = Path(__file__).parents[2] / "benchmarks" / "diet" / "dev.jsonl"


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def robot(up_class, tmp_path_factory, port):
    model = ("model:=hybrid", "device:=cpu", "echo_guard:=false", "absence:=0")
    with up_class(tmp_path_factory.mktemp("cafe"), *model, "web:=true", f"web_port:={port}") as up:
        up.wait_for("ready")
        with Robot(up.namespace) as robot:
            robot.connect()
            yield robot


def order_with(robot, statement):
    """A stranger's visit, which calls the staff. Gives the id of its order."""
    visit_id = robot.arrive("41").visit
    before = robot.say("a large latte")
    told = robot.say(statement)
    assert (told.order, told.acts[0].move) == (before.order, "alert"), statement
    for answer in ("that's all", "yes", "no"):
        last = robot.say(answer)
    assert last.placed and summary(last.order) == [(1, "latte", "large")]
    robot.leave("41")

    def about_it(topic):
        return robot.until(lambda: [one for one in robot.heard[topic] if one.visit == visit_id])

    assert [call.reason for call in about_it("staff_call")] == ["allergy"]
    return about_it("order")[0].id


def test_a_statement_heads_the_card_in_a_browser(robot, port, visit):  # noqa: F811
    page = visit(f"http://127.0.0.1:{port}/counter")
    order_with(robot, "I'm allergic to soy milk")
    card = page.locator("#making .order.alerted")
    expect(card.locator(".alert")).to_contain_text("allergic to soy milk")
    expect(card).to_contain_text("Latte")
    expect(page.locator("#calls")).to_contain_text("llerg")


def test_statements_reach_the_data_of_the_counter_page(robot, port):
    rows = map(json.loads, WORDINGS.read_text(encoding="utf-8").splitlines())
    statements = [row["text"] for row in rows if row["kind"] == "statement"]
    said = {order_with(robot, text): text for text in statements[::4]}  # All overfill the queue.
    with closing(HTTPConnection("127.0.0.1", port, DEADLINE_SECONDS)) as link:
        link.request("GET", "/counter/api/queue")
        alerts = {one["id"]: one["alert"] for one in json.load(link.getresponse())["orders"]}
    assert len(said) >= 40
    assert {text: alerts[order] for order, text in said.items()} == {t: t for t in said.values()}
