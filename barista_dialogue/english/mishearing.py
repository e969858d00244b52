"""What a speech recogniser, or a hurried typist, makes of a word."""

import random
from collections import Counter, defaultdict
from functools import cache
from itertools import islice

from spellchecker import SpellChecker

from barista_dialogue.english.sounds import pronounced
from barista_dialogue.english.words import number

_MISHEARD = {
    "latte": ("late", "lotte", "lattay", "latter", "lattie", "lot a"),
    "mocha": ("mocker", "moka", "mocca", "mock a"),
    "cappuccino": ("cup of chino", "capuchino", "cappucino", "cap a chino"),
    "espresso": ("expresso", "express o", "espreso"),
    "americano": ("american o", "americana", "american"),
    "croissant": ("crossant", "cross ant", "crescent", "croisant"),
    "tea": ("tee",),
    "white": ("wide", "wite", "why"),
    "oat": ("oak", "ote", "oats", "out"),
    "soy": ("soya", "soi", "sorry"),
    "whole": ("hole",),
    "decaf": ("decaff", "de calf", "the calf", "d caf"),
    "iced": ("ice", "i st"),
    "bagel": ("beagle", "bagle"),
    "caramel": ("carmel", "camel"),
    "chai": ("chi", "shy"),
    "large": ("larch", "lodge", "larg"),
    "small": ("smell", "smol"),
    "medium": ("median", "meduim"),
    "shot": ("short", "shop"),
    "scone": ("scon", "stone"),
    "muffin": ("muffing", "muffen"),
}


@cache
def everyday_words() -> list[str]:
    frequent = (
        word for word, _ in Counter(SpellChecker().word_frequency.dictionary).most_common(5000)
    )
    return [word for word in islice(frequent, 200, None) if word.isalpha() and not number([word])]


def typo(word: str, rng: random.Random) -> str:
    if len(word) < 4:
        return word
    at = rng.randrange(1, len(word) - 1)
    head, letter, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = (following, following + letter, letter * 2 + following, rng.choice("aeiou") + following)
    return head + rng.choice(slips) + tail


def misheard(word: str, rng: random.Random) -> str:
    """A known slip, or else everyday words that sound the same."""
    if word in _MISHEARD and rng.random() < 0.7:
        return rng.choice(_MISHEARD[word])
    sound, alike = pronounced([word]), _by_sound()
    cuts = [(sound[:at], sound[at:]) for at in range(2, len(sound) - 1)]
    ways = [parts for parts in ((sound,), *cuts) if all(part in alike for part in parts)]
    return " ".join(rng.choice(alike[part]) for part in rng.choice(ways)) if ways else word


@cache
def _by_sound() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in everyday_words():
        words[pronounced([word])].append(word)
    return dict(words)
