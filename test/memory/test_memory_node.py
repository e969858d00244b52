"""The memory node as a process of its own, on a server that comes and goes."""

import subprocess
import uuid
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest
from dds_log import without_dds_log
from regulars import TEA, enrol, order

from barista_dialogue.domain.events import LookUp
from barista_dialogue.memory.store import Store

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from rcl_interfaces.srv import GetParameters
from robot import Robot

from barista_dialogue import msg
from barista_dialogue.nodes.runtime import messages
from barista_dialogue.nodes.runtime.graph import CANNOT_START
from barista_dialogue.nodes.runtime.supervisor import NODE_COMMAND


@contextmanager
def memory_node(log, namespace, **parameters):
    command = [*NODE_COMMAND, "memory", "--ros-args", "--remap", f"__ns:=/{namespace}"]
    for name, value in parameters.items():
        command += ["--param", f"{name}:={value}"]
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as process:
        try:
            yield process
        finally:
            process.terminate()


class Dialogue(Robot):
    def __init__(self, namespace):
        super().__init__(namespace)
        self._request = self.node.create_publisher(msg.Request, "request", 10)
        self.reply = self.node.create_publisher(msg.Reply, "reply", 10)
        kinds = {"stock": msg.Stock, "profile": msg.Profile, "receipt": msg.Receipt}
        kinds["erased"] = msg.Erased
        for topic, kind in kinds.items():
            self.node.create_subscription(kind, topic, self.heard[topic].append, 10)

    def resend(self, request, until):
        message = messages.write_request(request)
        timer = self.node.create_timer(0.1, lambda: self._request.publish(message))
        result = self.until(until)
        self.node.destroy_timer(timer)
        return result


def test_the_node_waits_for_its_server_keeps_house_and_outlives_a_restart(server, tmp_path):
    url, log, namespace = server.fresh(), tmp_path / "log", f"test_{uuid.uuid4().hex[:8]}"
    long_ago = datetime.now().astimezone() - timedelta(days=31)
    with closing(Store(url, "door", clock=lambda: long_ago)) as store:
        enrol(store)
    parameters = {"database": url, "recogniser": "door", "retention": 30}
    with closing(Store(url, "door")) as store, Dialogue(namespace) as dialogue:
        regular, heard = enrol(store, "Idris Vale", "8"), dialogue.heard
        store.set_sold_out("tea", True)
        client = dialogue.node.create_client(GetParameters, "memory/get_parameters")
        with server.down(), memory_node(log, namespace, **parameters) as node:
            dialogue.until(lambda: "waiting to start" in log.read_text())
            server.start()
            assert dialogue.until(lambda: heard["stock"])[0].sold_out == ["tea"]
            dialogue.until(lambda: list(store.customers()) == [regular])
            profiles = dialogue.resend(LookUp("visit", 1, face="8"), lambda: heard["profile"])
            assert profiles[0].name == "Idris Vale"
            dialogue.until(client.service_is_ready)
            dialogue.until(
                (asked := client.call_async(GetParameters.Request(names=["database"]))).done
            )
            assert asked.result().values[0].string_value == url.replace(server.password, "***")

            request, logged = order(TEA, customer=regular.id), len(log.read_text())
            server.stop()
            dialogue.resend(request, lambda: "cannot use" in log.read_text()[logged:])
            assert heard["receipt"] == []
            server.start()
            dialogue.resend(request, lambda: heard["receipt"])
            assert [stored.id for stored in store.orders()][2:] == [request.id]
    assert node.returncode == 0
    assert not any(word in log.read_text() for word in ("Idris", "Wren", server.password))


def test_an_untold_order_is_marked_though_the_node_is_killed_meanwhile(file, tmp_path):
    log, namespace = tmp_path / "log", f"test_{uuid.uuid4().hex[:8]}"
    told, untold = order(TEA), order(TEA)
    with closing(Store(file)) as store, Dialogue(namespace) as dialogue:
        heard = dialogue.heard
        with memory_node(log, namespace, database=file) as node:
            dialogue.resend(told, lambda: heard["receipt"])
            dialogue.until(lambda: dialogue.reply.get_subscription_count() == 2)
            dialogue.reply.publish(msg.Reply(visit=told.visit, acts=[msg.Act(move="pick_up")]))
            dialogue.resend(untold, lambda: heard["receipt"][-1].visit == untold.visit)
            dialogue.reply.publish(msg.Reply(visit=untold.visit, acts=[msg.Act(move="sorry")]))
            beats = len(heard["stock"])
            dialogue.until(lambda: heard["stock"][beats + 1 :])
            node.kill()
        with memory_node(log, namespace, database=file):
            [marked] = dialogue.until(lambda: [o for o in heard["order"] if o.status == "check"])
        assert (marked.id, marked.revision) == (untold.id, 2)
        assert [one.status.value for one in store.orders()] == ["placed", "check"]


def test_the_node_tells_when_the_customer_being_served_is_forgotten_elsewhere(file, tmp_path):
    namespace = f"test_{uuid.uuid4().hex[:8]}"
    with closing(Store(file)) as store, Dialogue(namespace) as dialogue:
        wren, idris, heard = enrol(store), enrol(store, "Idris Vale", "8"), dialogue.heard
        with memory_node(tmp_path / "log", namespace, database=file):
            dialogue.resend(LookUp("first", 1, face="7"), lambda: heard["profile"])
            second = LookUp("second", 1, face="8")
            dialogue.resend(second, lambda: heard["profile"][-1].visit == "second")
            store.forget(wren.id)
            store.forget(idris.id)
            dialogue.until(lambda: heard["erased"][1:])
        assert {one.customer_id for one in heard["erased"]} == {idris.id}


def test_a_wrong_url_ends_the_node_with_one_line(server, tmp_path):
    with memory_node(log := tmp_path / "log", "test_typo", database=f"{server.url}_typo") as node:
        assert node.wait(90) == CANNOT_START
    [line] = without_dds_log(log.read_text()).splitlines()
    assert "does not exist" in line and server.password not in line
