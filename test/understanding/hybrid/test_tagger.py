"""The network, its training and its files."""

import json
import random
import re
import shutil
from dataclasses import replace
from itertools import islice
from unittest.mock import Mock, patch

import pytest
import torch
from cafe import MENU

from barista_dialogue.cli.main import main
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.registry import build_conversation, load_reader
from barista_dialogue.understanding.hybrid import training
from barista_dialogue.understanding.hybrid.batches import batch_of, label_losses
from barista_dialogue.understanding.hybrid.calibration import calibrate
from barista_dialogue.understanding.hybrid.encoding import INTENTS, ROLES, VERBS, Encoding
from barista_dialogue.understanding.hybrid.examples import examples
from barista_dialogue.understanding.hybrid.grammar import Grammar
from barista_dialogue.understanding.hybrid.random_menu import RandomMenu
from barista_dialogue.understanding.hybrid.storage import SHIPPED, load_tagger
from barista_dialogue.understanding.hybrid.tagger import Tagger
from barista_dialogue.understanding.hybrid.taskmaster import labelled_turns

EXAMPLES = list(islice(examples(seed=5), 40))


def test_a_seed_gives_the_same_sentences():
    assert [e.text for e in islice(examples(seed=5), 40)] == [e.text for e in EXAMPLES]


def test_the_grammar_has_no_broken_line():
    for name, expansions in Grammar().rules.items():
        for text in expansions:
            assert all(
                text.count(left) == text.count(right) for left, right in ("()", "[]", "<>")
            ), name


def test_the_shipped_weights_are_small():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 15_000_000


def test_a_retrained_folder_runs_as_a_model(tmp_path, capsys):
    with pytest.raises(SystemExit) as ended:
        main(
            [
                "models",
                "retrain",
                "--out",
                str(tmp_path / "mine"),
                "--steps",
                "2",
                "--device",
                "cpu",
            ]
        )
    assert ended.value.code == 0 and "Trained in" in capsys.readouterr().out
    model = build_conversation(str(tmp_path / "mine"), device="cpu").interpreter.interpreter.reader
    assert model.read("A latte!", Expects.ORDER).words == ("a", "latte")


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_STEPS", 2)
    training.train_tagger(tmp_path / "whole", 3, 1, "cpu")
    stopped = patch.object(training, "save_tagger", side_effect=KeyboardInterrupt)
    with stopped, pytest.raises(KeyboardInterrupt):
        training.train_tagger(tmp_path / "cut", 3, 1, "cpu")
    with pytest.raises(BaristaError, match="other settings"):
        training.train_tagger(tmp_path / "cut", 3, 2, "cpu")
    monkeypatch.setattr(training, "examples", drawn := Mock(wraps=examples))
    training.train_tagger(tmp_path / "cut", 3, 1, "cpu")
    whole, cut = (tmp_path / name / "tagger.safetensors" for name in ("whole", "cut"))
    assert drawn.call_count == 1 and cut.read_bytes() == whole.read_bytes()
    assert not (tmp_path / "cut" / "checkpoint.pt").exists()


def test_every_line_of_the_grammar_expands_to_known_labels():
    grammar, rng = Grammar(), random.Random(0)
    words = RandomMenu(grammar, rng).words()
    of_scenes = ("scene_edit", "line", "value", "old_value", "new_item")
    text = " ".join(line for lines in grammar.rules.values() for line in set(lines))
    assert set(re.findall(r"<(\w+)>", text)) <= {*grammar.rules, *words, *of_scenes}
    assert set(re.findall(r"\[(\w+)", text)) <= {"known", *(role.value for role in ROLES)}
    assert set(re.findall(r"@(\w+)", text)) <= {verb.value for verb in VERBS}
    assert set(re.findall(r"\+(\w+)", text)) <= {intent.value for intent in INTENTS}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tagger.safetensors", "cut short", "cannot be read"),
        ("tagger.json", "{", "cannot be read"),
        ("tagger.json", json.dumps({"version": 3}), "another version"),
    ],
)
def test_damaged_weights_get_a_clear_error(tmp_path, file, content, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "tagger")
    (folder / file).write_text(content)
    with pytest.raises(BaristaError, match=message):
        load_reader(str(folder), MENU, "cpu")


def test_a_real_dialogue_is_labelled_only_where_its_order_accounts_for_the_words():
    groups = {"milk options": {"values": ["oat milk", "whole milk"]}}
    order = [{"item": "mocha", "quantity": 1, "options": {"milk options": "oat milk"}}]
    dialogues = [
        {"turns": [{"text": text}, {"text": "Is that right?"}, {"text": "Spot on"}], "order": order}
        for text in ("Mocha for me, oat milk", "A mocha", "An oat mocha, not a latte")
    ]
    assert list(
        labelled_turns({"items": ["mocha", "latte"], "option_groups": groups}, dialogues)
    ) == [
        ("real_order", "@order [item <drink>] for me, [option <milk>]"),
        ("real_confirming", "spot on"),
    ]


def test_calibration_undoes_overconfidence():
    tagger = Tagger()
    tagger.load_state_dict({k: torch.from_numpy(v) for k, v in load_tagger(SHIPPED).items()}, False)
    batch = batch_of(iter(EXAMPLES), 2, Encoding())
    roles = batch.roles.clone()
    roles[::10, 1] = (roles[::10, 1] + 1) % len(ROLES)
    batch = replace(batch, roles=roles)  # It is now wrong one time in ten, and sure of it.
    before = label_losses(tagger(batch.rows), batch, 0)[0]
    assert calibrate(tagger, [batch])[0] > 1
    assert label_losses(tagger(batch.rows), batch, 0)[0] < before
