"""ConvAI2's files, the ranking figures and the personalisation metric."""

import itertools
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.convai2 import is_convai2, with_candidates
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.evaluation.metrics import compare
from barista_dialogue.research.evaluation.personalisation import dependent_turns, swap_personas
from barista_dialogue.research.evaluation.ranking import evaluate_ranker, judge, word_f1

CHAT = """\
1 your persona: i love my goats.
2 your persona: i row on sundays.
3 hello\ti love this weather\t\tno|i love this weather
4 any pets ?\ttwo goats\t\tno|two goats
5 how nice\tgoats are clever\t\tno|goats are clever
6 do you row ?\ti do row\t\tno|i do row
1 your persona: i bake.
2 hello\thello\t\tno|hello
"""


@pytest.fixture
def save(tmp_path):
    def write(text):
        (tmp_path / "chat.txt").write_bytes(text.encode())
        return tmp_path / "chat.txt"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CHAT.replace("\n", "\r\n"),
        CHAT.replace("\n", "\t\t\t\n\n").replace("no|", " no | no |"),
        CHAT.replace("no|two goats", "two goats|no").rstrip(),
    ],
)
def test_a_file_is_read_alike_however_it_was_saved(save, text):
    clean = read_dialogues(save(CHAT))
    assert clean[0].turns[1].candidates == ("no", "two goats")
    assert read_dialogues(save(text)) == clean and is_convai2(save(text))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello\tyes\t\tno|never", "the turn's reply and others"),
        ("hello\tyes\t\tyes", "the turn's reply and others"),
        ("hello\tyes\tno|yes", "two more before any candidates"),
        ("hello\t\t\tno|yes", "has no reply"),
    ],
)
def test_a_bad_turn_is_refused_with_its_line(save, line, cause):
    with pytest.raises(BaristaError, match=f"chat.txt:2: .*{cause}"):
        read_dialogues(save(f"1 your persona: i bake.\n2 {line}\n"))


def test_a_file_with_nothing_to_rank_or_swap_is_refused(save):
    with pytest.raises(BaristaError, match="only one reply"):
        evaluate_ranker("unused", save("1 your persona: i bake.\n2 hello\thello\n"))
    with pytest.raises(BaristaError, match="two or more"):
        evaluate_ranker(
            "unused", save("1 your persona: i bake.\n2 hi\ti bake\t\ta|i bake"), swap=True
        )


def test_sampled_candidates_are_twenty_and_always_the_same():
    dialogues = [Dialogue((CorpusTurn("hello", f"reply {number % 40}"),)) for number in range(60)]
    turns = [dialogue.turns[0] for dialogue in with_candidates(dialogues)]
    assert all(len(set(turn.candidates)) == 20 and turn.reply in turn.candidates for turn in turns)
    assert with_candidates(dialogues) == with_candidates(dialogues)


def test_equal_scores_are_worth_chance():
    candidates = tuple("bcdefghijklmnopqrstu")
    figures = judge(CorpusTurn("", "u", candidates=candidates), [0.0] * 20).figures
    assert [figures[key] for key in ("hr@1", "hr@5", "hr@10", "f1")] == [0.05, 0.25, 0.5, 0.05]


@given(st.lists(st.integers(0, 2), min_size=2, max_size=6))
def test_ties_give_the_mean_over_every_way_to_break_them(scores):
    names = tuple("bcdefg"[: len(scores)])
    figures = judge(CorpusTurn("", "b", candidates=names), scores).figures
    ranks = [
        1 + sorted(order, key=lambda number: -scores[number]).index(0)
        for order in itertools.permutations(range(len(scores)))
    ]
    assert figures["mrr"] == pytest.approx(fmean(1 / rank for rank in ranks))
    assert figures["hr@5"] == pytest.approx(fmean(rank <= 5 for rank in ranks))


def test_f1_ignores_case_punctuation_and_articles():
    assert word_f1("The goats, two!", "two goats") == 1
    assert word_f1("two two goats", "two cows") == pytest.approx(0.4)
    assert word_f1("?", "!") == 0


def test_a_turn_depends_on_the_persona_when_it_brings_up_a_word_of_it(save):
    dialogues = read_dialogues(save(CHAT))
    assert list(map(dependent_turns, dialogues)) == [[1], []]
    swapped = swap_personas(dialogues)
    assert [one.facts for one in swapped] == [one.facts for one in dialogues[::-1]]
    assert [turn.reply for turn in swapped[0].turns] == [turn.reply for turn in dialogues[0].turns]


def test_a_gain_is_paired_and_sampled_by_dialogue():
    assert compare([[1, 0], [0]], [[1, 0], [0]]).high == 0
    pair = compare([[1, 1], [1, 1], [0, 0], [0, 0], []], [[0, 0]] * 4 + [[]])
    assert (pair.turns, pair.gain) == (8, 50)
    assert pair.gain - pair.low == pytest.approx(196 * (1 / 12) ** 0.5, abs=1e-3)


def test_the_validation_set_is_read_whole(shared_data):
    dialogues = read_dialogues(next(shared_data("convai2").rglob("valid_self_original.txt")))
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    assert (len(dialogues), len(turns)) == (1000, 7801)
    assert fmean(turn.candidates[-1] == turn.reply for turn in turns) < 0.1
