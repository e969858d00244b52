"""The network's forms agree: torch, which is trained and runs on a GPU, and ONNX Runtime."""

import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import torch
from cafe import MENU, reader

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import SURE
from barista_dialogue.models.registry import device_note, load_reader
from barista_dialogue.understanding.hybrid.encoding import Encoding
from barista_dialogue.understanding.hybrid.examples import examples
from barista_dialogue.understanding.hybrid.on_cpu import OnCpu
from barista_dialogue.understanding.hybrid.on_gpu import OnGpu
from barista_dialogue.understanding.hybrid.reader import HybridReader
from barista_dialogue.understanding.hybrid.sentences import SentenceEncoder
from barista_dialogue.understanding.hybrid.storage import SHIPPED, load_tagger
from barista_dialogue.understanding.hybrid.tagger import Tagger, as_row

TRAINED = load_tagger(SHIPPED)
EXAMPLES = list(islice(examples(seed=5), 60))
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch finds no CUDA GPU here")


@pytest.fixture(scope="module")
def on_cpu():
    return OnCpu(TRAINED)


@pytest.fixture(scope="module")
def in_torch():
    return OnGpu(TRAINED, "cpu", torch.float32)


@pytest.fixture(scope="module")
def batch():
    encoding = Encoding()
    return [
        encoding.encode(one.units, one.expects, one.menu, one.situation) for one in EXAMPLES[:10]
    ]


def understood(model):
    readings = (model.read(one.text, one.expects, one.situation) for one in EXAMPLES)
    return [
        replace(one, confidence=one.confidence >= SURE, runner_up=None, asks_nothing=False)
        for one in readings
    ]


def test_the_exact_scores_are_those_of_a_training_batch_and_the_rough_ones_are_near(on_cpu, batch):
    tagger = Tagger()
    trained = {name: torch.from_numpy(value) for name, value in TRAINED.items()}
    tagger.load_state_dict(trained, strict=False)
    rough, exact = map(np.concatenate, zip(*map(on_cpu.tag, batch), strict=True))
    row = torch.from_numpy(as_row(batch, len(exact))[None])
    np.testing.assert_allclose(exact, tagger(row)[0].detach(), atol=2e-3)
    assert 0 < (rough - exact).std() < 0.1


def test_rough_scores_change_no_understanding(in_torch):
    assert understood(reader("hybrid")) == understood(HybridReader(MENU, in_torch, TRAINED))


def test_a_close_call_is_left_to_the_exact_scores(on_cpu):
    class Undecided:
        embed = on_cpu.embed

        def tag(self, utterance):
            rough, exact = on_cpu.tag(utterance)
            return iter([rough[:, ::-1] / 100, exact])

    assert understood(HybridReader(MENU, Undecided(), TRAINED)) == understood(reader("hybrid"))


def test_the_tagger_s_training_does_not_show_in_sentence_vectors(on_cpu, in_torch):
    sentences = ["Do you drink coffee yourself?", "la " * 600, ""]
    vectors = (SentenceEncoder(runtime).encode(sentences) for runtime in (on_cpu, in_torch))
    np.testing.assert_allclose(*vectors, atol=1e-5)


def test_on_a_cpu_the_model_runs_without_torch():
    script = """
import os, sys
from barista_dialogue.files.menu import load_menu
from barista_dialogue.models.registry import device_note, load_reader
load_reader("hybrid", load_menu(None), "cpu")
print("torch" in sys.modules, os.environ["ORT_DISABLE_TELEMETRY"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False 1\n"


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_without_a_gpu_auto_says_so_and_cuda_is_a_clear_error():
    assert "chose cpu" in device_note("hybrid", "auto")
    assert device_note("hybrid", "cpu") is device_note("rules", "auto") is None
    with pytest.raises(BaristaError, match="finds no GPU"):
        load_reader("hybrid", MENU, "cuda")


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_half_precision_is_near_full(on_cpu, batch, device):
    half = OnGpu(TRAINED, device)
    for one in batch[:2]:
        np.testing.assert_allclose(*half.tag(one), [*on_cpu.tag(one)][-1], atol=0.1)
    vectors = (SentenceEncoder(runtime).encode(["Are you a robot?"]) for runtime in (half, on_cpu))
    np.testing.assert_allclose(*vectors, atol=2e-3)


@needs_gpu
def test_cuda_understands_as_the_cpu_does():
    assert understood(load_reader("hybrid", MENU, "cuda")) == understood(reader("hybrid"))
