"""The speed benchmark still runs. What it measures is not judged here."""

import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[1] / "benchmarks" / "speed"


def test_it_fills_today_s_tables_and_says_what_it_could_not_measure():
    command = [sys.executable, BENCHMARK, "--quick", "memory", "rasa"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    heading, _, look_up, storing, _, note = run.stdout.splitlines()
    assert heading.count("|") == look_up.count("|") == storing.count("|")
    assert look_up.startswith("| A look-up with 1,000 customers and 10,000 orders |")
    assert note.startswith("`rasa` was not measured: --rasa must name")
    assert run.returncode == 1
