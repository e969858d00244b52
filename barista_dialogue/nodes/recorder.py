"""The recorder node: writes the graph's topics to a bag."""

from functools import partial

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.bags.definitions import STRING, TOPICS
from barista_dialogue.bags.recorder import Recorder
from barista_dialogue.nodes.runtime.base import BaristaNode

FLUSH_SECONDS = 1.0
_QUEUE_DEPTH = 1000


class RecorderNode(BaristaNode):
    linger = 0.5  # The other nodes' last words are still on their way.

    def __init__(self) -> None:
        super().__init__("recorder")
        folder = self.path("record")
        assert folder is not None
        self._recorder = Recorder(
            folder,
            self.get_namespace(),
            self.settings["disk_reserve"],
            participants_only=bool(self.settings["study"]),
            warn=self.warn,
        )
        for role, kind in TOPICS.items():
            message = String if kind == STRING else getattr(msg, kind.rpartition("/")[2])
            self.input(message, role, partial(self._record, role), depth=_QUEUE_DEPTH, raw=True)
        self.create_timer(FLUSH_SECONDS, self._recorder.flush)

    def destroy_node(self) -> None:
        self._recorder.close()
        super().destroy_node()

    def _record(self, role: str, data: bytes) -> None:
        self._recorder.record(role, self.get_clock().now().nanoseconds, data)
