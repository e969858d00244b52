"""Compares a study's conditions. Each participant's visits become one number before any test."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, linear_regression

from barista_dialogue.study import inference
from barista_dialogue.study.design import Design, Outline
from barista_dialogue.study.inference import Estimate
from barista_dialogue.study.measures import MEASURES, Observation
from barista_dialogue.study.questionnaire import scales_of

DIFFERENCE, TREND, RELIABILITY = "difference", "trend", "reliability"
_Person = list[Observation]
_Named = Iterator[tuple[str, Estimate]]


@dataclass
class StatisticsRow:
    measure: str
    comparison: str
    estimate: float | None
    low: float | None
    high: float | None
    p: float | None
    """Corrected for the measure's other rows of this kind."""
    kind: str
    effect_size: float | None
    participants: int
    t: float | None
    df: float | None
    p_uncorrected: float | None
    p_all_measures: float | None
    """Corrected for every row of this kind."""
    note: str


def analyse(outline: Outline, observations: Sequence[Observation]) -> list[StatisticsRow]:
    scales = scales_of(outline.questions)
    found = {one for observation in observations for one in observation.values}
    measures = [one for one in (*scales, *MEASURES) if one in found or one in scales]
    differences = [row for one in measures for row in compare(outline, observations, one)]
    trends = [
        row
        for one in measures
        for row in _rows(one, TREND, _trends(outline, _people(observations, one), one))
    ]
    for rows in (differences, trends):
        for row, p in zip(rows, inference.holm([row.p_uncorrected for row in rows]), strict=True):
            row.p_all_measures = p
    alphas = [
        row
        for scale, items in scales.items()
        if len(items) > 1
        for row in _rows(scale, RELIABILITY, _alpha(observations, [one.name for one in items]))
    ]
    return [*differences, *trends, *alphas]


def compare(
    outline: Outline, observations: Iterable[Observation], measure: str
) -> list[StatisticsRow]:
    """Each pair of conditions: the later one of the study file, less the earlier."""
    return _rows(measure, DIFFERENCE, _pairs(outline, _people(observations, measure), measure))


def comparisons(outline: Outline) -> dict[str, tuple[str, str]]:
    return {f"{two} - {one}": (one, two) for one, two in combinations(outline.conditions, 2)}


def method(outline: Outline) -> str:
    """In words that a paper could use."""
    if outline.design is Design.WITHIN:
        test = (
            "with a crossover t-test on each participant's difference, in which every order of "
            "conditions has the same weight, and the effect size is that difference in standard "
            "deviations of the differences"
        )
    else:
        test = "with Welch's t-test, and the effect size is Hedges' g"
    return (
        "The participant is the unit of analysis: each measure was averaged over a participant's "
        f"visits in a condition. Conditions were compared in pairs {test}. A trend is the mean of "
        "the participants' own least-squares slopes over their visit numbers, with a t-test. Tests "
        "are two-sided, and p is corrected by Holm's method among the comparisons of one measure. "
        f"The {inference.LEVEL:.0%} confidence intervals are not corrected. Cronbach's alpha is "
        "from each participant's first complete answers."
    )


def _people(observations: Iterable[Observation], measure: str) -> list[_Person]:
    people = defaultdict(list)
    for observation in observations:
        if measure in observation.values:
            people[observation.participant].append(observation)
    return list(people.values())


def _pairs(outline: Outline, people: Sequence[_Person], measure: str) -> _Named:
    means = [(visits[0].group, _means(visits, measure)) for visits in people]
    for name, (first, second) in comparisons(outline).items():
        if outline.design is Design.WITHIN:
            both = [(group, own) for group, own in means if first in own and second in own]
            gaps = [(group, own[second] - own[first]) for group, own in both]
            yield name, inference.mean_over_groups(_by_group(outline, gaps))
        else:
            sides = ([own[side] for _, own in means if side in own] for side in (first, second))
            yield name, inference.difference(*sides)


def _means(visits: _Person, measure: str) -> dict[str, float]:
    values = defaultdict(list)
    for visit in visits:
        values[visit.condition].append(visit.values[measure])
    return {condition: fmean(own) for condition, own in values.items()}


def _trends(outline: Outline, people: Sequence[_Person], measure: str) -> _Named:
    """Within subjects there is one, in which the conditions cancel over the orders."""
    regulars = (visits for visits in people if len(visits) > 1)
    slopes = _by_group(outline, ((one[0].group, _slope(one, measure)) for one in regulars))
    if not any(slopes.values()):  # Nobody was measured twice.
        return
    if outline.design is Design.WITHIN:
        yield "trend", inference.mean_over_groups(slopes)
        return
    for name, own in slopes.items():
        yield f"trend in {name}", inference.mean_over_groups({name: own})
    for name, (first, second) in comparisons(outline).items():
        yield f"trend: {name}", inference.difference(slopes[first], slopes[second])


def _slope(visits: _Person, measure: str) -> float:
    numbers, values = [one.number for one in visits], [one.values[measure] for one in visits]
    return linear_regression(numbers, values).slope


def _by_group(outline: Outline, values: Iterable[tuple[str, float]]) -> dict[str, list[float]]:
    groups: dict[str, list[float]] = {name: [] for name in outline.groups}
    for group, value in values:
        groups[group].append(value)
    return groups


def _alpha(observations: Iterable[Observation], items: Sequence[str]) -> _Named:
    first: dict[str, list[int]] = {}
    for one in observations:
        if all(item in one.scores for item in items):
            first.setdefault(one.participant, [one.scores[item] for item in items])
    yield "Cronbach's alpha", inference.cronbach(list(first.values()))


def _rows(measure: str, kind: str, named: _Named) -> list[StatisticsRow]:
    every = list(named)
    found = [(name, inference.unless_rare(one, len(every))) for name, one in every]
    corrected = inference.holm([one.p for _, one in found])
    return [
        StatisticsRow(
            *(measure, comparison, one.estimate, one.low, one.high, p, kind, one.effect_size),
            *(one.participants, one.t, one.df, one.p, None, one.note),
        )
        for (comparison, one), p in zip(found, corrected, strict=True)
    ]
