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
_OFF = r"remove|delete|drop|lose|ditch|hold|give up|get rid"
_OFF += r"|(take|leave|knock|cross|cut)(?=( \w+){0,5} (off|out|away)\b)"
_ORDER = r"(it|that|everything|(the|my|our) order)\b"
_WHOLE = r"cancel(ling)?|clear|wipe|scrap|scratch|void|start|undo|reset"
_WHOLE += rf"|forget(?=( about)? {_ORDER})"
_COMMAND = rf"{_OFF}|{_WHOLE}|change|swap|switch|replace|touch|alter"
_COMMAND += r"|(add|put) (another|more(?! than))"
_NEXT = r"[,.?!]|and|but|just|only|instead|i|id|ill|im|we|its|thats|make|add|can|give|get|put"
_OBJECT = rf"( an?\b)?( (for|to) an?\b| (?!({_NEXT}|{_COMMAND}|an?)( |$))\S+)*"
_BROKEN_OFF = r"(the |my )?([,.] )*((no|wait|actually) ([,.] )*)+"
_DENIAL = re.compile(
    rf"\b((?:{_NOT}) (?:(?P<whole>{_WHOLE})|{_COMMAND})\b{_OBJECT}"
    r"|cant (do|live|go|manage) without\b"
    rf"|(?P<withdrawn>cancel) ({_ORDER}.*|{_BROKEN_OFF})(?<!you )(?<!you can )(?<!dont )"
    rf"\bkeep {_ORDER}( \w+)?( [.!])?$)"
)
OF_REMOVAL = re.compile(
    rf"\b(?:{_NOT}) (?:{_OFF})\b|(?<!not )(?<!dont )(?<!you can )\bkeep"
    r" (it|that|(the|my)( \w+){1,3}(?<! off)(?<! out))( on| in| after all| please)*$"
)
OF_WISH = re.compile(r"\b(dont|do not|wont( be)?|didnt|no need to) (want|need|put|add|bring|hav)")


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
