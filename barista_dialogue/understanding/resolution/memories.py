"""Words that lean on what the robot remembers: "same as last time", "my usual milk"."""

import re

from barista_dialogue.domain.edits import UNNAMED, Add, Set, WhichItem
from barista_dialogue.domain.interpretation import About, Context, Intent, Interpretation, Query
from barista_dialogue.domain.menu import Group
from barista_dialogue.domain.order import Choice
from barista_dialogue.domain.preferences import as_it_comes, items_of
from barista_dialogue.english import ordering
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.understanding.resolution.subjects import is_item
from barista_dialogue.understanding.resolution.wording import Wording

_ACKNOWLEDGE = frozenset({Intent.ACKNOWLEDGE})
_ANY_USUAL_VALUE = re.compile(ordering.USUAL_VALUE.format(r"\b\w+"), re.IGNORECASE)
_QUESTIONS = {
    About.LAST_ORDER: ordering.ASKS_LAST_ORDER,
    About.PRICE: ordering.ASKS_USUALS_PRICE,
    About.USUAL: ordering.ASKS_USUAL,
}


def opening(wording: Wording) -> int | None:
    """The first word of a question about their usual or their last order."""
    found = (pattern.search(wording.said) for pattern in _QUESTIONS.values())
    return min((wording.span(one)[0] for one in found if one), default=None)


def question(wording: Wording, _: Context) -> Query | None:
    return next(
        (Query(about) for about, cue in _QUESTIONS.items() if cue.search(wording.said)), None
    )


def about_habits(text: str, context: Context) -> Interpretation | None:
    """Words that are about their habits or whose order it is, and that order no item."""
    said = " ".join(plain_words(text))
    if context.draft.focus and ordering.THEIRS.fullmatch(said):
        return Interpretation(edits=(Set(context.draft.focus, for_other=True),))
    if ordering.NEW_ORDER.search(said) and (context.usual or context.draft.stored):
        return Interpretation(doubts=(WhichItem((Add(UNNAMED),)),))
    if ordering.NO_LONGER.search(said) and (wishes := _withdrawn(text, context)):
        return Interpretation(preferences=wishes)
    return Interpretation(intents=_ACKNOWLEDGE) if ordering.USED_TO.search(said) else None


def _withdrawn(text: str, context: Context) -> tuple[Choice, ...]:
    """For each standing wish that the words name, the wish to have its group as it comes."""
    menu, mentions = context.menu, Wording(text, context.menu).mentions()
    named = {(choice.group, choice.value) for one in mentions for choice in one.options}
    items = {item for one in mentions if is_item(one) for item in one.items}

    def is_meant(wish: Choice) -> bool:
        """Where an item is named, the words are about the order, if there is one."""
        held = any(items & items_of(name, menu) for name in wish.within) and not context.lines
        return bool({(wish.group, wish.value), (wish.group, None)} & named) and (held or not items)

    had = dict.fromkeys((wish.group, wish.within) for wish in context.preferences if is_meant(wish))
    return tuple(as_it_comes(group, within, menu) for group, within in had)


def as_usual(text: str, context: Context) -> str | None:
    """If the words order the last order again: the same wish, as it would be said of the usual."""
    if not (context.last_order or context.known):
        return None
    just_told = context.last_order and context.topic and context.topic.about is About.LAST_ORDER
    words = split_words(text)
    said = " ".join(word.text for word in words)
    found = ordering.LAST_ORDER.search(said) or (just_told and ordering.THAT_AGAIN.search(said))
    if just_told and not found and (again := _named_again(text, context)):
        return f"the usual {again}"
    if not found or re.search(r"\b(not|dont)( \w+)? $", said[: found.start()]):
        return None
    if ordering.ASKS_LAST_ORDER.search(said):
        return None
    return f"the usual {text[words[said.count(' ', 0, found.end())].end :]}"


def _named_again(text: str, context: Context) -> str | None:
    """What follows "the cold brew again", where that is all of the last order."""
    wording, (line, *others) = Wording(text, context.menu), context.last_order
    for mention in () if others else wording.mentions():
        if line.item in mention.items and wording.plain[mention.end : mention.end + 1] == ["again"]:
            lead = wording.plain[: mention.start]
            plain = lead[-1:] == ["the"] and not {"not", "dont"}.intersection(lead)
            return text[wording.words[mention.end].start :] if plain else None
    return None


def as_order(text: str) -> str | None:
    """If the words name a new usual: the same, as it would be ordered."""
    found = ordering.NEW_USUAL.search(text)
    return f"I'll have {text[found.end() :].strip()}" if found else None


def with_usual_values(text: str, context: Context) -> str:
    """With "my usual milk" spelt out, or left as plain "milk" if there is none."""
    for group in context.menu.groups.values() if _ANY_USUAL_VALUE.search(text) else ():
        noun = re.escape(plain_words(group.name)[-1].removesuffix("s"))
        if found := re.search(ordering.USUAL_VALUE.format(noun), text, re.IGNORECASE):
            value = _usual_value(group, context) or group.name
            text = f"{text[: found.start()]}{value}{text[found.end() :]}"
    return text


def _usual_value(group: Group, context: Context) -> str:
    general = (wish for wish in context.preferences if not wish.within)
    wished = tuple(wish.value for wish in general if wish.value and wish.group == group.name)
    had = (line.values(group.name) for line in (*context.usual, *context.last_order))
    return " and ".join(next((values for values in (wished, *had) if values), ()))
