"""A café's rule for the usual: a whole order. The paper's is `customer.usual_order`."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.names import fold
from barista_dialogue.domain.older_line import updated
from barista_dialogue.domain.order import Line, Order, merged

HALF_LIFE = 5
"""An order counts half as much once so many others have followed it."""
RUN = 3
"""So many orders of one other thing in a row end a usual that was set."""


class _Past(NamedTuple):
    order: Order
    cups: Hashable
    """What was made, and how many of each."""
    noted: Hashable
    """The same, with the notes."""


def whole_usual(
    history: Sequence[Order], window: int | None, is_set: bool = False, menu: Menu | None = None
) -> Order:
    """The most frequent order, weighted towards the latest. `history` runs from oldest to latest.

    With `is_set` the customer made its first order their usual, which holds until a run of another.
    Notes split no vote: the winner comes with the notes that it most often had, or with none.
    """
    pasts = [_past(on_todays_menu(order, menu), menu) for order in history]
    if is_set:
        if (start := _first_run(pasts)) is None:
            return pasts[0].order
        pasts = pasts[start:]
    latest_first = pasts[::-1][:window]
    by_cups, by_notes = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
    for age, past in enumerate(latest_first):
        by_cups[past.cups] += 0.5 ** (age / HALF_LIFE)
        by_notes[past.noted] += 0.5 ** (age / HALF_LIFE)
    best = max(latest_first, key=lambda p: (by_cups[p.cups], by_notes[p.noted]), default=None)
    return best.order if best else ()


def on_todays_menu(order: Order, menu: Menu | None) -> Order:
    """A stored order in today's names. A line that the menu no longer has stays as it was."""
    return merged(updated(line, menu) or line for line in order) if menu else order


def _first_run(pasts: Sequence[_Past]) -> int | None:
    for start in range(1, len(pasts) - RUN + 1):
        run = pasts[start : start + RUN]
        if all(past.cups == run[0].cups and past.noted != pasts[0].noted for past in run):
            return start
    return None


def _past(order: Order, menu: Menu | None) -> _Past:
    cups, noted = Counter[Hashable](), Counter[Hashable]()
    for line in order:
        # A default that the menu has gained since does not make it another order.
        product = _product(menu.with_defaults(line) if menu else line)
        cups[product] += line.quantity
        noted[product, fold(line.note)] += line.quantity
    return _Past(order, frozenset(cups.items()), frozenset(noted.items()))


def _product(line: Line) -> Hashable:
    chosen = ((group, value) for group in line.options for value in line.values(group))
    return fold(line.item), frozenset((fold(g), fold(v), line.count(v)) for g, v in chosen)
