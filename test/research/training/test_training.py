"""Seeds, resumption, selection on dev, settings and tokens."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.networks.tokens import UNKNOWN, Subwords, Words
from barista_dialogue.research.training.checkpoint import load_checkpoint
from barista_dialogue.research.training.folder import TRAINING, WEIGHTS, Folder
from barista_dialogue.research.training.run import choose_settings
from barista_dialogue.research.training.trainer import Trainer


def tensors(path, name=TRAINING):
    folder = Folder(path)
    return folder.read_tensors(name, folder.read_run())[0]


def same(first, second):
    return first.keys() == second.keys() and all(first[key].equal(second[key]) for key in first)


def script_dev(monkeypatch, accuracies):
    scores = iter(accuracies)
    monkeypatch.setattr(Trainer, "_measure_dev", lambda _: (next(scores),) * 2)


@pytest.mark.parametrize("model", ["memn2n", "seq2seq", "key_value"])
def test_the_seed_decides_the_weights(train_tiny, model):
    runs = [tensors(train_tiny(model, str(n), seed=seed)) for n, seed in enumerate([1, 1, 2])]
    assert same(runs[0], runs[1]) and not same(runs[0], runs[2])


@pytest.mark.parametrize("stop_before", [WEIGHTS, TRAINING])
@pytest.mark.parametrize(
    ("model", "changes"),
    [
        ("seq2seq", {"word_dropout": 0.2, "tokens": "subwords"}),
        ("supervised_embeddings", {"optimiser": "sgd", "momentum": 0.9, "schedule": "plateau"}),
    ],
)
def test_an_interrupted_run_resumes_exactly(train_tiny, monkeypatch, model, changes, stop_before):
    settings = {"epochs": 4, **changes}
    whole = train_tiny(model, "whole", settings)
    write = Folder.write_tensors

    def interrupt(folder, name, run, values, history):
        if (name, len(history)) == (stop_before, 3):
            raise KeyboardInterrupt
        write(folder, name, run, values, history)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(Folder, "write_tensors", interrupt)
        train_tiny(model, "cut", settings)
    assert load_checkpoint(whole.with_name("cut")).summary.epochs < 4
    resumed = train_tiny(model, "cut", settings, resume=True)
    assert all(same(tensors(whole, name), tensors(resumed, name)) for name in (WEIGHTS, TRAINING))


def test_a_finished_run_can_be_given_more_epochs(train_tiny):
    train_tiny()
    assert load_checkpoint(train_tiny(settings={"epochs": 3}, resume=True)).summary.epochs == 3


def test_a_checkpoint_is_never_overwritten_by_another_run(train_tiny, tiny, tmp_path):
    folder = train_tiny()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    other = tmp_path / "other.txt"
    other.write_text(tiny.read_text().replace("Morning", "Evening"))
    for fields, message in [
        ({}, "add --resume"),
        ({"resume": True, "seed": 5}, "its seed is 0, not 5"),
        ({"resume": True, "model": "split_memory"}, "its model is memn2n"),
        ({"resume": True, "settings": {"hops": 1}}, "its hops is 3, not 1"),
        ({"resume": True, "dev": other}, "dev file"),
    ]:
        with pytest.raises(BaristaError, match=message):
            train_tiny(**fields)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_epoch_that_is_best_on_dev_is_kept(train_tiny, monkeypatch):
    script_dev(monkeypatch, [10, 50, 20, 30, 10, 50])
    long = train_tiny(out="long", settings={"epochs": 4, "schedule": "constant"})
    short = train_tiny(out="short", settings={"epochs": 2, "schedule": "constant"})
    summary = load_checkpoint(long).summary
    assert (summary.epochs, summary.best_epoch, summary.dev_accuracy) == (4, 2, 50)
    assert same(tensors(long, WEIGHTS), tensors(short, WEIGHTS))


def test_patience_stops_a_run_that_no_longer_gains(train_tiny, monkeypatch):
    script_dev(monkeypatch, [10, 50, 20, 30])
    summary = load_checkpoint(train_tiny(settings={"epochs": 9, "patience": 2})).summary
    assert summary.epochs == 4


def test_a_run_that_diverges_says_so_and_leaves_no_checkpoint(train_tiny, tmp_path):
    with pytest.raises(BaristaError, match="diverged"):
        train_tiny(settings={"optimiser": "sgd", "learning_rate": 1e30, "clip": 0})
    assert not list((tmp_path / "out").iterdir())


def test_candidates_are_found_one_folder_up_and_can_be_replaced(train_tiny, tiny, tmp_path):
    (tmp_path / "task").mkdir()
    (training := tmp_path / "task" / "trn.txt").write_text(tiny.read_text())
    (tmp_path / "cafe-candidates.txt").write_text("1 We are closed .\n")
    folder = train_tiny(train=training)
    assert {"We are closed .", "How much matcha ?"} <= set(
        load_checkpoint(folder).network.candidates
    )
    narrowed = load_checkpoint(folder, candidates=tmp_path / "cafe-candidates.txt")
    assert set(narrowed.replies(read_dialogues(tiny))) == {"We are closed ."}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"model": "rules"}, "'rules' cannot be trained; the networks are: .*memn2n"),
        ({"preset": "quick"}, "default or paper"),
        ({"settings": {"hop": 2}}, "no setting 'hop'; did you mean hops"),
        ({"settings": {"epochs": 0}}, "epochs: .*greater than 0"),
        ({"settings": {"learning_rate": "nan"}}, "learning_rate: .*finite"),
        ({"settings": {"dimension": 10**9}}, "dimension: .*4096"),
        ({"model": "seq2seq", "settings": {"input_tokens": 5}}, "needs batch_of=turns"),
        ({"seed": -1}, "the seed must be from 0"),
        ({"device": "tpu"}, "auto, cpu or cuda"),
        ({"grounded": True}, r"cannot ground the network: .*tiny\.txt"),
    ],
)
def test_a_bad_job_is_refused_before_anything_is_written(train_tiny, tmp_path, fields, message):
    with pytest.raises(BaristaError, match=message):
        train_tiny(**fields)
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_asking_for_a_missing_gpu_is_an_error(train_tiny):
    with pytest.raises(BaristaError, match="finds no GPU"):
        train_tiny(device="cuda")


def test_a_small_network_trains_and_replies_on_one_thread(train_tiny):
    torch.set_num_threads(2)
    folder = train_tiny()
    assert torch.get_num_threads() == 1
    torch.set_num_threads(2)
    load_checkpoint(folder)
    assert torch.get_num_threads() == 1


def test_grounding_changes_only_the_default_preset():
    assert choose_settings("seq2seq", "default", {}, grounded=True).word_dropout > 0
    assert choose_settings("memn2n", "default", {"epochs": 3}, grounded=True).epochs == 3
    paper = choose_settings("memn2n", "paper", {}, grounded=True)
    assert (paper.dimension, paper.epochs, paper.word_dropout) == (20, 100, 0)


def test_words_match_in_any_case_and_the_rarest_are_cut():
    words = Words(Words.learn(["tea tea Earl Earl Grey"], 6).saved)
    assert words.decode(words.encode("TEA earl")) == "tea Earl"
    assert words.encode("Grey <pad>") == [UNKNOWN, UNKNOWN]


@given(st.lists(st.text("ZoëO'neil-", min_size=1, max_size=12), max_size=4).map(" ".join))
def test_subwords_spell_a_name_that_they_never_saw(name):
    assert SUBWORDS.decode(SUBWORDS.encode(name)) == name


SUBWORDS = Subwords(Subwords.learn(["Zoë O'Neil - one latte"] * 3, 100).saved)
