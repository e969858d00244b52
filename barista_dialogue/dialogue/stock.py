"""Keeps what the staff have marked as sold out from being offered or placed."""

from collections import Counter
from dataclasses import replace

from barista_dialogue.dialogue.identity import servable
from barista_dialogue.dialogue.options import question
from barista_dialogue.dialogue.visit import Entry, Gap, Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.understanding import Clause, Verb
from barista_dialogue.english.alternatives import alternatives


def restock(visit: Visit, menu: Menu, sold_out: tuple[str, ...]) -> bool:
    """`menu` is the file's. Returns whether the customer has to be told."""
    news, offered, told = set(sold_out) - set(visit.sold_out), visit.usual, len(visit.asides)
    visit.menu, visit.sold_out = menu.without(sold_out), sold_out
    if visit.customer:
        visit.usual = servable(visit, visit.customer.usual)
    if visit.prompt and visit.prompt.expects is Expects.USUAL and visit.usual != offered:
        _tell(visit, [name for line in offered for name in visit.menu.lacks(line)])
        visit.prompt = visit.prompt if visit.usual else Move.ASK_ORDER_AFRESH
        return True
    visit.gaps = [left for gap in visit.gaps if (left := _narrowed(visit, gap))]
    earlier = list(visit.gaps)
    withdraw(visit)
    visit.gaps.sort(key=earlier.__contains__)  # The next question follows from the news.
    for entry in visit.unfinished():  # A default has gone, and the policy asks what to use.
        _tell(visit, [name for name in visit.menu.lacks(entry.line) if name in news])
    asked = visit.asked.choices if visit.asked and visit.expects is not Expects.NOTHING else ()
    _tell(visit, [name for name in asked if name in news])
    return len(visit.asides) > told


def withdraw(visit: Visit) -> None:
    """Take what is sold out off the order. What has been placed stands: that is for the staff."""
    menu, had_entries = visit.menu, bool(visit.entries)
    promised: Counter[str] = Counter()
    for line in visit.ticket.order:
        promised.update(dict.fromkeys(menu.lacks(line), line.quantity))
    for entry in list(visit.entries):
        if not (gone := menu.lacks(entry.line)):
            continue
        wanted = entry.line.quantity
        if kept := min(wanted, *(promised[name] for name in gone)):
            promised.subtract(dict.fromkeys(gone, kept))
            entry.line = replace(menu.with_defaults(entry.line), quantity=kept)
            _tell(visit, gone if kept < wanted else [])
        elif entry.line.item in gone:
            _take_off(visit, entry)
        else:
            _clear_options(visit, entry)
    if had_entries and not visit.entries:
        visit.finished = False
        if visit.ticket.order:  # A change that cannot be made must not cancel what was placed.
            visit.set_lines(visit.ticket.order)


def _take_off(visit: Visit, entry: Entry) -> None:
    line = entry.line
    visit.drop(entry)
    _tell(visit, [line.item])
    ask = Act(Move.SUGGEST, choices=alternatives(visit.menu, line.item))
    if not any(gap.question == ask for gap in visit.gaps):
        visit.gaps.append(Gap(ask, Clause(Verb.ADD, quantity=line.quantity)))


def _clear_options(visit: Visit, entry: Entry) -> None:
    for group in visit.menu.groups_of(entry.line.item):
        chosen = entry.line.values(group.name)
        if gone := [value for value in chosen if value in group.sold_out]:
            left = tuple(value for value in chosen if value not in gone)
            options = {**entry.line.options, group.name: left}
            entry.line = replace(
                entry.line, options={g: v for g, v in options.items() if v or g != group.name}
            )
            _tell(visit, gone)
            if group.available and visit.menu.missing(entry.line) is not group:
                visit.gaps.append(Gap(question((entry.line,), group), entry=entry))


def _narrowed(visit: Visit, gap: Gap) -> Gap | None:
    """The gap without the choices that are gone, if it still has any."""
    choices = tuple(name for name in gap.question.choices if name not in visit.sold_out)
    if gap.question.choices and not choices and gap.question.move is not Move.SUGGEST:
        return None
    return replace(gap, question=replace(gap.question, choices=choices))


def _tell(visit: Visit, gone: list[str]) -> None:
    for name in gone:
        visit.remark(Move.SOLD_OUT, item=name)
