"""People's names: titles, and spelling one out."""

import re

from rapidfuzz import fuzz

from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import word_set

TITLES = word_set("dr doctor mr mrs ms miss mx prof professor sir dame father rev")
_PARTICLES = word_set("van von de der del della di da du")
SURNAME_LEADS = frozenset({"last name", "family name", "second name"})
BESIDE_NAME = re.compile(r"(?i)^((it'?s|for|under) )+|(,? (and|please|thanks))+$")
_BEFORE_LETTER = word_set("with an no not without")
_SPELT = re.compile(
    r"(?i)(?<![\w'’])(?:(?:double )?[a-z][-.,]?[ -]+){2,}(?:double )?[a-z](?![\w'’])"
)


def familiar(name: str) -> str:
    """What to call someone: "Robin" of "Robin Vale", but "Dr Patel" and "De Vries" whole."""
    first = name.partition(" ")[0]
    return name if (TITLES | _PARTICLES).intersection(plain_words(first)) else first


def spelt_name(text: str, known: str | None = None) -> str | None:
    """The last word that is spelt out, as in "K-E-double R-Y". `known` is the name so far."""
    for found in list(_SPELT.finditer(text))[-1:]:
        letters = "".join(plain_words(re.sub(r"(?i)double (\w)", r"\1 \1", found[0])))
        before = plain_words(text[: found.start()])
        if before and before[-1] in _BEFORE_LETTER:  # "Bryan with a Y, B-R-Y-A-N"
            heard = (*before, *plain_words(known or ""))
            tails = [letters[start:] for start in range(1, len(letters) - 1)]
            letters = max(tails, key=lambda tail: max(fuzz.ratio(tail, word) for word in heard))
        return letters.title()
    return None
