"""The body, through the live graph, against naoqi_driver's topics and a stand-in for `qi`."""

import math
import os
from itertools import groupby, pairwise

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from geometry_msgs.msg import Point, PointStamped
from robot import Robot

from barista_dialogue import msg

QI = """
class Session:
    def connect(self, url): pass
    def close(self): pass
    def isConnected(self): return True

    def service(self, name):
        if name != "ALLeds":
            raise RuntimeError(f"Cannot find service '{name}' in index")
        return self

    def fadeRGB(self, group, red, green, blue, seconds, _async):
        print("fade", group, red, green, blue, flush=True)
"""
BODY = """
version: 1
head: {yaw: 20, speed: 60}
eyes: {listening: green}
"""


def test_pepper_waves_turns_to_the_customer_and_stands_still_to_listen(up, stand_ins, tmp_path):
    environment = stand_ins("naoqi_bridge_msgs")
    from naoqi_bridge_msgs.msg import JointAnglesWithSpeed

    (tmp_path / "qi.py").write_text(QI)
    (tmp_path / "mine.yaml").write_text(BODY)
    environment["PYTHONPATH"] += f"{os.pathsep}{tmp_path}"
    graph = up("body:=mine.yaml", "qi_url:=127.0.0.1", "speech_rate:=6", env=environment)
    with Robot(graph.namespace, voice="/speech") as robot:
        node, joints, bodies = robot.node, [], []
        node.create_subscription(JointAnglesWithSpeed, "/joint_angles", joints.append, 10)
        node.create_subscription(msg.Body, "body", bodies.append, 100)
        position = PointStamped(point=Point(x=1.0, y=1.0))
        camera = node.create_publisher(PointStamped, "customer_position", 10)
        node.create_timer(0.1, lambda: camera.publish(position))

        def angles(joint):
            return [
                round(math.degrees(one.joint_angles[one.joint_names.index(joint)]), 2)
                for one in joints
                if joint in one.joint_names
            ]

        robot.connect()
        robot.until(lambda: angles("HeadYaw")[-1:] == [20])
        robot.arrive("41")
        robot.until(lambda: angles("RShoulderPitch") == [30, 90])
        robot.until(lambda: bodies[-1].activity == "listening")
        graph.wait_for("fade FaceLeds 0.0 1.0 0.0")

        position.point.y, before = -1.0, len(joints)
        robot.until(lambda: sum(body.y < 0 for body in bodies) > 5)
        assert len(joints) == before
        robot.say("a large latte ^run(animations/Stand/Gestures/Hey_1) HeadYaw 90", "typed")
        robot.until(lambda: angles("HeadYaw")[-1] == -20)

    doing = [activity for activity, _ in groupby(body.activity for body in bodies)]
    passing = ("thinking", "attending")
    assert [one for one in doing if one not in passing][-3:] == [
        "speaking",
        "listening",
        "speaking",
    ]
    assert doing[0] == "idle"
    assert all(abs(a - b) <= 6 for a, b in pairwise(angles("HeadYaw")))
    assert all(0 < one.speed <= 0.21 and not one.relative for one in joints)
    assert not any(name.startswith("L") for one in joints for name in one.joint_names)
