"""How English shows that a speaker has finished, or has not."""

from barista_dialogue.english.cues import ASKING, INTENT_CUES
from barista_dialogue.english.reading import Cue
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FUNCTION_WORDS, word_set

_LEADS_ON = word_set(
    """a also an and because but can could er erm even extra hmm i id if ill im maybe mm my of or
    plus some the uh um very with without"""
)
_CLOSING = [("please",), *INTENT_CUES[Cue.DONE], *INTENT_CUES[Cue.BYE]]
_NOES = [("no",), ("nope",), ("nah",)]
_ANSWERS = [*INTENT_CUES[Cue.YES], *_NOES]
SAME_ANSWERS = (("yes", "yeah", "yep", "yup", "okay", "ok", "OK"), ("no", "nope", "nah"))
"""Doubt between these words is no doubt about the answer."""
_SHORT_WORDS = 4
EVERYDAY = FUNCTION_WORDS | ASKING | {word for cue in (*_CLOSING, *_ANSWERS) for word in cue}
"""The words that an order or an answer has besides the menu's."""


def trails_off(text: str) -> bool:
    """Whether more must follow: "a latte with, um"."""
    return text.endswith(("...", "…", ",", "-")) or not _LEADS_ON.isdisjoint(plain_words(text)[-1:])


def signs_off(text: str) -> bool:
    """Whether it ends as a request ends, which "could I please" does not."""
    words = plain_words(text)
    return _ends_with(words, _CLOSING) and _LEADS_ON.isdisjoint(words[-2:-1])


def is_short_answer(text: str) -> bool:
    words = plain_words(text)
    return len(words) <= _SHORT_WORDS and (_ends_with(words, _ANSWERS) or signs_off(text))


def is_bare_no(text: str) -> bool:
    return plain_words(text) in _NOES


def has_answer(text: str) -> bool:
    words = plain_words(text)
    return any(_ends_with(words[:end], _ANSWERS + _CLOSING) for end in range(1, len(words) + 1))


def _ends_with(words: tuple[str, ...], phrases: list[tuple[str, ...]]) -> bool:
    return any(words[-len(phrase) :] == phrase for phrase in phrases)
