"""`barista evaluate` on whole visits: what is clean, and each way not to be."""

import json
from pathlib import Path

import pytest

from barista_dialogue.cli.main import main
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.visit_scripts import read_visits
from barista_dialogue.research.evaluation import whole_visits

MENU = Path(__file__).parents[2] / "support/cafe.yaml"
TEA = [{"item": "tea", "with": ["small"]}]
VISIT = {"kind": "plain", "turns": ["a small tea"], "order": TEA}
REGULAR = {"regular": "Robin Vale", "before": [{"turns": ["a small tea"], "order": TEA}]}


def written(tmp_path, *visits):
    path = tmp_path / "visits.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, visits)), encoding="utf-8-sig")
    return path


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, ""),
        ({"turns": ["a tea"], "unsaid": ["size"]}, ""),
        ({"order": [{"item": ["latte", "tea"], "with": ["small", "whole milk"]}]}, ""),
        ({"turns": ["hello"], "order": []}, ""),
        (REGULAR | {"turns": ["yes"], "usual": TEA, "name": "Robin Vale"}, ""),
        ({"turns": ["a small tea", {"say": "a brownie", "if": "name"}]}, ""),
        ({"turns": ["a tea"]}, "needlessly asked for size"),
        ({"turns": ["a large tea"]}, "wrong order"),
        ({"turns": ["two small teas"]}, "wrong order"),
        ({"order": [TEA[0] | {"note": "hot"}]}, "wrong order"),
        ({"total": "99.00"}, "wrong total"),
        ({"order_options": {"service": "take away"}}, "wrong option of the whole order"),
        ({"turns": [{"say": "a small tea", "mentions": ["mocha"]}]}, "the reply lacks mocha"),
        ({"turns": [{"say": "a small tea", "avoids": ["TEA"]}]}, "the reply has TEA"),
        ({"turns": [{"say": "a small tea", "staff": True}]}, "staff not called"),
        ({"turns": ["a small tea", "I'm allergic to nuts"]}, "staff called"),
        (
            {"turns": ["a small tea", {"say": "yes", "at": "confirmation", "stays": True}]},
            "changed or confirmed by an aside",
        ),
        ({"turns": ["a small tea", {"say": "yes", "at": "consent"}]}, "remembered without consent"),
        (REGULAR | {"turns": ["yes"], "usual": []}, "the wrong usual is offered next time"),
    ],
)
def test_a_visit_is_clean_or_has_its_fault_named(tmp_path, change, fault):
    [result] = whole_visits.play(read_visits(written(tmp_path, VISIT | change)), "rules", MENU)
    assert result.fault == fault, result.transcript


def test_the_command_reports_by_kind_and_writes_the_transcripts(tmp_path, capsys):
    (tmp_path / "own.yaml").write_bytes(MENU.read_bytes())
    own = VISIT | {"menu": "own.yaml"}
    path = written(tmp_path, own, own | {"id": "big", "kind": "odd", "turns": ["a large tea"]})
    told = tmp_path / "told.txt"
    with pytest.raises(SystemExit):
        main(["evaluate", "--model=rules", f"--test={path}", f"--predictions={told}", "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "model": "rules",
        "clean": 50,
        "visits": 2,
        "kinds": {"odd": 0, "plain": 100},
        "faults": {"big": "wrong order"},
    }
    assert "big: wrong order" in told.read_text() and "customer: a large tea" in told.read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"oder": []}, ":3: oder: Extra inputs"),
        ({"turns": [{"say": "hi", "at": "lunch"}]}, ":3: turns: 0: at: Input should be"),
        ({"order": [{"item": "soup"}]}, "'soup', which the menu lacks"),
        ({"order": [{"item": "tea", "with": ["vast"]}]}, "'vast', which the menu lacks"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, change, message):
    with pytest.raises(BaristaError, match=message):
        list(
            whole_visits.play(read_visits(written(tmp_path, VISIT, VISIT | change)), "rules", MENU)
        )
