"""The words in which cafés and tills keep their menus in spreadsheets."""

import re

from barista_dialogue.domain.order import Kind
from barista_dialogue.english.text import plain_words

HEADINGS = {
    "item": ("item", "item name", "menu item", "product", "product name", "name", "items"),
    "variation": ("variation name", "variation", "variant", "variant name", "size"),
    "price": ("price", "prices", "item price", "unit price", "selling price"),
    "kind": ("kind", "drink or snack"),
    "category": ("category", "categories", "reporting category", "section", "type"),
    "description": ("description",),
    "aliases": ("aliases", "other names", "also called"),
    "tags": ("tags", "dietary", "diet"),
    "contains": ("allergens", "allergen", "contains"),
    "recommended": ("recommended",),
    "hours": ("hours",),
    "say": ("say", "spoken name"),
    "sku": ("sku", "code", "till code", "plu"),
    "sold_out": ("sold out",),
    "archived": ("archived",),
    "sellable": ("sellable",),
}
"""For each fact about an item, the headings of its column, best first."""

YES = frozenset(["y", "yes", "true", "1", "x", "✓", "✔"])
NO = frozenset(["n", "no", "false", "0"])
EMPTY = frozenset(["", "-", "--", "–", "—", "n/a", "na", "null"])
OPEN_PRICES = frozenset(["variable", "varies"])
TOTALS = frozenset(["total", "totals", "subtotal", "grand total", "sum", "average"])
ONLY_VARIATION = frozenset(["", "regular", "regular price", "standard", "default", "one size"])
"""What a till calls the variation of an item that has no others."""
NO_ALLERGENS = frozenset(["none", "no allergens", "nothing", "nil"])

_SIZE_LETTERS = {"s": "small", "m": "medium", "l": "large", "xl": "extra large"}
_SIZE_LETTERS |= {"sm": "small", "med": "medium", "lg": "large", "lrg": "large", "reg": "regular"}
_SIZE_NAME = (
    "mini|kid|kids|extra small|short|small|tall|regular|standard|medium|grande|large|venti"
    "|extra large|single|double|triple|cup|glass|mug|pot|bowl|slice|half|whole"
)
_SIZE_RANKS = {name: rank for rank, name in enumerate(_SIZE_NAME.split("|"))}
_MEASURE = r"[0-9]+(?:[.,][0-9]+)? ?(?:(?:fl\.? ?)?oz|ounces?|ml|cl|l)"
_SIZE = re.compile(rf"(?:{_SIZE_NAME})(?: \(?{_MEASURE}\)?)?|{_MEASURE}")
_HEDGES = re.compile(
    r"\b(?:may|might|traces?|free|no|not|non|none|without|yes|true|false|ask|see|check|unknown"
    r"|unsure|tbc|tbd|varies|various|depends|if|or|etc|nan)\b|[?*#0-9]"
)
_KINDS = {
    Kind.DRINK: "drink beverage coffee tea juice smoothie shake milkshake soda water lemonade cola "
    "latte cappuccino americano espresso mocha macchiato cortado frappe brew chai matcha cocoa",
    Kind.SNACK: "snack food cake pastry pastries bakery bake sandwich sandwiches lunch treat "
    "dessert salad soup wrap toast toastie panini muffin cookie biscuit croissant bagel brownie "
    "scone bun roll bread loaf slice tart pie bar",
}
_SECTIONS = frozenset(["food", "lunch", "breakfast", "brunch", "bakery"])
_EXTRAS = frozenset(["extras", "add ons", "addons", "modifiers", "syrups", "milks", "toppings"])
_KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_KIND_OF_NAME: dict[tuple[str, ...], Kind] = dict.fromkeys(
    [("hot", "chocolate"), ("flat", "white")], Kind.DRINK
)


def size_name(written: str) -> str | None:
    """The size that a lower-case heading or variation names, such as `large` for `l`."""
    return _SIZE_LETTERS.get(written) or (written if _SIZE.fullmatch(written) else None)


def size_rank(name: str) -> tuple[int, int]:
    """Sorts sizes from small to large. Other names come last, and keep their sequence."""
    measure = re.match("[0-9]{1,4}", name)
    return _SIZE_RANKS.get(name, len(_SIZE_RANKS)), int(measure[0]) if measure else 0


def kind_of(name: str) -> Kind | None:
    """Whether a name says drink or snack. Its last telling word decides: "coffee cake"."""
    words = plain_words(name)
    kinds = [_KIND_OF_WORD.get(word) or _KIND_OF_WORD.get(word.removesuffix("s")) for word in words]
    if {"and", ","} & {*words, *name} and len(set(filter(None, kinds))) > 1:
        return None
    return _KIND_OF_NAME.get(words[-2:]) or next(filter(None, reversed(kinds)), None)


def is_extras(heading: str) -> bool:
    return " ".join(plain_words(heading)) in _EXTRAS


def is_section(name: str) -> bool:
    """Whether a name that stands alone in its row heads those below, and is no unpriced item."""
    last = "".join(plain_words(name)[-1:])
    plural = last.endswith("s") and bool(kind_of(last))
    return plural or last in _SECTIONS or name.endswith(":") or is_extras(name)


def allergens(written: str) -> list[str] | None:
    """The entries of a plain list; None for one with codes or doubts, such as "may contain"."""
    text = re.sub(r"^contains?:? ", "", written.lower().rstrip("."))
    if text in NO_ALLERGENS:
        return []
    entries = [entry.strip() for entry in re.split(r"[,;/|&+().]|\band\b", text) if entry.strip()]
    return None if _HEDGES.search(text) or min(map(len, entries), default=0) < 3 else entries
