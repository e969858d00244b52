"""A scratch copy of the order, on which clauses are tried, and the edits that lead to it."""

from dataclasses import dataclass, field, replace
from typing import Any

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import as_item
from barista_dialogue.domain.edits import Add, Edit, NoSuchLine, Remove, Set
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice, Line
from barista_dialogue.english.reading import Clause


@dataclass(eq=False)
class Entry:
    """A place in the order. It keeps its identity while its line changes."""

    line: Line
    origin: int | None = None
    """The id of the draft's line that it is, or is a part of."""
    unserved: list[Choice] = field(default_factory=list)
    """Options that were asked for and cannot be had."""
    refused: list[Choice] = field(default_factory=list)
    """On a new line, these keep a standing wish out."""
    for_other: bool = False


@dataclass(frozen=True)
class ItemGap:
    """A clause that waits for its item."""

    held: Clause
    choices: tuple[str, ...] = ()
    lacking: str = ""
    following: tuple[Clause, ...] = ()
    """The clauses that say more about that item: "one of them decaf"."""


@dataclass(frozen=True)
class ValueGap:
    """A line that waits for an option."""

    entry: Entry
    group: str
    choices: tuple[str, ...] = ()
    lacking: str = ""


class Sketch:
    def __init__(
        self,
        draft: Draft,
        menu: Menu,
        expects: Expects,
        topic: Clause | None = None,
        preferences: tuple[Choice, ...] = (),
    ) -> None:
        self._draft, self.menu, self.expects = draft, menu, expects
        self.preferences, self.topic = preferences, topic
        """What the customer has just asked about."""
        entries = {
            key: Entry(line, key, for_other=key in draft.for_others)
            for key, line in draft.lines.items()
        }
        self.entries = list(entries.values())
        self.recent = [entries[key] for key in draft.focus if key in entries]
        """The entries last spoken of. The last of them is what "it" means."""
        self.spoken_of = self.finished = False
        self.unsure = False
        """A clause might as well mean other lines, so the robot should ask."""
        self.gaps: list[ItemGap] = []
        self.open_values: list[ValueGap] = []
        self.missing: list[NoSuchLine] = []
        self.ids: dict[Entry, int] = {}
        """Each entry's id once `edits` are applied."""
        self._next_id = draft.next_id

    def edits(self) -> list[Edit]:
        """What turns the draft into this sketch. Call it once, at the end."""
        lines = self._draft.lines
        parts = {key: [entry for entry in self.entries if entry.origin == key] for key in lines}
        gone = tuple(key for key in lines if not parts[key])
        edits: list[Edit] = [Remove(gone)] if gone else []
        for key in (key for key in lines if parts[key]):
            edits += self._revisions(key, parts[key])
        for entry in self.entries:
            if entry.origin is None:
                plain = Line(entry.line.item, entry.line.kind)
                add = Add(
                    plain.item, entry.line.quantity, entry.for_other, **self._styling(plain, entry)
                )
                edits.append(replace(add, without=(*add.without, *entry.refused)))
                self._name(entry)
        focus = tuple(self.ids[entry] for entry in self.recent if entry in self.ids)
        only = len(edits) == len(focus) == 1 and not gone
        return [*edits, Set(focus)] if self.spoken_of and focus and not only else edits

    def result(self) -> Draft:
        """The draft that `edits` gives."""
        lines = {self.ids[entry]: entry.line for entry in self.entries}
        focus = tuple(self.ids[entry] for entry in self.recent if entry in self.ids)
        return Draft(lines, self._next_id, focus)

    def _revisions(self, key: int, parts: list[Entry]) -> list[Set]:
        """For a line that has become these entries. The last of them keeps its id."""
        old, total = self._draft.lines[key], sum(part.line.quantity for part in parts)
        *split, last = parts
        quantity = None if total == old.quantity else total
        edits = [Set((key,), quantity=quantity)] if split and quantity else []
        for part in split:
            edits.append(replace(self._set(key, part), cups=part.line.quantity))
            self._name(part)
        self.ids[last] = key
        final = replace(self._set(key, last), quantity=None if split else quantity)
        return edits if final == Set((key,)) else [*edits, final]

    def _set(self, key: int, entry: Entry) -> Set:
        old, item = self._draft.lines[key], entry.line.item
        if item == old.item:
            return Set((key,), **self._styling(old, entry))
        return Set((key,), item=item, **self._styling(as_item(self.menu, old, item), entry))

    def _styling(self, old: Line, entry: Entry) -> dict[str, Any]:
        before, after, new = _choices(old), _choices(entry.line), entry.line
        emptied = [Choice(g) for g, values in new.options.items() if not values]
        without = [*(replace(one, count=None) for one in before if one not in after), *emptied]
        return {
            "options": (*(choice for choice in after if choice not in before), *entry.unserved),
            "without": tuple(without) if new != old else (),
            "note": new.note if new.note != old.note or (without and new != old) else None,
        }

    def _name(self, entry: Entry) -> None:
        self.ids[entry], self._next_id = self._next_id, self._next_id + 1


def _choices(line: Line) -> list[Choice]:
    return [
        Choice(group, value, line.counts.get(value))
        for group in line.options
        for value in line.values(group)
    ]
