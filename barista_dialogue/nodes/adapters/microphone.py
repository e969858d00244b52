"""Transcribes a microphone or Pepper's audio topic, for the speech_input node."""

import math
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any

import numpy as np
from rclpy.exceptions import InvalidTopicNameException

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.menu import load_menu
from barista_dialogue.nodes.runtime.base import BaristaNode
from barista_dialogue.speech.audio import Downmixer, Sound, make_folder, write_sound
from barista_dialogue.speech.devices import Microphone
from barista_dialogue.speech.listener import Listener, Transcript
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser

_POLL_SECONDS = 0.03
_QUEUE_DEPTH = 400
"""Pepper sends about twelve buffers a second, so this holds the longest utterance."""
_STOPPED_SECONDS = 5.0
"""A gap that ends an utterance. DDS may take 3 s to resend a lost buffer."""
_MISSED_SECONDS = 10.0
_OLDEST_STAMP_SECONDS = 5.0


class AudioInput:
    def __init__(
        self,
        node: BaristaNode,
        robot_talked: Callable[[float], bool],
        on_speech: Callable[[str, float], None],
        on_drop: Callable[[Drop], None],
    ) -> None:
        """`on_speech` gets each transcript, with the time at which its sound began."""
        self._node, self._on_speech, self._on_drop = node, on_speech, on_drop
        settings = node.settings
        self._folder = node.path("keep_audio")
        if self._folder:
            make_folder(self._folder)
        self._microphone = Microphone(node.seconds) if settings["speech"] == "microphone" else None
        self._source = "the microphone" if self._microphone else self._subscribe()
        menu = load_menu(node.path("menu"))
        recogniser = Recogniser(menu, settings["speech_model"], settings["device"])
        self._listener = Listener(recogniser, robot_talked)
        self._downmixer = Downmixer()
        self._last_sound, self._asked = node.seconds(), math.inf
        node.create_timer(_POLL_SECONDS, self._poll)

    def robot_asks(self, question: RobotPrompt) -> None:
        self._listener.question, self._asked = question, self._node.seconds()

    def close(self) -> None:
        self._listener.close()
        if self._microphone:
            self._microphone.close()

    def _subscribe(self) -> str:
        try:
            from naoqi_bridge_msgs.msg import AudioBuffer
        except ImportError:
            raise BaristaError(
                "speech:=topic needs the package naoqi_bridge_msgs: "
                "sudo apt install ros-$ROS_DISTRO-naoqi-bridge-msgs"
            ) from None
        topic: str = self._node.settings["audio_topic"]
        try:
            self._node.input(AudioBuffer, topic, self._on_buffer, depth=_QUEUE_DEPTH)
        except InvalidTopicNameException:
            raise BaristaError(f"audio_topic must be a topic's name, not {topic[:60]!r}") from None
        return topic

    def _on_buffer(self, buffer: Any) -> None:
        samples = np.asarray(buffer.data, np.int16)
        sound = self._downmixer.convert(samples, buffer.frequency, len(buffer.channel_map) or 1)
        now, stamp = self._node.seconds(), buffer.header.stamp
        captured = stamp.sec + stamp.nanosec / 1e9
        # Any other stamp is unset, or from a clock that does not agree with ours.
        self._feed(sound, captured if 0 <= now - captured < _OLDEST_STAMP_SECONDS else now)

    def _feed(self, sound: Sound, ended: float) -> None:
        self._listener.feed(sound, ended)
        self._last_sound = self._node.seconds()

    def _poll(self) -> None:
        try:
            for result in self._listener.results():
                self._report(result)
            if self._microphone:
                for sound, ended in self._microphone.read():
                    self._feed(sound, ended)
            self._mind_the_time(self._node.seconds())
        except BaristaError as error:
            self._node.warn(str(error))

    def _mind_the_time(self, now: float) -> None:
        if now - self._asked > limits.IDLE_SECONDS:
            self._listener.question = RobotPrompt()
        if now - self._last_sound > _STOPPED_SECONDS:
            self._listener.flush()
        if now - self._last_sound > _MISSED_SECONDS:
            self._node.warn(f"no sound arrives from {self._source}")

    def _report(self, result: Transcript | Drop) -> None:
        if isinstance(result, Drop):
            self._on_drop(result)
            return
        self._on_speech(result.text, result.stretch.began)
        if self._folder:
            began = datetime.fromtimestamp(result.stretch.began, timezone.utc)
            write_sound(self._folder / f"{began:%Y%m%dT%H%M%S.%f}Z.flac", result.stretch.sound)
