"""Whole visits through four real processes."""

import sqlite3
from contextlib import closing

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from rcl_interfaces.srv import DescribeParameters, GetParameters
from robot import Robot, newcomer_returns, summary

from barista_dialogue import msg
from barista_dialogue.memory.store import Store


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


def test_a_reply_has_its_dialogue_acts(robot):
    assert [act.move for act in robot.arrive("75").acts] == ["greet"]
    [question] = robot.say("a latte").acts
    assert (question.move, question.choices) == ("ask_option", ["small", "medium", "large"])
    assert dict(zip(question.slots, question.values, strict=True))["group"] == "size"
    assert [act.move for act in robot.say("brrm hrrf").acts] == ["not_understood", "ask_option"]
    robot.finish(robot.say("large"), "Ignatius Pell")
    asked = robot.say("cancel my order")
    assert (asked.expects, asked.acts[-1].move) == ("check", "ask_cancel")
    assert summary(asked.acts[-1].order) == [(1, "latte", "large")]
    robot.leave("75")


def test_a_customer_whom_the_staff_forget_in_mid_visit_orders_as_nobody(robot, folder):
    robot.enrol("76", "Perpetua Skelding", "a small latte")
    offer = robot.arrive("76")
    assert robot.say("a large mocha").customer == "Perpetua Skelding"
    with closing(Store(folder / "cafe.db")) as store:
        [known] = store.find("Perpetua Skelding")
        news = robot.next("reply", lambda: store.forget(known.id))
        assert (news.visit, news.customer, list(news.usual)) == (offer.visit, "", [])
        assert robot.finish(news, "Perpetua Skelding").placed
        since = robot.heard["reply"][robot.heard["reply"].index(news) :]
        assert not any("Perpetua" in reply.text + reply.customer for reply in since)
        [order] = [one for one in store.orders() if one.visit == offer.visit]
        assert (order.order[0].item, order.customer) == ("mocha", None)
        assert not store.find("Perpetua Skelding")
    robot.leave("76")
    assert robot.arrive("76").customer == ""
    robot.leave("76")


def test_a_flood_of_speech_does_not_reach_the_next_visit(robot):
    flooded = robot.arrive("77").visit
    since = len(robot.heard["reply"])
    for count in range(400):
        robot.send("a brownie" if count < 399 else "one last brownie")
    robot.until(lambda: any("one last" in one.text for one in robot.heard["utterance"][-1:]))
    robot.leave("77")
    robot.report("78", True)
    taps = robot.node.create_publisher(msg.Tap, "tap", 10)
    greeting = robot.until(lambda: [r for r in robot.heard["reply"][since:] if r.visit != flooded])
    robot.until(taps.get_subscription_count)
    tap = msg.Tap(visit=greeting[0].visit, turn=1, kind="item", value="croissant")
    robot.next("reply", lambda: taps.publish(tap))
    robot.leave("78")
    later = [summary(one.order) for one in robot.heard["reply"][since:] if one.visit != flooded]
    assert later == [[], [(1, "croissant")]]
    beats = len(robot.heard["status"])  # The robot listens again after 2 s of quiet.
    robot.until(lambda: sum(one.node == "dialogue" for one in robot.heard["status"][beats:]) > 6)
    robot.arrive("79")
    assert summary(robot.say("a small tea").order) == [(1, "tea", "small")]
    robot.leave("79")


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
        bodies = []
        robot.node.create_subscription(msg.Body, "body", bodies.append, 100)
        robot.connect()
        robot.arrive("41")
        robot.until(lambda: bodies and bodies[-1].activity == "speaking")
        robot.send("mocha tea hot chocolate")
        robot.say("a small tea", "typed")
        reply = robot.say("no thanks", "typed")
        assert summary(reply.order) == [(1, "tea", "small")]
        # ROS keeps no order between topics, so a reply can overtake its utterance.
        robot.until(lambda: len(robot.heard["utterance"]) >= 2)
        assert [one.typed for one in robot.heard["utterance"]] == [True] * 2
