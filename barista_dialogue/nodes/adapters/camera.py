"""Input from our own recogniser. Neither a picture nor a template is ever published."""

from contextlib import suppress
from typing import Any

from geometry_msgs.msg import Point, PointStamped
from PIL import Image
from rclpy.exceptions import InvalidTopicNameException
from rclpy.qos import QoSProfile, ReliabilityPolicy
from std_msgs.msg import Header

import barista_dialogue.msg as msg
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.runtime.base import HEARTBEAT_SECONDS, BaristaNode
from barista_dialogue.presence.camera.faces import FaceFinder
from barista_dialogue.presence.camera.recogniser import FaceRecogniser
from barista_dialogue.presence.camera.setup import CameraKind, source_of
from barista_dialogue.presence.camera.video import VideoFeed, picture_of_message
from barista_dialogue.presence.camera.watching import Lookout
from barista_dialogue.presence.debouncing import Presence

FRAME_SECONDS = 0.2
FRAME_ID = "camera"
_RELIABLE, _BEST_EFFORT = ReliabilityPolicy.RELIABLE, ReliabilityPolicy.BEST_EFFORT


class TopicFeed:
    """As `VideoFeed`."""

    def __init__(self, node: BaristaNode, topic: str) -> None:
        self._node, self._topic = node, topic
        self._latest: Any = None
        self.fault, self.frame_id = "", FRAME_ID
        try:
            self._images = self._subscribe(_BEST_EFFORT)
        except InvalidTopicNameException:
            raise BaristaError(f"there is no file {topic}, and no topic can be so named") from None
        node.create_timer(HEARTBEAT_SECONDS, self._match_driver)

    def start(self) -> None:
        self._latest = None

    def take(self) -> Image.Image | None:
        image, self._latest = self._latest, None
        if image is None:
            return None
        try:
            picture, self.fault = picture_of_message(image), ""
        except BaristaError as error:
            picture, self.fault = None, str(error)
        return picture

    def _match_driver(self) -> None:
        """A large image seldom arrives whole at the first try, but not every driver resends."""
        drivers = self._node.get_publishers_info_by_topic(self._images.topic_name)
        resend = {driver.qos_profile.reliability for driver in drivers} == {_RELIABLE}
        wanted = _RELIABLE if resend else _BEST_EFFORT
        if wanted != self._images.qos_profile.reliability:
            self._node.destroy_subscription(self._images)
            self._images = self._subscribe(wanted)

    def _subscribe(self, reliability: ReliabilityPolicy) -> Any:
        from sensor_msgs.msg import Image as ImageMessage

        latest = QoSProfile(depth=1, reliability=reliability)
        return self._node.input(ImageMessage, self._topic, self._on_image, depth=latest)

    def _on_image(self, image: Any) -> None:
        self._latest = image
        # The body tells by this name that the camera turns with Pepper's head.
        self.frame_id = image.header.frame_id.replace("_optical", "") or FRAME_ID


class Camera:
    """It works on the node's thread, since dlib would hold Python's lock on any other."""

    def __init__(self, node: BaristaNode, presence: Presence) -> None:
        settings, models = node.settings, node.path("face_models")
        assert models is not None
        self._node, self._presence = node, presence
        self._finder = FaceFinder(models, settings["camera_range"], settings["camera_fov"])
        kind, self._source = source_of(settings["camera"])
        self._feed = (
            TopicFeed(node, self._source)
            if kind is CameraKind.TOPIC
            else VideoFeed(kind, self._source)
        )
        self._lookout: Lookout | None = None
        self._position = node.output(PointStamped, "customer_position")
        node.input(msg.Reply, "reply", self._on_reply)
        node.create_timer(HEARTBEAT_SECONDS, self._tend)
        node.create_timer(FRAME_SECONDS, self._look)

    def _start(self) -> Lookout:
        """Once the graph is ready: the memory has made the database, and a video is seen whole."""
        settings = self._node.settings
        store = Store(settings["database"] or None, settings["recogniser"])
        recogniser = FaceRecogniser(store.templates())
        self._feed.start()
        return Lookout(self._finder.find, recogniser, self._presence, settings["camera_range"])

    def _look(self) -> None:
        if self._lookout is None or (picture := self._feed.take()) is None:
            return
        self._node.counts["frames"] += 1
        with suppress(BaristaError):  # The database's, of which `_tend` warns.
            if position := self._lookout.look(picture, self._node.seconds()):
                point = Point(x=position[0], y=position[1], z=position[2])
                frame = self._feed.frame_id if isinstance(self._feed, TopicFeed) else FRAME_ID
                self._position(PointStamped(header=Header(frame_id=frame), point=point))
        self._node.tick()

    def _tend(self) -> None:
        if not self._node.ready:
            return
        now = self._node.seconds()
        try:
            self._lookout = self._lookout or self._start()
            self._lookout.tend(now)
        except BaristaError as error:
            self._node.warn(str(error))
            return
        seen = self._lookout.fault(now)
        if fault := self._feed.fault or (seen and f"{self._source}: {seen}"):
            self._node.warn(f"{fault}. Speech and touch go on")

    def _on_reply(self, reply: Any) -> None:
        if self._lookout:
            placed = [line.item for line in reply.order if reply.placed]
            usual = [line.item for line in reply.usual]
            self._lookout.follow(reply.visit, usual, placed, self._node.seconds())
