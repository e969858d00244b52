"""Who owns the counter."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.domain.errors import LimitError
from barista_dialogue.presence.debouncing import Presence, Visitor


@pytest.fixture
def presence():
    return Presence(absence=3)


def test_a_flicker_or_a_repeat_changes_nothing(presence):
    presence.report("41", True, 0)
    first = presence.visitor(0)
    presence.report("41", True, 1)
    presence.report("41", False, 2)
    presence.report("41", True, 4.9)
    assert presence.visitor(1000) == first
    assert first.face == "41"


def test_repeating_an_absence_does_not_prolong_the_visit(presence):
    presence.report("41", True, 0)
    for now in (1, 2, 3):
        presence.report("41", False, now)
    assert presence.visitor(3.9).face == "41"
    assert presence.visitor(4) == Visitor()


def test_a_return_after_the_absence_is_a_new_stay(presence):
    presence.report("41", True, 0)
    first = presence.visitor(0)
    presence.report("41", False, 1)
    presence.report("41", True, 4)
    assert presence.visitor(4).stay not in ("", first.stay)


def test_the_queue_is_served_in_order(presence):
    for face in ("41", "52", "", "63"):
        presence.report(face, True, 0)
    presence.report("52", False, 1)
    assert presence.visitor(9) == Visitor(presence.visitor(0).stay, "41")
    presence.report("41", False, 10)
    assert (presence.visitor(12).face, presence.visitor(12).contested) == ("41", True)
    assert presence.visitor(13).stay and presence.visitor(13).face == ""


def test_an_unknown_face_that_is_soon_identified_keeps_its_stay(presence):
    presence.report("", True, 0)
    stay = presence.visitor(0).stay
    presence.report("41", True, 2)
    assert presence.visitor(2) == Visitor(stay, "41")
    presence.report("41", False, 3)
    assert presence.visitor(6) == Visitor()


def test_a_regular_who_queues_behind_a_stranger_lends_them_no_identity(presence):
    presence.report("", True, 0)
    presence.report("41", True, 6)
    assert presence.visitor(7).face == ""


def test_errors_are_drawn_once_a_stay():
    presence = Presence(3, lambda face, drawn=iter("ab"): next(drawn))  # noqa: B008
    for now, present in enumerate([True, True, False, True]):
        presence.report("41", present, now)
        assert presence.visitor(now).face == "a"


def test_an_over_long_id_is_refused(presence):
    with pytest.raises(LimitError, match="128"):
        presence.report("x" * 129, True, 0)
    assert presence.visitor(0) == Visitor()


@given(st.lists(st.tuples(st.sampled_from(["", "a", "b"]), st.booleans(), st.floats(0, 6))))
def test_a_stay_never_changes_hands_and_an_empty_counter_is_freed(reports):
    presence, now, owners = Presence(3), 0, {}
    for face, present, seconds in reports:
        now += seconds
        presence.report(face, present, now)
        visitor = presence.visitor(now)
        assert owners.get(visitor.stay, "") in ("", visitor.face)
        owners[visitor.stay] = visitor.face
    for face in ("", "a", "b"):
        presence.report(face, False, now)
    assert presence.visitor(now + 3.1) == Visitor()
