"""Turns a reading's questions into `Query`s."""

from collections.abc import Iterator

from barista_dialogue.domain.interpretation import About, Query
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice, Kind
from barista_dialogue.english.reading import Clause, Cue, Pointer, Reading, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.resolution.options import fitting, group_for

_KINDS = {Pointer.DRINK: Kind.DRINK, Pointer.SNACK: Kind.SNACK}
_OF_THEIR_OWN = {
    Cue.ASK_ORDER: About.ORDER,
    Cue.ASK_PROFILE: About.PROFILE,
    Cue.ASK_USUAL: About.USUAL,
    Cue.ASK_LAST_ORDER: About.LAST_ORDER,
}


def queries_of(reading: Reading, menu: Menu) -> Iterator[Query]:
    cues = reading.intents
    questions = [clause for clause in reading.clauses if clause.verb is Verb.ASK]
    named = [q for q in questions if q.items or q.wanted or q.unknown_item or q.unknown_option]
    about = About.PRICE if Cue.ASK_PRICE in cues else About.MENU
    for question in named:
        yield _query(question, about, menu)
    if not named and cues & {Cue.ASK_PRICE, Cue.ASK_MENU}:
        pointer = questions[0].target.pointer if questions else None
        yield Query(about, kind=_KINDS.get(pointer) if pointer else None)
    yield from (Query(about) for cue, about in _OF_THEIR_OWN.items() if cue in cues)


def _query(question: Clause, about: About, menu: Menu) -> Query:
    if words := question.unknown_option:
        group = group_for(list(menu.groups.values()), words)
        return Query(about, question.items, (Choice(group.name),) if group else (), words=words)
    items = question.items
    if items and question.noun.endswith("s") and not (about is About.PRICE or question.wanted):
        # "What teas are there?" is about every tea, though "a tea" may mean one of them.
        sort = (question.noun.removesuffix("s"),)
        items += tuple(i for i in menu.items if plain_words(i)[-1:] == sort and i not in items)
    options = tuple(
        ((items and fitting(menu, items[0], readings)) or readings)[0]
        for readings in question.wanted
        if not question.unknown_item
    )
    valued = {choice.group for choice in options if choice.value}  # "caramel syrup" is one option
    options = tuple(dict.fromkeys(one for one in options if one.value or one.group not in valued))
    return Query(about, items, options, question.quantity, words=question.unknown_item)
