"""Training sentences for the pointer: first an order, then an edit of a line, then the words."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import with_value
from barista_dialogue.domain.interpretation import Context
from barista_dialogue.domain.order import Choice, Line
from barista_dialogue.english.reading import Situation
from barista_dialogue.english.text import plural
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.hybrid.random_menu import RandomMenu
from barista_dialogue.understanding.resolution.pointing import situation_of
from barista_dialogue.understanding.resolution.sketch import Entry, Sketch

_OF_FOCUS = 0.35
"""Beside its chance as one line among the others."""
_CARELESS = 0.3
"""The chance that a speaker leaves words as they are which fit several lines."""
_ABSENT = 0.12


class StagedTurn(NamedTuple):
    marked: str
    """The sentence, with the grammar's markup."""
    situation: Situation
    sketch: Sketch
    meant: list[Entry]


class _Wish(NamedTuple):
    rule: str
    words: dict[str, str]
    suits: Callable[[Line], bool]
    """Whether it would make sense of a line."""


class SceneWriter:
    def __init__(self, grammar: Grammar, menu: RandomMenu, rng: random.Random) -> None:
        self._grammar, self._random, self._rng = grammar, menu, rng
        self._menu = menu.matcher.menu

    def write(self) -> StagedTurn:
        rng, draft = self._rng, self._order()
        sketch = Sketch(draft, self._menu, Expects.MORE)
        target = sketch.recent[-1] if rng.random() < _OF_FOCUS else rng.choice(sketch.entries)
        edit = self._edit(target.line)
        rivals = [entry for entry in sketch.entries if edit.suits(entry.line)]
        while True:
            phrase, fitting, several = self._reference(sketch, target)
            left = [entry for entry in fitting if entry in rivals]
            plain = len(left) < 2 or target is sketch.recent[-1] or several
            if plain or rng.random() < (_CARELESS if phrase else _CARELESS / 10):
                break
        said = {name: partial(str, word) for name, word in {**edit.words, "line": phrase}.items()}
        rule = f"{edit.rule}{'' if phrase else '_unnamed'}"
        words: dict[str, Callable[[], str]] = {**self._random.words(), **said}
        words["scene_edit"] = lambda: self._grammar.expand(rule, rng, words)
        meant = fitting if several or not fitting else [target]
        situation = situation_of(Context(self._menu, draft=draft))
        return StagedTurn(self._grammar.expand("scene", rng, words), situation, sketch, meant)

    def _order(self) -> Draft:
        rng, lines = self._rng, list[Line]()
        for _ in range(rng.choice((1, 2, 2, 2, 3, 3, 4))):
            again = lines and rng.random() < 0.2
            item = rng.choice(lines).item if again else rng.choice(list(self._menu.items))
            line = Line(item, self._menu.items[item].kind, rng.choice((1, 1, 1, 2, 3)))
            for group in self._menu.groups_of(item):
                if rng.random() < (0.8 if group.required else 0.2):
                    count = rng.randint(1, 4) if group.counted else None
                    line = with_value(line, group, rng.choice(list(group.values)), count)
            lines.append(line)
        keys = range(len(lines))
        focus = rng.choice((tuple(keys), (keys[-1],), (rng.choice(keys),)))
        others = frozenset(key for key in keys if rng.random() < 0.2)
        return Draft(dict(enumerate(lines)), len(lines), focus, for_others=others)

    def _edit(self, line: Line) -> _Wish:
        rng, menu = self._rng, self._menu
        offered = [Choice(g.name, v) for g in menu.groups_of(line.item) for v in g.values]
        had = [one for one in offered if _has(line, one)]
        new = [one for one in offered if one not in had]
        item = rng.choice([i for i in menu.items.values() if i.kind is line.kind]).name
        edits = [
            *[_Wish("scene_remove", {}, lambda other: True)] * 2,
            _Wish("scene_quantity", {}, lambda other: True),
            _Wish("scene_replace", {"new_item": item}, lambda other: other.kind is line.kind),
        ]
        if new:
            wish = rng.choice(new)
            edits += [_Wish("scene_set", {"value": wish.value or ""}, self._lacks(wish))] * 5
        if had:
            old = rng.choice(had)
            words = {"old_value": old.value or ""}
            edits += [_Wish("scene_refuse", words, lambda other: _has(other, old))]
            for one in [one for one in new if one.group == old.group][:1]:
                words = {**words, "value": one.value or ""}
                edits += [_Wish("scene_swap", words, lambda other: _has(other, old))]
                edits += [_Wish("scene_mend", words, lambda other: old.group in other.options)]
        if line.counts:
            edits += [_Wish("scene_amount", {}, lambda other: bool(other.counts))] * 2
        return rng.choice(edits)

    def _lacks(self, wish: Choice) -> Callable[[Line], bool]:
        items = self._menu.items
        return lambda line: wish.group in items[line.item].options and not _has(line, wish)

    def _reference(self, sketch: Sketch, target: Entry) -> tuple[str, list[Entry], bool]:
        """Words for a line, all the lines that they fit, and whether they are plural."""
        rng, entries, sorts = self._rng, sketch.entries, self._random.sorts
        item = rng.choice(list(self._menu.items)) if rng.random() < _ABSENT else target.line.item
        way = rng.choice(("", "", "", "name", "name", "sort", "sort", "sort", "sorts", "whose"))
        if not way:
            return "", entries, False
        if way == "whose":
            phrase = self._grammar.expand("their_line" if target.for_other else "my_line", rng)
            return phrase, [e for e in entries if e.for_other == target.for_other], False
        word = item if way == "name" else rng.choice(sorts(item))
        fitting = [e for e in entries if word in (e.line.item, *sorts(e.line.item))]
        if fitting and target not in fitting:
            return self._reference(sketch, target)
        noun, _, one = word.partition("_")
        several = way == "sorts" and len(fitting) > 1
        said = f"[old_item {noun}] {one}" if one else f"[old_item {noun}]"
        if several:
            said = f"[old_item {noun}] [pointer ones]" if one else f"[old_item {plural(noun)}]"
        if word in ("drink", "food") or (word == "coffee" and rng.random() < 0.3):
            said = said.replace("old_item", "pointer")
        return f"{rng.choice(('the', 'the', 'the', 'that'))} {said}", fitting, several


def _has(line: Line, choice: Choice) -> bool:
    return choice.value in line.values(choice.group)
