"""Answers to the customer's questions. Each is an aside, after which the robot asks again."""

from barista_dialogue.dialogue.options import MOST_CHOICES, apply_options, fitting, group_for
from barista_dialogue.dialogue.visit import Entry, Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.order import Kind, Line, Order
from barista_dialogue.domain.understanding import Clause, Intent, Pointer, Readings, Understanding
from barista_dialogue.english.alternatives import alternatives
from barista_dialogue.english.text import plain_words


def answer_questions(visit: Visit, heard: Understanding, questions: list[Clause]) -> None:
    intents = heard.intents
    if Intent.ALLERGY in intents:
        # Nothing on the menu is safe to rely on here, so nothing else is said about the item.
        visit.remark(Move.ALLERGY)
        visit.staff_call = "allergy"
        return
    if Intent.STAFF in intents:
        visit.remark(Move.STAFF_CALLED)
        visit.staff_call = "asked"
    named = [q for q in questions if q.items or q.wanted or q.unknown_item or q.unknown_option]
    for question in named:
        _answer(visit, question, price=Intent.ASK_PRICE in intents)
    if not named and Intent.ASK_PRICE in intents:
        _tell_price(visit, visit.order or (visit.usual if visit.expects is Expects.USUAL else ()))
    elif not named and Intent.ASK_MENU in intents:
        _tell_menu(visit, questions[0].target.pointer if questions else None)
    if Intent.ASK_ORDER in intents and not visit.has_asked(Move.READ_BACK, Move.READ_BACK_CHANGE):
        visit.remark(Move.TELL_ORDER if visit.entries else Move.NOTHING_ORDERED, visit.order)
    if Intent.ASK_PROFILE in intents:
        if visit.customer:
            visit.remark(Move.TELL_PROFILE, visit.usual, number=str(visit.customer.orders))
        else:
            visit.remark(Move.TELL_NO_PROFILE)


def _answer(visit: Visit, question: Clause, price: bool) -> None:
    menu = visit.menu
    items = list(question.items)
    if items and question.noun.endswith("s") and not (price or question.wanted):
        # "What teas are there?" is about every tea, though "a tea" may mean one of them.
        sort = (question.noun.removesuffix("s"),)
        items += [i for i in menu.items if plain_words(i)[-1:] == sort and i not in items]
    on_sale = [item for item in items if not menu.items[item].sold_out]
    if question.unknown_option:
        visit.remark(Move.NOT_ON_MENU, item=question.unknown_option)
        if group := group_for(list(menu.groups.values()), question.unknown_option):
            visit.remark(Move.TELL_OPTIONS, (), *group.available[:MOST_CHOICES], group=group.name)
    elif question.unknown_item or (question.items and not on_sale):
        wanted = question.unknown_item or question.items[0]
        visit.remark(Move.SOLD_OUT if question.items else Move.NOT_ON_MENU, item=wanted)
        if nearest := alternatives(menu, wanted):
            visit.remark(Move.TELL_MENU, (), *nearest)
    elif len(on_sale) > 1:
        visit.remark(Move.TELL_MENU, (), *on_sale[:MOST_CHOICES])
    elif on_sale and price:
        _tell_price(visit, (_priced_line(visit, on_sale[0], question),))
    elif question.wanted:
        for readings in question.wanted:
            _tell_option(visit, readings, on_sale[0] if on_sale else None, price)
    else:
        item = menu.items[on_sale[0]]
        visit.remark(Move.TELL_ITEM, item=item.name, about=item.description.rstrip("."))


def _priced_line(visit: Visit, item: str, question: Clause) -> Line:
    entry = Entry(Line(item, visit.menu.items[item].kind, question.quantity or 1))
    apply_options(Visit(visit.id, visit.menu), entry, question)  # a scratch visit takes any remarks
    return entry.line


def _tell_price(visit: Visit, order: Order) -> None:
    if not order:
        visit.remark(Move.NOTHING_ORDERED)
    else:
        visit.remark(Move.NO_PRICE if visit.menu.total(order) is None else Move.TELL_PRICE, order)


def _tell_option(visit: Visit, readings: Readings, item: str | None, price: bool) -> None:
    choices = fitting(visit.menu, item, readings) if item else list(readings)
    if item and not choices:
        visit.remark(Move.NOT_FOR_ITEM, item=item, about=readings[0].value or readings[0].group)
        return
    group, value = visit.menu.groups[choices[0].group], choices[0].value
    if value is None:
        visit.remark(Move.TELL_OPTIONS, (), *group.available[:MOST_CHOICES], group=group.name)
    elif value in group.sold_out:
        visit.remark(Move.SOLD_OUT, item=value)
    elif value in group.prices:
        visit.remark(Move.TELL_AVAILABLE, item=value, total=visit.menu.written(group.prices[value]))
    else:
        visit.remark(Move.NO_EXTRA_CHARGE if price else Move.TELL_AVAILABLE, item=value)


def _tell_menu(visit: Visit, pointer: Pointer | None) -> None:
    if visit.expects is Expects.OPTION and pointer is None:
        return  # the question that is asked again lists the choices
    kinds = [Kind(pointer.value)] if pointer in (Pointer.DRINK, Pointer.SNACK) else list(Kind)
    on_sale = [item for item in visit.menu.items.values() if not item.sold_out]
    by_kind = [[item.name for item in on_sale if item.kind is kind] for kind in kinds]
    names = [name for names in by_kind for name in names[:MOST_CHOICES]]
    left_out = sum(map(len, by_kind)) - len(names)
    visit.remark(Move.TELL_MENU, (), *names, number=str(left_out or ""))
