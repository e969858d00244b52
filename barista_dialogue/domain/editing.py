"""Applies edits to a draft. Only what the menu has on sale gets in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Act, Move
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.edits import (
    UNNAMED,
    Add,
    Choose,
    Copy,
    Doubt,
    Edit,
    NoSuchLine,
    Remove,
    Set,
    WhichItem,
    WhichValue,
)
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice, Line, values_in


@dataclass(frozen=True)
class Edited:
    draft: Draft
    doubts: tuple[Doubt, ...] = ()
    remarks: tuple[Act, ...] = ()
    """What the customer must be told of the edits that were not carried out."""


def apply(draft: Draft, edits: Iterable[Edit], menu: Menu, flow: Flow) -> Edited:
    """Carry the edits out in turn, or none of them if the order would pass a limit."""
    editor = _Editor(draft, menu, flow)
    for edit in edits:
        editor.apply(edit)
    edited = editor.result()
    order = edited.draft.order(menu)
    if len(order) > limits.ORDER_LINES:
        limit = f"{limits.ORDER_LINES} different items"
    elif any(line.quantity > limits.QUANTITY for line in order):
        limit = f"{limits.QUANTITY} of one item"
    else:
        return edited
    return Edited(draft, remarks=(Act(Move.OVER_LIMIT, details={"limit": limit}),))


def as_item(menu: Menu, line: Line, item: str) -> Line:
    """The line with another item, and those of its options that the new item offers."""
    offered, old = menu.items[item], {group.name: group for group in menu.groups_of(line.item)}
    new = Line(
        item, offered.kind, line.quantity, note=line.note if offered.kind is line.kind else ""
    )
    for group in menu.groups_of(item):
        if line.options.get(group.name) == () and group.default:
            new = replace(new, options={**new.options, group.name: ()})
        for value in line.values(group.name):
            # A latte's milk and a flat white's one size were no choice of the customer's.
            implied = group.name in old and value == old[group.name].default != group.default
            if value in group.values and not implied:
                new = with_value(new, group, value, line.count(value))
    return new


def with_value(line: Line, group: Group, value: str, count: int | None = None) -> Line:
    """The line with a value set. Without a `count` it has as many as it had, or one."""
    if line.options.get(group.name) == ():
        refusals = (_refusal(group.name), _refusal(group.default or ""))
        line = replace(line, note=", ".join(n for n in line.note.split(", ") if n not in refusals))
    counts = {**line.counts, value: count or line.count(value)}
    if not group.many:
        counts = {v: n for v, n in counts.items() if v == value or v not in line.values(group.name)}
    chosen = tuple(sorted({*line.values(group.name), value})) if group.many else value
    return replace(line, options={**line.options, group.name: chosen}, counts=counts)


def without(line: Line, choice: Choice) -> Line:
    """The line with a value unset, or a whole group."""
    chosen = line.values(choice.group)
    if not chosen or choice.value not in (None, *chosen):
        return line
    options = {name: value for name, value in line.options.items() if name != choice.group}
    if left := tuple(value for value in chosen if choice.value not in (None, value)):
        options[choice.group] = left
    counts = {value: n for value, n in line.counts.items() if value in left or value not in chosen}
    return replace(line, options=options, counts=counts)


def count_after(line: Line, choice: Choice) -> int:
    """How many of its value the line has once this is chosen. Under one, it has none."""
    now = line.count(choice.value) if choice.value in line.values(choice.group) else 0
    if choice.count is None and not choice.more:
        return now or 1
    return (now if choice.count is None else choice.count) + choice.more


def refuse_default(line: Line, group: Group, value: str | None) -> Line:
    """What is refused would still be served by default, so the refusal has to be recorded."""
    refused = group.default and value in (None, group.default) and not line.values(group.name)
    if not refused or group.required:
        return line
    bare = replace(line, options={**line.options, group.name: ()})
    return with_note(bare, _refusal(value or group.name))


def _refusal(name: str) -> str:
    return f"no {name}"


def with_note(line: Line, note: str) -> Line:
    if note.lower() in line.note.lower():
        return line
    return replace(line, note=", ".join(filter(None, (line.note, note))))


class _Editor:
    def __init__(self, draft: Draft, menu: Menu, flow: Flow) -> None:
        self._draft, self._menu, self._flow = draft, menu, flow
        self._lines, self._next_id = dict(draft.lines), draft.next_id
        self._from_usual = set(draft.from_usual)
        self._for_others, self._options = set(draft.for_others), dict(draft.options)
        self._touched: list[int] = []
        self._replaced: dict[int, int] = {}
        """For an id that found no room, the line that took the item."""
        self._lacking: dict[str, list[Edit]] = {}
        self._doubts: list[Doubt] = []
        self._remarks: list[Act] = []

    def apply(self, edit: Edit) -> None:
        if isinstance(edit, Add | Set) and edit.item is not None and not self._on_sale(edit):
            self._lacking.setdefault(edit.item, []).append(replace(edit, item=UNNAMED))
            self._next_id += isinstance(edit, Add)  # so that later edits mean the same lines
        elif isinstance(edit, Choose):
            self._choose_for_order(edit.choice)
        elif isinstance(edit, Add):
            self._for_others.update([self._next_id] if edit.for_other else [])
            self._add(Line(edit.item, self._menu.items[edit.item].kind, edit.quantity), edit)
        elif isinstance(edit, Copy):
            for key in self._take(edit.lines, None):
                self._add(replace(self._lines[key], quantity=edit.quantity), edit)
        elif isinstance(edit, Remove):
            for key in self._take(edit.lines, edit.cups):
                del self._lines[key]
        else:
            for key in self._take(edit.lines, edit.cups):
                self._set(key, edit)

    def result(self) -> Edited:
        lines = {key: line for key, line in self._lines.items() if line.quantity > 0}
        focus = dict.fromkeys(reversed(self._touched or self._draft.focus))
        draft = replace(
            self._draft,
            lines=lines,
            next_id=self._next_id,
            focus=tuple(key for key in reversed(focus) if key in lines),
            from_usual=frozenset(self._from_usual),
            for_others=frozenset(self._for_others),
            options=self._options,
        )
        items = [WhichItem(tuple(edits), lacking=item) for item, edits in self._lacking.items()]
        return Edited(draft, (*items, *self._doubts), tuple(self._remarks))

    def _on_sale(self, edit: Add | Set) -> bool:
        item = self._menu.items.get(edit.item or "")
        return item is not None and item.on_sale

    def _take(self, keys: Sequence[int], cups: int | None) -> list[int]:
        """Those of these lines that exist, or their first `cups`, splitting a line if need be."""
        keys = [self._replaced.get(key, key) for key in keys]
        found = [key for key in dict.fromkeys(keys) if key in self._lines]
        if not found and not self._lacking:
            self._doubts.append(NoSuchLine())
        if cups is None:
            return found
        taken = []
        for key in found:
            if (quantity := self._lines[key].quantity) > cups > 0:
                taken.append(self._split(key, cups))
            elif cups > 0:
                taken.append(key)
            cups -= quantity
        return taken

    def _split(self, key: int, cups: int) -> int:
        part, line, lines = self._new_id(), self._lines[key], list(self._lines.items())
        place = list(self._lines).index(key)
        rest = replace(line, quantity=line.quantity - cups)
        lines[place : place + 1] = [(part, replace(line, quantity=cups)), (key, rest)]
        self._lines = dict(lines)
        for marked in (self._from_usual, self._for_others):
            marked.update([part] if key in marked else [])
        return part

    def _new_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def _add(self, line: Line, edit: Add | Copy) -> None:
        key, room = self._new_id(), self._flow.room(line.kind)
        same_kind = [other for other, one in self._lines.items() if one.kind is line.kind]
        if room is not None and 0 < room <= len(same_kind):
            self._replaced[key] = same_kind[-1]
            key = same_kind[-1]
            line = replace(as_item(self._menu, self._lines[key], line.item), quantity=line.quantity)
        self._lines[key] = line
        self._style(key, edit)

    def _set(self, key: int, edit: Set) -> None:
        line = self._lines[key]
        if edit.item is not None:
            line = as_item(self._menu, line, edit.item)
        quantity = line.quantity if edit.quantity is None else edit.quantity
        self._lines[key] = replace(line, quantity=quantity + edit.more)
        self._for_others.update([key] if edit.for_other else [])
        self._style(key, edit)

    def _style(self, key: int, edit: Add | Set | Copy) -> None:
        line = self._lines[key]
        groups = {group.name: group for group in self._menu.groups_of(line.item)}
        replaced = {choice.group for choice in edit.options}
        for choice in edit.without:
            line = without(line, choice)
            if choice.group in groups and choice.group not in replaced:
                line = refuse_default(line, groups[choice.group], choice.value)
        for choice in edit.options:
            if choice.group in groups:
                line = self._choose(key, line, groups[choice.group], choice)
            elif choice.group in self._menu.groups and self._menu.groups[choice.group].whole_order:
                self._choose_for_order(choice)
            else:
                details = {"item": line.item, "about": choice.value or choice.group}
                self._remarks.append(Act(Move.NOT_FOR_ITEM, details=details))
        self._lines[key] = line if edit.note is None else replace(line, note=edit.note)
        self._touched.append(key)

    def _choose(self, key: int, line: Line, group: Group, choice: Choice) -> Line:
        value, count = choice.value, count_after(line, choice)
        if value is not None and count < 1:
            return without(line, choice)
        if value and value in self._menu.groups[group.name].values and value not in group.values:
            self._remarks.append(
                Act(Move.NOT_FOR_ITEM, details={"item": line.item, "about": value})
            )
        elif value is None or value not in group.available:
            self._doubts.append(WhichValue(key, group.name, lacking=value or ""))
        elif group.allows(count):
            return with_value(line, group, value, count)
        else:
            most = {"number": str(group.max if group.counted else 1), "item": value}
            self._remarks.append(Act(Move.TOO_MANY, details=most))
        return line

    def _choose_for_order(self, choice: Choice) -> None:
        group, value = self._menu.groups.get(choice.group), choice.value
        if group is None or not group.whole_order or value not in (None, *group.values):
            self._remarks.append(Act(Move.NOT_ON_MENU, details={"item": value or choice.group}))
        elif value is None:
            self._options.pop(group.name, None)
        elif value in group.sold_out:
            self._remarks.append(Act(Move.SOLD_OUT, details={"item": value}))
        else:
            chosen = tuple(sorted({*values_in(self._options, group.name), value}))
            self._options[group.name] = chosen if group.many else value
