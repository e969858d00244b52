"""Invents names for simulated customers and decoys."""

import itertools
import random
from collections.abc import Iterator

from barista_dialogue.domain.menu import Menu

_FIRST_STARTS = """Bel Cad Dar Elv Fen Gal Hal Ism Jor Kel Lor Mav Nel Orl Pav Quil Ros Sev Tam Ulv
    Ver Wen Yor Zan Brin Cel Dov Emr Jes Thal"""
_FIRST_ENDS = "ana eth ira ian ora ith ric ena ise wyn una iel ard ica ius eka iro ys ola ek"
_LAST_STARTS = """Ash Brack Cold Dun Elder Fal Grim Hather Ink Kest Lark Mar Nether Oke Pen Quen
    Ravel Stan Thorn Under Vel Wick Yar Zell Birk Cran Dray Fern Holl Tarn"""
_LAST_ENDS = "by wick mere holt stead combe dale thorpe wold shaw hurst mont garth vane rith"


def invented_names(menu: Menu, rng: random.Random) -> Iterator[str]:
    """Endless full names. The first 400 share no word, and the first 200,000 are distinct."""
    taken = {word for name in _menu_names(menu) for word in name.casefold().split()}
    firsts = _joined(_FIRST_STARTS, _FIRST_ENDS, taken, rng)
    lasts = _joined(_LAST_STARTS, _LAST_ENDS, taken, rng)
    for shift in itertools.count():
        for index, first in enumerate(firsts):
            yield f"{first} {lasts[(index + shift) % len(lasts)]}"


def _joined(starts: str, ends: str, taken: set[str], rng: random.Random) -> list[str]:
    words = {start + end for start in starts.split() for end in ends.split()}
    free = sorted(word for word in words if word.casefold() not in taken)
    rng.shuffle(free)
    return free


def _menu_names(menu: Menu) -> Iterator[str]:
    for item in menu.items.values():
        yield from (item.name, *item.aliases)
    for group in menu.groups.values():
        for value, aliases in group.values.items():
            yield from (value, *aliases)
