"""The speech_input node: sound, transcripts and typed text in, the customer's utterances out."""

from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.english.text import spoken
from barista_dialogue.nodes.adapters.echo import EchoGuard
from barista_dialogue.nodes.adapters.ros4hri import follow_voices
from barista_dialogue.nodes.runtime.base import BaristaNode
from barista_dialogue.nodes.runtime.graph import SPEECH_TOPIC
from barista_dialogue.speech.outcome import Drop, RobotPrompt, speech_extra

if TYPE_CHECKING:
    from barista_dialogue.nodes.adapters.microphone import AudioInput
    from barista_dialogue.speech.speaker import Speaker


class SpeechInputNode(BaristaNode):
    def __init__(self) -> None:
        super().__init__("speech_input")
        self._guard = EchoGuard(self.settings["speech_rate"])
        self._publish = self.output(msg.Utterance, "utterance", needed=True)
        self._publish_drop = self.output(msg.Dropped, "dropped")
        self.input(msg.Reply, "reply", self._on_reply, needed=True)
        self.input(String, "text", lambda message: self._on_transcript(message.data))
        self.input(String, "typed", lambda message: self._pass_on(message.data, typed=True))
        if self.settings["input"] == "ros4hri":
            follow_voices(self, self._on_transcript)
        with speech_extra():
            self._speaker = self._open_speaker() if self.settings["voice"] else None
            self._audio = self._open_audio() if self.settings["speech"] != "text" else None

    def destroy_node(self) -> None:
        for part in (self._audio, self._speaker):
            if part:
                part.close()
        super().destroy_node()

    def _open_speaker(self) -> "Speaker":
        from barista_dialogue.speech.speaker import Speaker

        return Speaker(self.settings["voice"], self.seconds)

    def _open_audio(self) -> "AudioInput":
        from barista_dialogue.nodes.adapters.microphone import AudioInput

        # Of a local voice the times are known. Of Pepper's they are estimated.
        exact = self._speaker if self.settings["echo_guard"] != "false" else None
        return AudioInput(self, (exact or self._guard).talked_at, self._on_speech, self._drop)

    def _on_reply(self, reply: Any) -> None:
        words = spoken(reply.text)
        if self._is_guarding():
            self._guard.robot_says(words, self.seconds())
        if self._speaker and words:
            self._speaker.say(words).add_done_callback(self._on_said)
        if self._audio:
            with suppress(ValueError):  # a kind of question that this version does not know
                self._audio.robot_asks(RobotPrompt(Expects(reply.expects), words))

    def _on_said(self, saying: Future[None]) -> None:
        if not saying.cancelled() and (error := saying.exception()):
            self.warn(f"voice: {error}")

    def _is_guarding(self) -> bool:
        if self.settings["echo_guard"] == "auto":
            listeners = self.count_subscribers(self.resolve_topic_name(SPEECH_TOPIC))
            return bool(listeners or self._speaker)
        return bool(self.settings["echo_guard"] == "true")

    def _on_transcript(self, text: str) -> None:
        """An outside recogniser does not say when its sound was captured."""
        if len(text) > limits.UTTERANCE_CHARACTERS:
            self._drop(Drop.TOO_LONG)
        elif self._guard.is_echo(text, self.seconds()):
            self.get_logger().info("dropped speech heard while the robot was talking")
            self._drop(Drop.ECHO)
            return
        self._pass_on(text)

    def _on_speech(self, text: str, began: float) -> None:
        if self._guard.quotes_robot(text, began):
            self._drop(Drop.ECHO)
        else:
            self._pass_on(text)

    def _pass_on(self, text: str, typed: bool = False) -> None:
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        if text.strip():
            self.counts["utterances"] += 1
            self._publish(msg.Utterance(text=text, typed=typed))

    def _drop(self, reason: Drop) -> None:
        self.counts[f"dropped_{reason.value}"] += 1
        self._publish_drop(msg.Dropped(reason=reason.value))
