"""The adapter that fits Whisper to a noisy room, and its training."""

import numpy as np
import torch
from clips import WORDS, clip, hiss
from safetensors.numpy import save_file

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


def test_the_shipped_adapter_helps_in_babble_and_training_gives_another(tmp_path, monkeypatch):
    student = training.Student()
    sound, folder = np.pad(clip("order"), RATE // 2), checkpoint.fetch(checkpoint.DEFAULT)
    said = Rendition(Sentence(sound, WORDS["order"]), sound)
    talk = babble([clip("remark"), clip("question")], 4, len(sound), np.random.default_rng(0))
    heard = sound + below(talk, sound, 8)
    stock = student.losses(said, heard)
    for name, change in adapter.changes(folder).items():
        student.network.get_parameter(name).data += torch.from_numpy(change)
    assert (student.losses(said, heard) < 0.9 * stock).all()

    monkeypatch.setattr(training, "_BATCH", 1)
    monkeypatch.setattr(adapter, "WEIGHTS", tmp_path / "adapter.safetensors")
    training.train(student, lessons_of("yes"), 2)
    training.save([student, student], adapter.WEIGHTS)
    layer = "model.encoder.layers.0.fc1"
    learnt = (student.factors[f"{layer}.up"] @ student.factors[f"{layer}.down"]).detach().numpy()
    saved = adapter.changes(folder)[f"{layer}.weight"]
    assert learnt.any() and np.allclose(saved, 0.9 * learnt, atol=0.01 * np.abs(learnt).max())
