"""Short ways to put customers and orders into a store."""

from dataclasses import replace
from uuid import uuid4

from barista_dialogue.domain.events import Link, LookUp, StoreOrder
from barista_dialogue.domain.order import Kind, Line

LATTE = Line("latte", options={"size": "large", "syrup": ("caramel", "vanilla")})
TEA = Line("tea", options={"size": "small"})
BAGEL = Line("bagel", Kind.SNACK)


def order(*lines, **fields):
    return StoreOrder(str(uuid4()), 1, str(uuid4()), 1, lines, **fields)


def revised(request, **fields):
    return replace(request, request=request.request + 1, revision=request.revision + 1, **fields)


def enrol(store, name="Wren Okafor", face="7", lines=(LATTE,)):
    first = order(*lines)
    store.answer(first)
    return store.answer(Link(first.visit, 2, name, face)).profile


def look_up(store, **fields):
    """The customer's lasting record, as `enrol` gives it."""
    profile = store.answer(LookUp("visit", 1, **fields)).profile
    return profile and replace(profile, open_order=None)


def open_order(memory, **fields):
    return memory.answer(LookUp(str(uuid4()), 1, **fields)).profile.open_order
