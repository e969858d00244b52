"""The pages' real server on a real database, with the test in the place of the ROS graph."""

import http.client
import json
import random
import socket
import time
import uuid
from contextlib import closing, suppress
from datetime import datetime
from functools import partial

from barista_dialogue.domain.events import Link, StoreOrder
from barista_dialogue.domain.order import Line, Status
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.web.alerts import Alerts
from barista_dialogue.web.app import build_app
from barista_dialogue.web.counter import CounterPage
from barista_dialogue.web.records import Records
from barista_dialogue.web.scene import Scene, ShownChoice, ShownReply
from barista_dialogue.web.server import Server
from barista_dialogue.web.tablet import TabletPage

DEADLINE_SECONDS = 60
NOON = datetime(2030, 5, 1, 12)  # noqa: DTZ001 (the café's local time)
AWKWARD = ["O'Brien", "李", "<script>", "\\pau=9999\\", '<img src=x onerror="alert(1)">']
LATTE = Line("latte", options={"size": "large", "milk": "oat milk"})
YES_NO = (ShownChoice("yes", "", "Yes"), ShownChoice("no", "", "No"))


def free_port():
    """Below the ports that the kernel hands to clients, so it stays free across a restart."""
    while True:
        port = random.SystemRandom().randrange(12_000, 30_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def until(condition):
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Screens:
    """Its clock stands still until the test sets `now`, so no node goes silent by accident."""

    def __init__(self, database, menu=None, study=None, tokens=None):
        self.database, self.menu = database, menu or load_menu()
        self._study, self._tokens = study, tokens
        self.store = Store(database)
        self.open_store = partial(Store, database, menu=self.menu)
        self.now, self.port, self.sent = 0.0, 0, []
        self.start()
        self.scene.serve("", paused=False)

    def start(self):
        """As a node that has just started: on the same port, knowing nothing."""
        self.scene = Scene(lambda: self.now)
        self.alerts = Alerts(["dialogue", "memory"], lambda: self.now)
        send = self.sent.append
        self._records = Records(lambda: self.open_store(), send, self.menu)  # noqa: PLW0108
        tablet = TabletPage(self.scene, send, self.menu, self._study, lambda: NOON).routes()
        counter = CounterPage(self.scene, self.alerts, send, "/barista").routes()
        self.server = Server("127.0.0.1", self.port or free_port())
        self.port = self.server.port
        self.server.start(
            build_app(tablet, counter + self._records.routes(), "127.0.0.1", self._tokens)
        )

    def stop(self):
        self.server.stop()
        self._records.close()

    def close(self):
        self.stop()
        self.store.close()

    def say(self, text, expects="order", visit="v1", turn=1, **more):
        self.scene.say(ShownReply(visit, turn, text, expects, **more))
        self.scene.serve(visit, paused=False)

    def place(self, *lines, name=None, status=Status.PLACED, **more):
        """Store a visit's order, and with a name enrol its customer."""
        visit = str(uuid.uuid4())
        request = StoreOrder(visit, 1, str(uuid.uuid4()), 1, lines or (LATTE,), status, **more)
        self.store.store_order(request)
        if name:
            self.store.answer(Link(visit, 2, name, f"face-{visit}"))
        return next(order for order in self.store.queue() if order.visit == visit)

    def call(self, path, body=None, **headers):
        """A GET, or with a body a POST. Gives the status and the JSON or text."""
        response, content = self.exchange(path, body, **headers)
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content.decode()

    def exchange(self, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if body is not None:
            headers.setdefault("content-type", "application/json")
        content = json.dumps(body) if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, DEADLINE_SECONDS)) as link:
            link.request("GET" if body is None else "POST", path, content, headers)
            response = link.getresponse()
            return response, response.read()
