"""Makes bags for tests: recorded in one process, or copied into the forms that ROS writes."""

import csv
import json
import re
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from backports import zstd
from rosbags.rosbag2 import CompressionFormat, CompressionMode, Reader, StoragePlugin, Writer

from barista_dialogue.bags.definitions import own_channel, own_message, own_types
from barista_dialogue.bags.offline_graph import OfflineGraph
from barista_dialogue.bags.setup import capture
from barista_dialogue.bags.steps import VERSION
from barista_dialogue.bags.writer import BagWriter
from barista_dialogue.domain.edits import read_edits
from barista_dialogue.domain.touch import Help, Touch
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.study.experimenter import Experimenter
from barista_dialogue.study.serving import serve

MENU_FILE = Path(__file__).with_name("cafe.yaml")
ENROL = "a large soy latte and a croissant | no | yes | my name is {} | yes"


def record(folder, *visits, memory=None, model="rules", menu=MENU_FILE, recorded=False):
    """A visit is a face and its turns, with `|` between them.

    A number is a silence, `[item] latte` a tap, `-latte` a sold-out switch and `END` the staff's.
    `~yes` is poorly heard, and `^yes` is said over the robot.
    `{say} Hello` is their act in the visit. The value of an edit is its JSON.
    """
    conversation, run = build_conversation(model, menu), str(uuid.uuid4())
    conversation.recorded = recorded
    setup = capture(conversation, model, {"menu": menu}, {})
    with closing(Store("sqlite://")) as store:
        graph = OfflineGraph(conversation, memory(store) if memory else store, 0.0, run)
        for face, turns in visits:
            graph.report(face, True)
            for turn in map(str.strip, turns.split("|")):
                graph.wait_until(graph.now + (int(turn) if turn.isdigit() else 2))
                _act(graph, turn)
            graph.report(face, False)
            graph.wait_until(graph.now + 10)
    return write_run(folder, setup, graph.journal)


class Lab(OfflineGraph):
    def __init__(self, store, study):
        core, self.setup = serve(study, "rules", {"menu": MENU_FILE}, "cpu", {})
        super().__init__(core, Experimenter(store, core.menu, study), 0, "lab", True)

    def visit(self, face, code=None, turns=""):
        self.said.clear()
        if code:
            self.check_in(code)
        self.report(face, True)
        for turn in turns.split("|"):
            self.hear(turn)
        self.report(face, False)
        self.wait_until(self.now + 61 * bool(code) + 5)
        return [said.reply.text for said in self.said if hasattr(said, "reply")]


def write_run(folder, setup, journal):
    messages = [("setup", 0, {"content": setup.model_dump_json()})]
    for visit, step in journal.take():
        messages.append(("step", step.time, {"visit": visit, "content": step.to_json()}))
    about = {"version": VERSION, "run": str(uuid.uuid4())}
    return write(folder, [(*head, about | rest) for *head, rest in messages])


def _act(graph, turn):
    if tap := re.fullmatch(r"\[(\w+)\] ?(.*)", turn):
        graph.tap(Touch(tap[1]), *_value(tap))
    elif act := re.fullmatch(r"\{(\w+)\} ?(.*)", turn):
        graph.intervene(Help(act[1]), *_value(act))
    elif turn.startswith("-"):
        graph.visits.restock([turn[1:]])
    elif turn.startswith(("~", "^")):
        graph.hear(turn[1:], doubt=0.75 * (turn[0] == "~"), interrupts=turn[0] == "^")
    elif turn == "END":
        graph.visits.end(graph.conversation.visit.id)
    elif not turn.isdigit():
        graph.hear(turn)


def _value(turn):
    return ("", read_edits(turn[2])) if turn[1] == "edit" else (turn[2],)


def write(folder, messages):
    with closing(BagWriter(folder)) as bag:
        for role, seconds, fields in messages:
            channel, time = own_channel("/barista", role), int(seconds * 1e9)
            bag.write(channel, time, channel.encode(own_message(role, time, **fields)))
    return folder


def contents(bag):
    """Each message's topic, type, time and bytes, as rosbags itself reads them."""
    with Reader(bag) as reader:
        return [(one.topic, one.msgtype, time, data) for one, time, data in reader.messages()]


def edited(bag, folder, role, change):
    """A copy in which `change` has rewritten the content of each `step` or `setup`."""
    channel, messages = own_channel("/barista", role), []
    for topic, kind, time, data in contents(bag):
        message = channel.decode(data) if topic == channel.topic else None
        if message:
            message.content = change(message.content)
        messages.append((topic, kind, time, channel.encode(message) if message else data))
    return as_jazzy(messages, folder)


def as_jazzy(messages, folder, storage="mcap", compression="none", types=None):
    writer = Writer(folder, version=9, storage_plugin=StoragePlugin[storage.upper()])
    writer.set_compression(CompressionMode[compression.upper()], CompressionFormat.ZSTD)
    with writer:
        connections = {
            topic: writer.add_connection(topic, kind, typestore=types or own_types())
            for topic, kind in dict.fromkeys(message[:2] for message in messages)
        }
        for topic, _, time, data in messages:
            writer.write(connections[topic], time, data)
    return folder


def as_humble(messages, folder, per_file=10**9, compress=False):
    """sqlite3 with no message definitions, and metadata of version 5."""
    folder.mkdir()
    topics, files = list(dict.fromkeys(message[:2] for message in messages)), []
    for start in range(0, len(messages), per_file):
        file = folder / f"{folder.name}_{len(files)}.db3"
        with closing(sqlite3.connect(file)) as database, database:
            database.executescript(
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE schema(schema_version INTEGER PRIMARY KEY, ros_distro TEXT);"
                "INSERT INTO schema VALUES (3, 'humble');"
                "CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT, type TEXT,"
                " serialization_format TEXT, offered_qos_profiles TEXT);"
                "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER,"
                " timestamp INTEGER, data BLOB);"
                "CREATE INDEX timestamp_idx ON messages (timestamp ASC);"
            )
            database.executemany("INSERT INTO topics VALUES (NULL, ?, ?, 'cdr', '')", topics)
            rows = [(topics.index(one[:2]) + 1, *one[2:]) for one in messages[start:][:per_file]]
            database.executemany("INSERT INTO messages VALUES (NULL, ?, ?, ?)", rows)
        if compress:
            file.write_bytes(zstd.compress(file.read_bytes()))
            file = file.rename(f"{file}.zstd")
        files.append(file.name)
    about = {"version": 5, "storage_identifier": "sqlite3", "relative_file_paths": files}
    (folder / "metadata.yaml").write_text(json.dumps({"rosbag2_bagfile_information": about}))
    return folder


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
