"""The labels file, its scores, and the corpus that a bag gives."""

import csv
from types import SimpleNamespace

import pytest
from bags import MENU_FILE, table

from barista_dialogue.bags.labels import read_order
from barista_dialogue.domain.order import Line, describe_order
from barista_dialogue.files.menu import load_menu
from barista_dialogue.research.corpus.reader import find_candidates, read_candidates, read_dialogues

FILLED = {
    0: {"right_person": "nobody", "right_reply": "same"},
    1: {"right_words": "A large soy latte and two croissants!", "right_reply": "wrong"},
    2: {"right_words": "Same"},
    5: {"right_order": "2 Croissants; latte (soy, large)"},
    6: {"right_person": "Imke Dunmore"},
    8: {"right_reply": "That's two small teas, £4.50 in all. Shall I place it?"},
    12: {"right_order": "2 x tea (large)"},
    13: {"right_person": "robin vale"},
    20: {"right_order": "nothing"},
}
SCORES = {
    "word_error_rate": (2, 8),
    "recognition": (2, 3),
    "recorded_replies": (1, 3),
    "replayed_replies": (1, 3),
    "recorded_orders": (2, 3),
    "replayed_orders": (2, 3),
}


@pytest.fixture
def labels(day, barista, tmp_path):
    """Fills the blank file in, and saves it."""
    file = tmp_path / "labels.csv"
    assert barista("bag", "labels", day, "--out", file)[0] == 0
    rows = table(file)

    def save(filled=FILLED, above="", header=str, **dialect):
        with file.open("w", encoding="utf-8", newline="") as stream:
            stream.write(above)
            writer = csv.writer(stream, **dialect)
            writer.writerow(map(header, rows[0]))
            writer.writerows((row | filled.get(at, {})).values() for at, row in enumerate(rows))
            writer.writerow([""] * 10)
        return file

    return save


def counts(result):
    return {name: (one["count"], one["of"]) for name, one in result["scores"].items()}


@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"delimiter": ";", "above": "\ufeffsep=;\r\n"},
        {"delimiter": "\t", "lineterminator": "\r", "above": "Monday\r\r"},
        {"quoting": csv.QUOTE_ALL, "header": lambda name: name.replace("_", " ").title()},
    ],
)
def test_labels_score_the_same_however_they_are_saved(day, replay, labels, saved):
    assert counts(replay(day, "--labels", labels(**saved))) == SCORES


@pytest.mark.parametrize("same", ["Same.", "SAME!", "ｓａｍｅ"])
def test_a_keyword_counts_however_it_is_typed(day, replay, labels, same):
    filled = FILLED | {0: FILLED[0] | {"right_reply": same}, 2: {"right_words": same}}
    assert counts(replay(day, "--labels", labels(filled))) == SCORES


def test_the_replay_is_scored_apart_from_what_happened(day, replay, labels, tmp_path):
    menu = tmp_path / "menu.yaml"
    menu.write_text(MENU_FILE.read_text().replace("price: 2.00}\n  hot", "price: 2.25}\n  hot"))
    result = replay(day, "--labels", labels(), "--menu", menu)
    assert counts(result) == SCORES | {"replayed_replies": (2, 3)}


@pytest.mark.parametrize(
    ("filled", "cause"),
    [
        ({}, "has no labels yet"),
        ({5: {"right_order": "1 late"}}, "labels.csv:7: 'late' is not on the menu; did you mean"),
        ({5: {"right_order": "tea (small, large)"}}, "'large' is not a further option of the tea"),
        ({1: {"turn": "two", "right_words": "hi"}}, "labels.csv:3: a labelled row needs"),
        ({1: {"right_order": "same"}, 2: {"right_order": "tea"}}, "has another right_order"),
        ({0: {"right_reply": "a"}, 1: {"turn": "1", "right_reply": "b"}}, "labelled differently"),
    ],
)
def test_a_mistake_is_explained(day, barista, labels, filled, cause):
    status, _, errors = barista("replay", day, "--labels", labels(filled))
    assert status == 1 and cause in errors


def test_rows_of_another_bag_are_counted_and_labels_are_never_overwritten(
    day, replay, barista, labels
):
    file = labels({0: {"visit": "elsewhere", "right_reply": "same"}})
    assert "match no turn" in replay(day, "--labels", file)["warnings"][0]
    assert barista("bag", "labels", day, "--out", file)[0] == 1
    assert barista("replay", day, "--labels", file, "--turns", file)[0] == 1


def test_an_exported_corpus_is_read_back_with_its_corrections(day, barista, labels, tmp_path):
    corpus = tmp_path / "cafe-trn.txt"
    arguments = ("--out", corpus, "--labels", labels(), "--pseudonymise")
    assert "3 of the 4 visits" in barista("bag", "export", day, *arguments)[1]
    newcomer, regular, _ = dialogues = read_dialogues(corpus)
    assert (newcomer.identity.known, regular.identity.name) == (False, "Person1")
    assert [turn.customer for turn in regular.turns] == ["<SILENCE>", "yes please", "thanks , bye"]
    assert "£4.50" in newcomer.turns[2].reply and "Imke" not in corpus.read_text()
    replies = {turn.reply for dialogue in dialogues for turn in dialogue.turns}
    assert set(read_candidates(find_candidates(corpus))) == replies


def test_an_order_with_counts_is_read_as_it_is_described():
    menu = load_menu()
    tea = Line("tea", options={"size": "small", "sweetening": "sugar"}, counts={"sugar": 2})
    order = (menu.with_defaults(tea),)
    assert read_order(SimpleNamespace(right_order=describe_order(order)), menu) == (order, {})
