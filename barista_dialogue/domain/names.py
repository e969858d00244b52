"""Finds a thing by a name that may be spelt differently, or be an older one."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which keys and names are compared: `Sold out` is `sold_out`."""
    words = unicodedata.normalize("NFKC", name).casefold().replace("-", " ").replace("_", " ")
    return "_".join(words.split())


def name_index(things: Iterable[tuple[str, Iterable[str]]]) -> dict[str, frozenset[str]]:
    """The names that each folded word stands for. A thing's own name beats another's alias."""
    own: dict[str, set[str]] = {}
    other: dict[str, set[str]] = {}
    for name, aliases in things:
        own.setdefault(fold(name), set()).add(name)
        for alias in filter(None, aliases):
            other.setdefault(fold(alias), set()).add(name)
    return {word: frozenset(names) for word, names in (other | own).items()}
