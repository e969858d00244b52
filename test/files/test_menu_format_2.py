"""The keys that format 2 added, their mistakes, and what format 1 makes of them."""

from datetime import time
from decimal import Decimal
from pathlib import Path

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.hours import Hours
from barista_dialogue.domain.order import Line
from barista_dialogue.files.menu import check_menu, load_menu

BISTRO = (Path(__file__).parents[1] / "support" / "bistro.yaml").read_text()


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "menu.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "menu.yaml"

    return write


def test_every_key_is_read(write):
    menu = load_menu(write(BISTRO))
    latte, torte = menu.items["latte"], menu.items["Torte No 5"]
    assert list(menu.categories.items()) == [("hot drinks", ("something hot",)), ("cakes", ())]
    assert (latte.category, latte.tags, latte.recommended) == ("hot drinks", ("mild",), True)
    assert latte.prices == {"small": Decimal("3.10"), "large": Decimal("3.95")}
    assert (latte.contains, torte.contains) == ((), ("nuts", "egg"))
    assert menu.items["cortado"].contains is None
    assert (latte.spoken, torte.spoken, torte.sku) == ("latte", "almond cake", "0042")
    assert torte.aliases == ("almond cake",)
    assert torte.hours == (Hours(time(7), time(11, 30)),)
    syrup, [service] = menu.groups["syrup"], menu.order_groups
    assert (syrup.counted, syrup.unit, syrup.max) == (True, "pump", 4)
    assert (service.name, service.question) == ("service", "Staying or going?")


def test_a_missing_picture_is_a_warning_and_the_menu_is_the_same_elsewhere(write, tmp_path):
    path, picture = write(BISTRO), tmp_path / "pictures" / "torte.png"
    menu, warnings = check_menu(path)
    assert menu.items["Torte No 5"].picture == picture
    assert warnings == [f"{path}:44: the picture {picture} is missing"]
    picture.parent.mkdir()
    picture.touch()
    assert check_menu(path)[1] == []
    assert load_menu(path.rename(picture.with_name("menu.yaml"))) == menu


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("version: 2", ""),
        ("EUR", "eur"),
        ("07:00-11:30", "7.00 – 11.30"),
        ("{small: 3.10, large: 3.95}", "{Large: 3.95, SMALL: 3.1}"),
        ("options: [size, milk, temperature, syrup]", "options: [milk, temperature, syrup]"),
        ("category: hot drinks", "Category: Hot-Drinks"),
    ],
)
def test_other_ways_to_write_it_give_the_same_menu(write, old, new):
    assert load_menu(write(BISTRO.replace(old, new))) == load_menu(write(BISTRO))


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("[something hot]", "[Cakes]", 5, "already stands for 'cakes'"),
        ("whole_order: true", "whole_order: true\n    counted: true", 10, "cannot be counted"),
        ("oat milk: [Gluten]", "rice milk: []", 18, "'rice milk' is not a value"),
        ("counted: pump", "counted: 3", 22, "the most goes under `max`"),
        ("counted: pump", "counted: no", 23, "needs `counted`"),
        ("max: 4", "max: 0", 23, "greater than or equal to 1"),
        ("category: hot drinks", "category: hot drink", 29, "did you mean 'hot drinks'"),
        ("large: 3.95", "larg: 3.95", 30, "did you mean 'large'"),
        ("large: 3.95", "large: 3,95", 30, "plain number"),
        ("large: 3.95", "large: -1", 30, "below zero"),
        ("large: 3.95", "large: 3.955", 30, "EUR has 2 decimals"),
        ("EUR", "JPY", 30, "JPY has no decimals"),
        ("{small: 3.10, large: 3.95}", "{tiny: 3}", 30, "no group .* has the value 'tiny'"),
        ("{small: 3.10, large: 3.95}", "{vanilla: 3}", 30, "cannot set the full price"),
        ("[hot, iced]", "[hot, small, large]", 30, "fit both 'size' and 'temperature'"),
        ("[hot, iced]", "[hot, vanilla]", 31, "'vanilla' is counted in 'syrup'"),
        ("{milk: whole milk}", "{size: medium}", 32, "'medium' is not a 'size' of 'latte'"),
        ("{milk: whole milk}", "{service: going}", 32, "not in the `options` of 'latte'"),
        ("say: almond cake", "say: cuppa", 40, "already stands for 'tea'"),
        ("{price: 5.00,", "{sku: 0042,", 47, "already stands for 'Torte No 5'"),
        ("torte.png", "../../customers.db", 44, "name an image file"),
        ("07:00-11:30", "7am-11am", 45, "24-hour clock"),
        ("07:00-11:30", "07:00-25:00", 45, "24-hour clock"),
        ("07:00-11:30", "07:00-07:00", 45, "end as they start"),
        ("[nuts, egg]", "none", 46, r"write \[\] for nothing"),
        ("[nuts, egg]", "nuts, egg", 46, "square brackets"),
    ],
)
def test_a_mistake_is_explained_by_file_and_line(write, old, new, line, message):
    path = write(BISTRO.replace(old, new))
    with pytest.raises(BaristaError, match=message) as raised:
        load_menu(path)
    assert str(raised.value).startswith(f"{path}:{line}: ")


def test_format_1_still_ignores_the_new_keys_and_says_why(write):
    path = write("version: 1\ndrinks:\n  tea:\n    hours: all day\n    tag: mild\n")
    menu, warnings = check_menu(path)
    assert menu == load_menu(write("drinks: [tea]"))
    assert warnings == [
        f"{path}:4: 'hours' is ignored in a version 1 file; write `version: 2` to use it",
        f"{path}:5: unknown key 'tag' is ignored",
    ]
    with pytest.raises(BaristaError, match=r":2: .*needs `version: 2`"):
        load_menu(write("version: 1\ndrinks: {tea: {price: {small: 2}}}"))


def test_categories_need_not_be_declared(write):
    menu = load_menu(write("drinks: {tea: {category: leaf}, chai: {category: Leaf}}"))
    assert len(menu.categories) == len({item.category for item in menu.items.values()}) == 1


def test_a_misspelt_currency_is_warned_of(write):
    assert "no ISO code" in check_menu(write("version: 2\ncurrency: GPB\ndrinks: [tea]"))[1][0]


def test_a_name_from_a_till_is_also_known_without_its_brackets(write):
    text = """
    options:
      topping: {values: [toasted pecans (v) (gf), sauce (hot), sauce (cold), wafer (v)]}
    snacks: ["sundae [new]", wafer]
    """
    menu = load_menu(write(text))
    assert list(menu.groups["topping"].values.values()) == [("toasted pecans",), (), (), ()]
    assert menu.items["sundae [new]"].aliases == ("sundae",)


def test_an_option_is_not_taken_for_harmless_without_grounds(write):
    menu = "options:\n  add: {values: [ice, whole milk, lime]%s}\n"
    menu += "drinks: {tea: {options: add, contains: []}, latte: {contains: milk}}"

    def complete(contains):
        read = load_menu(write(menu % contains))
        lines = [Line("tea", options={"add": value}) for value in read.groups["add"].values]
        return [read.contents(line).complete for line in lines]

    assert complete("") == [True, False, False]
    assert complete(", contains: {lime: []}") == [True, False, True]
    assert complete(", contains: {whole milk: milk}") == [True, True, False]
    assert complete(", contains: {ice: }") == [False, False, False]


def test_the_shipped_menu_advises_and_counts_but_claims_nothing_of_diet():
    menu = load_menu()
    items = menu.items.values()
    assert all(item.category and item.contains is None for item in items)
    assert not any(group.contains for group in menu.groups.values())
    assert not [tag for item in items for tag in item.tags if "veg" in tag or "free" in tag]
    assert any(item.recommended for item in items)
    assert [group.name for group in menu.groups.values() if group.required] == ["size"]
    sweet = Line("tea", options={"size": "large", "sweetening": "sugar"}, counts={"sugar": 2})
    assert menu.serves(sweet) and menu.written(menu.total((sweet,))) == "£2.80"
