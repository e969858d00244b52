"""How words sound, judged from their spelling."""

import re
from collections.abc import Iterable
from functools import lru_cache

from jellyfish import metaphone

_LETTERS = {"b": "bee", "c": "see", "d": "dee", "g": "jee", "p": "pee", "t": "tee", "v": "vee"}
_DOUBLED = re.compile(r"(.)\1+")
_RULES = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"(?<=\w\w)([pk]|[^aeiou]c|sh|ss)\1?ed$", r"\1t"),
        (r"(?<!c)c(?=[eiy])", "s"),
        (r"(?<=[ao])l(?=[fk])|^k(?=n)|^w(?=r|ho)|(?<=m)b$", ""),
        (r"igh|eye|ie$|(?<=h)ai$|i(?=[^aeiou]es?$)(?<!sui)|(?<=^[^aeiou])y$", "I"),
        (r"^sui(?=te)", "swi"),
        (r"ea|ee|ey$|ay$|ie|(?<=[^aeiou])y", "i"),
        (r"(?<=[aeiouI][^aeiou])e(?=s?$)|gh|(?<=[aeiou])[wh](?![aeiou])", ""),
        (r"[eou]r(?=s?$)|(?<=[aeiou])r(?![aeiou])", "a"),
        (r"ph|v", "f"),
        (r"z|sh", "s"),
        (r"t?c?ch|ck|c|qu?|g", "k"),
        (r"x", "ks"),
        (r"th|d", "t"),
        (r"wh", "w"),
        (r"b", "p"),
        (r"[aou]+[eiy]?", "a"),
        (r"[ei]+", "i"),
    )
]


@lru_cache(maxsize=2**14)
def consonants(key: str) -> str:
    # Café words are Italian, and speakers drop a final r: mocha, moka and mocker are one sound.
    return metaphone(re.sub(r"er(s?)$", r"a\1", re.sub(r"cch?|ch", "k", key).replace("th", "t")))


def pronounced(words: Iterable[str]) -> str:
    """With three vowels, no voicing and no gaps, which is about what a recogniser can confuse."""
    return _DOUBLED.sub(r"\1", "".join(map(_pronounced, words)))


@lru_cache(maxsize=2**14)
def _pronounced(word: str) -> str:
    word = _LETTERS.get(word, word)
    for spelling, sound in _RULES:
        word = spelling.sub(sound, word)
    return word
