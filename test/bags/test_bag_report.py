"""`barista report` on bags, pseudonyms, redaction, and a whole simulated study."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from bags import ENROL, MENU_FILE, as_jazzy, contents, record, table

from barista_dialogue.bags.definitions import Channel, own_channel, own_message
from barista_dialogue.bags.pseudonyms import Pseudonyms
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.writer import BagWriter
from barista_dialogue.domain.events import Link, StoreOrder


@pytest.fixture
def report(barista, tmp_path):
    def run(*arguments):
        status, _, errors = barista("report", *arguments, "--out", tmp_path / "out", "--no-plots")
        assert status == 0, errors
        return tmp_path / "out"

    return run


def everything(folder):
    return "".join(file.read_bytes().decode(errors="replace") for file in folder.iterdir()).lower()


def column(path, name):
    return [row[name] for row in table(path)]


def test_the_tables_say_what_happened(day, report):
    out = report(day)
    expected = {
        "visit_number": ["1", "1", "2", ""],
        "outcome": ["placed", "placed", "placed", "no_order"],
        "ending": ["left", "left", "left", "timeout"],
        "duration_s": ["10.0", "12.0", "4.0", "306.0"],
        "repairs": ["0", "1", "0", "1"],
        "staff_calls": ["0", "0", "0", "1"],
        "recognition": ["new", "new", "recognised", "new"],
        "usual_accepted": ["", "", "1", ""],
    }
    assert {name: column(out / "visits.csv", name) for name in expected} == expected
    assert Counter(column(out / "turns.csv", "trigger")) == {
        "arrival": 4,
        "speech": 16,
        "silence": 2,
    }
    visits = {row["name"]: row["visits"] for row in table(out / "participants.csv")}
    assert visits == {"Robin Vale": "2", "Imke Dunmore": "1"}


def test_the_report_says_why_each_visit_failed(barista, tmp_path):
    visits = {
        ENROL.format("Robin Vale"): ("", ""),
        "1": ("the customer left before anything was ordered or asked", ""),
        "a small tea | no | 70": ("the customer fell silent at the read-back", ""),
        "brrm hrrf | a latte": ("the customer left at a question about an item", "not understood"),
        "a small tea | no | yes": ("the customer left when asked for a name", ""),
        "can I speak to a member of staff | END": (
            "the staff or the tablet ended the visit when asked for an order",
            "staff called: asked",
        ),
        f"{ENROL.format('Ada Quill')} | cancel my order | yes": (
            "the order was cancelled after it was placed",
            "",
        ),
    }
    bag = record(tmp_path / "bag", *((str(face), turns) for face, turns in enumerate(visits)))
    assert barista("report", bag, "--out", tmp_path, "--no-plots")[0] == 0
    rows = table(tmp_path / "visits.csv")
    assert [(row["failure"], row["setbacks"]) for row in rows] == list(visits.values())
    assert "On the way: not understood" in (tmp_path / "report.html").read_text()


def test_a_real_mix_up_and_a_miss_are_told_from_what_was_said(report, tmp_path):
    visits = [
        ("7", ENROL.format("Robin Vale")),
        ("7", "that's not me"),
        ("", "my usual | Robin Vale"),
    ]
    out = report(record(tmp_path / "bag", *visits))
    assert column(out / "visits.csv", "recognition") == ["new", "mistaken", "missed"]


def test_a_replay_changes_no_table_of_what_happened(day, report, tmp_path):
    before = {file.name: file.read_bytes() for file in report(day).glob("*.csv")}
    menu = tmp_path / "menu.yaml"
    menu.write_text(MENU_FILE.read_text().replace("£", "€"))
    out = report(day, "--menu", menu)
    assert before == {name: (out / name).read_bytes() for name in before}
    lines = [line for line in (out / "report.html").read_text().splitlines() if "€" in line]
    assert len(lines) == column(out / "replay.csv", "changed").count("1") == 3
    assert all("never said" in line for line in lines)


def with_customer(name):
    def memory(store):
        store.answer(Link("earlier", 1, name, "face-of-x"))
        return store

    return memory


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), []
        self.feed(path.read_text())

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text.append(data)


@pytest.mark.parametrize("name", ["=1+1", "<b>", "@SUM(A1)", "<script>x</script>", "{{7*7}}"])
def test_a_name_stays_text(report, tmp_path, name):
    out = report(record(tmp_path / "bag", ("face-of-x", name), memory=with_customer(name)))
    cell = f"'{name}" if name[0] in "=@" else name
    assert column(out / "participants.csv", "name") == [cell]
    assert column(out / "turns.csv", "heard") == ["", cell]
    page = Page(out / "report.html")
    assert name in page.text and not page.tags & {"b", "script"}


@pytest.mark.parametrize("name", ["Zoë O'Brien-Quill", "李", "=1+1", "May Ngata"])
def test_pseudonyms_reach_every_file_and_every_transcript(report, tmp_path, name):
    visits = [
        ("face-of-x", f"tell {name.upper()}'s story | a small tea"),
        ("face-of-robin", f"one for {name.split()[-1]}, zoe | {ENROL.format('Robin Vale')}"),
        ("", "a small tea | no | yes | uh 4 xqzzy 7"),
    ]
    bag = record(tmp_path / "bag", *visits, memory=with_customer(name))
    out = report(bag, "--pseudonymise", "--menu", MENU_FILE)
    text = everything(out)
    for secret in (name, "brien", "quill", "ngata", "robin", "vale", "face-of", "xqzzy", "zoe"):
        assert secret.lower() not in text
    assert column(out / "visits.csv", "name")[:2] == ["Person1", "Person2"]
    assert "tell person1&#39;s story" in text and "may i remember" in text


def test_redaction_leaves_no_trace_and_the_rest_replays(replay, barista, tmp_path):
    visits = [
        ("face-of-imke", ENROL.format("Imke Dunmore")),
        ("8", ENROL.format("Robin Dunmore")),
        ("face-of-imke", "that's not me | I'm Tevita Marsh | a small tea"),
        ("face-of-imke", "yes"),
    ]
    messages = contents(record(tmp_path / "steps", *visits))
    text, seconds = own_channel("/barista", "text"), 10**9
    for time, said in ((2, "her secret"), (28, "is Imke here?")):
        messages.append(
            (text.topic, text.type, time * seconds, text.encode(own_message("text", 0, data=said)))
        )
    bag, out = (
        as_jazzy(sorted(messages, key=lambda one: one[2]), tmp_path / "bag"),
        tmp_path / "out",
    )
    assert barista("bag", "redact", bag, "--participant", "imke dunmore", "--out", out)[0] == 0
    assert not re.search("imke|secret", everything(out))
    assert "robin dunmore" in everything(out) and "is redacted here" in everything(out)
    result = replay(out)
    assert (result["visits"], result["changed"], result["warnings"]) == (2, 0, [])
    for who, where in (("Nobody", tmp_path / "new"), ("Robin Dunmore", out)):
        assert barista("bag", "redact", bag, "--participant", who, "--out", where)[0] == 1
    assert not (tmp_path / "new").exists()


def test_alerts_are_customers_words_to_redaction_and_to_pseudonyms(barista, tmp_path):
    class Allergic:
        def __init__(self, store):
            self.store = store

        def answer(self, request):
            if isinstance(request, StoreOrder):
                secret = "sesame" if request.order[0].item == "latte" else "Imke's walnuts"
                request = replace(request, alert=f"not {secret}")
            return self.store.answer(request)

    visits = [
        ("7", ENROL.format("Imke Dunmore")),
        ("8", "a small tea | no | yes | my name is Robin Vale | yes"),
        ("7", "that's not me | I'm Tevita Marsh"),
        ("8", "no"),
    ]
    bag, out = record(tmp_path / "bag", *visits, memory=Allergic), tmp_path / "out"
    assert "not sesame" in everything(bag) and "not imke's walnuts" in everything(bag)
    recordings = Recordings([bag], print)
    shown = map(Pseudonyms(recordings).visit, recordings.visits())
    assert "not Person1's walnuts" in repr(list(shown)).replace("\\", "")
    assert barista("bag", "redact", bag, "--participant", "Imke Dunmore", "--out", out)[0] == 0
    assert "sesame" not in everything(out) and "not redacted's walnuts" in everything(out)


def test_redaction_drops_other_programs_topics_only_during_the_visits(day, barista, tmp_path):
    camera, bag = Channel("/camera", "lab/msg/Picture", "uint8 pixel"), tmp_path / "bag"
    messages = [(Channel(topic, kind), time, data) for topic, kind, time, data in contents(day)]
    messages += [(camera, seconds * 10**9, b"\0\1\0\0\7") for seconds in (3, 25, 99)]
    with closing(BagWriter(bag)) as writer:
        for message in sorted(messages, key=lambda one: one[1]):
            writer.write(*message)
    barista("bag", "redact", bag, "--participant", "Imke Dunmore", "--out", tmp_path / "out")
    kept = [time for topic, _, time, _ in contents(tmp_path / "out") if topic == "/camera"]
    assert kept == [3 * 10**9, 99 * 10**9]


def test_the_report_of_a_simulated_study_equals_its_truth(barista, replay, tmp_path):
    assert barista("study", "simulate", "--participants", 12, "--out", tmp_path)[0] == 0
    truth, visits = table(tmp_path / "truth.csv"), table(tmp_path / "visits.csv")
    assert [{name: row[name] for name in truth[0]} for row in visits] == truth
    people = table(tmp_path / "participants.csv")
    assert Counter(row["condition"] for row in people) == {"generic": 6, "personalised": 6}
    for name in ("turns", "repairs", "staff_calls", "usual_accepted"):
        assert (
            sum(int(row[name]) for row in people) == sum(int(row[name] or 0) for row in truth) > 0
        )
    assert {row["induced"] for row in truth} == {"", "miss", "false_alarm", "recall"}
    assert len({row["start"][:10] for row in visits}) >= 10
    page = (tmp_path / "report.html").read_text()
    assert page.count("<details") == len(truth) and page.count('src="data:image/svg') == 4
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert replay(tmp_path / "bag")["changed"] == 0
