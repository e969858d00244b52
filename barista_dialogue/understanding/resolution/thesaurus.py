"""Puts a quality that no table has into the menu's own word, by a sentence encoder."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.domain.menu import Menu
from barista_dialogue.english import advice
from barista_dialogue.english.contents import INGREDIENTS, singular
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.resolution import demands, traits
from barista_dialogue.understanding.resolution.wording import Wording

_SAME = 0.61
"""The least cosine. "Flowery" has 0.68 with "floral", and "fresh" 0.59 with "refreshing"."""
_MOST_WORDS = 8
_NEGATIVE = re.compile(r"(un|non|in|de)\w+|\w+less")
"""To the encoder, such a word is much like its opposite."""


class Thesaurus:
    def __init__(self, encode: Callable[[Sequence[str]], NDArray[np.float32]]) -> None:
        self._vector = lru_cache(1024)(lambda words: encode([words])[0])

    def reworded(self, text: str, menu: Menu) -> str:
        """With "floral" for "flowery", if the menu has that tag."""
        wording = Wording(text, menu)
        tags = [tag for tag in traits.tags_of(menu) if not traits.is_dietary(tag)]
        known = [*tags, *advice.QUALITIES]
        wording.take(rf"\b{demands.any_of(demands.sorts(wording))}")
        plain = advice.FILLERS.union(*map(plain_words, tags), *advice.QUALITIES.values())
        loose = [
            word
            for word, sign in zip(wording.words, wording.view, strict=True)
            if sign.isalpha() and sign not in plain and singular(sign) not in INGREDIENTS
            if not _NEGATIVE.fullmatch(sign)
        ]
        for word in reversed(loose[-_MOST_WORDS:]):
            cosine, quality = max((self._vector(word.text) @ self._vector(q), q) for q in known)
            if cosine >= _SAME:
                text = f"{text[: word.start]}{quality}{text[word.end :]}"
        return text
