"""What the memory keeps, and what a resent request leaves alone."""

from contextlib import closing
from dataclasses import replace
from uuid import UUID, uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from regulars import BAGEL, LATTE, TEA, enrol, look_up, order, revised

from barista_dialogue.domain.events import Link, LookUp, Receipt, Unlink
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.store import Store
from barista_dialogue.memory.tables import metadata


def test_a_customer_is_found_by_face_after_reopening(store, url):
    lines = (replace(LATTE, quantity=2), BAGEL)
    enrolled = enrol(store, lines=lines)
    with closing(Store(url)) as reopened:
        assert look_up(reopened, face="7") == enrolled
    assert (enrolled.name, enrolled.usual, enrolled.orders) == ("Wren Okafor", lines, 1)
    assert UUID(enrolled.id).version == 4


def test_face_ids_belong_to_one_recogniser(store, url):
    enrol(store)
    with closing(Store(url, "door")) as other:
        assert look_up(other, face="7") is None
        assert (store.faces(), other.faces()) == (["7"], [])
        enrol(other, "Idris Vale")
        assert look_up(other, face="7").name == "Idris Vale"
    assert look_up(store, face="7").name == "Wren Okafor"


@pytest.mark.parametrize("said", ["ZOË O'HARA", " zoe\u0308   o\u2019hara "])
def test_a_name_matches_however_it_is_typed(store, said):
    enrolled = enrol(store, "Zoë O'Hara")
    assert look_up(store, name=said) == enrolled


@pytest.mark.parametrize("said", ["Wren", "Sam", " sam ", "%", "' OR 1=1 --", "", None])
def test_only_a_full_name_matches(store, said):
    enrol(store)
    enrol(store, "Sam", "8")
    assert look_up(store, name=said) is None


def test_namesakes_stay_apart_and_neither_is_found_by_name(store):
    first, second = enrol(store), enrol(store, face="8", lines=(TEA,))
    assert (look_up(store, face="7"), look_up(store, face="8")) == (first, second)
    assert first.id != second.id
    assert look_up(store, name="Wren Okafor") is None


def test_a_face_stays_with_its_owner(store):
    owner = enrol(store)
    other = enrol(store, "Idris Vale", lines=(TEA,))
    assert look_up(store, face="7") == owner
    assert look_up(store, name="Idris Vale") == other


def test_a_face_enrolled_twice_under_one_name_is_one_customer(store):
    first = enrol(store)
    store.answer(Link("visit", 1, "Ren Okafor", "7"))
    assert store.answer(Link("visit", 2, "wren OKAFOR", "7")).profile == first
    store.answer(Unlink("visit", 3))
    assert list(store.customers()) == [first]


def test_no_text_or_window_is_too_odd_to_store(store):
    odd = "a\0 b\udc80"
    enrolled = enrol(store, odd, odd, (replace(TEA, note=odd),))
    assert look_up(store, face=odd, window=2**64 - 1) == look_up(store, name=odd) == enrolled
    assert (enrolled.name, next(store.orders()).order[0].note) == ("a\ufffd b\ufffd", odd)


def test_no_name_or_face_is_stored_without_a_link(store, url):
    request = order(LATTE)
    store.answer(LookUp(request.visit, 0, face="face-of-wren"))
    store.answer(LookUp(request.visit, 0, name="Wren Okafor"))
    store.answer(request)
    with closing(Database(url)) as database, database.reading() as connection:
        dump = str([connection.execute(t.select()).all() for t in metadata.sorted_tables]).lower()
    assert "latte" in dump
    assert "wren" not in dump


def test_a_revision_is_stored_once_and_keeps_its_number(store):
    first = order(replace(LATTE, note="extra hot"))
    stored, new = store.store_order(first)
    assert (stored.order, stored.number, new) == (first.order, 1, True)
    assert store.store_order(order(TEA))[0].number == 2
    assert store.answer(revised(first, order=(BAGEL,))) == Receipt(first.visit, 2, 1)
    assert store.store_order(first) == (stored, False)
    assert [(o.revision, o.order) for o in store.orders()] == [(2, (BAGEL,)), (1, (TEA,))]


def test_a_late_older_revision_does_not_stand(store):
    first = order(LATTE)
    store.answer(revised(first, status=Status.CANCELLED))
    store.answer(first)
    assert [stored.status for stored in store.orders()] == [Status.CANCELLED]


def test_the_usual_counts_over_the_window(store):
    customer = enrol(store).id
    for line in (LATTE, LATTE, TEA, TEA):
        store.answer(order(line, customer=customer))
    assert look_up(store, face="7").usual == (LATTE,)
    recent = look_up(store, face="7", window=3)
    assert (recent.usual, recent.orders) == ((TEA,), 5)


def test_setting_the_usual_counts_unless_cancelled(store):
    customer = enrol(store).id
    for _ in range(4):
        store.answer(order(LATTE, customer=customer))
    store.answer(change := order(TEA, customer=customer, sets_usual=True))
    assert look_up(store, face="7").usual == (TEA,)
    store.answer(revised(change, status=Status.CANCELLED))
    profile = look_up(store, face="7")
    assert (profile.usual, profile.orders) == ((LATTE,), 5)


def test_unlinking_leaves_the_record_as_it_was(store):
    before = enrol(store)
    store.answer(wrong := order(TEA, customer=before.id, sets_usual=True))
    assert store.answer(Unlink(wrong.visit, 2)).profile is None
    store.answer(wrong)
    assert look_up(store, face="7") == before
    assert [stored.customer for stored in store.orders()] == ["Wren Okafor", None]


def test_an_order_overtaken_by_its_unlink_is_nobodys(store):
    wrong = order(TEA, customer=enrol(store).id)
    store.answer(Unlink(wrong.visit, 2))
    assert store.store_order(wrong)[0].customer_id is None


def test_an_order_for_a_missing_customer_is_still_taken(store):
    stored, new = store.store_order(order(TEA, customer=str(uuid4())))
    assert (stored.customer, new) == (None, True)


def test_a_second_name_in_a_visit_corrects_the_first(store):
    first = store.answer(Link("visit", 1, "Ren", "7")).profile
    store.answer(Link("visit", 2, "Wren", "7"))
    assert list(store.customers()) == [replace(first, name="Wren")]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.data())
def test_resending_earlier_requests_changes_nothing(data):
    first = order(LATTE)
    requests = [
        first,
        Link(first.visit, 2, "Ren", "7"),
        Unlink(first.visit, 3),
        Link(first.visit, 4, "Wren", "7"),
        replace(first, request=5, revision=2, order=(TEA,)),
    ]
    with closing(Store("sqlite://")) as store:
        for sent, request in enumerate(requests, 1):
            store.answer(request)
            state = list(store.orders()), list(store.customers())
            for repeat in data.draw(st.lists(st.sampled_from(requests[:sent]), max_size=3)):
                store.answer(repeat)
            assert (list(store.orders()), list(store.customers())) == state
        assert list(store.customers()) == [look_up(store, face="7")]
        assert [(p.name, p.usual) for p in store.customers()] == [("Wren", (TEA,))]
