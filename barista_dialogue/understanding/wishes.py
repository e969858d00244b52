"""Reads the words of a standing wish: which options, and for which items."""

from dataclasses import dataclass, field, replace

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.domain.preferences import as_it_comes
from barista_dialogue.english import ordering
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import CAFE_WORDS, FAMILIES, JOINTS
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.units import Unit

_SORTS = {"coffee": FAMILIES[0] | FAMILIES[1], "tea": FAMILIES[2]}
"""For a menu that has no such category."""


@dataclass
class _Clause:
    wishes: list[Choice] = field(default_factory=list)
    within: list[str] = field(default_factory=list)
    excepts: bool = False


def wishes_in(units: list[Unit], menu: Menu) -> tuple[Choice, ...]:
    """None at all if they are for something that the menu lacks. Those for every item lead."""
    clauses, refusing = [_Clause()], False
    for place, unit in enumerate(units):
        if unit.text in JOINTS | ordering.EXCEPT:
            clauses.append(_Clause())
        refusing = unit.text in ordering.NEVER or (refusing and unit.text not in JOINTS)
        clause = clauses[-1]
        clause.excepts |= refusing or unit.text in ordering.EXCEPT
        names = _named(units, place, menu)
        if names is None:
            return ()
        clause.within += names
        if not (names or _describes(units, place)):
            clause.wishes += _wished(unit, refusing, menu)
    wishes = [wish for clause in _joined(clauses, menu) for wish in _of_clause(clause, menu)]
    chosen = {(wish.group, wish.within) for wish in wishes if wish.value}
    wishes = [wish for wish in wishes if wish.value or (wish.group, wish.within) not in chosen]
    return tuple(sorted(wishes, key=lambda wish: bool(wish.within)))


def is_scope(units: list[Unit], place: int) -> bool:
    """Whether an item is what a wish is for, and no order: "my tea", "oat milk in a latte"."""
    before = [unit for unit in units[:place] if unit.text not in ("a", "an", "the")]
    after_option = before[1:] and before[-1].text in ("in", "on") and before[-2].groups
    return bool(after_option) or (place > 0 and units[place - 1].text == "my")


def _named(units: list[Unit], place: int, menu: Menu) -> tuple[str, ...] | None:
    """The category or the items that begin here. None for a thing that the menu lacks."""
    unit, mention = units[place], units[place].mention
    if ordering.BEFORE_SCOPE.isdisjoint(one.text for one in units[max(place - 2, 0) : place]):
        return ()
    said = " ".join(one.text for one in units[place:])
    for name, aliases in menu.categories.items():
        forms = (" ".join(plain_words(one)).removesuffix("s") for one in (name, *aliases))
        whole = (form for form in forms if len(form) >= len(unit.text) - 1)
        if any(f"{said} ".startswith((f"{form} ", f"{form}s ")) for form in whole):
            return (name,)
    exact, word = mention and mention.fit is Fit.EXACT, unit.text.removesuffix("s")
    if word in _SORTS and not exact:
        drinks = (name for name, item in menu.items.items() if item.kind == "drink")
        sort = [name for name in drinks if _SORTS[word].intersection(plain_words(name))]
        teas = _SORTS["tea"] if word == "coffee" else frozenset()  # A chai latte is no coffee.
        return tuple(name for name in sort if teas.isdisjoint(plain_words(name))) or None
    if mention and mention.fit is not Fit.SOUND_ALIKE:
        is_option = mention.options and not (mention.items and units[place - 1].text == "my")
        return () if is_option else mention.items
    return None if word in CAFE_WORDS and units[place - 1].text == "my" else ()


def _describes(units: list[Unit], place: int) -> bool:
    """True of the "hot" in "in my hot drinks"."""
    return [unit.text for unit in units[max(place - 2, 0) : place]] == ["in", "my"]


def _wished(unit: Unit, refusing: bool, menu: Menu) -> list[Choice]:
    mention = unit.mention
    if not (mention and mention.options and mention.fit in (Fit.EXACT, Fit.MISSPELT)):
        return []
    choice = mention.options[0]
    # "Never soy" does not say which milk, and is not "never any milk".
    unclear = (choice.value and menu.ordinary(choice.group)) if refusing else not choice.value
    if unclear or menu.groups[choice.group].whole_order:
        return []
    return [Choice(choice.group) if refusing else replace(choice, more=0)]


def _joined(clauses: list[_Clause], menu: Menu) -> list[_Clause]:
    """Each clause that has wishes, with what its neighbours say that they are for."""
    clauses = [clause for clause in clauses if clause.wishes or clause.within]

    def nearest(place: int, among: list[int]) -> _Clause:
        return clauses[min(among, key=lambda other: abs(other - place))]

    wishing = [place for place, clause in enumerate(clauses) if clause.wishes]
    exceptions = []
    for place, clause in enumerate(clauses if wishing else ()):
        if not clause.wishes and clause.excepts:
            groups = dict.fromkeys(wish.group for wish in nearest(place, wishing).wishes)
            exceptions.append(_Clause([as_it_comes(g, tuple(clause.within), menu) for g in groups]))
        elif not clause.wishes:
            nearest(place, wishing).within += clause.within
    scoped = [place for place in wishing if clauses[place].within]
    for place in set(wishing).difference(scoped) if scoped else ():
        # "Oat milk and sugar in my tea" is all for the tea. "Oat milk, but soy in my tea" is not.
        clause, other = clauses[place], nearest(place, scoped)
        rivals = {wish.group for wish in other.wishes if not menu.groups[wish.group].many}
        if rivals.isdisjoint(wish.group for wish in clause.wishes):
            clause.within = other.within
    return [*(clauses[place] for place in wishing), *exceptions]


def _of_clause(clause: _Clause, menu: Menu) -> list[Choice]:
    """In "oat milk with my croissant", the croissant is no scope, for it takes no milk."""

    def within(group: str) -> tuple[str, ...]:
        takers = [item for item in menu.items.values() if group in item.options]
        known = {name for item in takers for name in (item.name, item.category)}
        return tuple(name for name in dict.fromkeys(clause.within) if name in known)

    return [replace(wish, within=wish.within or within(wish.group)) for wish in clause.wishes]
