"""A standing wish holds for just what was named."""

import pytest
from cafe import Cafe, menu_from

ITEMS = """
options:
  milk: {values: {whole milk: [], oat milk: [oat], soy milk: [soy]}}
  sweetening: {counted: true, values: [sugar]}
  temperature: {values: [hot, iced]}
drinks:
  latte:
    category: coffee
    options: &all [milk, sweetening, temperature]
    defaults: &whole {milk: whole milk}
  mocha: {category: coffee, options: *all, defaults: *whole}
  americano: {category: coffee, options: *all}
  breakfast tea: {category: tea, options: *all}
  cocoa: {category: others, options: *all, defaults: *whole}
"""
MENU = menu_from(ITEMS)


def extras(cafe):
    """What each drink comes with at their next visit, apart from its default."""
    cafe.arrive("7")
    cafe.say("no | a latte and a mocha and an americano and a breakfast tea and a cocoa")
    lines = [line.split(" ", 2) for line in cafe.order.replace("breakfast ", "").split("; ")]
    assert len(lines) == 5
    return {line[1]: line[2] for line in lines if line[2:]}


def wishing(words, model="rules", menu=MENU):
    cafe = Cafe(model, "sqlite://", menu=menu)
    cafe.enrol(order="a cocoa")
    cafe.arrive("7")
    reply = cafe.say(words)
    return cafe, reply


OAT, SOY = "oat milk", "soy milk"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("always oat milk in my tea", {"tea": OAT}),
        ("I always have my latte with oat milk", {"latte": OAT}),
        ("from now on put oat milk in a mocha", {"mocha": OAT}),
        ("always oat milk in my coffee", {"latte": OAT, "mocha": OAT}),
        ("always oat milk in my americano", {"americano": OAT}),
        ("always oat milk in my tea and my latte", {"tea": OAT, "latte": OAT}),
        ("always oat milk and two sugars in my tea", {"tea": f"{OAT} 2 x sugar"}),
        ("always oat in my latte and soy in my tea", {"latte": OAT, "tea": SOY}),
        ("always oat, but soy in my coffee", {"latte": SOY, "mocha": SOY, "cocoa": OAT}),
        ("always oat milk except in my coffee", {"cocoa": OAT}),
        ("always oat in my tea | always soy in my latte", {"tea": OAT, "latte": SOY}),
        ("always oat in my coffee | always soy in my latte", {"mocha": OAT, "latte": SOY}),
        ("always oat in my latte | always soy", {"latte": SOY, "mocha": SOY, "cocoa": SOY}),
        ("always oat in my tea | I don't want oat milk in my tea any more", {}),
        ("always oat milk in my smoothie", {}),
        ("always oat milk in my hot coffee", {"latte": OAT, "mocha": OAT}),
    ],
)
def test_a_wish_holds_for_what_was_named(words, expected):
    assert extras(wishing(words)[0]) == expected


def test_it_is_told_and_exported_with_its_items():
    cafe, reply = wishing("Always oat milk in my tea, please", "hybrid")
    assert reply.text.startswith("I'll remember that: oat milk in your tea.") and not cafe.order
    assert reply.text.endswith("a cocoa?") and extras(cafe) == {"tea": OAT}
    [wish] = cafe.store.export(cafe.visit.identity.customer.id)["preferences"]
    assert wish["within"] == ["tea"]


def test_a_menu_without_categories_knows_its_coffees_by_name():
    menu = menu_from(ITEMS.replace("category:", "description:"))
    cafe, _ = wishing("always sugar in my coffee", menu=menu)
    assert extras(cafe) == dict.fromkeys(("latte", "mocha", "americano"), "sugar")
