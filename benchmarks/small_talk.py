"""Scores small talk through the live conversation: `python benchmarks/small_talk.py [PART]`."""

import argparse
import json
import statistics
import time
from collections import Counter as Tally
from pathlib import Path

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Move
from barista_dialogue.english.order_talk import ORDER_TALK
from barista_dialogue.files.small_talk import load_small_talk
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.understanding.hybrid import small_talk, stored_vectors

FOLDER = Path(__file__).with_suffix("")
LEADS = [[], ["a latte"], ["a large latte"], ["a large latte", "that's all"]]
"""The remarks take turns to come after the greeting, "which size?", "more?" and the read-back."""
GOOD = ("fitting reply", "declined, no reply fits", "declined, though a reply fits")
BAD = ("unfitting reply", "not understood", "taken for overheard talk", "taken for something else")


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def read_remarks(part, orders):
    """Each has `text`, and in `fits` the opening words of every reply that fits it."""
    remarks = read_lines(FOLDER / f"{part}.jsonl")
    if part != "taskmaster":
        return remarks
    openings = {
        dialogue["id"]: next(t["text"] for t in dialogue["turns"] if t["speaker"] == "customer")
        for dialogue in read_lines(orders)
    }
    return [remark | {"text": openings[remark["id"]]} for remark in remarks]


def play(counter, remark, lead):
    """The outcome, the robot's words and the turn's CPU time."""
    before = [counter.arrive(), *map(counter.hear, lead)][-1]
    visit = counter.conversation.visit
    order, started = visit.order, time.process_time()
    reply = counter.hear(remark["text"])
    seconds = time.process_time() - started
    if reply is None:
        return "taken for overheard talk", "", seconds
    aside = reply.acts[0]
    if visit.order != order or reply.expects is not before.expects:
        outcome = "taken for something else"
    elif aside.move is Move.SMALL_TALK:
        fits = aside.details["about"].startswith(tuple(remark["fits"]))
        outcome = "fitting reply" if fits else "unfitting reply"
    elif aside.move is Move.CANNOT_HELP:
        outcome = "declined, though a reply fits" if remark["fits"] else "declined, no reply fits"
    else:
        lost = aside.move is Move.NOT_UNDERSTOOD
        outcome = "not understood" if lost else "taken for something else"
    return outcome, reply.text, seconds


def score(counter, remarks, show):
    played = [play(counter, remark, LEADS[i % len(LEADS)]) for i, remark in enumerate(remarks)]
    tally = Tally(outcome for outcome, _, _ in played)
    for remark, (outcome, said, _) in zip(remarks, played, strict=True):
        if show and outcome not in GOOD[:2]:
            print(f"{outcome}: {remark['text']} -> {said}")
    print(f"{len(remarks)} remarks, {sum(bool(r['fits']) for r in remarks)} with a fitting reply")
    for outcome in GOOD + BAD:
        print(f"  {outcome}: {tally[outcome]}")
    print(f"fitting or declined: {sum(tally[outcome] for outcome in GOOD) / len(remarks):.1%}")
    print(f"median turn: {1000 * statistics.median(seconds for *_, seconds in played):.0f} ms")


def calibrate(ranker, remarks):
    """The ranker alone, at each threshold."""
    ranked = [(*ranker.rank(remark["text"]), tuple(remark["fits"])) for remark in remarks]
    for least in range(8, 32, 2):
        given = [r.startswith(fits) for r, score, fits in ranked if r and score >= least / 100]
        print(f"{least / 100:.2f}: {sum(given)} fitting, {given.count(False)} unfitting")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["dev", "test", "other", "taskmaster"]
    parser.add_argument("part", nargs="?", choices=parts, default="dev")
    parser.add_argument("--orders", type=Path, help="Taskmaster's orders.jsonl, for that part")
    parser.add_argument("--calibrate", action="store_true", help="try every threshold")
    parser.add_argument("--show", action="store_true", help="print the remarks that went wrong")
    parser.add_argument("--store", action="store_true", help="first encode the shipped sentences")
    arguments = parser.parse_args()
    if arguments.part == "taskmaster" and not arguments.orders:
        parser.error("the taskmaster part needs --orders")
    remarks = read_remarks(arguments.part, arguments.orders)
    file = FOLDER / "other.yaml" if arguments.part == "other" else None
    conversation = build_conversation("hybrid", device="cpu", small_talk=file)
    if arguments.store:
        sentences = (*load_small_talk().sentences, *ORDER_TALK)
        stored_vectors.store(sentences, conversation.interpreter.interpreter.reader.sentences)
    if arguments.calibrate:
        calibrate(conversation.interpreter.interpreter.talker, remarks)
    else:
        counter = Counter(conversation, Store("sqlite://"))
        score(counter, remarks, arguments.show)
        started = time.process_time()
        stored_vectors.stored.cache_clear()
        encoder = conversation.interpreter.interpreter.reader.sentences
        small_talk.ReplyRanker(load_small_talk(file), encoder)
        print(f"added to start-up: {time.process_time() - started:.2f} s")
