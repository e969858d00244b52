"""Labels the words of Taskmaster-4's plainer dialogues, from the orders in which they end."""

import re
from collections.abc import Iterator
from typing import Any

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Kind, values_in
from barista_dialogue.english.text import split_words
from barista_dialogue.understanding.matcher import Fit, Matcher

_FAMILIES = {"addons": "flavour", "milk options": "milk", "caffeine": "style"}
_ADDED = re.compile(" (sweetener|sauce)$")
_ASKS_TO_CONFIRM = re.compile(r"(?i)\b(confirm|correct|right)\b")
_UNLABELLED = re.compile(r"(?i)[][()<>|@+]|\b(one|1|name|small|medium|large|shots?)\b")
"""The grammar's markup, and words with a role that the data set does not record."""


def labelled_turns(
    menu: dict[str, Any], dialogues: list[dict[str, Any]]
) -> Iterator[tuple[str, str]]:
    """A rule of the grammar and a line for it, where one turn orders one drink and one confirms."""
    groups = {
        name: Group(name, {value: (_ADDED.sub("", value),) for value in group["values"]})
        for name, group in menu["option_groups"].items()
    }
    items = {name: Item(name, Kind.DRINK, options=tuple(groups)) for name in menu["items"]}
    matcher = Matcher(Menu(items, groups))
    for dialogue in dialogues:
        texts, order = [turn["text"] for turn in dialogue["turns"]], dialogue["order"] or []
        if len(texts) not in (3, 4) or len(order) != 1 or _UNLABELLED.search(" ".join(texts[::2])):
            continue
        if marked := _marked(texts[0], order[0], matcher):
            yield "real_order", marked
            plain = "?" not in texts[2] and not matcher.exact(split_words(texts[2]))
            if plain and _ASKS_TO_CONFIRM.search(texts[1]):
                yield "real_confirming", texts[2].lower()


def _marked(text: str, line: dict[str, Any], matcher: Matcher) -> str | None:
    """None unless the words name each part of the line once, and nothing else."""
    words, options = split_words(text), line["options"]
    unsaid = {line["item"], *(value for group in options for value in values_in(options, group))}
    marked, done = "@order ", 0
    for mention in matcher.find(words):
        named = unsaid.intersection(mention.names)
        if not named and (mention.fit is not Fit.EXACT or mention.names_group):
            continue
        if len(named) != 1:
            return None
        unsaid -= named
        start, end = words[mention.start].start, words[mention.end - 1].end
        family = None if line["item"] in named else _FAMILIES.get(mention.options[0].group)
        label = f"option <{family}>" if family else f"option? {text[start:end]}"
        marked += f"{text[done:start]}[{'item <drink>' if line['item'] in named else label}]"
        done = end
    return None if unsaid or line["quantity"] > 1 or "note" in line else marked + text[done:]
