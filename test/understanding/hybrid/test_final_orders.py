"""`barista evaluate` on conversations that are labelled with their final order."""

import json
from pathlib import Path

import pytest

from barista_dialogue.cli.main import main
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.order_cases import read_cases
from barista_dialogue.research.evaluation import final_orders

ROOT = Path(__file__).parents[3]
MENU = ROOT / "test/support/cafe.yaml"
TEA = [{"item": "tea", "options": {"size": "small"}}]
CASES = [
    {"turns": ["a small tea"], "order": [{"item": "Tea", "options": {"Size": ["SMALL"]}}]},
    {"turns": ["a large tea"], "order": TEA},
    {"turns": ["yes"], "order": TEA, "usual": TEA},
    {
        "turns": [
            {"speaker": "barista", "text": "A mocha?"},
            {"speaker": "customer", "text": "hi"},
        ],
        "order": None,
    },
]


def test_only_the_customers_turns_are_heard_and_the_order_must_be_exact(tmp_path, capsys):
    path = tmp_path / "orders.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, CASES)), encoding="utf-8-sig")
    with pytest.raises(SystemExit):
        main(["evaluate", "--model", "rules", "--test", str(path), "--menu", str(MENU), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (round(report["accuracy"]), report["empty"], report["turns"]) == (67, 100, 4)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"turns": ["hi"]}', r":1: order: Field required"),
        ('{"turns": ', r":1: Invalid JSON"),
        ("", "no conversations"),
        ('{"turns": [], "order": [{"item": "soup"}]}', "'soup', which the menu lacks"),
        ('{"turns": [], "order": [{"item": "tea", "options": {"size": "vast"}}]}', "'vast', which"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, line, message):
    (tmp_path / "orders.jsonl").write_text(line)
    with pytest.raises(BaristaError, match=message):
        list(final_orders.play(read_cases(tmp_path / "orders.jsonl"), "rules", MENU))


def test_hybrid_takes_nine_in_ten_hard_conversations():
    cases = read_cases(ROOT / "benchmarks/hard_orders/dev.jsonl")[::3]
    assert final_orders.summary(list(final_orders.play(cases, "hybrid", None))).overall >= 90
