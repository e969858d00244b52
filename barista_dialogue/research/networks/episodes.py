"""What a network sees of a dialogue."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from barista_dialogue.research.corpus.dialogue import SILENCE
from barista_dialogue.research.networks.tokens import UNKNOWN_WORD

_PUNCTUATION = re.compile(r"[,.!?](?!\w)")


@dataclass(frozen=True)
class Exchange:
    heard: str
    reply: str = ""
    facts: tuple[str, ...] = ()
    """The unscored lines, such as recognitions, that came since the last reply."""
    profile: tuple[str, ...] = ()
    """What is known of the customer at this point, field by field."""
    persona: tuple[str, ...] = ()
    """Sentences about the customer at this point or, in ConvAI2, about the speaker."""
    candidates: tuple[str, ...] = ()
    """The replies to choose among, where this turn has its own."""


@dataclass(frozen=True)
class Episode:
    """A dialogue, of which a network answers every exchange from `start` on.

    Answering a whole dialogue at once saves encoding its beginning again for every turn. A network
    must answer each exchange without looking at that exchange's reply or at anything later.
    """

    exchanges: tuple[Exchange, ...]
    start: int = 0

    @property
    def asked(self) -> tuple[Exchange, ...]:
        return self.exchanges[self.start :]

    def turn_by_turn(self) -> Iterator["Episode"]:
        for turn in range(self.start, len(self.exchanges)):
            yield Episode(self.exchanges[: turn + 1], turn)

    def with_words_hidden(self, share: float, chance: random.Random) -> "Episode":
        """Drop some of the customer's words or make them unknown. Placeholders stay."""

        def hide(word: str) -> str:
            kept = word.startswith("{") or chance.random() >= share
            return word if kept else chance.choice(("", UNKNOWN_WORD))

        exchanges = (
            replace(exchange, heard=" ".join(map(hide, exchange.heard.split())))
            for exchange in self.exchanges
        )
        return Episode(tuple(exchanges), self.start)


def asked(episodes: Sequence[Episode]) -> list[Exchange]:
    """The exchanges to answer, in the order in which networks return their answers."""
    return [exchange for episode in episodes for exchange in episode.asked]


def spaced(text: str) -> str:
    """Set punctuation apart, as the data sets do, so that typed text has the same tokens."""
    return " ".join(_PUNCTUATION.sub(r" \g<0> ", text.replace("\u2019", "'")).split()) or SILENCE
