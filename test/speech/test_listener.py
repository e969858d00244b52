"""Where turns begin and end in a stream, and whose they are. The words are scripted."""

import shutil
import threading
import time
from contextlib import closing
from itertools import pairwise

import numpy as np
import pytest
import soxr
from clips import WORDS, clip, hiss, quiet, room_talk
from hypothesis import given, settings
from hypothesis import strategies as st
from sound_card import BLOCK

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Heard
from barista_dialogue.files.menu import load_menu
from barista_dialogue.speech import turns
from barista_dialogue.speech.activity import Stretch
from barista_dialogue.speech.audio import FRAME, RATE
from barista_dialogue.speech.bystanders import Party
from barista_dialogue.speech.listener import Listener
from barista_dialogue.speech.outcome import Drop, RobotPrompt, RobotVoice
from barista_dialogue.speech.recogniser import Transcription
from barista_dialogue.speech.speaker import Speaker
from barista_dialogue.understanding.matcher import Matcher

ORDER, YES, QUESTION = clip("order"), clip("yes"), clip("question")
MATCHER = Matcher(load_menu(None))
READ_BACK = RobotPrompt(Expects.CONFIRMATION, "One latte. Is that right?")


class Scripted:
    matcher = MATCHER

    def __init__(self, text="A latte."):
        self.text, self.drafts, self.may_finish = text, 0, threading.Event()
        self.may_finish.set()

    def anticipate(self, sound, draft):
        self.drafts += 1

    def transcribe(self, sound, question, draft):
        assert self.may_finish.wait(60)
        return Transcription(Heard(self.text, 0.65), 1.0)


class Talking(RobotVoice):
    def __init__(self, begins, ends):
        self.talked_at = lambda when: begins <= when < ends


def hear(listener, *parts, cuts=None):
    """Each result, with the second of the stream at which it came."""
    sound = np.concatenate(parts)
    cuts = range(BLOCK, len(sound), BLOCK) if cuts is None else sorted(cuts)
    results = []
    for start, end in pairwise([0, *cuts, len(sound)]):
        listener.feed(sound[start:end], end / RATE)
        results += [(result, end / RATE) for result in listener.results(wait=True)]
    return results


def outcomes(*parts, robot=None, cuts=None):
    """When each utterance began, or why it was dropped."""
    results = hear(Listener(Scripted(), robot or RobotVoice()), *parts, cuts=cuts)
    return [one if isinstance(one, Drop) else one.stretch.began for one, _ in results]


def near(seconds):
    return pytest.approx(seconds, abs=0.4)


@settings(max_examples=5)
@given(st.lists(st.integers(0, 6 * RATE), max_size=20))
def test_a_long_pause_ends_a_turn_however_the_stream_is_cut(cuts):
    found = outcomes(quiet(1), ORDER, quiet(1.5), YES, quiet(1.5), cuts=cuts)
    assert found == [near(1), near(2.5 + len(ORDER) / RATE)]


def test_a_pause_in_mid_sentence_does_not():
    assert outcomes(quiet(1), ORDER[:RATE], quiet(0.8), ORDER[RATE:], quiet(1.5)) == [near(1)]


def test_silence_and_hiss_are_no_utterance():
    assert outcomes(quiet(2), hiss(3), quiet(2)) == []


def test_speech_past_thirty_seconds_is_dropped_whole():
    found = outcomes(*[ORDER] * 12, quiet(1.5), YES, quiet(1.5))
    assert found == [Drop.TOO_LONG, near(12 * len(ORDER) / RATE + 1.5)]


@pytest.mark.parametrize(
    ("expects", "text", "seconds"),
    [
        (Expects.CONFIRMATION, "Yes.", turns.AT_ONCE),
        (Expects.MORE, "No.", turns.AT_ONCE),
        (Expects.MORE, "No thanks, that's all.", turns.AT_ONCE),
        (Expects.OPTION, "Large.", turns.AT_ONCE),
        (Expects.ORDER, "A tea, please.", turns.AT_ONCE),
        (Expects.ORDER, "A latte with oat milk.", turns.AT_ONCE),
        (Expects.ORDER, "Yes.", turns.IN_DOUBT),
        (Expects.ORDER, "Could I please", turns.IN_DOUBT),
        (Expects.ORDER, "Two large.", turns.IN_DOUBT),
        (Expects.ORDER, "A latte.", turns.IN_DOUBT),
        (Expects.NAME, "My name is Wren.", turns.IN_DOUBT),
        (Expects.CONFIRMATION, "No.", turns.IN_DOUBT),
        (Expects.CONFIRMATION, "Yes, but", turns.WAITING),
        (Expects.ORDER, "A latte with, um.", turns.WAITING),
        (Expects.ORDER, "A latte with oat milk...", turns.WAITING),
    ],
)
def test_the_words_and_the_question_decide_how_long_a_pause_must_be(expects, text, seconds):
    assert turns.patience(Transcription(Heard(text), 1.0), expects, MATCHER) == seconds


def test_a_last_word_that_was_only_guessed_ends_nothing_at_once():
    guessed = Transcription(Heard("A latte with oat milk."), 0.01)
    assert turns.patience(guessed, Expects.ORDER, MATCHER) == turns.IN_DOUBT


def test_a_yes_ends_at_once_and_a_hesitation_waits():
    def ends(text):
        listener = Listener(Scripted(text), RobotVoice())
        listener.robot_says(READ_BACK)
        [(_, when)] = hear(listener, quiet(1), YES, quiet(3))
        return when - 1 - len(YES) / RATE

    assert ends("Yes.") < 0.3 and 1.5 < ends("Yes, but, um") < 2.3


@pytest.mark.parametrize("decibels", [24, 12, 6])
def test_a_turn_is_found_and_ended_in_unbroken_talk(decibels):
    room = room_talk(12, decibels)
    room[6 * RATE :][: len(ORDER)] += ORDER
    results = hear(Listener(Scripted(), RobotVoice()), room)
    [(turn, when)] = [(one, when) for one, when in results if when > 6]
    assert turn.stretch.began == near(6) and 0 < when - 6 - len(ORDER) / RATE < 1.5


@pytest.mark.parametrize(
    ("question", "text", "passes"),
    [
        (RobotPrompt(), "We went there last year.", False),
        (RobotPrompt(), "A tea.", True),
        (RobotPrompt(), "A lot of it with oat milk.", True),
        (RobotPrompt(), "It was a large house.", False),
        (READ_BACK, "We went there last year.", False),
        (READ_BACK, "That is right.", True),
        (READ_BACK, "I am allergic to peanuts.", True),
    ],
)
def test_what_hardly_stands_out_of_the_room_counts_only_by_its_words(question, text, passes):
    listener = Listener(Scripted(text), RobotVoice())
    listener.robot_says(question)
    hear(listener, quiet(1), ORDER[: 2 * RATE])
    [(result, _)] = hear(listener, hiss(2, ORDER.std()))
    assert (result is not Drop.BACKGROUND) == passes


@pytest.mark.parametrize(("level", "opens"), [(2, False), (5, True)])
def test_an_item_that_is_no_louder_than_the_room_s_talk_opens_no_visit(level, opens):
    frames = list(ORDER[: 40 * FRAME].reshape(-1, FRAME))
    after = [hiss(1, 1)[:FRAME]] * 14
    stretch = Stretch(frames + after, began=0, room=1, spoken=40, voiced=frames, peak=level)
    heard = Party(MATCHER).weigh(Heard("A tea.", 0.8), stretch, RobotPrompt())
    assert (heard is not Drop.BACKGROUND) == opens


def from_direction(sound, delay):
    return np.stack([sound, np.roll(sound, delay)], axis=1)


@pytest.mark.parametrize(
    ("voice", "delay"),
    [(ORDER / 6, 1), (soxr.resample(ORDER, RATE * 0.55, RATE), 1), (ORDER, -2)],
    ids=["level", "pitch", "direction"],
)
def test_another_voice_is_doubted_until_the_visit_ends(voice, delay):
    listener = Listener(Scripted(), RobotVoice())

    def confidence(sound, delay):
        [(turn, _)] = hear(
            listener, from_direction(np.pad(sound, (RATE, 4 * RATE)), delay)[: -2 * RATE]
        )
        return turn.heard.confidence

    assert confidence(ORDER, 1) == 0.65
    listener.robot_says(READ_BACK)
    assert confidence(YES, 1) == 0.65
    assert confidence(voice, delay) < 0.5
    listener.end_visit()
    assert confidence(voice, delay) == 0.65


@pytest.mark.parametrize("error", [0, -1], ids=["known end", "end estimated too early"])
def test_peppers_voice_is_dropped_and_a_quick_answer_kept(error):
    end = len(QUESTION) / RATE
    found = outcomes(QUESTION, quiet(0.3), YES, quiet(1.5), robot=Talking(0, end + error))
    assert found == [Drop.ECHO, near(end + 0.3)]


@pytest.mark.parametrize(("text", "echo"), [("One latte.", True), ("No, a tea.", False)])
def test_a_robot_that_is_stopped_by_its_own_loud_words_does_not_answer_them(text, echo):
    robot = Talking(0, 99)
    robot.interruptible = True
    listener = Listener(Scripted(text), robot)
    listener.robot_says(READ_BACK)
    [(result, _)] = hear(listener, QUESTION / 8, QUESTION / 8, YES, quiet(1.5))
    assert (result is Drop.ECHO) == echo


def test_what_was_said_just_before_the_robot_spoke_is_kept_but_answers_nothing():
    listener = Listener(Scripted(), Talking(len(YES) / RATE + 0.3, 99))
    [(turn, _)] = hear(listener, YES, quiet(0.4), QUESTION)
    assert turn.heard == Heard("A latte.", 0.65, interrupts=True)


def test_it_transcribes_while_they_speak_and_a_slow_computer_loses_nothing():
    recogniser = Scripted()
    recogniser.may_finish.clear()
    listener = Listener(recogniser, RobotVoice())
    listener.feed(np.concatenate([ORDER, quiet(1.5)] * 3), 0)
    assert list(listener.results()) == [] and listener.behind
    recogniser.may_finish.set()
    assert len(list(listener.results(wait=True))) == 3 and recogniser.drafts > 0


def test_a_backlog_is_bounded():
    listener = Listener(Scripted(), RobotVoice())
    for part in (np.concatenate([YES, quiet(31)]), YES, quiet(2)):
        listener.feed(part, 0)
    assert [one is Drop.BUSY for one in listener.results(wait=True)] == [True, False]


def test_a_stream_that_stops_ends_the_turn():
    listener = Listener(Scripted(), RobotVoice())
    assert hear(listener, ORDER) == []
    listener.flush()
    assert len(list(listener.results(wait=True))) == 1


@pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")
def test_the_robot_ignores_its_own_voice_stops_for_a_customer_and_goes_on_after_a_cough(sound_card):
    from barista_dialogue.speech.devices import Microphone

    card, microphone = sound_card, Microphone(sound_card.clock)
    recogniser, reply = Scripted("Yes."), f"{WORDS['question']} {WORDS['order']}"

    def run(*parts):
        results, sound = [], np.concatenate(parts)
        for block in np.split(sound, range(BLOCK, len(sound), BLOCK)):
            card.run(block)
            for buffer in microphone.read():
                listener.feed(*buffer)
            results += listener.results(wait=True)
            time.sleep(0)  # The voice has a thread of its own.
        return results

    def begun():
        deadline = time.monotonic() + 60
        while card.last_played < card.now:
            assert time.monotonic() < deadline
            run(quiet(0.02)) if speaker.talked_at(card.now) else time.sleep(0.01)

    with closing(Speaker("flite", pytest.fail, card.clock)) as speaker:
        listener = Listener(recogniser, speaker)
        listener.robot_says(READ_BACK)
        run(quiet(1))
        speaker.say(reply)
        begun()
        assert run(quiet(7)) == [] and not speaker.cut_off
        speaker.wait()
        assert [turn.heard.interrupts for turn in run(quiet(0.3), YES, quiet(1))] == [False]

        speaker.say(reply)
        begun()
        interrupted = card.now + 1 + np.argmax(np.abs(ORDER) > 0.05) / RATE
        turns_heard = run(quiet(1), ORDER, quiet(1))
        assert turns_heard and all(turn.heard.interrupts for turn in turns_heard)
        assert 0 < card.last_played - interrupted < 0.4

        run(quiet(2))  # Nothing came of it, so the reply is said again.
        begun()
        assert not speaker.cut_off
        speaker.stop()
        run(quiet(0.1))
