"""The live graph, fed by stand-ins for ROS4HRI's nodes with their names, fields and QoS."""

import pytest
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from robot import Robot
from ros4hri import Face, Ros4hri
from std_msgs.msg import Bool

from barista_dialogue import msg

TAILS = {"2.0.0": ["language"], "2.1.0": ["locale", "language"], "2.3.2": ["locale"]}


def live_speech(release, incremental="", final=""):
    """A LiveSpeech as that release of hri_msgs puts it on the wire."""
    name, store = "hri_msgs/msg/LiveSpeech", get_typestore(Stores.ROS2_HUMBLE)
    fields = ["std_msgs/Header header", "string incremental", "string final", "float64 confidence"]
    fields += [f"string {field}" for field in TAILS[release]]
    store.register(get_types_from_msg("\n".join(fields), name))
    header = store.types["std_msgs/msg/Header"](
        store.types["builtin_interfaces/msg/Time"](0, 0), ""
    )
    message = store.types[name](header, incremental, final, 0.0, *["en"] * len(TAILS[release]))
    return bytes(store.serialize_cdr(message, name))


class Humans(Robot):
    def __init__(self, namespace):
        super().__init__(namespace)
        self.stack = Ros4hri(self.node)
        self.node.create_subscription(msg.Body, "body", self.heard["body"].append, 100)
        self._voice = None

    def use_voice(self, voice):
        from hri_msgs.msg import LiveSpeech

        self._voice = self.node.create_publisher(LiveSpeech, f"/humans/voices/{voice}/speech", 10)
        self.until(self._voice.get_subscription_count)

    def send(self, text, topic="2.3.2"):
        self._voice.publish(live_speech(topic, incremental="a large tea"))
        self._voice.publish(live_speech(topic, final=text))


def test_the_person_at_the_counter_is_served_and_no_voice_or_seated_guest(up, stand_ins):
    environment = stand_ins("hri_msgs", "tf2_msgs")
    graph = up("input:=ros4hri", "absence:=1", "echo_guard:=false", env=environment)
    with Humans(graph.namespace) as humans:
        stack, visitors, bodies = humans.stack, humans.heard["visitor"], humans.heard["body"]
        stack.faces["seated"] = Face("aguest", (1.0, 0.0, 3.0))
        humans.connect()
        humans.use_voice("anonymous_speaker")
        humans.until(lambda: "keeps the faces of people who have not agreed" in graph.output)
        stack.faces["first"] = Face("4f2ab")
        stack.faces["second"] = Face("kqzrt", (0.2, -0.3, 1.0))  # in the manager's social zone
        assert humans.until(lambda: humans.heard["reply"])[0].expects == "order"
        assert humans.until(lambda: {one.face for one in visitors if one.stay}) == {"kqzrt"}
        body = humans.until(lambda: [one for one in bodies if one.located])[0]
        assert (body.header.frame_id, body.x, body.y, body.z) == ("CameraTop_frame", 1, -0.2, 0.3)

        assert humans.say("a large mocha", "2.0.0").expects == "more"
        stack.faces["third"] = Face("behind", (0.0, 0.0, 1.495))
        assert humans.say("no thanks", "2.1.0").expects == "confirmation"
        humans.use_voice("never_listed")
        last = humans.finish(humans.say("yes", "2.3.2"), "Odalys Brandvold", "2.3.2")
        assert last.placed and [line.item for line in last.order] == ["mocha"]
        assert len({reply.visit for reply in humans.heard["reply"]}) == 1
        assert graph.output.count("4f2ab") == 1

        stack.faces = {"seated": stack.faces["seated"]}
        humans.until(lambda: not visitors[-1].stay)
        stack.is_speaking.publish(Bool(data=True))
        humans.until(lambda: bodies[-1].activity == "listening" and not bodies[-1].located)
        stack.aliases["vbnmx"] = "kqzrt"
        stack.faces["fourth"] = Face("vbnmx", None)  # Only the manager knows how near.
        humans.until(lambda: humans.heard["reply"][-1].expects == "usual")
        assert humans.heard["reply"][-1].customer == "Odalys Brandvold"


def test_without_hri_msgs_the_start_says_what_to_install(up):
    graph = up("input:=ros4hri")
    assert graph.process.wait(90) == 1
    assert "hri-msgs" in graph.output and "Traceback" not in graph.output
