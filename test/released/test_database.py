"""A database of format 3 opens whole, and serves on."""

from pathlib import Path

import pytest

CAFE = ("--database", "cafe.db")
SERVING = ("--model", "rules", "--menu", "cafe/menu.yaml", *CAFE)


@pytest.mark.parametrize("database", ["cafe.db", "restored.db"])
def test_orders_customers_and_exports_are_as_the_release_printed_them(
    database, barista, printed, assert_as_released
):
    if database == "restored.db":  # A backup is a file of the same format.
        assert barista("db", "restore", "cafe.db", "--database", database)[0] == 0
    at = ("--database", database)
    assert_as_released(printed("orders", "list", *at), "orders.jsonl")
    Path("paper.yaml").write_text("version: 1\nwhole_usual: false\n")
    customers = printed("customers", "list", *at, "--flow", "paper.yaml")
    assert_as_released(customers, "customers.jsonl")
    exports = [printed("customers", "export", one["id"], *at)[0] for one in customers]
    assert_as_released(exports, "exports.jsonl")


def test_the_usual_is_now_a_whole_order_which_changes_one_customers(printed, rows):
    """The one exception to "as released". The release's rule, which `whole_usual: false` keeps,
    took the first snack alone. Henrike's latest order had a brownie too.
    """
    henrike, *others = rows("expected/customers.jsonl")
    henrike["usual"].append({"item": "brownie", "quantity": 1, "options": {}})
    assert printed("customers", "list", *CAFE) == [henrike, *others]


def test_old_orders_have_no_total(printed):
    orders = printed("orders", "list", *CAFE)
    assert [(one["total"], one["order_options"]) for one in orders] == [(None, {})] * 11


def test_a_regular_gets_their_usual_by_the_face_of_a_merged_record(
    chat, printed, assert_as_released
):
    offer, placed = chat("23", "Yes, please.", *SERVING)
    assert (offer["customer"], offer["expects"]) == ("Noémie D'Arcangelo", "usual")
    assert placed["placed"]
    *earlier, new = printed("orders", "list", *CAFE)
    assert_as_released(earlier, "orders.jsonl")
    assert (new["customer"], new["status"]) == ("Noémie D'Arcangelo", "placed")
    assert [(line["item"], line["options"]["size"]) for line in new["order"]] == [
        ("chai latte", "medium")
    ]


def test_a_forgotten_customer_is_a_stranger_and_what_was_sold_out_still_is(chat):
    greeting, muffin, latte = chat(
        "24", "A blueberry muffin. | A large latte with almond milk.", *SERVING
    )
    assert (greeting["customer"], greeting["usual"]) == (None, None)
    assert "sold out of blueberry muffin" in muffin["reply"] and muffin["order"] == []
    assert "sold out of almond milk" in latte["reply"]


def test_a_participant_keeps_their_condition(barista):
    status, output, _ = barista("study", "participants", "cafe/study.yaml", *CAFE)
    assert status == 0
    assert output.splitlines()[1].split()[:3] == ["P07", "personalised", "yes"]


def test_forgetting_wipes_the_name_and_the_notes_that_the_release_stored(barista):
    def traces():
        stored = b"".join(file.read_bytes() for file in Path().glob("cafe.db*")).lower()
        return [word for word in (b"arcangelo", b"extra hot") if word in stored]

    assert len(traces()) == 2
    assert barista("customers", "forget", "Noémie D'Arcangelo", "--yes", *CAFE)[0] == 0
    assert traces() == []
