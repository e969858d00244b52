"""The order while it is being taken. It is a value: every change makes a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from barista_dialogue.domain.machine import Machine
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Line, Options, Order, merged

Lines = Mapping[int, Line]
"""By id, in sequence. Each has only the options that were chosen, and no defaults."""


class LastEdit(str, Enum):
    """What there is to undo."""

    NONE = "none"
    FRESH = "fresh"
    """The customer's latest turn made it."""
    OLDER = "older"


DRAFT = Machine(
    LastEdit.NONE,
    {
        "edit": ((LastEdit.NONE, LastEdit.OLDER), LastEdit.FRESH),
        "other turn": ((LastEdit.FRESH,), LastEdit.OLDER),
        "undo or store": ((LastEdit.FRESH, LastEdit.OLDER), LastEdit.NONE),
    },
)


@dataclass(frozen=True)
class Draft:
    lines: Lines = field(default_factory=dict)
    next_id: int = 0
    """The id of the next line to be made. No id is used twice."""
    focus: tuple[int, ...] = ()
    """The lines last spoken of. The last of them is what "it" means."""
    finished: bool = False
    """The customer wants nothing else."""
    from_usual: frozenset[int] = frozenset()
    for_others: frozenset[int] = frozenset()
    options: Options = field(default_factory=dict)
    """Those that were chosen for the whole order."""
    last_edit: LastEdit = DRAFT.start
    before: Lines = field(default_factory=dict)
    """The lines before the last edit."""
    stored: Lines = field(default_factory=dict)
    """The lines as they were placed."""
    options_before: Options = field(default_factory=dict)
    options_stored: Options = field(default_factory=dict)

    def order(self, menu: Menu) -> Order:
        """With defaults filled in, and equal lines added up."""
        return merged(map(menu.with_defaults, self.lines.values()))

    def order_options(self, menu: Menu) -> Options:
        """With defaults filled in, once there is an order."""
        defaults = {
            group.name: (group.default,) if group.many else group.default
            for group in (menu.order_groups if self.lines else ())
            if group.default
        }
        return {**defaults, **self.options}

    def unchosen(self, menu: Menu) -> Group | None:
        """The first option of the whole order that the customer still has to choose."""
        lacking = (g for g in menu.order_groups if g.name not in self.options and g.available)
        return next(
            (g for g in lacking if (g.default in g.sold_out if g.default else g.required)), None
        )

    def unfinished(self, menu: Menu) -> tuple[int, ...]:
        """The lines that the next question about a required option covers: one item's."""
        lacks = {
            key: (line.item, group.name)
            for key, line in self.lines.items()
            if (group := menu.missing(line))
        }
        first = next(iter(lacks.values()), None)
        return tuple(key for key, lack in lacks.items() if lack == first)

    def is_complete(self, menu: Menu) -> bool:
        """Whether there is an order, with nothing left to choose."""
        return bool(self.lines) and not (self.unfinished(menu) or self.unchosen(menu))

    def with_lines(self, lines: Lines) -> "Draft":
        return replace(self, lines=lines, focus=tuple(lines))

    def with_order(self, order: Iterable[Line]) -> "Draft":
        """These lines in place of its own."""
        lines = dict(enumerate(order, self.next_id))
        return replace(self.with_lines(lines), next_id=self.next_id + len(lines))

    def with_usual(self, usual: Order, menu: Menu) -> "Draft":
        """With those lines of the usual that it lacks. "It" is then the usual's drink."""
        ordered = {line.product for line in self.order(menu)}
        added = dict(enumerate((one for one in usual if one.product not in ordered), self.next_id))
        return replace(
            self,
            lines={**self.lines, **added},
            next_id=self.next_id + len(added),
            focus=tuple(reversed(added)) or self.focus,
            from_usual=self.from_usual.union(added),
        )

    def without_usual(self) -> "Draft":
        """Without what came from the usual, which no undo brings back."""
        own = {key: line for key, line in self.lines.items() if key not in self.from_usual}
        return self._settled(own).finish(self.finished and bool(own))

    def finish(self, finished: bool = True) -> "Draft":
        return self if finished == self.finished else replace(self, finished=finished)

    def undone(self) -> "Draft":
        """As it was placed or, if it is not placed, before the last edit."""
        if self.stored:
            return replace(self._settled(self.stored), options=self.options_stored)
        if self.last_edit is LastEdit.NONE:
            return self
        return replace(self._settled(self.before), options=self.options_before)

    def as_stored(self) -> "Draft":
        settled = self._settled(self.lines)
        return replace(settled, stored=self.lines, options_stored=self.options, focus=self.focus)

    def following(self, earlier: "Draft", completes: bool = False) -> "Draft":
        """As the outcome of a turn on `earlier`. One that `completes` an edit is undone with it."""
        if (self.lines, self.options) != (earlier.lines, earlier.options):
            joined = completes and earlier.last_edit is not LastEdit.NONE
            return replace(
                self,
                before=earlier.before if joined else earlier.lines,
                options_before=earlier.options_before if joined else earlier.options,
                last_edit=DRAFT.after(self.last_edit, "edit"),
            )
        if self.last_edit is LastEdit.FRESH:
            return replace(self, last_edit=DRAFT.after(self.last_edit, "other turn"))
        return self

    def _settled(self, lines: Lines) -> "Draft":
        last_edit = DRAFT.after(self.last_edit, "undo or store")
        return replace(self.with_lines(lines), before={}, last_edit=last_edit)
