"""A damaged or mismatched checkpoint gets one clear error."""

import json
import shutil

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.networks import memn2n
from barista_dialogue.research.training.checkpoint import load_checkpoint

NEEDED = ["settings.json", "weights.safetensors", "vocabulary.json", "corpus.json"]
DAMAGES = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "one bit flipped": lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
    "another JSON value": lambda content: b"[1]",
    "not text": lambda content: b"\x80\x04\xff" * 9,
}


@pytest.fixture
def folder(train_tiny):
    return train_tiny(settings={"epochs": 1})


def edit_settings(folder, change):
    record = json.loads((folder / "settings.json").read_text())
    (folder / "settings.json").write_text(json.dumps(record | change(record)))


@pytest.mark.parametrize("name", NEEDED)
def test_a_damaged_or_missing_file_is_named(folder, name):
    whole = (folder / name).read_bytes()
    for damage in DAMAGES.values():
        (folder / name).write_bytes(damage(whole))
        with pytest.raises(BaristaError, match=name):
            load_checkpoint(folder)
    (folder / name).unlink()
    with pytest.raises(BaristaError, match=name):
        load_checkpoint(folder)


@pytest.mark.parametrize("name", NEEDED)
def test_a_file_from_another_run_is_noticed(folder, train_tiny, tiny, tmp_path, name):
    (other := tmp_path / "other.txt").write_text(tiny.read_text().replace("rooibos", "cortado"))
    shutil.copy(train_tiny(out="other", train=other) / name, folder)
    with pytest.raises(BaristaError, match="comes from another training run"):
        load_checkpoint(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: {"version": 2}, "has version 2, but this release reads version 1"),
        (lambda record: {"model": "split_memory"}, "does not match settings.json"),
        (lambda record: {"settings": record["settings"] | {"hops": 1}}, "does not match"),
        (lambda record: {"seed": "lucky"}, "settings.json is damaged: seed"),
    ],
)
def test_edited_settings_are_refused(folder, change, message):
    edit_settings(folder, change)
    with pytest.raises(BaristaError, match=message):
        load_checkpoint(folder)


def test_weights_that_no_longer_fit_the_network_are_refused(folder, monkeypatch):
    normal = memn2n._normal
    monkeypatch.setattr(memn2n, "_normal", lambda rows, columns: normal(rows + 1, columns))
    with pytest.raises(BaristaError, match="does not fit this release's memn2n"):
        load_checkpoint(folder)


def test_a_checkpoint_can_be_moved_and_reformatted_and_needs_no_optimiser(folder, tiny):
    replies = load_checkpoint(folder).replies(read_dialogues(tiny))
    moved = folder.rename(folder.with_name("café model"))
    (moved / "training.safetensors").unlink()
    text = (moved / "settings.json").read_text()
    (moved / "settings.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_checkpoint(moved).replies(read_dialogues(tiny)) == replies


def test_an_encoder_s_configuration_cannot_name_a_kernel(train_tiny):
    from barista_dialogue.research.networks.pretrained import build_encoder

    tokenizer = load_checkpoint(train_tiny("poly_encoder"), "cpu").network.tokenizer
    encoder = build_encoder(tokenizer.architecture | {"attn_implementation": "some/kernel"}, 0)
    assert encoder.config._attn_implementation == "sdpa"
