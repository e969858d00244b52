"""The report's statistics, against published figures and against what was planted."""

import random
from dataclasses import replace
from statistics import fmean

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.study.analysis import analyse
from barista_dialogue.study.design import Condition, Design, Outline, Study
from barista_dialogue.study.effects import Respondent, read_effects
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.inference import cronbach, holm, mean_over_groups, unless_rare
from barista_dialogue.study.measures import Observation
from barista_dialogue.study.power import Repeats
from barista_dialogue.study.questionnaire import ItemType, QuestionnaireItem, scale_scores

# The hours of sleep that ten patients gained from two drugs, in "The Probable Error of a Mean".
# The expected figures are those that R's t.test prints for its data set `sleep`.
SLEEP = {
    "a": [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0],
    "b": [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
}
BETWEEN = Outline(name="", conditions={"a": {}, "b": {}})
WITHIN = Outline(name="", conditions={"a": {}, "b": {}}, design=Design.WITHIN)
ITEMS = tuple(
    QuestionnaireItem(
        name, "q", ItemType.LIKERT, "", points=7, scale="liking", reversed=name == "y"
    )
    for name in "xyz"
)
STUDY = Study("", 0, dict.fromkeys("ab", Condition(True, ErrorRates())), {}, questions=ITEMS)


def visits(who, condition, values, group=None):
    return [
        Observation(who, group or condition, condition, number, {"turns": value})
        for number, value in enumerate(values, 1)
    ]


def rows(outline, people):
    return {row.comparison: row for row in analyse(outline, [v for one in people for v in one])}


def test_welch_s_test_is_as_published_however_many_visits_each_person_made():
    people = [
        visits(f"{arm}{who}", arm, [mean - 1, mean + 1] * (1 + who))
        for arm, means in SLEEP.items()
        for who, mean in enumerate(means)
    ]
    row = rows(BETWEEN, people)["b - a"]
    assert (row.estimate, row.low, row.high) == pytest.approx((1.58, -0.2054832, 3.3654832))
    assert (row.t, row.df, row.p) == pytest.approx((1.8608, 17.776, 0.07939), rel=1e-4)
    assert (row.participants, round(row.effect_size, 2)) == (20, 0.80)


def test_the_paired_test_is_as_published():
    found = mean_over_groups({"": [b - a for a, b in zip(*SLEEP.values(), strict=True)]})
    assert (found.low, found.high) == pytest.approx((0.7001142, 2.4598858))
    assert (found.t, found.df, found.p) == pytest.approx((4.0621, 9, 0.002833), rel=1e-4)


def test_within_subjects_it_takes_enough_people_whose_conditions_differ():
    def p(gaps):
        return unless_rare(mean_over_groups({"": gaps}), 1).p

    assert p([1] * 5 + [0] * 15) is None
    assert p([1] * 6 + [0] * 14) < 0.05 and p([1, 2, 3, 2, 1]) < 0.05


def test_practice_cancels_in_a_crossover_with_unequal_orders():
    def crossover(practice):
        people = []
        for who, values in enumerate(zip(*SLEEP.values(), strict=True)):
            order, own = "ab" if who < 7 else "ba", dict(zip("ab", values, strict=True))
            people += [
                [
                    Observation(
                        str(who), " > ".join(order), arm, n, {"turns": own[arm] + practice * n}
                    )
                ]
                for n, arm in enumerate(order, 1)
            ]
        row = rows(WITHIN, people)["b - a"]
        return row.estimate, row.low, row.p, row.df

    assert crossover(-30) == pytest.approx(crossover(0))
    assert crossover(0)[::3] == pytest.approx(((9.0 / 7 + 6.8 / 3) / 2, 8))


def test_a_trend_is_each_person_s_own_slope_so_that_dropping_out_makes_none():
    people = [
        visits(f"{arm}{who}", arm, [10 * who + (slope + who % 2) * n for n in range(2 + who)])
        for arm, slope in (("a", -0.5), ("b", -2.5))
        for who in range(6)
    ]
    found = rows(BETWEEN, people)
    names = ("trend in a", "trend in b", "trend: b - a")
    assert [found[name].estimate for name in names] == pytest.approx([0, -2, -2])
    assert found["trend in b"].p == pytest.approx(2 * found["trend in b"].p_uncorrected)


def test_too_few_people_or_no_spread_get_a_note():
    def row(size, value):
        people = [visits(f"{arm}{n}", arm, [value(n)] * 50) for arm in "ab" for n in range(size)]
        return rows(BETWEEN, people)["b - a"]

    few, flat = row(4, float), row(9, lambda _: 0.1)
    assert (few.estimate, few.low, few.p) == (None, None, None) and "too few" in few.note
    assert (flat.estimate, flat.low, flat.p) == (0, None, None) and "same value" in flat.note


@pytest.mark.parametrize(("arms", "needed"), [("ab", 6), ("abcd", 8)])
def test_an_event_that_too_few_people_had_gets_a_note(arms, needed):
    def row(some):
        outline = Outline(name="", conditions={arm: {} for arm in arms})
        had = {(arm, n): arm == "b" and n < some for arm in arms for n in range(20)}
        return rows(outline, [visits(str(who), who[0], [had[who]]) for who in had])["b - a"]

    rare = row(needed - 1)  # Welch's test would give p < 0.05.
    assert (rare.estimate, rare.low, rare.p) == (None, None, None) and "differ" in rare.note
    assert row(needed).p < 0.05


def test_holm_s_correction_and_alpha():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == pytest.approx([0.09, None, 0.04, 0.09, 0.9])
    # Two items with one variance and a correlation of 0.8 have 2r / (1 + r).
    found = cronbach([(1, 2), (2, 1), (3, 4), (4, 3), (5, 5)])
    assert found.estimate == pytest.approx(1.6 / 1.8)
    assert (found.low, found.high) == pytest.approx((1 - 9.6045 / 9, 1 - 1 / 9.6045 / 9), abs=1e-4)


def test_a_scale_needs_half_its_items_and_turns_the_reversed_ones():
    assert [item.score(2) for item in ITEMS] == [2, 6, 2]
    assert scale_scores(ITEMS, {"x": 2, "y": 5}) == {"liking": 3.5}
    assert scale_scores(ITEMS, {"x": 2}) == {}


@pytest.mark.parametrize("amount", [0, 1, -2.5])
def test_a_planted_effect_moves_the_mean_by_just_that(amount):
    effects, rng = read_effects(STUDY, [f"b:liking={amount}"]), random.Random(1)
    given = (Respondent(effects, rng).answers(ITEMS, "b") for _ in range(4000))
    scores = [item.score(int(value)) for answers in given for item, value in answers]
    assert fmean(scores) == pytest.approx(4 + amount, abs=0.06)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("liking=1", "like CONDITION"),
        ("b:liking=0,5", "like CONDITION"),
        ("c:liking=1", "no condition 'c'"),
        ("b:likeing=1", "did you mean 'liking'"),
        ("b:liking=inf", "at most 3"),
    ],
)
def test_a_mistake_in_an_effect_is_explained(written, cause):
    with pytest.raises(BaristaError, match=cause):
        read_effects(STUDY, [written])


def test_power_agrees_with_the_textbook_and_is_higher_within_subjects():
    def power(study, participants):
        rng, seconds = random.Random(2), lambda: {"placed": 1, "duration_s": mean + rng.gauss(0, 1)}
        rehearsed = []
        for who in range(2000):
            mean = rng.gauss(60, 10)
            rehearsed += [Observation(str(who), "a", "a", n, seconds()) for n in (1, 2)]
        repeats = Repeats(replace(study, questions=()), rehearsed, {("b", "duration_s"): 8})
        [row] = repeats.power(participants, 150)
        return row.power

    # 26 people in each arm give 80% for an effect of 0.8 standard deviations.
    assert power(STUDY, 52) == pytest.approx(0.8, abs=0.09)
    assert power(replace(STUDY, design=Design.WITHIN), 8) == 1
