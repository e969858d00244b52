"""The part of the guard that holds back a command that is denied, asked about or said aside."""

from collections.abc import Callable
from dataclasses import replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.edits import Add, Edit, Remove, Set
from barista_dialogue.domain.interpretation import (
    CLEARS,
    TAKES_BACK,
    About,
    Context,
    Intent,
    Interpretation,
    Query,
    YesNo,
)
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english import denials, errands, patterns
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.understanding.validation import names_menu


def as_meant(
    text: str, context: Context, ask: Callable[[str, Context], Interpretation]
) -> Interpretation:
    """A model may take "did you" or "don't" for a command. It is asked again without that."""
    heard = ask(text, context)
    alters = heard.intents & TAKES_BACK or not all(isinstance(e, Add) for e in heard.edits)
    if heard.edits and patterns.ONLY_ASKS.match(" ".join(w.text for w in split_words(text))):
        return Interpretation(queries=(Query(About.ORDER),), fallback=heard.fallback)
    takes = any(_takes_away(edit, context) for edit in heard.edits)
    if takes and (_is_errand(text, context.menu) or _is_story(text, heard)):
        heard = replace(heard, edits=tuple(replace(e, confidence=0.0) for e in heard.edits))
    lost = heard.intents == {Intent.REMARK} and heard.addressed and not heard.small_talk
    if not (alters or lost) or not (denied := denials.without_denials(text)):
        return heard
    rest, whole = denied
    undoes = Intent.UNDO in heard.intents and not (heard.edits or heard.intents & CLEARS)
    if undoes and not (whole and context.lines):
        return heard  # "No, don't take it off" undoes a removal.
    left = ask(rest, context) if plain_words(rest) else Interpretation()
    if left.orders or left.queries or left.answer or left.intents - {Intent.REMARK}:
        return left
    answer = YesNo.NO if context.expects is Expects.CHECK else None
    return Interpretation(answer, intents=frozenset({Intent.ACKNOWLEDGE}), fallback=heard.fallback)


def _takes_away(edit: Edit, context: Context) -> bool:
    """Whether it leaves fewer things. Nobody is asked to take the foam out of a bag."""
    if isinstance(edit, Set) and edit.quantity is not None:
        lines = (line for key, line in context.lines.items() if key in edit.lines)
        return any(edit.quantity < line.quantity for line in lines)
    return isinstance(edit, Remove) or (isinstance(edit, Set) and edit.more < 0)


def _is_errand(text: str, menu: Menu) -> bool:
    said = " ".join(plain_words(text))
    elsewhere = any(not names_menu(place, menu) for place in errands.places(said))
    return elsewhere or bool(errands.PUT_BACK.match(said))


def _is_story(text: str, heard: Interpretation) -> bool:
    removes = all(isinstance(edit, Remove) for edit in heard.edits)
    return removes and errands.is_story(" ".join(plain_words(text)))
