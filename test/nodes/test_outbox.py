"""Requests reach the memory in order, however many messages are lost."""

import random

from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.domain.events import Link, LookUp, ProfileLoaded, Unlink
from barista_dialogue.nodes.runtime.outbox import Outbox


def answer_to(request):
    return ProfileLoaded(request.visit, request.request, None)


def test_a_request_is_resent_until_answered_while_the_next_waits():
    outbox, link, unlink = Outbox(), Link("a", 1, "Odalys"), Unlink("a", 2)
    outbox.add(link)
    outbox.add(unlink)
    assert [outbox.due(now) for now in (0, 0.4, 0.5)] == [link, None, link]
    assert not outbox.settle(ProfileLoaded("another visit", 1, None))
    assert outbox.settle(answer_to(link))
    assert not outbox.settle(answer_to(link))
    assert outbox.due(0.6) == unlink


def test_a_past_visits_write_is_kept_and_its_look_up_is_not():
    outbox, requests = Outbox(), [LookUp("a", 1, "41"), Link("a", 2, "Odalys"), LookUp("b", 1, "5")]
    for request in requests:
        outbox.add(request)
    for request in requests[1:]:
        assert outbox.due(0) == request
        assert outbox.settle(answer_to(request))
    assert outbox.due(9) is None


@given(st.integers(0, 1000))
def test_over_a_lossy_link_each_request_is_settled_once_and_in_order(seed):
    rng, outbox, settled = random.Random(seed), Outbox(), []
    requests = [Unlink(visit, number) for visit in "ab" for number in (1, 2, 3)]
    for request in requests:
        outbox.add(request)
    for now in range(200):
        if request := outbox.due(now):
            copies = [request] * rng.choice([0, 0, 1, 2])
            settled += [copy for copy in copies if outbox.settle(answer_to(copy))]
    assert settled == requests
