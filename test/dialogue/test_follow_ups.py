"""Questions about the menu in everyday words, what stands beside them, and what follows them."""

import re

import pytest
from cafe import Cafe, menu_from, reader

from barista_dialogue.english import diet
from barista_dialogue.english.names import spelt_name
from barista_dialogue.understanding.resolution.thesaurus import Thesaurus

MENU = """
version: 2
currency: GBP
categories: {coffee: [], tea: [], sweets: [cakes], toasties: []}
options:
  size: {required: true, values: [small, large]}
  milk:
    values: [whole milk, oat milk]
    contains: {whole milk: [milk], oat milk: []}
  caffeine: {values: [decaf]}
  syrup: {values: [vanilla, maple]}
  shots: {counted: true, values: [extra shot], prices: {extra shot: 0.5}}
  bread: {default: sourdough, values: [sourdough, rye]}
drinks:
  latte:
    category: coffee
    price: {small: 3, large: 4}
    options: [size, milk, caffeine, syrup, shots]
    defaults: {milk: whole milk}
    tags: [mild]
  espresso: {category: coffee, price: 2, options: [caffeine], tags: [strong], recommended: true}
  jasmine tea: {category: tea, price: 2, tags: [floral]}
  masala chai: {category: tea, price: 3}
  cola: {price: 2}
snacks:
  brownie: {category: sweets, price: 3, tags: [sweet, gluten free], contains: [egg]}
  apple cake: {category: sweets, price: 3.5, tags: [sweet], contains: [gluten]}
  ham toastie: {category: toasties, price: 6, options: [bread]}
  mushroom toastie: {category: toasties, price: 5, options: [bread]}
"""
TOASTIES = ("ham toastie", "mushroom toastie")


@pytest.fixture(scope="module")
def menu():
    return menu_from(MENU)


@pytest.fixture
def cafe(menu):
    return Cafe("hybrid", "sqlite://", menu=menu)


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("i missed lunch so i need something substantial", TOASTIES),
        ("i don't have a sweet tooth what's good that's savory", TOASTIES),
        ("i want a drink with a bit of spice in it", ("masala chai",)),
        ("i don't like my coffee too strong what would suit me", ("latte",)),
        ("i don't think i want a strong coffee what do you suggest", ("latte",)),
        ("is there a coffee that won't be too strong", ("latte",)),
        ("have you a gluten free cake", ("brownie",)),
        ("what's a cake i can have without gluten", ("brownie",)),
        ("which cake is not with gluten", ("brownie",)),
        ("what soft drinks do you have", ("cola",)),
        ("are any of the cakes gluten free", ("brownie",)),
        ("have you got any plant milks", ("oat milk",)),
        ("what bread do the toasties come on", ("sourdough", "rye")),
        ("what can i have on the ham toastie", ("sourdough", "rye")),
    ],
)
def test_the_answer_names_just_what_fits(cafe, question, named):
    assert cafe.hear(question).acts[0].choices == named and not cafe.order


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("let me get an espresso and which toasties do you have", "1 espresso"),
        ("a small latte | with oat milk please and is the brownie vegan", "1 latte small oat milk"),
        ("a latte | is the brownie vegan and sorry a large please", "1 latte large"),
        ("a decaf espresso | what was i thinking no decaf", "1 espresso"),
        ("is the brownie nice | do you buy them or bake them", ""),
        ("an espresso | that's all | that's too expensive i'll go next door so no thanks", ""),
        ("can you do the espresso in decaf", ""),
        ("can you do the espresso in decaf | yes please", "1 espresso decaf"),
        ("how much is a large latte | and if i just have a small", ""),
        ("which toasties are there | how much is the ham one | i'll have it", "1 ham toastie"),
        ("is there egg in the brownie | i'll have a piece", "1 brownie"),
        ("a small latte | how much is an extra shot | add one", "1 latte small extra shot"),
        ("what syrups are there | ooh maple a small latte with that", "1 latte small maple"),
        ("do you have oat milk | a small latte with it then", "1 latte small oat milk"),
        ("a small latte | is maple extra | and a brownie with that", "1 latte small; 1 brownie"),
    ],
)
def test_the_order_has_what_stands_beside_or_follows_a_question(cafe, turns, order):
    cafe.say(turns)
    assert cafe.order == order


def test_a_quality_is_put_into_the_menus_word_but_not_into_its_opposite(menu):
    thesaurus = Thesaurus(reader("hybrid").sentences.encode)
    assert thesaurus.reworded("anything flowery today?", menu) == "anything floral today?"
    assert thesaurus.reworded("something unsweetened", menu) == "something unsweetened"


def test_a_regular_can_ask_about_the_usual_and_borrow_its_milk(cafe):
    cafe.enrol(order="a small latte with oat milk")
    cafe.arrive("7")
    assert "£3.00" in cafe.hear("how much does my usual come to").text and not cafe.order
    cafe.hear("no a large latte with the milk i always get")
    assert cafe.order == "1 latte large oat milk"


@pytest.mark.parametrize(
    ("words", "wishes"),
    [
        ("i only ever want decaf from here on out", ["decaf"]),
        ("can you always make mine decaf", ["decaf"]),
        ("will you note that i always have decaf", ["decaf"]),
        ("a large latte and note i prefer oat milk just this once", []),
        ("would you always recommend oat milk", []),
        ("i always forget how good the vanilla is", []),
        ("i've always wanted to try maple", []),
    ],
)
def test_a_standing_wish_is_one_to_have_something(cafe, words, wishes):
    cafe.say(f"a small latte | {words}")
    assert [wish.value for wish in cafe.visit.preferences] == wishes


@pytest.mark.parametrize(
    ("words", "is_statement"),
    [
        ("my doctor would kill me take two sugars out", False),
        ("my doctor would kill me if i had sugar", True),
        ("no nuts my doctor would kill me", True),
        ("my hands aren't good with caffeine", True),
        ("after coffee my hands aren't great", True),
        ("my cardiologist will kill me make sure it's decaf", True),
        ("my midwife would kill me is there caffeine in it", True),
        ("a latte with skin milk", False),
        ("milk makes my skin itch", True),
        ("small no medium no go on large latte", False),
        ("dairy is a no go for tom", True),
        ("i've got a sore throat tea with honey", False),
        ("i ate some cake and now i have a sore throat", True),
        ("i can't have coffee without cake", False),
        ("i can't eat bread without pain", True),
    ],
)
def test_a_figure_of_speech_is_no_allergy(words, is_statement):
    assert bool(diet.split(words, lambda said: "latte" in said)[0]) == is_statement


@pytest.mark.parametrize(
    ("words", "name"),
    [("bryan with a y b r y a n", "Bryan"), ("jon no h j o n", "Jon"), ("it's a n n a", "Anna")],
)
def test_a_letter_that_is_pointed_out_is_no_part_of_the_spelling(words, name):
    assert spelt_name(words) == name


@pytest.mark.parametrize(
    "words",
    [
        "we have 20 pounds cash do you take cash",
        "i don't mind if i pay over three pounds what's best",
    ],
)
def test_a_sum_of_money_is_not_always_a_budget(cafe, words):
    assert not re.search(r"\d\.\d\d", cafe.say(words).text)
