"""Patterns for allergies, hedges and questions, in folded words with single spaces between."""

import re

from barista_dialogue.domain.understanding import Intent
from barista_dialogue.english.text import plain_words

_HEDGE = re.compile(
    r"\b(unless|provided|as long as|maybe|perhaps|(never|didnt|not) (said|say|saying)"
    r"|if (?!you |possible|thats |its (ok|no|not too)))"
)
"""A condition or a doubt, but not the politeness of "if you would"."""
_ALLERGY = re.compile(
    r"(?<!\bno )(?<!\bnot )(?<!any )\b(allerg|co?eliac|intoleran|anaphyla|epi ?pen)"
)
_LEAD = (
    r"((oh|um|uh|er|hm+|well|so|and|but|ok|okay|yes|yeah|sure|maybe|wait|sorry|first|hang on) )*"
)
_QUESTION = re.compile(
    _LEAD + r"((who|whos|what|whats|where|wheres|when|which|how|why(?! not$)|for (how|what))\b"
    r"(?! (the hell|ever|a|an|nice|kind|lovely)\b)"
    r"|(is|are|does|will|would|can|could|do(?! (it|that|so|not)\b)|am|must|may)"
    r" (i|you|it|that|this|they|my|the|any\w*|other\w*|some\w*|there|people)\b(?! (please )?not\b)"
    r"|(it |that )?depends|(tell|id like to know|i want to know|i wonder)\b)"
)
_PRIVACY = re.compile(
    r"\b(why|what for|how come|how long|sees?|access|stor\w+|keep|kept|sav\w+|data\w*|details"
    r"|info\w*|face|photo\w*|picture\w*|safe|secure|priva\w+|gdpr|shar\w+|sell|sold|remember\w*|delet\w+"
    r"|eras\w+|forg[eo]t\w*|do with|used?|happens?|need|mean|for$|change my mind|have to|it go)\b"
)
_AGREES = re.compile(r"^(can|could|will|would) you( please)?( remember me)?( please)?$")

REQUEST = re.compile(
    r"\b(can|could) ((it|that|mine|the \w+) be|you (add|put|throw|stick|pop|make (it|that)))\b"
)
"""A question in form only."""


def overruled(intents: set[Intent], said: str) -> set[Intent]:
    intents = set(intents)
    if _ALLERGY.search(said):
        intents.add(Intent.ALLERGY)
    if Intent.YES in intents and _HEDGE.search(said):
        intents.add(Intent.UNSURE)
    return intents


def is_question(text: str) -> bool:
    """By its first words, for a transcript may have no question mark. "Why not?" is none."""
    said = " ".join(plain_words(text))
    return bool(_QUESTION.match(said)) and not _AGREES.match(said)


def asks_about_privacy(question: str) -> bool:
    return bool(_PRIVACY.search(" ".join(plain_words(question))))
