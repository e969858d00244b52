"""Reads "I'll have that" after advice, by putting the item's name where the words point at it."""

import re
from dataclasses import replace
from typing import NamedTuple

from barista_dialogue.domain.acts import BINDING, Expects
from barista_dialogue.domain.interpretation import About, Context
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import advice
from barista_dialogue.english.reading import Clause, Cue, Reading, Verb
from barista_dialogue.english.text import article, plural
from barista_dialogue.english.words import number
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.resolution.options import fitting
from barista_dialogue.understanding.resolution.subjects import at_place, is_item
from barista_dialogue.understanding.resolution.wording import OPTION, Wording


class Taken(NamedTuple):
    text: str
    """The utterance with names in it, for a reader."""
    items: tuple[str, ...]
    """What the first of them stands for. Of several, the robot asks which."""

    def completed(self, reading: Reading, context: Context) -> Reading:
        """The reading of `text`, with the options that were spoken of with the item."""
        topic = context.topic
        spoken = [one for one in topic.options if one.value] if topic and not topic.words else []
        clauses = tuple(self._completed(clause, spoken, context) for clause in reading.clauses)
        return replace(reading, clauses=clauses, intents=reading.intents - {Cue.YES, Cue.REMARK})

    def _completed(self, clause: Clause, spoken: list[Choice], context: Context) -> Clause:
        if self.items[0] not in clause.items or clause.verb is Verb.REMOVE:
            return clause
        said = {choice.group for one in (*clause.wanted, *clause.refused) for choice in one}
        kept = fitting(context.menu, self.items[0], tuple(c for c in spoken if c.group not in said))
        verb = Verb.ORDER if clause.verb is Verb.ASK else clause.verb
        wanted = (*((choice,) for choice in kept), *clause.wanted)
        return replace(clause, verb=verb, items=self.items, wanted=wanted)


def taken(text: str, context: Context) -> Taken | None:
    topic, expects = context.topic, context.expects
    if not (topic and topic.items) or expects in (Expects.NAME, Expects.CONSENT):
        return None
    ordered = {line.item for line in context.lines.values()}
    if ordered.issuperset((*topic.items, *topic.listed)) and topic.about is not About.ADVICE:
        return None
    wording = Wording(text, context.menu)
    mentions = wording.mentions()
    for mention in mentions:
        if mention.options and mention.fit is Fit.EXACT and not mention.items:
            wording.mark(mention.start, mention.end, OPTION)
    first_item = min((m.start for m in mentions if is_item(m)), default=len(wording.words))
    found = _pointer(wording, context, named=first_item < len(wording.words))
    if found is None:
        return None
    start, end, names, items = found
    if start > first_item or advice.DECLINES.search(" ".join(wording.view[:start])):
        return None
    before = (
        text[: wording.words[start].start] if start < end else text[: wording.words[end - 1].end]
    )
    return Taken(f"{before.rstrip()} {names}{text[wording.words[end - 1].end :]}".strip(), items)


def _pointer(
    wording: Wording, context: Context, named: bool
) -> tuple[int, int, str, tuple[str, ...]] | None:
    """The words that point, what to say in their place, and the items that it may mean."""
    assert context.topic is not None
    said, items, listed = wording.said, context.topic.items, context.topic.listed
    # A bare "the second one" answers a question with choices of its own.
    asked = context.question.choices and not set(context.question.choices) <= {*items, *listed}
    if found := advice.AT_PLACE.search(said):
        if context.question.waiting or (asked and not wording.span(found)[0]):
            return None
        items, count = at_place(wording, context), (found["count"] or "").removesuffix(" of ")
        start, end = wording.span(found)
        return (
            start + 2 * bool(count and not number([count])),
            end,
            _so_many(count, items[0]),
            items,
        )
    if (found := advice.ALL_OF_THEM.search(said)) and not named:
        items = items if items[1:] else listed or items
        if OPTION in said.split() and len(context.lines) > 1:
            return None  # "both large"
        if "both" in found[0] and len(items) > 2:
            return (*wording.span(found), _so_many("", items[0]), items)
        names = " and ".join(_so_many(found["count"] or "", item) for item in items)
        return (*wording.span(found), names, items[:1])
    if context.question.waiting:
        return None
    if found := advice.THAT.search(said):
        if not found["count"]:
            group = "it" if found["it"] else "one"
            confirms = context.expects in BINDING and (found["verb"], found["it"]) == ("do", "it")
            return (
                None if confirms else (*wording.span(found, group), _so_many("", items[0]), items)
            )
        start, end = wording.span(found)
        if found["count"] in ("one", "ones") and wording.view[start - 1 : start] == [OPTION]:
            return start, end, items[0], items  # "a small one of those"
        if number([found["count"]]):
            start -= wording.view[start - 1 : start] == ["a"]
            return start, end, _so_many(found["count"], items[0]), items
        start -= wording.view[start - 1 : start] == ["a"]  # "a slice of that"
        return start, end, _so_many("", items[0]), items
    if named or asked or context.expects in BINDING:
        return None
    if found := advice.SIZED.search(said):
        end = wording.span(found)[1]
        answers = context.topic.about is About.MENU and context.lines and not found["one"]
        return None if answers else (end - bool(found["one"]), end, items[0], items)
    agrees = context.expects is Expects.ORDER and advice.AGREES.match(said)
    if context.topic.about is About.ADVICE and (found := advice.APPROVES.search(said) or agrees):
        return (*wording.span(found), f"I'll have {_so_many('', items[0])}", items)
    return None


def _so_many(count: str, item: str) -> str:
    many = number([count]) if count else None
    plain = re.sub(r"\s+", " ", item)
    return f"{many} {plural(plain)}" if many and many > 1 else f"{article(plain)} {plain}"
