"""Where utterances begin and end in a stream, and whose they are."""

import threading
import time
from itertools import pairwise

import numpy as np
import pytest
from clips import clip, hiss, quiet
from hypothesis import given, settings
from hypothesis import strategies as st

from barista_dialogue.speech.activity import Detector, Segmenter, SpeechEnded, SpeechPaused
from barista_dialogue.speech.audio import RATE
from barista_dialogue.speech.listener import Listener
from barista_dialogue.speech.outcome import Drop

DETECTOR = Detector()
ORDER, YES, QUESTION = clip("order"), clip("yes"), clip("question")


def outcomes(*parts, robot_until=0.0, cuts=()):
    """When each utterance began, or why it was dropped."""
    sound = np.concatenate(parts)
    segmenter = Segmenter(DETECTOR, lambda when: when < robot_until)
    events = [
        event
        for start, end in pairwise([0, *sorted(cuts), len(sound)])
        for event in segmenter.feed(sound[start:end], end / RATE)
    ]
    return [
        event if isinstance(event, Drop) else event.stretch.began
        for event in events
        if isinstance(event, Drop | SpeechEnded)
    ]


def near(seconds):
    return pytest.approx(seconds, abs=0.4)


@settings(max_examples=10)
@given(st.lists(st.integers(0, 6 * RATE), max_size=20))
def test_a_long_pause_ends_an_utterance_however_the_stream_is_cut(cuts):
    found = outcomes(quiet(1), ORDER, quiet(1.5), YES, quiet(1.5), cuts=cuts)
    assert found == [near(1), near(2.5 + len(ORDER) / RATE)]


def test_a_short_pause_does_not():
    assert outcomes(quiet(1), YES, quiet(0.2), ORDER, quiet(1.5)) == [near(1)]


def test_silence_and_hiss_are_no_utterance():
    assert outcomes(quiet(2), hiss(3), quiet(2)) == []


def test_speech_past_thirty_seconds_is_dropped_whole():
    found = outcomes(*[ORDER] * 12, quiet(1.5), YES, quiet(1.5))
    assert found == [Drop.TOO_LONG, near(12 * len(ORDER) / RATE + 1.5)]


@pytest.mark.parametrize("error", [0, -1], ids=["known end", "end estimated too early"])
def test_the_robots_voice_is_dropped_and_a_quick_answer_kept(error):
    end = len(QUESTION) / RATE
    found = outcomes(QUESTION, quiet(0.2), YES, quiet(1.5), robot_until=end + error)
    assert found == [Drop.ECHO, near(end + 0.2)]


def test_what_was_said_just_before_the_robot_spoke_is_kept():
    sound = np.concatenate([YES, quiet(0.4), QUESTION, quiet(1.5)])
    starts = len(YES) / RATE + 0.3
    segmenter = Segmenter(DETECTOR, lambda when: when > starts)
    paused, ended, echo = segmenter.feed(sound, len(sound) / RATE)
    assert isinstance(paused, SpeechPaused) and ended.stretch is paused.stretch
    assert echo is Drop.ECHO


class SlowRecogniser:
    def __init__(self):
        self.started, self.may_finish, self.calls = threading.Event(), threading.Event(), 0

    def transcribe(self, sound, question):
        self.calls += 1
        self.started.set()
        assert self.may_finish.wait(60)
        return f"utterance {self.calls}"


def collect(listener, count):
    results, deadline = [], time.monotonic() + 60
    while len(results) < count:
        assert time.monotonic() < deadline
        results += listener.results()
        time.sleep(0.01)
    listener.close()
    return [getattr(result, "text", result) for result in results]


def test_transcription_begins_in_the_pause_and_is_done_once():
    recogniser = SlowRecogniser()
    listener = Listener(recogniser)
    listener.feed(np.concatenate([YES, quiet(0.4)]), 0)
    assert recogniser.started.wait(60)
    listener.feed(quiet(1), 0)
    assert list(listener.results()) == []
    recogniser.may_finish.set()
    assert collect(listener, 1) == ["utterance 1"]
    assert recogniser.calls == 1


def test_a_backlog_is_bounded_and_keeps_its_order():
    recogniser = SlowRecogniser()
    listener = Listener(recogniser)
    listener.feed(np.concatenate([YES, quiet(1.2)] * 5), 0)
    recogniser.may_finish.set()
    assert collect(listener, 5) == [Drop.BUSY, *(f"utterance {n}" for n in (1, 2, 3, 4))]
