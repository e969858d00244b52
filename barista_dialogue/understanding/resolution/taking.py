"""Reads "I'll have that" after advice, by putting the item's name where the words point at it."""

import re
from dataclasses import replace
from typing import NamedTuple

from barista_dialogue.domain.acts import BINDING, Expects
from barista_dialogue.domain.interpretation import About, Context, Query
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import advice, ordering, patterns
from barista_dialogue.english.reading import Clause, Cue, Reading, Verb
from barista_dialogue.english.text import article, plain_words, plural
from barista_dialogue.english.words import FUNCTION_WORDS, VESSELS, number
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.resolution.options import countable, fitting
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


class _Pointer(NamedTuple):
    start: int
    end: int
    """The words that point."""
    names: str
    """What to say in their place."""
    items: tuple[str, ...]


def with_listed_named(text: str, context: Context) -> str:
    """With "the cheese one" spelt out, if just one of the items last listed has that word."""
    listed = context.topic.listed if context.topic else ()
    lines = context.lines.values()
    ordered = [n for line in lines for g in line.options for n in line.values(g)]
    ordered += [line.item for line in lines if line.item not in listed]
    unclear = FUNCTION_WORDS.union(*map(plain_words, ordered))

    def named(found: re.Match[str]) -> str:
        word = found[1].lower()
        items = [item for item in listed if word in plain_words(item)[:-1] and word not in unclear]
        return (plural(items[0]) if found[2] else items[0]) if len(items) == 1 else found[0]

    return re.sub(r"(?i)(?<= )(\w+) one(s)?\b", named, text) if listed[1:] else text


def with_size_named(text: str, context: Context) -> str:
    """With "the cheapest one" spelt out, as the answer to "which size?"."""
    if "size" not in plain_words(context.question.group) or patterns.is_question(text):
        return text
    return advice.BY_PRICE.sub(r"\1 size", text)


def with_count_named(text: str, context: Context) -> str:
    """With what is counted spelt out in "not three, only two"."""
    if not (context.lines and (found := ordering.MISCOUNTED.search(text))):
        return text
    before, lines = text[: found.start()], [*context.lines.values()]
    last = context.lines.get(context.draft.focus[-1] if context.draft.focus else -1, lines[-1])
    counts = [(c.value, last.count(c.value)) for c in countable(context.menu, last) if c.value]
    counts += [(line.item, line.quantity) for line in lines]
    old, new = (number([found[name].lower()]) for name in ("old", "new"))
    meant = [name for name, count in counts if count == old]
    clear = len(meant) == 1 and [name for name, _ in counts].count(meant[0]) == 1
    wording = Wording(before, context.menu)
    if not clear or wording.mentions() or advice.DECLINES.search(wording.said):
        return text
    name = meant[0] if new == 1 else plural(meant[0])
    return f"{before}make it {new} {name},{text[found.end() :]}"


def with_option_spoken_of(text: str, context: Context) -> str:
    """With "a latte with that" and "put some on" spelt out, after a question about an option."""
    topic = context.topic
    if not topic or topic.words or len(topic.options) != 1 or topic.about is About.ADVICE:
        return text
    wording, spoken = Wording(text, context.menu), topic.options[0]
    if found := advice.WITH_THAT.search(" ".join(wording.plain)):
        return _with_that(wording, found, topic)
    lines = [line.item for line in context.lines.values()]
    fits = any(fitting(context.menu, item, (spoken,)) for item in lines)
    if not (fits and set(topic.items) <= set(lines)) or context.expects is Expects.NAME:
        return text
    if advice.LEAVES_IT.fullmatch(wording.said) and context.expects is Expects.MORE:
        return "no"
    values = None if wording.mentions() else _values_taken(wording, spoken, context)
    return f"add {values}" if values else text


def _with_that(wording: Wording, found: re.Match[str], topic: Query) -> str:
    text, words, (start, end) = wording.text, wording.words, wording.span(found, "it")
    spoken, mentions, rest = topic.options[0], wording.mentions(), text[words[end - 1].end :]
    items = [mention for mention in mentions if is_item(mention)]
    if any(not fitting(wording.menu, one.items[0], (spoken,)) for one in items[-1:]):
        return text  # "A brownie with that" is on the side.
    picks = [(m, c.value) for m in mentions for c in m.options if c.group == spoken.group]
    if not picks:
        before = text[: words[start].start]
        return f"{before}{spoken.value}{rest}" if spoken.value and not topic.items else text
    mention, value = picks[0]
    if not value or mention.end >= start or any(one.end <= mention.start for one in items):
        return text
    # In "ooh, maple, how nice, a latte with that", the first mention only points.
    order = text[words[mention.end].start : words[start].start]
    return re.sub(r"(?i)^\W*(sounds \w+|how \w+|it is)\b\W*", "", order) + value + rest


def _values_taken(wording: Wording, spoken: Choice, context: Context) -> str:
    said, group = wording.said, context.menu.groups[spoken.group]
    found = advice.TAKES_OPTION.search(said)
    if advice.DECLINES.search(said[: found.start()] if found else said):
        return ""
    if spoken.value:
        if not found or not (found["verb"] or found["units"] or context.expects is Expects.MORE):
            return ""
        count = found["count"] or found["units"]
        confirms = context.expects in BINDING and found["verb"] == "do"
        if confirms or (count not in (None, "one") and not group.counted):
            return ""
        return f"{count} {plural(spoken.value)}" if count not in (None, "one") else spoken.value
    if context.expects is not Expects.MORE:
        return ""
    if advice.ALL_OF_THEM.search(said) and group.many and len(group.available) == 2:
        return " and ".join(group.available)
    listed = replace(context, topic=Query(About.MENU, group.available))
    return " ".join(at_place(wording, listed)[:1]) if "cheap" not in said else ""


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
    found = _pointer(wording, context, topic, named=first_item < len(wording.words))
    if found is None:
        return None
    start, end, names, items = found
    if start > first_item or advice.DECLINES.search(" ".join(wording.view[:start])):
        return None
    before = (
        text[: wording.words[start].start] if start < end else text[: wording.words[end - 1].end]
    )
    return Taken(f"{before.rstrip()} {names}{text[wording.words[end - 1].end :]}".strip(), items)


def _pointer(wording: Wording, context: Context, topic: Query, named: bool) -> _Pointer | None:
    said, items, question = wording.said, topic.items, context.question
    # A bare "the second one" answers a question with choices of its own.
    asked = not set(question.choices) <= {*items, *topic.listed}
    if found := advice.AT_PLACE.search(said):
        start, end = wording.span(found)
        items, count = at_place(wording, context), (found["count"] or "").removesuffix(" of ")
        start += 2 * bool(count and not number([count]))
        answers = question.waiting or (asked and not start)
        return None if answers else _Pointer(start, end, _so_many(count, items[0]), items)
    if (found := advice.ALL_OF_THEM.search(said)) and not named:
        styles = OPTION in wording.view and len(context.lines) > 1  # "both large"
        return (
            None if styles else _all(wording, found, items if items[1:] else topic.listed or items)
        )
    if question.waiting:
        return None
    if found := advice.THAT.search(said):
        confirms = context.expects in BINDING and (found["verb"], found["it"]) == ("do", "it")
        return None if confirms else _that(wording, found, topic)
    return (
        None if named or asked or context.expects in BINDING else _implied(wording, context, topic)
    )


def _all(wording: Wording, found: re.Match[str], items: tuple[str, ...]) -> _Pointer:
    if "both" in found[0] and len(items) > 2:
        return _Pointer(*wording.span(found), _so_many("", items[0]), items)
    names = " and ".join(_so_many(found["count"] or "", item) for item in items)
    return _Pointer(*wording.span(found), names, items[:1])


def _that(wording: Wording, found: re.Match[str], topic: Query) -> _Pointer:
    items = topic.items
    if not found["count"]:
        count = str(topic.quantity or "") if found["it"] != "one" else ""
        start, end = wording.span(found, "it" if found["it"] else "one")
        return _Pointer(start, end, _so_many(count, items[0]), items)
    start, end = wording.span(found)
    before = wording.view[start - 1 : start]
    if found["count"] in ("one", "ones", *VESSELS) and before == [OPTION]:
        return _Pointer(start, end, items[0], items)  # "a small one of those"
    return _Pointer(start - (before == ["a"]), end, _so_many(found["count"], items[0]), items)


def _implied(wording: Wording, context: Context, topic: Query) -> _Pointer | None:
    """No word points in "I'll have the large", nor in "sounds good"."""
    said, items = wording.said, topic.items
    if found := advice.SIZED.search(said):
        end = wording.span(found)[1]
        answers = topic.about is About.MENU and context.lines and not found["one"]
        return None if answers else _Pointer(end - bool(found["one"]), end, items[0], items)
    agrees = advice.AGREES.match(said) if context.expects is Expects.ORDER else None
    found = (advice.APPROVES.search(said) or agrees) if topic.about is About.ADVICE else None
    wanted = (
        context.expects is Expects.ORDER or topic.about is About.ADVICE or "go" in wording.plain
    )
    if found := found or (advice.GO_ON.search(said) if wanted else None):
        return _Pointer(*wording.span(found), f"I'll have {_so_many('', items[0])}", items)
    return None


def _so_many(count: str, item: str) -> str:
    many = number([count]) if count else None
    return f"{many} {plural(item)}" if many and many > 1 else f"{article(item)} {item}"
