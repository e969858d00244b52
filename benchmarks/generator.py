"""Sets generated data sets beside the official ones: `python benchmarks/generator.py DATA`.

Both are measured in the same way, from their dialogues. z is their difference in standard errors.
"""

import argparse
import math
import statistics
from collections import defaultdict
from pathlib import Path

from barista_dialogue.domain.acts import Move
from barista_dialogue.research.corpus.generator import Recipe, generate
from barista_dialogue.research.corpus.grammar import OFFERS
from barista_dialogue.research.corpus.labels import Labeller
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.corpus.tasks import SPLITS, Size, find_tasks

SHOWN = ("B7", "PB8")


def observations(dialogue, labels, enrolled):
    """What one dialogue adds to each statistic."""
    moves = [label.move for label in labels]
    yield "Turns per dialogue", len(moves)
    if Move.READ_BACK in moves:
        changes = moves.count(Move.READ_BACK_CHANGE)
        yield "Orders with a snack", "snack" in labels[-1].slots
        yield "Orders changed", changes > 0
        if changes:
            yield "Changed orders changed again", changes > 1
    if person := dialogue.identity:
        seen = dialogue.turns[0].recognition
        if person.id in enrolled:
            yield "Regulars identified", seen.id == person.id
        else:
            yield "Newcomers taken for a regular", seen.known
        enrolled.add(person.id)
    for label in labels:
        if label.previous in OFFERS and label.move is not Move.APOLOGISE_ASK_NAME:
            yield "Offers recalled wrongly", label.move is Move.ASK_ORDER_AFRESH
            if label.move is not Move.ASK_ORDER_AFRESH:
                yield "Right offers turned down", label.move is not Move.PICK_UP


def measure(splits, menu):
    """Each statistic's values, over all four splits."""
    labeller, values, trained = Labeller([], menu), defaultdict(list), set()
    for split, dialogues in splits:
        enrolled = trained if split == "trn" else set(trained)
        for dialogue in dialogues:
            for name, value in observations(dialogue, labeller.label(dialogue), enrolled):
                values[name].append(float(value))
    return values


def z_score(one, other):
    error = math.sqrt(sum(statistics.pvariance(values) / len(values) for values in (one, other)))
    difference = statistics.fmean(other) - statistics.fmean(one)
    return difference / error if error else math.inf if difference else 0.0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", type=Size.parse, default="1k")
    options, menu = parser.parse_args(), datasets_menu()
    print("| Task | Statistic | Official | Generated | z |\n|---|---|---:|---:|---:|")
    scores = []
    # A PBPI task has the dialogues of its PB task. Second interactions exist for those alone.
    for task in find_tasks("B") * bool(options.size.dialogues) + find_tasks("PB"):
        files = ((split, task.file(options.data, options.size, split)) for split in SPLITS)
        official = measure(((split, read_dialogues(file)) for split, file in files), menu)
        generated = measure(generate(task, Recipe(menu, options.size)), menu)
        for name, values in official.items():
            z = z_score(values, generated[name])
            scores += [abs(z)] if len({*values, *generated[name]}) > 1 else []
            if task.name in SHOWN or abs(z) > 2:
                means = (f"{statistics.fmean(one):.3f}" for one in (values, generated[name]))
                print(f"| {task.name} | {name} | {' | '.join(means)} | {z:.1f} |", flush=True)
    beyond = sum(z > 2 for z in scores)
    print(f"\n{beyond} of {len(scores)} statistics have a z beyond 2; chance would give 5%.")


if __name__ == "__main__":
    main()
