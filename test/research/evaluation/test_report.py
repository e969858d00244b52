"""`barista report`: means, intervals and published figures."""

import csv

import pytest

from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue
from barista_dialogue.research.evaluation.metrics import Score, score
from barista_dialogue.research.evaluation.results import (
    Measure,
    Result,
    Training,
    Variant,
    write_result,
)
from barista_dialogue.research.evaluation.summary import half_width


def save(folder, model, seed, accuracy, memory=None):
    measured = Score(
        accuracy=accuracy, standard_error=0.5, turns=10, correct=7, dialogues=2, memory=memory
    )
    result = Result(
        variant=Variant(model=model),
        task="PB8",
        size="Task1k",
        seed=seed,
        inputs={},
        machine="",
        training=Training(epochs=5, best_epoch=4, seconds=60, hops=2),
        measures=[Measure(split="tst", score=measured, reply_ms=1, reply_ms_p95=2)],
    )
    write_result(folder, result)


def rows_of(folder):
    return list(csv.DictReader((folder / "results.csv").read_text().splitlines()))


def test_the_standard_error_samples_dialogues_not_turns():
    dialogues = [Dialogue((CorpusTurn("", "a"),) * 10)] * 2
    assert score(dialogues, [["a"] * 10, ["b"] * 10], None).standard_error == 50
    assert score(dialogues, [["a", "b"] * 5] * 2, None).standard_error == 0


def test_an_interval_covers_dialogues_and_seeds():
    assert half_width([70], [1]) == pytest.approx(1.96)
    assert half_width([69, 70, 71], [0, 0, 0]) == pytest.approx(2.484, abs=0.001)
    assert half_width([70] * 30, [1] * 30) == pytest.approx(1.96)


def test_seeds_are_averaged_and_set_beside_the_paper(tmp_path, barista):
    for seed, accuracy in enumerate((69, 70, 71)):
        save(tmp_path / "runs" / str(seed), "memn2n", seed, accuracy)
    save(tmp_path / "runs" / "baseline", "previous_act", 0, 60, "online")
    assert barista("report", tmp_path / "runs", "--out", tmp_path, "--no-plots")[0] == 0
    raw, _, grounded = (tmp_path / "report.md").read_text().partition("of grounded networks")
    assert "| PB8 | memn2n | none | 3 | 70.00 | 67.33 to 72.67 | 71.81 | 71.81 | - |" in raw
    assert "previous_act" in grounded and "previous_act" not in raw
    assert [row["accuracy"] for row in rows_of(tmp_path)] == ["70.0", "60.0"]


def test_a_name_stays_text_in_tables_and_plots(tmp_path, barista):
    pytest.importorskip("matplotlib")
    save(tmp_path / "runs", r"=SUM(1)|<b>$\x$", 0, 70)
    assert barista("report", tmp_path / "runs", "--out", tmp_path)[0] == 0
    assert rows_of(tmp_path)[0]["model"].startswith("'=SUM")
    page = (tmp_path / "report.md").read_text()
    assert r"=SUM(1)\|\<b\>" in page
    for kind in ("accuracy", "errors", "times"):
        assert f"({kind}-Task1k-tst.png)" in page
        assert (tmp_path / f"{kind}-Task1k-tst.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "is damaged"), ('{"version": 2}', "is version 2"), ("{}", "is not a run's result")],
)
def test_a_damaged_result_is_named(tmp_path, barista, text, message):
    (tmp_path / "result.json").write_text(text)
    status, _, error = barista("report", tmp_path, "--out", tmp_path)
    assert status == 1 and f"result.json {message}" in error


def test_a_run_is_never_counted_twice(tmp_path, barista):
    save(tmp_path / "one", "memn2n", 0, 70)
    assert barista("report", tmp_path, tmp_path / "one", "--out", tmp_path, "--no-plots")[0] == 0
    assert rows_of(tmp_path)[0]["seeds"] == "1"
    save(tmp_path / "other", "memn2n", 0, 72)
    assert "are the same run" in barista("report", tmp_path, "--out", tmp_path)[2]
