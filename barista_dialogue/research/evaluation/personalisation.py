"""Which turns depend on a persona, and the same dialogues with other people's personas."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FUNCTION_WORDS
from barista_dialogue.research.corpus.convai2 import persona_sentence
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue, Fact
from barista_dialogue.research.corpus.menu import slots_of
from barista_dialogue.research.corpus.playback import Playback

_Owner = TypeVar("_Owner", bound=Hashable)
_COMMONPLACE = FUNCTION_WORDS | {
    *("always", "because", "been", "enjoy", "favorite", "favourite", "going", "good", "ive"),
    *("love", "never", "really", "time", "very"),
}
"""Words that most personas have, and so say nothing of one."""


def dependent_turns(dialogue: Dialogue) -> list[int]:
    """The turns whose reply has a word of the persona that neither speaker has used yet."""
    unsaid: set[str] = set()
    said, found = set(_COMMONPLACE), []
    for number, turn in enumerate(dialogue.turns):
        unsaid.update(*(plain_words(persona_sentence(fact.text)) for fact in turn.facts))
        said.update(plain_words(turn.customer))
        reply = set(plain_words(turn.reply))
        if reply & (unsaid - said):
            found.append(number)
        said |= reply
    return found


def swap_personas(dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """Each dialogue with the persona lines of another, which are not the same lines."""
    personas = [frozenset(fact.text for fact in one.facts) for one in dialogues]
    lines = {persona: one.facts for persona, one in zip(personas, dialogues, strict=True)}
    others = _others(list(lines))
    return [
        Dialogue(
            tuple(
                replace(turn, facts=() if number else lines[others[persona]])
                for number, turn in enumerate(one.turns)
            )
        )
        for persona, one in zip(personas, dialogues, strict=True)
    ]


def swap_usuals(dialogues: Sequence[Dialogue], playback: Playback) -> list[Dialogue]:
    """Each regular keeps their name, and is recognised with another regular's usual order."""
    usuals: dict[str, tuple[str, ...]] = {}
    for dialogue in dialogues:
        for turn in dialogue.turns:
            if (profile := playback.profile(turn.recognition)) and profile.usual:
                usuals[profile.id] = tuple(slots_of(profile.usual, playback.menu).values())
        playback.finish(dialogue)
    others = _others(list(usuals))

    def swapped(turn: CorpusTurn) -> CorpusTurn:
        seen = turn.recognition
        if not (seen and seen.known and seen.id in others):
            return turn
        return replace(turn, facts=(Fact.of(replace(seen, usual=usuals[others[seen.id]])),))

    return [replace(one, turns=tuple(map(swapped, one.turns))) for one in dialogues]


def _others(owners: list[_Owner]) -> dict[_Owner, _Owner]:
    """For each owner another, the same each time."""
    if len(owners) < 2:
        raise BaristaError("personas can be swapped only in a file that has two or more")
    ring = random.Random(0).sample(owners, len(owners))
    return dict(zip(ring, [*ring[1:], ring[0]], strict=True))
