"""Scores recordings by the order that stands after each, as Picovoice's benchmark does."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line, Order
from barista_dialogue.memory.store import Store
from barista_dialogue.research.evaluation.audio_labels import Labelled
from barista_dialogue.research.evaluation.hearing import Level, Room
from barista_dialogue.speech.audio import read_sound
from barista_dialogue.speech.outcome import RobotPrompt


@dataclass(frozen=True)
class RecordingResult:
    recording: Labelled
    heard: str
    accepted: bool
    """The first line has the item and every labelled option. It may have more."""
    exact: bool
    """The order is one of the item, with those options and the menu's defaults alone."""


def held_out(recordings: Sequence[Labelled]) -> Sequence[Labelled]:
    """Every second one."""
    return recordings[1::2]


def play(
    recordings: Sequence[Labelled], conversation: Conversation, room: Room, level: Level
) -> Iterator[RecordingResult]:
    """Each recording opens a visit of its own, as in `barista chat`."""
    with closing(Store("sqlite://")) as store:
        counter = Counter(conversation, store, clock=None)
        for recording in recordings:
            heard = room.hear(read_sound(recording.path), level, recording.path.name, RobotPrompt())
            if heard.text:
                counter.hear(heard.text, heard.confidence)
            taken = conversation.visit.order if conversation.visit else ()
            counter.leave()
            yield RecordingResult(
                recording, heard.text, *judge(recording.line, taken, conversation.menu)
            )


def judge(wanted: Line | None, taken: Order, menu: Menu) -> tuple[bool, bool]:
    """Whether the order is accepted, and whether it is exact."""
    if not wanted or not taken:
        return (not wanted and not taken,) * 2
    first = taken[0]
    accepted = first.item == wanted.item and all(
        set(wanted.values(group)) <= set(first.values(group)) for group in wanted.options
    )
    alone = len(taken) == 1 and first.quantity == 1
    return accepted, alone and first.product == menu.with_defaults(wanted).product
