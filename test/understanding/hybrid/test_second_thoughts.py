"""Words that come back to what was said, or only resemble an edit. `|` separates turns."""

import pytest
from cafe import Cafe, menu_from, said

from barista_dialogue.domain.acts import Expects

MENU = """
version: 2
currency: GBP
categories: {coffee: [], cold drinks: [], breakfast: [], sandwiches: []}
options:
  service:
    whole_order: true
    required: true
    values: {eat in: [have in], take away: [to go]}
  size: {required: true, values: {small: [8 oz], medium: [12 oz], large: [16 oz]}}
  milk: {values: {whole milk: [white], oat milk: [some oat milk], soy milk: []}}
  temperature: {default: hot, values: [hot, iced]}
  shots: {counted: true, values: [extra shot]}
  sugar: {counted: true, values: [sugar]}
  syrup: {counted: pump, many: true, values: [vanilla, caramel, maple]}
  spread: {values: [butter]}
drinks:
  latte:
    category: coffee
    price: {small: 3.10, medium: 3.50, large: 3.90}
    options: &all [size, milk, temperature, shots, sugar, syrup]
  cortado: {category: coffee, price: 3, options: [milk, shots, sugar, syrup]}
  caramel macchiato: {category: coffee, price: 4, options: [milk, syrup]}
  cold brew: {category: coffee, price: {small: 3, large: 4}, options: [size]}
  espresso: {category: coffee, aliases: [single espresso], price: 2}
  mint and lime tea: {price: 2}
  black tea: {price: 2}
  kiwi smoothie: {category: cold drinks, price: 4, options: [size]}
  berry smoothie: {category: cold drinks, price: 4, options: [size]}
  still water: {category: cold drinks, price: 1}
  sparkling water: {category: cold drinks, price: 1}
snacks:
  scone: {price: 2, options: [spread], tags: [sweet], recommended: true}
  pretzel: {price: 2, tags: [savoury, salty, vegetarian]}
  bacon bun: {category: breakfast, aliases: [breakfast sandwich], price: 5, tags: [savoury]}
  tuna panini: {category: sandwiches, price: 6, tags: [savoury], contains: [fish]}
  falafel wrap: {category: sandwiches, price: 6, tags: [savoury, vegetarian], contains: []}
"""


@pytest.fixture(scope="module")
def menu():
    return menu_from(MENU)


@pytest.fixture
def cafe(menu):
    counter = Cafe("hybrid", "sqlite://", menu=menu)
    yield counter
    counter.store.close()


@pytest.mark.parametrize(
    ("turns", "order"),
    [
        ("a cortado with three pumps of maple | double the maple", "1 cortado 6 x maple"),
        ("a cortado with double the sugar", "1 cortado 2 x sugar"),
        (
            "a cortado with vanilla | swap the vanilla to two pumps of maple",
            "1 cortado 2 x maple",
        ),
        ("a cortado with a sugar | two sugars more please", "1 cortado 3 x sugar"),
        ("a cortado with two shots more", "1 cortado 2 x extra shot"),
        ("get me a cortado with some oat milk and sugar", "1 cortado oat milk sugar"),
        ("a cortado, and make that for Henrietta", "1 cortado"),
        ("a cortado and a single sugar", "1 cortado sugar"),
        ("a cortado | put two sugars", "1 cortado 2 x sugar"),
        (
            "a cortado with maple and a scone | take the maple in the cortado up to three",
            "1 cortado 3 x maple; 1 scone",
        ),
        ("a cortado with soy no wait oat milk", "1 cortado oat milk"),
        (
            "a scone with butter and a cortado | lose the scone | oh put the scone back",
            "1 scone butter; 1 cortado",
        ),
        ("maybe a pretzel yeah a pretzel", "1 pretzel"),
        ("a pretzel and yeah another pretzel", "2 pretzel"),
        ("A cortado. Hello, are you listening? One cortado.", "1 cortado"),
        ("a scone and a cortado, did you catch that, a scone and a cortado", "1 scone; 1 cortado"),
        ("could I get a scone could I get a scone please", "1 scone"),
        ("a scone, a scone and a pretzel", "2 scone; 1 pretzel"),
        ("a scone, a scone for Priya", "2 scone"),
        ("a scone, a scone, one each", "2 scone"),
        ("a scone, a scone please, we're paying separately", "2 scone"),
        ("a scone, a scone", "1 scone"),
        ("A scone. A scone. A pretzel.", "2 scone; 1 pretzel"),
        ("scone, pretzel, scone, pretzel, cortado", "2 scone; 2 pretzel; 1 cortado"),
        ("Tom wants a scone, I'll have a scone", "2 scone"),
        ("a cortado to go, a cortado to eat in", "2 cortado"),
        ("three cortados | mine with soy and one of them soy", "2 cortado soy milk; 1 cortado"),
        ("three scones and a cortado | not three just two", "2 scone; 1 cortado"),
        ("two scones and a cortado | not two, one minute", "2 scone; 1 cortado"),
        ("three scones | sorry no three only one my son he is not hungry", "1 scone"),
        ("a cortado with three sugars | not three, only two", "1 cortado 2 x sugar"),
        ("two cortados | not two, one with soy", "1 cortado soy milk; 1 cortado"),
        ("a cortado with a sugar | and another one", "2 cortado sugar"),
        ("a cortado with two sugars | stick another one in, for my wife", "2 cortado 2 x sugar"),
        ("two cortados with two sugars | and a third one", "3 cortado 2 x sugar"),
        ("a scone and a cortado, and the same drink for him", "1 scone; 2 cortado"),
        ("a scone and a cortado | the same coffee again", "1 scone; 2 cortado"),
        ("a cortado | and for my aunt one same like this", "2 cortado"),
        ("what syrups are there | a cortado with both", "1 cortado"),
        ("pretzel by nine please", "1 pretzel"),
        (
            "two large smoothies one kiwi one berry",
            "1 kiwi smoothie large; 1 berry smoothie large",
        ),
        ("one sandwich of tuna", "1 tuna panini"),
        ("a tea of mint and lime", "1 mint and lime tea"),
        ("one water with gas", "1 sparkling water"),
        ("a carmel machiato", "1 caramel macchiato"),
        ("the three fifty latte please", "1 latte medium"),
        ("a large latte | one more large latte", "2 latte large"),
        ("a latte | the more big", "1 latte large"),
        ("a latte | the cheapest", "1 latte small"),
        ("a latte | the three fifty", "1 latte medium"),
        ("a cortado with three sugars | take away one sugar", "1 cortado 2 x sugar"),
        (
            "four cortados | the first two oat milk the last two soy",
            "2 cortado oat milk; 2 cortado soy milk",
        ),
        ("two small lattes | one normal one soy", "1 latte small; 1 latte small soy milk"),
        ("a cortado and a scone | did you remove the scone", "1 cortado; 1 scone"),
        ("a cortado and a scone | I can't do without the scone", "1 cortado; 1 scone"),
        ("a cortado and a scone | lose the scone | no keep the scone", "1 cortado; 1 scone"),
        ("a cortado with oat milk and two", "1 cortado oat milk 2 x sugar"),
        ("a cortado with four pumps of maple | go down to three", "1 cortado 3 x maple"),
        ("a cortado | my wife told me to cancel the order but it's fine", "1 cortado"),
        ("a cortado and a scone | a bit less please", "1 cortado; 1 scone"),
        ("have you got oat milk? a cortado with oat milk", "1 cortado oat milk"),
        ("a cortado | take away two sugars please", "1 cortado 2 x sugar"),
        ("a cortado, I always have soy milk with my scone", "1 cortado soy milk"),
        ("a latte m size", "1 latte medium"),
        ("a lar large latte", "1 latte large"),
        ("would you have a pretzel for me", "1 pretzel"),
        ("a cortado | what do you recommend to eat | I'll give that a shot", "1 cortado; 1 scone"),
        ("a cortado | what do you recommend to eat | nah I'll pass on that", "1 cortado"),
        ("a cortado | I swear I forget everything on Mondays", "1 cortado"),
        ("a latte | is there fish in the panini and uh large", "1 latte large"),
    ],
)
def test_the_order(cafe, turns, order):
    cafe.say(turns)
    assert cafe.order == order


@pytest.mark.parametrize(
    ("turns", "service"),
    [
        ("a scone | that's all | I won't be staying", "take away"),
        ("a scone | that's all | no time to sit", "take away"),
        ("a scone | that's all | I'm not going to take it", "eat in"),
        ("a scone | that's all | I'm not eating in", "take away"),
        ("a scone | that's all | I don't want to eat in", "take away"),
        ("a scone | that's all | take away no sorry I'll find a table", "eat in"),
        ("a scone to go | don't change it to eat in", "take away"),
        ("a scone to go | next time I'll eat in", "take away"),
        ("a scone for go", "take away"),
        ("a scone to take with please", "take away"),
        ("I'll drink it here a cortado", "eat in"),
        ("a scone to go | save me a seat I'll be right there", "take away"),
    ],
)
def test_where_it_is_had(cafe, turns, service):
    cafe.say(turns)
    assert cafe.visit.draft.options == {"service": service}


@pytest.mark.parametrize(
    ("question", "named", "unnamed"),
    [
        ("what sizes are there for the latte", "medium", "cortado"),
        ("what cold drinks are there", "smoothie", "latte"),
        ("what do you have in the way of breakfast", "bacon bun", "latte"),
        ("out of the sandwiches which are vegetarian", "falafel wrap", "pretzel"),
        ("can you suggest something salty", "pretzel", "tuna"),
        ("can the latte be iced or is it only hot", "iced", "down as"),
    ],
)
def test_the_answer(cafe, question, named, unnamed):
    reply = cafe.say(question).text
    assert named in reply
    assert unnamed not in reply


def test_the_last_order_is_had_again_by_its_name(cafe):
    cafe.enrol(order="a cortado to go")
    for order in ("a cortado", "a large cold brew"):
        cafe.arrive("7")
        cafe.say(f"no {order} to go | that's all | yes")
        cafe.leave()
    cafe.arrive("7")
    cafe.say("what did I have last time | yes the cold brew again please")
    assert cafe.order == "1 cold brew large"


@pytest.mark.parametrize("words", ["no, don't cancel it", "no no leave it, I was just curious"])
def test_a_no_to_cancelling_finds_no_fault_with_the_order(cafe, words):
    cafe.say(f"a scone to go | that's all | could I cancel later if I had to | {words}")
    assert cafe.visit.expects is Expects.CONFIRMATION
    assert cafe.order == "1 scone"


def test_a_wish_to_change_a_placed_order_is_asked_about(cafe):
    cafe.say("a scone to go | that's all | yes | Robin | no")
    assert said(cafe.hear("can I change my order")) == ["ask_change"]
    cafe.say("make it a pretzel")
    assert cafe.order == "1 pretzel"


def test_a_yes_to_a_doubtful_answer_settles_the_question(cafe):
    cafe.say("a large smoothie")
    assert cafe.hear("the kiwi smoothie", confidence=0.3).expects is Expects.CHECK
    assert cafe.hear("yes").expects is Expects.MORE
    assert cafe.order == "1 kiwi smoothie large"


def test_a_name_that_begins_as_the_next_is_no_stutter(cafe):
    cafe.say("a scone to go | that's all | yes | my name is ola olander")
    assert cafe.visit.name == "Ola Olander"


@pytest.mark.parametrize("words", ["no more merci", "to go, I'm going into x-ray"])
def test_a_letter_or_a_foreign_word_is_no_misheard_option(cafe, words):
    assert "Did you mean" not in cafe.say(f"a small latte | {words}").text
    assert cafe.order == "1 latte small"


def test_a_sore_throat_is_no_allergy(cafe):
    cafe.say("a cortado | add a sugar, my throat is killing me")
    assert cafe.staff_call is None
    assert cafe.visit.expects is Expects.MORE
