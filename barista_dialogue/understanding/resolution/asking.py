"""Finds, by their words, requests for advice and questions about contents."""

import re
from collections.abc import Callable
from typing import NamedTuple

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.criteria import Criteria
from barista_dialogue.domain.interpretation import About, Context, Intent, Interpretation, Query
from barista_dialogue.english import advice, diet
from barista_dialogue.english.ordering import SERVICES
from barista_dialogue.english.reading import Cue, Reading, Verb
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.resolution import advice as requests
from barista_dialogue.understanding.resolution import contents, demands, memories, offers
from barista_dialogue.understanding.resolution.subjects import is_item, items_named
from barista_dialogue.understanding.resolution.traits import is_known
from barista_dialogue.understanding.resolution.wording import ITEM, Wording

_READERS = (
    *(memories.question, contents.follow_up, requests.comparison),
    *(offers.question, contents.question, requests.request),
)
_NO_ORDER = re.compile(r"\b(dont|not|never|hate|had|usually|normally|off|between|or|if|cant)\b")
_JOINT = re.compile(
    r"(?<= )(,|and|but|also|oh|sorry)( (,|and|also|oh|sorry|u[hm]|erm?|then|please|tell me))*$"
)
_BEFORE_PICK = re.compile(r"((ill|well) (go|have|take)( for| with)? )?(an? )?")
_LEADS_IN = re.compile(
    r"(?<= )(and|but|also|oh)( (can|could|do|you|id|i|like|want|to|know|was"
    r"|wondering|just|ask|tell me))+$"
)
_DESCRIBES = re.compile(r"\b(which|most|\w+iest|thats)\b")
_BEFORE_SERVICE = re.compile(r"^(its|thats|itll be|ill|well|im|were) ")
_CHOOSES = re.compile(r"\b(which|what|any)\b")


class Asked(NamedTuple):
    query: Query
    order: str
    """What the utterance orders beside the question. Nothing in the question is ordered."""
    certain: bool = False
    """It is a question even if a reader, which is not shown the topic, finds none."""


def question_in(
    text: str, context: Context, orders: Callable[[str], bool] = lambda _: False
) -> Asked | None:
    """`orders` tells whether some words, by themselves, order or answer something."""
    wording = Wording(text, context.menu)
    if context.topic and context.topic.listed and advice.TAKES_CHEAPER.search(wording.said):
        return None
    openings = (requests.opening(wording), contents.opening(wording), memories.opening(wording))
    start = min((place for place in openings if place is not None), default=None)
    if start is None and not (context.topic or "?" in text or advice.OWN_DIET.match(wording.said)):
        return None
    if start is None and diet.asks_for(wording.said) is not None:
        return None  # "Can I have a nut free brownie?"
    before = _order_before(wording, start or 0, context) or _read_before(
        wording, start or 0, orders
    )
    after = _order_after(wording, start or 0, context)
    asking = re.sub(r"(?i)(\W+(and|but|also|oh))+\W*$", "", text[before:after])
    for read in _READERS:
        # After an order, "it" is what was ordered.
        if query := read(Wording(asking, context.menu), _fresh(context) if before else context):
            order = f"{text[:before]} {text[after:]}"
            order = re.sub(r"(?i)(\W|\b(and|but|also|oh|so)\b)*$", "", order).strip()
            certain = read in (contents.follow_up, memories.question) or about_diet(query)
            return Asked(query, order, certain or bool(order))
    return None


def question_cued(text: str, reading: Reading, context: Context) -> Query | None:
    """A request for advice or a question about contents that only the reader has noticed."""
    ordered = [item for c in reading.clauses if c.verb is not Verb.ASK for item in c.items]
    if Cue.ASK_ADVICE in reading.intents:
        return requests.implied(Wording(text, context.menu))
    unnamed = not any(clause.names_item or clause.wanted for clause in reading.clauses)
    if Cue.ASK_MENU in reading.intents and unnamed:
        request = requests.implied(Wording(text, context.menu))
        if any(map(is_known, request.traits)):
            return request
    if Cue.ASK_CONTENTS in reading.intents:
        asked = [item for c in reading.clauses if c.verb is Verb.ASK for item in c.items]
        wording = Wording(text, context.menu)
        if ITEM not in wording.view and _CHOOSES.search(wording.said):
            request = requests.implied(Wording(text, context.menu))
            if about_diet(request) and request.criteria != Criteria():
                return request
        named = asked or ordered[-1:] or items_named(wording.mentions(), context)
        return contents.implied(wording, context, named)
    return None


def about_diet(query: Query) -> bool:
    return query.about in (About.CONTENTS, About.RECIPE) or any(
        trait.dietary for trait in query.traits
    )


def has_quality(query: Query) -> bool:
    return query.about is About.ADVICE and any(map(is_known, query.traits))


def is_vague(text: str, heard: Interpretation, context: Context) -> bool:
    """Whether the words may ask for advice by a quality that has not been made out."""
    if any(query.about is About.ADVICE for query in heard.queries):
        return not any(map(has_quality, heard.queries))
    answered = heard.edits or heard.small_talk or any(not query.words for query in heard.queries)
    lost = heard.doubts or heard.queries or heard.intents <= {Intent.REMARK}
    if answered or not lost or heard.answer or heard.name or not heard.addressed:
        return False
    said = Wording(text, context.menu).said
    cues = (advice.RECOMMEND, advice.SOMETHING, advice.WISH, _DESCRIBES)
    return any(cue.search(said) for cue in cues)


def _fresh(context: Context) -> Context:
    return Context(context.menu, context.question, draft=context.draft)


def _order_before(wording: Wording, start: int, context: Context) -> int:
    """Where in the text an order ends that comes before the question, or 0."""
    mentions = [m for m in wording.mentions() if m.end <= start and m.fit is not Fit.PART]
    answers, said = context.expects is Expects.OPTION, " ".join(wording.plain[:start])
    if advice.EDITS.match(said) and (joint := _JOINT.search(said)):
        return wording.words[wording.span(joint)[0]].start
    compares = advice.COMPARES.match(" ".join(wording.view[start:]))
    if compares or not any(answers or is_item(mention) for mention in mentions):
        return 0
    opens = diet.opens_order(said) or diet.asks_for(said) is not None
    opens |= bool(re.match(rf"{advice.LEAD}$", _up_to(wording, mentions[0].start)))
    is_subject = re.match(rf"{advice.LEAD}(the|that|your) ", said) and not answers
    if not opens or is_subject or _NO_ORDER.search(_up_to(wording, mentions[0].start)):
        return 0
    pauses = [p for p in range(mentions[-1].end, start) if wording.plain[p] in (",", "and", "but")]
    refuses = {"no", "without"}.intersection(wording.plain[pauses[0] : start] if pauses else ())
    return wording.words[pauses[0] if pauses and not refuses else start].start


def _read_before(wording: Wording, start: int, orders: Callable[[str], bool]) -> int:
    """The same, for any wording that the reader takes for an order or an answer."""
    said = " ".join(wording.view[:start])
    joint = _JOINT.search(said) or _LEADS_IN.search(said)
    end = wording.span(joint)[0] if joint else start
    if not end or _NO_ORDER.search(_up_to(wording, end)) or advice.COMPARES.search(wording.said):
        return 0
    head = wording.text[: wording.words[end].start]
    apart = Wording(head, wording.menu)
    if demands.diets(apart) or advice.WISH.search(apart.said):
        return 0
    joined = joint and "and" in joint[0].split()
    asks_for = diet.asks_for(said) is not None
    names = any(is_item(m) and (asks_for or m.fit is Fit.EXACT) for m in apart.mentions())
    is_subject = re.match(rf"{advice.LEAD}(the|that|your) ", said)
    return len(head) if (joined or (names and not is_subject)) and orders(head) else 0


def _up_to(wording: Wording, end: int) -> str:
    return "".join(f"{word} " for word in wording.plain[:end])


def _order_after(wording: Wording, start: int, context: Context) -> int:
    """Where in the text an order begins that follows the question, or its end."""
    choices, mentions = context.question.choices, wording.mentions(start)
    picks = {m.start for m in mentions if any(one.value in choices for one in m.options)}
    for place in range(start + 3, len(wording.plain)):
        rest = " ".join(wording.plain[place:])
        service = any(where.match(_BEFORE_SERVICE.sub("", rest)) for where in SERVICES.values())
        lead = _BEFORE_PICK.match(rest)
        pick = place + (lead[0].count(" ") if lead and "between" not in wording.plain else 0)
        edits = advice.EDITS.match(rest) or pick in picks or service
        joined = _JOINT.search(" ".join(wording.plain[:place]))
        if edits and joined and "if" not in wording.plain[start:place]:
            return wording.words[place].start
    items = [m.start for m in wording.mentions(start) if is_item(m) and m.fit is not Fit.PART]
    for place in range(start + 2, max(items, default=0)):
        rest = " ".join(wording.plain[place:])
        adds = re.match(r"(and|plus|also) (an?|one|two|three) ", rest) and (
            wording.plain[place - 1] == "," or advice.SOMETHING.match(wording.plain[start])
        )
        if adds or diet.asks_for(rest) == 0:
            conditional = {"if", "otherwise", "between"}.intersection(wording.plain[start:])
            return len(wording.text) if conditional else wording.words[place].start
    return len(wording.text)
