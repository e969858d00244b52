"""Answers to the customer's questions. Each is an aside, after which the robot asks again."""

from collections.abc import Sequence

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import MOST_CHOICES, READ_BACKS, Act, Expects, Move
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import About, Query
from barista_dialogue.domain.order import Choice, Kind, Order


def answer_queries(visit: Visit, queries: Sequence[Query]) -> None:
    visit.topic = None
    for query in queries:
        named = query.items or query.options or query.words
        if query.about in (About.MENU, About.PRICE) and named:
            visit.topic = query
            _tell_of(visit, query)
        else:
            _answer(visit, query)


def _answer(visit: Visit, query: Query) -> None:
    number = visit.placement.number
    match query.about:
        case About.MENU:
            visit.topic = query
            _tell_menu(visit, query.kind)
        case About.PRICE:
            offered = visit.usual if visit.expects is Expects.USUAL else ()
            _tell_price(visit, visit.order or offered)
        case About.CONTENTS:
            visit.call_staff("allergy", Move.ALLERGY)
        case About.NUMBER if number and visit.placement.announced:
            visit.remark(Move.TELL_NUMBER, number=str(number))
        case About.ORDER | About.NUMBER if not visit.agenda.has_asked(*READ_BACKS):
            visit.remark(Move.TELL_ORDER if visit.order else Move.NOTHING_ORDERED, visit.order)
        case About.CANCELLING:
            visit.remark(Move.ORDER_STANDS if visit.order else Move.NOTHING_ORDERED)
        case About.PROFILE:
            _tell_profile(visit)
        case About.LAST_ORDER:
            visit.topic, last = query, visit.last_order
            visit.remark(Move.TELL_LAST_ORDER if last else Move.NO_LAST_ORDER, last)
        case About.PRIVACY:
            visit.remark(Move.TELL_PRIVACY)


def _tell_profile(visit: Visit) -> None:
    """All that is stored but an alert, which is never said aloud."""
    if (customer := visit.identity.customer) is None:
        visit.remark(Move.TELL_NO_PROFILE)
        return
    visit.remark(Move.TELL_PROFILE, visit.usual, number=str(customer.orders))
    if visit.last_order not in ((), visit.usual):
        visit.remark(Move.TELL_LAST_ORDER, visit.last_order)
    if wishes := visit.preferences:
        visit.tell(Act(Move.TELL_PREFERENCES, options=wishes))


def _tell_of(visit: Visit, query: Query) -> None:
    menu, price = visit.menu, query.about is About.PRICE
    on_sale = [item for item in query.items if not menu.items[item].sold_out]
    if query.words and query.options:
        visit.remark(Move.NOT_ON_MENU, item=query.words)
        _tell_option(visit, Choice(query.options[0].group), None, price)
    elif query.words or (query.items and not on_sale):
        wanted = query.words or query.items[0]
        visit.remark(Move.NOT_ON_MENU if query.words else Move.SOLD_OUT, item=wanted)
        if nearest := visit.language.alternatives(menu, wanted):
            visit.remark(Move.TELL_MENU, (), *nearest)
    elif len(on_sale) > 1:
        visit.remark(Move.TELL_MENU, (), *on_sale[:MOST_CHOICES])
    elif on_sale and price:
        line = Add(on_sale[0], query.quantity or 1, options=query.options)
        _tell_price(visit, tuple(apply(Draft(), [line], menu, visit.flow).draft.lines.values()))
    elif query.options:
        for choice in query.options:
            _tell_option(visit, choice, on_sale[0] if on_sale else None, price)
    else:
        item = menu.items[on_sale[0]]
        visit.remark(Move.TELL_ITEM, item=item.name, about=item.description.rstrip("."))


def _tell_price(visit: Visit, order: Order) -> None:
    if not order:
        visit.remark(Move.NOTHING_ORDERED)
    else:
        visit.remark(Move.NO_PRICE if visit.menu.total(order) is None else Move.TELL_PRICE, order)


def _tell_option(visit: Visit, choice: Choice, item: str | None, price: bool) -> None:
    group, value = visit.menu.groups[choice.group], choice.value
    if item and group.name not in visit.menu.items[item].options:
        visit.remark(Move.NOT_FOR_ITEM, item=item, about=value or group.name)
    elif value is None:
        visit.remark(Move.TELL_OPTIONS, (), *group.available[:MOST_CHOICES], group=group.name)
    elif value in group.sold_out:
        visit.remark(Move.SOLD_OUT, item=value)
    elif value in group.prices:
        visit.remark(Move.TELL_AVAILABLE, item=value, total=visit.menu.written(group.prices[value]))
    else:
        visit.remark(Move.NO_EXTRA_CHARGE if price else Move.TELL_AVAILABLE, item=value)


def _tell_menu(visit: Visit, kind: Kind | None) -> None:
    if visit.expects is Expects.OPTION and kind is None:
        return  # the question that is asked again lists the choices
    on_sale = [item for item in visit.menu.items.values() if not item.sold_out]
    kinds = [kind] if kind else list(Kind)
    by_kind = [[item.name for item in on_sale if item.kind is one] for one in kinds]
    names = [name for names in by_kind for name in names[:MOST_CHOICES]]
    left_out = sum(map(len, by_kind)) - len(names)
    visit.remark(Move.TELL_MENU, (), *names, number=str(left_out or ""))
