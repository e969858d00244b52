"""Scores a model on every task of the Barista Datasets, beside the best score that is possible.

    python benchmarks/ceilings.py DATA [--reword] [--tasks PB8 ...] [--size 1k] [--model rules]

DATA is the folder that holds `barista`, `barista-personalised` and `barista-personalised-order`.
The status is 1 if a score is above its ceiling, or more than 0.3 points below it.
"""

import argparse
import csv
import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from barista_dialogue.domain.acts import Move
from barista_dialogue.research.corpus.dialogue import Dialogue, tokenised
from barista_dialogue.research.corpus.labels import Labeller
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.corpus.tasks import Size, find_tasks
from barista_dialogue.research.corpus.writer import write_dialogues
from barista_dialogue.research.evaluation.scoring import EvaluationSetup, Evaluator, MemoryMode

SPLITS = ("tst", "tst-OOV")
TOLERANCE = 0.3
# Awkward on purpose: the order is turned round, questions name items, and moves share a wording.
REWORDED = {
    Move.GREET: "Welcome! Fancy a latte?",
    Move.OFFER_USUAL: "{first}, welcome! {order}, as ever?",
    Move.OFFER_FOUND_USUAL: "Got it. {order}, {name}?",
    Move.ASK_ORDER_AFRESH: "What will it be?",
    Move.WELCOME_NEWCOMER: "What will it be?",
    Move.ASK_OPTION: "Small, medium or large?",
    Move.ASK_MORE: "A doughnut too, perhaps?",
    Move.READ_BACK: "{order}. Correct?",
    Move.READ_BACK_CHANGE: "{order}. Correct?",
    Move.ASK_NAME: "Who is it for?",
    Move.APOLOGISE_ASK_NAME: "Who is it for?",
    Move.LOOKING_UP: "Bear with me.",
    Move.PICK_UP: "It is a short wait{comma_first}.",
    Move.FAREWELL: "Mind the step!",
}


def logged_orders(file):
    """The authors' log of each dialogue's final order, which the product never reads."""
    with file.with_name(f"{file.stem}-customer-orders.csv").open(encoding="utf-8") as log:
        return list(csv.DictReader(log))


def favourite(values):
    return max(reversed(values), key=values.count)


def usual_words(history):
    drink = favourite([f"{row['Size']} {row['Drink'].split(' ', 1)[1]}" for row in history])
    snack = favourite([row["Extra"] for row in history])
    return f"{drink} and {snack}" if snack else drink


def ceiling(task, train, test, memory):
    """The share of turns that are no offer of an order other than the customer's logged usual."""
    if task.family != "PB":
        return 100.0
    histories = defaultdict(list)
    for row in logged_orders(train):
        histories[row["CusID"]].append(row)
    turns = misses = 0
    for dialogue, row in zip(read_dialogues(test), logged_orders(test), strict=True):
        turns += len(dialogue.turns)
        for turn in dialogue.turns:
            if offer := re.search(r" an? (.*) again \?$", turn.reply):
                history = histories[turn.recognition.id]
                misses += not history or offer[1] != usual_words(history)
        if memory is MemoryMode.ONLINE:
            histories[row["CusID"]].append(row)
    return 100 * (1 - misses / turns)


def reworded(label):
    slots, first = label.slots, (label.name or "").partition(" ")[0]
    order = f"One {slots.get('drink')}, {slots.get('size')}-sized"
    if "snack" in slots:
        order = f"One {slots['snack']} plus {order[0].lower()}{order[1:]}"
    reply = REWORDED[label.move].format(
        order=order, name=label.name, first=first, comma_first=f", {first}" if first else ""
    )
    return replace(label.turn, reply=tokenised(reply))


def reword(files, folder):
    """Copies of the files, with every reply changed."""
    labeller = Labeller(read_dialogues(files["trn"]), datasets_menu())
    for split, file in files.items():
        labelled = map(labeller.label, read_dialogues(file))
        write_dialogues(folder / split, (Dialogue(tuple(map(reworded, one))) for one in labelled))
    return {split: folder / split for split in files}


def measure(task, options, folder):
    """Each split and memory's accuracy and ceiling."""
    official = {split: task.file(options.data, options.size, split) for split in ("trn", *SPLITS)}
    files = reword(official, folder) if options.reword else official
    evaluator = Evaluator(EvaluationSetup(options.model, files["trn"], own_replies=False))
    for memory in MemoryMode:
        for split in SPLITS:
            accuracy = evaluator.evaluate(files[split], memory).score.accuracy
            yield accuracy, ceiling(task, official["trn"], official[split], memory)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--tasks", nargs="+", default=["all"])
    parser.add_argument("--size", type=Size.parse, default="1k")
    parser.add_argument("--model", default="rules")
    parser.add_argument("--reword", action="store_true", help="change every reply first")
    options = parser.parse_args()
    print("| Task | tst, online | OOV, online | tst, frozen | OOV, frozen |")
    print("|---|---:|---:|---:|---:|")
    gaps = []
    with tempfile.TemporaryDirectory() as folder:
        for task in (task for name in options.tasks for task in find_tasks(name)):
            figures = list(measure(task, options, Path(folder)))
            cells = (f"{accuracy:.2f} ({best:.2f})" for accuracy, best in figures)
            print(f"| {task.name} | {' | '.join(cells)} |", flush=True)
            gaps += [round(best - accuracy, 3) + 0.0 for accuracy, best in figures]
    print(f"\nCeilings are in brackets. Scores are {min(gaps):.2f} to {max(gaps):.2f} below them.")
    return 0 if min(gaps) >= 0 and max(gaps) <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
