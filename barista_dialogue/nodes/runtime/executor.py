"""An executor that keeps what is seldom ready out of the way of the messages."""

import math
import time
from typing import Any
from weakref import WeakKeyDictionary

from rclpy.executors import SingleThreadedExecutor
from rclpy.service import Service
from rclpy.waitable import Waitable

_POLL_SECONDS = 0.2


class TopicsFirstExecutor(SingleThreadedExecutor):
    """Services and QoS events join only a few waits a second, so a node needs a running timer.

    rclpy builds its wait set anew twice for each callback, and these are most of a node's entities.
    """

    def __init__(self) -> None:
        super().__init__()
        self._polled = WeakKeyDictionary[Any, float]()

    def can_execute(self, entity: Any) -> bool:
        if isinstance(entity, (Service, Waitable)):
            now = time.monotonic()
            if now - self._polled.get(entity, -math.inf) < _POLL_SECONDS:
                return False
            self._polled[entity] = now
        return bool(super().can_execute(entity))
