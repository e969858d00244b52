"""Inspects the ROS graph's topics and the nodes' health, for `barista doctor`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from barista_dialogue.nodes.runtime import process
from barista_dialogue.nodes.runtime.base import DIAGNOSTICS_TOPIC, role_of
from barista_dialogue.nodes.runtime.graph import SPEECH_TOPIC
from barista_dialogue.nodes.runtime.leaving import leave
from barista_dialogue.nodes.runtime.supervisor import QUIET


@dataclass
class GraphState:
    published: set[str] = field(default_factory=set)
    """Topics with a publisher other than the barista's own screens and keyboard."""
    has_voice: bool = False
    problems: dict[str, str] = field(default_factory=dict)
    """Each of the barista's running nodes, with its complaint or the empty string."""
    audio: list[Any] = field(default_factory=list)
    """The buffers that came on the audio topic."""


@contextmanager
def inspect_graph(
    namespace: str, seconds: float, status: int, audio_topic: str = ""
) -> Iterator[GraphState]:
    """Listen for `seconds`. Use the result within the context: leaving may exit with `status`."""
    found = GraphState()

    def take(array: Any) -> None:
        for status in array.status:
            if status.hardware_id == namespace:
                role = role_of(status)
                found.problems[role] = "" if status.level == DiagnosticStatus.OK else status.message

    with process.ros(["--ros-args", *QUIET]):
        node = rclpy.create_node("doctor", namespace=namespace)
        node.create_subscription(DiagnosticArray, DIAGNOSTICS_TOPIC, take, 100)
        if audio_topic:
            from barista_dialogue.nodes.runtime.audio_topic import QUEUE_DEPTH, subscribing

            with subscribing(audio_topic) as kind:
                node.create_subscription(kind, audio_topic, found.audio.append, QUEUE_DEPTH)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            rclpy.spin_once(node, timeout_sec=0.1)
        found.has_voice = bool(node.count_subscribers(SPEECH_TOPIC))
        found.published = {
            topic
            for topic, _ in node.get_topic_names_and_types()
            for one in node.get_publishers_info_by_topic(topic)
            if one.node_name not in ("web", "console")
        }
        yield found
        leave(node, status)
