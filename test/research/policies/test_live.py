"""Checkpoints with real customers and a real memory."""

import uuid
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Arrived
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import NETWORKS, build_conversation
from barista_dialogue.research.corpus.reader import read_dialogues

MENU = """
version: 1
options:
  size: {required: true, values: [small, large]}
  strength: {required: true, values: [mild, strong]}
  milk: {default: whole milk, values: [whole milk, oat milk]}
drinks:
  latte: {options: [size, milk]}
  cortado: {options: [size, strength]}
"""
ANSWERS = {
    Expects.ORDER: "a latte please",
    Expects.OPTION: "large",
    Expects.MORE: "no thanks",
    Expects.CONFIRMATION: "yes",
    Expects.USUAL: "yes",
    Expects.NAME: "Wren Okafor",
    Expects.CONSENT: "yes",
}
CALL = " api_call getCustomerName"
REMARKS = [*ANSWERS.values(), "no", "that's not me", "two mochas", "cancel my order", "eh", "bye"]


class Cafe:
    def __init__(self, conversation, store):
        self.conversation, self.counter = conversation, Counter(conversation, store)
        self.store = store

    @property
    def visit(self):
        return self.conversation.visit

    def come(self, face, *lines):
        self.counter.handle(Arrived(str(uuid.uuid4()), face))
        return [self.counter.hear(line) for line in lines]

    def cooperate(self, face, opening="hello"):
        return self.come(face, opening) + self.go_on()

    def go_on(self, until=None):
        replies = []
        while self.visit.expects in ANSWERS.keys() - {until} and len(replies) < 20:
            replies.append(self.counter.hear(ANSWERS[self.visit.expects]))
        return replies


@pytest.fixture
def open_cafe(tmp_path):
    (tmp_path / "menu.yaml").write_text(MENU)
    with closing(Store(str(tmp_path / "cafe.db"))) as store:

        def open_(folder, own_menu=False):
            menu = tmp_path / "menu.yaml" if own_menu else None
            return Cafe(build_conversation(str(folder), menu, device="cpu"), store)

        yield open_


@pytest.fixture
def cafe(open_cafe, trained):
    return open_cafe(trained("memn2n", True), own_menu=True)


def test_a_newcomer_orders_and_is_offered_the_same_next_time(cafe):
    replies = cafe.cooperate("41")
    assert cafe.visit.placed and cafe.visit.identity.customer.name == "Wren Okafor"
    assert [reply.expects.value for reply in replies] == [
        *("order", "option", "more", "confirmation", "name", "consent", "nothing")
    ]
    offer, pick_up = cafe.cooperate("41")
    assert "Wren" in offer.text and "large latte" in offer.text
    assert offer.reason.startswith("the network chose")
    assert pick_up.acts[0].move is Move.PICK_UP and cafe.visit.placed


@pytest.fixture(params=["raw", "grounded"])
def either(request, open_cafe, trained):
    raw = request.param == "raw"
    return open_cafe(trained("memn2n", False, 20, epochs=8) if raw else trained("memn2n", True))


def test_an_allergy_calls_the_staff_changes_nothing_and_reaches_the_ticket(either):
    either.come("41", "hello", "a large latte")
    before = either.visit.order
    reply = either.counter.hear("I'm allergic to chocolate, even in a mocha")
    assert (either.counter.staff_call.reason, either.visit.order) == ("allergy", before)
    assert reply.acts[0].move is Move.ALERT and "staff" in reply.text
    either.go_on()
    [stored] = either.store.orders()
    assert stored.status == "placed" and "allergic to chocolate" in stored.alert


@pytest.mark.parametrize(("answer", "status"), [("yes", "cancelled"), ("no", "placed")])
def test_a_placed_order_is_cancelled_only_on_a_yes(either, answer, status):
    either.cooperate("41")
    assert either.counter.hear("cancel my order").acts[-1].key == "ask_cancel"
    assert [order.status for order in either.store.orders()] == ["placed"]
    assert either.counter.hear(answer).expects is Expects.NOTHING
    assert [order.status for order in either.store.orders()] == [status]


@pytest.mark.parametrize(
    ("answer", "known"), [("yes", ["Wren Okafor"]), ("no", []), ("why do you ask?", [])]
)
def test_consent_is_asked_for_and_obeyed(either, answer, known):
    either.come("41", "hello")
    either.go_on(until=Expects.CONSENT)
    assert either.visit.expects is Expects.CONSENT and not list(either.store.customers())
    either.counter.hear(answer)
    assert [customer.name for customer in either.store.customers()] == known


def test_nobody_is_remembered_without_a_yes(cafe):
    cafe.come("41", "hello", "a latte", "large", "no thanks", "yes", "Wren Okafor", "no")
    assert cafe.visit.placed
    assert cafe.come("41", "hello")[0].expects is Expects.ORDER and not cafe.visit.name


def test_all_of_an_order_is_read_back_where_the_recorded_wording_has_no_room(cafe):
    replies = cafe.cooperate(None, "two large lattes with oat milk")
    read_back = next(reply for reply in replies if reply.expects is Expects.CONFIRMATION)
    assert "two large lattes with oat milk" in read_back.text
    assert cafe.visit.placed and cafe.visit.order[0].quantity == 2


def test_an_option_that_no_data_set_has_is_asked_by_name(cafe):
    assert "mild or strong" in cafe.come(None, "hello", "a cortado", "small")[-1].text


def test_a_placed_order_can_be_changed_and_cancelled(cafe):
    cafe.cooperate(None)
    assert "small latte" in cafe.counter.hear("make it small").text
    cafe.counter.hear("yes")
    assert cafe.visit.placement.ticket.order[0].values("size") == ("small",)
    assert cafe.counter.hear("cancel my order").expects is Expects.CHECK
    assert cafe.counter.hear("yes").acts[0].move is Move.CANCELLED
    assert not cafe.visit.placement.ticket.order


@pytest.mark.parametrize("grounded", [False, True], ids=["raw", "grounded"])
@pytest.mark.parametrize("model", [name for name in NETWORKS if name != "previous_act"])
def test_even_a_barely_trained_network_completes_a_visit(open_cafe, trained, model, grounded):
    small = {"hidden": 16, "reply_tokens": 20} if model in ("seq2seq", "profile_memory") else {}
    cafe = open_cafe(trained(model, grounded, 20, epochs=1, least_batches=4, **small))
    replies = cafe.cooperate(None)
    stated = [act.order for reply in replies for act in reply.acts if act.order]
    assert all(reply.text for reply in replies)
    assert cafe.visit.placed and cafe.visit.placement.ticket.order in stated
    assert Expects.USUAL not in [reply.expects for reply in replies]
    assert cafe.visit.name == "Wren Okafor"


def test_whatever_is_said_an_order_is_stored_only_after_it_was_spoken(either):
    cafe = either

    @settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
    @given(st.sampled_from([None, "41"]), st.integers(0, 6), st.lists(st.sampled_from(REMARKS)))
    def check(face, cooperative, remarks):
        cafe.come(face, "hello")
        spoken = {()}
        for remark in [None] * cooperative + remarks[:12]:
            if cafe.visit.expects in (Expects.CONFIRMATION, Expects.USUAL):
                spoken.add(repr(cafe.visit.agenda.asked.act.order))
            assert cafe.counter.hear(remark or ANSWERS.get(cafe.visit.expects, "bye")).text
            assert (
                not cafe.visit.placement.ticket.order
                or repr(cafe.visit.placement.ticket.order) in spoken
            )

    check()


@pytest.mark.parametrize("grounded", [False, True], ids=["raw", "grounded"])
def test_an_api_call_is_not_spoken_but_stays_in_the_networks_history(
    open_cafe, generated, train_tiny, tmp_path, grounded
):
    source = generated("trn", 20)
    asking = read_dialogues(source)[0].turns[-3].reply.removesuffix(CALL)
    text = source.read_text().replace(asking + CALL, asking).replace(asking, asking + CALL)
    (tmp_path / "calls.txt").write_text(text)
    files = dict.fromkeys(("train", "dev"), tmp_path / "calls.txt")
    cafe = open_cafe(train_tiny(settings={"epochs": 6}, grounded=grounded, **files))
    assert asking in [reply.text for reply in cafe.cooperate(None)] and cafe.visit.placed
    view = cafe.conversation.policy._view
    assert asking + CALL in [turn.reply for turn in view.episode(cafe.visit).exchanges]


def test_a_network_of_other_dialogues_talks_and_places_nothing(open_cafe, train_tiny):
    cafe = open_cafe(train_tiny(settings={"epochs": 5, "steps_per_batch": 10, "least_batches": 1}))
    replies = cafe.come(None, "Morning!", "One rooibos.", "Large.", "Right.")
    assert [reply.text for reply in replies[2:]] == [
        "A large rooibos , then ?",
        "It is on its way .",
    ]
    assert not cafe.visit.placed


def test_a_networks_bare_name_says_how_to_train_it():
    with pytest.raises(BaristaError, match="barista train --model seq2seq"):
        build_conversation("seq2seq")
