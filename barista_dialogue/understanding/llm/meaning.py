"""From an LLM's acts to an interpretation, in the menu's names and the customer's words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from barista_dialogue.domain.criteria import Criteria, Trait
from barista_dialogue.domain.editing import with_note
from barista_dialogue.domain.edits import (
    UNNAMED,
    Add,
    Choose,
    Copy,
    Edit,
    Remove,
    Set,
    WhichItem,
    with_item,
)
from barista_dialogue.domain.interpretation import (
    About,
    Context,
    Fallback,
    Interpretation,
    Query,
)
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.order import Choice, Line
from barista_dialogue.english.names import spelt_name
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.llm import schema
from barista_dialogue.understanding.llm.failure import LlmError
from barista_dialogue.understanding.llm.masking import NameMask, menu_words

_JOINING = ("no", "not", "with", "without", "and", "free")
"""What an LLM may add to the customer's words, as in "no foam" for "hold the foam"."""
_SIGNS = re.compile(r"[^\w\s'’.,%&+\u0300-\u036f-]")


class Meaning:
    """The robot says notes, names and what it lacks aloud, so each must have been heard."""

    def __init__(self, text: str, context: Context, mask: NameMask) -> None:
        self._text, self._context, self._mask, self._menu = text, context, mask, context.menu

    def of(self, answer: schema.CustomerActs) -> Interpretation:
        acts = answer.acts
        flags = {act.flag for act in acts if isinstance(act, schema.FlagAct)}
        if "allergy" in flags:
            return Interpretation(avoid=self._text)
        if "overheard" in flags and len(acts) == 1:
            return Interpretation(addressed=False)
        intents = frozenset(act.intent for act in acts if isinstance(act, schema.IntentAct))
        heard = Interpretation(intents=intents)
        for act in acts:
            match act:
                case schema.AnswerAct():
                    heard = replace(heard, answer=act.answer)
                case schema.PickAct():
                    heard = replace(heard, pick=self._pick(act.pick))
                case schema.NameAct():
                    heard = replace(heard, name=self._name(act.name))
                case schema.AskAct():
                    heard = replace(heard, queries=(*heard.queries, self._query(act)))
                case schema.AlwaysAct():
                    sorts = [name for name in act.within if name in self._menu.categories]
                    items = self._items(name for name in act.within if name not in sorts)
                    wish = replace(self._choice(act.always), within=(*sorts, *items))
                    heard = replace(heard, preferences=(*heard.preferences, wish))
                case _ if isinstance(act, schema.EditAct):
                    heard = self._with_edit(heard, act, sure="unsure" not in flags)
        return heard

    def _with_edit(self, heard: Interpretation, act: schema.EditAct, sure: bool) -> Interpretation:
        edits = tuple(replace(edit, confidence=float(sure)) for edit in self._edits(act, heard))
        named = act.add if isinstance(act, schema.AddAct) else getattr(act, "item", [])
        items = self._items(named)
        if len(items) > 1 or (not items and isinstance(act, schema.AddAct)):
            known = tuple(item for item in items if item in self._menu.items)
            return replace(heard, doubts=(*heard.doubts, WhichItem(edits, known)))
        return replace(heard, edits=heard.edits + (with_item(edits, *items) if items else edits))

    def _edits(self, act: schema.EditAct, heard: Interpretation) -> Iterator[Edit]:
        """Any item is still `UNNAMED`."""
        if isinstance(act, schema.WholeOrderAct):
            yield Choose(self._choice(act.whole_order))
            return
        if isinstance(act, schema.RemoveAct):
            yield Remove(tuple(act.remove), act.cups)
            return
        options, without = self._choices(act.options), self._choices(act.without)
        if isinstance(act, schema.RepeatAct):
            yield Copy(tuple(act.another), act.quantity, options=options, without=without)
            return
        note = self._quoted(act.note or "")
        if isinstance(act, schema.AddAct):
            line = Add(UNNAMED, act.quantity, act.for_other, options=options, without=without)
            yield replace(line, note=note or None)
            return
        item, keys = UNNAMED if act.item else None, tuple(act.change)
        edit = Set(keys, act.cups, item, act.quantity, options=options, without=without)
        if not (note or act.drop_note) or not keys:
            yield edit
            return
        # The LLM is shown no note, so its words are added to those that each line has.
        lines = self._context.base(heard.intents).lines
        for some in [keys] if act.cups else [(key,) for key in keys]:
            old = Line("") if act.drop_note else lines.get(some[0], Line(""))
            yield replace(edit, lines=some, note=with_note(old, note).note)

    def _query(self, act: schema.AskAct) -> Query:
        menu, items, options = self._menu, self._items(act.items), self._choices(act.options)
        for item in items:
            if item not in menu.items:
                return Query(About.MENU, words=item)
        for one in options:
            if one.group not in menu.groups:
                return Query(About.MENU, words=one.value or one.group)
            if one.value and one.value not in menu.groups[one.group].values:
                return Query(About.MENU, options=(Choice(one.group),), words=one.value)
        traits = tuple(Trait(self._quoted(trait.words), trait.form) for trait in act.traits)
        if act.ask is not About.ADVICE:
            return Query(act.ask, items, options, act.quantity, act.kind, traits=traits)
        below = None if act.below is None else Decimal(str(act.below))
        criteria = Criteria(items or None, act.kind, below, act.rank, self._items(act.besides))
        return Query(act.ask, kind=act.kind, traits=traits, criteria=criteria)

    def _items(self, names: Iterable[str]) -> tuple[str, ...]:
        """One that the menu lacks stays, so that the robot can say so."""
        items, found = self._menu.items, list[str]()
        for name in filter(str.strip, names):
            spoken = [item.name for item in items.values() if fold(item.say) == fold(name)]
            found += self._among(name, items) or spoken or [self._quoted(name)]
        return tuple(dict.fromkeys(found))

    def _choices(self, options: Iterable[schema.NamedOption]) -> tuple[Choice, ...]:
        return tuple(map(self._choice, options))

    def _choice(self, option: schema.NamedOption) -> Choice:
        """A value that the menu has is put in its group, even if the LLM named another."""
        groups = self._menu.groups
        named = [name for name in groups if fold(name) == fold(option.group)]
        for group in (*named, *groups):
            if values := self._among(option.value or "", groups[group].values):
                return Choice(group, values[0], option.count)
        value = self._quoted(option.value or "") or None
        return Choice(
            named[0] if named else value or self._quoted(option.group), value, option.count
        )

    def _pick(self, name: str) -> str:
        if picks := self._among(name, self._context.question.choices):
            return picks[0]
        raise LlmError(Fallback.INVENTED, "it picked what was not offered")

    def _among(self, name: str, names: Iterable[str]) -> list[str]:
        meant = self._menu.named(name) or self._menu.named(name.removesuffix("s"))
        return [one for one in names if one in meant]

    def _name(self, name: str) -> str:
        known = self._context.name or ""
        said = f"{self._text} {known} {spelt_name(self._text, known) or ''}"
        return self._checked(name, set(plain_words(said)))

    def _quoted(self, words: str) -> str:
        return words and self._checked(words, self._sayable)

    @cached_property
    def _sayable(self) -> set[str]:
        topic = self._context.topic
        said = " ".join([self._text, *(trait.words for trait in (topic.traits if topic else ()))])
        return {*plain_words(said), *menu_words(self._menu), *_JOINING}

    def _checked(self, words: str, allowed: set[str]) -> str:
        words = self._mask.restore(words).strip()
        forms = ((word, f"{word}s", word.removesuffix("s")) for word in plain_words(words))
        unheard_signs = set(_SIGNS.findall(words)) - set(self._text)
        if unheard_signs or any(map(allowed.isdisjoint, forms)):
            raise LlmError(Fallback.INVENTED, "it gave words that nobody had said")
        return words
