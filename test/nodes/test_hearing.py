"""Sound over Pepper's audio topic and a pipe, through the live graph."""

import json
import time
from array import array

import numpy as np
import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from clips import as_pepper, clip, quiet, room_talk
from diagnostic_msgs.msg import DiagnosticArray
from robot import Robot, summary

from barista_dialogue import msg
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.audio import RATE, as_samples, read_sound


@pytest.fixture(autouse=True)
def _downloaded():
    """Before any deadline."""
    checkpoint.converted(checkpoint.fetch(checkpoint.DEFAULT))


class Microphones:
    def __init__(self, robot):
        from naoqi_bridge_msgs.msg import AudioBuffer

        self._kind = AudioBuffer
        self.publisher = robot.node.create_publisher(AudioBuffer, "audio", 400)

    def stream(self, name):
        samples = as_pepper(np.concatenate([quiet(0.5), clip(name), quiet(1.2)]))
        for part in np.split(samples, range(4 * 4096, len(samples), 4 * 4096)):
            time.sleep(0.02)  # A burst would overflow the transport's buffers.
            data = array("h", part.tobytes())
            self.publisher.publish(
                self._kind(frequency=48_000, channel_map=[3, 5, 0, 2], data=data)
            )


def test_a_spoken_order_is_stored_and_a_drop_is_counted(up, stand_ins, barista, tmp_path):
    graph = up(
        *("speech:=topic", "audio_topic:=audio", "keep_audio:=heard", "echo_guard:=false"),
        *("database:=cafe.db", "web:=false", "body:=off"),
        env=stand_ins("naoqi_bridge_msgs"),
    )
    graph.wait_for("ready")
    with Robot(graph.namespace) as robot:
        microphones, drops, health = Microphones(robot), [], []
        robot.node.create_subscription(msg.Dropped, "dropped", drops.append, 100)
        robot.node.create_subscription(DiagnosticArray, "/diagnostics", health.append, 100)
        robot.node.create_subscription(msg.Body, "body", robot.heard["body"].append, 100)
        robot.connect()
        robot.until(microphones.publisher.get_subscription_count)
        robot.until(lambda: robot.heard["body"])

        reply = robot.next("reply", lambda: microphones.stream("order"))
        assert (summary(reply.order), reply.expects) == ([(1, "latte", "large")], "more")
        robot.until(lambda: robot.heard["body"][-1].activity != "idle")
        assert next(one.activity for one in robot.heard["body"] if one.activity != "idle") == (
            "listening"
        )
        assert robot.next("reply", lambda: microphones.stream("no")).expects == "confirmation"
        reply = robot.next("reply", lambda: microphones.stream("yes"))
        assert robot.finish(reply, "Wren Okafor").placed
        assert not any(utterance.typed for utterance in robot.heard["utterance"])

        def counts():
            name = f"/{graph.namespace}/speech_input: health"
            ours = [one for array in health for one in array.status if one.name == name]
            return {pair.key: pair.value for one in ours for pair in one.values}

        # Sent until one is seen, since nothing tells when the node has found this subscriber.
        robot.until(lambda: drops or robot.send("a" * 1001))
        assert drops[0].reason == "too_long"
        robot.until(lambda: "dropped_too_long" in counts())

    _, out, _ = barista("orders", "list", "--database", tmp_path / "cafe.db", "--json")
    [line] = json.loads(out)["order"]
    assert (line["item"], line["options"]["milk"]) == ("latte", "soy milk")
    kept = sorted((tmp_path / "heard").iterdir())
    assert len(kept) == 3 and len(read_sound(kept[0])) > 2 * 16_000
    assert "latte" not in graph.output


def test_a_pipe_is_heard_through_talk_and_again_after_it_has_closed(up, tmp_path):
    def write(name, decibels):
        room = room_talk(9, decibels)
        room[4 * RATE :][: len(clip(name))] += clip(name)
        (tmp_path / "sound").write_bytes(as_samples(room / 2).tobytes())

    graph = up("speech:=pipe", "audio_pipe:=sound", "echo_guard:=false")
    graph.wait_for("ready")
    with Robot(graph.namespace) as robot:
        robot.connect()
        reply = robot.next("reply", lambda: write("order", 12))
        assert summary(reply.order) == [(1, "latte", "large")]
        graph.wait_for("has closed")
        assert robot.next("reply", lambda: write("no", 24)).expects == "confirmation"
        assert all(0 < one.doubt < 0.5 for one in robot.heard["utterance"])
