"""Taps, commands, switches and forgetting through real processes, and what they leave behind."""

import os
import signal
from contextlib import closing

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

import barista_dialogue.msg as msg
from bags import MENU_FILE
from robot import Robot

from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer
from barista_dialogue.memory.store import Store

NAME = "O'Brien 李 <script> \\pau=9999\\"


class Screens(Robot):
    """With the topics of the web node."""

    def __init__(self, namespace):
        super().__init__(namespace, voice="/speech")
        self._inputs["tap"] = self.node.create_publisher(msg.Tap, "tap", 10)
        self._inputs["command"] = self.node.create_publisher(msg.Command, "command", 10)
        self.node.create_subscription(msg.Service, "service", self.heard["service"].append, 100)

    def tap_twice(self, kind, value=""):
        last = self.heard["reply"][-1]
        tap = msg.Tap(visit=last.visit, turn=last.turn, kind=kind, value=value)
        return self.next("reply", lambda: [self._inputs["tap"].publish(tap) for _ in range(2)])

    def command(self, kind):
        self._inputs["command"].publish(msg.Command(kind=kind))

    def serves(self, paused, visit):
        states = self.heard["service"]
        self.until(lambda: states and (states[-1].paused, states[-1].visit) == (paused, visit))


def test_a_day_at_the_counter(up, tmp_path):
    quiet = ("absence:=0.1", "echo_guard:=false", "web:=false")
    graph = up(*quiet, f"menu:={MENU_FILE}", "database:=cafe.db", "record:=bag")
    graph.wait_for("ready")
    with Screens(graph.namespace) as robot, closing(Store(tmp_path / "cafe.db")) as store:
        robot.connect()
        robot.until(lambda: robot.node.count_publishers("/speech"))
        first = robot.arrive("41")
        robot.serves(False, first.visit)
        robot.tap_twice("item", "brownie")
        read_back = [robot.tap_twice(*tap) for tap in (("item", "croissant"), ("no",))][-1]
        assert (read_back.turn, read_back.total) == (4, "£4.70")
        assert read_back.choices[0] == msg.Choice(kind="yes", label="Yes, place it")
        news = robot.next("reply", lambda: store.set_sold_out("croissant", True))
        assert "sold out of croissant" in news.text and news.total == "£2.70"
        for tap in (("no",), ("yes",), ("name", NAME), ("yes",)):
            robot.tap_twice(*tap)

        robot.command("pause")
        robot.serves(True, "")
        offer = robot.next("reply", lambda: robot.command("resume"))
        assert (offer.expects, offer.customer) == ("usual", NAME) and NAME in offer.text
        robot.until(lambda: any("pau=9999" in one.data for one in robot.heard["/speech"]))
        assert not {"\\", "<", ">"} & {c for one in robot.heard["/speech"] for c in one.data}
        robot.send(f"{NAME} " * 100)
        assert robot.say("please forget me").expects == "confirmation"
        forgotten = robot.tap_twice("yes")
        assert "erased" in forgotten.text and (forgotten.customer, forgotten.usual) == ("", [])
        assert not list(store.customers())
        robot.leave("41")
        said = [reply.text for reply in robot.heard["reply"]]

        def has_recorded(file, visit):
            path = tmp_path / "bag" / f"bag_{file}.mcap"
            steps = path.read_bytes().partition(visit.encode())[2] if path.exists() else b""
            return b'"over":true' in steps

        def short_visit():
            visit = robot.arrive("52").visit
            robot.leave("52")
            return visit

        last = short_visit()
        robot.until(lambda: has_recorded(0, last))
        os.kill(graph.nodes()["recorder"], signal.SIGKILL)
        robot.until(lambda: short_visit() and has_recorded(1, "{"))
    assert graph.press_ctrl_c() == 0
    assert "the limit is 1,000" in graph.output
    assert not any(word in graph.output for word in ("Brien", "李", "pau=", "forget me", "brownie"))
    replayed = Replayer(Recordings([tmp_path / "bag"], print), None, {}, "cpu").visits()
    turns = [turn for visit in replayed for turn in visit.turns]
    assert [turn.reply for turn in turns][: len(said)] == said
    assert not any(turn.changed for turn in turns)
