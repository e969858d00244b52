"""What words say is in food: allergens, diets, and the menu's own `contains` and tags."""

from collections.abc import Sequence

from barista_dialogue.english.diet import ALLERGENS, FOODS
from barista_dialogue.english.words import word_set

_MADE_FROM = {
    word: allergen
    for allergen, words in {
        "milk": "butter buttermilk buttercream cream cheese cheddar mozzarella feta halloumi brie"
        " yogurt yoghurt ghee custard whip",
        "nuts": "praline marzipan frangipane nutella nutty brazil pesto",
        "gluten": "flour oat malt semolina bread",
        "egg": "mayonnaise mayo meringue custard",
        "soya": "tofu miso edamame",
        "sesame": "hummus houmous",
        "fish": "tuna salmon anchovy cod mackerel",
        "shellfish": "crab lobster mussel oyster squid",
    }.items()
    for word in words.split()
} | {"seafood": "fish"}
"""On a menu these point to an allergen. Asked for, they are just what they are."""
_AKIN = {"nuts": "peanuts", "peanuts": "nuts"}
"""People say the one and may mean the other."""
CONDITIONS = {"coeliac": "gluten", "celiac": "gluten", "gf": "gluten", "df": "milk"}
_PLANTS = word_set(
    """oat soy soya almond coconut rice hemp cashew pea macadamia hazelnut peanut nut cocoa shea
    plant based vegan"""
)
_LIKE_DAIRY = word_set("milk butter cream cheese yogurt yoghurt whip")
_PORK = word_set("pork ham bacon sausage lard salami pepperoni chorizo")
_MEAT = _PORK | word_set("meat beef chicken turkey lamb duck steak")
_FLESH = _MEAT | word_set("gelatine fish shellfish carmine cochineal rennet")
_BASIC = _FLESH.union(ALLERGENS.values()) | word_set(
    """caffeine coffee espresso tea cocoa alcohol honey sugar salt water ice coconut rice corn fruit
    apple banana orange lemon lime kiwi mango berry strawberry raspberry blueberry tomato onion
    garlic carrot potato mushroom chilli cinnamon ginger mint vanilla"""
)
_SORTS = {"meat": _MEAT, "pork": _PORK, "caffeine": word_set("caffeine shot espresso")}

DIETS = {
    "vegan": _FLESH | word_set("milk egg honey"),
    "vegetarian": _FLESH,
    "pescatarian": _MEAT,
    "halal": _PORK | {"alcohol"},
    "kosher": _PORK | {"shellfish"},
    **dict.fromkeys(("keto", "paleo", "organic"), frozenset()),
}
"""What breaks each diet."""
DIET_NAMES = {
    **{form: name for name in DIETS for form in (name, f"{name}s")},
    **dict.fromkeys(("plant based", "vg", "ve"), "vegan"),
    **dict.fromkeys(("veggie", "veggies", "meatless", "v"), "vegetarian"),
}
_ALSO_SUITS = {"vegan": {"vegetarian", "pescatarian"}, "vegetarian": {"pescatarian"}}
DECAF = word_set("decaf decaff decaffeinated uncaffeinated")
INGREDIENTS = frozenset(FOODS | _MADE_FROM.keys() | _FLESH) | word_set(
    """marshmallow sprinkle sauce icing frosting jam topping drizzle powder dusting ketchup pickle
    lettuce cucumber pepper mushroom olive avocado spinach relish chutney dressing sultana currant
    cherry raspberry mango pineapple lime cardamom froth oil calorie"""
)


def singular(word: str) -> str:
    """The form in which a food is listed here."""
    forms = (word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    found = next((form for form in (*reversed(forms), word) if form in INGREDIENTS), forms[0])
    return "gelatine" if found == "gelatin" else found


def allergen_of(word: str) -> str:
    return ALLERGENS.get(singular(word)) or CONDITIONS.get(word.removesuffix("s"), "")


def meant_by(word: str) -> frozenset[str]:
    """What someone who asks about this thing would want to hear of."""
    if allergen := allergen_of(word):
        return frozenset({allergen, _AKIN.get(allergen, allergen), singular(word)})
    return _SORTS.get(singular(word), frozenset({singular(word)}))


def foods_in(words: Sequence[str]) -> list[str]:
    """The words that name something in it: not "milk" in "oat milk", nor "nut" in "nut free"."""
    return [
        word
        for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False)
        if after != "free"
        and before not in ("no", "non", "without")
        and not (word in _LIKE_DAIRY and before in _PLANTS)
    ]


def things_in(words: Sequence[str]) -> frozenset[str]:
    """All that a name on the menu stands for: "walnuts" is walnut and nuts."""
    named = [singular(word) for word in foods_in(words)]
    allergens = (table.get(word) for word in named for table in (ALLERGENS, _MADE_FROM))
    return frozenset(filter(None, (*named, *allergens)))


def may_hide_allergens(entry: Sequence[str]) -> bool:
    """Of an entry of `contains`, such as "sponge" or "chocolate", that is made of other things."""
    return _BASIC.isdisjoint(things_in(entry))


def freed_of(tag: Sequence[str]) -> frozenset[str]:
    """What a tag says is absent. "Lactose free" says less than "dairy free", as does "walnut"."""
    words = [word for word in tag if word not in ("free", "no", "non", "without", "and", "from")]
    if diet := DIET_NAMES.get(" ".join(tag)):
        return DIETS[diet] - set(ALLERGENS.values())
    if len(words) == len(tag):
        return frozenset(CONDITIONS[word] for word in tag if word in ("gf", "df"))
    if not INGREDIENTS.issuperset(map(singular, words)):
        return frozenset()
    return frozenset({"dairy": "milk", "nut": "nuts"}.get(w, w) for w in map(singular, words))


def suits(tag: Sequence[str]) -> set[str]:
    """The diets that a tag names."""
    said = " ".join(word for word in tag if word not in ("suitable", "for", "friendly"))
    diet = DIET_NAMES.get(said, "")
    return {diet, *_ALSO_SUITS.get(diet, ())} - {""}
