"""Reads a YAML file into a schema, and explains a mistake by file and line."""

import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.names import fold
from barista_dialogue.files.yaml_tree import Keys, read_tree

_Model = TypeVar("_Model", bound=BaseModel)
_Entry = TypeVar("_Entry")
_NEAR_MISS = 0.75
_WANTED = {
    "string_type": "text (in quotes, if it has a colon or a bracket in it)",
    "list_type": "a list, such as [one, two]",
    "tuple_type": "a list, such as [one, two]",
    "dict_type": "`name: value` entries, with a space after each colon",
    "model_type": "`key: value` entries, with a space after each colon",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number, such as 2.5",
}
_brief = reprlib.Repr()
_brief.maxstring, _brief.maxlevel = 60, 1


class BadKeyError(ValueError):
    """Raised in a validator, to point at one key of the map or name of the list that it checks."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def suggestion(word: str, known: Collection[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else a few of them."""
    if near := get_close_matches(word.lower(), known, n=1):
        return f"did you mean {near[0]!r}?"
    return f"the choices are {_brief.repr(list(known))}" if known else "none is defined"


def one_line(written: str) -> str:
    """A name or a sentence with single spaces, and its accents in one form."""
    text = " ".join(unicodedata.normalize("NFC", written).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise ValueError("there is a control character in this; remove it")
    return text


def as_list(value: Any) -> Any:
    """Let a list of one be written without brackets, and an empty one as nothing."""
    return [] if value is None else [value] if isinstance(value, str) else value


OneOrMore = Annotated[list[_Entry], BeforeValidator(as_list)]


class Section(BaseModel):
    """A map with fixed keys, in any letter case. Unknown keys are kept, to be warned of."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        fields = cls.model_fields
        for key, value in data.items():
            if fold(key) in fields:
                continue
            if near := get_close_matches(fold(key), fields, n=1, cutoff=_NEAR_MISS):
                raise BadKeyError(key, f"unknown key {key!r}; did you mean {near[0]!r}?")
            if value is None:
                # Ignoring it would read {price: 3,20} as a price of 3.
                raise BadKeyError(
                    key,
                    f"{_brief.repr(key)} is no known key and has no value; check the indentation, "
                    "put a space after a colon, a point in a number and quotes round a comma",
                )
        return {fold(key): value for key, value in data.items()}


@dataclass(frozen=True)
class Source:
    """Where a file's keys are, for the checks that follow reading."""

    path: Path
    lines: Mapping[Keys, int]

    def line(self, *keys: str | int) -> int:
        """The line of a key, list position or list entry; failing that, of what holds it."""
        folded = tuple(fold(key) if isinstance(key, str) else key for key in keys)
        while folded and folded not in self.lines:
            folded = folded[:-1]
        return self.lines.get(folded, 1)

    def message(self, text: str, *keys: str | int) -> str:
        return f"{self.path}:{self.line(*keys)}: {text}"

    def error(self, text: str, *keys: str | int) -> BaristaError:
        return BaristaError(self.message(text, *keys))


@dataclass(frozen=True)
class Document(Source, Generic[_Model]):
    data: _Model

    @property
    def unknown_keys(self) -> list[Keys]:
        return list(_unknown_keys(self.data, ()))

    @property
    def warnings(self) -> list[str]:
        """One message for each key that was ignored."""
        return [
            self.message(f"unknown key {keys[-1]!r} is ignored", *keys)
            for keys in self.unknown_keys
        ]

    def refuse_unknown_keys(self) -> None:
        for keys in self.unknown_keys:
            raise self.error(f"unknown key {keys[-1]!r}", *keys)


def read_yaml(
    path: Path | str, schema: type[_Model], max_entries: int | None = None
) -> Document[_Model]:
    """Read a file that has only one format. The schema has no `version` field."""
    source, data, _ = read_versioned(path, 1, max_entries)
    return validated(source, data, schema)


def read_versioned(
    path: Path | str, newest: int, max_entries: int | None = None
) -> tuple[Source, dict[str, Any], int | None]:
    """A file's data, and apart from it the version that it states.

    `max_entries` bounds every list and map.
    """
    path = Path(path)
    data, lines = read_tree(path, max_entries)
    source = Source(path, lines)
    if not data:
        raise source.error("the file is empty")
    if not isinstance(data, dict):
        raise source.error(
            f"the file should hold `key: value` lines, starting with `version: {newest}`"
        )
    key = next((key for key in data if fold(key) == "version"), None)
    version = _version(source, data.pop(key), newest) if key else None
    return source, data, version


def validated(source: Source, data: dict[str, Any], schema: type[_Model]) -> Document[_Model]:
    """The data in its schema. Raises the mistake that comes first in the file."""
    try:
        return Document(source.path, source.lines, schema.model_validate(data))
    except ValidationError as error:
        text, keys = min(map(_explain, error.errors()), key=lambda fault: source.line(*fault[1]))
        raise source.error(text, *keys) from None


def _version(source: Source, written: Any, newest: int) -> int:
    number = isinstance(written, str) and re.fullmatch(r"([1-9][0-9]{0,8})(\.0)?", written)
    if not number:
        raise source.error(f"the version should be a number: write `version: {newest}`", "version")
    if int(number[1]) > newest:
        raise source.error(
            f"the file is version {written}, but this program reads up to version {newest}; "
            "upgrade barista_dialogue",
            "version",
        )
    return int(number[1])


def _explain(fault: Any) -> tuple[str, Keys]:
    keys = tuple(key for key in fault["loc"] if key != "[key]")
    where = " > ".join(_brief.repr(key)[1:-1] for key in keys if isinstance(key, str))
    cause = fault.get("ctx", {}).get("error")
    found = "nothing" if fault["input"] is None else _brief.repr(fault["input"])
    if isinstance(cause, BadKeyError):
        text, keys = str(cause), (*keys, cause.key)
    elif cause:
        text = str(cause)
    elif fault["type"] == "missing":
        text = "this key is missing; add it"
    elif fault["type"] in _WANTED:
        text = f"expected {_WANTED[fault['type']]}, but found {found}"
    else:
        text = f"{fault['msg'].replace('Input should', 'this should')}, but found {found}"
    return f"{where}: {text}" if where else text, keys


def _unknown_keys(data: Any, keys: Keys) -> Iterator[Keys]:
    if isinstance(data, BaseModel):
        yield from ((*keys, key) for key in data.model_extra or ())
        data = {name: getattr(data, name) for name in type(data).model_fields}
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _unknown_keys(value, (*keys, key))
    elif isinstance(data, list):
        for position, value in enumerate(data):
            yield from _unknown_keys(value, (*keys, position))
