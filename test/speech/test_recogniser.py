"""The real Whisper: what it hears, what it must not, and the networks that run it."""

import json

import numpy as np
import pytest
import torch
from clips import WORDS, clip, hiss, quiet
from transformers import WhisperFeatureExtractor

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.text import plain_words
from barista_dialogue.files.menu import load_menu
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.audio import RATE, read_sound
from barista_dialogue.speech.noise import Noise
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser, is_invented
from barista_dialogue.speech.torch_network import TorchNetwork
from barista_dialogue.speech.vocabulary import Vocabulary
from barista_dialogue.speech.whisper import Whisper


@pytest.fixture(scope="module")
def whisper():
    return Whisper(device="cpu")


def menu_of(*drinks):
    return Menu({name: Item(name, Kind.DRINK) for name in drinks})


@pytest.mark.parametrize("level", [1, 0.01], ids=["loud", "faint"])
def test_an_order_is_heard_through_noise_and_a_long_pause(recogniser, level):
    sound = np.concatenate([clip("yes"), quiet(2), clip("order")])
    sound = (sound + hiss(20, 0.02)[: len(sound)]) * level
    heard = recogniser.hear_recording(sound, RobotPrompt())
    assert plain_words(heard.text) == plain_words(f"{WORDS['yes']} {WORDS['order']}")


def test_a_long_order_with_no_silence_around_it_is_heard_whole(recogniser):
    names = ("remark", "order", "question", "no")
    heard = recogniser.hear_recording(np.concatenate(list(map(clip, names))), RobotPrompt())
    assert all(words in heard.text for words in ("running late", "soy milk", "with that", "all"))


def test_a_draft_however_wrong_changes_nothing(recogniser, whisper):
    drafts = [[], whisper.tokens(" I would like a tiny tea and some")]
    first, second = (recogniser.transcribe(clip("order"), RobotPrompt(), one) for one in drafts)
    assert first.heard.text == second.heard.text and drafts[0] == drafts[1] != []


def test_doubt_grows_with_the_noise_and_at_a_broken_word(recogniser):
    question, order = RobotPrompt(Expects.CONFIRMATION), clip("order")
    assert recogniser.hear_recording(clip("yes"), question).confidence > 0.7
    clean, noisy, broken = (
        recogniser.transcribe(sound, RobotPrompt(), [])
        for sound in (order, order + hiss(9, 0.15)[: len(order)], order[: len(order) * 6 // 10])
    )
    assert clean.heard.confidence > max(0.8, noisy.heard.confidence)
    assert clean.ending > 0.5 > broken.ending


def test_late_does_not_become_a_latte(recogniser):
    assert "running late for" in recogniser.hear_recording(clip("remark"), RobotPrompt()).text


def test_the_menu_gives_the_spelling_of_its_own_words():
    recogniser = Recogniser(menu_of("Coco Loko", "tea"), device="cpu")
    assert "Coco Loko" in recogniser.hear_recording(clip("special"), RobotPrompt()).text


def test_sound_without_speech_gives_no_words(recogniser):
    assert recogniser.hear_recording(quiet(1), RobotPrompt()) is Drop.SILENCE
    assert recogniser.hear_recording(hiss(0.001), RobotPrompt()) is Drop.NOISE
    assert recogniser.hear_recording(hiss(3), RobotPrompt()) is Drop.NOISE
    for sound in (quiet(1), hiss(2)):  # as if the voice detector had let them through
        heard = recogniser.transcribe(sound, RobotPrompt(Expects.CONFIRMATION), [])
        assert heard in (Drop.INVENTED, Drop.UNSURE)


@pytest.mark.parametrize(
    ("text", "no_speech", "invented"),
    [
        ("Thanks for watching!", 0, True),
        ("you", 0, True),
        ("...", 0, True),
        ("a latte, " * 5, 0, True),
        ("Thank you.", 0.2, True),
        ("Thank you.", 0, False),
        ("No, no, no, no, a tea.", 0, False),
        ("A latte, a latte and a tea for you.", 0.2, False),
    ],
)
def test_whispers_inventions_are_told_from_a_customers_words(text, no_speech, invented):
    assert is_invented(text, no_speech) == invented


def test_a_large_menu_gets_a_bounded_prompt_that_holds_no_marks(whisper):
    names = ["<|startoftranscript|> qqxzqqxz zzqxjjq", *(f"blend {n}" for n in range(999))]
    prompt = Vocabulary(menu_of(*names), whisper).prompt(RobotPrompt())
    assert "qqxz" in whisper.text(prompt)
    assert len(prompt) <= 180 and max(prompt) < whisper.end


def test_a_name_is_not_drawn_towards_the_menu(whisper):
    vocabulary, question = Vocabulary(menu_of("mocha"), whisper), RobotPrompt(Expects.NAME)
    assert "mocha" not in whisper.text(vocabulary.prompt(question))
    assert not vocabulary.phrases(question).following


def test_the_spectrogram_is_that_of_transformers(whisper):
    sound = np.concatenate([clip("order"), quiet(30)])[: 30 * RATE]
    theirs = WhisperFeatureExtractor()(sound, sampling_rate=RATE).input_features[0]
    assert np.abs(whisper.spectrogram(sound) - theirs).max() < 1e-3


def test_the_gpus_network_agrees_with_the_cpus_and_keeps_branches_apart(whisper, monkeypatch):
    def next_words():
        opening = (*whisper.start, *whisper.tokens(" I would like a"))
        tiny, large = ((*opening, *whisper.tokens(word)) for word in (" tiny", " large"))
        _, branched = whisper.hear(clip("order")).after([tiny, large])
        return branched, whisper.hear(clip("order")).after([large])[0]

    quantised, _ = next_words()
    network = TorchNetwork(checkpoint.fetch(checkpoint.DEFAULT), "cpu")
    monkeypatch.setattr(whisper, "network", network)
    branched, alone = next_words()
    assert np.abs(branched - alone).max() < 1e-2
    assert quantised.argmax() == alone.argmax() and np.corrcoef(quantised, alone)[0, 1] > 0.95


@pytest.mark.skipif(not torch.cuda.is_available(), reason="torch finds no CUDA GPU here")
def test_cuda_hears_as_the_cpu_does(recogniser):
    on_gpu = Recogniser(load_menu(None), device="cuda")
    for name in ("yes", "order", "remark", "question"):
        heard = (one.hear_recording(clip(name), RobotPrompt()) for one in (on_gpu, recogniser))
        assert len({tuple(plain_words(one.text)) for one in heard}) == 1


def test_a_folder_that_is_no_whisper_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    with pytest.raises(BaristaError, match=r"lacks generation_config\.json"):
        Whisper(str(tmp_path))
    for name in ("generation_config.json", "model.safetensors", "tokenizer.json"):
        (tmp_path / name).touch()
    with pytest.raises(BaristaError, match="not a Whisper model"):
        Whisper(str(tmp_path))
    with pytest.raises(BaristaError, match="is no folder"):
        Whisper(str(tmp_path / "absent"))


def test_a_kitchen_says_nothing_and_an_order_is_heard_in_it(recogniser, shared_data):
    [path] = shared_data("picovoice-coffee").rglob("kitchen.flac")
    for part in np.array_split(read_sound(path, limited=False), 6):
        assert isinstance(recogniser.hear_recording(part, RobotPrompt(Expects.CONFIRMATION)), Drop)
    rng, kitchen = np.random.default_rng(0), read_sound(path, limited=False)
    for start in rng.integers(len(kitchen) - 2 * RATE, size=4):  # as if let through as a voice
        heard = recogniser.transcribe(kitchen[start:][: 2 * RATE], RobotPrompt(), [])
        assert isinstance(heard, Drop)
    noisy = Noise(path).mix(np.pad(clip("order"), RATE), 9, "order")
    assert "large latte with soy milk" in recogniser.hear_recording(noisy, RobotPrompt()).text
