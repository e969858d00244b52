"""Words for how a thing is served. They add no allergen, and tell nothing of anyone's health."""

from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import VESSELS, word_set

_SERVING = VESSELS | word_set(
    """small medium large big regular normal standard short tall grande venti mini oz ml
    hot warm warmed heated toasted cold cool chilled iced ice over room water
    decaf decaffeinated caff caffeinated half single double triple quad shot shots espresso
    strong weak mild light extra less more no not sugar sugars one two three
    eat in take away takeaway out to go for here"""
)
_GROUPS = _SERVING | word_set(
    """temperature temp caffeine coffee strength sweetening sweetness warming heating service
    serving preparation style add extras option options"""
)
_REQUESTS = _SERVING | word_set(
    """a an the of on with without and please very really too bit little just well nice easy lots
    foam froth frothy dry wet lid straw sleeve bag napkin napkins plate spoon fork knife side
    separate cut sliced leave left space top full own stirred crispy piping lukewarm"""
)


def adds_nothing(group: str, value: str) -> bool:
    """Whether an option is only a way of serving. A `hot` sauce and `double` cream are more."""
    names = plain_words(group)
    plain = _GROUPS.issuperset(names) and _are_among(_SERVING, value)
    return plain or names[-1:] in (("size",), ("sizes",))


def is_impersonal(note: str, menu: Menu) -> bool:
    """Whether a note says no more of a person than their choice of options does."""
    names = (name for group in menu.groups.values() for name in (group.name, *group.values))
    return _are_among(_REQUESTS.union(*map(plain_words, names)), note)


def _are_among(known: frozenset[str], text: str) -> bool:
    words = plain_words(text)
    return bool(words) and all(word in known or word.isdecimal() for word in words)
