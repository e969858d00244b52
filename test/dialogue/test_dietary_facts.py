"""On random menus, all that the robot says of diet is true, and all that it advises fits.

The truth is worked out here from what each menu was made of, with none of the product's tables.
"""

import json
import random
from collections import Counter

import pytest
from cafe import FLOW, PHRASEBOOK, Cafe, menu_from, said

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.counter import Counter as Till
from barista_dialogue.domain.acts import Move
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import load_interpreter

SPELLINGS = {
    "milk": ["milk", "Dairy", "lactose"],
    "egg": ["egg", "Eggs"],
    "nuts": ["nuts", "walnuts", "pecan"],
    "gluten": ["gluten", "wheat"],
    "soya": ["soya", "soy"],
    "meat": ["meat", "bacon"],
}
MEANS = {word.lower(): thing for thing, words in SPELLINGS.items() for word in words}
FREE_TAGS = {"dairy free": "milk", "Gluten-free": "gluten", "nut free": "nuts"}
ANIMAL = {"milk", "egg", "meat"}
TASTES = ["sweet", "strong", "zingy"]
BY_NAME = {"sweet": ["mocha", "brownie", "muffin"], "strong": ["cortado"]}
"""What has a taste on a menu that gives no item its tag."""
DRINKS, SNACKS = ["latte", "mocha", "cortado", "rooibos"], ["scone", "brownie", "bagel", "muffin"]
BASES = ["amber blend", "indigo blend", "scarlet blend"]


def some(rng, pool, chance):
    return [one for one in pool if rng.random() < chance]


def written(rng, chance):
    """What a café lists, or None if it does not know."""
    things = [rng.choice(SPELLINGS[thing]) for thing in some(rng, SPELLINGS, chance)]
    return None if rng.random() < 0.25 else things


class World:
    def __init__(self, rng, path):
        self.bases = {base: written(rng, 0.25) for base in BASES}
        self.items = {
            name: {
                "price": rng.randrange(150, 500, 10) / 100,
                "tags": some(rng, [*TASTES, "vegan", *FREE_TAGS], 0.3),
                "contains": written(rng, 0.3),
                "recommended": rng.random() < 0.3,
                "sold_out": rng.random() < 0.2,
                "options": ["base"] * (name in DRINKS),
                "defaults": {"base": rng.choice(BASES)} if name in DRINKS[:2] else {},
            }
            for name in DRINKS + SNACKS
        }
        menu = {
            "version": 2,
            "currency": "GBP",
            "options": {"base": {"values": BASES, "contains": self.bases}},
            "drinks": {name: self.items[name] for name in DRINKS},
            "snacks": {name: self.items[name] for name in SNACKS},
        }
        path.write_text(json.dumps(menu))
        self.menu = load_menu(path)

    def lists(self, name, base):
        item = self.items[name]
        base = base or item["defaults"].get("base")
        return [item["contains"], *([self.bases[base]] if base else [])]

    def has(self, name, base=None):
        return {MEANS[word.lower()] for words in self.lists(name, base) for word in words or ()}

    def tag_holds(self, name, base, tags):
        added = base and base != self.items[name]["defaults"].get("base")
        known = not added or self.bases[base] is not None
        return known and any(tag in self.items[name]["tags"] for tag in tags)

    def lacks(self, name, thing, base=None):
        tags = [tag for tag, freed in FREE_TAGS.items() if freed == thing]
        complete = None not in self.lists(name, base)
        return thing not in self.has(name, base) and (complete or self.tag_holds(name, base, tags))

    def is_vegan(self, name, base=None):
        return self.tag_holds(name, base, ["vegan"]) and not ANIMAL & self.has(name, base)


def ask_of_contents(rng, world, till):
    name = rng.choice([name for name, item in world.items.items() if not item["sold_out"]])
    base = rng.choice([None, *BASES]) if name in DRINKS else None
    subject = f"the {name}" + (f" with {base}" if base else "")
    if rng.random() < 0.5:
        till.hear(subject.replace("the", "a"))
        subject = "it"
    before, thing = till.conversation.visit.order, rng.choice([*[*SPELLINGS][:-1], "vegan", "kiwi"])
    word = rng.choice(SPELLINGS.get(thing, [thing]))
    forms = [f"is there {word} in {subject}", f"Does {subject} contain any {word}?"]
    reply = till.hear(f"is {subject} vegan" if thing == "vegan" else rng.choice(forms))
    has = world.has(name, base)
    if thing == "vegan":
        truth = "is" if world.is_vegan(name, base) else "is_not" if ANIMAL & has else "unsaid"
    elif thing != "kiwi" and world.lacks(name, thing, base):
        truth = "lists_none"
    else:
        truth = "contains" if thing in has else "contents_unknown"
    assert said(reply)[0] == f"item_{truth}", reply.text
    listed = {word.lower() for words in world.lists(name, base) for word in words or ()}
    assert set(reply.acts[0].choices) <= listed
    assert bool(till.staff_call) == (truth == "contents_unknown" and thing != "kiwi")
    assert till.conversation.visit.order == before and "safe" not in reply.text
    return truth


def ask_for_advice(rng, world, till):
    taste, thing, pounds = rng.choice(TASTES), rng.choice([*SPELLINGS][:-1]), rng.randint(2, 4)
    tagged = [name for name, item in world.items.items() if taste in item["tags"]]
    demands = {
        taste: lambda name: name in (tagged or BY_NAME.get(taste, ())),
        "vegan": world.is_vegan,
        "to eat": lambda name: name in SNACKS,
        f"without {rng.choice(SPELLINGS[thing])}": lambda name: world.lacks(name, thing),
        f"under {pounds} pounds": lambda name: world.items[name]["price"] < pounds,
    }
    chosen = some(rng, demands, 0.3) or [taste]
    reply = till.hear(" ".join([rng.choice(["something", "have you got anything"]), *chosen]))
    advised = [name for act in reply.acts if act.move is Move.ADVISE for name in act.choices]
    on_sale = [name for name, item in world.items.items() if not item["sold_out"]]
    fits = [name for name in on_sale if all(demands[words](name) for words in chosen)]
    assert set(advised) <= set(fits) and len(advised) == min(len(fits), 3), (chosen, reply.text)
    first = sorted((world.items[name]["recommended"] for name in fits), reverse=True)[:3]
    assert [world.items[name]["recommended"] for name in advised] == first
    assert not till.conversation.visit.order and not (advised and till.staff_call)
    return "advice" if advised else "nothing"


@pytest.mark.sweep
@pytest.mark.parametrize(("model", "menus"), [("rules", 16), ("hybrid", 4)])
def test_it_says_only_what_the_menu_holds(model, menus, tmp_path):
    outcomes, store = Counter(), Store("sqlite://")
    for seed in range(menus):
        rng = random.Random(f"{model} {seed}")
        world = World(rng, tmp_path / "menu.yaml")
        interpreter = load_interpreter(model, world.menu, "cpu")
        till = Till(Conversation(world.menu, FLOW, PHRASEBOOK, interpreter), store)
        for _ in range(60):
            till.arrive()
            outcomes[rng.choice([ask_of_contents, ask_for_advice])(rng, world, till)] += 1
    assert len(outcomes) >= 7, outcomes


PARTLY_LISTED = menu_from("""
version: 2
options:
  size: {values: [bambino, large]}
  temperature: {values: [hot, iced]}
  extras: {many: true, values: [extra shot, sugar, sprinkles]}
  syrup: {values: [caramel, hazelnut, vanilla], contains: {hazelnut: nuts, vanilla: []}}
  sauce: {values: [mild, brown]}
drinks:
  americano: {options: [size, temperature, extras, syrup], contains: []}
snacks:
  bap: {options: sauce, contains: [gluten, bacon]}
  trifle: {contains: [sponge, sugar]}
""")


@pytest.mark.parametrize(
    ("subject", "known"),
    [
        ("a bambino iced americano with an extra shot and sugar", True),
        ("an americano with vanilla", True),
        ("a bap", True),
        ("an americano with caramel", False),
        ("an americano with sprinkles", False),
        ("a bap with mild sauce", False),
        ("a trifle", False),
    ],
)
def test_what_the_menu_passes_over_is_unknown_unless_it_is_a_way_of_serving(subject, known):
    cafe = Cafe("rules", "sqlite://", menu=PARTLY_LISTED)
    reply = cafe.say(f"{subject} | is there egg in it?")
    assert said(reply)[0] == ("item_lists_none" if known else "item_contents_unknown")
    assert bool(cafe.staff_call) is not known
