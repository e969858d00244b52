"""Reads a request for advice, or for a comparison, as a `Query`."""

from dataclasses import replace
from itertools import takewhile

from barista_dialogue.domain.criteria import Criteria, Form, Rank, Trait, lowest_price
from barista_dialogue.domain.interpretation import About, Context, Query
from barista_dialogue.english import advice
from barista_dialogue.english.contents import DECAF
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.resolution import demands, traits
from barista_dialogue.understanding.resolution.subjects import items_named, pointed_at
from barista_dialogue.understanding.resolution.wording import ITEM, Wording

_CUES = (advice.RECOMMEND, advice.SOMETHING, advice.ASKS, advice.MORE, advice.COMPARES)
_PRICE_CUES = (advice.CHEAPEST, advice.DEAREST, advice.CHEAPER, advice.CHEAP, advice.BUDGET)
_LIKING = frozenset({"like", "love", "want", "fancy", "prefer", "need", "mood", "tooth"})


def opening(wording: Wording) -> int | None:
    """The first word of what may be a request for advice."""
    said = wording.said
    starts = [wording.span(found)[0] for cue in _CUES if (found := cue.search(said))]
    for found in filter(None, (cue.search(said) for cue in _PRICE_CUES)):
        start = wording.span(found)[0]
        clause = takewhile(lambda word: word not in (",", "and"), reversed(wording.view[:start]))
        words = list(clause)  # "A vegan cake under three pounds" is all one request.
        starts.append(start if ITEM in words else start - len(words))
    return min(starts, default=None)


def comparison(wording: Wording, context: Context) -> Query | None:
    if not wording.take(advice.COMPARES):
        return None
    named = items_named(wording.mentions(), context)
    if len(named) < 2 and (named or not wording.foreign(0)):
        spoken = pointed_at(wording, context) or tuple(line.item for line in context.lines.values())
        named = tuple(dict.fromkeys((*(context.question.choices or spoken), *named)))
    items = [context.menu.items[name] for name in named if name in context.menu.items]
    asks = advice.ASKS.search(wording.said) or {"how", "is", "are"} & {*wording.plain}
    if len(items) < 2 or not (asks or {"compare", "versus", "vs"} & {*wording.plain}):
        return None
    tags = dict.fromkeys(tag for item in items for tag in item.tags if not traits.is_dietary(tag))
    told = tuple(traits.trait_of(tag, Form.IS, context.menu) for tag in tags)
    return Query(About.DIFFERENCE, tuple(item.name for item in items), traits=told)


def request(wording: Wording, context: Context) -> Query | None:
    said, topic, start = wording.said, context.topic, opening(wording)
    earlier = topic if topic and topic.about is About.ADVICE else None
    follows = bool(earlier and (advice.FOLLOWS.match(said) or advice.NARROWS.search(said)))
    if start is None and not (follows or advice.OWN_DIET.match(said)):
        return None
    something, start = advice.SOMETHING.search(said), start or 0
    wording.take(advice.WEATHER)
    alike, more = wording.take(advice.ALIKE), wording.take(advice.MORE)
    recommend = wording.take(advice.RECOMMEND)
    criteria = Criteria(below=demands.budget(wording), rank=demands.rank(wording))
    cheaper = wording.take(advice.CHEAPER)
    criteria, wanted = _demanded(wording, start, criteria, bool(something))
    mentions, foreign = wording.mentions(start), wording.foreign(start)
    named = items_named(mentions, context, every=True)
    priced = bool(criteria.below or criteria.rank or cheaper)
    dietary = any(trait.dietary for trait in wanted)
    if advice.PRICE.search(wording.said) or any(not mention.items for mention in mentions):
        return None  # It is about an option.
    if foreign and not (dietary or (something and (wanted or priced)) or criteria.below):
        return None
    if not (wanted or priced or recommend or alike):
        if not (something or follows or more or advice.ASKS.search(said)):
            return None
        if named or (more and not earlier):
            return None
        if criteria == Criteria(kind=criteria.kind) and not (something or follows or more):
            return criteria.kind and Query(About.MENU, kind=criteria.kind)
        if criteria == Criteria() and not more:
            return None
    if recommend and not criteria.rank:
        criteria = replace(criteria, rank=Rank.RECOMMENDED)
    query = Query(About.ADVICE, traits=tuple(wanted), criteria=criteria)
    if named and not (alike or (cheaper and something)):
        rank = Rank.CHEAPEST if cheaper else criteria.rank
        return replace(query, criteria=replace(criteria, among=named, rank=rank))
    if topic and topic.items[1:] and not (something or more) and _chooses(wording, criteria):
        rank = Rank.CHEAPEST if cheaper else criteria.rank
        return replace(query, criteria=replace(criteria, among=topic.items, rank=rank))
    if alike or more or cheaper or follows or _is_comparative(wording, wanted):
        return _following(query, context, named, bool(cheaper), bool(alike or more))
    return query


def _demanded(
    wording: Wording, start: int, criteria: Criteria, something: bool
) -> tuple[Criteria, list[Trait]]:
    """What comes before the question counts for diets and dislikes, and for tastes if it must."""
    menu, sorts = wording.menu, demands.sorts(wording)
    sort = demands.any_of(sorts)
    wanted = demands.diets(wording)
    if something and wording.take(rf"\b{demands.any_of(DECAF)}", start):
        wanted.append(traits.trait_of("caffeine", Form.WITHOUT, menu))
    besides = [name for m in wording.take(rf"\b{advice.NOT} ({sort})") for name in sorts[m[1]]]
    wanted += demands.ingredients(wording, start)
    among = [sorts[found[0]] for found in wording.take(rf"\b{sort}", start)]
    kind, tastes = demands.kind(wording, start), demands.qualities(wording, start)
    if not tastes and _LIKING.intersection(wording.plain[:start]):
        tastes = demands.qualities(wording, 0)
    if not among and _LIKING.intersection(wording.plain[:start]):
        among = [sorts[found[0]] for found in wording.take(rf"\b{sort}")]
    kind = kind or (None if among else demands.kind(wording, 0))
    listed = tuple(dict.fromkeys(name for names in among for name in names)) if among else None
    criteria = replace(criteria, among=listed, kind=kind, besides=tuple(besides))
    return criteria, list({trait.words: trait for trait in wanted + tastes}.values())


def _chooses(wording: Wording, criteria: Criteria) -> bool:
    """True of "which is cheaper?", which is about those just named."""
    said = " ".join(wording.plain)
    whole = criteria.among is None and criteria.kind is None
    return whole and ("which" in wording.plain or "of th" in said)


def _is_comparative(wording: Wording, wanted: list[Trait]) -> bool:
    forms = {form for trait in wanted for form in advice.QUALITIES.get(trait.words, ())}
    compared = any(word.endswith("er") and word in forms - {"bitter"} for word in wording.plain)
    return compared or "less" in wording.plain


def _following(
    query: Query, context: Context, named: tuple[str, ...], cheaper: bool, others: bool
) -> Query:
    """The request, with what it leaves unsaid taken from the last one, or from the last item."""
    menu, topic, own = context.menu, context.topic, query.criteria
    focus = tuple(context.lines[key].item for key in context.draft.focus[-1:])
    spoken = named or (topic.items if topic else ()) or focus
    fresh = own.among is not None or own.kind is not None
    if topic and topic.about is About.ADVICE and not named:
        old = topic.criteria
        replaced = not (others or cheaper) and any(not trait.dietary for trait in query.traits)
        kept = [
            trait
            for trait in topic.traits
            if (trait.dietary or not (replaced or fresh))
            and all(trait.words != new.words for new in query.traits)
        ]
        rank = Rank.CHEAP if old.rank is Rank.CHEAPEST and others else old.rank
        criteria = replace(
            own if fresh else replace(own, among=old.among, kind=old.kind),
            below=own.below or old.below,
            rank=own.rank or (None if rank is Rank.RECOMMENDED else rank),
            besides=(*own.besides, *((*old.besides, *spoken) if others else ())),
        )
        query = replace(query, traits=(*kept, *query.traits), criteria=criteria)
    elif spoken and not fresh:
        item = menu.items[spoken[0]]
        words = set(plain_words(item.name))
        family = next((signs for signs in advice.SORTS.values() if signs & words), None)
        alike = tuple(
            other.name
            for other in menu.items.values()
            if (other.kind, other.category) == (item.kind, item.category)
            and (item.category or not family or family.intersection(plain_words(other.name)))
        )
        query = replace(query, criteria=replace(own, among=alike, besides=(*own.besides, *spoken)))
    if not cheaper:
        return query
    prices = [price for name in spoken if (price := lowest_price(menu, name)) is not None]
    below = min(prices, default=own.below)
    return replace(query, criteria=replace(query.criteria, below=below, rank=Rank.CHEAP))
