"""One person's words never change another's order or record."""

import pytest
from cafe import Scripted, said

from barista_dialogue.dialogue.checks import proposal
from barista_dialogue.domain.acts import Expects, Reply
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.events import Arrived
from barista_dialogue.domain.interpretation import Interpretation
from barista_dialogue.domain.order import Status

ORDER = "a large latte | that's all | yes | Sam Lee"
LATTE = ("placed", "1 latte large")
USUAL = ("placed", "1 latte large soy milk; 1 croissant")
hybrid_only = pytest.mark.parametrize("cafe", ["hybrid"], indirect=True)


@pytest.mark.parametrize("consent", ["| no", "| yes", ""])
@pytest.mark.parametrize("words", ["Hello, a small tea please", "hi can I get a small tea"])
def test_without_a_recogniser_a_greeting_opens_the_next_visit(cafe, consent, words):
    cafe.say(f"{ORDER} {consent}")
    first = cafe.visit.id
    reply = cafe.say(f"{words} | that's all | yes | Noor")
    assert "number is 2" in reply.text and cafe.visit.id != first
    assert cafe.stored() == [LATTE, ("placed", "1 tea small")]


@pytest.mark.parametrize("words", ["forget me", "what do you know about me?", "the usual"])
def test_the_next_person_cannot_reach_the_last_ones_record(cafe, words):
    replies = [cafe.say(f"{ORDER} | yes | {words}"), cafe.hear("yes")]
    assert cafe.known() == ["Sam Lee"] and cafe.stored() == [LATTE]
    assert "Sam" not in repr(replies)


@pytest.mark.parametrize("words", ["Oh, make mine small", "actually make it small"])
def test_the_same_person_still_amends(cafe, words):
    cafe.say(f"{ORDER} | no | {words} | yes")
    assert cafe.stored() == [("placed", "1 latte small")]


@pytest.mark.parametrize(
    ("answers", "orders"),
    [
        ("yes | yes", [("placed", "1 latte large; 1 tea small")]),
        ("no | that's all | yes | Noor", [LATTE, ("placed", "1 tea small")]),
    ],
)
def test_where_it_is_unclear_who_speaks_the_robot_asks(cafe, answers, orders):
    assert said(cafe.say(f"{ORDER} | no | a small tea please")) == ["ask_same_order"]
    assert cafe.order == "1 latte large" and len(proposal(cafe.visit).order) == 2
    cafe.say(answers)
    assert cafe.stored() == orders


@pytest.mark.parametrize(
    ("turns", "words", "stored"),
    [
        ("what's my number?", "number is 2", USUAL),
        ("cancel my order | yes", "cancelled", ("cancelled", USUAL[1])),
        ("make mine small | yes", "still 2", (USUAL[0], USUAL[1].replace("large", "small"))),
        (
            "change my latte to small | yes",
            "still 2",
            (USUAL[0], USUAL[1].replace("large", "small")),
        ),
    ],
)
def test_a_regular_who_comes_back_finds_their_order(cafe, turns, words, stored):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say("yes")
    assert cafe.arrive("7").expects is Expects.USUAL
    assert words in cafe.say(turns).text
    assert cafe.stored() == [USUAL, stored]


def test_a_regular_who_comes_back_may_just_order_again(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say("yes")
    assert cafe.stored() == [USUAL, USUAL]


def test_someone_mistaken_for_them_lets_go_of_that_order(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say("what's my number? | that's not me | Noor Haddad | a small tea | no | yes")
    assert cafe.stored() == [USUAL, ("placed", "1 tea small")]
    assert [order.customer for order in cafe.store.orders()] == ["Robin Vale", None]


@pytest.mark.parametrize(
    "words", ["cancel my order", "what's my number?", "change my latte to small"]
)
def test_a_stranger_who_speaks_of_an_order_gets_the_staff(cafe, words):
    cafe.enrol()
    cafe.arrive("8")
    cafe.hear(words)
    assert cafe.staff_call.reason == "earlier_order" and cafe.stored() == [USUAL]


def test_one_word_recalls_nobody(cafe):
    cafe.enrol(name="Sam")
    cafe.arrive("8")
    reply = cafe.say("the usual | Sam")
    assert said(reply) == ["needs_full_name", "ask_order_afresh"]
    cafe.say("a small tea | no | yes")
    assert [order.customer for order in cafe.store.orders()] == ["Sam", None]


@hybrid_only
@pytest.mark.parametrize(
    "words",
    [
        "a large mocha and this is my friend Bob",
        "a large mocha, her name is Priya",
        "a large mocha for Bob",
    ],
)
def test_a_companions_name_leaves_the_regular_who_they_are(cafe, words):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say(f"{words} | that's all | yes")
    assert [order.customer for order in cafe.store.orders()] == ["Robin Vale"] * 2


@pytest.mark.parametrize(("answer", "name"), [("no", "Robin Vale"), ("yes", "Bob")])
def test_a_name_that_may_be_either_is_asked_about(cafe, answer, name):
    cafe.enrol()
    cafe.arrive("7")
    meant = Interpretation(name="Bob", edits=(Add("brownie"),))
    cafe.conversation.interpreter = Scripted({"words": meant})
    assert cafe.hear("words").text == "Sorry, are you Bob?"
    cafe.hear(answer)
    assert (cafe.visit.name, cafe.order) == (name, "1 brownie")


def test_saying_who_one_is_still_corrects_the_robot(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.hear("my name is Noor Haddad")
    assert (cafe.visit.name, cafe.visit.identity.customer) == ("Noor Haddad", None)


@pytest.mark.parametrize("then", ["that's not me", "that's not me | Noor Haddad | undo"])
def test_the_other_persons_usual_goes_with_their_name(cafe, then):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say(f"The usual and a brownie | {then}")
    assert cafe.order == "1 brownie"


@pytest.mark.parametrize(
    ("turns", "last", "known"),
    [
        ("Noor Haddad | yes", "will_remember_name", ["Noor Haddad", "Robin Vale"]),
        ("Noor | yes | Noor Haddad", "will_remember_name", ["Noor Haddad", "Robin Vale"]),
        ("Noor | yes | Noor", "will_not_remember", ["Robin Vale"]),
        ("Noor | yes | no", "will_not_remember", ["Robin Vale"]),
        ("Robin Vale | yes", "name_taken", ["Robin Vale"]),
    ],
)
def test_without_a_face_only_what_will_work_is_promised(cafe, turns, last, known):
    cafe.enrol()
    cafe.arrive(None)
    assert said(cafe.say(f"a small tea | no | yes | {turns}"))[-2:] == [last, "farewell"]
    assert cafe.known() == known
    cafe.arrive(None)
    found = cafe.say("the usual | Noor Haddad").expects is Expects.USUAL
    assert found == (last == "will_remember_name")


def test_a_face_that_is_anothers_is_not_promised(cafe):
    cafe.enrol()
    cafe.arrive("7")
    reply = cafe.say("that's not me | Noor Haddad | a small tea | no | yes | yes")
    assert said(reply) == ["will_remember_name", "farewell"]
    assert "Robin" in cafe.arrive("7").text


@pytest.mark.parametrize("before", ["a small tea", "hello", "forget me"])
def test_a_customer_whom_the_staff_forget_is_no_longer_named(cafe, before):
    cafe.enrol()
    cafe.arrive("7")
    cafe.hear(before)
    cafe.store.forget(cafe.visit.identity.customer.id)
    replies = [cafe.hear(text) for text in ("yes", "a brownie", "no", "yes", "thanks")]
    assert "Robin" not in repr(replies) and cafe.visit.name is None
    assert [order.status for order in cafe.store.orders()] == [Status.PLACED] * 2


@pytest.mark.parametrize("change", ["cancel my order", "make mine small"])
def test_what_the_wrong_person_did_to_that_order_is_undone(cafe, change):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say(f"{change} | yes | that's not me | Noor Haddad | a small tea | no | yes")
    assert cafe.stored() == [("check", USUAL[1]), ("placed", "1 tea small")]
    assert [order.customer for order in cafe.store.orders()] == ["Robin Vale", None]


def test_whoever_speaks_first_hears_for_whom_they_are_taken(cafe):
    cafe.enrol()
    cafe.handle(Arrived("next", "7", speaking=True))
    assert cafe.hear("cancel my order").text.startswith("Hello, Robin! Shall I cancel")


def test_the_wrong_persons_allergy_replaces_no_alert_and_goes_with_them(cafe):
    cafe.enrol(order="I'm allergic to nuts | a large latte")
    cafe.arrive("7")
    cafe.say("I'm allergic to soy | what's my number?")
    assert "nuts" in next(cafe.store.orders()).alert
    cafe.say("that's not me | Noor Haddad | a small tea | no | yes")
    assert [o.alert for o in cafe.store.orders()] == ["I'm allergic to nuts", "I'm allergic to soy"]


@pytest.mark.parametrize(
    "turns", ["the usual | Robin Vale | no | {}", "{} | the usual | Robin Vale"]
)
def test_a_name_alone_sets_no_usual(cafe, turns):
    cafe.enrol()
    cafe.arrive("8")
    cafe.say(turns.format("a small tea | make that my usual"))
    assert cafe.visit.identity.customer and not cafe.visit.sets_usual


@pytest.mark.parametrize(("face", "opening"), [("7", "hello"), ("8", "the usual | Robin Vale")])
def test_a_remembered_note_that_may_tell_of_health_is_kept_but_not_said(cafe, face, opening):
    cafe.enrol(order="a brownie without nuts")
    cafe.arrive(face)
    questions = "what did I have last time? | what do you know about me? | the usual | no | yes"
    cafe.say(f"{opening} | {questions}")
    told = " ".join(turn.text for turn in cafe.visit.transcript if isinstance(turn, Reply))
    assert "brownie (with your note)" in told and "nuts" not in told
    assert [order.order[0].note for order in cafe.store.orders()] == ["without nuts"] * 2
    cafe.arrive("7")
    assert "without nuts" in cafe.say("no | a brownie without nuts").text
