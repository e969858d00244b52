"""ROS4HRI's changing person ids, as one visitor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.presence.debouncing import Presence
from barista_dialogue.presence.persons import Persons

A, B = "anonymous_person_a", "anonymous_person_b"


class Scene:
    def __init__(self):
        self.presence = Presence(3)
        self.persons = Persons(self.presence)
        self.now = 0.0

    def show(self, *ids, seconds=1, **details):
        """The visitor after `ids` have been tracked for a while. `details` maps ids to values."""
        self.persons.track(ids, self.now)
        for detail, values in details.items():
            for one, value in values.items():
                setattr(self.persons.tracked[one], detail, value)
        for _ in range(int(seconds * 8)):
            self.persons.report(self.now)
            self.now += 1 / 8
        return self.presence.visitor(self.now)


@pytest.fixture
def scene():
    return Scene()


def test_only_an_identified_person_has_a_face(scene):
    assert scene.show("kqzrt").face == "kqzrt"
    assert scene.show(A, seconds=4).face == ""
    unnamed = scene.show("plain", seconds=9, anonymous={"plain": True})
    assert unnamed.stay and not unnamed.face


def test_an_alias_is_served_in_place_of_the_id(scene):
    assert scene.show("newer", alias={"newer": "kqzrt"}).face == "kqzrt"


@pytest.mark.parametrize(
    "steps",
    [
        [(["kqzrt"], {})],
        [([A, "kqzrt"], {"alias": {A: "kqzrt"}}), (["kqzrt"], {})],
        [([A], {"alias": {A: "kqzrt"}}), ([], {}), (["kqzrt"], {})],
        [([A], {"face_id": {A: "f"}}), ([], {}), (["kqzrt"], {"face_id": {"kqzrt": "f"}})],
    ],
)
def test_someone_who_is_identified_late_keeps_their_visit(scene, steps):
    first = scene.show(A, seconds=20)
    for ids, details in steps:
        scene.show(*ids, **details)
    last = scene.show("kqzrt", seconds=5)
    assert (last.stay, last.face) == (first.stay, "kqzrt")


def test_a_regular_in_the_queue_does_not_name_the_stranger_in_front(scene):
    first = scene.show(A)
    assert scene.show(A, "kqzrt", seconds=5) == first


def test_a_regular_with_another_face_does_not_take_over_from_a_stranger(scene):
    first = scene.show(A, face_id={A: "one"})
    assert scene.show("kqzrt", seconds=4, face_id={"kqzrt": "two"}).stay != first.stay


def test_two_strangers_in_a_row_have_a_visit_each(scene):
    first = scene.show(A)
    scene.show(A, B)
    assert scene.show(B).contested
    assert scene.show(B, seconds=3).stay not in ("", first.stay)


def test_a_stranger_who_flickers_and_comes_back_under_a_new_id_keeps_their_visit(scene):
    first = scene.show(A)
    scene.show()
    assert scene.show(B, seconds=5) == first


IDS = [A, B, "one", "two"]


@given(st.lists(st.lists(st.sampled_from(IDS), unique=True)), st.data())
def test_whatever_the_queue_does_the_first_keeps_the_counter_until_everyone_goes(queues, data):
    scene = Scene()
    first = scene.show("kqzrt")
    for queue in queues:
        aliases = {one: data.draw(st.sampled_from(["", *IDS])) for one in queue}
        assert scene.show(*queue, "kqzrt", alias=aliases) == first
    assert not scene.show(seconds=9).stay
