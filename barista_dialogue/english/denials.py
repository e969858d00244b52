"""Finds a command that is denied: "don't remove the brownie", "I never said cancel it"."""

import re

from barista_dialogue.english.text import split_words

_WANTING = r"(want|need|wish|like|have|going|trying|asking|telling)( you)? to"
_SAYING = r"(say|said|ask|asked|tell|told|mean|meant|want|wanted)( you| for)?( to)?"
_NOT = (
    r"(?<!why )(?<!you )(dont|do not|no need to|never|better not|rather not)( ever| just| go and)?"
    rf"|(?<!you )(dont|do not|wouldnt|would not|not) {_WANTING}"
    rf"|(didnt|did not|never|nobody|no one) {_SAYING}"
    r"|(wouldnt|wont|neednt|mustnt|shouldnt|im not|were not)(?= cancel)"
)
_OFF = r"remove|delete|drop|lose|ditch|cut|hold|give up|get rid"
_OFF += r"|(take|leave|knock|cross)(?=( \w+){0,5} (off|out|away)\b)"
_WHOLE = r"cancel(ling)?|clear|wipe|scrap|scratch|void|forget|start|undo|reset"
_COMMAND = rf"{_OFF}|{_WHOLE}|change|swap|switch|replace|touch|alter|(add|put) (another|more)"
_NEXT = rf"[,.?!]|and|but|just|only|instead|i|id|ill|im|we|its|thats|make|add|can|{_COMMAND}"
_DENIAL = re.compile(
    rf"\b(((?:{_NOT}) (?:(?P<whole>{_WHOLE})|{_COMMAND})|cant (do|live|go|manage) without)\b"
    rf"( (?!({_NEXT})( |$))\S+)*"
    r"|(?P<withdrawn>cancel)\b.*(?<!you )(?<!you can )(?<!dont )"
    r"\bkeep (it|(the|my|our) order)( \w+)?( [.!])?$)"
)
OF_REMOVAL = re.compile(rf"\b(?:{_NOT}) (?:{_OFF})\b|(?<!not )(?<!dont )\bkeep (the|my|it|that)\b")
NEGATED = re.compile(r"\b(dont|do not|not|never|wont|didnt|no need|cant)\b")


def without_denials(text: str) -> tuple[str, bool] | None:
    """The rest of the utterance, and whether something was denied of the whole order."""
    words = split_words(text)
    said = " ".join(word.text for word in words)
    denials = list(_DENIAL.finditer(said))
    for found in reversed(denials):
        first, last = (words[said.count(" ", 0, place)] for place in found.span())
        text = f"{text[: first.start]}, {text[last.end :]}"
    whole = any(found["whole"] or found["withdrawn"] for found in denials)
    return (text.strip(" ,"), whole) if denials else None
