"""A user's network, from a folder outside the package: docs/tutorials/own-model.md, followed."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from bags import record

ROOT = Path(__file__).parents[3]
TUTORIAL = (ROOT / "docs/tutorials/own-model.md").read_text(encoding="utf-8")
OWN = "own_network:LastTurns@my-model"
BROKEN = """
from barista_dialogue.research.networks.base import Ranker
from own_network import LastTurns

class Unfinished(Ranker): ...
class Unset(LastTurns): defaults = None
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples/keywords.py", tmp_path / "own_interpreter.py")
    shutil.copy(ROOT / "examples/last_turns.py", tmp_path / "own_network.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for module in ("own_interpreter", "own_network", "own_broken"):
        sys.modules.pop(module, None)


def test_the_tutorial_s_commands_run(folder, barista):
    visits = (ROOT / "benchmarks/visits/museum.jsonl").read_text().splitlines()[:4]
    (folder / "museum.jsonl").write_text("\n".join(visits))
    shutil.copy(ROOT / "benchmarks/visits/museum.yaml", folder)
    script = TUTORIAL.replace("$T", re.search(r"(?m)^T=(.*)", TUTORIAL)[1])
    script = script.replace("$BARISTA/benchmarks/visits/", "")
    commands = [shlex.split(line) for line in re.findall(r"(?m)^barista (?!chat|up)(.*)", script)]
    assert [one[0] for one in commands] == ["evaluate", "generate", "train", "train", "evaluate"]
    printed = [barista(*one, *["--json"] * (one[0] == "evaluate")) for one in commands]
    assert [status for status, *_ in printed] == [0] * 5, printed
    on_visits, on_task = (json.loads(printed[place][1])["against"] for place in (0, -1))
    assert on_visits["pairs"] == 4 and on_task["low"] > 5

    bag = record(
        folder / "bag",
        ("7", "hello | a small tea | no | yes | my name is Robin Vale"),
        model=OWN,
    )
    del sys.modules["own_network"]
    for model, advice in (
        ("my-model", f"give the model as {OWN}"),
        ("own_interpreter:Keywords@my-model", f"give the model as {OWN}"),
        ("own_network:LastTurns@baseline", "give the folder alone"),
    ):
        status, _, errors = barista("replay", bag, "--model", model)
        assert status == 1 and advice in errors
    assert "is not run" in json.loads(barista("replay", bag, "--json")[1])["warnings"][0]
    assert barista("replay", bag, "--model", "rules")[0] == 0 and "own_network" not in sys.modules
    summary = json.loads(barista("replay", bag, "--json", "--model", OWN)[1])
    assert (summary["turns"], summary["changed"], summary["orders"]) == (5, 0, 1)


def test_it_is_a_row_of_a_sweep(folder, barista):
    from barista_dialogue.research.evaluation.sweep_file import read_sweep

    model = "{model: 'own_network:LastTurns', settings: {dimension: [8, 16], epochs: 1}}"
    grid = f"data: .\ntasks: B1\nsizes: [10]\nseeds: [0, 1]\nmodels: [{model}]\n"
    (folder / "grid.yaml").write_text(grid)
    runs = read_sweep(folder / "grid.yaml")
    assert len({run.folder for run in runs}) == 4
    assert barista("generate", "--out", ".", "--task", "B1", "--size", 10)[0] == 0
    assert runs[0].execute().measures[0].score.dialogues == 10


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("own_absent:Net", "No module named 'own_absent'"),
        ("own_interpreter:Keywords", "no subclass of Network"),
        ("own_broken:Unfinished", "must implement embed, loss, queries"),
        ("own_broken:Unset", "needs `defaults`"),
        ("own_network:LastTurns", "has no paper preset"),
    ],
)
def test_a_class_that_cannot_be_trained_gets_one_line(folder, barista, tiny, model, cause):
    (folder / "own_broken.py").write_text(BROKEN)
    options = ("--train", tiny, "--out", "out", "--preset", "paper")
    status, _, errors = barista("train", "--model", model, *options)
    assert status == 1 and cause in errors and len(errors.splitlines()) == 1
