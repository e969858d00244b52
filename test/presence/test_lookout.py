"""Who the camera serves, and what it keeps, with invented descriptions in place of dlib's."""

import itertools
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from regulars import TEA, enrol, order

from barista_dialogue.domain.events import Unlink
from barista_dialogue.memory.store import Store
from barista_dialogue.presence.camera.recogniser import FaceRecogniser
from barista_dialogue.presence.camera.sightings import Detection, of_pictures
from barista_dialogue.presence.camera.watching import Lookout
from barista_dialogue.presence.debouncing import Presence

AXES = np.eye(128, dtype=np.float32)
WREN, ODA, TEV = AXES[:3] * 0.5


def at(vector, ahead=0.7, left=0.0, facing=True):
    return Detection((ahead, left, 0.0), facing, lambda: vector)


def like(vector, distance, axis=10):
    return vector + AXES[axis] * distance


class Cafe:
    def __init__(self, store, absence=3):
        self.store, self.presence, self.now = store, Presence(absence), 0.0
        self._shades = itertools.cycle(range(100, 200))
        self.lookout = Lookout(
            lambda _: self._view, FaceRecogniser(store.templates()), self.presence, 1.2
        )

    def show(self, *detections, seconds=1.2, shade=None):
        for _ in range(round(seconds * 5)):
            self.now, self._view = self.now + 0.2, detections
            picture = Image.new("L", (8, 8), next(self._shades) if shade is None else shade)
            self.position = self.lookout.look(picture, self.now)
        self.lookout.tend(self.now)
        return self.presence.visitor(self.now)

    def clear(self):
        assert not self.show(seconds=5.4).stay

    def enrol(self, vector, name="Wren Okafor"):
        face = self.show(at(vector)).face
        customer = enrol(self.store, name, face)
        self.clear()
        return customer, face

    def kept(self):
        return [
            one["vector"] for each in list(self.store.customers()) for one in self.templates(each)
        ]

    def templates(self, customer):
        return self.store.export(customer.id)["templates"]


@pytest.fixture
def cafe():
    with closing(Store("sqlite://")) as store:
        yield Cafe(store)


def test_it_decides_over_several_frames_and_says_where_they_are(cafe):
    assert not cafe.show(at(WREN), seconds=0.6).stay and cafe.position is None
    assert cafe.show(at(WREN, left=0.1), seconds=0.6).face
    assert cafe.position == (0.7, 0.1, 0.0)


def test_nobody_is_served_who_is_far_off_turned_away_or_walking_past(cafe):
    assert not cafe.show(at(WREN, 1.4), at(ODA, facing=False), seconds=5).stay
    for step in range(-8, 8):
        assert not cafe.show(at(TEV, 0.9, step * 0.06), seconds=0.2).stay


def test_the_nearest_is_served_and_keeps_the_counter_unless_left_behind(cafe):
    _, wren = cafe.enrol(WREN)
    first = cafe.show(at(ODA, 1.1, 0.3), at(WREN, 0.8))
    assert first.face == wren
    assert cafe.show(at(ODA, 0.7, 0.2), at(WREN, 0.8, facing=False), seconds=5).stay == first.stay
    assert cafe.show(at(ODA, 1.1), seconds=2).contested and cafe.position is None
    assert cafe.show(at(ODA, 1.1), at(WREN, 0.8, 0.3), seconds=5).stay == first.stay
    assert cafe.show(at(TEV, 0.5), at(WREN, 1.1), seconds=4).face not in ("", wren)


def test_only_someone_who_stands_beside_the_customer_may_be_the_speaker(cafe):
    assert not cafe.show(at(WREN), at(ODA, 1.1), seconds=4).contested
    assert not cafe.show(at(WREN), at(ODA, left=0.4), seconds=0.4).contested
    assert cafe.show(at(WREN), at(ODA, left=0.4, facing=False)).contested
    assert cafe.show(at(WREN), seconds=2).contested
    assert not cafe.show(at(WREN), seconds=2).contested


def test_a_match_is_close_and_has_no_rival(cafe):
    _, wren = cafe.enrol(WREN)
    _, twin = cafe.enrol(like(WREN, 0.6), "Rook Okafor")
    for look, face in ((like(WREN, 0.44, 11), wren), (like(WREN, 0.5), twin)):
        assert cafe.show(at(look)).face == face
        cafe.clear()
    for unsure in (like(WREN, 0.46, 11), like(WREN, 0.29)):
        assert cafe.show(at(unsure)).face not in ("", wren, twin)
        cafe.clear()


def test_a_regular_who_was_missed_and_enrolled_again_is_not_their_own_rival(cafe):
    faces = cafe.enrol(WREN)[1], cafe.enrol(like(WREN, 0.6))[1]
    assert cafe.show(at(like(WREN, 0.29))).face == faces[0]


def test_a_yes_that_is_stored_late_keeps_that_person_and_not_the_next(cafe):
    face = cafe.show(at(WREN)).face
    assert cafe.show(at(ODA), seconds=10).face != face
    assert cafe.kept() == []
    enrol(cafe.store, face=face)
    cafe.show(at(ODA))
    assert cafe.kept() == [list(WREN)] * 3


def test_someone_who_is_forgotten_while_in_view_stays_so(cafe):
    customer, face = cafe.enrol(WREN)
    cafe.show(at(WREN))
    cafe.store.forget(customer.id)
    cafe.show(at(WREN))
    cafe.clear()
    assert cafe.store.templates().load() == ([], b"")
    assert cafe.show(at(WREN)).face != face


@pytest.mark.parametrize(
    ("placed", "denies", "learns"),
    [(["tea"], False, True), (["tea"], True, False), (["mocha"], False, False), ([], False, False)],
)
def test_a_new_look_is_learned_only_from_taking_the_greeting(cafe, placed, denies, learns):
    customer, face = cafe.enrol(WREN)
    assert cafe.show(at(like(WREN, 0.4))).face == face
    cafe.store.answer(request := order(TEA, customer=customer.id))
    cafe.lookout.follow(request.visit, ["tea"], placed, cafe.now)
    cafe.show(at(like(WREN, 0.4)))
    if denies:
        cafe.store.answer(Unlink(request.visit, 2))
    cafe.clear()
    assert len(cafe.templates(customer)) == 3 + learns
    assert (cafe.show(at(like(WREN, 0.8))).face == face) == learns


def test_it_is_learned_though_the_reply_is_late_or_the_next_customer_is_waiting(cafe):
    customer, _ = cafe.enrol(WREN)
    for late in (True, False):
        cafe.show(at(WREN))
        cafe.store.answer(request := order(TEA, customer=customer.id))
        if late:
            cafe.clear()
        cafe.lookout.follow(request.visit, ["tea"], ["tea"], cafe.now)
        cafe.show(at(ODA), seconds=3)
        cafe.lookout.follow("the next visit", [], [], cafe.now + 1)
        cafe.now += 1
        cafe.clear()
    assert len(cafe.templates(customer)) == 5


def test_a_stranger_keeps_their_visit_while_pictures_come_slowly(cafe):
    cafe = Cafe(cafe.store, absence=0.5)
    visitor = cafe.show(at(WREN))
    cafe.now += 4
    assert cafe.show(at(WREN)) == visitor


@pytest.mark.parametrize(("shade", "word"), [(5, "dark"), (120, "frozen")])
def test_a_bad_picture_is_named_and_frees_the_counter_until_it_mends(cafe, shade, word):
    assert cafe.show(at(WREN)).stay and not cafe.lookout.fault(cafe.now)
    assert not cafe.show(at(WREN), seconds=9, shade=shade).stay
    assert word in cafe.lookout.fault(cafe.now)
    assert cafe.show(at(WREN)).stay and not cafe.lookout.fault(cafe.now)


def test_so_does_a_camera_that_stops(cafe):
    cafe.show(at(WREN))
    cafe.lookout.tend(cafe.now + 6)
    assert "no picture" in cafe.lookout.fault(cafe.now + 6)
    assert not cafe.presence.visitor(cafe.now + 10).stay


def test_pictures_show_whoever_is_in_front_in_most_of_them():
    assert of_pictures([[], []]) is None
    assert of_pictures([[at(WREN)], [at(ODA)]]) is None
    assert of_pictures([[at(WREN, 0.5, facing=False), at(ODA, 1.0)]]) is None
    found = of_pictures([[at(ODA)], [at(ODA, 1.0), at(WREN)], [], [at(WREN)]])
    assert np.array_equal(found.looks, [WREN, WREN])


_PEOPLE = st.dictionaries(st.integers(0, 2), st.floats(0.4, 1.6), max_size=3)


@settings(max_examples=15)
@given(st.lists(st.tuples(_PEOPLE, st.sampled_from([0.2, 1.2, 4.0])), max_size=6))
def test_in_any_crowd_only_the_one_who_said_yes_is_kept(scenes):
    with closing(Store("sqlite://")) as store:
        cafe = Cafe(store)
        face = cafe.show(at(WREN)).face
        for people, seconds in scenes:
            crowd = [at((WREN, ODA, TEV)[who], ahead) for who, ahead in people.items()]
            cafe.show(*crowd, seconds=seconds)
        enrol(store, face=face)
        cafe.show()
        assert cafe.kept() == [list(WREN)] * 3
