"""The part of the guard that tells words about the customer's record from the order."""

from dataclasses import replace

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.edits import Remove
from barista_dialogue.domain.interpretation import (
    CLEARS,
    TAKES_BACK,
    About,
    Context,
    Intent,
    Interpretation,
    YesNo,
)
from barista_dialogue.english import erasure
from barista_dialogue.english.cues import INTENT_CUES
from barista_dialogue.english.reading import Cue
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import POSITIONS
from barista_dialogue.understanding.validation import names_menu, no_longer_clear


def protect_record(
    text: str, heard: Interpretation, context: Context, requested: bool
) -> Interpretation:
    """Keep words about the customer's record from the order, and find a wish to be forgotten.

    A model may take "delete my stuff" for the last drink.
    """
    erasing = context.question.act.move is Move.ASK_FORGET
    if not (requested or erasing or erasure.touches_record(text)):
        return heard
    words = plain_words(text)
    points = names_menu(words, context.menu) or not POSITIONS.keys().isdisjoint(words)
    dropped = TAKES_BACK - CLEARS if "order" in words else TAKES_BACK | {Intent.AMEND}
    takes_off = bool(heard.intents & dropped & TAKES_BACK) or any(
        isinstance(edit, Remove) for edit in heard.edits
    )
    if not (requested or erasing or (points and heard.orders) or Intent.NOT_ME in heard.intents):
        requested = context.known and erasure.hints_at_request(
            text, takes_off or bool(heard.doubts)
        )
    if erasing:
        dropped |= {Intent.USUAL, Intent.SET_USUAL, Intent.WRONG_USUAL, Intent.WAIT}
    if requested:
        dropped |= set(Intent) - CLEARS - {Intent.NOT_ME, Intent.GREET, Intent.BYE, Intent.DONE}
    kept = replace(heard, intents=heard.intents - dropped)
    kept = kept if points else replace(kept, edits=(), doubts=(), pick=None)
    says_yes = any(words[: len(cue)] == cue for cue in INTENT_CUES[Cue.YES])
    placing = context.expects in (Expects.CONFIRMATION, Expects.USUAL) and not erasing
    if (
        kept != heard
        or (erasing and not erasure.may_be_yes(text))
        or (placing and not says_yes and heard.answer is YesNo.YES)
    ):
        kept = no_longer_clear(kept)
    if not requested:
        return kept
    queries = tuple(query for query in kept.queries if query.about is not About.CANCELLING)
    intents = kept.intents | {Intent.FORGET}
    return replace(kept, intents=intents, queries=queries, name=None, small_talk="", addressed=True)
