"""What the robot may say to a remark that is not about the order."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class SmallTalk:
    persona: tuple[str, ...]
    """What is true of the robot."""
    replies: Mapping[str, tuple[str, ...]]
    """Each reply, with any examples of the remarks that it answers."""
    decline: tuple[str, ...] = ()
    """Examples of remarks that no reply answers, however alike they look."""

    @property
    def sentences(self) -> tuple[str, ...]:
        examples = (example for when in self.replies.values() for example in when)
        return (*self.persona, *self.replies, *examples, *self.decline)
