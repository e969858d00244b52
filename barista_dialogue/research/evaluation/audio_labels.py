"""Recordings labelled with their order, in the form of Picovoice's labels.json."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line
from barista_dialogue.english.text import plain_words
from barista_dialogue.understanding.lexicon import key_of

_FORM = '{"clip.wav": {"slots": {"drink": "latte", "size": "large"}}}'


@dataclass(frozen=True)
class Labelled:
    path: Path
    line: Line | None
    """With only the options that were said. None if nothing is ordered."""


def read_labels(path: Path, menu: Menu) -> list[Labelled]:
    """In the order of their names. The files lie beside the labels, or in a folder `clips`."""
    try:
        labels = json.loads(path.read_bytes(), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise BaristaError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise BaristaError(f"cannot read {path} as JSON: {error}") from None
    if isinstance(labels, dict) and labels.pop("version", 1) not in (1, "1"):
        raise BaristaError(f"{path}: only version 1 of the labels can be read")
    if not labels or not isinstance(labels, dict):
        raise BaristaError(f"{path} must give each recording's label, as in {_FORM}")
    recordings = []
    for name in sorted(labels):
        try:
            recordings.append(Labelled(_find(path.parent, name), _line(labels[name], menu)))
        except BaristaError as error:
            raise BaristaError(f"{path}: {name[:80]}: {error}") from None
    return recordings


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"{key[:80]!r} is given {count} times")
    return dict(pairs)


def _find(folder: Path, name: str) -> Path:
    for path in (folder / name.strip(), folder / "clips" / name.strip()):
        if os.path.isfile(path):  # noqa: PTH113 (it never raises)
            return path
    raise BaristaError(f"there is no such file in {folder} or its folder clips")


def _line(label: Any, menu: Menu) -> Line | None:
    """A slot is named after one of the menu's groups, or else holds the item."""
    fields = {key.strip().lower(): v for key, v in label.items()} if isinstance(label, dict) else {}
    slots = fields.get("slots")
    if not isinstance(slots, dict) or not all(isinstance(v, str | None) for v in slots.values()):
        raise BaristaError(f"a label must have slots whose values are text, as in {_FORM}")
    slots = {slot: value for slot, value in slots.items() if value and value.strip()}
    if not slots:
        return None
    groups = {slot: _spelling(slot, menu.groups) for slot in slots}
    others = [slot for slot, group in groups.items() if not group]
    if len(others) != 1:
        raise BaristaError(
            "one slot must hold the item, and each other be named after an option of the menu, "
            f"but {len(others)} are no option: {others[:5]}; give the recordings' menu with --menu"
        )
    item = menu.items[_on_menu(slots[others[0]], menu.items)]
    options: dict[str, str | tuple[str, ...]] = {}
    for slot, name in groups.items():
        if name:
            group = menu.groups[_on_menu(name, item.options)]
            value = _on_menu(slots[slot], group.values)
            options[name] = (value,) if group.many else value
    return Line(item.name, item.kind, options=options)


def _spelling(label: str, names: Iterable[str]) -> str | None:
    key = key_of(plain_words(label))
    return next((name for name in names if key_of(plain_words(name)) == key), None)


def _on_menu(label: str, names: Iterable[str]) -> str:
    if name := _spelling(label, names):
        return name
    raise BaristaError(
        f"the menu lacks {label[:80]!r} there; give the recordings' menu with --menu"
    )
