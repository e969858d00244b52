"""The live graph, fed by stand-ins for ROS4HRI's nodes with their names, fields and QoS."""

import pytest
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.qos import DurabilityPolicy, QoSProfile
from robot import Robot
from std_msgs.msg import Bool, String

from barista_dialogue.nodes.runtime.graph import NODES

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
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
        from hri_msgs.msg import IdsList

        super().__init__(namespace)
        self._tracked = self.node.create_publisher(IdsList, "/humans/persons/tracked", LATCHED)
        self._voice = None

    def track(self, *ids):
        self._tracked.publish(self._tracked.msg_type(ids=ids))

    def tell(self, person, detail, message):
        topic = f"/humans/persons/{person}/{detail}"
        self.node.create_publisher(type(message), topic, LATCHED).publish(message)

    def use_voice(self, voice):
        from hri_msgs.msg import LiveSpeech

        self._voice = self.node.create_publisher(LiveSpeech, f"/humans/voices/{voice}/speech", 10)
        self.until(self._voice.get_subscription_count)

    def send(self, text, topic="2.3.2"):
        self._voice.publish(live_speech(topic, incremental="a large tea"))
        self._voice.publish(live_speech(topic, final=text))


def test_a_regular_is_served_by_person_id_alias_and_every_layout_of_speech(up, stand_ins):
    graph = up("input:=ros4hri", "absence:=1", "echo_guard:=false", env=stand_ins("hri_msgs"))
    with Humans(graph.namespace) as humans:
        humans.connect()
        humans.use_voice("anonymous_speaker")
        humans.tell("kqzrt", "anonymous", Bool(data=False))
        assert humans.next("reply", lambda: humans.track("4f2ab", "kqzrt")).expects == "order"
        assert humans.say("a large mocha", "2.0.0").expects == "more"
        humans.track("queuing", "4f2ab", "kqzrt")
        assert humans.say("no thanks", "2.1.0").expects == "confirmation"
        humans.use_voice("never_listed")
        last = humans.finish(humans.say("yes", "2.3.2"), "Odalys Brandvold", "2.3.2")
        assert last.placed and [line.item for line in last.order] == ["mocha"]
        assert len({reply.visit for reply in humans.heard["reply"]}) == 1
        assert graph.output.count("4f2ab") == 1

        humans.track()
        humans.until(lambda: not humans.heard["visitor"][-1].stay)
        humans.tell("vbnmx", "alias", String(data="kqzrt"))
        humans.track("vbnmx")
        humans.until(lambda: humans.heard["reply"][-1].expects == "usual")
        assert humans.heard["reply"][-1].customer == "Odalys Brandvold"


def test_without_hri_msgs_the_start_says_what_to_install(up):
    graph = up("input:=ros4hri")
    assert graph.process.wait(90) == 1
    assert "hri-msgs" in graph.output and "Traceback" not in graph.output


def test_every_node_reports_its_health_and_no_log_holds_a_name_or_speech(up):
    graph = up()
    with Robot(graph.namespace) as robot:
        arrays = []
        robot.node.create_subscription(DiagnosticArray, "/diagnostics", arrays.append, 100)

        def health(node):
            name = f"/{graph.namespace}/{node}: health"
            return [one for array in arrays for one in array.status if one.name == name]

        robot.connect()
        robot.until(lambda: all(health(node) for node in NODES))
        robot.enrol("41", "Odalys Brandvold", "a large mocha")
        robot.until(lambda: all(health(node)[-1].level == DiagnosticStatus.OK for node in NODES))
        robot.send("Odalys wants a mocha " * 50)
        robot.until(lambda: health("speech_input")[-1].level == DiagnosticStatus.WARN)
        assert "the limit is 1,000" in health("speech_input")[-1].message
    for word in ("odalys", "brandvold", "mocha"):
        assert word not in f"{arrays} {graph.output}".lower()
