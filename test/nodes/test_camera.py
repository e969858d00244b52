"""input:=camera, through real processes and dlib."""

import struct
from contextlib import closing
from unittest.mock import Mock

import av
import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from bags import contents
from geometry_msgs.msg import PointStamped
from PIL import Image
from portraits import SIZE, Film, face_models, scene
from rclpy.qos import ReliabilityPolicy, qos_profile_sensor_data
from robot import Robot
from sensor_msgs.msg import Image as ImageMessage

from barista_dialogue import msg
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer
from barista_dialogue.cli.doctor_camera import check_camera
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.adapters.camera import TopicFeed
from barista_dialogue.nodes.runtime.parameters import read_arguments

CAMERA = ("input:=camera", f"face_models:={face_models()}", "echo_guard:=false", "absence:=0.5")


def test_a_day_in_a_video(up, shared_data, tmp_path):
    faces = shared_data("faces") / "faces"
    film = Film(tmp_path / "day.y4m")
    graph = up(*CAMERA, "camera:=day.y4m", "database:=cafe.db", "record:=bag")
    behind = (faces / "s3/1.pgm", 0.4, 30)

    def arrive(picture):
        near = (faces / picture, 1.5, 210)
        return robot.next("reply", lambda: setattr(film, "people", (behind, near)))

    def show(person, frames):
        film.people, last = (person,), film.frames + frames
        robot.until(lambda: film.frames >= last)

    def leave():
        film.people = (behind,)
        robot.until(lambda: not robot.heard["visitor"][-1].stay)

    def stored():
        with closing(Store(tmp_path / "cafe.db")) as store:
            return store.templates().load()

    with Robot(graph.namespace) as robot:
        places = []
        robot.node.create_subscription(PointStamped, "customer_position", places.append, 10)
        robot.connect()
        for x in (280, 220, 160, 100, 30, 30, 30, 30, 30):  # Someone walks by, and sits down.
            show((*behind[:2], x), frames=1)
        assert not robot.heard["reply"] and not places

        assert arrive("s1/1.pgm").expects == "order"
        robot.finish(robot.say("a large mocha"), "Wren Okafor")
        robot.until(lambda: stored()[0])
        where = robot.until(lambda: places)[-1].point
        assert 0.25 < where.x < 0.5 and -0.15 < where.y < -0.03
        leave()
        enrolled = stored()

        assert arrive("s2/1.pgm").customer == ""
        for words in ("a small latte", "that's all", "yes"):
            robot.say(words)
        assert robot.say("my name is Odalys Brandvold").expects == "consent"
        robot.say("no")
        leave()

        show(behind, frames=15)  # Someone who is back within a few seconds has never left.
        offer = arrive("s1/3.pgm")
        assert (offer.customer, offer.expects) == ("Wren Okafor", "usual") and "Wren" in offer.text
        assert stored() == enrolled
        assert robot.say("yes").placed
        leave()
        numbers = robot.until(lambda: (now := stored()) != enrolled and now)[1]

        assert arrive("s1/1.pgm").customer == "Wren Okafor"
        robot.say("forget me")
        assert "erased" in robot.say("yes").text
        leave()
        film.over.set()
        graph.wait_for("day.y4m has ended. Speech and touch go on")
        assert robot.say("a small tea").order
    assert graph.press_ctrl_c() == 0

    assert stored() == ([], b"")
    bag = tmp_path / "bag"
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    everything = b"".join([*files, *(bytes(message[-1]) for message in contents(bag))])
    pieces = [piece for (piece,) in struct.iter_unpack("16s", numbers)]
    assert len(pieces) == 4 * 16 and not any(piece in everything for piece in pieces)
    assert not any(kind.startswith("sensor_msgs") for _, kind, *_ in contents(bag))
    turns = [
        t for v in Replayer(Recordings([bag], print), None, {}, "cpu").visits() for t in v.turns
    ]
    assert [turn.reply for turn in turns] == [reply.text for reply in robot.heard["reply"]]
    assert not any(turn.changed for turn in turns)


def test_a_position_is_in_the_frame_of_its_image_so_that_the_body_knows_peppers_camera():
    callbacks = []
    node = Mock(input=lambda kind, topic, take, depth: callbacks.append(take))
    feed, image = TopicFeed(node, "/camera/front/image_raw"), ImageMessage()
    image.header.frame_id = "CameraTop_optical_frame"
    callbacks[0](image)
    assert feed.frame_id == "CameraTop_frame"


def test_each_fault_of_an_image_topic_is_named_while_speech_and_touch_go_on(up):
    graph = up(*CAMERA, "camera:=front/image_raw")
    with Robot(graph.namespace) as robot:
        images = robot.node.create_publisher(ImageMessage, topic := "front/image_raw", 1)
        taps = robot.node.create_publisher(msg.Tap, "tap", 1)
        robot.connect()

        def asked_for():
            readers = robot.node.get_subscriptions_info_by_topic(images.topic_name)
            return [reader.qos_profile.reliability for reader in readers]

        def send(picture, until):
            shape = {"width": SIZE[0], "height": SIZE[1], "step": 3 * SIZE[0]}
            image = ImageMessage(encoding="rgb8", data=picture.tobytes(), **shape)
            timer = robot.node.create_timer(0.3, lambda: images.publish(image))
            robot.until(lambda: until in graph.output)
            robot.node.destroy_timer(timer)

        robot.until(lambda: asked_for() == [ReliabilityPolicy.RELIABLE])
        send(Image.new("RGB", SIZE), "front/image_raw: the camera's picture is dark")
        robot.until(taps.get_subscription_count)
        assert robot.next("reply", lambda: taps.publish(msg.Tap(kind="start"))).expects == "order"
        robot.node.destroy_publisher(images)  # The next driver resends nothing.
        images = robot.node.create_publisher(ImageMessage, topic, qos_profile_sensor_data)
        send(scene(), "the camera's picture is frozen")
        assert robot.say("a small tea").order


def test_a_condition_s_consent_question_must_name_the_face_too(tmp_path):
    (tmp_path / "short.yaml").write_text("version: 1\nmoves: {ask_consent: May I remember you}")
    study = tmp_path / "study.yaml"
    study.write_text(
        "version: 2\nname: a\nparticipants: 2\nconditions: {short: {phrasebook: short.yaml}}"
    )
    given = [one.split(":=") for one in (*CAMERA, f"study:={study}")]
    with pytest.raises(BaristaError, match="their face is remembered"):
        list(check_camera(read_arguments(given)))


def test_the_doctor_checks_the_models_and_the_camera(tmp_path):
    def findings(camera):
        given = [one.split(":=") for one in (*CAMERA, f"camera:={camera}")]
        return list(check_camera(read_arguments(given)))

    with av.open(file := tmp_path / "room.avi", "w") as container:
        stream = container.add_stream("mpeg4", rate=5, width=SIZE[0], height=SIZE[1])
        container.mux(stream.encode(av.VideoFrame.from_image(scene())) + stream.encode())
    models, picture = findings(file)
    assert models[0] and "dlib.net" in models[1]
    assert picture == (True, f"{file} gives 320 x 240: no face")
    good, text = findings(987)[1]
    assert not good and "/dev/video987 is missing" in text
