"""Advises up to three items that fit and are on sale, from the menu's facts alone."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from barista_dialogue.dialogue.ordering import unavailable
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.criteria import Form, Rank, Trait, examine, lowest_price
from barista_dialogue.domain.editing import with_value
from barista_dialogue.domain.interpretation import Query
from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Choice, Line
from barista_dialogue.domain.preferences import suiting

MOST_ADVISED = 3
_BY_PRICE = (Rank.CHEAP, Rank.CHEAPEST, Rank.DEAREST)


def advise(visit: Visit, query: Query) -> Query:
    """Answer, and return the query with the items that were named and any option they need."""
    menu, criteria = visit.menu, query.criteria
    scope = [item for item in _scope(menu, query) if not _holds_avoided(visit, item)]
    on_sale = [item for item in scope if _can_be_had(visit, item)]
    prices = {item.name: lowest_price(menu, item.name) for item in on_sale}
    priced = criteria.below is not None or criteria.rank in _BY_PRICE
    pool = [item for item in on_sale if not priced or _within(prices[item.name], criteria.below)]
    fits = [item for item in pool if _verdict(visit, item, query.traits)]
    remedy = None
    if not fits:
        remedy, fits = _with_remedy(visit, pool, query.traits)
    if not fits:
        _tell_none(visit, query, scope, pool, priced and None in prices.values())
        return replace(query, items=(), options=())
    fits = _ranked(visit, _known_free(visit, fits), query, prices)
    names = tuple(item.name for item in fits[:MOST_ADVISED])
    if remedy:
        _say(visit, "advise_with", names, about=remedy.value or "")
    elif priced:
        for name in names:
            entry = criteria.rank.value if criteria.rank in _BY_PRICE[1:] and not fits[1:] else ""
            entry = f"advise_{entry or 'price'}{'_from' * _varies(menu, name)}"
            _say(visit, entry, (name,), total=menu.written(prices[name]))
    elif criteria.rank is Rank.RECOMMENDED and all(menu.items[n].recommended for n in names):
        _say(visit, "advise_recommended", names)
    else:
        entry = "advise_diet" if any(trait.dietary for trait in query.traits) else ""
        left = len(fits) - len(names) if query.traits or criteria.among else 0
        _say(visit, entry, names, number=str(left or ""))
    return replace(query, items=names, options=(remedy,) if remedy else ())


def compare(visit: Visit, query: Query) -> None:
    """Tell each item's description, its qualities and its price."""
    menu = visit.menu
    items = [menu.items[name] for name in query.items[:MOST_ADVISED]]
    qualities = {tag for trait in query.traits if not trait.dietary for tag in trait.tags}
    for item in items:
        tags = ", ".join(tag for tag in item.tags if tag in qualities)
        about = "; ".join(filter(None, (item.description.rstrip("."), tags)))
        details = {"item": item.name, "about": about}
        details["total"] = menu.written(lowest_price(menu, item.name))
        entry = f"tell_difference{'_from' * _varies(menu, item.name)}"
        visit.tell(Act(Move.TELL_ITEM, details=details, entry=entry))
        if not item.on_sale:
            visit.tell(unavailable(menu, item.name))


def as_it_comes(visit: Visit, name: str) -> Line:
    """The line that this customer would get by naming the item: with their standing wishes."""
    line = Line(name, visit.menu.items[name].kind)
    for wish in suiting(visit.preferences, name, visit.menu):
        if wish.value:
            line = with_value(line, visit.menu.groups[wish.group], wish.value)
    return line


def _say(visit: Visit, entry: str, names: tuple[str, ...] = (), **details: str) -> None:
    visit.tell(Act(Move.ADVISE, choices=names, details=details, entry=entry))


def _scope(menu: Menu, query: Query) -> list[Item]:
    criteria = query.criteria
    names = menu.items if criteria.among is None else criteria.among
    items = (menu.items[name] for name in names if name not in criteria.besides)
    return [item for item in items if criteria.kind in (None, item.kind)]


def _can_be_had(visit: Visit, item: Item) -> bool:
    """As it comes: what is known of an item is known of it with its defaults."""
    return item.on_sale and not visit.menu.lacks(as_it_comes(visit, item.name))


def _holds_avoided(visit: Visit, item: Item) -> bool:
    line = as_it_comes(visit, item.name)
    return any(examine(visit.menu, line, thing).holds is False for thing in visit.diet.avoided)


def _known_free(visit: Visit, fits: list[Item]) -> list[Item]:
    """Those that the menu clears of each avoided allergen. If none, it says so."""
    allergens = [thing for thing in visit.diet.avoided if thing.allergen]
    if free := [item for item in fits if _verdict(visit, item, allergens)]:
        return free
    unknown = next(one for one in allergens if not all(_verdict(visit, i, [one]) for i in fits))
    _say(visit, "menu_silent_without", about=unknown.words)
    return fits


def _within(price: Decimal | None, below: Decimal | None) -> bool:
    return price is not None and (below is None or price < below)


def _varies(menu: Menu, name: str) -> bool:
    """Whether its price depends on something that has to be chosen."""
    groups = (g for g in menu.groups_of(name) if g.required or g.name == menu.items[name].priced_by)
    return any(len({group.prices.get(v, 0) for v in group.available}) > 1 for group in groups)


def _verdict(visit: Visit, item: Item, traits: Sequence[Trait]) -> bool | None:
    """Whether it has all the traits. None if the menu neither says so nor rules one out."""
    line, holds = as_it_comes(visit, item.name), []
    for trait in traits:
        named = trait.form is Form.WITH and not trait.allergen and item.name in trait.hinted
        known = examine(visit.menu, line, trait).holds
        holds.append(True if known is None and named else known)
    return False if False in holds else None if None in holds else True


def _with_remedy(
    visit: Visit, pool: list[Item], traits: Sequence[Trait]
) -> tuple[Choice | None, list[Item]]:
    """An option that gives what was asked for, such as decaf, and the items that offer it."""
    menu = visit.menu
    for trait in traits:
        others = [other for other in traits if other is not trait]
        for remedy in trait.remedies if trait.form in (Form.IS, Form.WITHOUT) else ():
            fits = [
                item
                for item in pool
                if any(remedy.value in group.available for group in menu.groups_of(item.name))
                and _verdict(visit, item, others)
            ]
            if fits and not menu.groups[remedy.group].contains.get(remedy.value or ""):
                return remedy, fits
    return None, []


def _ranked(
    visit: Visit, fits: list[Item], query: Query, prices: dict[str, Decimal | None]
) -> list[Item]:
    rank = query.criteria.rank
    tags = {tag for trait in query.traits if trait.form is not Form.IS_NOT for tag in trait.tags}
    contrary = {
        tag for trait in query.traits if trait.form is Form.IS_NOT for tag in trait.contrary
    }
    fits = sorted(fits, key=lambda item: (not item.recommended, tags.isdisjoint(item.tags)))
    fits.sort(key=lambda item: contrary.isdisjoint(item.tags))  # "Not too strong" is mild first.
    if rank is Rank.RECOMMENDED and not query.traits:
        if not fits[0].recommended:
            _say(visit, "no_recommendation")
        return [item for item in fits if item.recommended] or fits
    if rank in _BY_PRICE:
        fits.sort(key=lambda item: prices[item.name] or 0, reverse=rank is Rank.DEAREST)
    if rank in (Rank.CHEAPEST, Rank.DEAREST):
        return [item for item in fits if prices[item.name] == prices[fits[0].name]]
    return fits


def _tell_none(
    visit: Visit, query: Query, scope: list[Item], pool: list[Item], unpriced: bool
) -> None:
    """Say why there is nothing to advise."""
    menu = visit.menu
    open_items = [item for item in pool if _verdict(visit, item, query.traits) is None]
    unknown = [
        trait
        for trait in query.traits
        if any(_verdict(visit, item, [trait]) is None for item in open_items)
        and not any(_verdict(visit, item, [trait]) for item in menu.items.values())
    ]
    doubtful = [
        trait
        for trait in query.traits
        if trait.dietary and any(_verdict(visit, item, [trait]) is None for item in open_items)
    ]
    below, gone = query.criteria.below, [item for item in scope if not _can_be_had(visit, item)]
    gone = [item for item in gone if below is None or _within(item.price, below)]
    if any(_verdict(visit, item, query.traits) for item in gone):
        _say(visit, "none_on_sale")
    elif unknown or (doubtful and not query.criteria.besides):
        trait = (unknown or doubtful)[0]
        form = Form.IS if trait.form in (Form.DIET, Form.IS_NOT) else trait.form
        _say(visit, f"menu_silent_{form.value}", about=trait.words)
        if any(trait.allergen for trait in (*unknown, *doubtful)):
            visit.call_staff("allergy", Move.STAFF_CALLED)
    elif unpriced:
        visit.remark(Move.NO_PRICE)
    else:
        _say(visit, "nothing_else_fits" if query.criteria.besides else "nothing_fits")
