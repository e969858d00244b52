"""A simulated customer gets through the questions that the robot raises itself."""

import random
from contextlib import closing

import pytest

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.study.simulated_customer import (
    Habits,
    HeardReply,
    SimulatedCustomer,
    SimulatedPerson,
)


@pytest.mark.parametrize(
    ("when", "mishap", "question"),
    [
        (Expects.CONFIRMATION, 25, "still_there"),
        (Expects.CONSENT, 25, "still_there"),
        (Expects.NOTHING, "cancel my order", "ask_cancel"),
        (Expects.NAME, "I'm Robin", "ask_full_name"),
    ],
)
def test_their_order_is_placed_and_they_are_remembered(when, mishap, question):
    conversation, asked = build_conversation("rules"), []
    person, habits = SimulatedPerson("", "Robin Vale"), Habits(consent=1)
    customer = SimulatedCustomer(person, conversation.menu, habits, random.Random(1))
    with closing(Store("sqlite://")) as store:
        counter = Counter(conversation, store)
        reply, visit = counter.arrive(), conversation.visit
        while True:
            if mishap and reply.expects is when:
                reply = counter.hear(mishap) if isinstance(mishap, str) else counter.wait(mishap)
                mishap = None
            asked.append(reply.acts[-1].key)
            cue = HeardReply(reply.expects, visit.order, (), visit.placed, visit.name, asked[-1])
            if (utterance := customer.answer(cue)) is None:
                break
            reply = counter.hear(utterance.text)
        assert asked.count(question) == 1
        assert [(one.status, one.customer) for one in store.orders()] == [("placed", person.name)]
        assert [one.name for one in store.customers()] == [person.name]
