"""Holds an interpretation to its types, to the menu and to the question."""

from collections.abc import Collection
from dataclasses import replace

from pydantic import TypeAdapter

from barista_dialogue.domain import limits
from barista_dialogue.domain.edits import Add, Choose, Doubt, Edit, Remove, WhichItem
from barista_dialogue.domain.interpretation import (
    Context,
    Intent,
    Interpretation,
    Query,
    YesNo,
)
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FUNCTION_WORDS

INTERPRETATION = TypeAdapter(Interpretation)
MOST_PARTS = 200


def typed(given: Interpretation) -> Interpretation:
    """A plug-in's, as a bag would give it back: lists are tuples, and a wrong type is an error."""
    return INTERPRETATION.validate_json(INTERPRETATION.dump_json(given, warnings=False))


def on_the_menu(heard: Interpretation, context: Context) -> Interpretation:
    """Without what the menu or the question rules out. An item that it lacks is asked about."""
    menu = context.menu
    checked = replace(
        heard,
        pick=heard.pick if heard.pick in context.question.choices else None,
        name=one_line(heard.name or "") or None,
        edits=tuple(edit for edit in heard.edits if _is_sound(edit)),
        doubts=tuple(doubt for doubt in heard.doubts if _can_be_asked(doubt, menu)),
        preferences=tuple(wish for wish in heard.preferences if _can_be_wished(wish, menu)),
        queries=tuple(query for query in heard.queries if _can_be_answered(query, menu)),
    )
    return heard if checked == heard else no_longer_clear(checked)


def _is_sound(edit: Edit) -> bool:
    if isinstance(edit, Remove):
        return True
    if isinstance(edit, Choose):
        return _can_be_said(edit.choice.group) and _can_be_said(edit.choice.value or "")
    names = [getattr(edit, "item", None) or ""]
    names += [name or "" for c in (*edit.options, *edit.without) for name in (c.group, c.value)]
    note = edit.note or ""
    nameless = isinstance(edit, Add) and not edit.item
    return all(map(_can_be_said, names)) and len(note) <= limits.NOTE_CHARACTERS and not nameless


def _can_be_asked(doubt: Doubt, menu: Menu) -> bool:
    if not isinstance(doubt, WhichItem):
        return _can_be_said(getattr(doubt, "lacking", "") or getattr(doubt, "item", ""))
    known = all(item in menu.items for item in doubt.choices)
    on_sale = doubt.lacking in menu.items and menu.items[doubt.lacking].on_sale
    sound = all(map(_is_sound, doubt.waiting)) and len(doubt.waiting) <= MOST_PARTS
    return known and sound and not on_sale and _can_be_said(doubt.lacking)


def _can_be_answered(query: Query, menu: Menu) -> bool:
    groups = menu.groups
    options = all(
        one.group in groups and one.value in (None, *groups[one.group].values)
        for one in query.options
    )
    items = all(item in menu.items for item in (*query.items, *(query.criteria.among or ())))
    said = (query.words, *(trait.words for trait in query.traits))
    named = all(plain_words(trait.words) for trait in query.traits)
    return options and items and named and len(said) <= MOST_PARTS and all(map(_can_be_said, said))


def _can_be_wished(wish: Choice, menu: Menu) -> bool:
    group = menu.groups.get(wish.group)
    if group is None or group.whole_order or wish.more:
        return False
    if not all(name in menu.items or name in menu.categories for name in wish.within):
        return False
    return wish.value in (None, *group.values) and group.allows(wish.count or 1)


def _can_be_said(words: str) -> bool:
    return len(words) <= limits.NAME_CHARACTERS and words.isprintable()


def one_line(text: str) -> str:
    return " ".join(
        "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in text).split()
    )


def no_longer_clear(heard: Interpretation) -> Interpretation:
    """Taking a part of an utterance away must not leave a clearer yes than was said."""
    agreeing = heard.answer is YesNo.YES or Intent.USUAL in heard.intents
    return replace(heard, answer=YesNo.UNSURE) if agreeing else heard


def names_menu(words: Collection[str], menu: Menu) -> bool:
    """Whether any of the words is part of a name on the menu."""
    said = {word.removesuffix("s") for word in words if word not in FUNCTION_WORDS}
    items = ((item.name, item.say, *item.aliases) for item in menu.items.values())
    values = ((v, *others) for group in menu.groups.values() for v, others in group.values.items())
    return any(
        word.removesuffix("s") in said
        for names in (*items, *values)
        for name in names
        for word in plain_words(name)
    )
