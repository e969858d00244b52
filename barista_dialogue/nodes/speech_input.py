"""The speech_input node: transcripts and typed text in, the customer's utterances out."""

from typing import Any

from std_msgs.msg import String

import barista_dialogue.msg as msg
from barista_dialogue.domain import limits
from barista_dialogue.language.text import spoken
from barista_dialogue.nodes.echo import EchoGuard
from barista_dialogue.nodes.graph import SPEECH_TOPIC
from barista_dialogue.nodes.shell import Shell


class SpeechInputNode(Shell):
    def __init__(self) -> None:
        super().__init__("speech_input")
        self._guard = EchoGuard(self.settings["speech_rate"])
        self._publish = self.output(msg.Utterance, "utterance", needed=True)
        self.input(msg.Reply, "reply", self._on_reply, needed=True)
        self.input(String, "text", lambda message: self._pass_on(message.data, typed=False))
        self.input(String, "typed", lambda message: self._pass_on(message.data, typed=True))

    def _on_reply(self, reply: Any) -> None:
        if self._is_guarding():
            self._guard.robot_says(spoken(reply.text), self.seconds())

    def _is_guarding(self) -> bool:
        if self.settings["echo_guard"] == "auto":
            return bool(self.count_subscribers(self.resolve_topic_name(SPEECH_TOPIC)))
        return bool(self.settings["echo_guard"] == "true")

    def _pass_on(self, text: str, typed: bool) -> None:
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        if not typed and self._guard.is_echo(text, self.seconds()):
            self.get_logger().info("dropped speech heard while the robot was talking")
        elif text.strip():
            self._publish(msg.Utterance(text=text, typed=typed))
