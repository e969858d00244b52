"""Looks up what a quality, a diet or a thing comes to among one menu's tags and contents."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from barista_dialogue.domain.criteria import Form, Trait
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import advice, contents
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FUNCTION_WORDS

_Words = Sequence[str]


def trait_of(words: str, form: Form, menu: Menu) -> Trait:
    """Whatever `form` it was asked in, "vegan" is a diet and "nut free" is about a thing."""
    said = plain_words(words)
    if diet := contents.DIET_NAMES.get(" ".join(said)):
        return _diet(diet, menu)
    if len(said) == 2 and said[1] == "free":
        return _thing(said[0], Form.WITHOUT, menu)
    if form in (Form.WITH, Form.WITHOUT):
        return _thing(" ".join(said), form, menu)
    return _quality(" ".join(said), Form.IS if form is Form.DIET else form, menu)


def things_named(words: _Words, menu: Menu) -> tuple[Trait, ...]:
    """The allergens among the words, and any other thing that the menu lists."""
    listed = {
        contents.singular(word) for thing in listed_things(menu) for word in plain_words(thing)
    }
    named = [
        word
        for word in contents.foods_in(words)
        if word not in FUNCTION_WORDS
        and (contents.allergen_of(word) or contents.singular(word) in listed | {"caffeine"})
    ]
    return tuple(_thing(word, Form.WITHOUT, menu) for word in dict.fromkeys(named))


def tags_of(menu: Menu) -> list[str]:
    return list(dict.fromkeys(tag for item in menu.items.values() for tag in item.tags))


def is_dietary(tag: str) -> bool:
    """Whether an option could make the tag untrue."""
    words = plain_words(tag)
    named = any(word in contents.DIET_NAMES or contents.allergen_of(word) for word in words)
    return named or bool(contents.freed_of(words)) or "free" in words


def is_known(trait: Trait) -> bool:
    """Whether it is a quality of which the menu says anything."""
    return not trait.dietary and bool(trait.tags or trait.contrary or trait.hinted)


def listed_things(menu: Menu) -> list[str]:
    within = [item.contains or () for item in menu.items.values()]
    within += [things for group in menu.groups.values() for things in group.contains.values()]
    return list(dict.fromkeys(thing for things in within for thing in things))


def _those(names: Iterable[str], test: Callable[[_Words], object]) -> tuple[str, ...]:
    return tuple(name for name in names if test(plain_words(name)))


def _values(menu: Menu) -> list[str]:
    return [value for group in menu.groups.values() for value in group.values]


def _choices(menu: Menu, words: frozenset[str]) -> tuple[Choice, ...]:
    return tuple(
        Choice(group.name, value)
        for group in menu.groups.values()
        for value in _those(group.values, words.issuperset)
    )


def _holding(trait: Trait, meant: frozenset[str], menu: Menu) -> Trait:
    """With all on the menu that is, or may be, one of these things."""

    def has(words: _Words) -> bool:
        return not meant.isdisjoint(contents.things_in(words))

    doubtful = set(_those(tags_of(menu), has))
    tagged = [item.name for item in menu.items.values() if doubtful.intersection(item.tags)]
    itself = _those(_values(menu), lambda words: contents.singular(" ".join(words)) in meant)
    things = (*_those(listed_things(menu), has), *(v for v in itself if "shot" not in v))
    hinted = (*_those((*menu.items, *_values(menu)), has), *tagged)
    if trait.allergen or trait.form is Form.DIET:
        vague = set(_those(listed_things(menu), contents.may_hide_allergens))
        lists = [(item.name, item.contains or ()) for item in menu.items.values()]
        lists += [entry for group in menu.groups.values() for entry in group.contains.items()]
        hinted += tuple(name for name, within in lists if vague.intersection(within))
    return replace(trait, things=tuple(dict.fromkeys(things)), hinted=hinted)


def _diet(name: str, menu: Menu) -> Trait:
    tags = _those(tags_of(menu), lambda words: name in contents.suits(words))
    contrary = _those(tags_of(menu), lambda words: words in (("not", name), ("non", name)))
    return _holding(Trait(name, Form.DIET, False, tags, contrary), contents.DIETS[name], menu)


def _thing(words: str, form: Form, menu: Menu) -> Trait:
    words = contents.CONDITIONS.get(words.removesuffix("s"), words)
    allergen, meant = contents.allergen_of(words), contents.meant_by(words)
    own = {allergen, contents.singular(words)}
    tags = _those(tags_of(menu), lambda tag: own & contents.freed_of(tag))
    saying = {(contents.singular(words),), *([("caffeinated",)] if "caffeine" in own else [])}
    contrary = _those(
        tags_of(menu),
        lambda tag: tuple(contents.singular(w) for w in tag if w != "contains") in saying,
    )
    remedies = _choices(menu, contents.DECAF) if "caffeine" in own else ()
    trait = Trait(words, form, bool(allergen), tags, contrary, remedies=remedies)
    trait = _holding(trait, meant, menu)
    if allergen:
        return trait
    wanted = set(map(contents.singular, words.split()))
    described = (
        item.name
        for item in menu.items.values()
        if wanted <= contents.things_in(plain_words(item.description))
    )
    return replace(trait, hinted=(*trait.hinted, *described))


def _quality(words: str, form: Form, menu: Menu) -> Trait:
    name = next((name for name, forms in advice.QUALITIES.items() if words in forms), words)
    if form is Form.IS and {name, words} <= set(tags_of(menu)):
        name = words  # This café tells salty from savoury.

    def tags(quality: str) -> tuple[str, ...]:
        forms = {form.removesuffix("s") for form in advice.QUALITIES.get(quality, (quality,))}
        idle = ("for", "friendly", "good")
        return _those(
            tags_of(menu),
            lambda tag: {" ".join(said).removesuffix("s") for said in _forms(tag, idle)} & forms,
        )

    def shown(quality: str) -> list[str]:
        signs = advice.SHOWN_BY.get(quality, frozenset())
        return [
            item.name
            for item in menu.items.values()
            if signs.intersection(plain_words(f"{item.name} {item.category or ''}"))
        ]

    # An iced latte is not hot, though a latte is.
    hinted = [item for item in shown(name) if name != "hot" or item not in shown("cold")]
    hinted += [] if tags(name) else _suggesting(name, menu)
    remedies = _choices(menu, advice.MADE_SO_BY.get(name, frozenset()))
    contrary = tags(advice.OPPOSITES[name]) if name in advice.OPPOSITES else ()
    return Trait(
        name, form, False, tags(name), contrary, (), tuple(dict.fromkeys(hinted)), remedies
    )


def _suggesting(quality: str, menu: Menu) -> list[str]:
    """By their names, or else by all that the menu says of them. What has nuts is nutty."""
    stems = {quality[:-1], quality[:-2], f"{quality[:-1]}e"} if quality.endswith("y") else set()
    signs = advice.SUGGESTED_BY.get(quality) or stems & contents.INGREDIENTS
    said = {item.name: f"{item.name} {item.category or ''}" for item in menu.items.values()}
    told = {
        item.name: " ".join((item.description, *item.tags, *(item.contains or ())))
        for item in menu.items.values()
    }
    for words in (said, told):
        if found := [
            n for n in words if signs & set(map(contents.singular, plain_words(words[n])))
        ]:
            return found
    return []


def _forms(tag: _Words, idle: _Words) -> tuple[_Words, _Words]:
    return tag, [word for word in tag if word not in idle]
