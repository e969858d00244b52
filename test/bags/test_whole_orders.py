"""Counts, the whole order's options, totals and standing wishes in bags and reports."""

import csv
from pathlib import Path

import pytest
from bags import MENU_FILE, contents, record, table
from cafe import CAMPUS, FLOW, Cafe

from barista_dialogue.domain.acts import Expects
from barista_dialogue.english.customer_phrases import Speech
from barista_dialogue.study.simulated_customer import Crowd, HeardReply

CAMPUS_FILE = Path(MENU_FILE).with_name("campus.yaml")
ORDER = "1 latte (no milk, small, 2 x sugar); eat in"
ENROL = "{} | that's all | for here | yes | I'm Robin Vale | yes"


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    return record(
        tmp_path_factory.mktemp("bags") / "day",
        ("7", ENROL.format("a small latte with two sugars, no milk")),
        ("7", "from now on I take three sugars | yes | to go | yes"),
        ("7", "yes | to go | yes"),
        menu=CAMPUS_FILE,
    )


def test_a_report_and_a_replay_have_the_whole_order_and_its_total(day, barista, replay, tmp_path):
    assert barista("report", day, "--out", tmp_path / "report")[0] == 0
    first, _, last = table(tmp_path / "report/visits.csv")
    assert (first["order"], first["total"]) == (ORDER, "3.30")
    assert "3 x sugar" in last["order"] and last["usual_accepted"] == "1"
    assert (ORDER, "3.30") in [
        (t["order"], t["total"]) for t in table(tmp_path / "report/turns.csv")
    ]
    page = (tmp_path / "report/report.html").read_text(encoding="utf-8")
    assert ORDER in page and "total 3.30" in page

    assert replay(day)["changed"] == 0
    dearer = tmp_path / "menu.yaml"
    dearer.write_text(CAMPUS_FILE.read_text().replace("eat in: 0.30", "eat in: 0.50"))
    assert replay(day, "--menu", dearer, "--turns", tmp_path / "t.csv")["orders_changed"] == 0
    row = next(row for row in table(tmp_path / "t.csv") if row["replayed_order"])
    assert list(row.values())[-4:] == [ORDER, ORDER, "3.30", "3.50"]


@pytest.mark.parametrize(
    ("right_order", "fits"),
    [
        (ORDER, 1),
        ("For here; latte (2 x sugar, No milk, small, no syrup)", 1),
        ("latte (small, no milk, 2 x sugar)", 1),
        ("latte (small, no milk, 2 x sugar); take away", 0),
        ("latte (small, no milk, sugar); eat in", 0),
        ("latte (small, 2 x sugar); eat in", 0),
    ],
)
def test_a_label_is_scored_on_all_of_it(day, barista, replay, tmp_path, right_order, fits):
    file = tmp_path / "labels.csv"
    assert barista("bag", "labels", day, "--out", file)[0] == 0
    row = next(row for row in table(file) if row["order"] == ORDER)
    with file.open("w", newline="") as labels:
        csv.writer(labels).writerows([row, (row | {"right_order": right_order}).values()])
    scores = replay(day, "--labels", file)["scores"]
    assert scores["recorded_orders"]["count"] == scores["replayed_orders"]["count"] == fits


def test_redaction_takes_notes_and_wishes_from_the_visit_of_someone_mistaken(barista, tmp_path):
    bag = record(
        tmp_path / "bag",
        ("7", ENROL.format("a small latte, extra hot") + " | I always take soy milk"),
        ("7", "no | a brownie with no nuts | that's all | to go | yes"),
        ("7", "that's not me | I'm Ada Quill | a tea | that's all | to go | yes"),
        menu=CAMPUS_FILE,
    )

    def traces(messages):
        stored = b"".join(data for topic, *_, data in messages if topic.endswith("step"))
        return [word for word in (b"extra hot", b"no nuts", b"soy milk", b"Ada") if word in stored]

    assert len(traces(contents(bag))) == 4
    status, _, errors = barista(
        "bag", "redact", bag, "--participant", "Robin Vale", "--out", tmp_path / "less"
    )
    assert status == 0, errors
    assert traces(contents(tmp_path / "less")) == [b"Ada"]


def test_simulated_customers_get_what_they_want_from_a_menu_of_format_2():
    cafe, crowd = Cafe("rules", "sqlite://", menu=CAMPUS), Crowd(CAMPUS, 0, 4, flow=FLOW)
    speeches, services = set(), set()
    for _ in range(40):
        customer = crowd.arrive()
        cafe.arrive(customer.person.face)
        while True:
            visit = cafe.visit
            asked = visit.agenda.asked.act.key if visit.agenda.asked else ""
            state = (visit.order, visit.usual, visit.placed, visit.name, asked, visit.options)
            if not (said := customer.answer(HeardReply(visit.expects, *state))):
                break
            speeches.add(said.speech)
            cafe.hear(said.text)
        assert visit.placed and visit.expects is Expects.NOTHING
        assert visit.order == tuple(map(CAMPUS.with_defaults, customer.order))
        services.add(visit.options["service"])
    assert {Speech.ACCEPT, Speech.CHANGE} <= speeches and Speech.START_OVER not in speeches
    assert services == {"eat in", "take away"}
