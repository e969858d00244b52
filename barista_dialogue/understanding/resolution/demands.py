"""Takes from a wording what it asks of an item: traits, a sort of item and a price."""

import re
from collections.abc import Iterable
from decimal import Decimal

from barista_dialogue.domain.criteria import Form, Rank, Trait
from barista_dialogue.domain.order import Kind
from barista_dialogue.english import advice, contents
from barista_dialogue.english.text import plain_words, plural
from barista_dialogue.understanding.resolution import traits
from barista_dialogue.understanding.resolution.wording import Wording

_RANKS = {
    Rank.CHEAPEST: advice.CHEAPEST,
    Rank.DEAREST: advice.DEAREST,
    Rank.CHEAP: advice.CHEAP,
}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that prefers the longest."""
    listed = sorted(filter(None, set(phrases)), key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + ("|".join(map(re.escape, listed)) or "(?!)") + r")\b"


def diets(wording: Wording) -> list[Trait]:
    """Those that say what must not be in it: "vegan", "nut free", "without egg or milk"."""
    menu, food = wording.menu, _food(wording)
    named = [m[0] for m in wording.take(rf"\b{any_of(n for n in contents.DIET_NAMES if n[2:])}")]
    listed = rf"{food}(?: (?:or|and|,) {food})*"
    patterns = (rf"\b({listed}) free\b", rf"\b{advice.WITHOUT} ({listed})", r"\b(gf)\b")
    said = [word for p in patterns for found in wording.take(p) for word in found[1].split()]
    things = ["gluten" if w == "gf" else w for w in said if w not in ("or", "and", ",")]
    if wording.take(advice.SLEEPLESS) or wording.take(r"\b(un|non |not )caffeinated\b"):
        things.append("caffeine")
    found = [traits.trait_of(name, Form.DIET, menu) for name in named]
    return found + [traits.trait_of(thing, Form.WITHOUT, menu) for thing in things]


def ingredients(wording: Wording, start: int) -> list[Trait]:
    """What must be in it: "with nuts", "caffeinated". Chocolate and fruit are qualities."""
    said = [m[1] for m in wording.take(rf"\b{advice.WITH} ({_food(wording)})(?! free)", start)]
    said += ["caffeine" for _ in wording.take(r"\bcaffeinated\b", start)]
    tastes = {form for forms in advice.QUALITIES.values() for form in forms}
    return [traits.trait_of(w, Form.IS if w in tastes else Form.WITH, wording.menu) for w in said]


def qualities(wording: Wording, start: int) -> list[Trait]:
    menu = wording.menu
    tags = [" ".join(plain_words(tag)) for tag in traits.tags_of(menu)]
    known = [form for forms in advice.QUALITIES.values() for form in forms]
    known += [form for tag in tags for form in (tag, plural(tag), f"{tag}er", f"{tag}est")]
    found = [traits.trait_of("kids", Form.IS, menu) for _ in wording.take(advice.CHILD)]
    said = [(m, 0) for m in wording.take(rf"\b{any_of(known)}", start)]
    others = (m for m in re.finditer(advice.ADJECTIVE, wording.said) if m[1] not in advice.FILLERS)
    for match, group in (*said, *((other, 1) for other in others)):
        first, end = wording.span(match, group)
        lead = " ".join(wording.plain[:first])
        negation = re.search(rf"\b{advice.NOT}$", lead)
        denied = negation or advice.DISLIKE.search(lead)
        wording.mark(wording.span(negation)[0] if negation else first, end)
        words = next((t for t in tags if match[group] in (f"{t}er", f"{t}est")), match[group])
        found.append(traits.trait_of(words, Form.IS_NOT if denied else Form.IS, menu))
    return list({trait.words: trait for trait in found}.values())


def for_weather(wording: Wording) -> list[Trait]:
    """Something hot on a cold day, and the other way round."""
    cold = [not advice.COLD_WEATHER.isdisjoint(m[0].split()) for m in wording.take(advice.WEATHER)]
    return [traits.trait_of("hot" if one else "cold", Form.IS, wording.menu) for one in cold[:1]]


def sorts(wording: Wording) -> dict[str, tuple[str, ...]]:
    """The items for each word that names a sort of them. The café's categories come first."""
    menu, items = wording.menu, wording.menu.items.values()
    found: dict[str, tuple[str, ...]] = {}
    for meal, signs in advice.MEALS.items():
        snacks = (item for item in items if item.kind is Kind.SNACK)
        marks = {item.name: " ".join((item.category or "", *item.tags)) for item in snacks}
        found[meal] = tuple(name for name in marks if signs.intersection(plain_words(marks[name])))
        if not found[meal] and "savoury" in signs:
            found[meal] = traits.trait_of("savoury", Form.IS, menu).hinted
    for sort, signs in advice.SORTS.items():
        named = (item for item in items if signs.intersection(plain_words(item.name)))
        drinks = sort in ("coffee", "tea", "soft drink")
        found[sort] = found[plural(sort)] = tuple(
            item.name
            for item in named
            if (item.kind is Kind.DRINK) == drinks
            and not (sort == "coffee" and advice.SORTS["tea"].intersection(plain_words(item.name)))
        )
    for category, aliases in menu.categories.items():
        members = tuple(item.name for item in items if item.category == category)
        for name in (" ".join(plain_words(name)) for name in (category, *aliases)):
            singulars = (name.removesuffix("s"), re.sub("ies$", "y", name), name.removesuffix("es"))
            found |= dict.fromkeys((name, plural(name), *singulars), members)
    # With a category of sweets, "not too sweet" is still about a taste.
    return {sort: names for sort, names in found.items() if sort not in ("sweet", "chocolate")}


def kind(wording: Wording, start: int) -> Kind | None:
    drink, snack = wording.take(advice.DRINK, start), wording.take(advice.SNACK, start)
    return None if bool(drink) == bool(snack) else Kind.DRINK if drink else Kind.SNACK


def rank(wording: Wording) -> Rank | None:
    return next((one for one, pattern in _RANKS.items() if wording.take(pattern)), None)


def signed(wording: Wording) -> bool:
    return bool(re.search(r"[£$€¥]", wording.text))


def budget(wording: Wording) -> Decimal | None:
    for found in advice.BUDGET.finditer(wording.said):
        if (below := advice.budget(found, signed(wording))) is not None:
            wording.mark(*wording.span(found))
            return below
    return None


def _food(wording: Wording) -> str:
    """A pattern for those of the words that are things in food."""
    listed = {
        contents.singular(word)
        for thing in traits.listed_things(wording.menu)
        for word in plain_words(thing)
    }
    foods = (contents.INGREDIENTS | listed) - advice.SORTS.keys() - advice.FILLERS - {"food"}
    return any_of(word for word in wording.view if contents.singular(word) in foods)
