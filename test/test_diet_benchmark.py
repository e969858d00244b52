"""The diet benchmark counts each kind of fault."""

import json
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[1] / "benchmarks" / "diet.py"
WORDINGS = [
    {"kind": "statement", "text": "I'm allergic to soy milk"},
    {"kind": "statement", "text": "and a croissant"},
    {"kind": "mixed", "text": "A small mocha. I'm allergic to nuts.", "items": ["latte"]},
    {"kind": "preference", "text": "I'm allergic to nuts"},
]


def test_mislabelled_wordings_show_as_faults(tmp_path):
    (file := tmp_path / "wordings.jsonl").write_text("\n".join(map(json.dumps, WORDINGS)))
    command = [sys.executable, BENCHMARK, file, "--model", "rules"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.stdout.splitlines()[2:] == [
        "| rules | statement | 2 | 1 | 1 | 1 | 0 | 0 |",
        "| rules | mixed | 1 | 0 | 0 | 0 | 1 | 0 |",
        "| rules | preference | 1 | 0 | 0 | 0 | 0 | 1 |",
    ]
    assert run.returncode == 1
