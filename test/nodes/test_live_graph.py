"""Whole visits through four real processes."""

import sqlite3
from contextlib import closing

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from rcl_interfaces.srv import DescribeParameters, GetParameters
from robot import Robot, newcomer_returns, summary


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("graph")


@pytest.fixture(scope="module")
def graph(up_class, folder):
    arguments = ("database:=cafe.db", "absence:=0.5", "echo_guard:=false", "identification_rate:=1")
    with up_class(folder, *arguments) as graph:
        graph.wait_for("ready")
        yield graph


@pytest.fixture(scope="module")
def robot(graph):
    with Robot(graph.namespace, voice="/speech") as robot:
        robot.connect()
        yield robot


def test_a_newcomer_returns_and_is_offered_their_usual(graph, robot):
    newcomer_returns(robot, "41", "Odalys Brandvold")
    assert sorted(graph.nodes()) == ["dialogue", "memory", "recognition", "speech_input"]
    robot.until(lambda: len(robot.heard["/speech"]) == len(robot.heard["reply"]))
    assert robot.heard["/speech"][0].data == robot.heard["reply"][0].text
    assert all(reply.header.stamp.sec for reply in robot.heard["reply"])
    assert "Odalys" not in graph.output and "mocha" not in graph.output


def test_a_stranger_inherits_nothing_from_the_regular_who_just_left(robot):
    robot.enrol("52", "Tevita Ormsgill", "a small latte")
    regular = robot.arrive("52")
    robot.report("", True)
    robot.report("52", False)
    robot.until(lambda: robot.heard["visitor"][-1].contested or not robot.heard["visitor"][-1].face)
    reply = robot.say("my usual")
    assert reply.visit != regular.visit
    assert (reply.customer, list(reply.usual), list(reply.order)) == ("", [], [])
    assert "Tevita" not in reply.text and "latte" not in reply.text
    robot.leave("")


def test_input_past_a_limit_gets_one_warning_and_the_visit_goes_on(graph, robot):
    greeting = robot.arrive("63")
    for _ in range(3):
        robot.report("x" * 129, True)
    robot.send("tea " * 251)
    robot.send("  ")
    reply = robot.say("a small tea")
    assert (reply.visit, summary(reply.order)) == (greeting.visit, [(1, "tea", "small")])
    robot.leave("63")
    assert graph.output.count("the limit is 128") == 1
    assert graph.output.count("the limit is 1,000") == 1


def test_a_call_for_staff_is_published(robot):
    greeting = robot.arrive("74")
    call = robot.next("staff_call", lambda: robot.say("can I speak to a member of staff"))
    assert (call.visit, call.reason) == (greeting.visit, "asked")
    robot.leave("74")


def test_an_order_that_the_database_takes_late_is_marked_for_the_staff(graph, robot, folder):
    robot.arrive("85")
    reply = robot.say("a small latte")
    with closing(sqlite3.connect(folder / "cafe.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        reply = robot.finish(reply, "Ysolde Marrowby")
    assert not reply.placed
    robot.until(lambda: robot.heard["order"] and robot.heard["order"][-1].status == "check")
    assert len({order.id for order in robot.heard["order"] if order.visit == reply.visit}) == 1
    assert robot.heard["staff_call"][-1].reason == "not_sure_placed"
    assert "locked" in graph.output and "Ysolde" not in graph.output
    robot.leave("85")


def call(robot, kind, service):
    client = robot.node.create_client(kind, f"recognition/{service}")
    robot.until(client.service_is_ready)
    future = client.call_async(kind.Request(names=["identification_rate"]))
    robot.until(future.done)
    return future.result()


def test_a_whole_number_for_a_rate_runs_as_a_described_double(robot):
    [value] = call(robot, GetParameters, "get_parameters").values
    [descriptor] = call(robot, DescribeParameters, "describe_parameters").descriptors
    [bounds] = descriptor.floating_point_range
    assert (value.double_value, bounds.from_value, bounds.to_value) == (1.0, 0.0, 1.0)
    assert descriptor.description and descriptor.read_only


def test_simulated_errors_reach_the_regulars_of_an_earlier_run(up, robot, folder):
    robot.enrol("96", "Caspian Vellacott", "a large mocha")
    database = f"database:={folder / 'cafe.db'}"
    errors = ("identification_rate:=0", "false_alarm_rate:=1", "recall_error_rate:=1")
    with Robot(up(database, "absence:=0", *errors).namespace) as second:
        second.connect()
        assert second.arrive("96").customer == ""
        second.leave("96")
        offer = second.arrive("never seen")
        assert second.heard["visitor"][-1].induced == "false_alarm"
    assert offer.expects == "usual" and offer.customer
    assert offer.customer not in {"Odalys Brandvold", "Tevita Ormsgill", "Caspian Vellacott"}


def test_while_a_voice_is_listening_speech_is_dropped_but_typing_is_not(up):
    with Robot(up("speech_rate:=1").namespace, voice="/speech") as robot:
        robot.connect()
        robot.arrive("41")
        robot.next("status", lambda: None)
        robot.send("mocha tea hot chocolate")
        robot.say("a small tea", "typed")
        reply = robot.say("no thanks", "typed")
        assert summary(reply.order) == [(1, "tea", "small")]
        # ROS keeps no order between topics, so a reply can overtake its utterance.
        robot.until(lambda: len(robot.heard["utterance"]) >= 2)
        assert [one.typed for one in robot.heard["utterance"]] == [True] * 2
