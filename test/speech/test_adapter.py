"""The adapter that fits Whisper to a noisy room, and its training."""

import numpy as np
import pytest
from clips import WORDS, clip, hiss
from safetensors.numpy import save_file
from safetensors.torch import load_file

from barista_dialogue.speech import adapter, checkpoint
from barista_dialogue.speech.audio import RATE, loudest
from barista_dialogue.speech.noise import babble, below
from barista_dialogue.speech.training import adapter as training
from barista_dialogue.speech.training.lessons import Lessons, Rendition, Sentence


def lessons_of(*names):
    sentences = [Sentence(clip(name), WORDS[name], checked=True) for name in names]
    return Lessons([(1, sentences, 2)], hiss(3), seed=0)


def test_another_encoder_is_left_as_it_is(tmp_path):
    weights = {"model.encoder.layers.0.fc1.weight": np.ones((4, 2), np.float32)}
    save_file(weights, tmp_path / "model.safetensors")
    assert adapter.changes(tmp_path) == {}


def test_a_lesson_is_in_step_with_its_sentence_and_most_are_noisy():
    lessons = lessons_of("yes", "order")
    drawn = [lessons.draw() for _ in range(40)]
    assert all(len(said.sound) == len(heard) and np.isfinite(heard).all() for said, heard in drawn)
    ratios = [loudest(said.sound) / loudest(heard - said.sound) for said, heard in drawn]
    assert 1 < np.median(ratios) < 10 and max(ratios) > 1e6


def test_training_gives_an_adapter_and_the_shipped_one_helps_in_babble(tmp_path, monkeypatch):
    student, shipped = training.Student(), load_file(adapter.WEIGHTS)
    sound = np.pad(clip("order"), RATE // 2)
    said = Rendition(Sentence(sound, WORDS["order"]), sound)
    talk = babble([clip("remark"), clip("question")], 4, len(said.sound), np.random.default_rng(0))
    heard = said.sound + below(talk, said.sound, 8)
    assert student.losses(said, said.sound).sum().item() == pytest.approx(0, abs=1e-3)
    stock = student.losses(said, heard)

    monkeypatch.setattr(training, "_BATCH", 1)
    monkeypatch.setattr(adapter, "WEIGHTS", tmp_path / "adapter.safetensors")
    training.train(student, lessons_of("yes"), 2, adapter.WEIGHTS)
    changes = adapter.changes(checkpoint.fetch(checkpoint.DEFAULT))
    assert len(changes) == 36 and all(one.any() for one in changes.values())

    for name, factor in student.factors.items():
        factor.data.copy_(shipped[name])
    assert (student.losses(said, heard) < 0.9 * stock).all()
