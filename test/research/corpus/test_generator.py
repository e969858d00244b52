"""Generated data sets have the official layout, and the rates that were asked for."""

import csv
import os
import re
import subprocess
import sys
from collections import Counter

import pytest

from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.english.customer_phrases import Speech
from barista_dialogue.research.corpus.generator import Recipe, generate, write_corpus
from barista_dialogue.research.corpus.grammar import OFFERS
from barista_dialogue.research.corpus.labels import Labeller
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.reader import read_candidates, read_replies
from barista_dialogue.research.corpus.tasks import SPLITS, TASKS, Size, find_tasks
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.simulated_customer import Habits

MENU = datasets_menu()


def splits(task, size=100, **choices):
    recipe = Recipe(MENU, Size(size), **choices)
    return {split: list(dialogues) for split, dialogues in generate(TASKS[task], recipe)}


def labelled(dialogues):
    return Labeller(dialogues, MENU).training


def test_a_seed_gives_the_same_bytes_in_another_process(tmp_path):
    def written(seed, hashing):
        out = tmp_path / f"{seed}-{hashing}"
        command = f"generate --task pb8 --size 30 --wordings 3 --seed {seed} --out".split()
        subprocess.run(
            [sys.executable, "-m", "barista_dialogue.cli", *command, out],
            env=os.environ | {"PYTHONHASHSEED": hashing},
            check=True,
        )
        return [file.read_bytes() for file in sorted(out.rglob("*.txt"))]

    first = written(1, "1")
    assert len(first) == 5
    assert first == written(1, "2")
    assert first != written(2, "1")


@pytest.mark.parametrize(
    ("task", "size", "lengths"),
    [
        ("B7", 40, [40, 40, 40, 40]),
        ("PB0", 40, [40, 40, 40, 40]),
        ("PB8", 40, [40, 40, 40, 20]),
        ("PB0", None, [200, 200, 200, 200]),
        ("PBPI1", None, [300, 300, 300, 200]),
    ],
)
def test_splits_have_the_official_proportions(task, size, lengths):
    assert list(map(len, splits(task, size).values())) == lengths


def test_rates_are_those_asked_for():
    habits = Habits(snack=0.2, change=0.7, second_change=0.3, decline=0.6)
    recipe = Recipe(
        MENU, Size(2500), customers=500, habits=habits, errors=ErrorRates(0.7, 0.4, 0.2)
    )
    dialogues = list(next(generate(TASKS["PB8"], recipe))[1])
    seen, enrolled = {}, set()
    for dialogue, labels in zip(dialogues, labelled(dialogues), strict=True):
        moves, person, face = Counter(x.move for x in labels), dialogue.identity, dialogue.facts[0]
        events = [("identified", face.recognition.id == person.id)] * (person.id in enrolled)
        events += [("false alarm", face.recognition.known)] * (person.id not in enrolled)
        enrolled.add(person.id)
        if moves[Move.READ_BACK]:
            changes = moves[Move.READ_BACK_CHANGE]
            events += [("snack", "snack" in labels[-1].slots), ("change", changes > 0)]
            events += [("second change", changes > 1)] * (changes > 0)
        for move in (label.move for label in labels if label.previous in OFFERS):
            if move is not Move.APOLOGISE_ASK_NAME:
                events.append(("recall", move is Move.ASK_ORDER_AFRESH))
            if move in (Move.PICK_UP, Move.ASK_OPTION):
                events.append(("decline", move is Move.ASK_OPTION))
        for name, happened in events:
            seen.setdefault(name, []).append(happened)
    wanted = {"identified": 0.7, "false alarm": 0.4, "recall": 0.2, "decline": 0.6}
    wanted |= {"snack": 0.2, "change": 0.7, "second change": 0.3}
    rates = {name: sum(events) / len(events) for name, events in seen.items()}
    assert rates == pytest.approx(wanted, abs=0.045)


def test_oov_customers_and_items_are_new():
    made = splits("PB8")
    names, items = {}, {}
    for split in ("trn", "tst", "tst-OOV"):
        names[split] = {dialogue.identity.name for dialogue in made[split]}
        items[split] = {x for labels in labelled(made[split]) for x in labels[-1].slots.values()}
    assert names["trn"] < names["tst"]
    assert not names["tst-OOV"] & names["tst"]
    assert not items["tst-OOV"] & (items["trn"] | items["tst"])


def test_pbpi_differs_from_pb_only_in_its_recognition_lines():
    plain, informed = splits("PB8", 30)["tst"], splits("PBPI8", 30)["tst"]
    for one, other in zip(plain, informed, strict=True):
        assert [(t.customer, t.reply) for t in one.turns] == [
            (t.customer, t.reply) for t in other.turns
        ]
        assert bool(other.identity.usual) == other.identity.known and not one.identity.usual


@pytest.mark.parametrize("wordings", [1, 3])
def test_the_robot_has_as_many_wordings_as_asked_for(wordings):
    assert len({d.turns[0].reply for d in splits("B1", wordings=wordings)["trn"]}) == wordings


def test_candidates_pool_every_task_and_nothing_is_overwritten(tmp_path):
    recipe = Recipe(MENU, Size(10))
    *first, _ = write_corpus([TASKS["B1"]], recipe, tmp_path)
    *second, candidates = write_corpus([TASKS["B7"]], recipe, tmp_path)
    assert set(read_candidates(candidates)) == set().union(*map(read_replies, first + second))
    with pytest.raises(BaristaError, match="add --force"):
        list(write_corpus([TASKS["B1"]], recipe, tmp_path))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Size.parse("0"), "not a size"),
        (lambda: Size.parse("2000k"), "1,000,000"),
        (lambda: find_tasks("B8"), "no task 'B8'"),
        (lambda: Habits(snack=float("nan")), "snack rate must be from 0 to 1"),
        (lambda: Recipe(MENU, oov_share=1), "OOV share"),
    ],
)
def test_a_bad_choice_is_refused(make, message):
    with pytest.raises(BaristaError, match=message):
        make()


def test_files_lie_where_the_official_ones_do(shared_data):
    data = shared_data("barista-datasets") / "data"
    files = [task.file(data, Size(1000), split) for task in TASKS.values() for split in SPLITS]
    assert [file for file in files if not file.is_file()] == []


def test_no_phrase_is_the_data_sets(shared_data):
    def words(text):
        return tuple(re.findall(r"\w+", re.sub(r"(\[\w+\] ?)+|\{\w+\}", " slot ", text).lower()))

    official = set()
    for file in shared_data("barista-datasets").glob("data/templates/*.csv"):
        rows = csv.reader(file.read_text(encoding="utf-8").splitlines())
        official |= {words(phrase) for row in rows for phrase in row[2:]}
    ours = {words(phrase) for speech in Speech for phrase in speech.value}
    ours |= {words(turn.reply) for d in splits("PB8", wordings=3)["trn"] for turn in d.turns}
    assert len(official) > 200
    assert not ours & official
