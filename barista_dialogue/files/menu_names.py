"""The names in a menu file: what refers to them, their clashes, and their plain forms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.names import fold, name_index
from barista_dialogue.files.yaml_file import Source, suggestion
from barista_dialogue.files.yaml_tree import Keys

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class Defined:
    """Names that other parts of the file refer to, in any letter case."""

    def __init__(self, source: Source, what: str, names: Iterable[str]) -> None:
        self._source = source
        self._what = what
        self._names = {fold(name): name for name in names}

    def find(self, name: str, *keys: str | int) -> str:
        if fold(name) not in self._names:
            advice = suggestion(name, self._names.values())
            raise self._source.error(f"{name!r} is not {self._what}; {advice}", *keys, name)
        return self._names[fold(name)]


def distinct(name: str, aliases: Iterable[str]) -> tuple[str, ...]:
    return tuple(alias for alias in dict.fromkeys(aliases) if alias != name)


def aliased(
    source: Source, written: Mapping[str, list[str]], *keys: str
) -> dict[str, tuple[str, ...]]:
    """Names with their aliases, of which no two share one."""
    owners = [(*keys, name) for name in written]
    check_clashes(source, owners, [(a, o, (*o, a)) for o in owners for a in written[o[-1]]])
    return {name: distinct(name, aliases) for name, aliases in written.items()}


def check_clashes(
    source: Source, owners: Iterable[Keys], aliases: Iterable[tuple[str, Keys, Keys]]
) -> None:
    """Refuse words that would stand for two things.

    An owner's last key is its name. An alias comes with its owner, and with where it is written.
    """
    seen: dict[str, Keys] = {}
    for word, owner, keys in [*((str(owner[-1]), owner, owner) for owner in owners), *aliases]:
        first = seen.setdefault(fold(word), owner)
        if first != owner:
            raise source.error(
                f"{word!r} already stands for {first[-1]!r} on line {source.line(*first)}; "
                "remove or rename one of them",
                *keys,
            )


def with_plain_names(menu: Menu) -> Menu:
    """Let a till's `toasted pecans (v) (gf)` also be `toasted pecans`, if nothing else is that."""
    names = [*menu.items, *(value for group in menu.groups.values() for value in group.values)]
    plain = {name: " ".join(_BRACKETED.sub(" ", name).split()) for name in names}
    meanings = name_index((name, [short]) for name, short in plain.items())
    extra = {
        name: (short,)
        for name, short in plain.items()
        if any(map(str.isalnum, short)) and not menu.named(short)
        if len(meanings[fold(short)]) == 1
    }
    if not extra:
        return menu
    items = {n: replace(i, aliases=i.aliases + extra.get(n, ())) for n, i in menu.items.items()}
    groups = {
        name: replace(group, values={v: a + extra.get(v, ()) for v, a in group.values.items()})
        for name, group in menu.groups.items()
    }
    return replace(menu, items=items, groups=groups)
