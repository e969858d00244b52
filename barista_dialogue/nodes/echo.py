"""Tells the robot's own voice from the customer's. Pepper does not report when it has finished."""

import math

from rapidfuzz import fuzz, utils

_LAG_SECONDS = 2.0
"""How long after a sound its final transcript may arrive."""
_QUOTED_WORDS = 4
"""A customer's quick answer often repeats fewer of the robot's words, such as "with oat milk"."""
_QUOTED_SIMILARITY = 90


class EchoGuard:
    def __init__(self, characters_a_second: float) -> None:
        self._rate = characters_a_second
        self._said = ""
        self._talks_until = -math.inf

    def robot_says(self, text: str, now: float) -> None:
        """A reply that comes while the robot is talking is said after the earlier one."""
        self._said = text
        self._talks_until = max(self._talks_until, now) + len(text) / self._rate

    def is_echo(self, transcript: str, now: float) -> bool:
        if now < self._talks_until:
            return True
        return now < self._talks_until + _LAG_SECONDS and self._quotes_robot(transcript)

    def _quotes_robot(self, transcript: str) -> bool:
        heard, said = (utils.default_process(text).split() for text in (transcript, self._said))
        if not _QUOTED_WORDS <= len(heard) <= len(said) + 1:
            return False
        return fuzz.partial_ratio(" ".join(heard), " ".join(said)) >= _QUOTED_SIMILARITY
