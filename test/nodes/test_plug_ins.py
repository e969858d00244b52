"""A user's interpreter in the live graph: slow, raising, hanging, or not to be loaded."""

import json
import subprocess
import sys

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from bags import MENU_FILE
from plug_ins import MOODY, asked, install
from robot import Robot, summary

from barista_dialogue import msg


def moves(reply):
    return [act.move for act in reply.acts]


def command(folder, *arguments):
    barista = [sys.executable, "-m", "barista_dialogue.cli", *arguments]
    return subprocess.run(barista, cwd=folder, capture_output=True, text=True, check=False)


def test_a_slow_or_failing_one_holds_nothing_up_and_its_bag_replays(up, tmp_path):
    install(tmp_path)
    files = (f"menu:={MENU_FILE}", "database:=cafe.db", "record:=bag")
    graph = up(f"model:={MOODY}", "absence:=0.1", "echo_guard:=false", *files)
    graph.wait_for("ready")
    with Robot(graph.namespace) as robot:
        taps = robot.node.create_publisher(msg.Tap, "tap", 10)
        robot.connect()
        robot.until(taps.get_subscription_count)
        node, greeting = graph.nodes()["dialogue"], robot.arrive("41")

        def heartbeats():
            return sum(status.node == "dialogue" for status in robot.heard["status"])

        robot.send("a small tea, slowly")
        robot.until(lambda: asked(tmp_path))
        tap = msg.Tap(visit=greeting.visit, turn=greeting.turn, kind="item", value="brownie")
        assert summary(robot.next("reply", lambda: taps.publish(tap)).order) == [(1, "brownie")]
        before = heartbeats()
        robot.until(lambda: heartbeats() >= before + 2)
        assert (len(robot.heard["reply"]), len(asked(tmp_path))) == (2, 1)
        both = robot.next("reply", (tmp_path / "released").touch)
        assert summary(both.order) == [(1, "brownie"), (1, "tea", "small")]
        assert asked(tmp_path) == [["a small tea, slowly"], ["a small tea, slowly", "brownie"]]

        for fault, item in (("raise a secret", "croissant"), ("hang on a secret", "bran muffin")):
            before = robot.heard["reply"][-1]
            lost = robot.say(fault)
            assert (moves(lost)[0], lost.order) == ("not_understood", before.order)
            assert robot.say(f"a {item}").order[-1].item == item
        assert robot.finish(robot.heard["reply"][-1], "Odalys Brandvold").placed
        robot.leave("41")
        assert graph.nodes()["dialogue"] == node
    assert graph.press_ctrl_c() == 0
    assert "failed on an utterance: ValueError" in graph.output and "secret" not in graph.output

    (tmp_path / "imported").unlink()
    for options in ((), ("--menu", MENU_FILE), ("--model", MOODY)):
        assert not (tmp_path / "imported").exists()
        result = json.loads(command(tmp_path, "replay", "bag", "--json", *options).stdout)
        counts = (result["turns"], result["changed"], result["orders"], result["orders_changed"])
        assert counts == (len(robot.heard["reply"]), 0, 1, 0)


@pytest.mark.parametrize("model", ["theirs.absent:make", "mine.broken:raises"])
def test_one_that_cannot_be_loaded_gets_one_line_from_up_and_from_doctor(up, tmp_path, model):
    install(tmp_path)
    graph = up(f"model:={model}")
    assert graph.process.wait(90) == 1
    [line] = graph.output.splitlines()
    assert line.startswith(f"error: the model {model} cannot be loaded: ")
    doctor = command(tmp_path, "doctor", f"model:={model}", "--listen", "0")
    assert doctor.returncode == 1 and "Traceback" not in doctor.stderr
    failures = [one for one in doctor.stdout.splitlines() if one.startswith("FAIL")]
    assert failures == [f"FAIL  models: {line.removeprefix('error: ')}"]
