"""Orders as people say them. `|` separates turns."""

import re

import pytest

SAID = {
    "Two small cappuccinos, a large tea and a brownie": (
        "2 cappuccino small; 1 tea large; 1 brownie"
    ),
    "can i get for croissants": "4 croissant",
    "a croissant for me": "1 croissant",
    "And have a double shot of flat white.": "1 flat white extra shot",
    "Can I get a small mocha?": "1 mocha small",
    "a couple of brownies and half a dozen croissants": "2 brownie; 6 croissant",
    # Shared options
    "two small mochas, one of them decaf": "1 mocha small decaf; 1 mocha small",
    "a large latte, and another with soy": "1 latte large; 1 latte large soy milk",
    "two lattes | one small, one large": "1 latte small; 1 latte large",
    "two small lattes, one regular and one decaf": "1 latte small; 1 latte small decaf",
    "a latte and a mocha, both large": "1 latte large; 1 mocha large",
    "two flat whites, a small and a large": "1 flat white small; 1 flat white large",
    "one small latte with almond milk and the other with oat": (
        "1 latte small almond milk; 1 latte small oat milk"
    ),
    "three small teas, soy milk in one of them": "1 tea small soy milk; 2 tea small",
    "four small lattes, half of them with oat milk": "2 latte small oat milk; 2 latte small",
    "three small teas, all but one with soy": "2 tea small soy milk; 1 tea small",
    "a brownie and a croissant | make it two of each": "2 brownie; 2 croissant",
    "a small tea, a small mocha and a small latte | soy in the first two": (
        "1 tea small soy milk; 1 mocha small soy milk; 1 latte small"
    ),
    "two small mochas, one decaf and the other with caffeine": "1 mocha small decaf; 1 mocha small",
    # An item that is also part of an option
    "a small latte with a shot of espresso": "1 latte small extra shot",
    "a small shot of espresso": "1 espresso small",
    "a small latte with a shot of caramel": "1 latte small caramel",
    "a small latte | make it iced": "1 iced latte small",
    # Negation and self-correction
    "a small latte, no vanilla, not decaf": "1 latte small",
    "a large latte, no wait, a mocha": "1 mocha large",
    "a small, sorry, a large tea": "1 tea large",
    "a croissant, no, sorry, a brownie": "1 brownie",
    "a large frappuccino, no wait, a latte": "1 latte large",
    "I don't want a latte, just a small tea": "1 tea small",
    "a small mocha with vanilla but no caramel": "1 mocha small vanilla",
    "one brownie, sorry, two brownies and a small tea": "2 brownie; 1 tea small",
    "a small mocha but a decaf one please": "1 mocha small decaf",
    # Later changes
    "a small tea | and a brownie too": "1 tea small; 1 brownie",
    "an oat latte and a brownie | swap the latte for a mocha": "1 mocha oat milk; 1 brownie",
    "a small tea and a brownie | actually, drop the brownie": "1 tea small",
    "a small latte and a small mocha | make the second one large": "1 latte small; 1 mocha large",
    "a small vanilla latte | take out the vanilla": "1 latte small",
    "three croissants | make that two": "2 croissant",
    "a small latte and a brownie | just the coffee": "1 latte small",
    "a small latte | that's all | no, it should be large": "1 latte large",
    "a small latte | no | yes | Robin | yes | can you make that decaf?": "1 latte small decaf",
    "a small latte | make it decaf | never mind": "1 latte small",
    "a small latte | let's start over | a brownie": "1 brownie",
    "a small latte | cancel my order": "",
    "a small latte | clear the order please": "",
    "a tea and a mocha | make the tea and the mocha large": "1 tea large; 1 mocha large",
    "a small latte | there's my bus, forget the whole thing": "",
    "a brownie | don't cancel it, just add a small tea": "1 brownie; 1 tea small",
    "a small latte | can it be decaf?": "1 latte small decaf",
    "a small latte | yes, one more thing": "1 latte small",
    "a latte | small | cancel that": "",
    "a small latte | that's all | cancel that": "",
    "a small vanilla latte | caramel instead": "1 latte small caramel",
    "a small soy latte | actually, normal milk": "1 latte small",
    "three croissants | take one off": "2 croissant",
    "a small tea and a brownie | double everything": "2 tea small; 2 brownie",
    "a brownie and a small tea | not a brownie, a croissant": "1 croissant; 1 tea small",
    # Restating, and asking
    "a small tea and a brownie | so that is a small tea and a brownie": "1 tea small; 1 brownie",
    "a brownie would be nice, so one brownie": "1 brownie",
    "a small latte | which syrups are there? | add the caramel one": "1 latte small caramel",
    "a brownie | the baby had me up at three": "1 brownie",
    "what's in the mocha?": "",
    "how much is a large latte?": "",
    "do you have brownies? | I'll have two of those": "2 brownie",
    "my sister had a mocha yesterday": "",
    # Gaps
    "two muffins | the bran ones": "2 bran muffin",
    "a latte | just a regular one": "1 latte medium",
    "a large one please | a latte": "1 latte large",
    "a small latte with rice milk | just normal": "1 latte small",
    "a lemon cake | yes": "1 carrot cake",
    "a lemon cake | no thanks": "",
    # Spelling, sound and dialect
    "um can I get a, like, large capuchino": "1 cappuccino large",
    "a small flat wide with oak milk": "1 flat white small oat milk",
    "a smal lattay": "1 latte small",
    "a small cup of tee": "1 tea small",
    "I could murder a large tea, cheers": "1 tea large",
    "please for me one small mocha": "1 mocha small",
}


@pytest.mark.parametrize("plain", [False, True], ids=["typed", "transcribed"])
@pytest.mark.parametrize(("said", "order"), SAID.items())
def test_the_order_is_what_was_meant(cafe, said, order, plain):
    cafe.arrive()
    cafe.say(re.sub(r"[,.?!]", "", said).lower() if plain else said)
    assert cafe.order == order


@pytest.mark.parametrize(
    ("said", "order"),
    [
        ("the usual but small", "1 latte small soy milk; 1 croissant"),
        ("yes, and a brownie", "1 latte large soy milk; 1 croissant; 1 brownie"),
        ("yes, but no croissant", "1 latte large soy milk"),
        ("no, a small tea today", "1 tea small"),
    ],
)
def test_a_changed_usual_is_read_back_before_it_is_placed(cafe, said, order):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say(said)
    assert cafe.order == order and not cafe.visit.placed


def test_a_special_request_goes_on_the_ticket(cafe):
    assert "extra hot" in cafe.say("a small latte, extra hot | that's all").text
    cafe.say("yes | Robin")
    assert [line.note for order in cafe.store.orders() for line in order.order] == ["extra hot"]
