"""Training goes on from a tagger folder of format 1."""

import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("tagger")
CASE = {
    "turns": [
        "two small lattes, one of them decaf",
        "and a brownie",
        "swap the brownie for a croissant",
    ],
    "order": [
        {"item": "latte", "options": {"size": "small"}},
        {"item": "latte", "options": {"size": "small", "caffeine": "decaf"}},
        {"item": "croissant"},
    ],
}


@pytest.fixture
def takes_the_order(printed):
    Path("case.jsonl").write_text(json.dumps(CASE))
    options = ("--test", "case.jsonl", "--menu", "cafe/menu.yaml", "--device", "cpu")
    return lambda model: printed("evaluate", "--model", model, *options)[0]["accuracy"] == 100


def test_given_as_a_model_it_names_the_command_that_migrates_it(barista):
    status, _, error = barista("chat", "--model", RELEASED, "--device", "cpu")
    assert status != 0 and f"barista models retrain --from {RELEASED}" in error


def test_retraining_keeps_what_it_knew_in_the_new_format(barista, takes_the_order, monkeypatch):
    monkeypatch.delenv("BARISTA_DATA", raising=False)
    options = ("--from", RELEASED, "--out", "mine", "--steps", "1", "--device", "cpu")
    status, out, _ = barista("models", "retrain", *options)
    assert status == 0 and "own sentences alone" in out
    assert json.loads(Path("mine/tagger.json").read_text())["version"] == 2
    assert takes_the_order("mine")
