"""The domain's values survive the wire."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")

from rclpy.serialization import deserialize_message, serialize_message

from barista_dialogue import msg
from barista_dialogue.bags.lines import read_lines
from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import (
    Forget,
    Link,
    LookUp,
    Prefer,
    ProfileLoaded,
    Receipt,
    StoreOrder,
    Unlink,
)
from barista_dialogue.domain.order import Choice, Kind, Line, Price, Status
from barista_dialogue.domain.trial import Trial
from barista_dialogue.nodes.runtime import messages

TEXT = st.text("aZ '李é\\<", min_size=1, max_size=5)
COUNT = st.integers(1, 1000)
OPTIONS = st.dictionaries(TEXT, TEXT | st.lists(TEXT, max_size=2).map(tuple), max_size=2)
MAYBE = st.none() | TEXT
WISH = st.builds(Choice, TEXT, MAYBE, st.none() | COUNT, within=st.just(()) | st.tuples(TEXT))
WISHES = st.lists(WISH, max_size=2).map(tuple)
DETAILS = {
    "options": OPTIONS,
    "total": st.none() | st.builds(Price, TEXT, TEXT),
    "for_others": st.booleans(),
}


@st.composite
def lines(draw):
    line = draw(st.builds(Line, TEXT, st.from_type(Kind), COUNT, OPTIONS, TEXT))
    values = [value for group in line.options for value in line.values(group)]
    return replace(line, counts={value: draw(st.integers(1, 3)) for value in values})


ORDER = st.lists(lines(), max_size=2).map(tuple)
OPEN_ORDER = st.none() | st.builds(
    OpenOrder, TEXT, COUNT, COUNT, ORDER, TEXT, st.booleans(), **DETAILS
)


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


@given(
    st.builds(LookUp, TEXT, COUNT, MAYBE, MAYBE, st.none() | COUNT, MAYBE, st.booleans())
    | st.builds(Prefer, TEXT, COUNT, TEXT, WISHES)
    | st.builds(Link, TEXT, COUNT, TEXT, MAYBE)
    | st.builds(Unlink, TEXT, COUNT)
    | st.builds(Forget, TEXT, COUNT, TEXT)
    | st.builds(
        StoreOrder,
        *(TEXT, COUNT, TEXT, COUNT, ORDER, st.from_type(Status), MAYBE, st.booleans()),
        alert=st.just("") | TEXT,
        wish=st.none() | ORDER,
        **DETAILS,
    )
)
def test_a_request_arrives_as_it_was_sent(sent_request):
    assert messages.read_request(sent(messages.write_request(sent_request))) == sent_request


@given(
    st.none() | st.builds(Profile, TEXT, TEXT, ORDER, COUNT, OPEN_ORDER, ORDER, WISHES),
    st.none() | COUNT,
    st.none() | st.from_type(Enrolment),
    st.booleans(),
)
def test_an_answer_arrives_as_it_was_sent(profile, number, enrolment, refused):
    trial = Trial("P01", "generic", "missed", "miss", "right") if number else None
    loaded = ProfileLoaded("visit", 1, profile, trial, enrolment)
    receipt = Receipt("visit", 2, number, refused)
    assert messages.read_profile(sent(messages.write_profile(loaded))) == loaded
    assert messages.read_receipt(sent(messages.write_receipt(receipt))) == receipt


def test_a_line_keeps_its_code():
    [line] = read_lines(map(sent, messages.write_lines((Line("water", sku="W-1"),))))
    assert line.sku == "W-1"


@pytest.mark.parametrize("kind", [0, msg.Request.STORE_ORDER])
def test_a_blank_request_is_refused(kind):
    with pytest.raises(BaristaError, match="unknown kind or order status"):
        messages.read_request(msg.Request(kind=kind))
