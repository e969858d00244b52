"""Reads a question about the options that there are: "what bread do the sandwiches come on?"."""

import re

from barista_dialogue.domain.criteria import Form
from barista_dialogue.domain.interpretation import About, Context, Query
from barista_dialogue.domain.menu import Group
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import advice
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.resolution import demands, traits
from barista_dialogue.understanding.resolution.subjects import items_named, pointed_at
from barista_dialogue.understanding.resolution.wording import Wording

_MOST_GROUPS = 3


def question(wording: Wording, context: Context) -> Query | None:
    said, menu = wording.said, context.menu
    if advice.PRICE.search(said) or not (advice.ASKS.search(said) or advice.COMES_WITH.match(said)):
        return None
    if "milk" in menu.groups and advice.PLANT_MILK.search(said):
        vegan = traits.trait_of("vegan", Form.DIET, menu)
        return Query(About.CONTENTS, options=(Choice("milk"),), traits=(vegan,))
    if advice.RECOMMEND.search(said) or advice.IS_IT.match(said) or demands.diets(wording):
        return None
    named = [group for group in menu.groups.values() if wording.take(_asking_for(group))]
    meant = (m.options[0].group for m in wording.mentions() if m.names_group and m.start == 1)
    named = named or [menu.groups[group] for group in meant]
    if not (named or advice.COMES_WITH.search(said)):
        return None
    items = _subject(wording, context)
    offered = {group.name: group for item in items for group in menu.groups_of(item)}
    groups = [group for group in named if group.name in offered]
    if not groups and advice.COMES_WITH.search(said):
        sizes = {menu.items[item].priced_by for item in items}
        groups = [g for g in offered.values() if g.name not in sizes and len(g.values) > 1]
        groups.sort(key=lambda group: (not group.required, not group.many))
    options = tuple(Choice(group.name) for group in groups[:_MOST_GROUPS])
    having = tuple(i for i in items if options and options[0].group in menu.items[i].options)
    return Query(About.MENU, having, options) if options else None


def _asking_for(group: Group) -> str:
    noun = re.escape("".join(plain_words(group.name)[-1:]).removesuffix("s"))
    return rf"{advice.WHICH} {noun}s?\b(?! (is|comes) in\b)"


def _subject(wording: Wording, context: Context) -> tuple[str, ...]:
    sorts = demands.sorts(wording)
    for found in wording.take(rf"\b{demands.any_of(sorts)}"):
        return sorts[found[0]]
    named = items_named(wording.mentions(), context)
    if named or not advice.IT.search(wording.said):
        return named
    focus = (context.lines[key].item for key in context.draft.focus[-1:])
    return pointed_at(wording, context) or tuple(focus)
