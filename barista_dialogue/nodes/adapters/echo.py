"""Tells the robot's own voice from the customer's. Pepper does not report when it has finished."""

import math
import re
from collections import deque

from rapidfuzz import fuzz, utils

from barista_dialogue.speech.outcome import RobotVoice

_LAG_SECONDS = 2.0
"""How long after a sound its final transcript may arrive."""
_QUOTED_WORDS = 4
"""A customer's quick answer often repeats fewer of the robot's words, such as "with oat milk"."""
_QUOTED_SIMILARITY = 90


class EchoGuard(RobotVoice):
    def __init__(self, characters_a_second: float) -> None:
        self._rate = characters_a_second
        self._said = ""
        self._talks_until = -math.inf
        self._turns: deque[tuple[float, float]] = deque(maxlen=8)

    def robot_says(self, text: str, now: float) -> None:
        """A reply that comes while the robot is talking is said after the earlier one."""
        self._said = text
        self._talk(now, max(self._talks_until, now) + self._duration(text))

    def talked_at(self, when: float) -> bool:
        return any(began <= when < ended for began, ended in tuple(self._turns))

    def _duration(self, text: str) -> float:
        return len(text) / self._rate

    def _talk(self, now: float, until: float) -> None:
        """The robot talks from now on, or goes on talking, until then and no longer."""
        if now < self._talks_until:
            self._turns[-1] = (self._turns[-1][0], until)
        else:
            self._turns.append((now, until))
        self._talks_until = until

    def is_echo(self, transcript: str, now: float) -> bool:
        return now < self._talks_until or self.quotes_robot(transcript, now)

    def quotes_robot(self, transcript: str, when: float) -> bool:
        """Whether words from just after the estimated end of the robot's turn are its own."""
        if not self._turns or not self._turns[-1][0] <= when < self._talks_until + _LAG_SECONDS:
            return False
        last_sentence = re.split(r"[.?!] ", self._said)[-1]
        heard, said, last = (
            utils.default_process(text).split() for text in (transcript, self._said, last_sentence)
        )
        if heard == last and last_sentence.endswith("?") and len(last) > 1:
            return True
        if not _QUOTED_WORDS <= len(heard) <= len(said) + 1:
            return False
        return fuzz.partial_ratio(" ".join(heard), " ".join(said)) >= _QUOTED_SIMILARITY
