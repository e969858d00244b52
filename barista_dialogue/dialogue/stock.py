"""Keeps what the staff have marked as sold out from being offered or placed."""

from collections import Counter
from dataclasses import replace
from datetime import time

from barista_dialogue.dialogue.ordering import raise_doubt
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.editing import without
from barista_dialogue.domain.edits import UNNAMED, Add, Doubt, WhichItem, WhichValue
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice, Line, Options, values_in


def on_sale(menu: Menu, sold_out: tuple[str, ...], time_of_day: time | None) -> Menu:
    """The file's menu, with the staff's switches and the opening hours applied."""
    return (menu if time_of_day is None else menu.at(time_of_day)).without(sold_out)


def restock(visit: Visit, menu: Menu, sold_out: tuple[str, ...]) -> bool:
    """`menu` is the file's. Returns whether the customer has to be told."""
    agenda, offered, told = visit.agenda, visit.usual, len(visit.due.asides)
    news = frozenset[str]().union(*map(menu.named, set(sold_out) - set(visit.sold_out)))
    visit.menu, visit.sold_out = on_sale(menu, sold_out, visit.time_of_day), sold_out
    if agenda.prompted and agenda.prompted.expects is Expects.USUAL and visit.usual != offered:
        _tell(visit, [name for line in offered for name in visit.menu.lacks(line)])
        agenda.prompt(agenda.prompted if visit.usual else Move.ASK_ORDER_AFRESH)
        return True
    agenda.narrow(news)
    withdraw(visit)
    for key in visit.draft.unfinished(visit.menu):  # A default has gone: the policy asks anew.
        _tell(visit, [name for name in visit.menu.lacks(visit.draft.lines[key]) if name in news])
    _tell(visit, [name for name in (agenda.asked.choices if agenda.asked else ()) if name in news])
    return len(visit.due.asides) > told


def withdraw(visit: Visit) -> None:
    """Take what is sold out off the order. What has been placed stands: that is for the staff."""
    menu, draft = visit.menu, visit.draft
    promised: Counter[str] = Counter()
    for line in visit.placement.ticket.order:
        promised.update(dict.fromkeys(menu.lacks(line), line.quantity))
    lines, doubts = dict(draft.lines), list[Doubt]()
    for key, line in draft.lines.items():
        if not (gone := menu.lacks(line)):
            continue
        if kept := min(line.quantity, *(promised[name] for name in gone)):
            promised.subtract(dict.fromkeys(gone, kept))
            lines[key] = replace(menu.with_defaults(line), quantity=kept)
            _tell(visit, gone if kept < line.quantity else [])
        elif line.item in gone:
            del lines[key]
            doubts.append(WhichItem((Add(UNNAMED, line.quantity),), lacking=line.item))
        else:
            lines[key] = _without_values(visit, key, line, doubts)
    if any(menu.missing(line) for line in lines.values()) and visit.placement.confirmed:
        visit.placement.withdraw()  # A default has gone since the yes, so the policy asks anew.
        visit.revise(draft)
    options = _order_options(visit)
    if (lines, options) == (draft.lines, draft.options):
        return
    draft = replace(draft, options=options)
    # A change that cannot be made must not cancel what was placed.
    draft = replace(draft, lines=lines) if lines else draft.with_lines(draft.stored).finish(False)
    visit.revise(draft)
    visit.due.unscripted = True
    for doubt in doubts:
        raise_doubt(visit, doubt, urgent=True)  # The next question follows from the news.


def _order_options(visit: Visit) -> Options:
    options = dict(visit.draft.options)
    for group in visit.menu.order_groups:
        gone = [value for value in values_in(options, group.name) if value in group.sold_out]
        if gone and options[group.name] != visit.draft.options_stored.get(group.name):
            del options[group.name]
            _tell(visit, gone)
    return options


def _without_values(visit: Visit, key: int, line: Line, doubts: list[Doubt]) -> Line:
    for group in visit.menu.groups_of(line.item):
        gone = [value for value in line.values(group.name) if value in group.sold_out]
        for value in gone:
            line = without(line, Choice(group.name, value))
        _tell(visit, gone)
        if gone and visit.menu.missing(line) != group:
            doubts.append(WhichValue(key, group.name))
    return line


def _tell(visit: Visit, gone: list[str]) -> None:
    for name in gone:
        visit.remark(Move.SOLD_OUT, item=name)
