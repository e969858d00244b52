"""For random menu files and orders, the total is a sum worked out here in the smallest coin."""

import json
import random

import pytest

from barista_dialogue.domain.order import Line
from barista_dialogue.files.menu import load_menu

SIZES = ["small", "medium", "large"]


def some(rng, things, least=0):
    return rng.sample(list(things), rng.randint(least, len(things)))


def random_group(rng, name, values=None, **keys):
    values = values or [f"{name} {number}" for number in range(rng.randint(1, 4))]
    prices = {value: rng.randint(-30, 150) for value in some(rng, values)}
    return {"values": values, "prices": prices, "default": rng.choice([None, *values]), **keys}


def random_menu(rng):
    groups = {
        name: random_group(rng, name, many=rng.random() < 0.5, counted=rng.random() < 0.5)
        for name in ("milk", "syrup", "shot")
    }
    items = {}
    for number in range(4):
        offered = some(rng, groups)
        by_size = {size: rng.randint(0, 900) for size in some(rng, SIZES)}
        items[f"blend {number}"] = {
            "price": by_size or rng.randint(0, 900),
            "options": ["size", *offered],
            "defaults": {name: rng.choice(groups[name]["values"]) for name in some(rng, offered)},
        }
    groups["size"] = random_group(rng, "size", SIZES)
    groups["service"] = random_group(rng, "service", whole_order=True)
    return {"options": groups, "drinks": items}


def in_units(coins, decimals):
    if isinstance(coins, dict):
        return {key: in_units(value, decimals) for key, value in coins.items()}
    if type(coins) is not int:
        return coins
    whole, part = divmod(abs(coins), 10**decimals)
    return "-" * (coins < 0) + str(whole) + (f".{part:0{decimals}}" if decimals else "")


def random_line(rng, menu):
    """A line, and its price in coins."""
    name, item = rng.choice(list(menu["drinks"].items()))
    if isinstance(item["price"], dict):
        size, coins = rng.choice(list(item["price"].items()))
        options = {} if len(item["price"]) == 1 else {"size": size}
    else:
        size = rng.choice(SIZES)
        options = {"size": size}
        coins = item["price"] + menu["options"]["size"]["prices"].get(size, 0)
    counts = {}
    for key in item["options"][1:]:
        group = menu["options"][key]
        if rng.random() < 0.4:
            coins += group["prices"].get(item["defaults"].get(key, group["default"]), 0)
            continue
        chosen = some(rng, group["values"])[: None if group["many"] else 1]
        options[key] = chosen[0] if chosen and not group["many"] else tuple(sorted(chosen))
        for value in chosen:
            counts[value] = rng.randint(1, 5) if group["counted"] else 1
            coins += counts[value] * group["prices"].get(value, 0)
    quantity = rng.randint(1, 20)
    return Line(name, quantity=quantity, options=options, counts=counts), quantity * coins


@pytest.mark.parametrize("seed", range(60))
def test_the_total_is_the_sum(tmp_path, seed):
    rng = random.Random(seed)
    currency, decimals = rng.choice([("GBP", 2), ("JPY", 0), ("KWD", 3), ("€", 2)])
    written, file = random_menu(rng), tmp_path / "menu.yaml"
    file.write_text(json.dumps({"version": 2, "currency": currency, **in_units(written, decimals)}))
    menu, service = load_menu(file), written["options"]["service"]
    for _ in range(25):
        order, prices = zip(*(random_line(rng, written) for _ in range(3)), strict=True)
        way = rng.choice([None, *service["values"]])
        coins = sum(prices) + service["prices"].get(way or service["default"], 0)
        assert all(map(menu.serves, order))
        total = menu.total(order, {"service": way} if way else {})
        assert menu.decimal_text(total) == in_units(coins, decimals)
