"""Words that lean on what the robot remembers: "same as last time", "my usual milk"."""

import re

from barista_dialogue.domain.interpretation import About, Context
from barista_dialogue.domain.menu import Group
from barista_dialogue.english import ordering
from barista_dialogue.english.text import plain_words, split_words


def asks_for_last_order(text: str) -> bool:
    return bool(ordering.ASKS_LAST_ORDER.search(" ".join(plain_words(text))))


def as_usual(text: str, context: Context) -> str | None:
    """If the words order the last order again: the same wish, as it would be said of the usual."""
    if not context.last_order:
        return None
    just_told = context.topic is not None and context.topic.about is About.LAST_ORDER
    words = split_words(text)
    said = " ".join(word.text for word in words)
    found = ordering.LAST_ORDER.search(said) or (just_told and ordering.THAT_AGAIN.search(said))
    if not found or re.search(r"\b(not|dont)( \w+)? $", said[: found.start()]):
        return None
    return f"the usual {text[words[said.count(' ', 0, found.end())].end :]}"


def with_usual_values(text: str, context: Context) -> str:
    """With "my usual milk" spelt out, or left as plain "milk" if there is none."""
    if "usual" not in text.lower():
        return text
    for group in context.menu.groups.values():
        noun = re.escape(plain_words(group.name)[-1].removesuffix("s"))
        if found := re.search(rf"\b(my|the) usual {noun}s?\b", text, re.IGNORECASE):
            value = _usual_value(group, context) or group.name
            text = f"{text[: found.start()]}{value}{text[found.end() :]}"
    return text


def _usual_value(group: Group, context: Context) -> str:
    wished = tuple(w.value for w in context.preferences if w.value and w.group == group.name)
    had = (line.values(group.name) for line in (*context.usual, *context.last_order))
    return " and ".join(next((values for values in (wished, *had) if values), ()))
