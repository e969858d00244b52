"""Conditions with a model, a flow or words of their own, between and within subjects."""

import sys
from collections import Counter
from contextlib import closing
from itertools import pairwise

import pytest
from bags import ENROL, MENU_FILE, Lab, table, write_run

from barista_dialogue.bags.offline_graph import OfflineGraph
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer
from barista_dialogue.dialogue.conditions import Recorded
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.memory.store import Store
from barista_dialogue.study.design import williams_square
from barista_dialogue.study.experimenter import Experimenter
from barista_dialogue.study.serving import serve
from barista_dialogue.study.study_file import load_study

FILES = {
    "ahoy.yaml": "moves: {greet: Ahoy!, offer_usual: 'Ahoy! {order}?', ask_more: 'More, matey?'}",
    "shy.yaml": "robot_speaks_first: false\nwhole_usual: false",
    "tea_only.py": """
from barista_dialogue.domain.edits import Add
from barista_dialogue.domain.interpretation import Interpretation

class Tea:
    def interpret(self, text, context):
        return Interpretation(edits=(Add("tea"),))
""",
}


@pytest.fixture
def lab(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def start(conditions, more=""):
        text = f"version: 2\nname: Test\nparticipants: 4\nconditions: {conditions}\n{more}"
        (tmp_path / "study.yaml").write_text(text)
        return Lab(store, load_study(tmp_path / "study.yaml"))

    with closing(Store("sqlite://")) as store:
        yield start


def changes(bag, warn=pytest.fail, **files):
    visits = Replayer(Recordings([bag], warn), None, files, "cpu").visits()
    return [turn.reply for visit in visits for turn in visit.turns if turn.changed]


def test_a_condition_has_its_words_from_when_it_is_known_and_only_for_its_people(lab, tmp_path):
    lab = lab("{pirate: {phrasebook: ahoy.yaml}}")
    assert lab.visit("7", "P01", ENROL.format("Robin Vale"))[:2] == ["Ahoy!", "More, matey?"]
    assert lab.visit("9", turns="a small tea")[0] == "Hello! What can I get you?"
    assert lab.visit("7", turns="yes")[0].startswith("Ahoy! a large latte")
    lab.hear("a small tea")  # before the face is seen
    assert lab.said[-1].reply.text.endswith("Anything else?")
    assert lab.visit("7", turns="and a croissant")[-1] == "More, matey?"
    passer_by = lab.visit("7", turns="that's not me | Ada Quill | a small tea")
    assert passer_by[-1].endswith("Anything else?")

    bag = write_run(tmp_path / "bag", lab.setup, lab.journal)
    (tmp_path / "ahoy.yaml").unlink()
    assert changes(bag) == []
    assert changes(bag, menu=MENU_FILE) == []  # turn by turn, each in its recorded context


def test_a_condition_s_flow_decides_who_speaks_first_and_what_the_usual_is(lab, tmp_path):
    lab = lab("{shy: {flow: shy.yaml}}")
    first = lab.visit("7", "P01", "two large lattes | no | yes | I'm Robin Vale | yes")
    assert first[0].startswith("I have two large lattes")
    assert lab.visit("7") == []
    assert lab.visit("9") == ["Hello! What can I get you?"]
    assert "Your usual: a large latte" in lab.visit("7", turns="hello")[0]
    assert changes(write_run(tmp_path / "bag", lab.setup, lab.journal)) == []


def test_a_condition_s_factory_is_replayed_without_being_imported(lab, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    lab = lab("{tea: {model: 'tea_only:Tea'}}")
    assert "for the tea" in lab.visit("7", "P01", "a large latte")[1]
    assert "latte" in lab.visit("9", turns="a large latte")[1]
    del sys.modules["tea_only"]
    warnings = []
    assert changes(write_run(tmp_path / "bag", lab.setup, lab.journal), warnings.append) == []
    assert "tea_only" not in sys.modules
    assert ["tea_only:Tea is not run" in one for one in warnings] == [True]


def test_within_subjects_people_move_on_by_visits_with_an_order(lab, barista, tmp_path):
    conditions = "{pirate: {phrasebook: ahoy.yaml}, generic: {personalised: false}}"
    lab = lab(conditions, "design: Within subjects\nvisits_per_condition: 2")
    for face, code, name in (("7", "P01", "Robin Vale"), ("8", "P02", "Imke Dunmore")):
        lab.visit(face, code, ENROL.format(name))
        lab.visit(face)  # They only walk past.
        for _ in range(4):
            lab.visit(face, turns=f"a small tea | no | yes | my name is {name}")
    bag = write_run(tmp_path / "bag", lab.setup, lab.journal)
    assert barista("report", bag, "--out", tmp_path, "--no-plots")[::2] == (0, "")
    met = [row["condition"][0] for row in table(tmp_path / "visits.csv")]
    assert {"".join(met[:5]), "".join(met[5:])} == {"ppggp", "ggppg"}
    people = table(tmp_path / "participants.csv")
    assert Counter(row["sequence"] for row in people) == {
        "pirate > generic": 2,
        "generic > pirate": 2,
    }
    assert {row["recognised"] for row in people if row["condition"] == "generic"} == {"0"}
    assert all(
        row["note"].startswith("too few") and row["estimate"] == row["p"] == ""
        for row in table(tmp_path / "statistics.csv")
    )


@pytest.mark.parametrize("size", range(2, 13))
def test_the_orders_balance_places_and_neighbours(size):
    rows = williams_square(size)
    places = Counter(pair for row in rows for pair in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(neighbours), len(set(rows))) == (size**2, size**2 - size, len(rows))
    assert len({*places.values(), *neighbours.values()}) == 1


@pytest.mark.parametrize("recording", Recorded)
def test_a_participant_is_told_of_a_recording_only_if_there_is_one(lab, tmp_path, recording):
    lab("{plain: {}}")
    study = load_study(tmp_path / "study.yaml")
    core, setup = serve(study, "rules", {}, "cpu", {}, recording)
    with closing(Store("sqlite://")) as store:
        graph = OfflineGraph(core, Experimenter(store, core.menu, study), 0, "lab", True)
        graph.check_in(next(iter(study.codes)))
        graph.report("7", True)
        assert core.visit.study_visit == 1 and setup.recording is recording
        assert core.visit.recorded == (recording is not Recorded.NOBODY)


def test_a_visit_is_rated_only_once_it_has_an_order(lab, tmp_path):
    graph = lab("{plain: {}}")
    graph.check_in(next(iter(load_study(tmp_path / "study.yaml").codes)))
    graph.report("7", True)
    visit = graph.conversation.visit
    assert (visit.study_visit, visit.rated_visit) == (1, 0)
    for turn in ("a large latte", "no", "yes", "my name is Robin Vale", "yes"):
        graph.hear(turn)
    assert visit.rated_visit == 1


def items(written, more=""):
    return f"questionnaires:\n  q:\n    items: {written}\n    {more}"


@pytest.mark.parametrize(
    ("conditions", "more", "cause"),
    [
        ("{a: {flow: none.yaml}}", "", r"study.yaml:4: there is no file .*none.yaml"),
        ("{a: {phrasebook: shy.yaml}}", "", r"the condition 'a': .*shy.yaml:1"),
        ("{a: {model: hybird}}", "", "the condition 'a': there is no model"),
        ("{a: {small_talk: shy.yaml}}", "", "makes small talk"),
        ("{a: {}}", "design: within", "study.yaml:5: within subjects there are 2 to"),
        ("{a: {}}", "design: mixed", "'between' or 'within'"),
        ("{a: {}}", "visits_per_condition: 2", "add `design: within`"),
        ("{a: {}}", items("{x: {type: choice, text: Hm, options: [A]}}"), ":7: x: give at least"),
        ("{a: {}}", items("{x: {type: differential, text: Hm}}"), "the two ends"),
        ("{a: {}}", items("{x: {type: text, text: Hm, reversed: yes}}"), "takes no `reversed`"),
        ("{a: {}}", items("{x: {type: text, text: Well, then}}"), "quotes round a comma"),
        ("{a: {}}", items("{turns: {type: likert, text: Hm}}"), "a measure 'turns' already"),
        ("{a: {}}", items("{x: {type: text, text: Hm}}", "after_visits: 1, 5"), "square brackets"),
        (
            "{a: {}}",
            items(
                "{x: {type: likert, text: Hm}, y: {type: likert, text: Ha, scale: x, points: 7}}"
            ),
            "same number of points",
        ),
    ],
)
def test_a_mistake_is_explained(lab, conditions, more, cause):
    with pytest.raises(BaristaError, match=cause):
        lab(conditions, more)
