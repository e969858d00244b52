"""YAML as plain lists, maps and text, with the line of every part."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from barista_dialogue.domain.errors import BaristaError, LimitError
from barista_dialogue.domain.limits import MENU_BYTES
from barista_dialogue.domain.names import fold

Keys = tuple[str | int, ...]
"""The way to a part of a file: map keys and list positions."""

_DEPTH = 20
_EXPANDED_CHARACTERS = 2 * MENU_BYTES
_NULLS = {"", "~", "null", "Null", "NULL"}


def read_tree(path: Path, max_entries: int | None) -> tuple[Any, dict[Keys, int]]:
    """A file's data, and the line of each part by its folded keys.

    Scalars stay text, so that `no` is not false and 3.10 is not a float: the schema gives types.
    """
    # Text pasted from a web page has no-break spaces, which look right but are no spaces to YAML.
    text = _read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    # The optional C parser refuses valid files, such as one with a URL inside braces.
    builder = _Builder(path, YAML(typ="safe", pure=True).parse(text), max_entries)
    try:
        return builder.document(), builder.lines
    except MarkedYAMLError as error:
        raise _syntax_error(path, text, error) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise BaristaError(
            f"{path}:{line}: there is a control character here; remove it, and save as UTF-8"
        ) from None
    except (AssertionError, ValueError, OverflowError):
        line = max(builder.lines.values(), default=1)
        raise BaristaError(f"{path}:{line}: a \\U escape or %YAML line here is not valid") from None


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MENU_BYTES + 1)
        if len(content) > MENU_BYTES:
            raise LimitError(f"{path}: the file is over the limit of 1 MB ({MENU_BYTES:,} bytes)")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise BaristaError(f"{path}: cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BaristaError(f"{path}:{line}: this is not UTF-8; save the file as UTF-8") from None


def _syntax_error(path: Path, text: str, error: MarkedYAMLError) -> BaristaError:
    lines = text.splitlines()
    line = min(error.problem_mark.line + 1, len(lines))
    problem = error.problem
    if error.context_mark and error.context_mark.line + 1 < line:
        problem += f" {error.context} that starts on line {error.context_mark.line + 1}"
    advice = "check the indentation and brackets, and put quotes round text with : or { in it"
    if "\t" in lines[line - 1]:
        advice = "use spaces, not tabs"
    return BaristaError(f"{path}:{line}: this is not valid YAML ({problem}); {advice}")


class _Builder:
    """Builds from the parser's events, so that a file past a limit is not read to its end."""

    def __init__(self, path: Path, stream: Iterator[Any], max_entries: int | None) -> None:
        self.lines: dict[Keys, int] = {}
        self._path = path
        self._stream = stream
        self._max_entries = max_entries
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0

    def document(self) -> Any:
        data = None
        for event in self._stream:
            if isinstance(event, events.NodeEvent):
                if data is not None and getattr(event, "value", None) != "":
                    raise self._error(event, "a second document starts here; remove the `---`")
                data = self._node(event, ()) or data
        return data

    def _node(self, event: Any, keys: Keys) -> Any:
        if len(keys) > _DEPTH:
            raise self._error(event, f"this is nested deeper than the limit of {_DEPTH} levels")
        if isinstance(event, events.AliasEvent):
            return self._alias(event)
        size_before = self._size
        self._size += 1
        value: Any
        if isinstance(event, events.ScalarEvent):
            self._size += len(event.value)
            value = None if event.value in _NULLS and not event.style else event.value.strip()
        elif isinstance(event, events.SequenceStartEvent):
            value = self._list(keys)
        else:
            value = self._map(keys)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - size_before)
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"*{event.anchor} needs a complete &{event.anchor} above it")
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > _EXPANDED_CHARACTERS:
            limit = f"{_EXPANDED_CHARACTERS:,} characters"
            raise self._error(event, f"the *aliases expand the file past the limit of {limit}")
        return value

    def _children(self) -> Iterator[Any]:
        for count, event in enumerate(self._stream):
            if isinstance(event, events.CollectionEndEvent):
                return
            if count == self._max_entries:
                raise self._error(event, f"there are too many items here; the limit is {count:,}")
            yield event

    def _list(self, keys: Keys) -> list[Any]:
        entries: list[Any] = []
        for event in self._children():
            entry = self._node(event, (*keys, len(entries)))
            if entry is None:
                continue
            self.lines[(*keys, len(entries))] = event.start_mark.line + 1
            if isinstance(entry, str):
                self.lines[(*keys, fold(entry))] = event.start_mark.line + 1
            entries.append(entry)
        return entries

    def _map(self, keys: Keys) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for event in self._children():
            key = self._key(event, keys)
            here = (*keys, fold(key))
            if here in self.lines:
                raise self._error(
                    event, f"{key!r} is already on line {self.lines[here]}; keep only one"
                )
            self.lines[here] = event.start_mark.line + 1
            entries[key] = self._node(next(self._stream), here)
            if key == "<<":
                entries[key] = self._merged(event, entries[key])
        inherited = entries.pop("<<", {})
        return {k: v for k, v in inherited.items() if (*keys, fold(k)) not in self.lines} | entries

    def _key(self, event: Any, keys: Keys) -> str:
        key = self._node(event, (*keys, ""))
        if not isinstance(key, str) or not key:
            raise self._error(event, "a name is needed before the colon; try quotes round it")
        return key

    def _merged(self, event: Any, value: Any) -> dict[str, Any]:
        maps = value if isinstance(value, list) else [value]
        if not all(isinstance(one, dict) for one in maps):
            raise self._error(event, "`<<` takes an *alias of a map, or a list of them")
        return {key: entry for one in reversed(maps) for key, entry in one.items()}

    def _error(self, event: Any, message: str) -> BaristaError:
        return BaristaError(f"{self._path}:{event.start_mark.line + 1}: {message}")
