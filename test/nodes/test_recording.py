"""Recording, studies and playing a bag, through real processes."""

import json
import os
import signal
from contextlib import closing, suppress
from urllib.error import URLError
from urllib.request import Request, urlopen

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

import barista_dialogue.msg as msg
from bags import ENROL, MENU_FILE, Lab, as_humble, contents, table, write_run
from robot import Robot
from screens import free_port

from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer
from barista_dialogue.memory.store import Store
from barista_dialogue.study.study_file import load_study

QUICK = ("absence:=0.1", "echo_guard:=false", "database:=cafe.db")
STUDY = """
name: Test
conditions: {only: {phrasebook: ahoy.yaml}}
participants: [K7]
questionnaires: {after: {items: {fun: {type: likert, text: It was fun.}}}}
"""


def replayed(bag, **files):
    visits = list(Replayer(Recordings([bag], pytest.fail), None, files, "cpu").visits())
    return [visit.recorded for visit in visits], [turn for one in visits for turn in one.turns]


def is_on_disk(bag, reply):
    """Whether the bag has the reply, its step and its order."""
    wanted = {"reply": reply.text, "step": reply.text, "order": reply.visit}
    with suppress(Exception):  # A file has no index while a chunk is being added.
        return wanted.keys() <= {
            role
            for topic, *_, data in contents(bag)
            if (role := topic.rpartition("/")[2]) in wanted and wanted[role].encode() in data
        }
    return False


class RemindedRobot(Robot):
    """A reminder may come at any moment, and is no answer."""

    def arrive(self, face):
        earlier = {reply.visit for reply in self.heard["reply"]}
        self.report(face, True)
        return self.until(lambda: [r for r in self.heard["reply"] if r.visit not in earlier])[0]

    def say(self, text, topic="text"):
        replies, since = self.heard["reply"], len(self.heard["reply"]) - 1

        def is_answered():
            asked = [reply.expects for reply in replies[since:]]
            return asked[-1] != "check" and len(set(asked)) > 1

        self.send(text, topic)
        self.until(is_answered)
        return replies[-1]


def test_a_run_with_induced_errors_and_timeouts_replays_unchanged_20_times(up, tmp_path):
    (tmp_path / "flow.yaml").write_text("version: 1\nremind_after: 1.5\n")
    errors = ("identification_rate:=0.5", "false_alarm_rate:=1", "recall_error_rate:=1", "seed:=2")
    graph = up(*QUICK, *errors, "flow:=flow.yaml", "record:=bag")
    with RemindedRobot(graph.namespace) as robot:
        # As `ros2 bag record` would: a subscriber of its own, which joins late.
        robot.connect()
        theirs = []
        for topic, kind in (("setup", msg.Setup), ("step", msg.Step)):
            about = (f"/{graph.namespace}/{topic}", f"barista_dialogue/msg/{kind.__name__}")
            keep = lambda data, about=about: theirs.append((*about, len(theirs), data))  # noqa: E731
            robot.node.create_subscription(kind, topic, keep, 100, raw=True)
        robot.until(lambda: theirs)
        robot.enrol("41", "Odalys Brandvold", "a large mocha")
        for face in ("41", "41", "41", "41", "52"):
            robot.arrive(face)
            robot.next("reply", lambda: robot.send("no"))
            robot.leave(face)
        silent = robot.arrive("41").visit
        robot.until(lambda: [one for one in robot.heard["reply"] if one.visit == silent][1:])
        robot.leave("41")
        robot.until(lambda: any(silent.encode() in m and b'"over":true' in m for *_, m in theirs))
    assert graph.press_ctrl_c() == 0
    (tmp_path / "flow.yaml").unlink()
    for bag in [tmp_path / "bag"] * 20 + [as_humble(theirs, tmp_path / "theirs")]:
        visits, turns = replayed(bag)
        assert [turn.reply for turn in turns] == [reply.text for reply in robot.heard["reply"]]
        assert not any(turn.changed for turn in turns)
        assert {visit.trial.induced for visit in visits} == {"", "miss", "false_alarm", "recall"}
    topics = {topic.rpartition("/")[2] for topic, *_ in contents(tmp_path / "bag")}
    assert topics >= {"face", "text", "visitor", "request", "profile", "reply", "order", "setup"}


def test_a_study_records_only_participants_and_a_kill_loses_nothing_older(up, barista, tmp_path):
    (tmp_path / "study.yaml").write_text(STUDY)
    (tmp_path / "ahoy.yaml").write_text("moves: {greet: Ahoy!}")
    port = free_port()
    graph = up(*QUICK, "study:=study.yaml", "record:=bag", "web:=true", f"web_port:={port}")
    with Robot(graph.namespace) as robot:
        robot.connect()
        robot.enrol("bystander", "Tevita Ormsgill", "a small latte")
        robot.arrive("41")
        robot.send("no such code", "check_in")
        assert robot.say("k7", "check_in").text == "Ahoy!"
        last = robot.finish(robot.say("a large mocha"), "Odalys Brandvold")
        graph.wait_for("The barista is ready")
        robot.node.create_subscription(msg.Step, "step", robot.heard["step"].append, 100)
        answer = json.dumps({"visit": last.visit, "item": "fun", "value": "4"}).encode()
        address, kind = f"http://127.0.0.1:{port}/tablet/api/answer", "application/json"

        def is_answered():
            with suppress(URLError):  # The web node may not have seen the visit yet.
                urlopen(Request(address, answer, {"Content-Type": kind})).close()
            return any('"answered"' in step.content for step in robot.heard["step"])

        robot.until(is_answered)
        robot.leave("41")
        assert robot.arrive("bystander").customer == "Tevita Ormsgill"
        offer = robot.say("K7", "check_in")
        last = robot.finish(offer, "")
        assert last.customer == "Odalys Brandvold"
    graph.until(lambda: is_on_disk(tmp_path / "bag", last))
    os.killpg(graph.process.pid, signal.SIGKILL)
    recorded = b"".join(data for *_, data in contents(tmp_path / "bag"))
    assert b"Tevita" not in recorded and b"Odalys" in recorded
    assert graph.output.count("not in the study file") == 1
    assert barista("report", tmp_path / "bag", "--out", tmp_path, "--no-plots")[::2] == (0, "")
    names = ("participant", "visit_number", "recognition", "recogniser", "outcome", "ending")
    assert [tuple(map(row.get, names)) for row in table(tmp_path / "visits.csv")] == [
        ("K7", "1", "new", "unknown", "placed", "left"),
        ("K7", "2", "recognised", "wrong", "placed", "cut_off"),
    ]
    assert [(row["item"], row["score"]) for row in table(tmp_path / "answers.csv")] == [
        ("fun", "4")
    ]
    assert not any(turn.changed for turn in replayed(tmp_path / "bag")[1])


def test_a_played_bag_gives_the_same_replies_and_a_full_disk_stops_nothing(up, tmp_path):
    (tmp_path / "study.yaml").write_text("version: 2" + STUDY.partition("questionnaires")[0])
    (tmp_path / "ahoy.yaml").write_text("moves: {greet: Ahoy!}")
    with closing(Store("sqlite://")) as store:
        lab = Lab(store, load_study(tmp_path / "study.yaml"))
        lab.visit("7", "K7", ENROL.format("Robin Vale"))
        lab.visit("7", turns="yes")
    bag = write_run(tmp_path / "bag", lab.setup, lab.journal)
    played = (f"bag:={bag}", f"menu:={MENU_FILE}", "rate:=100", "absence:=0.1")
    graph = up(*played, "study:=study.yaml", "record:=again", f"disk_reserve:={10**12}")
    assert graph.process.wait(90) == 0
    said = [line[7:] for line in graph.output.splitlines() if line.startswith("robot: ")]
    assert said == [turn.reply for turn in replayed(bag)[1]]
    assert graph.output.count("the disk is nearly full") == 1
    assert not os.listdir(os.environ["XDG_DATA_HOME"])  # noqa: PTH208
