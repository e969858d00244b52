"""What the robot may say to a remark that is not about the order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from barista_dialogue.domain.understanding import Understanding


@dataclass(frozen=True)
class SmallTalk:
    persona: tuple[str, ...]
    """What is true of the robot."""
    replies: Mapping[str, tuple[str, ...]]
    """Each reply, with any examples of the remarks that it answers."""
    decline: tuple[str, ...] = ()
    """Examples of remarks that no reply answers, however alike they look."""


class SmallTalker(Protocol):
    def is_remark(self, text: str, heard: Understanding) -> bool:
        """Whether the utterance is a remark and nothing else, whatever it was understood as."""

    def answer(self, text: str) -> str | None:
        """One of the café's replies, if one fits the remark."""
