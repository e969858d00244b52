"""How faces and speech open and end visits."""

from contextlib import closing

import pytest

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.dialogue.visits import Visits
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.events import Tapped, TimePassed
from barista_dialogue.domain.touch import Touch
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.presence.debouncing import Visitor

WHOLE_VISIT = ["a large mocha", "no thanks", "yes", "my name is Odalys Brandvold", "yes"]


@pytest.fixture
def conversation():
    return build_conversation("rules")


@pytest.fixture
def counter(conversation):
    with closing(Store("sqlite://")) as store:
        yield Counter(conversation, store)


@pytest.fixture
def visits(conversation, counter):
    return Visits(conversation, counter.handle)


def items(conversation):
    return [line.item for line in conversation.visit.order]


def test_a_face_that_comes_after_speech_joins_the_visit(visits, conversation):
    visits.hear("a large mocha")
    visits.see(Visitor("stay", "41"))
    assert (conversation.visit.identity.face, items(conversation)) == ("41", ["mocha"])
    visits.see(Visitor())
    assert conversation.visit is None


def test_a_face_does_not_join_a_visit_that_has_run_its_course(visits, conversation):
    for text in WHOLE_VISIT:
        visits.hear(text)
    visits.see(Visitor("stay", "41"))
    assert (conversation.visit.name, items(conversation)) == (None, [])


def test_an_unknown_face_may_be_identified_in_mid_visit(visits, conversation):
    visits.see(Visitor("stay"))
    visits.hear("a large mocha")
    visits.see(Visitor("stay", "41"))
    assert (conversation.visit.identity.face, items(conversation)) == ("41", ["mocha"])


def test_after_a_time_out_the_same_face_starts_a_new_visit_by_speaking(
    visits, conversation, counter
):
    visits.see(Visitor("stay", "41"))
    first = conversation.visit.id
    counter.handle(TimePassed(61))
    visits.see(Visitor("stay", "41"))
    assert conversation.visit is None
    visits.hear("a large mocha")
    assert conversation.visit.id != first
    assert (conversation.visit.identity.face, items(conversation)) == ("41", ["mocha"])


@pytest.mark.parametrize("settled", [Visitor("stay", "41"), Visitor("next", "52")])
def test_contested_speech_goes_to_whoever_turns_out_to_be_there(visits, conversation, settled):
    visits.see(Visitor("stay", "41"))
    visits.see(Visitor("stay", "41", contested=True, away=True))
    visits.hear("a large mocha")
    assert items(conversation) == []
    visits.see(settled)
    assert (conversation.visit.identity.face, items(conversation)) == (settled.face, ["mocha"])


@pytest.mark.parametrize(
    ("turn", "seen", "faces"),
    [
        (1, Visitor("stay", "41", contested=True), []),
        (4, Visitor("stay", "41", contested=True), []),
        (4, Visitor("stay", "41", contested=True, away=True), []),
        (1, Visitor("stay", "41", contested=True, away=True), ["41"]),
        (1, Visitor("stay", "52"), []),
    ],
)
def test_a_face_that_may_not_be_the_speakers_is_not_enrolled(conversation, turn, seen, faces):
    with closing(Store("sqlite://")) as store:
        visits = Visits(conversation, Counter(conversation, store).handle)
        for at, text in enumerate(WHOLE_VISIT):
            visits.see(seen if at == turn else Visitor("stay", "41"))
            visits.hear(text)
        visits.see(Visitor("stay", "41"))
        assert [one.name for one in store.customers()] == ["Odalys Brandvold"]
        assert store.faces() == faces
        assert ("can't know you by your face" in conversation.visit.last_reply.text) == (not faces)


def test_nor_is_it_after_a_tap_in_company(visits, conversation):
    visits.see(Visitor("stay", "41"))
    for text in WHOLE_VISIT[:-1]:
        visits.hear(text)
    visits.see(Visitor("stay", "41", contested=True))
    visits.tap(Tapped(conversation.visit.id, conversation.visit.turn, Touch.YES))
    assert "can't know you by your face" in conversation.visit.last_reply.text


def test_an_over_long_utterance_opens_no_visit(visits, conversation):
    with pytest.raises(LimitError):
        visits.hear("a" * 1001)
    assert conversation.visit is None


def test_a_corrected_face_id_is_looked_up_unless_the_customer_is_known(visits, conversation):
    visits.see(Visitor("first", "41"))
    for text in WHOLE_VISIT:
        visits.hear(text)
    visits.see(Visitor("second", "temporary"))
    visits.see(Visitor("second", "41"))
    assert conversation.visit.name == "Odalys Brandvold"
    visits.see(Visitor("second", "52"))
    assert (conversation.visit.name, conversation.visit.identity.face) == ("Odalys Brandvold", "41")


def test_start_opens_one_visit_and_another_from_its_last_screen(visits, conversation):
    start = Tapped("", 0, Touch.START)
    visits.tap(start)
    first = conversation.visit
    visits.tap(start)
    visits.tap(Tapped(first.id, 1, Touch.START))
    assert (conversation.visit, first.turn) == (first, 1)
    visits.tap(Tapped(first.id, 1, Touch.NO))
    visits.tap(Tapped(first.id, 2, Touch.START))
    assert conversation.visit.id != first.id and conversation.visit.turn == 1


def test_a_paused_robot_serves_nobody_and_greets_whoever_is_there_after(visits, conversation):
    visits.see(Visitor("stay", "41"))
    visits.hear("a large mocha")
    visits.pause()
    visits.see(Visitor("next", "52"))
    visits.hear("a large mocha")
    visits.tap(Tapped("", 0, Touch.START))
    visits.check_in("K7")
    assert conversation.visit is None
    visits.restock(["mocha"])
    visits.resume()
    greeted = conversation.visit
    visits.resume()
    visits.end("an earlier visit")
    assert (conversation.visit, greeted.identity.face, greeted.turn) == (greeted, "52", 1)
    visits.hear("a large mocha")
    assert items(conversation) == []
    visits.end(greeted.id)
    assert conversation.visit is None


def enrol(visits):
    visits.see(Visitor("first", "41"))
    for text in WHOLE_VISIT:
        visits.hear(text)


def start(visits, conversation):
    visits.tap(Tapped(conversation.visit.id, conversation.visit.turn, Touch.START))


@pytest.mark.parametrize("how", ["New order", "after a time-out"])
def test_thats_not_me_holds_until_the_next_arrival(visits, conversation, counter, how):
    enrol(visits)
    visits.see(Visitor("second", "41"))
    for text in ("that's not me", "Noor Haddad", "a small tea", "no", "yes", "no"):
        visits.hear(text)
    for _ in range(2):
        if how == "New order":
            start(visits, conversation)
        else:
            counter.wait(61)
        visits.hear("nothing")
        assert conversation.visit.name is None
    visits.see(Visitor("third", "41"))
    assert conversation.visit.name == "Odalys Brandvold"


@pytest.mark.parametrize("contested", [False, True])
def test_start_just_after_a_regular_has_gone_inherits_nothing(visits, conversation, contested):
    enrol(visits)
    visits.see(Visitor("first", "41", contested, away=True))
    start(visits, conversation)
    second = conversation.visit
    visits.see(Visitor("second") if contested else Visitor())
    assert (conversation.visit, second.name, second.identity.face) == (second, None, None)


def test_a_regular_who_only_looked_away_is_known_again(visits, conversation):
    enrol(visits)
    visits.see(Visitor("first", "41", away=True))
    start(visits, conversation)
    visits.see(Visitor("first", "41"))
    assert conversation.visit.name == "Odalys Brandvold"
    visits.see(Visitor())
    assert conversation.visit is None


@pytest.mark.parametrize("turns", [3, 4])
def test_a_new_face_inherits_no_name_or_confirmed_order(visits, conversation, turns):
    for text in WHOLE_VISIT[:turns]:
        visits.hear(text)
    visits.see(Visitor("stay", "52"))
    visits.hear("yes")
    assert (conversation.visit.name, items(conversation)) == (None, [])
    assert conversation.visit.identity.customer is None


def test_talk_at_a_person_s_pace_does_not_keep_the_robot_deaf(visits, conversation):
    visits.see(Visitor("first", "41"))
    for _ in range(200):
        visits.hear("a large mocha")
    visits.see(Visitor("second", "52"))
    for _ in range(4):
        visits.pass_time(TimePassed(1))
        visits.hear("a small tea")
    assert items(conversation) == ["tea"]


def test_a_flood_of_speech_ends_with_its_visit(visits, conversation):
    visits.see(Visitor("first", "41"))
    for count in range(400):
        visits.hear("a large mocha")
        visits.pass_time(TimePassed(0.01))
        if count == 200:
            visits.see(Visitor("second", "52"))
    assert (conversation.visit.identity.face, items(conversation)) == ("52", [])
    visits.pass_time(TimePassed(2))
    visits.hear("a small tea")
    assert items(conversation) == ["tea"]
