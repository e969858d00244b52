"""Remarks, answered from the café's list."""

import json
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barista_dialogue.bags.setup import capture
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.english.order_talk import ORDER_TALK
from barista_dialogue.english.reading import Cue, Reading
from barista_dialogue.files.small_talk import load_small_talk
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.models.sharing import SharedModels
from barista_dialogue.understanding.hybrid.small_talk import ReplyRanker
from barista_dialogue.understanding.hybrid.stored_vectors import stored

READ_BACK = ["a large latte", "that's all"]
SHIPPED = load_small_talk()


@pytest.fixture(scope="module")
def counter():
    with closing(Store("sqlite://")) as store:
        yield Counter(build_conversation("hybrid", device="cpu"), store)


@pytest.fixture(scope="module")
def encoder(counter):
    return counter.conversation.interpreter.interpreter.reader.sentences


def visit(counter, *turns):
    """The last reply of a new visit."""
    return [counter.arrive(), *map(counter.hear, turns)][-1]


def test_a_wish_for_one_thing_does_not_narrow_the_advice_on_another(counter):
    assert "brownie" in visit(counter, "I want a strong coffee, which cake do you recommend").text


@pytest.mark.parametrize("lead", [[], ["a latte"], ["a large latte"], READ_BACK])
def test_a_remark_is_answered_and_the_robot_returns_to_the_order(counter, lead):
    question, order = visit(counter, *lead), counter.conversation.visit.order
    reply = counter.hear("do you drink coffee yourself?")
    assert reply.text.startswith("I never eat or drink. I run on electricity. ")
    assert reply.expects is question.expects and counter.conversation.visit.order == order


def test_answered_remarks_are_no_failed_turns(counter):
    reply = visit(counter, "blorf gnarp", "are you a robot?", "tell me a joke", "zzk wub")
    assert reply.acts[0].move is Move.NOT_UNDERSTOOD and counter.staff_call is None


def test_gibberish_still_brings_the_staff(counter):
    visit(counter, "blorf gnarp", "zzk wub")
    assert counter.staff_call.reason == "not_understood"


@pytest.mark.parametrize("lead", [[], [*READ_BACK, "yes", "Robin Vale", "no"]])
def test_a_remark_that_no_reply_fits_is_declined(counter, lead):
    assert visit(counter, *lead, "how deep is the Atlantic?").acts[0].move is Move.CANNOT_HELP


@pytest.mark.parametrize(
    "text",
    [
        *("hello", "good morning to you", "hi robot", "can I", "I'm tired, a latte"),
        *("do you have soup?", "could I get a lemonade", "have you got any doughnuts today?"),
        *("what have you got?", "what does it all come to?", "just give me a moment"),
    ],
)
def test_what_is_no_remark_gets_no_small_talk(counter, text):
    moves = {act.move for act in visit(counter, text).acts}
    assert not moves & {Move.SMALL_TALK, Move.CANNOT_HELP}


@pytest.mark.parametrize(
    ("text", "intent", "remark"),
    [
        ("how much do you earn", Cue.ASK_PRICE, True),
        ("how much do you earn", Cue.STAFF, False),
        ("im absolutely shattered", Cue.YES, True),
        ("yes im absolutely shattered", Cue.YES, False),
    ],
)
def test_the_tagger_is_overruled_only_where_that_loses_nothing(counter, text, intent, remark):
    heard = Reading(frozenset({intent}), words=tuple(text.split()))
    assert counter.conversation.interpreter.interpreter.talker.is_remark(text, heard) is remark


def test_small_talk_confirms_nothing_and_hides_no_allergy(counter):
    assert visit(counter, *READ_BACK, "you're doing a great job").expects is Expects.CONFIRMATION
    assert visit(counter, "I feel ill if I eat nuts, I'm allergic").acts[0].move is Move.ALERT


@pytest.mark.parametrize("animal", ["cats", "dogs"])
def test_the_persona_chooses_between_replies(encoder, animal):
    persona = ("I was built in Leeds.", f"My favourite animals are {animal}.")
    replies = {f"I like {kind} best of all animals.": () for kind in ("cats", "dogs")}
    ranker = ReplyRanker(SmallTalk(persona, replies), encoder)
    assert animal in ranker.answer("what's your favourite animal?")


def test_an_example_to_decline_wins_only_where_it_is_nearer(encoder):
    talk = SmallTalk((), {"We close at six.": ("What time do you close?",)}, ("What's the time?",))
    ranker = ReplyRanker(talk, encoder)
    assert ranker.answer("what time is it?") is None
    assert ranker.answer("when do you close?") == "We close at six."


def test_most_remarks_that_a_reply_fits_get_it_and_few_get_another(encoder):
    ranker, path = ReplyRanker(SHIPPED, encoder), "benchmarks/small_talk/dev.jsonl"
    remarks = list(map(json.loads, (Path(__file__).parents[3] / path).read_text().splitlines()))
    given = [(ranker.answer(remark["text"]), tuple(remark["fits"])) for remark in remarks]
    fitting = [reply.startswith(fits) for reply, fits in given if reply]
    assert sum(fitting) >= 0.8 * sum(bool(fits) for _, fits in given)
    assert fitting.count(False) <= 3


def test_the_stored_vectors_are_those_of_the_shipped_sentences(encoder):
    """After an edit, run `python benchmarks/small_talk.py --store`."""
    assert stored().keys() == {*SHIPPED.sentences, *ORDER_TALK}
    for sentence in SHIPPED.sentences[::100]:
        assert stored()[sentence] @ encoder.encode([sentence])[0] > 0.999


def test_an_empty_list_answers_nothing(encoder):
    assert ReplyRanker(SmallTalk((), {}), encoder).answer("how are you?") is None


def test_a_cafes_own_reply_is_said_word_for_word(tmp_path):
    file = tmp_path / "talk.yaml"
    file.write_text("replies:\n  - The wifi password is {name}.\n")
    with closing(Store("sqlite://")) as store:
        own = Counter(build_conversation("hybrid", device="cpu", small_talk=file), store)
        said = visit(own, "what's the wifi password?").text
        assert said == "The wifi password is {name}. What would you like?"
        assert visit(own, "are you a real robot?").acts[0].move is Move.CANNOT_HELP


def test_a_recording_keeps_the_replies_and_replays_with_any_model(counter, tmp_path):
    file = tmp_path / "talk.yaml"
    file.write_text("replies:\n  - The wifi password is heron.\n")
    setup = capture(counter.conversation, "hybrid", {"small_talk": file}, {})
    file.unlink()
    talker = setup.conversation("hybrid", {}, SharedModels("cpu")).interpreter.interpreter.talker
    assert talker.answer("what's the wifi password?") == "The wifi password is heron."
    assert setup.conversation("rules", {}, SharedModels()).interpreter.interpreter.talker is None


@settings(max_examples=30)
@given(st.text(max_size=40), st.sampled_from([when[0] for when in SHIPPED.replies.values()]))
def test_no_sentence_is_said_that_is_not_in_the_list(counter, noise, remark):
    for act in visit(counter, f"{remark} {noise}").acts:
        assert act.move is not Move.SMALL_TALK or act.details["about"] in SHIPPED.replies
