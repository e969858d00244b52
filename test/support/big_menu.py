"""Menus of 200 items, for the screens."""

import json
from itertools import product

from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.paths import config_file

FLAVOURS = [
    *("almond", "apple and cinnamon", "banana", "black cherry", "cardamom", "coconut", "fig"),
    *("ginger", "honeycomb", "lavender", "lemon", "mango", "maple pecan", "mint", "orange"),
    *("peach", "pistachio", "raspberry", "salted caramel", "white chocolate"),
]
DRINK, MILKY = ["size"], ["size", "milk", "shots", "syrup", "sweetening"]
# Each with its category, its picture, its options and what it contains.
BASES = {
    "latte": ("coffee", "latte", MILKY, []),
    "mocha": ("coffee", "mocha", MILKY, ["soya"]),
    "cold brew": ("coffee", "filter-coffee", DRINK, []),
    "black tea": ("tea", "tea", DRINK, []),
    "green tea": ("tea", "green-tea", DRINK, []),
    "hot chocolate": ("chocolate", "hot-chocolate", MILKY, ["soya"]),
    "croissant": ("pastries", "croissant", [], ["gluten", "milk"]),
    "muffin": ("muffins", "blueberry-muffin", [], ["gluten", "egg"]),
    "brownie": ("traybakes", "brownie", [], ["egg", "milk"]),
    "cookie": ("biscuits", "cookie", [], ["gluten"]),
}
MILKS = {"whole milk": ["milk"], "oat milk": ["gluten"], "almond milk": ["nuts"]}
OPTIONS = {
    "service": {"whole_order": True, "required": True, "values": ["eat in", "take away"]},
    "size": {"required": True, "values": ["small", "medium", "large"]},
    "milk": {"default": "whole milk", "values": list(MILKS), "contains": MILKS},
    "shots": {"counted": True, "max": 3, "values": ["extra shot"], "prices": {"extra shot": 0.6}},
    "syrup": {"many": True, "counted": "pump", "max": 4, "values": ["vanilla", "hazelnut"]},
    "sweetening": {"counted": True, "max": 5, "values": ["sugar"]},
}
OPTIONS["milk"]["prices"] = {"oat milk": 0.4, "almond milk": 0.4}
OPTIONS["syrup"]["prices"] = {"vanilla": 0.2, "hazelnut": 0.2}


def big_menu(file, pictured=True, categories=0):
    """Writes one and loads it. With `categories`, its items are dealt out among so many."""
    written = {"version": 2, "currency": "GBP", "options": OPTIONS, "drinks": {}, "snacks": {}}
    for place, (base, flavour) in enumerate(product(BASES, FLAVOURS)):
        category, picture, options, contains = BASES[base]
        price = 2 + place % 9 / 4
        item = {
            "category": f"shelf {place % categories + 1}" if categories else category,
            "price": {"small": price, "large": price + 0.75} if options else price,
            "options": options,
            "contains": contains + ["nuts"] * (flavour in ("almond", "maple pecan", "pistachio")),
            "tags": ["vegan"] if base == "cookie" or options == DRINK else ["sweet"],
            "recommended": place % 23 == 4,
        }
        if pictured:
            item["picture"] = str(config_file(f"pictures/{picture}.svg"))
        written["drinks" if options else "snacks"][f"{flavour} {base}"] = item
    file.write_text(json.dumps(written))
    return load_menu(file)
