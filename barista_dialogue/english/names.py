"""People's names: titles, and spelling one out."""

import re

from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import word_set

TITLES = word_set("dr doctor mr mrs ms miss mx prof professor sir dame father rev")
SURNAME_LEADS = frozenset({"last name", "family name", "second name"})
BESIDE_NAME = re.compile(r"(?i)^((it'?s|for|under) )+|(,? (and|please|thanks))+$")
_SPELT = re.compile(
    r"(?i)(?<![\w'’])(?:(?:double )?[a-z][-.,]?[ -]+){2,}(?:double )?[a-z](?![\w'’])"
)


def familiar(name: str) -> str:
    """What to call someone: "Robin" of "Robin Vale", but "Dr Patel" whole."""
    first = name.partition(" ")[0]
    return name if TITLES.intersection(plain_words(first)) else first


def spelt_name(text: str) -> str | None:
    """The last word that is spelt out, as in "K-E-double R-Y"."""
    for letters in _SPELT.findall(text)[-1:]:
        return "".join(plain_words(re.sub(r"(?i)double (\w)", r"\1 \1", letters))).title()
    return None
