"""Finds a request to be forgotten by its words, so that it works with every model."""

import re

from barista_dialogue.english.patterns import is_question
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.english.words import word_set

_ERASE = (
    "(forget(ting)?( all)?( about)?|delet(e|ing)|eras(e|ing)|remov(e|ing)|wipe( out)?|clear|purge"
    "|destroy|discard|scrub|drop|bin|reset|lose|get rid of|throw (away|out))( all( of)?)?"
)
_DATA = (
    "((personal|customer|stored|saved|order|face|facial) )?"
    "(data|details|information|info|profile|records?|account|history|face( id)?|faceprint"
    "|photos?|pictures?|image|name|identity|file|biometrics|preferences)"
)
_STORE = (
    "((your|the|this|that) )?(customer )?"
    "(system|database|data base|memory|records?|files?|list|computer|books)"
)
_KEPT = (
    "(that )?(you|youve|you have|thats|is) "
    "(know|have|hold|keep|remember|got|stored?|saved|kept|learned|learnt|collected|recorded)"
    "( stored| saved)?"
)
_MINE = (
    f"(my (usual and (my )?)?{_DATA}( and (my )?({_DATA}|usual))*"
    f"|(everything|anything|all|what|whatever|((the|any|your|every) )?({_DATA}|memory|memories"
    f"|traces?|stuff))( {_KEPT})? (about|on|of) me)"
    "(?! (from|on|off) (the|my) (cup|order|ticket))"
)
_ERASED = f"(forgotten|deleted|erased|wiped|removed|(taken|struck) (off|out of|from) {_STORE})"
_FORMS = [
    f"{_ERASE} {_MINE}",
    f"{_ERASE} ((the|that|this|any|your) )?(data|profile|account|(personal|customer) {_DATA})",
    (
        "(forget(ting)?( all)?( about)?|delet(e|ing)|eras(e|ing)|wipe|purge|remove|unregister"
        "|deregister|unenroll?|unremember) me(?! (nots?|saying|asking|ordering|an?|the)\\b)"
    ),
    f"(take|get|strike|clear|scrub|drop) (me|my {_DATA}) (from|off( of)?|out of) {_STORE}",
    "(close|cancel|deactivate|terminate) my (account|profile|membership|registration)",
    "forget (who i am|what i look like)",
    f"(rather|prefer( it)?( if| that)?|wish) you (forgot|deleted|erased) (about )?(me|my {_DATA})",
    f"want (out of|off) {_STORE}",
    "forget (that )?(i (ever )?exist(ed)?|you (ever )?(met|saw|knew|know) me|we (ever )?met)",
    (
        "(stop(ped)?|quit) (remembering|recogni[sz]ing|tracking|storing|keeping|saving) "
        f"(me(?! waiting)|who i am|my orders|{_MINE})"
    ),
    f"((want|like|need|wish|right|prefer) to|rather|(can|could|may) i( please)?) be {_ERASED}",
    f"((want|like|need|have|get) {_MINE}( to be)?|(can|could) {_MINE} be) ({_ERASED}|gone)",
    "(withdraw(ing)?|revok(e|ing)|take back|retract) (my )?(consent|permission)",
    "right to erasure|opt (me )?out of (being remembered|(face|facial) recognition)",
]
_REQUEST = re.compile(rf"\b({'|'.join(_FORMS)})\b( (from|off|out of) {_STORE}\b)?")
_REFUSAL = re.compile(
    r"\b(dont|do not|no longer|rather (not|you didnt)) (want (you )?to )?"
    f"((remember|recogni[sz]e) (me|my face)|be (remembered|recogni[sz]ed|in {_STORE})"
    rf"|(keep|store|save) {_MINE}|want my {_DATA} (kept|stored|saved|remembered))\b"
)
_ASSENT = word_set(
    """yes yeah yea yep yup aye sure ok okay alright right correct fine please ahead on do am
    absolutely definitely certainly course indeed exactly confirm confirmed affirmative mhm huh"""
)
_DISSENT = word_set("no nope wait keep but")
_AGREEING = re.compile(
    r"\b((erase|delete|wipe|remove) (it all|all of it|everything|it|that|the lot)"
    r"|forget (it all|everything)|(im|i am)( quite| very| absolutely)? (sure|certain|positive))\b"
)
_NEGATED = re.compile(
    r"\b(dont|(?<!why )not|never|wont|didnt|cant|cannot|shouldnt|wouldnt|no need|without)"
    r"( (you|ever|to|go|and|please|just|want|wanna|need|have|ask|asking|say|dare|going|really))* $"
)
_REMARK = re.compile(
    r"(\b(did|do|have|are|how could|in case) you( ever| going to)?|\bwhy|\bi (always|often)"
    r"|(^|[,.?!] |\b(so|and|but|oh|think|hope|guess|bet) )"
    r"(you|youll)( (?!can|should|must|may)\w+)?) $"
)
"""What comes first in "did you forget me?" and "you don't remember me"."""
_LATER = re.compile(r"\b(later|afterwards|some ?day|ever|if i|when i|in( the)? future)\b")

_RECORD = (
    rf"\b(my (?!name\b)(\w+ )?({_DATA}|stuff|things|visits|registration|membership)"
    rf"|(my|past|old|previous) orders|(stored|saved) {_DATA}|your {_STORE}|(about|of) me"
    r"|(what|whatever|everything|anything|all) (that )?(you|youve|you have|is|thats) "
    r"(know|remember|stored?|saved|learned|learnt)"
    r"|(remember|recogni[sz]|know|stor|track)\w* (me|who i am|my usual)"
    r"(?! (so |too |very )?(well|better)\b)"
    r"|be(ing)? (remembered|recogni[sz]ed)|data|database|gdpr|privacy|consent|recognition)\b"
)
_OWN = (
    rf"\b({_ERASE}|cancel|scrap|scratch|take) (me\b|my (?!(\w+ )?"
    r"(order|usual|regular|drinks?|coffees?|snacks?|food|cups?|items?|ones?|change|request)\b))"
)
"""Something of theirs is to go, and no word says that it is part of the order."""
_UNWANTED = re.compile(
    rf"\b({_ERASE}|{_ERASED}(?! (all )?my)|erasure|deletion|removal|stop|undo|cancel|scrap|opt out"
    r"|no longer|any ?more)\b"
    rf"|\b(dont|not) (want|like|comfortable|happy|ok|okay)\b[^,.?!]*{_RECORD}"
)
_ERASING = re.compile(rf"\b({_ERASE}|{_ERASED}|forgot|stop|cancel)\b")


def without_request(text: str, known: bool) -> str | None:
    """The utterance less its request to be forgotten, or None if it has none.

    From a `known` customer, "don't remember me" is one. From a newcomer it only refuses consent,
    and "could you forget me later?" only asks.
    """
    if known:
        return _replaced(text, _REQUEST, "") or _replaced(text, _REFUSAL, "")
    rest = _replaced(text, _REQUEST, "")
    asks = rest and is_question(text) and _LATER.search(" ".join(plain_words(text)))
    return None if asks else rest


def touches_record(text: str) -> bool:
    """Whether the words may be about what is kept of the speaker, and so not about the order."""
    said = " ".join(plain_words(text))
    return bool(re.search(_RECORD, said) or re.search(_OWN, said))


def hints_at_request(text: str, takes_off: bool) -> bool:
    """Whether words that fit no form are worth the question "shall I erase it?".

    `takes_off` is whether a model reads them as taking something off the order.
    """
    said = " ".join(word.text for word in split_words(text))
    denied = any(not _is_meant(said, found) for found in _ERASING.finditer(said))
    return bool(re.search(_RECORD, said) and not denied and (takes_off or _UNWANTED.search(said)))


def as_answer(text: str) -> str:
    """An answer to "shall I erase it?", with "yes" for "erase it", which no model has learned."""
    return _replaced(text, _AGREEING, "yes") or text


def may_be_yes(text: str) -> bool:
    """Whether an answer to "shall I erase it?" has a word of assent, and none against."""
    words = {word.text for word in split_words(as_answer(text))}
    return not _ASSENT.isdisjoint(words) and _DISSENT.isdisjoint(words)


def _replaced(text: str, pattern: re.Pattern[str], by: str) -> str | None:
    words = split_words(text)
    said = " ".join(word.text for word in words)
    for found in pattern.finditer(said):
        if _is_meant(said, found):
            last = min(said.count(" ", 0, found.end()), len(words) - 1)
            first = min(said.count(" ", 0, found.start()), last)
            return f"{text[: words[first].start]} {by} {text[words[last].end :]}"
    return None


def _is_meant(said: str, found: re.Match[str]) -> bool:
    before = said[: found.start()]
    return not (_NEGATED.search(before) or _REMARK.search(before))
