"""ROS4HRI's changing person ids, as one visitor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.presence.debouncing import Presence
from barista_dialogue.presence.persons import STEP_BACK_SECONDS, Persons
from barista_dialogue.presence.proxemics import Zone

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

    def place(self, **zones):
        for zone in Zone:
            self.persons.proxemics.place(zone, zones.get(zone.value, []))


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


def test_a_voice_alone_is_nobody_and_keeps_nobody_at_the_counter(scene):
    voices = {"voice_id": {A: "anonymous_speaker"}}
    assert not scene.show(A, seconds=9, **voices).stay
    assert scene.show(A, "kqzrt", face_id={"kqzrt": "f"}, voice_id={"kqzrt": "v"}).face == "kqzrt"
    assert not scene.show(A, "kqzrt", seconds=4, face_id={"kqzrt": ""}).stay


def test_details_that_are_on_their_way_are_waited_for_but_not_for_ever(scene):
    assert not scene.show(A, seconds=3, awaited={A: {"voice_id"}}).stay
    assert scene.show(A, seconds=3).stay


@pytest.mark.parametrize("zones", [{"social": ["guest"]}, {"public": ["guest"]}, {"social": [B]}])
def test_someone_seated_in_view_is_not_served(scene, zones):
    scene.place(**zones)
    assert not scene.show("guest", seconds=9).stay
    scene.place(personal=["kqzrt"], **zones)
    assert scene.show("guest", "kqzrt").face == "kqzrt"


@pytest.mark.parametrize(("metres", "served"), [(1.4, True), (1.6, False)])
def test_a_faces_distance_serves_where_the_manager_has_none(scene, metres, served):
    scene.persons.proxemics.measure("f", metres, scene.now)
    assert bool(scene.show("kqzrt", face_id={"kqzrt": "f"}).stay) == served


@pytest.mark.parametrize("beside", [True, False])
def test_a_second_person_at_the_counter_may_be_the_speaker(scene, beside):
    scene.place(personal=["kqzrt"] + ["guest"] * beside, social=["guest"] * (not beside))
    assert scene.show("kqzrt", "guest", seconds=2).contested == beside


def test_a_manager_that_was_reset_and_cannot_measure_locks_nobody_out(scene):
    scene.place()
    assert scene.show("kqzrt").face == "kqzrt"


@pytest.mark.parametrize(("others", "seconds"), [([], STEP_BACK_SECONDS), (["later"], 4)])
def test_a_customer_who_sits_down_nearby_gives_up_the_counter(scene, others, seconds):
    scene.place(personal=["kqzrt"])
    first = scene.show("kqzrt")
    scene.place(social=["kqzrt"])
    assert scene.show("kqzrt", seconds=10) == first
    scene.place(social=["kqzrt"], personal=others)
    assert scene.show("kqzrt", *others, seconds=seconds).face == "".join(others)
    scene.place(social=["kqzrt"])
    assert not scene.show("kqzrt", seconds=4).stay


def test_a_stranger_who_steps_up_from_the_queue_does_not_inherit_the_visit(scene):
    scene.place(personal=[A], social=[B])
    first = scene.show(A, B, seconds=5)
    scene.place(personal=[B])
    assert scene.show(B, seconds=5).stay not in ("", first.stay)


IDS = [A, B, "one", "two"]


@given(st.lists(st.lists(st.sampled_from(IDS), unique=True)), st.data())
def test_whatever_the_queue_does_the_first_keeps_the_counter_until_everyone_goes(queues, data):
    scene = Scene()
    first = scene.show("kqzrt")
    for queue in queues:
        aliases = {one: data.draw(st.sampled_from(["", *IDS])) for one in queue}
        assert scene.show(*queue, "kqzrt", alias=aliases) == first
    assert not scene.show(seconds=9).stay
