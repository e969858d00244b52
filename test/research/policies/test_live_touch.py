"""Taps and forgetting, where a network answers speech."""

import uuid
from contextlib import closing

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.events import Arrived, Tapped
from barista_dialogue.domain.touch import Touch
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation


def test_a_newcomer_taps_and_talks_and_is_then_forgotten(trained):
    core = build_conversation(str(trained("memn2n", True)), device="cpu")

    def tap(touch, text=""):
        return counter.handle(Tapped(core.visit.id, core.visit.turn, touch, text))

    with closing(Store("sqlite://")) as store:
        counter = Counter(core, store)
        counter.handle(Arrived(str(uuid.uuid4()), "41"))
        sizes = tap(Touch.ITEM, "latte")
        tap(Touch.OPTION, sizes.choices[0].value)
        assert counter.hear("no thanks").expects is Expects.CONFIRMATION
        tap(Touch.YES)
        assert tap(Touch.NAME, "Wren Okafor").expects is Expects.CONSENT
        assert counter.hear("who sees it?").acts[0].move is Move.TELL_PRIVACY
        assert tap(Touch.YES).choices[0].label == "New order"
        assert [customer.name for customer in store.customers()] == ["Wren Okafor"]
        counter.hear("forget me")
        replies = [counter.hear("yes"), counter.hear("goodbye")]
        assert replies[0].acts[0].move is Move.FORGOTTEN and "Wren" not in repr(replies)
        assert not list(store.customers()) and len(list(store.orders())) == 1
