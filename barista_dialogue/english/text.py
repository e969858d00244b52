"""Words: splitting an utterance into them, and the little grammar that replies need."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

PUNCTUATION = frozenset(",.?!")

_APOSTROPHES = str.maketrans("", "", "'’‘`´")
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = re.compile(
    rf"\d{{1,3}}(?:,\d{{3}})+|\d+|{_LETTER}+(?:['’‘`´]{_LETTER}+)*"
    r"|[%&+]|[,.?!;:…—]+|(?<=\s)-+(?=\s)"
)
_MARKUP = re.compile(r"[\\^<>\[\]\x00-\x1f\x7f-\x9f]|\$(?!\d)")
"""What opens a command to NAOqi, SSML or eSpeak. The sign of a price does not."""
_SIGNS = {"%": "percent", "&": "and", "+": "and"}


class Word(NamedTuple):
    text: str
    """Folded for comparison. Punctuation is one of `PUNCTUATION`."""
    start: int
    end: int
    """Where it stands in the utterance."""


def fold(text: str) -> str:
    """Drop case, accents and apostrophes, which a speech recogniser gives unreliably."""
    letters = text.translate(_APOSTROPHES).casefold()
    if letters.isascii():
        return letters
    letters = unicodedata.normalize("NFKD", letters)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4)  # Several steps of a turn split the same words.
def split_words(text: str) -> tuple[Word, ...]:
    """Split into words, numbers and punctuation marks. A hyphen separates like a space."""
    return tuple(Word(_folded(found[0]), *found.span()) for found in _WORD.finditer(text))


@lru_cache(maxsize=4096)  # room for the largest menu's names
def plain_words(text: str) -> tuple[str, ...]:
    """The folded words alone, without punctuation."""
    return tuple(word for word in map(_folded, _WORD.findall(text)) if word not in PUNCTUATION)


@lru_cache(maxsize=4096)
def _folded(word: str) -> str:
    if word[0].isdecimal():
        return word.replace(",", "")
    if word[0] in ",.?!;:…—-":
        return word[0] if word[0] in PUNCTUATION else ","
    return _SIGNS.get(word) or fold(word)


def said_once(text: str) -> str:
    """The second half of an utterance that is the same words twice, as people repeat in noise."""
    words = [word for word in split_words(text) if word.text not in PUNCTUATION]
    texts, half = [word.text for word in words], len(words) // 2
    return text[words[half].start :] if half > 1 and texts[:half] == texts[half:] else text


def plural(name: str) -> str:
    """The plural of an item's name: "lattes", "pastries", "slices of banana bread"."""
    head, *rest = re.split(r"( (?:of|au|aux|con|with|on) )", name, maxsplit=1)
    if re.search(r"(ss|sh|ch|x|z)$", head):
        head += "es"
    elif re.search(r"[^aeiou]y$", head):
        head = head[:-1] + "ies"
    elif not head.endswith("s"):
        head += "s"
    return head + "".join(rest)


def article(following: str) -> str:
    """The indefinite article for the words that follow it."""
    return "an" if re.match(r"[aeiou]|8|1[18]\b", fold(following)) else "a"


def spoken(text: str) -> str:
    """A reply as a speech engine should get it: no API-call marker, and nothing it would obey."""
    text = re.sub(r"\bapi_call\s+\S+", "", text)
    text = _MARKUP.sub(" ", text.replace("&", " and "))
    return re.sub(r" ([,.?!])", r"\1", " ".join(text.split()))
