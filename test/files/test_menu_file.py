"""Menus as cafés write them, and the messages for their mistakes."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barista_dialogue.domain.errors import BaristaError, LimitError
from barista_dialogue.domain.menu import Group, Item
from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.files.menu import check_menu, load_menu

MENU = """\
version: 1
currency: €
options:
  size: {required: true, values: [small, large], prices: {large: 0.10}}
  Milk:
    default: Whole Milk
    values: {whole milk: [], oat milk: [oat]}
    sold_out: [oat milk]
drinks:
  Latte: {aliases: [caffe latte], options: &all [size, milk], price: 3.20}
  tea: {options: *all, description: a black blend, sold_out: yes}
snacks:
  bagel:
"""


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "menu.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_every_field_is_read(write):
    menu, warnings = check_menu(write(MENU))
    assert (menu.currency, warnings) == ("€", [])
    assert list(menu.items.values()) == [
        Item("Latte", Kind.DRINK, ("caffe latte",), ("size", "Milk"), Decimal("3.20")),
        Item("tea", Kind.DRINK, (), ("size", "Milk"), None, "a black blend", sold_out=True),
        Item("bagel", Kind.SNACK),
    ]
    milks = {"whole milk": (), "oat milk": ("oat",)}
    assert menu.groups["Milk"] == Group("Milk", milks, default="whole milk", sold_out={"oat milk"})
    assert menu.groups["size"].required
    assert str(menu.total((Line("Latte", quantity=3, options={"size": "large"}),))) == "9.90"


def test_the_shipped_menu_prices_everything_and_asks_for_a_size():
    menu, warnings = check_menu()
    assert warnings == []
    assert all(item.price for item in menu.items.values())
    assert menu.missing(Line("flat white")).available == ("small", "medium", "large")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + MENU.replace("\n", "  \r\n\r\n"),
        f"---\n{MENU}...\n",
        f"{MENU}---\n",
        MENU.replace(" ", "\N{NO-BREAK SPACE}"),
        MENU.replace("drinks", "Drinks").replace("sold_out", "Sold Out").replace("true", "TRUE"),
        MENU.replace("[caffe latte]", "caffe  latte").replace("3.20", "' 3.20 '"),
        MENU.replace("  bagel:", "  - bagel\n  -"),
        MENU.replace("version: 1\n", ""),
    ],
)
def test_other_ways_to_write_it_give_the_same_menu(write, text):
    assert load_menu(write(text)) == load_menu(write(MENU))


def test_names_that_yaml_would_convert_stay_text(write):
    values = ["no", "12", "2%", "1.50", "007", "none", "on", "12:30", "2024-01-01"]
    text = f"options: {{x: {{default: no, values: [{', '.join(values)}]}}}}\ndrinks: {{1664: }}"
    menu = load_menu(write(text))
    assert list(menu.groups["x"].values) == values
    assert (menu.groups["x"].default, list(menu.items)) == ("no", ["1664"])


def test_an_item_can_inherit_from_another(write):
    text = "drinks:\n  tea: &tea {price: 2, description: hot}\n  chai: {Price: 3, <<: *tea}"
    chai = load_menu(write(text)).items["chai"]
    assert (chai.price, chai.description) == (3, "hot")


def test_an_unknown_key_is_ignored_with_a_warning(write):
    path = write(MENU + "    calories: 250\n")
    menu, warnings = check_menu(path)
    assert "bagel" in menu.items
    assert warnings == [f"{path}:14: unknown key 'calories' is ignored"]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("version: 1", "version: 3\ndrink: new", 1, "version 3.*upgrade"),
        ("version: 1", "version: one", 1, "write `version: 2`"),
        ("required", "requierd", 4, "did you mean 'required'"),
        ("required: true", "required: maybe", 4, "true or false, but found 'maybe'"),
        ("values: {", "valeus: {", 7, "did you mean 'values'"),
        ("values: [small, large], ", "", 4, "values: this key is missing"),
        ("[small, large]", "[]", 4, "has no values"),
        ("[small, large]", "[small, large, Small]", 4, "'Small' is listed twice"),
        ("{large: 0.10}", "{huge: 0.10}", 4, "'huge' is not a value of 'size'"),
        ("Whole Milk", "hole milk", 6, "did you mean 'whole milk'"),
        ("whole milk: []", "whole milk: [oat]", 7, "'oat' already stands for 'whole milk'"),
        ("[oat milk]", "[rice]", 8, "'rice' is not a value"),
        ("[size, milk]", "[size,\n    mlik]", 11, "'mlik' is not a group"),
        ("[caffe latte]", "[Bagel]", 10, "already stands for 'bagel' on line 13"),
        ("  tea", "  LATTE", 11, "already on line 10"),
        ("bagel", "tea", 13, "already stands for 'tea' on line 11"),
        ("3.20", "3,20", 10, "a point in a number"),
        ("3.20", "£3.20", 10, "plain number"),
        ("3.20", "NaN", 10, "plain number"),
        ("3.20", "1e999", 10, "plain number"),
        ("3.20", "-3.20", 10, "below zero"),
        ("*all", "*al", 11, "needs a complete &al"),
        ("bagel:", "bagel: 2.50", 13, "expected `key: value` entries"),
        ("bagel:", "bagel:\n    aliases: roll, bun", 14, "square brackets"),
        ("  bagel", "bagel", 13, "indentation"),
        ("  bagel", "\tbagel", 13, "not tabs"),
        ("bagel", "'?!'", 13, "needs a letter"),
        ("bagel", "b" * 101, 13, "the limit is 100"),
        ("bagel", '"ba\\egel"', 13, "control character"),
        ("bagel", "ba\x1bgel", 13, "control character"),
        ("a black blend", '"\\UFFFFFFFF"', 11, "escape"),
        ("version: 1", "%YAML 1.9\n---", 1, "%YAML"),
        ("3.20}", "3.20", 11, "not valid YAML.*line 10"),
        ("snacks", "---\nsnacks", 13, "second document"),
    ],
)
def test_a_mistake_is_explained_by_file_and_line(write, old, new, line, message):
    path = write(MENU.replace(old, new))
    with pytest.raises(BaristaError, match=message) as raised:
        load_menu(path)
    assert str(raised.value).startswith(f"{path}:{line}: ")
    assert "\n" not in str(raised.value)


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param("# nothing yet\n", ":1: the file is empty", id="empty"),
        pytest.param("- latte\n", ":1: .*`key: value`", id="list"),
        pytest.param("version: 1\ndrinks:\n", ":2: the menu has no items", id="no items"),
        pytest.param(MENU.encode("cp1252"), ":2: .*save the file as UTF-8", id="encoding"),
        pytest.param("drinks: &loop {tea: *loop}", "needs a complete &loop", id="cycle"),
        pytest.param(BOMB, "expand the file past the limit", id="alias bomb"),
        pytest.param("[" * 500_000, "limit of 20 levels", id="deep"),
        pytest.param(MENU + "#" * 2**20, "limit of 1 MB", id="large"),
    ],
)
def test_a_file_that_is_no_menu_is_refused(write, content, message):
    with pytest.raises(BaristaError, match=message):
        load_menu(write(content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BaristaError, match=r"absent\.yaml: cannot read"):
        load_menu(tmp_path / "absent.yaml")


def test_a_thousand_items_is_the_limit(write):
    text = "drinks:\n" + "".join(f"  blend {n}:\n" for n in range(1000))
    assert len(load_menu(write(text)).items) == 1000
    with pytest.raises(LimitError, match=":1003: the menu has 1,001 items; the limit is 1,000"):
        load_menu(write(text + "snacks:\n  bagel:\n"))
    with pytest.raises(BaristaError, match=r":1002: .* the limit is 1,000"):
        load_menu(write(text + "  one more:\n  another:\n  [the rest is never read"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.integers(0, len(MENU)), st.integers(0, 12), st.text("[]{}:,-?&*!|>'\"<~ \na1", max_size=5)
)
def test_a_damaged_menu_is_consistent_or_explained(tmp_path_factory, start, length, slip):
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_text(MENU[:start] + slip + MENU[start + length :], encoding="utf-8")
    with suppress(BaristaError):
        menu = load_menu(path)
        assert all(set(item.options) <= set(menu.groups) for item in menu.items.values())
        assert all(group.default in (None, *group.values) for group in menu.groups.values())
