"""What `barista chat` makes of a line."""

import io
import json
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barista_dialogue.cli.chat_input import Input, decode, parse_json, parse_typed, read_lines
from barista_dialogue.domain.errors import BaristaError, LimitError
from barista_dialogue.domain.events import Heard, Left, TimePassed


@pytest.mark.parametrize(
    ("line", "event"),
    [
        (b'\xef\xbb\xbf{"text": "caf\xc3\xa9"}\r\n', Heard("café")),
        (b'{"text": "tea", "confidence": 0.4}', Heard("tea")),
        (b'{"text": "tea", "audio": null, "left": false}', Heard("tea")),
        (b'{"wait": 0}', TimePassed(0)),
        (b'{"left": true}', Left()),
    ],
)
def test_an_event_is_read(line, event):
    assert parse_json(decode(line)) == event


@pytest.mark.parametrize(
    ("face", "read"), [("41", "41"), (41, "41"), (41.0, "41"), (0, "0"), ("", None), (None, None)]
)
def test_a_face_id_is_text_or_none(face, read):
    assert parse_json(json.dumps({"face": face})).face == read


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b" \n", "blank"),
        (b"a latte", "not JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'[["text", "tea"]]', "must be a JSON object"),
        (b'{"dance": true}', "no known event"),
        (b'{"face": null, "text": "tea"}', "several events"),
        (b'{"text": "tea", "text": "mocha"}', "several events"),
        (b'{"text": 5}', "must be a string"),
        (b'{"text": "\\ud83d"}', "lone surrogate"),
        (b'{"face": true}', "must be a string"),
        (b'{"face": NaN}', "must be a string"),
        (b'{"left": false}', "must be true"),
        (b'{"audio": " "}', "name the audio file"),
        (b'{"audio": 5}', "must be a string"),
        *((b'{"wait": %s}' % bad, "seconds") for bad in (b"-1", b"NaN", b"1e999", b"true", b'"5"')),
        pytest.param(b'{"wait": %s}' % (b"9" * 400), "seconds", id="huge wait"),
        pytest.param(b"[" * 60_000, "nested too deeply", id="deep"),
        pytest.param(b'{"text": "%s"}' % (b"a" * 1001), "limit is 1,000", id="long text"),
        pytest.param(b'{"face": "%s"}' % (b"a" * 129), "limit is 128", id="long face"),
    ],
)
def test_a_bad_line_is_explained(line, message):
    with pytest.raises(BaristaError, match=message):
        parse_json(decode(line))


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("excess", [1, 2, 3, 2**16 + 3, 2**24])
def test_a_long_line_is_skipped_in_bounded_memory(ending, excess):
    stream = io.BytesIO(ending.join([b"a" * 2**16, b"b" * (2**16 + excess), b"c"]))
    tracemalloc.start()
    fits, too_long, last = read_lines(stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20
    assert (len(decode(fits)), decode(last)) == (2**16, "c")
    with pytest.raises(LimitError, match="64 KiB"):
        decode(too_long)


def test_typed_commands():
    assert parse_typed("/FACE  door 7").face == "door 7"
    assert parse_typed("/face").face is None
    assert (parse_typed("/wait 2.5"), parse_typed("/leave")) == (TimePassed(2.5), Left())
    for line in ("/wait", "/wait nan", "/dance"):
        with pytest.raises(BaristaError, match="wait"):
            parse_typed(line)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


@settings(derandomize=True)
@given(st.dictionaries(st.sampled_from(["face", "text", "wait", "left", "other"]), SCALARS))
def test_any_object_is_an_event_or_an_error(record):
    with suppress(BaristaError):
        assert isinstance(parse_json(json.dumps(record)), Input)
