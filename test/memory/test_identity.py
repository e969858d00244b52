"""Who may be enrolled, and who is given an open order."""

from dataclasses import replace
from uuid import uuid4

import pytest
from regulars import BAGEL, LATTE, TEA, enrol, look_up, open_order, order, revised

from barista_dialogue.domain.customer import Enrolment, OpenOrder
from barista_dialogue.domain.events import Link, StoreOrder, Unlink
from barista_dialogue.domain.order import Status


@pytest.mark.parametrize(
    ("name", "face", "enrolment"),
    [
        ("Sam", "8", Enrolment.BY_FACE),
        ("Wren Okafor", "8", Enrolment.BY_FACE),
        ("Sam Vale", None, Enrolment.BY_NAME),
        ("Sam Vale", "7", Enrolment.BY_NAME),
    ],
)
def test_an_enrolment_says_what_will_find_them_again(store, name, face, enrolment):
    enrol(store)
    answer = store.answer(link := Link("visit", 1, name, face))
    assert answer == store.answer(link) and answer.enrolment is enrolment
    proof = {"face": face} if enrolment is Enrolment.BY_FACE else {"name": name}
    assert look_up(store, **proof) == answer.profile is not None


@pytest.mark.parametrize("face", [None, "7"])
@pytest.mark.parametrize(
    ("name", "refusal"), [("Sam", Enrolment.NEEDS_FULL_NAME), ("IDRIS vale", Enrolment.NAME_TAKEN)]
)
def test_a_name_that_could_not_find_them_is_refused_also_as_a_correction(
    store, face, name, refusal
):
    others = [enrol(store, "Idris Vale", "8"), enrol(store)]
    answer = store.answer(Link("visit", 1, name, face))
    assert (answer.profile, answer.enrolment, list(store.customers())) == (None, refusal, others)
    sam = store.answer(Link("visit", 2, "Sam Wale", face)).profile
    answer = store.answer(Link("visit", 3, name, face))
    assert (answer.profile, answer.enrolment) == (None, refusal)
    assert look_up(store, name="Sam Wale") == sam
    for number, correction in enumerate(["SAM WALE", "Sam Vale"], 4):
        answer = store.answer(Link("visit", number, correction, face))
        assert answer.profile == replace(sam, name=correction)
        assert answer.enrolment is Enrolment.BY_NAME
    assert len(list(store.customers())) == 3


def test_a_face_gives_the_latest_open_order_and_a_name_none(store):
    wren = enrol(store)
    noted = (replace(TEA, note="two bags"),)
    store.answer(tea := order(*noted, customer=wren.id, alert="no nuts", sets_usual=True))
    store.answer(order(BAGEL, customer=wren.id, status=Status.CANCELLED))
    store.answer(order(BAGEL))
    store.mark(tea.id, Status.MADE)
    assert open_order(store, face="7") == OpenOrder(tea.id, 2, 2, noted, "no nuts", True)
    assert open_order(store, name="Wren Okafor") is None
    store.mark(tea.id, Status.COLLECTED)
    first = open_order(store, face="7")
    assert first.order == (LATTE,)
    store.mark(first.id, Status.VOID)
    assert open_order(store, face="7") is None


def test_a_later_visit_amends_and_cancels_the_open_order_which_stays_theirs(store):
    wren = enrol(store)
    found = open_order(store, face="7")
    change = StoreOrder(str(uuid4()), 2, found.id, found.revision + 1, (TEA,), customer=wren.id)
    store.mark(found.id, Status.MADE)
    assert store.answer(change).number == store.answer(change).number == 1
    store.answer(Unlink(change.visit, 3))
    assert open_order(store, face="7") == replace(found, revision=3, order=(TEA,))
    assert not store.answer(revised(change, status=Status.CANCELLED)).refused
    assert [(one.status, one.customer_id) for one in store.orders()] == [
        (Status.CANCELLED, wren.id)
    ]


def test_one_visits_revision_is_not_taken_for_a_resend_of_anothers(store):
    store.answer(first := order(LATTE))
    store.answer(revised(first, order=(BAGEL,)))
    store.answer(revised(first, order=(TEA,), visit="at the other robot"))
    assert [(one.revision, one.order) for one in store.orders()] == [(3, (TEA,))]


def test_a_merged_id_is_forgotten_only_with_its_heir(store):
    ids = [enrol(store).id, enrol(store, "Ren", "8").id, str(uuid4())]
    store.merge(*ids[:2])
    assert list(map(store.is_forgotten, ids)) == [False, False, False]
    store.forget(ids[0])
    assert list(map(store.is_forgotten, ids)) == [True, True, False]
