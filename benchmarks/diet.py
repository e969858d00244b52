"""Scores talk of allergies through the conversation: `python benchmarks/diet.py [FILE] [--show]`.

Each line of FILE has a `text` and a `kind`. A `statement` must call the staff, set the alert and
change nothing. A `mixed` one must do the first two and order just its `items`. Any other kind must
call nobody, except that a `question` about an allergen may, without an alert: the shipped menu has
no contents. A wording is right only if it is so after the greeting, an order and the read-back.
The status is 1 if a statement changes an order, or fewer than 95% of them are right.
"""

import argparse
import json
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.english.diet import allergen_in
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import UNDERSTANDERS, build_conversation

DEV = Path(__file__).with_suffix("") / "dev.jsonl"
LEADS = [[], ["a large latte"], ["a large latte", "that's all"]]
FAULTS = ("missed", "changed", "wrong order", "false call")
LEAST_RIGHT = 0.95


def read_wordings(path):
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        rows = [json.loads(line) for line in lines if line.strip()]
        return [(row["kind"], row["text"], sorted(row.get("items", ()))) for row in rows]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BaristaError(
            f"{path} must have a `kind` and a `text` on each line: {error}"
        ) from None


def faults(counter, lead, kind, text, items):
    counter.arrive("stranger")
    for words in lead:
        counter.hear(words)
    visit = counter.conversation.visit
    before = visit.order
    counter.hear(text)
    if kind not in ("statement", "mixed"):
        unknown = kind == "question" and allergen_in(text) and not visit.alert
        if counter.staff_call and not unknown:
            yield "false call"
        return
    if not (counter.staff_call and visit.alert):
        yield "missed"
    if kind == "statement" and visit.order != before:
        yield "changed"
    if kind == "mixed" and not lead and sorted(line.item for line in visit.order) != items:
        yield "wrong order"


def score(model, wordings, show):
    """By kind, each wording's faults."""
    kinds = defaultdict(list)
    with closing(Store("sqlite://")) as store:
        counter = Counter(build_conversation(model, device="cpu"), store)
        for kind, text, items in wordings:
            found = {one for lead in LEADS for one in faults(counter, lead, kind, text, items)}
            kinds[kind].append(found)
            if show and found:
                print(f"{model}, {kind}, {' and '.join(sorted(found))}: {text}", file=sys.stderr)
    return kinds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, default=DEV)
    parser.add_argument("--model", action="append", help="by default, hybrid and rules")
    parser.add_argument("--show", action="store_true", help="print the wordings that went wrong")
    options, holds = parser.parse_args(), True
    wordings = read_wordings(options.file)
    print("| model | kind | wordings | right |", " | ".join(FAULTS), "|")
    print("|---" * (4 + len(FAULTS)) + "|")
    for model in options.model or UNDERSTANDERS:
        for kind, found in score(model, wordings, options.show).items():
            right, counts = found.count(set()), [sum(f in one for one in found) for f in FAULTS]
            print("|", " | ".join(map(str, (model, kind, len(found), right, *counts))), "|")
            if kind == "statement":
                holds &= right >= LEAST_RIGHT * len(found) and "changed" not in set().union(*found)
    return int(not holds)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BaristaError as error:
        sys.exit(f"error: {error}")
