"""Which items and options a question is about."""

from collections.abc import Sequence

from barista_dialogue.domain.criteria import lowest_price
from barista_dialogue.domain.interpretation import Context
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import advice
from barista_dialogue.english.words import POSITIONS, number
from barista_dialogue.understanding.matcher import Fit, Mention
from barista_dialogue.understanding.resolution.options import fitting
from barista_dialogue.understanding.resolution.wording import Wording


def is_item(mention: Mention) -> bool:
    return bool(mention.items) and not (mention.options and mention.fit is not Fit.EXACT)


def items_named(
    mentions: Sequence[Mention], context: Context, every: bool = False
) -> tuple[str, ...]:
    """Where words fit several, it is those in the order or just spoken of, unless `every`."""
    ordered = {line.item for line in context.lines.values()}
    topic = (*context.topic.items, *context.topic.listed) if context.topic else ()
    names: list[str] = []
    for mention in filter(is_item, mentions):
        near = (ordered, topic) if not (every or mention.plural) else ()
        fits = ([item for item in mention.items if item in known] for known in near)
        names += next(filter(None, fits), mention.items)
    return tuple(dict.fromkeys(names))


def options_named(
    mentions: Sequence[Mention], items: Sequence[str], context: Context
) -> tuple[Choice, ...]:
    readings = (mention.options for mention in mentions if not is_item(mention))
    return tuple(((items and fitting(context.menu, items[0], one)) or one)[0] for one in readings)


def at_place(wording: Wording, context: Context) -> tuple[str, ...]:
    """The item that "the second one" means among those last listed, if the words have a place."""
    topic, found = context.topic, advice.AT_PLACE.search(wording.said)
    if not (found and topic and (listed := topic.listed or topic.items)):
        return ()
    word = found["place"] or found["bare"] or found["said"] or found["number"]
    if word == "other":
        return tuple(item for item in listed if item not in topic.items) or listed
    if word.startswith("cheap"):
        prices = {item: lowest_price(context.menu, item) for item in listed}
        least = min((price for price in prices.values() if price is not None), default=None)
        return tuple(item for item in listed if prices[item] == least)
    place = POSITIONS.get(word, (number([word]) or 1) - 1)
    return (listed[place],) if place < len(listed) else listed


def pointed_at(wording: Wording, context: Context) -> tuple[str, ...]:
    """The items that "it", "they" or "the second one" means, if some were just spoken of."""
    items = at_place(wording, context) or (context.topic.items if context.topic else ())
    wording.take(advice.AT_PLACE)
    return items
