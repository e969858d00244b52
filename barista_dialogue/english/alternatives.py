"""The nearest things on the menu to something that cannot be had."""

from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FAMILIES, FUNCTION_WORDS

_MOST = 3


def alternatives(menu: Menu, wanted: str) -> tuple[str, ...]:
    """Up to three items on sale that share a word or a family with `wanted`, nearest first."""
    words = _nouns(wanted)
    relatives = frozenset().union(*(family for family in FAMILIES if family & set(words)))
    sold_out = menu.items.get(wanted)

    def nearness(item: Item) -> tuple[bool, int, int, bool]:
        own = _nouns(item.name)
        same_kind = sold_out is not None and item.kind is sold_out.kind
        shared = len(set(own) & set(words))
        return own[-1:] == words[-1:], shared, bool(relatives & set(own)), same_kind

    scores = {item.name: nearness(item) for item in menu.items.values() if item.on_sale}
    best = max(scores.values(), default=())
    nearest = [name for name, score in scores.items() if score == best and any(score)]
    return tuple(sorted(nearest, key=lambda name: name.count(" "))[:_MOST])


def _nouns(name: str) -> list[str]:
    return [word.removesuffix("s") for word in plain_words(name) if word not in FUNCTION_WORDS]
