"""Random menus, and the ways in which customers say and mangle their words."""

import random
import re
from collections.abc import Callable
from functools import lru_cache, partial

from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.mishearing import everyday_words, misheard, typo
from barista_dialogue.english.text import plural, split_words
from barista_dialogue.english.words import SYNONYMS, VESSELS
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.matcher import Fit, Matcher

_GROUP_NAMES = {
    "milk": ("milk", "milk options"),
    "flavour": ("syrup", "flavour", "sweetener", "sauce"),
    "topping": ("toppings", "extras", "add-ons"),
}


@lru_cache(maxsize=1)
def _sorts_in(grammar: Grammar) -> dict[str, list[str]]:
    sorts: dict[str, list[str]] = {}
    for rule, lines in grammar.rules.items():
        for item in lines[0].strip("()").split("|") if rule.startswith("sort_") else ():
            sorts.setdefault(item, []).append(rule.removeprefix("sort_"))
    return sorts


class RandomMenu:
    def __init__(self, grammar: Grammar, rng: random.Random) -> None:
        self._rng = rng
        self._draw, self._sorts = partial(grammar.expand, rng=rng), _sorts_in(grammar)
        groups = [Group("size", self._named(self._draw("stock_sizes").split(",")), required=True)]
        self._values = {"size": dict(groups[0].values)}
        for family, names in _GROUP_NAMES.items():
            values = self._stock(f"stock_{family}", rng.randint(2, 7))
            default = next(iter(values)) if family == "milk" and rng.random() < 0.7 else None
            counted = family != "milk" and rng.random() < 0.5
            unit = rng.choice(("", "pump" if family == "flavour" else "scoop")) * counted
            groups.append(
                Group(rng.choice(names), values, False, default, counted=counted, unit=unit)
            )
            self._values[family] = values
        for family in ("style", "other"):
            self._values[family] = {}
            for index in range(rng.randint(1, 3)):
                values = self._named(self._draw(f"stock_{family}").split(","))
                groups.append(Group(f"{family} type {index}", values))
                self._values[family] |= values
        if rng.random() < 0.6:
            groups.append(Group("sugar", {"sugar": (), "sweetener": ()}, counted=True))
        if rng.random() < 0.5 and "extra shot" not in self._values["other"]:
            groups.append(Group("shots", {"extra shot": ()}, counted=True))
        if rng.random() < 0.6 and "to go" not in self._values["other"]:
            groups.append(Group("service", {"eat in": (), "take away": ()}, whole_order=True))
        self._nouns = ["size", "milk", *(group.name for group in groups[2:4])]
        items: dict[str, Item] = {}
        for kind in Kind:
            stock = self._stock(f"stock_{kind.value}", rng.choice((4, 8, 8, 15, 40)))
            if kind is Kind.DRINK:
                stock |= self._named(
                    rng.sample(("latte", "espresso", "mocha", "tea", "cappuccino"), 3)
                )
            self._values[kind.value] = stock
            items |= {name: self._item(name, kind, stock[name], groups) for name in stock}
        self.matcher = Matcher(Menu(items, {group.name: group for group in groups}))

    def _item(self, name: str, kind: Kind, aliases: tuple[str, ...], groups: list[Group]) -> Item:
        rng, few = self._rng, kind is Kind.SNACK
        offered = (
            group.name
            for group in groups
            if not (group.whole_order or (few and group.name in self._nouns[:3]))
            and rng.random() < (0.3 if few else 0.8)
        )
        nouns = [sort for sort in self._sorts.get(name, ()) if "_" not in sort]
        category = plural(rng.choice(nouns)) if nouns and rng.random() < 0.3 else None
        return Item(name, kind, aliases, tuple(offered), category=category)

    def sorts(self, item: str) -> list[str]:
        """What else a customer may call an item. "cold_one" stands for "the cold one"."""
        kind = "drink" if self.matcher.menu.items[item].kind is Kind.DRINK else "food"
        return [kind, item.rpartition(" ")[2], *self._sorts.get(item, ()) * 2]

    def words(self) -> dict[str, Callable[[], str]]:
        """The grammar's references to the menu."""
        rng, say = self._rng, self._say
        return {
            **{family: partial(say, family) for family in self._values},
            "drinks": lambda: say("drink", several=True),
            "snacks": lambda: say("snack", several=True),
            "any_item": lambda: say(rng.choice(("drink", "drink", "snack"))),
            "vessel": self._vessel,
            "item_kind": self._item_kind,
            "word": self._any_word,
            "espresso": lambda: "espresso",
            "group": lambda: rng.choice(self._nouns),
            "groups": lambda: plural(rng.choice(self._nouns)),
            "off_item": lambda: self._lacking("stock_drink", "stock_snack"),
            "off_items": lambda: plural(self._lacking("stock_drink", "stock_snack")),
            "off_option": lambda: self._lacking("stock_milk", "stock_milk", "stock_flavour"),
        }

    def _item_kind(self) -> str:
        """What tells an item from its like: the "blueberry" of a blueberry muffin."""
        names = [name for name in self.matcher.menu.items if " " in name] or ["latte "]
        return self._rng.choice(names).rpartition(" ")[0]

    def _vessel(self) -> str:
        """On some menus it is the size: "a pot of tea"."""
        own = sorted(VESSELS.intersection(self._values["size"]))
        return self._rng.choice(own or sorted(VESSELS))

    def _any_word(self) -> str:
        """An everyday word that is nothing on a menu, so that unknown words are no surprise."""
        while True:
            word = self._rng.choice(everyday_words())
            if not self.matcher.exact(split_words(word)):
                return word

    def _stock(self, rule: str, count: int) -> dict[str, tuple[str, ...]]:
        return self._named([self._draw(rule) for _ in range(count)])

    @staticmethod
    def _named(entries: list[str]) -> dict[str, tuple[str, ...]]:
        return {name: (*aliases,) for name, *aliases in (entry.split("/") for entry in entries)}

    def _say(self, family: str, several: bool = False) -> str:
        rng = self._rng
        name = rng.choice(list(self._values[family]))
        words = rng.choice((name, name, *self._values[family][name])).split()
        chance = rng.random()
        if family == "size" and name[0].isdecimal() and chance < 0.3:
            words = words[:1]
        elif chance < 0.05 and name in SYNONYMS:
            words = rng.choice(SYNONYMS[name]).split()
        elif chance < 0.12 and len(words) > 1 and family in ("drink", "snack", "milk"):
            words = words[:-1] if family == "milk" or rng.random() < 0.3 else words[-1:]
        elif chance < 0.16 and len(words) > 1 and family in ("drink", "snack"):
            words = [words[-1], *["of"] * rng.randint(0, 1), *words[:-1]]
        elif chance > 0.96:
            words = [typo(word, rng) if word is max(words, key=len) else word for word in words]
        elif chance > 0.91:
            words = [misheard(word, rng) if rng.random() < 0.7 else word for word in words]
        return plural(" ".join(words)) if several else " ".join(words)

    def _lacking(self, *rules: str) -> str:
        """Something from the stock that this menu's own words do not add up to."""
        while True:
            name = re.sub(r"/.*", "", self._draw(self._rng.choice(rules)))
            words = split_words(name)
            found = [m for m in self.matcher.find(words) if m.fit is Fit.EXACT or m.start == 0]
            if (
                sum(mention.end - mention.start for mention in found) < len(words)
                and " of " not in name
            ):
                return name
