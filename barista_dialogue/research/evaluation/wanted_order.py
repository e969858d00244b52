"""Compares an order with the one that a scripted customer wants."""

from collections import Counter
from collections.abc import Sequence

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line, Order
from barista_dialogue.research.corpus.visit_scripts import WantedLine


class WantedOrder:
    def __init__(self, lines: Sequence[WantedLine], menu: Menu) -> None:
        self._cups, self._menu = [line for line in lines for _ in range(line.quantity)], menu
        known = {value for group in menu.groups.values() for value in group.values}
        lacking = [item for line in lines for item in line.items if item not in menu.items]
        lacking += [v for line in lines for v in line.values if v.split(" x ")[-1] not in known]
        if lacking:  # It would count against any model.
            raise BaristaError(f"a visit wants {lacking[0]!r}, which the menu lacks")

    def is_met(self, order: Order) -> bool:
        return not self.lacking(order) and _size(order) == len(self._cups)

    def lacking(self, order: Order) -> list[WantedLine]:
        """The wanted cups that are left once each cup of the order has served one."""
        left = list(self._cups)
        for line in order:
            for wanted in [cup for cup in left if self._serves(line, cup)][: line.quantity]:
                left.remove(wanted)
        return left

    def distance(self, order: Order) -> tuple[int, int]:
        """The items and values that are too many or too few, and then the cups."""
        tally: Counter[str] = Counter()
        for line in order:
            tally.update([line.item, *self._chosen(line.item, _values(line))] * line.quantity)
        ordered = {line.item for line in order}
        for cup in self._cups:
            item = next((item for item in cup.items if item in ordered), cup.items[0])
            tally.subtract([item, *self._chosen(item, cup.values)])
        lacking = len(self.lacking(order))
        return sum(map(abs, tally.values())), 2 * lacking + _size(order) - len(self._cups)

    def _serves(self, line: Line, cup: WantedLine) -> bool:
        noted = not line.note if cup.note is None else cup.note.lower() in line.note.lower()
        alike = self._chosen(line.item, _values(line)) == self._chosen(line.item, cup.values)
        return line.item in cup.items and alike and noted

    def _chosen(self, item: str, values: Sequence[str]) -> set[str]:
        return set(values).difference(group.default for group in self._menu.groups_of(item))


def _size(order: Order) -> int:
    return sum(line.quantity for line in order)


def _values(line: Line) -> list[str]:
    values = (value for group in line.options for value in line.values(group))
    return [f"{line.count(v)} x {v}" if v in line.counts else v for v in values]
