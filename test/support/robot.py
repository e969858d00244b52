"""The robot's side of the topics, for tests of the live graph."""

import os
import time
from collections import defaultdict
from functools import cache
from unittest.mock import patch

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

from barista_dialogue import msg
from barista_dialogue.nodes.runtime.graph import NODES
from barista_dialogue.nodes.runtime.stalls import avoid_shared_memory

DEADLINE_SECONDS = 90
OUTPUTS = {
    "reply": msg.Reply,
    "order": msg.Order,
    "staff_call": msg.StaffCall,
    "visitor": msg.Visitor,
    "utterance": msg.Utterance,
    "status": msg.Status,
}
INPUTS = {"face": msg.Face, "text": String, "typed": String, "check_in": String}


@cache
def keeper():
    """A node that keeps this process in DDS, for leaving can hang: see nodes/runtime/leaving.py."""
    context = rclpy.Context()
    with patch.dict(os.environ):  # The nodes must choose their transport themselves.
        avoid_shared_memory()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        return rclpy.create_node("keeper", context=context)


class Robot:
    def __init__(self, namespace, voice=None):
        """With `voice`, it also listens on that topic, as Pepper's driver does on /speech."""
        self._context = keeper().context
        self.node = rclpy.create_node("robot", namespace=namespace, context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self.heard = defaultdict(list)
        self._inputs = {
            topic: self.node.create_publisher(kind, topic, 10) for topic, kind in INPUTS.items()
        }
        for topic, kind in (({voice: String} if voice else {}) | OUTPUTS).items():
            self.node.create_subscription(kind, topic, self.heard[topic].append, 100)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._executor.shutdown()
        self.node.destroy_node()

    def until(self, condition):
        deadline = time.monotonic() + DEADLINE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up after {self.heard['reply'][-1:]}"
            self.spin()
        return result

    def spin(self):
        self._executor.spin_once(timeout_sec=0.05)

    def connect(self):
        """Hear from each of the four by name: the terminal's node sends a status too."""
        self.until(lambda: {one.node for one in self.heard["status"] if one.matched} >= set(NODES))
        self.until(lambda: all(one.get_subscription_count() for one in self._inputs.values()))

    def report(self, face, present):
        self._inputs["face"].publish(msg.Face(id=face, confidence=1.0, present=present))

    def send(self, text, topic="text"):
        self._inputs[topic].publish(String(data=text))

    def next(self, topic, action):
        """The first message on `topic` after `action()`."""
        count = len(self.heard[topic])
        action()
        return self.until(lambda: self.heard[topic][count:])[0]

    def arrive(self, face):
        greeting = self.next("reply", lambda: self.report(face, True))
        self.until(lambda: any(one.stay for one in self.heard["visitor"][-1:]))  # It may lag.
        return greeting

    def say(self, text, topic="text"):
        return self.next("reply", lambda: self.send(text, topic))

    def leave(self, face):
        self.next("visitor", lambda: self.report(face, False))
        self.until(lambda: not self.heard["visitor"][-1].stay)

    def finish(self, reply, name, topic="text"):
        """Answer the robot's questions, until it has none."""
        answers = {
            "more": "no thanks",
            "confirmation": "yes",
            "usual": "yes please",
            "name": f"my name is {name}",
            "consent": "yes",
        }
        for _ in answers:
            if reply.expects != "nothing":
                reply = self.say(answers[reply.expects], topic)
        assert reply.expects == "nothing"
        return reply

    def enrol(self, face, name, order, topic="text"):
        """A newcomer's whole visit."""
        greeting = self.arrive(face)
        assert (greeting.expects, greeting.customer) == ("order", "")
        last = self.finish(self.say(order, topic), name, topic)
        assert last.placed
        self.leave(face)
        return last


def summary(lines):
    """Each line as its quantity, item and size."""
    return [
        (line.quantity, line.item, *(one.values[0] for one in line.options if one.group == "size"))
        for line in lines
    ]


def newcomer_returns(robot, face, name, topic="text"):
    """A newcomer orders, comes back and accepts their usual. Both orders are stored."""
    first = robot.enrol(face, name, "a large mocha please", topic)
    offer = robot.arrive(face)
    assert (offer.expects, offer.customer) == ("usual", name)
    assert summary(offer.usual) == [(1, "mocha", "large")]
    assert name.split()[0] in offer.text and "mocha" in offer.text
    assert robot.finish(offer, name, topic).placed
    robot.leave(face)

    orders = robot.until(lambda: [one for one in robot.heard["order"] if one.visit == offer.visit])
    orders = [one for one in robot.heard["order"] if one.visit == first.visit] + orders
    assert [(one.status, summary(one.lines)) for one in orders] == [
        ("placed", [(1, "mocha", "large")])
    ] * 2
    assert orders[0].id != orders[1].id
    assert orders[1].number == orders[0].number + 1
    assert orders[1].customer == name
