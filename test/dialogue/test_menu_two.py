"""Ordering from a format 2 menu: counts, sizes by item, the whole order's options, and hours."""

import random
from datetime import datetime
from decimal import Decimal

import pytest
from cafe import CAMPUS, Cafe, Scripted, said

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.edits import Add, Choose, Copy, Remove, Set
from barista_dialogue.domain.interpretation import Interpretation
from barista_dialogue.domain.menu import Group, Item, Menu
from barista_dialogue.domain.order import Choice, Kind, describe_order
from barista_dialogue.files.menu import load_menu


@pytest.fixture(params=["rules", "hybrid"])
def cafe(request):
    counter = Cafe(request.param, "sqlite://", menu=CAMPUS)
    counter.arrive("7")
    yield counter
    counter.store.close()


@pytest.mark.parametrize(
    ("turns", "order", "total"),
    [
        ("a large latte with two extra shots", "1 latte large 2 x extra shot", "4.80"),
        ("a small latte with three pumps of vanilla", "1 latte small 3 x vanilla", "3.45"),
        ("a tea with a couple of sugars", "1 tea 2 x sugar", "2.00"),
        ("a tea with two sugars | make it three sugars", "1 tea 3 x sugar", "2.00"),
        ("a tea with two sugars | one less sugar", "1 tea sugar", "2.00"),
        ("a tea with two sugars | no sugar", "1 tea", "2.00"),
        ("a cortado with an extra shot | another shot", "1 cortado 2 x extra shot", "4.00"),
        ("a cortado with caramel | make that two pumps", "1 cortado 2 x caramel", "2.90"),
        (
            "a cortado with two pumps of vanilla and one of caramel",
            "1 cortado caramel 2 x vanilla",
            "3.20",
        ),
        ("two small vanilla lattes", "2 latte small vanilla", "6.30"),
        ("a small oat latte", "1 latte small oat milk", "3.45"),
        ("a tea with milk", "1 tea whole milk", "2.00"),
        ("a cortado | make it a latte | large", "1 latte large", "3.70"),
        ("a bottle of water", "1 Fellside Still 500ml", "1.25"),
        ("a brownie to eat in", "1 brownie", "3.00"),
    ],
)
def test_what_is_said_is_counted_and_priced(cafe, turns, order, total):
    cafe.say(turns)
    assert (cafe.order, cafe.visit.total.amount) == (order, total)


def test_a_count_past_the_most_is_refused_aloud(cafe):
    assert "for extra shot my limit is 3" in cafe.hear("a cortado with five extra shots").text
    assert cafe.order == "1 cortado"


def test_an_item_comes_only_in_its_own_sizes(cafe):
    assert cafe.hear("a mocha").acts[-1].choices == ("small", "large")
    assert "doesn't come with medium" in cafe.hear("medium").text


@pytest.mark.parametrize(
    ("turns", "service"),
    [
        ("a brownie to go | no", "take away"),
        ("a brownie, and I'm sitting in | no", "eat in"),
        ("this is for takeaway | a brownie | no", "take away"),
        ("a brownie | no | I'll have it here", "eat in"),
        ("a brownie | no | out please", "take away"),
        ("a brownie to go | no | not to go, to eat in", "eat in"),
        ("a brownie for here | no | actually I'll take it away", "take away"),
        ("a brownie to go | for here | undo | no", "take away"),
    ],
)
def test_the_whole_orders_option_is_asked_once_and_read_back(cafe, turns, service):
    assert f"a brownie, to {service}," in cafe.say(turns).text
    cafe.say("yes | Robin")
    assert [order.options for order in cafe.store.orders()] == [{"service": service}]


def test_it_is_asked_in_the_menus_words_and_can_be_tapped(cafe):
    question = cafe.tap("item tea | option sugar | option sugar | no")
    assert (question.text, question.expects) == ("Staying or going?", Expects.OPTION)
    assert [button.value for button in question.choices[:2]] == ["eat in", "take away"]
    assert "a tea with two sugars, to eat in, £2.30" in cafe.tap("option eat in").text


def test_changing_it_after_placing_is_read_back_first(cafe):
    cafe.say("a brownie for here | no | yes | Robin | no | can I have that to go")
    assert [order.options["service"] for order in cafe.store.orders()] == ["eat in"]
    assert said(cafe.hear("yes")) == ["change_placed"]
    [stored] = cafe.store.orders()
    assert (stored.options["service"], stored.total.amount) == ("take away", "2.70")


def test_taking_something_away_is_not_take_away(cafe):
    cafe.say("a cortado with caramel | take away the caramel")
    assert (cafe.visit.options, cafe.order) == ({}, "1 cortado")


@pytest.mark.parametrize(("hour", "order"), [(8, "1 porridge"), (15, "")])
def test_an_item_is_sold_within_its_hours(hour, order):
    cafe = Cafe("rules", "sqlite://", menu=CAMPUS, now=datetime(2030, 5, 1, hour).astimezone())
    reply = cafe.hear("a porridge")
    assert cafe.order == order
    assert ("only serve porridge from 07:00 to 11:00" in reply.text) == (not order)


@pytest.mark.parametrize("model", ["rules", "hybrid"])
@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a large latte with two extra shots", "two extra shots"),
        ("a large latte with three pumps of vanilla", "three pumps of vanilla"),
        ("a large latte to go", "to go"),
    ],
)
def test_on_a_menu_without_counts_or_service_it_is_a_note(model, text, note):
    cafe = Cafe(model, "sqlite://")
    cafe.hear(text)
    assert [line.note for line in cafe.visit.order] == [note]


def test_the_shipped_menu_asks_which_milk_when_whole_milk_is_sold_out():
    cafe = Cafe("rules", "sqlite://", menu=load_menu())
    cafe.sold_out = ("whole milk",)
    assert "Which milk" in cafe.hear("a small flat white").text
    assert cafe.say("oat | and a small tea").expects is Expects.MORE


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (
            [
                Add("mocha", 5, options=(Choice("size", "large"),)),
                Set((0,), 3, options=(Choice("topping", "whipped cream"),)),
            ],
            "five large mochas, three of them with whipped cream",
        ),
        ([Add("cortado"), Add("Fellside Still 500ml", 2)], "a cortado and two bottles of water"),
        (
            [Add("latte", options=(Choice("size", size),)) for size in ("small", "large")],
            "a small latte and a large latte",
        ),
        (
            [
                Add("tea", 2),
                Add("brownie"),
                Copy((0,), options=(Choice("sweetening", "sugar", 2),)),
            ],
            "three teas, one of them with two sugars, and a brownie",
        ),
    ],
)
def test_a_read_back_says_no_default_and_nothing_twice(cafe, edits, words):
    cafe.conversation.interpreter = Scripted({"words": Interpretation(edits=tuple(edits))})
    assert cafe.hear("words").text == f"I have {words}. Anything else?"


def random_menu(rng):
    """With its prices in pence, for a sum that owes nothing to the product."""
    pence = {name: rng.randrange(0, 90, 5) for name in ("oat", "shot", "mint", "rum", "in", "out")}

    def prices(*names):
        return {name: Decimal(pence[name]) / 100 for name in names}

    def group(name, values, **more):
        return Group(
            name, dict.fromkeys(values, ()), prices=prices(*set(values) & set(pence)), **more
        )

    groups = [
        group("size", ["s", "m", "l"], required=True),
        group("milk", ["cow", "oat"], default=rng.choice([None, "cow", "oat"])),
        group("shots", ["shot"], counted=True, max=rng.randint(1, 4)),
        group("syrup", ["mint", "rum"], many=True, counted=rng.random() < 0.5, max=3),
        group("where", ["in", "out"], whole_order=True, required=rng.random() < 0.5),
    ]
    items = {}
    for name in ("a", "b", "c"):
        sizes = {size: rng.randrange(100, 500, 5) for size in rng.sample("sml", rng.randint(1, 3))}
        pence |= {(name, size): price for size, price in sizes.items()}
        full = {size: Decimal(price) / 100 for size, price in sizes.items()}
        offered = ("size", *rng.sample(["milk", "shots", "syrup"], rng.randint(0, 3)))
        items[name] = Item(
            name, Kind.DRINK, (), offered, min(full.values()), priced_by="size", prices=full
        )
    return Menu(items, {one.name: one for one in groups}, "GBP"), pence


def random_edit(rng, menu):
    def choices():
        groups = rng.sample(
            [g for g in menu.groups.values() if not g.whole_order], rng.randint(0, 2)
        )
        return tuple(
            Choice(
                g.name,
                rng.choice(list(g.values)),
                rng.choice([None, 2, 3]),
                rng.choice([0, 0, 1, -1]),
            )
            for g in groups
        )

    lines, item, style = (
        (rng.randrange(4),),
        rng.choice("abc"),
        {"options": choices(), "without": choices()},
    )
    return rng.choice(
        [
            *[Add(item, rng.randint(1, 3), **style)] * 3,
            Set(
                lines,
                rng.choice([None, 1]),
                rng.choice([None, item]),
                more=rng.randint(-1, 1),
                **style,
            ),
            Copy(lines, **style),
            Remove(lines, rng.choice([None, 1])),
            Choose(Choice("where", rng.choice(["in", "out"]))),
        ]
    )


def test_for_any_menu_and_edits_what_is_stored_was_read_back_at_the_right_total():
    rng, placed = random.Random(0), 0
    cafe = Cafe("rules", "sqlite://")
    for _ in range(150):
        menu, pence = random_menu(rng)
        edits = tuple(random_edit(rng, menu) for _ in range(rng.randint(1, 6)))
        cafe.conversation.menu = menu
        cafe.conversation.interpreter = Scripted({"words": Interpretation(edits=edits)})
        cafe.arrive("7")
        reply = cafe.hear("words")
        while reply.expects in (Expects.OPTION, Expects.MORE):
            choices = reply.acts[-1].choices
            reply = cafe.tap(f"option {rng.choice(choices)}" if choices else "no")
        if reply.expects is not Expects.CONFIRMATION:
            continue
        cafe.tap("yes | no")
        *_, stored = cafe.store.orders()
        read, due = reply.acts[-1], pence.get(stored.options.get("where"), 0)
        for line in (one.to_json() for one in stored.order):
            values = [
                v for o in line["options"].values() for v in ([o] if isinstance(o, str) else o)
            ]
            extras = sum(pence.get(v, 0) * line.get("counts", {}).get(v, 1) for v in values)
            due += line["quantity"] * (pence[line["item"], line["options"]["size"]] + extras)
        assert stored.order == read.order, describe_order(stored.order)
        assert stored.options == {choice.group: choice.value for choice in read.options}
        assert stored.total.amount == f"{due // 100}.{due % 100:02}"
        assert f"£{due // 100}.{due % 100:02} in all" in reply.text
        placed += 1
    assert placed > 100


@pytest.mark.parametrize("model", ["rules", "hybrid"])
@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("a cortado with two pumps of caramel | make the caramel three", "1 cortado 3 x caramel"),
        ("a cortado with two pumps of caramel | the caramel down to one", "1 cortado caramel"),
        ("a cortado with one sugar | put a second sugar in", "1 cortado 2 x sugar"),
        ("a tea with one sugar and a cortado with two", "1 tea sugar; 1 cortado 2 x sugar"),
        ("a triple shot cortado", "1 cortado 2 x extra shot"),
        ("how much is a large mocha? | and two of them?", ""),
    ],
)
def test_a_number_counts_what_it_is_said_of(model, turns, order):
    cafe = Cafe(model, "sqlite://", menu=CAMPUS)
    cafe.say(turns)
    assert cafe.order == order
