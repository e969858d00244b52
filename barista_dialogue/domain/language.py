"""What the dialogue needs of a language, which it does not know itself."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from barista_dialogue.domain.acts import Act
from barista_dialogue.domain.menu import Menu


class Language(Protocol):
    @property
    def wordings(self) -> Mapping[str, Sequence[str]]:
        """By the phrasebook's keys."""

    def render(self, acts: Sequence[Act], menu: Menu) -> str:
        """The words for a turn of the robot's."""

    def label(self, button: str) -> str: ...

    def is_impersonal(self, note: str, menu: Menu) -> bool:
        """Whether a note is known to tell nothing of a person's health."""

    def alternatives(self, menu: Menu, wanted: str) -> tuple[str, ...]:
        """A few items on sale that are like something that cannot be had, nearest first."""
