"""Keeps one reply from reading the same order or total out twice."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order, chosen_options

_MAY_LIST = (Move.TELL_ORDER, Move.TELL_PRICE, Move.TELL_PROFILE, Move.ASK_MORE)
_MUST_LIST = (Expects.CONFIRMATION, Expects.USUAL)


def without_repeats(acts: Sequence[Act], menu: Menu, earlier: Sequence[Order] = ()) -> list[Act]:
    """The acts to put into words. A question that a yes would bind them to keeps its order.

    After an aside, "anything else?" does not list again what the `earlier` reply spoke of.
    """
    listed = [act.order for act in acts if act.move.expects in _MUST_LIST]
    priced = [act.order for act in acts if act.move is Move.TELL_PRICE]
    brief = []
    for act in acts:
        if act.move.expects in _MUST_LIST and act.order in priced:
            brief.append(replace(act, details={**act.details, "total": ""}))
        elif act.move.expects is Expects.USUAL and act.order in earlier:
            brief.append(replace(act, entry="offer_usual_again"))
        elif act.move not in _MAY_LIST or not act.order:
            brief.append(act)
        elif act.order not in listed and not (act.move is Move.ASK_MORE and act.order in earlier):
            listed.append(act.order)
            brief.append(act)
        elif act.move is not Move.TELL_ORDER:
            total = (
                {"total": menu.written(menu.total(act.order, chosen_options(act.options)))}
                if act.order in priced
                else {}
            )
            brief.append(replace(act, order=(), details={**act.details, **total}))
    return brief
