"""A live graph, and a room whose sound reaches it in real time."""

import os
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from array import array
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil
import rclpy
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String

from barista_dialogue import msg
from barista_dialogue.speech.audio import RATE, as_samples

BLOCK = RATE // 50
_WATCHED = {
    "reply": msg.Reply,
    "utterance": msg.Utterance,
    "dropped": msg.Dropped,
    "service": msg.Service,
}
_PATIENCE_SECONDS = 4


@contextmanager
def staged(room, *arguments, program=None):
    """`room` is played in a loop. With a `program`, the sound goes by topic and not by pipe."""
    namespace = f"hearing_{uuid.uuid4().hex[:8]}"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        source = ["speech:=pipe", f"audio_pipe:={folder}/pipe"]
        command = [
            *(program or Path(sys.executable).with_name("barista"), "up", "--no-keyboard"),
            *(["speech:=topic", "audio_topic:=audio"] if program else source),
            *(f"namespace:={namespace}", f"database:={folder}/cafe.db", "web:=false", *arguments),
        ]
        log = stack.enter_context((folder / "log").open("w"))
        graph = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        stack.callback(graph.wait)
        stack.callback(graph.terminate)
        while "barista is ready" not in (output := (folder / "log").read_text()):
            assert graph.poll() is None, output
            time.sleep(0.2)
        pipe = None if program else stack.enter_context((folder / "pipe").open("wb", buffering=0))
        stage = Stage(namespace, room, pipe, psutil.Process(graph.pid))
        stack.callback(stage.close)
        yield stage


class Stage:
    def __init__(self, namespace, room, pipe, graph):
        if not rclpy.ok():
            rclpy.init(args=["--ros-args", "--disable-external-lib-logs"])
        self.processes = [graph, *graph.children(recursive=True)]
        self._node = node = rclpy.create_node("room", namespace=namespace)
        self._room, self._pipe, self._played, self._due = room, pipe, 0, None
        self.paced = True
        """Otherwise the sound goes as fast as the pipe takes it."""
        self.heard = defaultdict(list)
        """Each topic's messages, with the times at which they came."""
        for topic, kind in _WATCHED.items():
            keep = self.heard[topic].append
            node.create_subscription(kind, topic, lambda m, k=keep: k((time.monotonic(), m)), 100)
        self._typed = node.create_publisher(String, "typed", 10)
        self._command = node.create_publisher(msg.Command, "command", 10)
        if not pipe:
            from naoqi_bridge_msgs.msg import AudioBuffer

            self._audio = node.create_publisher(AudioBuffer, "audio", 400)
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)
        self._spinner = threading.Thread(target=self._executor.spin)
        self._spinner.start()
        while not self.heard["service"]:
            time.sleep(0.1)
        time.sleep(3)  # The graph has to find this node too.

    def close(self):
        self._executor.shutdown()
        self._spinner.join()
        self._node.destroy_node()

    @property
    def seconds(self):
        return self._played / RATE

    def usage(self):
        """The CPU time since the start, as a share of the sound's length, and the memory."""
        [node] = [one for one in self.processes if "speech_input" in one.cmdline()]
        used = [sum(one.cpu_times()[:2]) / self.seconds for one in (node, *self.processes)]
        memory = sum(one.memory_full_info().pss for one in self.processes)
        return (
            f"speech_input took {used[0]:.0%} of a core and {node.memory_info().rss / 1e6:.0f} MB, "
            f"the graph {sum(used[1:]):.0%} and {memory / 1e6:.0f} MB"
        )

    def send(self, sound):
        samples = as_samples(sound).tobytes()
        if self._pipe:
            os.write(self._pipe.fileno(), samples)
        else:
            self._audio.publish(self._audio.msg_type(frequency=RATE, data=array("h", samples)))

    def play(self, sound):
        """Each block goes when its last sample would have been captured. Gives the start's time."""
        began = self._due = self._due or time.monotonic()
        for block in np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK):
            places = np.arange(self._played, self._played + BLOCK)
            self._played, self._due = self._played + BLOCK, self._due + BLOCK / RATE
            if self.paced:
                time.sleep(max(0, self._due - time.monotonic()))
            self.send(block + self._room.take(places, mode="wrap"))
        return began

    def wait(self, seconds, until=lambda: False):
        for _ in range(int(seconds * 10)):
            if not until():
                self.play(np.zeros(RATE // 10, np.float32))

    def rest(self):
        """No sound is sent until the next `play`, which does not make up for it."""
        self._due = None

    def since(self, topic, when):
        return [one for one in self.heard[topic] if one[0] > when]

    def say(self, speech, patience=_PATIENCE_SECONDS):
        """When the speech began and ended. It returns after any reply to its end."""
        start = self.play(speech.sound)
        began, ended = start + speech.begins / RATE, start + speech.ends / RATE
        self.wait(patience, lambda: self.since("reply", ended))
        return began, ended

    def settle(self, when):
        """Until the recogniser has made something, or nothing, of what ended then."""
        self.wait(6, lambda: self.since("utterance", when) or self.since("dropped", when))
        self.wait(1, lambda: self.since("reply", when) or self.since("dropped", when))

    def write(self, text):
        self._typed.publish(String(data=text))

    def answer_to(self, text):
        now = time.monotonic()
        self.write(text)
        self.wait(30, lambda: self.since("reply", now))
        return self.heard["reply"][-1][1]

    def end_visit(self):
        for _, reply in self.heard["reply"][-1:]:
            self._command.publish(msg.Command(kind="end_visit", visit=reply.visit))

    def next_customer(self):
        self.end_visit()
        self.wait(0.3)
        self.wait(10, lambda: not self.heard["service"][-1][1].visit)
