"""From `text` to `reply` through the real graph, beside bare hops and the same turn in process."""

import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from measuring import Row
from starting import graph, require_ros, running
from visits import LARGE_MENU, TimedCounter, read_visits

_HOPS = [("text", "utterance"), ("utterance", "reply")]
_PAUSE_SECONDS = 0.01
"""Lets each process finish what it does after a reply, and fall asleep as it would in a café."""
_DEADLINE_SECONDS = 30


def beside_relay(options, scratch):
    require_ros()
    import rclpy

    counter, ours, floor = TimedCounter(LARGE_MENU), [], []
    with ExitStack() as stack:
        for hop in _HOPS:
            relay = [sys.executable, Path(__file__).with_name("relay.py"), *hop]
            stack.enter_context(running(relay, scratch))
        stack.enter_context(graph(scratch, f"menu:={LARGE_MENU}", "web:=false"))
        rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
        stack.callback(rclpy.try_shutdown)
        real, bare = _customers()
        # These go first: DDS can hang in a process that leaves at the same moment as another.
        stack.callback(real.close)
        stack.callback(bare.close)
        for visit in read_visits(LARGE_MENU, options.quick):
            counter.leave()
            real.leave()
            for text, new in visit:
                time.sleep(_PAUSE_SECONDS)
                started = time.perf_counter()
                reply = counter.hear(text)
                turn = time.perf_counter() - started
                if reply is None:
                    break
                through, relayed = real.say(text), bare.say(text)
                assert real.heard["reply"][-1].expects == reply.expects.value, text
                if new:
                    ours.append(through)
                    floor.append(relayed + turn)
    beside = "a bare rclpy relay of two hops, plus the turn in process"
    yield Row("`text` to `reply` over ROS", ours, beside, floor, most=1.2, tail=99)


def _customers():
    from std_msgs.msg import String

    from barista_dialogue import msg

    real = _Customer(
        "barista",
        {"text": String, "command": msg.Command},
        {"reply": msg.Reply, "service": msg.Service},
    )
    return real, _Customer("relay", {"text": String}, {"reply": String})


class _Customer:
    def __init__(self, namespace, outputs, inputs):
        import rclpy
        from rclpy.executors import SingleThreadedExecutor

        self._node = node = rclpy.create_node("customer", namespace=namespace)
        self._executor, self.heard = SingleThreadedExecutor(), defaultdict(list)
        self._executor.add_node(node)
        self._outputs = {
            name: node.create_publisher(kind, name, 100) for name, kind in outputs.items()
        }
        for name, kind in inputs.items():
            node.create_subscription(kind, name, self.heard[name].append, 100)
        self._until(lambda: all(one.get_subscription_count() for one in self._outputs.values()))
        self._until(lambda: all(map(node.count_publishers, (f"/{namespace}/{n}" for n in inputs))))
        time.sleep(2)  # The other ends have to find this one too.

    def say(self, text):
        time.sleep(_PAUSE_SECONDS)
        count, started = len(self.heard["reply"]), time.perf_counter()
        self._send("text", data=text)
        self._until(lambda: len(self.heard["reply"]) > count)
        return time.perf_counter() - started

    def leave(self):
        if self.heard["reply"]:
            visit, states = self.heard["reply"][-1].visit, self.heard["service"]
            self._until(lambda: any(state.visit == visit for state in states))
            self._send("command", kind="end_visit", visit=visit)
            self._until(lambda: not states[-1].visit)

    def close(self):
        self._executor.shutdown()
        self._node.destroy_node()

    def _send(self, topic, **fields):
        self._outputs[topic].publish(self._outputs[topic].msg_type(**fields))

    def _until(self, condition):
        deadline = time.monotonic() + _DEADLINE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "the graph does not answer"
            self._executor.spin_once(timeout_sec=0.1)
