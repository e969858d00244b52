"""How often the report's tests find an effect that is not there, and cover one that is.

The studies are drawn from one rehearsal, as `barista study simulate --power` draws them.
"""

import argparse
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.study.analysis import DIFFERENCE, analyse, compare
from barista_dialogue.study.design import Condition, Design, Study
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.observations import StudyData
from barista_dialogue.study.power import SIGNIFICANCE, Repeats
from barista_dialogue.study.simulation import simulate
from barista_dialogue.study.study_file import load_study, numbered_codes
from barista_dialogue.study.tables import tabulate

EXAMPLE = Path(__file__).parents[1] / "examples/first-study/study.yaml"
PLANTED = {("b", "liking"): 0.8, ("b", "duration_s"): 10.0}


def study(arms, participants, design=Design.BETWEEN):
    """The example's questionnaire after every visit, in conditions that are all the same."""
    questions = tuple(replace(one, after_visits=()) for one in load_study(EXAMPLE).questions)
    conditions = dict.fromkeys(arms, Condition(True, ErrorRates()))
    codes = {code.lower(): code for code in numbered_codes(participants)}
    return Study("Benchmark", 1, conditions, codes, (), design, 3, questions)


def rehearse(design, days):
    with tempfile.TemporaryDirectory() as folder:
        simulate(design, days, "rules", None, Path(folder, "bag"), {})
        recordings = Recordings([Path(folder, "bag")], print)
        return StudyData(recordings, tabulate(recordings.visits())).observations()


def rows_of(design, visits, effects):
    planted = [row for _, measure in effects for row in compare(design.outline, visits, measure)]
    return planted or analyse(design.outline, visits)


def show(title, tables, effects):
    """A study is a false positive for a measure if any pair of its conditions has p < 0.05."""
    positive, covered, trends = defaultdict(list), defaultdict(list), defaultdict(list)
    for rows in tables:
        lowest = defaultdict(list)
        for row in (row for row in rows if row.p is not None):
            planted = effects.get(("b", row.measure))
            if row.kind == DIFFERENCE and not planted:
                lowest[row.measure].append(row.p)
            elif row.comparison == "b - a":
                covered[row.measure].append(row.low <= planted <= row.high)
            elif row.comparison == "trend: b - a" and not effects:
                trends[row.measure].append(row.p_uncorrected < SIGNIFICANCE)
        for measure, values in lowest.items():
            positive[measure].append(min(values) < SIGNIFICANCE)
    print(title)
    for name, counts in (("p < 0.05", positive), ("covered", covered), ("trend", trends)):
        shares = (f"{one} {fmean(hits):.1%} of {len(hits)}" for one, hits in counts.items())
        if counts:
            print(f"  {name}: {', '.join(shares)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=200)
    arguments = parser.parse_args()
    numbers = range(arguments.studies)
    rehearsed = rehearse(study("a", 120), 6)
    for arms, people, kind in (
        ("ab", 40, Design.BETWEEN),
        ("abcd", 60, Design.BETWEEN),
        ("ab", 20, Design.WITHIN),
    ):
        design = study(arms, people, kind)
        for effects in ({}, PLANTED):
            repeats = Repeats(design, rehearsed, effects)
            tables = (rows_of(design, repeats.study(people, one), effects) for one in numbers)
            title = f"{kind.value}, {len(arms)} conditions, {people} people"
            show(title + ", planted" * bool(effects), tables, effects)


if __name__ == "__main__":
    main()
