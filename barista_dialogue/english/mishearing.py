"""What a speech recogniser, or a hurried typist, makes of a word."""

import random
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from barista_dialogue.english.foods import is_food
from barista_dialogue.english.sounds import distance, pronounced, roughly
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
    "oat": ("oak", "ote", "oats", "out", "oh"),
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
_SYLLABLES = ("a", "oh", "o", "i", "uh", "um", "her", "in", "on", "all", "an", "your", "me", "sir")
_FARTHEST = 0.24
"""The distance of a slip from its word, for each sound."""
_MOST_SLIPS = 8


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
    """A known slip, or else one or two everyday words that sound much the same."""
    if word in _MISHEARD and rng.random() < 0.5:
        return rng.choice(_MISHEARD[word])
    return rng.choice(rng.choice(_slips(word) or [[word]]))


@lru_cache(maxsize=4096)
def _slips(word: str) -> list[list[str]]:
    """The nearest slips of each kind that there is: one word for it, and two."""
    sounds, alike = pronounced([word]), _by_sound()
    key = roughly(sounds)
    near = process.extract(key, list(alike), scorer=OSA.distance, score_cutoff=1, limit=None)
    whole = [(other,) for rough, *_ in near for other in alike[rough]]
    split = [
        (first, second)
        for at in range(1, len(sounds))
        for first in _nearest(sounds[:at])
        for second in (*_nearest(sounds[at:]), *_nearest(sounds[at - 1 :]))
    ]
    kinds = []
    for slips in (whole, split):
        costs = {" ".join(slip): distance(pronounced(slip), sounds) for slip in slips}
        close = [s for s in costs if costs[s] <= _FARTHEST * len(sounds) and not s.startswith(word)]
        kinds.append(sorted(close, key=costs.__getitem__)[:_MOST_SLIPS])
    return [kind for kind in kinds if kind]


@lru_cache(maxsize=4096)
def _nearest(sounds: str) -> list[str]:
    alike = _by_sound().get(roughly(sounds), ())
    return sorted(alike, key=lambda word: distance(pronounced([word]), sounds))[:2]


@cache
def _by_sound() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in dict.fromkeys((*_SYLLABLES, *everyday_words())):
        if not is_food(word):
            words[roughly(pronounced([word]))].append(word)
    return dict(words)
