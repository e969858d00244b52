"""Patterns for conditions, questions, names and references, in folded words with single spaces."""

import re

from barista_dialogue.english.text import plain_words

_HEDGE = re.compile(
    r"\b(unless|provided|as long as|maybe|perhaps|(never|didnt|not) (said|say|saying)"
    r"|(consent to|agree to|remember|store|save) (nothing|none)"
    r"|if (?!you |possible|thats |its (ok|no|not too)))"
)
"""A condition or a doubt, but not the politeness of "if you would"."""
_STALLING = re.compile(
    r"\b((im|i am|were|we are|still) (still |right )?here|(one|a|a few|two) (sec|second|moment"
    r"|minute|min|mo|tick)s?|(hold|hang) on|bear with me|im (listening|thinking|back))\b"
    r"(?! (to|for|with|in|at)\b)"
)
"""Says that the speaker is there, or needs time, and so answers nothing."""
WANTS_TIME = re.compile(
    r"\b((one|a|a few|two) (sec|second|moment|minute|min|mo|tick)s?|(hold|hang) on|bear with me)"
    r"( please)?$"
)
_LEAD = (
    r"((oh|um|uh|er|hm+|well|so|and|but|ok|okay|yes|yeah|sure|maybe|wait|sorry|first|hang on) )*"
)
_QUESTION = re.compile(
    _LEAD + r"((who|whos|what|whats|where|wheres|when|which|how|why(?! not$)|for (how|what))\b"
    r"(?! (the hell|ever|a|an|nice|kind|lovely)\b)"
    r"|(is|are|does|will|would|can|could|do(?! (it|that|so|not)\b)|am|must|may)"
    r" (i|you|it|that|this|they|my|the|any\w*|other\w*|some\w*|there|people)\b(?! (please )?not\b)"
    r"|(it |that )?depends|(tell(?! you)|id like to know|i want to know|i wonder)\b)"
)
_OPENS_QUESTION = re.compile(
    r"(wheres?|whereabouts|whats|what time|when|do you have)\b"
    r"|(can|could|do|is|are|have) (i|we|you|there|it ok\w*)\b"
    r"(?! (please |just |also )?(get|have|make|add|do|put|change|grab|order)\b)"
)
_PRIVACY = re.compile(
    r"\b(why|what for|how come|how long|sees?|access|stor\w+|keep|kept|sav\w+|data\w*|details"
    r"|info\w*|face|photo\w*|picture\w*|safe|secure|priva\w+|gdpr|shar\w+|sell|sold|remember\w*|delet\w+"
    r"|eras\w+|forg[eo]t\w*|do with|used?|happens?|need|mean|for$|change my mind|have to|it go)\b"
)
_AGREES = re.compile(r"^(can|could|will|would) you( please)?( remember me)?( please)?$")

NUMBER = re.compile(
    r"\b(what|whats|which|repeat|remind|tell|say|forgot|forgotten|missed|catch|have|get)\b"
    r"(?!.*\b(phone|mobile|table|your)\b).*\bnumber\b(?! (\d|one|two|three))|\bnumber again\b"
)
"""Asks for the pick-up number, if the speaker has one."""
OWN_NUMBER = re.compile(r"\b(my|our|order|pick ?up|collection) number\b|\bnumber (am|was) i\b")

OTHERS = (
    "friend|mate|pal|buddy|colleague|coworker|boss|wife|husband|partner|girlfriend|boyfriend"
    "|fiancee?|son|daughter|boy|girl|kid|child|children|baby|toddler|mum|mom|mother|dad|father"
    "|parent|brother|sister|nan|gran|granny|grandma|grandmother|grandad|grandpa|grandfather"
    "|grandson|granddaughter|aunt|auntie|uncle|niece|nephew|cousin|neighbou?r|flatmate|roommate"
    "|guest|client"
)
SOMEONE_ELSE = re.compile(rf"\b((my|our) (\w+ )?({OTHERS})s?|(his|her|their) names?|meet)\b")
BEFORE_OWN_NAME = re.compile(r"(?<!\band )\b(im|i am|my names?( is)?|call me|the names?( is)?) $")
CORRECTING = frozenset({"no", "not", "sorry", "actually", "wrong", "spelt", "spelled"})
SPELLING = re.compile(r"(?i)\bspel(t|l|led|ling)\b")

GREETING = re.compile(r"((oh|um|uh|er) )*(hello|hi|hiya|(good )?(morning|afternoon|evening))\b")

OWN_ORDER = re.compile(
    r"(?<!\btake )(?<!\bplace )\b((my|our) (\w+ )?(order|drinks?|coffees?|food)|the order)\b"
    r"|\bmine\b|\b(i|we) (just |already )?(ordered|placed|meant)\b"
)
"""Speaks of an order that the speaker has made. So does "my" before an item."""
AFTERTHOUGHT = re.compile(r"\b(on|to|for) (my|the|that) order\b|\bforgot to (say|mention|tell)\b")
"""Says that something belongs to an order that has been made."""
CHANGES = re.compile(
    r"\b(forgot|instead|change|swap|switch|replace|make (it|that|the|them|those))\b"
)
WANTS_A_CHANGE = re.compile(
    r"\b((can|could|may) (i|we)|(like|want|need|have|late) to)( still| just| please)? "
    r"((change|amend|alter|edit) (something|it|(my|our|the) order)|make a change)"
    r"( (please|now|a bit|slightly|quickly))*$"
)
"""Without saying which."""
ONLY_ASKS = re.compile(
    _LEAD + r"((did|have|has) (you|i|we)|should (i|we))(?! (got|hear|get an?|an?|any|some)\b)"
    r"( (?!(and|if|so|then|please|yes|yeah|no|also|i|ill|id|we|because|can|could|make|give)\b)\w+)+"
    r"( [.?!])?$"
)
"""A whole turn such as "did you take the bun off?" or "should I drop it?"."""
ADDS_ON = re.compile(
    r"^((oh|um|uh|er|sorry|wait|yes|yeah) )*and\b"
    r"|\b(also|too|as well|add|another|more|actually|with (it|that))\b"
)


def hedges(said: str) -> bool:
    return bool(_HEDGE.search(said))


def stalls(said: str) -> bool:
    return bool(_STALLING.search(said))


def is_question(text: str) -> bool:
    """By its first words, for a transcript may have no question mark. "Why not?" is none."""
    said = " ".join(plain_words(text))
    return bool(_QUESTION.match(said)) and not _AGREES.match(said)


def closing_question(text: str) -> str:
    """The question that follows other words, as in "that's right, can I pay by card?"."""
    words = plain_words(text)
    tails = (" ".join(words[start:]) for start in range(max(1, len(words) - 12), len(words) - 2))
    return next((tail for tail in tails if _OPENS_QUESTION.match(tail)), "")


def asks_about_privacy(question: str) -> bool:
    return bool(_PRIVACY.search(" ".join(plain_words(question))))
