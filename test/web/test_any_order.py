"""Any order that a menu of format 2 allows can be reached by taps alone."""

import json
import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from cafe import FLOW, PHRASEBOOK

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.counter import Counter as Driver
from barista_dialogue.domain.events import Tapped
from barista_dialogue.domain.order import values_in
from barista_dialogue.domain.touch import Touch
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store
from barista_dialogue.web.changes import Change, chosen_in, edits_for

ORDER_BY_TAPS = Path(__file__).with_name("order_by_taps.js").read_text("utf-8")


def some(rng, things, least=0):
    return rng.sample(list(things), rng.randint(least, len(things)))


def random_group(rng, name, **keys):
    values = [f"{name} {letter}" for letter in "abcd"[: rng.randint(1, 4)]]
    group = {"values": values, "prices": {value: rng.randint(0, 3) for value in some(rng, values)}}
    return group | rng.choice([{}, {"required": True}, {"default": rng.choice(values)}]) | keys


def random_menu(rng, file):
    groups = {
        name: random_group(rng, name, many=rng.random() < 0.5)
        | rng.choice([{}, {"counted": True, "max": rng.randint(1, 6)}])
        for name in ("milk", "syrup", "shot")
    }
    sizes, items = random_group(rng, "size"), {}
    for letter in "wxyz":
        offered = some(rng, groups)
        by_size = {size: rng.randint(1, 9) for size in some(rng, sizes["values"])}
        items[f"blend {letter}"] = {
            "category": rng.choice(["hot", "cold"]),
            "price": by_size or 2,
            "options": ["size", *offered],
            "defaults": {name: rng.choice(groups[name]["values"]) for name in some(rng, offered)},
        }
    for name in some(rng, ["service", "packing"]):
        groups[name] = random_group(rng, name, whole_order=True, many=rng.random() < 0.5)
    written = {"version": 2, "currency": "GBP", "options": groups | {"size": sizes}}
    file.write_text(json.dumps(written | {"drinks": items}))
    return load_menu(file)


def random_choices(rng, groups):
    """For each group, how many of each value. None at all refuses a line's default."""
    chosen = {}
    for group in groups:
        needs_one = group.required or (group.default and group.whole_order)
        values = some(rng, group.values, bool(needs_one))[: None if group.many else 1]
        chosen[group.name] = {v: rng.randint(1, group.max) if group.counted else 1 for v in values}
    return chosen


def random_line(rng, menu, item=None):
    item = item or rng.choice(list(menu.items))
    chosen = random_choices(rng, menu.groups_of(item))
    return {"item": item, "quantity": rng.randint(1, 6), "chosen": chosen}


def tally(lines):
    cups = Counter()
    for line in lines:
        counts = (count for values in line["chosen"].values() for count in values.items())
        cups[line["item"], frozenset(counts)] += line["quantity"]
    return cups


def as_lines(order):
    return [{"item": one.item, "quantity": one.quantity, "chosen": chosen_in(one)} for one in order]


def check_placed(store, lines, options):
    [order] = store.orders()
    assert (order.status, tally(as_lines(order.order))) == ("placed", tally(lines))
    for group, values in options.items():
        assert set(values_in(order.options, group)) == set(values)


@pytest.mark.parametrize("seed", range(3))
def test_on_the_page(serve, visit, tmp_path, seed):
    rng = random.Random(seed)
    screens = serve(menu=(menu := random_menu(rng, tmp_path / "menu.yaml")))
    lines = [random_line(rng, menu, item) for item in menu.items]
    options = random_choices(rng, menu.order_groups)
    visit(screens.url("tablet")).evaluate(ORDER_BY_TAPS, [lines, options])
    check_placed(screens.store, lines, options)


@pytest.mark.parametrize("seed", range(10))
def test_from_any_other_order_by_the_pages_edits(tmp_path, seed):
    rng = random.Random(seed)
    menu = random_menu(rng, tmp_path / "menu.yaml")
    with closing(Store("sqlite://", menu=menu)) as store:
        driver = Driver(Conversation(menu, FLOW, PHRASEBOOK, interpreter=None), store)
        driver.arrive()
        visit, options = driver.conversation.visit, random_choices(rng, menu.order_groups)

        def tap(touch, **change):
            edits = edits_for(menu, visit.order, Change(**change)) if change else ()
            assert driver.handle(Tapped(visit.id, visit.turn, touch, edits=edits))

        for _ in range(40):
            lines = as_lines(visit.order)
            if sum(line["quantity"] for line in lines) < 8:
                change = random_line(rng, menu)
            else:
                old = lines[place := rng.randrange(len(lines))]
                change = random_line(rng, menu, old["item"]) | {"place": place}
                change |= rng.choice([{}, {"quantity": 0}, {"cups": 1, "quantity": 1}])
                if sum(line["quantity"] for line in lines) > 14:
                    change |= {"cups": 1, "quantity": 0}
                old["quantity"] -= change.get("cups", old["quantity"])
            tap(Touch.EDIT, **change)
            assert tally(as_lines(visit.order)) == +tally([*lines, change])
        tap(Touch.EDIT, **(last := random_line(rng, menu)))
        if options:
            tap(Touch.EDIT, chosen=options)
        for touch in (Touch.NO, Touch.YES, Touch.NO):
            tap(touch)
        check_placed(store, [*lines, change, last], options)
