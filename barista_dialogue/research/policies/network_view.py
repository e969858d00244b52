"""The step between a visit and a network: its transcript goes in, and a reply comes back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from barista_dialogue.dialogue.policy import Decision, View
from barista_dialogue.domain.acts import Move, Reply
from barista_dialogue.domain.customer import Profile
from barista_dialogue.research.corpus.dialogue import RecognitionLine
from barista_dialogue.research.corpus.grammar import FOLLOWERS
from barista_dialogue.research.networks.episodes import Episode, Exchange

Recognitions = Literal["none", "identity", "preferences"]
"""What the recognition lines of a training file hold."""


class NetworkView(Protocol):
    def episode(self, visit: View) -> Episode:
        """The visit so far, asking for the robot's next reply."""

    def read(self, text: str, visit: View) -> Decision | None:
        """What a network's reply amounts to. None if it cannot be read."""


@dataclass(frozen=True)
class Moment:
    """One turn of a visit, with its parts in the order in which a data set writes them."""

    looked_up: bool
    """Whether a data set would have a recognition line here."""
    customer: Profile | None = None
    heard: str = ""
    reply: Reply | None = None
    """None for the turn that is still to be answered."""


def moments(visit: View) -> Iterator[Moment]:
    """Every answered turn, and then the open one."""
    moment = Moment(looked_up=True)
    for entry in visit.transcript:
        if isinstance(entry, Reply):
            yield replace(moment, reply=entry)
            moment = Moment(any(act.move is Move.LOOKING_UP for act in entry.acts))
        elif isinstance(entry, str):
            moment = replace(moment, heard=f"{moment.heard} {entry}".strip())
        else:
            moment = replace(moment, customer=entry)
    yield moment


def exchange_after(
    earlier: list[Exchange], heard: str, reply: str, recognition: RecognitionLine | None
) -> Exchange:
    """The next exchange. It keeps the profile of the last unless there is a new recognition."""
    if recognition:
        return Exchange(heard, reply, (" , ".join(recognition.fields),), recognition.fields)
    return Exchange(heard, reply, (), earlier[-1].profile if earlier else ())


def likely_moves(visit: View) -> tuple[Move, ...]:
    """Decides between two moves that a data set words alike."""
    return FOLLOWERS.get(visit.asked.move if visit.asked else None, ())
