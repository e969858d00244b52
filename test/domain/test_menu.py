"""What a menu answers: offers, prices, hours, contents, and the names of an older menu."""

import pickle
from copy import deepcopy
from dataclasses import replace
from datetime import time
from decimal import Decimal
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.older_line import updated
from barista_dialogue.domain.order import Kind, Line, cups, describe_order, merged
from barista_dialogue.files.menu import load_menu

FILE = Path(__file__).parents[1] / "support" / "bistro.yaml"
MENU = load_menu(FILE)
LATTE = Line("latte", options={"size": "large", "milk": "oat milk", "temperature": "hot"})


def latte(counts=None, **options):
    return replace(LATTE, options={**LATTE.options, **options}, counts=counts or {})


@pytest.fixture
def edited(tmp_path):
    def edited(*changes):
        text = FILE.read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "menu.yaml").write_text(text)
        return load_menu(tmp_path / "menu.yaml")

    return edited


def test_counts_set_lines_apart_and_are_shown():
    one, two = latte({"vanilla": 1}, syrup=("vanilla",)), latte({"vanilla": 2}, syrup=("vanilla",))
    assert one.counts == {} and "counts" not in one.to_json()
    assert two.to_json()["counts"] == {"vanilla": 2}
    assert cups([one]) != cups([two])
    assert merged([two, one, two]) == (replace(two, quantity=2), one)
    assert describe_order((two,)) == "1 latte (large, oat milk, hot, 2 x vanilla)"
    assert MENU.with_defaults(replace(two, options=LATTE.options)) == LATTE


def test_an_item_offers_its_own_values_and_defaults():
    size, milk, *_ = MENU.groups_of("latte")
    assert (size.available, size.default, milk.default) == (("small", "large"), None, "whole milk")
    assert MENU.groups_of("tea")[1].default is None
    assert [group.name for group in MENU.groups_of("cortado")] == ["size", "milk"]
    assert MENU.missing(Line("cortado")) is None
    assert MENU.with_defaults(Line("cortado")).options == {"size": "small"}


def test_an_item_can_do_without_the_default_of_a_group(edited):
    menu = edited(("{milk: whole milk}", "{temperature: null}"))
    assert menu.with_defaults(Line("latte")).options == {}


@pytest.mark.parametrize(
    ("line", "served"),
    [
        (latte({"vanilla": 4}, syrup=("vanilla",)), True),
        (latte(milk=()), True),
        (latte({"vanilla": 5}, syrup=("vanilla",)), False),
        (latte({"oat milk": 2}), False),
        (latte(size="medium"), False),
        (latte(service="going"), False),
    ],
)
def test_only_what_the_item_offers_is_served(line, served):
    assert MENU.serves(line) is served


def test_the_total_has_sizes_counts_and_the_price_of_the_whole_order():
    sweet = replace(latte({"vanilla": 3}, syrup=("vanilla", "walnut")), quantity=2)
    order = (sweet, Line("tea", options={"size": "large"}), Line("cortado"))
    assert MENU.total(order) == Decimal("16.40")
    assert MENU.total(order, {"service": "going"}) == Decimal("16.55")
    assert MENU.total((), {"service": "going"}) == 0
    assert MENU.total((Line("latte"),)) is None
    assert MENU.total((latte(size="medium"),)) is None


@pytest.mark.parametrize(
    ("currency", "amount", "written", "text"),
    [
        ("GBP", "7.4", "£7.40", "7.40"),
        ("GBP", "-0.2", "-£0.20", "-0.20"),
        ("JPY", "1200.00", "¥1,200", "1200"),
        ("KWD", "1.25", "KWD1.250", "1.250"),
        ("¥", "600", "¥600", "600"),
        ("¥", "12.5", "¥12.50", "12.50"),
        ("₩", "4500", "₩4500", "4500"),
        ("$", "3", "$3.00", "3.00"),
        ("kr", "0.125", "kr0.125", "0.125"),
        ("", "3", "3.00", "3.00"),
    ],
)
def test_money_is_written_as_its_currency_is_and_never_rounded(currency, amount, written, text):
    menu = Menu({}, currency=currency)
    assert (menu.written(Decimal(amount)), menu.decimal_text(Decimal(amount))) == (written, text)


@pytest.mark.parametrize(
    ("moment", "sold"),
    [
        ("06:59", []),
        ("07:00", ["Torte No 5"]),
        ("11:30", []),
        ("13:00", ["toastie"]),
        ("23:59", ["toastie"]),
        ("01:59", ["toastie"]),
        ("02:00", []),
    ],
)
def test_an_item_is_on_sale_only_in_its_hours(moment, sold):
    menu = MENU.at(time(3)).at(time.fromisoformat(moment))
    assert [i.name for i in menu.items.values() if i.on_sale] == ["latte", "cortado", "tea", *sold]
    assert not any(item.sold_out for item in menu.items.values())
    assert menu.serves(Line("toastie")) == ("toastie" in sold) != bool(menu.lacks(Line("toastie")))


@pytest.mark.parametrize(
    ("line", "known", "complete"),
    [
        (Line("latte"), {"milk"}, True),
        (latte(syrup=("walnut",)), {"gluten", "nuts"}, True),
        (latte(syrup=("vanilla", "walnut")), {"gluten", "nuts"}, False),  # Vanilla has no entry.
        (latte(milk=()), set(), True),
        (replace(LATTE, note="with peanut butter"), {"gluten"}, False),
        (Line("cortado", options={"milk": "whole milk"}), {"milk"}, False),
        (Line("tea", options={"syrup": ("walnut",)}), set(), False),
        (Line("soup"), set(), False),
    ],
)
def test_contents_follow_the_options(line, known, complete):
    assert MENU.contents(line) == (known, complete)


def test_contents_are_open_until_a_required_choice_is_made(edited):
    menu = edited(("  milk:\n", "  milk:\n    required: true\n"))
    assert menu.contents(Line("tea")) == (set(), False)


@pytest.mark.parametrize(
    ("switches", "items", "milks"),
    [
        (["LATTE", "soup"], ["latte"], set()),
        (["cuppa", "0042", "Oat"], ["tea", "Torte No 5"], {"oat milk"}),
        (["small"], ["cortado"], set()),
        (["Whole-Milk", "oat milk"], ["latte"], {"whole milk", "oat milk"}),
    ],
)
def test_a_switch_finds_its_thing_by_any_name(switches, items, milks):
    menu = MENU.without(switches)
    assert [item.name for item in menu.items.values() if item.sold_out] == items
    assert menu.groups_of("latte")[1].sold_out == milks


def test_a_switch_on_a_name_spares_what_has_it_as_an_alias(edited):
    menu = edited(("[cuppa]", "[vanilla]")).without(["vanilla"])
    assert menu.groups["syrup"].sold_out == {"vanilla"} and menu.items["tea"].on_sale


def test_a_sold_out_default_of_an_item_is_asked_about():
    line = Line("latte", options={"size": "small"})
    assert MENU.without(["whole milk"]).missing(line).available == ("oat milk",)


NO_TEMPERATURE = [
    ("  temperature: {default: hot, values: [hot, iced]}\n", ""),
    (" temperature,", ""),
]
ONE_SYRUP = [("many: true", "many: false")]


@pytest.mark.parametrize(
    ("changes", "stored", "today"),
    [
        ([], latte(milk=()), latte(milk=())),
        ([("latte:", "Latte:")], LATTE, replace(LATTE, item="Latte")),
        ([("  size:", "  Size:")], LATTE, "Size large, milk oat milk, temperature hot"),
        ([("temperature", "heat")], LATTE, "size large, milk oat milk, heat hot"),
        ([], latte(milk="Oat"), LATTE),
        ([], Line("Cuppa", quantity=2, note="weak"), Line("tea", quantity=2, note="weak")),
        ([], Line("0042"), Line("Torte No 5", Kind.SNACK)),
        ([], latte(service="for here"), LATTE),
        ([], latte({"Walnut": 2}, syrup="Walnut"), latte({"walnut": 2}, syrup=("walnut",))),
        (ONE_SYRUP, latte(syrup=("walnut",)), latte(syrup="walnut")),
        (NO_TEMPERATURE, LATTE, "size large, milk oat milk"),
        (NO_TEMPERATURE[1:], LATTE, "size large, milk oat milk"),
        ([], latte(caffeine="regular caffeine"), LATTE),
        ([], latte(caffeine="decaf"), None),
        (NO_TEMPERATURE, latte(temperature="iced"), None),
        (NO_TEMPERATURE[1:], latte(temperature="iced"), None),
        (ONE_SYRUP, latte(syrup=("vanilla", "walnut")), None),
        ([], latte({"walnut": 5}, syrup=("walnut",)), None),
        ([], latte(size="medium"), None),
        ([], latte(milk="rice milk"), None),
        ([], Line("soup"), None),
    ],
)
def test_a_stored_line_is_carried_over_unless_a_choice_is_lost(edited, changes, stored, today):
    if isinstance(today, str):
        today = Line("latte", options=dict(part.split(" ", 1) for part in today.split(", ")))
    menu = edited(*changes)
    assert updated(stored, menu) == today
    assert today is None or menu.serves(today)


def test_a_menu_is_a_value_whatever_it_has_been_asked():
    asked = MENU.without(["oat"]).at(time(8))
    asked.total((LATTE,))
    stored = TypeAdapter(Menu)
    copies = [deepcopy(asked), pickle.loads(pickle.dumps(asked))]
    copies += [stored.validate_json(stored.dump_json(asked, warnings="error"))]
    assert copies == [load_menu(FILE).at(time(8)).without(["oat milk"])] * 3
    assert asked != MENU


def test_the_menu_in_a_released_checkpoint_loads(tmp_path):
    stored = """{"items": {"tea": {"name": "tea", "kind": "drink", "aliases": [],
        "options": ["size"], "price": "2.10", "description": "", "sold_out": false}},
        "groups": {"size": {"name": "size", "values": {"small": []}, "required": true,
        "default": null, "many": false, "prices": {}, "sold_out": []}}, "currency": ""}"""
    file = tmp_path / "menu.yaml"
    file.write_text(
        "options: {size: {required: true, values: [small]}}\n"
        "drinks: {tea: {options: size, price: 2.10}}"
    )
    assert TypeAdapter(Menu).validate_json(stored) == load_menu(file)
