"""Whatever breaks, "placed" means one stored order.

These are a sample. benchmarks/recovery.py makes every fault at every step.
"""

import random
import resource
import sqlite3
from contextlib import closing
from functools import partial

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from faults import STEPS, TOPICS, FaultyCafe
from postgres import Postgres

from barista_dialogue.domain.order import Status
from barista_dialogue.nodes.runtime.graph import NODES

AROUND_STORING = [("request", "storing"), ("receipt", "receipt"), ("reply", "receipt")]
"""The losses that leave the dialogue, the memory and the customer with different beliefs."""
KILLED_AT = {
    "arrival": "recognition",
    "order": "speech_input",
    "more": "memory",
    "confirmation": "dialogue",
    "name": "recognition",
    "storing": "dialogue",
    "receipt": "memory",
    "consent": "dialogue",
}


@pytest.fixture
def database(tmp_path):
    return tmp_path / "cafe.db"


def test_each_kind_of_message_is_lost_and_one_at_each_step(database):
    drawn = zip(random.Random(0).sample(TOPICS, len(STEPS)), STEPS, strict=True)
    losses = [*((topic, "arrival") for topic in TOPICS), *drawn, *AROUND_STORING]
    with FaultyCafe(database) as cafe:
        cafe.connect()
        for topic, step in dict.fromkeys(losses):
            cafe.recover(step, partial(cafe.drop, topic))
        assert set(cafe.dropped) == set(TOPICS)
        assert len(cafe.audit()) >= len(set(losses))


def test_each_node_is_killed_and_one_at_each_step(database):
    kills = [*KILLED_AT.items(), ("storing", "memory")]
    assert (set(KILLED_AT), set(KILLED_AT.values())) == (set(STEPS), set(NODES))
    with FaultyCafe(database) as cafe:
        cafe.connect()
        for step, node in kills:
            cafe.recover(step, partial(cafe.kill, node))
        assert len(cafe.audit()) >= len(kills)
        assert sum("starting it again" in warning for warning in cafe.warnings) == len(kills)


def test_an_order_is_marked_if_the_dialogue_dies_before_it_says_placed(database):
    with FaultyCafe(database) as cafe:
        cafe.connect()
        assert cafe.serve().placed
        assert cafe.serve("receipt", partial(cafe.kill, "dialogue")).placed
        # This customer may confirm a further order before the new dialogue has seen their face.
        told, untold, *_, again = (order.status for order in cafe.audit().values())
        assert (told, untold, again) == (Status.PLACED, Status.CHECK, Status.PLACED)
        cafe.until(lambda: any(order.status == "check" for order in cafe.heard["order"]))


def survives(cafe, fail, mend, kills=0):
    """The robot promises nothing, and the order that lands later is marked for the staff."""
    cafe.connect()
    assert cafe.serve().placed
    last = cafe.serve("storing", fail)
    assert not last.placed and last.visit not in cafe.placed
    assert "not sure" in last.text
    cafe.until(lambda: any(call.reason == "not_sure_placed" for call in cafe.heard["staff_call"]))
    mend()
    assert any(cafe.serve().placed for _ in range(5))
    assert cafe.audit()[last.visit].status is Status.CHECK
    assert len(cafe.warnings) == kills


def test_a_locked_database_and_then_a_crash_of_all_that_had_the_order(database):
    def crash_and_unlock():
        assert list(database.parent.glob("outbox-*"))
        cafe.kill("dialogue")
        cafe.kill("memory")
        other.rollback()

    with FaultyCafe(database) as cafe:
        cafe.connect()
        with closing(sqlite3.connect(database, isolation_level=None)) as other:
            survives(cafe, lambda: other.execute("BEGIN IMMEDIATE"), crash_and_unlock, kills=2)
        cafe.until(lambda: not list(database.parent.glob("outbox-*")))


def test_a_disk_that_takes_no_more(database):
    with FaultyCafe(database) as cafe:
        memory = cafe.supervisor.children["memory"].pid
        room = resource.prlimit(memory, resource.RLIMIT_FSIZE)
        limit = partial(resource.prlimit, memory, resource.RLIMIT_FSIZE)
        survives(cafe, partial(limit, (0, room[1])), partial(limit, room))


def test_a_postgresql_server_that_crashes_and_comes_back():
    with Postgres() as server, FaultyCafe(server.url) as cafe:
        survives(cafe, partial(server.stop, "immediate"), server.start)
