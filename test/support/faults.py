"""A live graph with a tap on each of its topics, and a customer who keeps trying."""

import os
import random
import signal
import time
import uuid
from collections import Counter
from functools import partial

from robot import DEADLINE_SECONDS, Robot, summary

from barista_dialogue import msg
from barista_dialogue.domain.order import Status
from barista_dialogue.files import passwords
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.runtime import graph
from barista_dialogue.nodes.runtime.parameters import read_arguments
from barista_dialogue.nodes.runtime.supervisor import Supervisor

RELAYED = {
    "visitor": (msg.Visitor, "recognition"),
    "utterance": (msg.Utterance, "speech_input"),
    "request": (msg.Request, "dialogue"),
    "reply": (msg.Reply, "dialogue"),
    "profile": (msg.Profile, "memory"),
    "receipt": (msg.Receipt, "memory"),
    "order": (msg.Order, "memory"),
}
"""Each topic with its type and sender. The sender publishes to the relay, which passes it on."""
TOPICS = ("face", "text", *RELAYED)
ANSWERS = {
    "order": "a large mocha",
    "usual": "yes",
    "more": "no thanks",
    "confirmation": "yes",
    "name": "my name is Odalys Brandvold",
    "consent": "yes",
}
STEPS = ("arrival", "order", "more", "confirmation", "name", "storing", "receipt", "consent")
"""The customer's turns, by what they answer, and the two moments when an order is on its way."""
PATIENCE_SECONDS = 0.7


class FaultyCafe(Robot):
    def __init__(self, database, seed=0, model="rules"):
        namespace = f"faults_{uuid.uuid4().hex[:8]}"
        given = {"database": database, "namespace": namespace, "model": model, "absence": 0}
        given |= {"echo_guard": "false", "web": "false"}
        nodes = graph.processes(read_arguments((name, str(one)) for name, one in given.items()))
        for topic, (_, sender) in RELAYED.items():
            nodes[sender] += ["--remap", f"{topic}:=sent/{topic}"]
        self.warnings = []
        self.supervisor = Supervisor(
            nodes, self.warnings.append, passwords.environment(str(database))
        )
        self.supervisor.start()
        super().__init__(namespace)
        self._database, self._store = database, None
        self._rng = random.Random(seed)
        self._faults = {}
        self._dropping = None
        self.dropped = Counter()
        self.placed = {}
        """What the robot called placed, heard or not, by visit."""
        self.unfounded = []
        """Visits that were called placed before their order was stored."""
        self._relays = {}
        for topic, (kind, _) in RELAYED.items():
            self._relays[topic] = self.node.create_publisher(kind, topic, 100)
            self.node.create_subscription(kind, f"sent/{topic}", partial(self._relay, topic), 100)
        self.node.create_timer(0.05, self.supervisor.watch)

    def __exit__(self, *_):
        self.supervisor.stop()
        super().__exit__()
        if self._store:
            self._store.close()

    def connect(self):
        super().connect()
        self._store = self._store or Store(self._database)

    def kill(self, node):
        os.kill(self.supervisor.children[node].pid, signal.SIGKILL)

    def drop(self, topic):
        """Lose that topic's next message in this visit."""
        self._dropping = topic

    def serve(self, step=None, fault=None):
        """One newcomer's visit, with `fault()` at `step`. Returns the robot's last reply."""
        face = uuid.uuid4().hex
        self._faults = {step: fault}
        replies, earlier = self.heard["reply"], {one.visit for one in self.heard["reply"]}
        deadline = time.monotonic() + DEADLINE_SECONDS
        reply = None
        while reply is None or reply.expects != "nothing":
            assert time.monotonic() < deadline, f"stuck at {reply}"
            count, again = len(replies), time.monotonic() + PATIENCE_SECONDS
            self._take_turn(face, reply)
            self.until(lambda n=count, t=again: len(replies) > n or time.monotonic() > t)
            if replies and replies[-1].visit not in earlier:
                reply = replies[-1]
        self._dropping = None
        self.report(face, False)
        return reply

    def recover(self, step, fault):
        """The seconds from the fault until the next customer's order is placed."""
        struck = []
        self.serve(step, lambda: struck.append(time.monotonic()) or fault())
        assert struck, f"the visit had no step {step}"
        assert any(self.serve().placed for _ in range(5))
        return time.monotonic() - struck[0]

    def audit(self):
        """Every promise was kept, and nothing is stored twice. Returns the orders by visit.

        It waits until no order stands as placed that its customer was not told of.
        """
        self.until(lambda: not self._untold())
        orders = list(self._store.orders())
        by_visit = {order.visit: order for order in orders}
        assert len(by_visit) == len({order.number for order in orders}) == len(orders)
        assert not self.unfounded
        for visit, lines in self.placed.items():
            stored = by_visit[visit].order
            assert [(one.quantity, one.item, one.options["size"]) for one in stored] == lines
        return by_visit

    def _untold(self):
        told = {
            reply.visit
            for reply in self.heard["reply"]
            if reply.placed and "pick_up" in [act.move for act in reply.acts]
        }
        return {one.visit for one in self._store.orders() if one.status is Status.PLACED} - told

    def _take_turn(self, face, reply):
        step = reply.expects if reply else "arrival"
        early = self._rng.random() < 0.5
        if early:
            self._strike(step)
        # As a recogniser does, so that a new recognition node learns who is there.
        if not self._is_lost("face"):
            self.report(face, True)
        if reply and not self._is_lost("text"):
            self.send(ANSWERS[step])
        if not early and step in self._faults:
            time.sleep(self._rng.uniform(0, 0.005))
            self._strike(step)

    def _strike(self, step):
        if fault := self._faults.pop(step, None):
            fault()

    def _is_lost(self, topic):
        if lost := topic == self._dropping:
            self._dropping = None
            self.dropped[topic] += 1
        return lost

    def _relay(self, topic, message):
        if topic == "request" and message.kind == msg.Request.STORE_ORDER:
            self._strike("storing")
        elif topic == "receipt":
            self._strike("receipt")
        elif topic == "reply" and message.placed and message.visit not in self.placed:
            self.placed[message.visit] = summary(message.order)
            if all(order.visit != message.visit for order in self._store.orders()):
                self.unfounded.append(message.visit)
        if not self._is_lost(topic):
            self._relays[topic].publish(message)
