"""Carries out what an interpretation says about the order, and asks about what it leaves open."""

from dataclasses import replace

from barista_dialogue.dialogue.agenda import is_gap
from barista_dialogue.dialogue.disclosure import tell_last_order
from barista_dialogue.dialogue.preferences import filled
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import MOST_CHOICES, Act, Expects, Move
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import Edited, apply
from barista_dialogue.domain.edits import (
    Choose,
    Doubt,
    Edit,
    NoSuchLine,
    Set,
    WhichItem,
    WhichValue,
    with_item,
)
from barista_dialogue.domain.interpretation import (
    CLEARS,
    TAKES_BACK,
    Intent,
    Interpretation,
    Question,
    YesNo,
)
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice, Order

_CLOSES_A_GAP = TAKES_BACK | {Intent.DONE, Intent.USUAL, Intent.WRONG_USUAL}


def outcome(visit: Visit, heard: Interpretation) -> Edited:
    """What the interpretation would make of the draft. Nothing changes yet."""
    base = visit.context().base(heard.intents) if heard.intents else visit.draft
    edits = [filled(visit, one) for one in (*_picked(visit.agenda.asked, heard), *heard.edits)]
    return apply(base, edits, visit.menu, visit.flow) if edits else Edited(base)


def edit(visit: Visit, heard: Interpretation) -> bool:
    """Change the draft. Returns whether the turn dealt with a gap that had been asked about."""
    earlier, intents, agenda = visit.draft, heard.intents, visit.agenda
    edited, gap = outcome(visit, heard), _close_gap(visit, heard)
    draft = edited.draft
    if intents & CLEARS or (Intent.UNDO in intents and not gap):
        agenda.keep(lambda question: not is_gap(question))
    if Intent.UNDO not in intents or heard.orders:
        completes = agenda.expects is Expects.OPTION and len(draft.lines) == len(earlier.lines)
        draft = draft.following(earlier, completes)
    if intents & CLEARS:
        draft = draft.finish(not heard.orders and Intent.START_OVER not in intents)
        _clear(visit, intents)
    elif earlier.lines and not draft.lines:
        draft = draft.finish(False)
        visit.placement.withdraw()
    elif Intent.UNDO in intents and draft.stored and not (visit.placement.agreed or heard.orders):
        visit.remark(Move.ORDER_UNCHANGED)
    visit.revise(_with_remembered(visit, draft, intents))
    for act in edited.remarks:
        visit.tell(act)
    for doubt in (*edited.doubts, *heard.doubts):
        raise_doubt(visit, doubt)
    return gap


def raise_doubt(visit: Visit, doubt: Doubt, urgent: bool = False) -> None:
    if isinstance(doubt, NoSuchLine):
        visit.remark(Move.NOT_IN_ORDER, item=doubt.item)
        return
    question = _which_item(visit, doubt) if isinstance(doubt, WhichItem) else _which(visit, doubt)
    if question and (visit.flow.ask_when_unsure or visit.due.unscripted):
        visit.agenda.push(question, urgent)


def option_question(order: Order, group: Group, values: tuple[str, ...] = ()) -> Act:
    if group.whole_order:
        details = {"group": group.name, "about": group.question}
        return Act(
            Move.ASK_OPTION, choices=group.available, details=details, entry="ask_order_option"
        )
    details = {"group": group.name, "item": order[0].item}
    return Act(Move.ASK_OPTION, order, choices=values or group.available, details=details)


def unavailable(menu: Menu, wanted: str) -> Act:
    """Says why an item cannot be had."""
    item = menu.items.get(wanted)
    if item and item.out_of_hours and not item.sold_out:
        hours = ", ".join(f"{span.start:%H:%M}-{span.end:%H:%M}" for span in item.hours)
        return Act(Move.OUT_OF_HOURS, details={"item": wanted, "about": hours})
    return Act(Move.SOLD_OUT if item else Move.NOT_ON_MENU, details={"item": wanted})


def _picked(asked: Question | None, heard: Interpretation) -> tuple[Edit, ...]:
    """The edits that the answer to a list of choices completes."""
    if asked is None:
        return ()
    takes_offer = asked.expects is Expects.CHECK and heard.agrees() and not heard.edits
    pick = heard.pick or (asked.choices[0] if takes_offer and asked.choices else None)
    if pick and asked.waiting:
        return with_item(asked.waiting, pick)
    if pick and asked.lines:
        return (Set(asked.lines, options=(Choice(asked.group, pick),)),)
    return (Choose(Choice(asked.group, pick)),) if pick and asked.group else ()


def _close_gap(visit: Visit, heard: Interpretation) -> bool:
    gap = visit.agenda.standing
    answered = heard.orders or heard.answer in (YesNo.YES, YesNo.NO)
    if not (gap and is_gap(gap) and (answered or heard.intents & _CLOSES_A_GAP)):
        return False
    visit.agenda.drop(gap)
    if heard.answer is YesNo.YES and gap.waiting and gap.choices:
        offered_one = gap.expects is Expects.CHECK and heard.agrees()
        if not (heard.orders or offered_one):
            which = replace(gap, act=replace(gap.act, move=Move.ASK_WHICH))
            visit.agenda.push(which, urgent=True)
    return True


def _with_remembered(visit: Visit, draft: Draft, intents: frozenset[Intent]) -> Draft:
    """The usual or the last order, said in place of an order, is all that they want."""
    agenda, identity, again = visit.agenda, visit.identity, Intent.LAST_ORDER in intents
    if not (again or Intent.USUAL in intents):
        return draft
    if visit.last_order if again else visit.usual:
        unasked = agenda.expects is Expects.USUAL or agenda.asked is None
        agenda.prompt(None)
        return draft.finish(draft.finished or unasked)
    if again:
        tell_last_order(visit)
    elif identity.customer or identity.forgotten:
        visit.remark(Move.NO_USUAL)
    return draft


def _clear(visit: Visit, intents: frozenset[Intent]) -> None:
    if Intent.START_OVER in intents:
        visit.remark(Move.STARTING_OVER)
    elif visit.draft.lines and not visit.draft.stored:
        visit.remark(Move.CANCELLED)
    visit.placement.withdraw()
    visit.sets_usual = False


def _which_item(visit: Visit, doubt: WhichItem) -> Question | None:
    if lacking := doubt.lacking:
        visit.tell(unavailable(visit.menu, lacking))
        act = Act(Move.SUGGEST, choices=visit.language.alternatives(visit.menu, lacking))
    elif doubt.choices:
        act = Act(Move.ASK_WHICH, choices=doubt.choices[:MOST_CHOICES])
    else:
        act = Act(Move.ASK_ORDER)  # "a large one": of what?
    return Question(act, waiting=doubt.waiting) if doubt.waiting else None


def _which(visit: Visit, doubt: WhichValue) -> Question | None:
    line = visit.draft.lines.get(doubt.line)
    groups = visit.menu.groups_of(line.item) if line else []
    group = next((group for group in groups if group.name == doubt.group), None)
    if doubt.lacking:
        sold_out = group is not None and doubt.lacking in group.values
        visit.remark(Move.SOLD_OUT if sold_out else Move.NOT_ON_MENU, item=doubt.lacking)
    if not (line and group and group.available):
        return None
    values = tuple(value for value in doubt.choices if value in group.available)
    return Question(option_question((line,), group, values), lines=(doubt.line,))
