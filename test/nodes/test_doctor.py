"""`barista doctor` names each fault and its cure."""

import os
import subprocess
import sys
import threading

import pytest
from dds_log import without_dds_log

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from robot import Robot

from barista_dialogue.nodes.runtime.graph import NODES


@pytest.fixture
def barista():
    """In a process of its own, which leaving ROS may end."""

    def run(*arguments):
        command = [sys.executable, "-m", "barista_dialogue.cli", *map(str, arguments)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        return ended.returncode, without_dds_log(ended.stdout), without_dds_log(ended.stderr)

    return run


def findings(output):
    """Each check's verdicts and words."""
    found = {}
    for line in output.splitlines():
        verdict, name, text = line.split(maxsplit=2)
        found.setdefault(name.rstrip(":"), []).append((verdict, text))
    return found


def test_a_fresh_install_passes_and_is_left_untouched(barista):
    status, output, errors = barista("doctor", "model:=rules", "--listen", 0)
    assert (status, errors) == (0, "")
    found = findings(output)
    assert list(found) == ["ROS", "device", "menu", "models", "database", "disk", "topics"]
    assert "start your face recogniser" in found["topics"][0][1]
    assert not os.listdir(os.environ["XDG_DATA_HOME"])  # noqa: PTH208


def test_it_listens_to_the_room(tmp_path):
    from barista_dialogue.cli.doctor import _sound

    settings = {"speech": "pipe", "audio_pipe": str(pipe := tmp_path / "sound")}
    assert "will be made" in next(_sound(settings, 60))[1] and not pipe.exists()
    os.mkfifo(pipe)
    assert list(_sound(settings, 0.05))[-1] == ("warn", f"no sound arrives from {pipe}")
    loud = b"\xff\x7f\x00\x80" * 4000
    threading.Thread(target=pipe.write_bytes, args=[loud], daemon=True).start()
    *_, level, fault = _sound(settings, 60)
    assert "0 dBFS" in level[1] and fault[0] == "warn" and "clips" in fault[1]


def test_every_fault_is_reported_in_one_run(barista, tmp_path):
    (menu := tmp_path / "menu.yaml").write_text("version: 1\ndrinks: {latte: {options: [sise]}}\n")
    (database := tmp_path / "cafe.db").write_text("not a database, " * 20)
    arguments = (
        f"menu:={menu}",
        f"database:={database}",
        "model:=memn2n",
        "disk_reserve:=999999999",
    )
    status, output, _ = barista("doctor", *arguments, "--listen", 0)
    found = findings(output)
    assert status == 1
    for check, verdict, words in [
        ("menu", "FAIL", "sise"),
        ("models", "FAIL", "barista train"),
        ("database", "FAIL", "cafe.db"),
        ("disk", "warn", "move old bags"),
    ]:
        assert found[check][0][0] == verdict and words in found[check][0][1]


def test_it_sees_each_nodes_health_and_its_robot_and_no_log_holds_a_name_or_speech(barista, up):
    graph = up("echo_guard:=false")
    with Robot(graph.namespace, voice="/speech") as robot:
        arrays = []
        robot.node.create_subscription(DiagnosticArray, "/diagnostics", arrays.append, 100)

        def health(node):
            name = f"/{graph.namespace}/{node}: health"
            return [one for array in arrays for one in array.status if one.name == name]

        def is_content(seconds):
            arguments = ("model:=rules", f"namespace:={graph.namespace}", "--listen", seconds)
            topics = findings(barista("doctor", *arguments)[1])["topics"]
            print(topics)
            return ("ok", "memory is running") in topics and all(one[0] == "ok" for one in topics)

        robot.connect()
        robot.until(lambda: all(health(node) for node in NODES))
        robot.enrol("41", "Odalys Brandvold", "a large mocha")
        robot.until(lambda: all(health(node)[-1].level == DiagnosticStatus.OK for node in NODES))
        assert any(map(is_content, (3, 10, 30)))  # Discovery is slow on a busy computer.
        robot.send("Odalys wants a mocha " * 50)
        robot.until(lambda: health("speech_input")[-1].level == DiagnosticStatus.WARN)
        assert "the limit is 1,000" in health("speech_input")[-1].message
    for word in ("odalys", "brandvold", "mocha"):
        assert word not in f"{arrays} {graph.output}".lower()
