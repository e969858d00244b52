"""What the robot remembers of a regular: the usual, the last order, and standing wishes."""

from dataclasses import replace

import pytest
from cafe import CAMPUS, MENU, Cafe, brief, said

from barista_dialogue.dialogue.snapshot import snapshot
from barista_dialogue.domain.acts import Expects
from barista_dialogue.files.menu import load_menu


def visit(cafe, turns, face="7"):
    """A regular's visit, in which they turn the usual down."""
    cafe.arrive(face)
    cafe.say(f"no | {turns} | that's all | yes")
    assert cafe.visit.placed


def usual(cafe, face="7"):
    cafe.arrive(face)
    return brief(cafe.visit.usual, cafe.conversation.menu)


def test_the_usual_keeps_a_refusal(cafe):
    cafe.enrol(order="a small espresso, no milk")
    assert cafe.arrive("7").text.endswith("a small espresso (no milk)?")
    cafe.hear("yes")
    for stored in cafe.store.orders():
        assert (stored.order[0].values("milk"), stored.order[0].note) == ((), "no milk")


@pytest.mark.parametrize("model", ["rules", "hybrid"])
def test_the_usual_is_the_whole_order_with_its_counts(model):
    cafe = Cafe(model, "sqlite://", menu=CAMPUS)
    cafe.enrol(order="a tea with two sugars and two brownies to go")
    assert usual(cafe) == "1 tea 2 x sugar; 2 brownie"
    assert cafe.hear("yes").text == "Staying or going?"
    assert cafe.say("for here | yes").expects is Expects.NOTHING


@pytest.mark.parametrize("words", ["same as last time", "no, what I had yesterday"])
def test_the_last_order_is_read_back(cafe, words):
    cafe.enrol(order="a large latte")
    visit(cafe, "a large latte")
    visit(cafe, "a small tea")
    assert usual(cafe) == "1 latte large"
    assert said(cafe.hear(words)) == ["read_back"] and cafe.order == "1 tea small"
    assert len(cafe.stored()) == 3


def test_it_is_told_on_request_and_can_then_be_had(cafe):
    cafe.enrol(order="a large latte")
    visit(cafe, "a large latte")
    visit(cafe, "a small tea")
    cafe.arrive("7")
    assert cafe.hear("what did I have last time?").text.startswith("Last time you had a small tea.")
    cafe.hear("I'll have that again")
    assert cafe.order == "1 tea small"


def test_an_order_for_others_does_not_shape_the_usual(cafe):
    cafe.enrol(order="a large latte")
    visit(cafe, "a small tea for my mum")
    visit(cafe, "a small tea for my mum")
    assert usual(cafe) == "1 latte large"
    visit(cafe, "a small tea for my mum and a large latte for me")
    assert "latte" in usual(cafe)


def test_a_usual_that_was_set_stays_until_three_others_in_a_row(cafe):
    cafe.enrol(order="a large latte")
    cafe.arrive("7")
    cafe.say("yes | make that my usual")
    usuals = []
    for _ in range(3):
        visit(cafe, "a small tea")
        usuals.append(usual(cafe))
    assert usuals == ["1 latte large", "1 latte large", "1 tea small"]


@pytest.mark.parametrize("wish", ["from now on I'm on oat milk", "I always take oat milk"])
def test_a_standing_wish_fills_what_is_left_unsaid(cafe, wish):
    cafe.enrol(order="a large latte")
    cafe.arrive("7")
    assert cafe.hear(wish).text.startswith("I'll remember that: oat milk.")
    assert usual(cafe) == "1 latte large oat milk"
    for words, order in (
        ("a small mocha", "1 mocha small oat milk"),
        ("a small mocha with soy milk", "1 mocha small soy milk"),
        ("a small mocha for my dad", "1 mocha small"),
        ("a small mocha, my usual milk", "1 mocha small oat milk"),
    ):
        cafe.arrive("7")
        cafe.say(f"no | {words}")
        assert cafe.order == order


def test_my_usual_milk_is_that_of_the_usual(cafe):
    cafe.enrol(order="a large soy latte")
    cafe.arrive("7")
    cafe.say("no | a small mocha with my usual milk")
    assert cafe.order == "1 mocha small soy milk"


def test_a_wish_puts_no_milk_in_a_black_coffee():
    cafe = Cafe("rules", "sqlite://", menu=CAMPUS)
    cafe.say("always oat milk for me | a small americano and a cortado and a tea with milk")
    assert cafe.order == "1 americano small; 1 cortado oat milk; 1 tea oat milk"


def test_wishes_are_told_replaced_and_forgotten(cafe):
    cafe.enrol(order="a large latte")
    cafe.arrive("7")
    cafe.say("always oat milk | always vanilla | soy milk from now on")
    cafe.arrive("7")
    cafe.conversation.interpreter = Cafe("rules", "sqlite://").conversation.interpreter
    told = cafe.hear("what do you know about me?").text
    assert "You always want" in told and "soy milk" in told and "oat" not in told
    cafe.say("no vanilla from now on")
    assert usual(cafe) == "1 latte large soy milk"
    cafe.say("forget me | yes")
    cafe.enrol(order="a large latte")
    assert usual(cafe) == "1 latte large"


@pytest.mark.parametrize(("consent", "milk"), [("yes", "oat milk"), ("no", "whole milk")])
def test_a_newcomers_wish_is_kept_only_with_their_yes(cafe, consent, milk):
    cafe.arrive("7")
    cafe.say("a large latte | always oat milk for me")
    assert cafe.order == "1 latte large oat milk"
    cafe.say(f"that's all | yes | Robin | {consent}")
    cafe.arrive("7")
    cafe.say("no | a small mocha")
    assert cafe.visit.order[0].values("milk") == (milk,)


@pytest.mark.parametrize(
    ("face", "turns"),
    [("7", "always oat milk | that's not me"), ("8", "my usual | Robin Vale | always oat milk")],
)
def test_nobody_elses_wish_reaches_a_record(cafe, face, turns):
    cafe.enrol(order="a large latte")
    cafe.arrive(face)
    cafe.say(turns)
    assert usual(cafe) == "1 latte large"


@pytest.mark.parametrize(
    "words", ["the same as always", "it's always small in here", "a large latte, as always"]
)
def test_not_every_always_is_a_wish(cafe, words):
    cafe.enrol(order="a large latte")
    cafe.arrive("7")
    cafe.hear(words)
    assert cafe.visit.preferences == ()


@pytest.mark.parametrize(
    ("old", "new", "item"),
    [
        ("  latte: {", "  Latte: {", "Latte"),
        ("  latte: {", "  caffè latte: {aliases: [latte], ", "caffè latte"),
        ("size", "Size", "latte"),
        ("[size, milk, caffeine, shots, syrup]", "[size, milk, shots, syrup]", "latte"),
        ("soy milk: [soy]", "soya milk: [soy milk]", "latte"),
    ],
)
def test_the_usual_and_the_switches_survive_edits_of_the_menu(tmp_path, old, new, item):
    before = Cafe("rules", tmp_path / "cafe.db")
    before.enrol(order="a large soy latte")
    (tmp_path / "menu.yaml").write_text(before.MENU_FILE.read_text().replace(old, new))
    after = Cafe("rules", tmp_path / "cafe.db", menu=load_menu(tmp_path / "menu.yaml"))
    assert usual(after).startswith(f"1 {item} large soy")
    after.sold_out = ("soy milk",)
    assert usual(after) == ""


def test_a_rename_that_only_the_tills_code_shows_is_followed(tmp_path):
    before = Cafe("rules", tmp_path / "cafe.db", menu=CAMPUS)
    before.enrol(order="a bottle of water to go")
    renamed = replace(CAMPUS.items["Fellside Still 500ml"], name="Tarn Still")
    menu = replace(CAMPUS, items={"Tarn Still": renamed})
    assert usual(Cafe("rules", tmp_path / "cafe.db", menu=menu)) == "1 Tarn Still"


def test_an_order_keeps_the_price_that_was_confirmed(tmp_path):
    Cafe("rules", tmp_path / "cafe.db").enrol(order="a brownie")
    dearer = replace(MENU.items["brownie"], price=MENU.items["brownie"].price + 1)
    cafe = Cafe("rules", tmp_path / "cafe.db", menu=replace(MENU, items={"brownie": dearer}))
    cafe.arrive("7")
    cafe.say("what's my number? | I'm allergic to eggs")
    assert [(order.revision, order.total.amount) for order in cafe.store.orders()] == [(2, "2.70")]
    assert cafe.visit.total.amount == "2.70"


@pytest.fixture(params=["rules", "hybrid"])
def regular(request):
    """Known, with a standing wish for oat milk, and offered their usual."""
    cafe = Cafe(request.param, "sqlite://", menu=CAMPUS)
    cafe.enrol(order="a large latte and a brownie to go")
    cafe.arrive("7")
    cafe.hear("I always take oat milk")
    cafe.arrive("7")
    return cafe


def wishes(cafe):
    cafe.arrive("7")
    return [wish.value for wish in cafe.visit.preferences]


@pytest.mark.parametrize(
    "text",
    ["my wife always has soy milk", "my son is on soy milk from now on", "I never have soy milk"],
)
def test_words_that_set_no_wish_leave_theirs_alone(regular, text):
    regular.hear(text)
    assert wishes(regular) == ["oat milk"]


@pytest.mark.parametrize(
    "text",
    [
        "I don't want oat milk any more",
        "stop giving me oat milk",
        "forget the oat milk thing",
        "I've gone back to whole milk for good",
    ],
)
def test_a_wish_is_withdrawn_and_nothing_is_ordered(regular, text):
    regular.hear(text)
    assert regular.order == "" and wishes(regular) == ["whole milk"]


@pytest.mark.parametrize(
    "turns",
    [
        "I'm picking up for my boss, a small mocha",
        "a small mocha | it's for my husband",
        "a small mocha, it's not for me",
    ],
)
def test_an_order_for_another_is_marked_so(regular, turns):
    regular.say(f"no | {turns}")
    assert regular.visit.basket.for_others and regular.visit.name == "Robin Vale"


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("the usual but no brownie", "1 latte large oat milk"),
        ("the usual without the brownie", "1 latte large oat milk"),
        ("not the usual today | a cortado", "1 cortado oat milk"),
        ("my usual, twice", "2 latte large oat milk; 2 brownie"),
        ("three of my usual", "3 latte large oat milk; 3 brownie"),
    ],
)
def test_the_usual_with_a_difference(regular, turns, order):
    regular.say(turns)
    assert regular.order == order


@pytest.mark.parametrize("text", ["what's my usual?", "what milk do I usually have?"])
def test_asking_about_the_usual_does_not_order_it(regular, text):
    reply = regular.hear(text)
    assert regular.order == "" and reply.expects is Expects.USUAL
    assert "oat milk" in reply.text and "Welcome" not in reply.text


@pytest.mark.parametrize(
    "text",
    [
        "can you forget my usual",
        "can I place another order",
        "I used to always have soy milk but not any more",
    ],
)
def test_words_that_do_not_take_the_offer_order_nothing(regular, text):
    regular.hear(text)
    assert regular.order == "" and wishes(regular) == ["oat milk"]


def test_a_new_usual_is_named_and_another_order_is_kept_from_it(regular):
    regular.say("my usual is now a small mocha | that's all | to go | yes")
    assert usual(regular) == "1 mocha small oat milk"
    regular.say("no | a tea to go | that's all | yes | don't save that as my usual")
    assert usual(regular) == "1 mocha small oat milk"


def test_a_wish_leaves_what_was_chosen_beside_it_in_the_usual(regular):
    regular.say("no | a small latte and a small mocha with soy milk to go | that's all | yes")
    assert usual(regular) == "1 latte small oat milk; 1 mocha small soy milk"


def test_an_allergy_that_comes_late_reaches_the_open_order(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.hear("oh I forgot to say, I'm allergic to soy")
    [order] = cafe.store.orders()
    assert "allergic to soy" in order.alert


@pytest.mark.parametrize("text", ["make my latte small", "sorry, I meant a small"])
def test_a_correction_on_coming_back_makes_no_second_order(cafe, text):
    cafe.enrol(order="a large latte")
    cafe.arrive("7")
    cafe.say(f"{text} | yes")
    assert cafe.stored() == [("placed", "1 latte small")]


def test_a_name_alone_is_offered_the_usual_and_told_nothing_else(cafe):
    cafe.enrol(order="a croissant")
    visit(cafe, "a croissant")
    visit(cafe, "always oat milk | a small mocha")
    cafe.arrive("8")
    assert "croissant" in cafe.say("my usual | Robin Vale").text
    for words in ("what did I have last time?", "same as last time", "what do you know about me?"):
        assert said(cafe.say(words))[0] == "record_needs_proof" and not cafe.visit.order
    assert "oat" not in cafe.say("what's my usual?").text
    view = snapshot(cafe.conversation, paused=False)
    assert not (view.last_order or view.preferences)
    cafe.say("a large latte")
    assert cafe.order == "1 latte large oat milk"
