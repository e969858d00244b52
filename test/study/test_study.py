"""The study file, and what participants meet in each condition."""

from collections import Counter
from contextlib import closing

import pytest
from bags import ENROL
from cafe import MENU, brief, conversation

from barista_dialogue.bags.offline_graph import OfflineGraph
from barista_dialogue.bags.steps import RecordedVisit
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Link, LookUp, Prefer
from barista_dialogue.domain.order import Choice
from barista_dialogue.memory.store import Store
from barista_dialogue.presence.debouncing import Visitor
from barista_dialogue.study.experimenter import Experimenter
from barista_dialogue.study.study_file import load_study

TWO_ARMS = "{a: {personalised: true}, b: {personalised: false}}"


@pytest.fixture
def study(tmp_path):
    def load(conditions=TWO_ARMS, participants="20", more=""):
        text = f"version: 1\nname: Test\nconditions: {conditions}\nparticipants: {participants}\n"
        (tmp_path / "study.yaml").write_text(text + more)
        return load_study(tmp_path / "study.yaml")

    return load


class Lab(OfflineGraph):
    def __init__(self, store, study):
        self.store = store
        super().__init__(conversation(), Experimenter(store, MENU, study), 0, "lab", True)

    def visit(self, face, code=None, turns=""):
        """The robot's replies, and the visit as it was recorded or None."""
        self.said.clear()
        self.report(face, True)
        if code:
            self.check_in(code)
        for turn in turns.split("|"):
            self.hear(turn)
        self.report(face, False)
        self.wait_until(self.now + 5)
        steps = self.journal.take()
        assert len({visit for visit, _ in steps}) <= 1
        replies = [said.reply.text for said in self.said]
        return replies, RecordedVisit("", "", [step for _, step in steps]) if steps else None


@pytest.fixture
def lab(study):
    """A study of one condition, in which P01 is Robin Vale with the face 7."""

    def start(condition="personalised: true", more=""):
        lab = Lab(store, study(f"{{only: {{{condition}}}}}", more=more))
        if not store.faces():
            first = Lab(store, study("{only: {personalised: true}}"))
            first._name = "first"
            first.visit("7", "P01", ENROL.format("Robin Vale"))
        return lab

    with closing(Store("sqlite://")) as store:
        yield start


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"conditions": "{a: {}}"}, "personalised: this key is missing"),
        ({"conditions": "{}"}, "conditions: "),
        ({"conditions": "{a: {personalised: true, false_alarm_rate: 10}}"}, "equal to 1"),
        ({"conditions": "{a: {personalised: true, recall_error_rate: nan}}"}, "recall_error_rate"),
        ({"conditions": "{a: {personalised: no, recall_error_rate: .1}}"}, "no error rates"),
        ({"conditions": "{a: {personalized: true}}"}, "did you mean 'personalised'"),
        ({"participants": "[P-1, p1]"}, "study.yaml:4: 'p1' is listed twice"),
        ({"participants": "P01, P02"}, "in square brackets"),
        ({"participants": "10001"}, "from 1 to 10,000"),
        ({"more": "colour: blue"}, "study.yaml:5: unknown key 'colour'"),
    ],
)
def test_a_mistake_in_the_file_is_explained(study, written, cause):
    with pytest.raises(BaristaError, match=cause):
        study(**written)


def test_a_code_may_be_typed_loosely_and_keeps_its_zeros(study):
    design = study(participants="[K7-Q2, 007]")
    assert (design.code(" k7 q2\n"), design.code("007")) == ("K7-Q2", "007")
    with pytest.raises(BaristaError, match="not in the study file"):
        design.code("7")


def test_from_version_two_no_slip_gives_anothers_code(barista, tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text(f"version: 2\nname: Test\nconditions: {TWO_ARMS}\nparticipants: 20")
    design = load_study(path)
    slips = barista("study", "check", path)[1].split("(20): ")[1].replace(",", " ").split()
    assert [design.code(one.lower().replace("-", " ")) for one in slips] == [*design.codes.values()]
    assert slips[0] == "P01-9805"  # People keep theirs from release to release.
    wrong = {one[:at] + d + one[at + 1 :] for one in slips for at in range(8) for d in "0123456789"}
    for typed in (wrong - set(slips)) | set(design.codes.values()):
        with pytest.raises(BaristaError, match="not in the study file"):
            design.code(typed)


@pytest.mark.parametrize("turns", ["hello, a small mocha please", "a small mocha | no"])
def test_with_no_recogniser_the_next_customer_is_not_recorded(lab, turns):
    lab = lab()
    lab.check_in("P01")
    for turn in f"yes | {turns}".split("|"):
        lab.hear(turn)
    assert brief(lab.conversation.visit.order) == "1 mocha small"
    steps = [step for _, step in lab.journal.take()]
    assert [step.index for step in steps] == list(range(len(steps))) and steps[-1].over
    assert "mocha" not in "".join(step.to_json() for step in steps)
    assert "latte" in brief(RecordedVisit("", "", steps).placed.order)


def test_a_face_id_after_a_check_in_means_that_the_counter_is_watched(lab):
    lab = lab()
    lab.visits.see(Visitor("stay"))
    lab.check_in("P01")
    identity = lab.conversation.visit.identity
    assert identity.customer and not identity.watched
    lab.visits.see(Visitor("stay", "41"))
    assert identity.watched


@pytest.mark.parametrize("turns", [[], ["a small mocha"]])
def test_a_face_joins_a_regulars_check_in_only_before_they_speak(lab, turns):
    lab = lab()
    lab.check_in("P01")
    visit = lab.conversation.visit
    for turn in turns:
        lab.hear(turn)
    lab.visits.see(Visitor("stay", "7"))
    assert (lab.conversation.visit is visit) == (not turns)


def test_assignment_is_balanced_at_every_moment_and_outlasts_restarts(study, barista, tmp_path):
    conditions, database = {}, tmp_path / "cafe.db"
    for run, seed in enumerate((1, 2, 3)):
        with closing(Store(database)) as store:
            memory = Experimenter(store, MENU, study(more=f"seed: {seed}"))
            for code in (f"P{number:02}" for number in range(5 * run + 5, 0, -1)):
                trial = memory.answer(LookUp(f"{run}{code}", 1, code=code)).trial
                assert conditions.setdefault(code, trial.condition) == trial.condition
                sizes = Counter(conditions.values())
                assert abs(sizes["a"] - sizes["b"]) <= 1
    output = barista("study", "participants", tmp_path / "study.yaml", "--database", database)[1]
    assert dict(line.split()[:2] for line in output.splitlines()[1:-1]) == conditions
    with closing(Store(database)) as store, pytest.raises(BaristaError, match="condition 'b'"):
        Experimenter(store, MENU, study("{a: {personalised: true}}"))


@pytest.mark.parametrize(("face", "recogniser"), [("7", "right"), ("", "unknown"), ("8", "wrong")])
def test_a_code_gives_the_true_identity_whatever_the_face(lab, face, recogniser):
    lab = lab()
    lab.visit("8", "P02", ENROL.format("Imke Dunmore"))
    replies, visit = lab.visit(face, "P01", "yes")
    assert (
        "Robin" in replies[-1]
        and brief(visit.placed.order) == "1 latte large soy milk; 1 croissant"
    )
    assert (visit.trial.participant, visit.trial.recogniser) == ("P01", recogniser)
    assert [one.orders for one in lab.store.customers()] == [1, 2]


def test_a_face_after_the_code_changes_nothing(lab):
    lab = lab("personalised: true, identification_rate: 0")
    lab.check_in("P01")
    replies, visit = lab.visit("7", turns="a small tea")
    assert "Robin" not in " ".join(replies) and visit.trial.induced == "miss"


def test_a_generic_regular_is_a_stranger_in_every_word_but_stays_one_customer(lab):
    lab = lab("personalised: false")
    replies, visit = lab.visit("7", turns=ENROL.format("Robin Vale"))
    stranger, _ = lab.visit("9", turns=ENROL.format("Robin Marsh"))
    assert replies == [reply.replace("is 3", "is 2") for reply in stranger]
    assert (visit.trial.participant, visit.trial.recognition) == ("P01", "withheld")
    assert [(one.name, one.orders) for one in lab.store.customers()][1] == ("Robin Vale", 2)
    for face in ("7", ""):
        assert "no usual for you" in lab.visit(face, turns="my usual | Robin Vale")[0][-1]


@pytest.mark.parametrize(("name", "same"), [("Imke Dunmore", True), ("Imke", True), ("Ada", False)])
def test_a_customer_from_before_the_study_stays_one_and_is_known_by_face(lab, name, same):
    lab = lab("personalised: false")
    lab.visit("8", turns=ENROL.format("Imke Dunmore"))
    lab.visit("8", "P02", ENROL.format(name))
    assert len(list(lab.store.customers())) == (2 if same else 3)
    replies, visit = lab.visit("8", turns="a small tea")
    assert (visit and visit.trial.participant, "Imke" in replies[0]) == (
        ("P02", False) if same else (None, True)
    )


def test_a_false_alarm_names_a_decoy_and_never_a_customer(lab):
    rates = "personalised: true, identification_rate: 0, false_alarm_rate: 1"
    lab = lab(rates, "decoys: [robin vale, Ada Quill]")
    for _ in range(5):
        replies, visit = lab.visit("8", "P02", "yes")
        assert "Ada Quill" in replies[1] and visit.trial.induced == "false_alarm"
    assert [(one.name, one.orders) for one in lab.store.customers()] == [("Robin Vale", 1)]
    replies, visit = lab.visit("7", turns="that's not me | Robin Vale")
    assert "There you are, Robin" in replies[-1] and visit.trial.participant == "P01"


def test_errors_come_at_their_rates_and_a_resent_request_gets_the_same(lab, study):
    rates = "identification_rate: .8, false_alarm_rate: .5, recall_error_rate: .25"
    memory = Experimenter(lab().store, MENU, study(f"{{only: {{personalised: true, {rates}}}}}"))
    answers = [memory.answer(LookUp(str(visit), 1, "7")) for visit in range(300)]
    assert memory.answer(LookUp("299", 1, "7")) == answers[-1]
    shares = {name: n / 300 for name, n in Counter(one.trial.induced for one in answers).items()}
    assert shares == pytest.approx(
        {"": 0.6, "recall": 0.2, "miss": 0.1, "false_alarm": 0.1}, abs=0.06
    )


def test_only_participants_are_recorded_or_given_errors(lab):
    lab = lab("personalised: true, false_alarm_rate: 1")
    assert lab.visit("9", turns=ENROL.format("Tevita Marsh"))[1] is None
    replies, visit = lab.visit("9", turns="yes")
    assert "Tevita" in replies[0] and visit is None
    # The recogniser takes a passer-by for P01.
    assert (
        lab.visit("7", turns=f"that's not me | I'm Ada Quill | {ENROL.format('Ada Quill')}")[1]
        is None
    )
    orders = {one.name: one.orders for one in lab.store.customers()}
    assert (orders["Robin Vale"], orders["Ada Quill"]) == (1, 1)


def test_a_participant_is_forgotten_on_request_but_not_in_the_name_of_a_decoy(lab):
    mistaken = lab("personalised: true, identification_rate: 0, false_alarm_rate: 1")
    mistaken.report("7", True)
    mistaken.hear("forget me")
    assert [said.reason for said in mistaken.said if hasattr(said, "reason")] == ["forget"]
    assert mistaken.store.faces() == ["7"]
    known = lab()
    replies, visit = known.visit("7", turns="forget me | yes")
    assert "erased" in replies[-1] and visit.forgotten and known.store.faces() == []


@pytest.mark.parametrize(
    ("condition", "given"),
    [
        ("personalised: true", True),
        ("personalised: true, recall_error_rate: 1", True),
        ("personalised: true, identification_rate: 0, false_alarm_rate: 1", False),
        ("personalised: false", False),
    ],
)
def test_an_open_order_a_last_one_and_wishes_come_only_with_their_own_record(
    lab, study, condition, given
):
    store, oat, iced = lab().store, Choice("milk", "oat milk"), Choice("temperature", "iced")
    memory = Experimenter(store, MENU, study(f"{{only: {{{condition}}}}}"))
    robin = store.identify("Robin Vale").id
    store.answer(Prefer("earlier", 1, robin, (oat,)))
    for proof in ({"code": "P01"}, {"face": "7"}):
        profile = memory.answer(LookUp("visit", 1, **proof)).profile
        assert bool(profile and profile.open_order) is given
        assert bool(profile and profile.last_order) is given
        assert bool(profile and profile.preferences) is given
    by_name = memory.answer(LookUp("visit", 2, name="Robin Vale")).profile
    assert not (by_name and by_name.open_order)
    if condition == "personalised: false":
        for request in (Link("visit", 3, "Robin Vale"), Prefer("visit", 4, robin, (iced,))):
            told = memory.answer(request).profile
            assert not (told.usual or told.last_order or oat in told.preferences)


@pytest.mark.parametrize("name", ["Sam", "Robin Vale"])
def test_a_participant_is_enrolled_whatever_the_name(lab, study, name):
    memory = Experimenter(lab().store, MENU, study("{only: {personalised: true}}"))
    memory.answer(LookUp("first visit", 1, code="P02"))
    answer = memory.answer(Link("first visit", 2, name))
    assert (answer.profile.name, answer.enrolment) == (name, None)
    assert memory.answer(LookUp("second visit", 1, code="P02")).profile.id == answer.profile.id
