"""Signs so plain that they overrule the tagger, in folded words with single spaces between."""

import re

from barista_dialogue.domain.understanding import Intent

_HEDGE = re.compile(
    r"\b(unless|provided|as long as|maybe|perhaps|(never|didnt|not) (said|say|saying)"
    r"|if (?!you |possible|thats |its (ok|no|not too)))"
)
"""A condition or a doubt, but not the politeness of "if you would"."""
_ALLERGY = re.compile(
    r"(?<!\bno )(?<!\bnot )(?<!any )\b(allerg|co?eliac|intoleran|anaphyla|epi ?pen)"
)
_CANCELLING = re.compile(
    r"\b(cancel|clear|wipe|scrap|reset|forget|call off) "
    r"((the|my|that) (whole )?order|the whole thing|the lot|it all|everything)\b|\bcancel it\b"
)
_KEEPING = re.compile(r"\b(dont|do not|no need to|not) (cancel|clear|wipe|scrap|forget|start)")
_TAKES_BACK = {Intent.CANCEL, Intent.START_OVER, Intent.UNDO}

REQUEST = re.compile(
    r"\b(can|could) ((it|that|mine|the \w+) be|you (add|put|throw|stick|pop|make (it|that)))\b"
)
"""A question in form only."""


def overruled(intents: set[Intent], said: str, edits: bool) -> set[Intent]:
    """`edits` is whether the utterance names anything to order, change or remove."""
    intents = set(intents)
    if _ALLERGY.search(said):
        intents.add(Intent.ALLERGY)
    if Intent.YES in intents and _HEDGE.search(said):
        intents.add(Intent.UNSURE)
    if _KEEPING.search(said):
        return intents - _TAKES_BACK
    if _CANCELLING.search(said) and not (edits or intents & _TAKES_BACK):
        intents.add(Intent.CANCEL)
    return intents
