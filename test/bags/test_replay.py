"""`barista replay`: the same replies from the same setup, and fair differences from another."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from bags import ENROL, MENU_FILE, as_jazzy, contents, edited, record, table, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from barista_dialogue.bags.journal import Journal
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import OFF_THE_MENU, Replayer
from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.events import (
    Arrived,
    CallStaff,
    Heard,
    Identified,
    Interpret,
    Left,
    Say,
    Tapped,
)
from barista_dialogue.domain.touch import Touch
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation


def menu_with(folder, old, new):
    (folder / "other.yaml").write_text(MENU_FILE.read_text().replace(old, new))
    return folder / "other.yaml"


def test_it_reproduces_every_reply_without_ros_torch_or_a_database(day):
    blocked = "import sys; sys.modules.update(rclpy=None, torch=None, std_msgs=None);"
    code = f"{blocked} from barista_dialogue.cli.main import main; main()"
    output = subprocess.check_output([sys.executable, "-c", code, "replay", day, "--json"])
    counts = {"visits": 4, "turns": 22, "changed": 0, "orders": 3, "orders_changed": 0}
    assert json.loads(output) == counts | {"warnings": []}
    assert not os.listdir(os.environ["XDG_DATA_HOME"])  # noqa: PTH208


def test_small_talk_is_replayed_and_is_part_of_the_context(tmp_path, replay):
    turns = "a latte | do you drink coffee yourself? | blorf gnarp"
    bag = record(tmp_path / "bag", (None, turns), model="hybrid")
    assert replay(bag)["changed"] == replay(bag, "--menu", MENU_FILE)["changed"] == 0
    # Had the remark counted as a failed turn, the gibberish would call the staff.
    assert replay(bag, "--model", "rules")["changed"] == 1


def test_the_recorded_context_is_exact(day, replay):
    assert replay(day, "--menu", MENU_FILE)["changed"] == 0


def test_a_new_price_changes_only_the_turns_that_say_it(day, barista, tmp_path):
    menu = menu_with(tmp_path, "price: 2.00}\n  hot", "price: 2.25}\n  hot")
    _, output, _ = barista("replay", day, "--menu", menu)
    assert "recorded: That's two small teas, £4.00" in output
    assert "replayed: That's two small teas, £4.50" in output
    assert "Replies that differ: 2 of 22." in output


def test_one_misunderstanding_is_one_changed_turn_but_loses_the_order(replay, tmp_path):
    bag = record(tmp_path / "bag", ("7", "a small latte with soy | no | yes | I'm Robin | no"))
    # As if the recorded model had made that order of words which this one does not understand.
    said = '"text":"a small latte with soy"'
    other = edited(bag, tmp_path / "other", "step", lambda step: step.replace(said, '"text":"zzz"'))
    result = replay(other, "--turns", tmp_path / "turns.csv")
    assert (result["changed"], result["orders_changed"]) == (1, 1)
    assert [row["changed"] for row in table(tmp_path / "turns.csv")] == [*"010000"]


def test_a_menu_without_the_recorded_item_is_no_crash(day, replay, tmp_path):
    menu = menu_with(tmp_path, "  tea:", "  chai:")
    result = replay(day, "--menu", menu, "--turns", tmp_path / "turns.csv")
    changed = [row for row in table(tmp_path / "turns.csv") if row["changed"] == "1"]
    assert len({row["visit"] for row in changed}) == result["orders_changed"] == 1
    assert OFF_THE_MENU not in changed[0]["replayed_reply"] != changed[0]["recorded_reply"]


def test_a_changed_or_missing_model_is_named(day, replay, barista, tmp_path):
    stale = edited(day, tmp_path / "stale", "setup", lambda s: s.replace('hash":"', 'hash":"0'))
    result = replay(stale)
    assert result["changed"] == 0 and "has changed since the recording" in result["warnings"][0]
    gone = edited(day, tmp_path / "gone", "setup", lambda s: s.replace('"rules"', '"/no/model"'))
    status, _, errors = barista("replay", gone)
    assert status == 1 and "try --model" in errors and "/no/model" in errors
    assert replay(gone, "--model", "rules")["changed"] == 0


def test_a_visit_in_two_bags_counts_once(day, replay, tmp_path):
    assert replay(day, day, shutil.copytree(day, tmp_path / "copy"))["turns"] == 22


def test_a_lost_step_ends_only_its_own_visit(day, replay, tmp_path):
    messages = contents(day)
    del messages[5]
    result = replay(as_jazzy(messages, tmp_path / "lossy"))
    assert 16 < result["turns"] < 22 and result["changed"] == result["orders_changed"] == 0
    assert "lack steps" in result["warnings"][0]


def test_a_setup_that_comes_last_still_counts(day, replay, tmp_path):
    (topic, kind, _, data), *steps = contents(day)
    late = as_jazzy([*steps, (topic, kind, steps[-1][2] + 1, data)], tmp_path / "late")
    assert replay(late) == replay(day)


def test_a_bag_of_texts_from_time_zero_has_that_turn_in_all_of_20_replays(tmp_path):
    said = ["a large mocha", "no", "yes", "I'm Robin"]
    bag = write(tmp_path / "bag", [("text", at, {"data": text}) for at, text in enumerate(said)])
    for _ in range(20):
        [visit] = Replayer(Recordings([bag], print), "rules", {}, "cpu").visits()
        assert [turn.recorded.heard for turn in visit.turns] == said
        assert [line.item for line in visit.placed.order] == ["mocha"]


SAID = [
    *ENROL.format("Robin Vale").split("|"),
    "that's not me",
    "my usual",
    "cancel",
    " ",
    "x" * 1001,
]
OTHERS = ["answer"] * 12 + ["interpret"] * 24 + ["arrive", "face", "leave", "tap", "tap"]
MOVES = st.one_of(*[st.sampled_from(OTHERS + SAID * 2)] * 3, st.floats(0, 25))


@pytest.fixture(scope="module")
def stages(day):
    recordings = Recordings([day], print)
    run = next(recordings.visits()).run
    return run, [Replayer(recordings, None, {"menu": menu}, "cpu") for menu in (None, MENU_FILE)]


class Delayed:
    """A journal whose memory and interpreter answer only when a move says so."""

    def __init__(self, store):
        self.now, self.spoken, self._waiting, self._asked = 0.0, [], [], []
        self._store, self._conversation = store, build_conversation("rules", MENU_FILE)
        self.journal = Journal(self._conversation, lambda: self.now)

    def handle(self, event):
        for effect in self.journal.handle(event):
            if isinstance(effect, Say):
                self.spoken.append(effect.reply.text)
            elif not isinstance(effect, CallStaff):
                (self._asked if isinstance(effect, Interpret) else self._waiting).append(effect)

    def play(self, count, move):
        conversation = self._conversation
        if isinstance(move, float):
            for _ in range(7):
                self.now += move / 7
                self.handle(self.journal.tick())
        elif move == "answer":
            if self._waiting:
                self.handle(self._store.answer(self._waiting.pop(0)))
        elif move == "interpret":
            if self._asked:
                self.handle(self._asked.pop(0).run(conversation.interpreter))
        elif move == "tap" and (visit := conversation.visit):
            if conversation.awaits(tap := Tapped(visit.id, visit.turn, Touch.ITEM, "brownie")):
                self.handle(tap)
        elif len(move) > 1000:
            with pytest.raises(LimitError):
                self.handle(Heard(move))
        else:
            events = {"arrive": Arrived(str(count)), "face": Identified("7"), "leave": Left()}
            self.handle(events.get(move) or Heard(move))


@settings(max_examples=40, phases=[Phase.generate])  # Shrinking a failure takes minutes.
@given(st.lists(MOVES, min_size=20, max_size=60))
def test_any_order_of_events_and_any_delay_of_memory_or_model_replays_exactly(stages, moves):
    with closing(Store("sqlite://")) as store:
        counter = Delayed(store)
        for count, move in enumerate(["arrive", *moves]):
            counter.play(count, move)
    (run, replayers), visits = stages, {}
    for visit, step in counter.journal.take():
        stored = Step.model_validate_json(step.to_json())
        visits.setdefault(visit, RecordedVisit(visit, run)).steps.append(stored)
    for replayer in replayers:
        turns = [turn for visit in visits.values() for turn in replayer.replay(visit).turns]
        assert not any(turn.changed for turn in turns)
        assert " ".join(filter(None, (turn.reply for turn in turns))) == " ".join(counter.spoken)


def test_doubt_and_interruption_are_replayed(tmp_path, replay):
    bag = record(tmp_path / "bag", (None, "a large latte | no | ~yes | ^yes | yes | Robin Vale"))
    [visit] = Recordings([bag], pytest.fail).visits()
    yeses = [(step.confidence, step.interrupts) for step in visit.steps if step.text == "yes"]
    assert yeses == [(0.25, False), (1, True), (1, False)]
    assert replay(bag)["changed"] == 0
