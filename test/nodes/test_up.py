"""`barista up`: its terminal, its endings and its messages."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pexpect
import psutil
import pytest
from dds_log import without_dds_log

from barista_dialogue.cli.main import main
from barista_dialogue.nodes.runtime.supervisor import NODE_COMMAND

FIRST_VISIT = ["a large mocha", "no thanks", "yes", "my name is Odalys Brandvold", "yes"]
NAMESPACE = f"terminal_{os.getpid()}"


def in_a_terminal(folder, *arguments):
    command = ["-m", "barista_dialogue.cli", "up", "absence:=0.2", f"namespace:={NAMESPACE}"]
    command += arguments
    return pexpect.spawn(sys.executable, command, cwd=folder, encoding="utf-8", timeout=90)


def answer(terminal, line=None):
    if line:
        terminal.sendline(line)
    terminal.expect("you: ")
    return terminal.before


def test_in_a_terminal_the_second_run_offers_the_usual_and_makes_way_for_a_recogniser(
    up_class, tmp_path
):
    from robot import Robot

    with in_a_terminal(tmp_path) as terminal:
        start_up = answer(terminal)
        assert "ready" in start_up and start_up.count("http://127.0.0.1:") == 3
        assert "the commands are" in answer(terminal, "/dance")
        assert "the limit is 1,000" in answer(terminal, "a" * 1001)
        for line in FIRST_VISIT:
            assert "robot: " in answer(terminal, line)
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        assert "Traceback" not in terminal.before
    assert terminal.exitstatus == 0

    with in_a_terminal(tmp_path, "model:=rules", "web:=false") as terminal:
        greeting = answer(terminal)
        assert "Odalys" in greeting and "mocha" in greeting
        greeting = answer(terminal, "/face someone else")
        assert "robot: " in greeting and "Odalys" not in greeting
        assert "Odalys" in answer(terminal, "/face keyboard")
        with Robot(NAMESPACE) as robot:
            robot.connect()
            robot.report("41", present=True)
            robot.until(lambda: any(visitor.face == "41" for visitor in robot.heard["visitor"]))
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def test_a_participant_is_not_enrolled_with_the_terminal_s_face(up_class, barista, tmp_path):
    study = "{version: 1, name: Pilot, conditions: {plain: {personalised: true}}, participants: 2}"
    (tmp_path / "study.yaml").write_text(study)
    arguments = ("study:=study.yaml", "model:=rules", "web:=false")
    with in_a_terminal(tmp_path, *arguments) as terminal:
        assert "robot: " not in answer(terminal)
        for line in ("/checkin P01", *FIRST_VISIT):
            assert "robot: " in answer(terminal, line)
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    record = json.loads(barista("customers", "export", "Odalys Brandvold")[1])
    assert (record["faces"], record["studies"][0]["code"]) == ([], "P01")


def test_piped_lines_are_played_one_reply_at_a_time(up):
    graph = up("absence:=0.2", stdin=subprocess.PIPE)
    lines = [*FIRST_VISIT, "", "/face keyboard"]
    graph.process.communicate("\r\n".join(lines).encode("utf-8-sig"), timeout=90)
    speakers = [line.split(":")[0] for line in graph.output.splitlines()[1:]]
    assert speakers == ["robot", *["you", "robot"] * 5, "robot"]
    assert "mocha" in graph.output.splitlines()[-1]
    assert graph.process.returncode == 0


def test_the_terminal_s_face_outlasts_a_restart_of_recognition(up):
    from robot import Robot

    graph = up(stdin=subprocess.PIPE)
    with graph.process.stdin, Robot(graph.namespace) as robot:
        graph.process.stdin.write(b"/face 7\n")
        graph.process.stdin.flush()
        seen = robot.heard["visitor"]
        stay = robot.until(lambda: [one.stay for one in seen if one.face == "7"])[0]
        os.kill(graph.nodes()["recognition"], signal.SIGKILL)
        robot.until(lambda: seen[-1].face == "7" and seen[-1].stay != stay)


def test_without_standard_input_it_serves_and_respawns_until_ctrl_c_ends_each_node_with_0(up):
    graph = up(preexec_fn=lambda: os.close(0))
    graph.wait_for("ready")
    assert len(graph.nodes()) == 4
    killed = graph.nodes()["memory"]
    os.kill(killed, signal.SIGKILL)
    graph.wait_for("the memory node ended unexpectedly: Killed; starting it again")
    graph.until(lambda: graph.nodes().get("memory", killed) != killed)
    # Any other status of a node would show in the output and in the whole's status.
    assert graph.press_ctrl_c() == 0, graph.output
    assert len(graph.output.splitlines()) == 2
    assert not graph.nodes()


def test_ctrl_c_while_the_nodes_start_is_as_clean(up):
    graph = up()
    graph.until(graph.nodes)
    assert graph.press_ctrl_c() == 0
    assert "Traceback" not in graph.output
    assert not graph.nodes()


def test_no_process_shows_the_password_and_no_node_outlives_a_killed_supervisor(up, tmp_path):
    graph = up(f"database:=postgresql://robot:sesame@/cafe?host={tmp_path}")
    graph.until(lambda: len(graph.nodes()) == 4)
    for process in map(psutil.Process, (graph.process.pid, *graph.nodes().values())):
        assert "sesame" not in str(process.cmdline()) and "sesame" in str(process.environ())
    graph.process.kill()
    graph.until(lambda: not graph.nodes())


def test_a_simulation_serves_its_customers_and_leaves_no_database(up, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    arguments = ("--simulate", "visits:=3", "customers:=1", "pause:=0", "absence:=0")
    graph = up(*arguments, env=os.environ | {"TMPDIR": str(scratch)})
    assert graph.process.wait(90) == 0
    assert graph.output.count("ended with an order") == 3
    assert not list(scratch.iterdir()) and not os.listdir(os.environ["XDG_DATA_HOME"])  # noqa: PTH208


def test_a_simulated_participant_checks_in_with_their_pin(up, tmp_path):
    study = "version: 2\nname: Test\nconditions: {only: {phrasebook: ahoy.yaml}}\nparticipants: 1"
    (tmp_path / "study.yaml").write_text(study)
    (tmp_path / "ahoy.yaml").write_text("moves: {greet: Ahoy!}")
    graph = up("--simulate", "visits:=1", "customers:=1", "pause:=0", "study:=study.yaml")
    assert graph.process.wait(90) == 0
    assert "Ahoy!" in graph.output and "ended with an order" in graph.output


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("menu:=missing.yaml", "missing.yaml"),
        ("model:=oracle", "oracle"),
        ("database:=no/such/folder/a: b.db", "no/such/folder/a: b.db"),
    ],
)
def test_a_bad_file_or_model_gets_one_message(up, argument, cause):
    graph = up(argument)
    assert graph.process.wait(90) == 1
    [line] = graph.output.splitlines()
    assert line.startswith("error: ") and cause in line
    assert not graph.nodes()


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("identification_rate:=2", "identification_rate must be a number from 0 to 1, not '2'"),
        ("database=postgresql://me:secret@localhost/cafe", "write 'database' as NAME:=VALUE"),
    ],
)
def test_a_bad_argument_gets_one_message(argument, message, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["up", argument])
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and "secret" not in line


def test_the_nodes_import_nothing_from_the_current_folder(up_class, tmp_path):
    for name in ("select.py", "rclpy.py", "barista_dialogue.py"):
        (tmp_path / name).write_text("raise SystemExit(2)")
    program = str(Path(sys.executable).with_name("barista"))
    command = ["up", "model:=rules", "web:=false", f"namespace:={NAMESPACE}"]
    with pexpect.spawn(program, command, cwd=tmp_path, encoding="utf-8", timeout=90) as terminal:
        answer(terminal)
        assert "mocha" in answer(terminal, "a large mocha").partition("robot: ")[2]
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


@pytest.mark.parametrize("value", ["fast", "2"])
def test_a_node_started_by_hand_checks_its_parameters_too(up_class, value):
    node = [*NODE_COMMAND, "recognition", "--ros-args"]
    result = subprocess.run(
        [*node, "-p", f"identification_rate:={value}"], capture_output=True, text=True, check=False
    )
    message = f"error: identification_rate must be a number from 0 to 1, not {value!r}\n"
    assert (result.returncode, without_dds_log(result.stderr)) == (2, message)


def test_a_process_that_hangs_in_c_while_leaving_ros_ends_with_its_status():
    program = """
import ctypes
from barista_dialogue.nodes.runtime.leaving import leave

class Node:
    handle = property(lambda self: self)
    __enter__ = destroy_node = lambda self: None
    __exit__ = lambda *_: ctypes.PyDLL(None).sleep(90)

leave(Node(), 7)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 7
