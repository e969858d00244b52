"""The name in a reading: whose it is, and how it is spelt."""

from rapidfuzz import fuzz

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.customer import goes_by
from barista_dialogue.domain.interpretation import (
    Context,
    Intent,
)
from barista_dialogue.english import patterns
from barista_dialogue.english.names import spelt_name
from barista_dialogue.english.reading import Reading
from barista_dialogue.english.text import plain_words

_ALIKE = 70


def with_spelling(text: str, reading: Reading, context: Context) -> Reading:
    """A word that is spelt out takes the place of the one in the name that it is most like."""
    due = context.expects in (Expects.NAME, Expects.CONSENT) or reading.name
    if not ((due or patterns.SPELLING.search(text)) and (spelt := spelt_name(text, context.name))):
        return reading
    said = [word for word in (reading.name or "").split() if len(word) > 1 and "-" not in word[:2]]
    words = said if said[1:] or not context.name else context.name.split()
    alike = max(words, key=lambda word: fuzz.ratio(word.lower(), spelt.lower()), default=None)
    name = " ".join(spelt if word == alike else word for word in words) or spelt
    return Reading(name=name, words=(*reading.words, "spelt"))


def own_name(said: str, reading: Reading, context: Context) -> tuple[str | None, frozenset[Intent]]:
    """The name, unless it is a companion's, and what it says of the one that the robot has."""
    name, known = reading.name, context.name
    if name is None or context.expects is Expects.NAME:
        return name, frozenset()
    before = f"{said} ".partition(f"{' '.join(plain_words(name)) or '?'} ")[0]
    introduces = patterns.BEFORE_OWN_NAME.search(before)
    for_them = context.known and before.endswith("for ")
    if not introduces and (for_them or patterns.SOMEONE_ELSE.search(said)):
        return None, frozenset({Intent.ACKNOWLEDGE})
    if not context.known or goes_by(known, name):
        return name, frozenset()
    alike = fuzz.partial_ratio(name.casefold(), (known or "").casefold()) >= _ALIKE
    if alike or not patterns.CORRECTING.isdisjoint(reading.words):
        return name, frozenset({Intent.CORRECT_NAME})
    return name, frozenset({Intent.NOT_ME} if introduces else ())
