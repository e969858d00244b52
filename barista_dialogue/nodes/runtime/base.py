"""The nodes' base class: parameters, stamps, warnings, health and the graph's readiness."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node
from rclpy.publisher import PublisherEventCallbacks  # Its own module differs by distribution.
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.subscription import SubscriptionEventCallbacks

import barista_dialogue.msg as msg
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.data_files import database_file
from barista_dialogue.files.passwords import masked
from barista_dialogue.nodes.runtime.graph import ALL_NODES, NODES
from barista_dialogue.nodes.runtime.parameters import ALL_ARGUMENTS, Parameter, path_of

HEARTBEAT_SECONDS = 0.5
DIAGNOSTICS_TOPIC = "/diagnostics"
_DIAGNOSTICS_SECONDS = 1.0
_HEALTH = ": health"
TICK_SECONDS = 0.1
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_QUEUE_DEPTH = 100
_QUIET_SECONDS = 10.0
"""A warning is repeated only if its cause has been away for this long, and counts against
the node's health until then."""


def role_of(diagnostic: Any) -> str:
    """The node that a `DiagnosticStatus` speaks of, without its namespace."""
    name: str = diagnostic.name
    return name.removesuffix(_HEALTH).rpartition("/")[2]


class BaristaNode(Node):
    """All topics are reliable and volatile, so a restarted node never hears an old "yes"."""

    linger = 0.0
    """The seconds for which the node goes on listening after it is told to stop."""

    def __init__(self, role: str) -> None:
        super().__init__(role)
        self.settings: dict[str, Any] = {
            name: self._declare(ALL_ARGUMENTS[name]) for name in ALL_NODES.get(role, ())
        }
        self.ready = False
        """This node and those that it awaits have all been matched. It stays true."""
        self.finished = False
        """Set by a node that has nothing more to do."""
        self.counts: Counter[str] = Counter()
        """Published in /diagnostics, so a key must hold no name or speech."""
        self.awaited = set(NODES)
        """The nodes that must be matched before this one is ready."""
        self._role = role
        self._other_ends: list[Callable[[], int]] = []
        self._heard_from: set[str] = set()
        self.matched_nodes: set[str] = set()
        self._warning = ("", 0.0)

    def start(self) -> None:
        """Call last. Peers find endpoints in order, so one that has found these has found all."""
        diagnostics = self.output(DiagnosticArray, DIAGNOSTICS_TOPIC)
        self.create_timer(
            _DIAGNOSTICS_SECONDS, lambda: diagnostics(DiagnosticArray(status=[self._health()]))
        )
        self._status = self.output(msg.Status, "status")
        self._statuses = self.input(msg.Status, "status", self._on_status)
        self.create_timer(HEARTBEAT_SECONDS, self.heartbeat)
        self.create_timer(TICK_SECONDS, self.tick)

    def tick(self) -> None:
        """Runs ten times a second."""

    def heartbeat(self) -> None:
        """Runs twice a second."""
        self._status(msg.Status(node=self._role, matched=self.is_matched()))

    def is_matched(self) -> bool:
        # A recorder is the other end of every topic, so counts alone would not do.
        return self._heard_from >= NODES.keys() and all(count() for count in self._other_ends)

    def on_ready(self) -> None:
        """Runs once, when `ready` turns true."""

    def input(
        self,
        kind: type,
        topic: str,
        callback: Callable[[Any], None],
        needed: bool = False,
        depth: Any = _QUEUE_DEPTH,
        raw: bool = False,
    ) -> Any:
        """Subscribe. The node is not matched until a `needed` topic has its other end.

        `depth` is the length of the queue, or a whole QoS profile.
        """

        def guarded(message: Any) -> None:
            try:
                callback(message)
            except BaristaError as error:
                self.warn(f"{topic}: {error}")

        # As in `output`, where the other end is ours.
        events = SubscriptionEventCallbacks(use_default_callbacks=not needed)
        subscription = self.create_subscription(
            kind, topic, guarded, depth, event_callbacks=events, raw=raw
        )
        if needed:
            self._other_ends.append(partial(self.count_publishers, subscription.topic_name))
        return subscription

    def output(self, kind: type, topic: str, needed: bool = False) -> Callable[[Any], None]:
        """A function that stamps a message and publishes it."""
        # The defaults only warn of an unsuitable subscriber, and rclpy polls each at every message.
        events = PublisherEventCallbacks(use_default_callbacks=False)
        publisher = self.create_publisher(kind, topic, _QUEUE_DEPTH, event_callbacks=events)
        if needed:
            self._other_ends.append(publisher.get_subscription_count)

        def publish(message: Any) -> None:
            if hasattr(message, "header"):
                message.header.stamp = self.get_clock().now().to_msg()
            publisher.publish(message)

        return publish

    def seconds(self) -> float:
        """The node's clock, which follows a bag's under `use_sim_time`."""
        return float(self.get_clock().now().nanoseconds / 1e9)

    def path(self, parameter: str) -> Path | None:
        return path_of(self.settings, parameter)

    def own_file(self, kind: str) -> Path | None:
        """One that neither another robot shares, nor this one on another database."""
        robot = f"{self.context.get_domain_id()} {self.get_namespace()}"
        return database_file(kind, self.settings["database"], robot)

    def warn(self, text: str) -> None:
        """Log once, however often the cause is repeated. `text` must hold no name or speech."""
        (last, when), now = self._warning, self.seconds()
        self._warning = (text, now)
        if text != last or now - when > _QUIET_SECONDS:
            self.get_logger().warning(text)

    def _health(self) -> Any:
        warning, when = self._warning
        if self.seconds() - when > _QUIET_SECONDS:
            warning = ""
        problem = warning or ("" if self.ready else "waiting for the other nodes")
        return DiagnosticStatus(
            level=DiagnosticStatus.WARN if problem else DiagnosticStatus.OK,
            name=self.get_fully_qualified_name() + _HEALTH,
            message=problem or "running",
            hardware_id=self.get_namespace(),
            values=[KeyValue(key=key, value=str(count)) for key, count in self.counts.items()],
        )

    def _on_status(self, status: Any) -> None:
        self._heard_from.add(status.node)
        if status.matched:
            self.matched_nodes.add(status.node)
        if self.matched_nodes >= self.awaited and self.is_matched():
            self.ready = True
            self.destroy_subscription(self._statuses)
            self.on_ready()

    def _declare(self, parameter: Parameter) -> Any:
        # Declaring what was given would publish a password, and refuse `1` in place of `1.0`.
        given = self._parameter_overrides.get(parameter.name)
        value = parameter.read(given.value if given else "")
        shown = masked(str(value)) if parameter.name == "database" else value
        self.declare_parameter(parameter.name, shown, _describe(parameter), ignore_override=True)
        return value


def _describe(parameter: Parameter) -> Any:
    descriptor = ParameterDescriptor(
        description=parameter.description,
        additional_constraints=parameter.constraint,
        read_only=True,
    )
    if parameter.bounds:
        low, high = parameter.bounds
        if isinstance(parameter.default, int):
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
        else:
            bounds = FloatingPointRange(from_value=float(low), to_value=float(high))
            descriptor.floating_point_range = [bounds]
    return descriptor
