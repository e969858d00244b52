"""The guard's part in diet. What a word comes to on the menu is never an interpreter's to say."""

from dataclasses import replace

from barista_dialogue.domain.criteria import Criteria, Form, Refusal, Trait
from barista_dialogue.domain.edits import Add, Copy, Set, WhichItem
from barista_dialogue.domain.interpretation import About, Context, Interpretation, Query
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english import diet
from barista_dialogue.english.refusals import refused_in
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.resolution.asking import about_diet, question_in
from barista_dialogue.understanding.resolution.subjects import is_item, items_named
from barista_dialogue.understanding.resolution.traits import things_named, trait_of
from barista_dialogue.understanding.resolution.wording import ITEM, Wording


def ask_of_contents(text: str, heard: Interpretation, context: Context) -> Interpretation:
    """A question about an allergen is never taken for an order, or left to small talk."""
    allergen = diet.asked_about(text)
    if not allergen or any(map(about_diet, heard.queries)):
        return heard
    asked = question_in(text, context)
    return Interpretation(queries=(asked.query if asked else Query(About.RECIPE),))


def asked_in(statement: str, context: Context) -> tuple[Query, ...]:
    """The question in "I'm allergic to nuts, is the brownie all right?", if it has one."""
    wording, asked = Wording(statement, context.menu), question_in(statement, context)
    things = _stated(wording)
    if asked and about_diet(asked.query):
        return (asked.query,)
    if asked and asked.query.about is About.ADVICE:
        return (replace(asked.query, traits=(*asked.query.traits, *things)),) if things else ()
    items = items_named([m for m in wording.mentions() if is_item(m) and m.start > 0], context)
    items = items if ITEM in wording.view else ()
    if things and diet.asks_what_to_have(statement) and not items:
        criteria = Criteria(kind=asked.query.kind if asked else None)
        return (Query(About.ADVICE, traits=things, criteria=criteria),)
    return (Query(About.CONTENTS, items, traits=things),) if items and things else ()


def with_facts(heard: Interpretation, menu: Menu) -> Interpretation:
    """With every trait looked up afresh, and with the things that are avoided or refused."""
    waiting = (e for doubt in heard.doubts if isinstance(doubt, WhichItem) for e in doubt.waiting)
    notes = {
        e.note: None for e in (*heard.edits, *waiting) if isinstance(e, Add | Set | Copy) and e.note
    }
    refused = tuple(
        Refusal(note, thing) for note in notes for thing in things_named(refused_in(note), menu)
    )
    return replace(
        heard,
        queries=tuple(_looked_up(query, menu) for query in heard.queries),
        avoided=_stated(Wording(heard.avoid, menu)) if heard.avoid else (),
        refused=refused,
    )


def _stated(wording: Wording) -> tuple[Trait, ...]:
    """The things in a statement. The almond of an almond croissant is none of them."""
    words = zip(wording.plain, wording.view, strict=True)
    said = [word for word, sign in words if sign != ITEM and word not in ("no", "without", "free")]
    return things_named(said, wording.menu)


def _looked_up(query: Query, menu: Menu) -> Query:
    traits = tuple(trait_of(trait.words, trait.form, menu) for trait in query.traits)
    if query.about is About.CONTENTS and not traits and plain_words(query.words):
        traits = (trait_of(query.words, Form.WITH, menu),)
    return replace(query, traits=traits, listed=())
