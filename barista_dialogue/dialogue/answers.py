"""Answers to the customer's questions. Each is an aside, after which the robot asks again."""

from collections import Counter
from dataclasses import replace

from barista_dialogue.dialogue import advice, diet
from barista_dialogue.dialogue.disclosure import NAME_ALONE, tell_last_order
from barista_dialogue.dialogue.ordering import unavailable
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import MOST_CHOICES, READ_BACKS, Act, Expects, Move
from barista_dialogue.domain.criteria import Criteria
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import (
    TAKES_BACK,
    About,
    Intent,
    Interpretation,
    Query,
    YesNo,
)
from barista_dialogue.domain.order import Choice, Kind, Order

_MOVES_ON = TAKES_BACK | {Intent.DONE, Intent.USUAL, Intent.NOT_ME}


def answer_queries(visit: Visit, heard: Interpretation, before: Order) -> None:
    """`before` is the order as it was before this turn's edits."""
    if visit.topic and _ends_topic(visit, heard, before):
        visit.topic = None
    for query in heard.queries:
        named = query.items or query.options or query.words
        if query.about is About.ADVICE:
            _set_topic(visit, advice.advise(visit, query))
        elif query.about is About.CONTENTS:
            _set_topic(visit, diet.answer(visit, query))
        elif query.about is About.DIFFERENCE and query.items:
            advice.compare(visit, query)
            _set_topic(visit, replace(query, items=query.items[: advice.MOST_ADVISED]))
        elif query.about in (About.MENU, About.PRICE) and named:
            _set_topic(visit, _tell_of(visit, query))
        else:
            _answer(visit, query)


def _ends_topic(visit: Visit, heard: Interpretation, before: Order) -> bool:
    """An aside does not end it. Advice also outlasts "which one?" and the choice of a size."""
    if heard.intents & _MOVES_ON or heard.answer is YesNo.NO:
        return True
    if visit.topic and visit.topic.about in (About.ADVICE, About.DIFFERENCE):
        cups = [
            Counter(o.item for o in x for _ in range(o.quantity)) for x in (before, visit.order)
        ]
        return cups[0] != cups[1] or heard.agrees()
    return heard.orders or heard.answer is YesNo.YES


def _set_topic(visit: Visit, query: Query) -> None:
    """After a question about one item, "the second one" is still the last list's second."""
    earlier = visit.topic.listed if visit.topic else ()
    within = len(query.items) == 1 and len(earlier) > 1
    visit.topic = replace(query, listed=earlier if within else query.items)


def _answer(visit: Visit, query: Query) -> None:
    number = visit.placement.number
    match query.about:
        case About.MENU if visit.diet.avoided and visit.expects is not Expects.OPTION:
            wish = Query(About.ADVICE, criteria=Criteria(kind=query.kind))
            _set_topic(visit, advice.advise(visit, wish))
        case About.MENU:
            visit.topic = query
            _tell_menu(visit, query.kind)
        case About.PRICE:
            _tell_price(visit, visit.order or visit.usual)
        case About.RECIPE:
            visit.call_staff("allergy", Move.ALLERGY)
        case About.NUMBER if number and visit.placement.announced:
            visit.remark(Move.TELL_NUMBER, number=str(number))
        case About.ORDER | About.NUMBER if not visit.agenda.has_asked(*READ_BACKS):
            visit.remark(Move.TELL_ORDER if visit.order else Move.NOTHING_ORDERED, visit.order)
        case About.CANCELLING:
            visit.topic = query
            visit.remark(Move.ORDER_STANDS if visit.order else Move.NOTHING_ORDERED)
        case About.PROFILE:
            _tell_profile(visit)
        case About.USUAL:
            _tell_usual(visit)
        case About.LAST_ORDER:
            visit.topic = query
            tell_last_order(visit)
        case About.PRIVACY:
            visit.remark(Move.TELL_PRIVACY)


def _tell_usual(visit: Visit) -> None:
    if not visit.usual:
        visit.remark(Move.NO_USUAL)
    elif visit.order or visit.expects is not Expects.USUAL:  # There the question tells it.
        visit.tell(Act(Move.TELL_PROFILE, visit.usual, entry="tell_usual"))
    else:
        visit.due.unscripted = True
    if wishes := visit.listed_preferences:
        visit.tell(Act(Move.TELL_PREFERENCES, options=wishes))


def _tell_profile(visit: Visit) -> None:
    """All that is stored. Of an alert it says only that there is one."""
    if visit.alert:
        visit.tell(Act(Move.TELL_PRIVACY, entry="tell_alert_kept"))
    if visit.identity.only_named:
        visit.tell(NAME_ALONE)
        return
    if (customer := visit.identity.customer) is None:
        entry = "tell_no_record" if visit.alert or not visit.identity.face else ""
        visit.tell(Act(Move.TELL_NO_PROFILE, entry=entry))
        return
    visit.remark(Move.TELL_PROFILE, visit.usual, number=str(customer.orders))
    if visit.last_order not in ((), visit.usual):
        visit.remark(Move.TELL_LAST_ORDER, visit.last_order)
    if wishes := visit.listed_preferences:
        visit.tell(Act(Move.TELL_PREFERENCES, options=wishes))


def _tell_of(visit: Visit, query: Query) -> Query:
    """Answer, and return the query with the items that were named."""
    menu, price = visit.menu, query.about is About.PRICE
    on_sale = tuple(item for item in query.items if menu.items[item].on_sale)[:MOST_CHOICES]
    if query.words and query.options:
        visit.remark(Move.NOT_ON_MENU, item=query.words)
        _tell_option(visit, Choice(query.options[0].group), None, price)
    elif query.words or (query.items and not on_sale):
        wanted = query.words or query.items[0]
        lacking = Act(Move.NOT_ON_MENU, details={"item": wanted})
        visit.tell(lacking if query.words else unavailable(menu, wanted))
        nearest = visit.language.alternatives(menu, wanted)
        if on_sale := tuple(item for item in nearest if menu.items[item].on_sale):
            visit.remark(Move.TELL_MENU, (), *on_sale)
    elif price and 0 < len(on_sale) <= advice.MOST_ADVISED:
        for item in on_sale:
            _tell_price_of(visit, Add(item, query.quantity or 1, options=query.options))
    elif len(on_sale) > 1 and not (query.options and query.options[0].value is None):
        visit.remark(Move.TELL_MENU, (), *on_sale)
    elif query.options:
        for choice in query.options:
            _tell_option(visit, choice, on_sale[0] if on_sale else None, price)
    else:
        _describe(visit, on_sale[0])
    return replace(query, items=on_sale or query.items)


def _describe(visit: Visit, name: str) -> None:
    item = visit.menu.items[name]
    visit.remark(Move.TELL_ITEM, item=name, about=item.description.rstrip("."))
    if item.contains:
        visit.remark(Move.TELL_CONTENTS, (), *item.contains, item=name)


def _tell_price_of(visit: Visit, wanted: Add) -> None:
    """Until its size is chosen, an item that is priced by size has one price for each."""
    menu, item = visit.menu, visit.menu.items[wanted.item]

    def order(*more: Choice) -> Order:
        edit = replace(wanted, options=(*wanted.options, *more))
        return tuple(apply(Draft(), [edit], menu, visit.flow).draft.lines.values())

    sizes = next((g for g in menu.groups_of(item.name) if g.name == item.priced_by), None)
    if sizes is None or menu.total(order()) is not None:
        priced = menu.total(order()) is not None and order()
        visit.remark(Move.TELL_PRICE if priced else Move.NO_PRICE, order())
        return
    totals = {size: menu.total(order(Choice(sizes.name, size))) for size in sizes.available}
    listed = tuple(f"{menu.written(total)} {size}" for size, total in totals.items())
    details = {"item": item.name, "number": str(wanted.quantity) * (wanted.quantity > 1)}
    visit.tell(Act(Move.TELL_OPTIONS, choices=listed, details=details, entry="tell_prices"))


def _tell_price(visit: Visit, order: Order) -> None:
    menu = visit.menu
    if not order:
        visit.remark(Move.NOTHING_ORDERED)
    elif menu.total(order) is not None:
        visit.remark(Move.TELL_PRICE, order)
    elif any(menu.items[line.item].price is None for line in order):
        visit.remark(Move.NO_PRICE, order)
    else:
        for line in (line for line in order if menu.total((line,)) is None):
            chosen = tuple(Choice(g, value) for g in line.options for value in line.values(g))
            _tell_price_of(visit, Add(line.item, line.quantity, options=chosen))


def _tell_option(visit: Visit, choice: Choice, item: str | None, price: bool) -> None:
    menu, value = visit.menu, choice.value
    groups = [*menu.groups_of(item), *menu.order_groups] if item else menu.groups.values()
    group = next((group for group in groups if group.name == choice.group), None)
    if group is None or value not in (None, *group.values):
        visit.remark(Move.NOT_FOR_ITEM, item=item or "", about=value or choice.group)
    elif value is None:
        visit.remark(Move.TELL_OPTIONS, (), *group.available[:MOST_CHOICES], group=group.name)
    elif value in group.sold_out:
        visit.remark(Move.SOLD_OUT, item=value)
    elif group.prices.get(value):
        visit.remark(Move.TELL_AVAILABLE, item=value, total=menu.written(group.prices[value]))
    else:
        sized = not item and any(one.priced_by == group.name for one in menu.items.values())
        visit.remark(
            Move.NO_EXTRA_CHARGE if price and not sized else Move.TELL_AVAILABLE, item=value
        )


def _tell_menu(visit: Visit, kind: Kind | None) -> None:
    if visit.expects is Expects.OPTION and kind is None:
        return  # the question that is asked again lists the choices
    on_sale = [item for item in visit.menu.items.values() if item.on_sale]
    kinds = [kind] if kind else list(Kind)
    by_kind = [[item.name for item in on_sale if item.kind is one] for one in kinds]
    names = [name for names in by_kind for name in names[:MOST_CHOICES]]
    left_out = sum(map(len, by_kind)) - len(names)
    visit.remark(Move.TELL_MENU, (), *names, number=str(left_out or ""))
