"""What holds for each architecture."""

import json
import random
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import settings as limits
from hypothesis import strategies as st
from tiny_encoder import offline

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.registry import NETWORKS
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.networks.bags import FixedBags, pool
from barista_dialogue.research.networks.episodes import Episode, Exchange, asked
from barista_dialogue.research.networks.loading import network_class
from barista_dialogue.research.policies.raw import recorded_episode
from barista_dialogue.research.training.checkpoint import load_checkpoint
from barista_dialogue.research.training.run import choose_settings
from barista_dialogue.research.training.trainer import Trainer

PUBLISHED = [name for name in NETWORKS if name != "previous_act"]
# The persona rankers read no recognition line, and are overfitted in test_persona.py.
READ_FACTS = [name for name in PUBLISHED if name not in ("ranking_pmn", "poly_encoder")]
BY_HEART = {"epochs": 8, "least_batches": 1, "steps_per_batch": 10, "learning_rate": 0.02}
SMALL = {"hidden": 48, "dimension": 32, "dropout": 0}
TO_OVERFIT = {"key_value": {"margin": 0.5}, "seq2seq": SMALL, "profile_memory": SMALL}


@pytest.fixture
def episodes(tiny):
    return [recorded_episode(dialogue.turns) for dialogue in read_dialogues(tiny)]


def untrained(model, episodes, preset="default", **changes):
    kind, turns = network_class(model), asked(episodes)
    texts = [text for turn in turns for text in (*turn.facts, turn.heard, turn.reply)]
    settings = choose_settings(model, preset, offline(model) | changes)
    tokenizer = kind.learn_tokens(settings, texts)
    torch.manual_seed(0)
    replies = sorted({turn.reply for turn in turns})
    return kind(settings, tokenizer, replies)


@pytest.mark.parametrize(
    ("model", "changes"),
    [
        *((model, TO_OVERFIT.get(model, {})) for model in READ_FACTS),
        ("memn2n", {"hops": 1}),
        ("memn2n", {"hops": 2, "tokens": "subwords"}),
        ("seq2seq", {"tokens": "subwords", "layers": 2, **SMALL, "epochs": 12}),
    ],
    ids=str,
)
def test_a_tiny_corpus_is_learned_by_heart(train_tiny, tiny, episodes, model, changes):
    checkpoint = load_checkpoint(train_tiny(model, settings=BY_HEART | changes), "cpu")
    assert checkpoint.replies(read_dialogues(tiny)) == [turn.reply for turn in asked(episodes)]
    assert checkpoint.summary.dev_accuracy == 100


@pytest.mark.parametrize("model", PUBLISHED)
def test_replies_are_the_same_after_saving_and_loading(train_tiny, episodes, monkeypatch, model):
    networks = []
    run_epoch = Trainer.run_epoch
    monkeypatch.setattr(
        Trainer, "run_epoch", lambda *given: networks.append(given[0].network) or run_epoch(*given)
    )
    loaded = load_checkpoint(train_tiny(model, settings={"epochs": 1}), "cpu").network
    unseen = [episode.with_words_hidden(0.5, random.Random(0)) for episode in episodes]
    assert loaded is not networks[0]
    assert loaded.replies(episodes + unseen) == networks[0].replies(episodes + unseen)
    torch.testing.assert_close(loaded.state_dict(), networks[0].state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("model", NETWORKS)
def test_no_turn_sees_its_own_reply_a_later_turn_or_another_dialogue(episodes, model):
    network = untrained(model, episodes, **({"reply_tokens": 6} if _generates(model) else {}))
    network.double().eval()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.5)
    blind = [
        Episode((*turn.exchanges[:-1], replace(turn.exchanges[-1], reply="")), turn.start)
        for episode in episodes
        for turn in episode.turn_by_turn()
    ]
    together = network.replies(episodes)
    assert together == [network.replies([turn])[0] for turn in blind]
    assert len(set(together)) > 1


@pytest.mark.parametrize("model", PUBLISHED)
def test_the_published_settings_take_a_training_step(episodes, model):
    changes = {"hidden": 16} if _generates(model) else {}
    network = untrained(model, episodes, "paper", **changes)
    trainer = Trainer(network, episodes, episodes, seed=0)
    # An encoder brings a pooler, which nothing reads.
    trained = [value for name, value in network.named_parameters() if ".pooler." not in name]
    before = [parameter.clone() for parameter in trained]
    trainer.run_epoch(lambda share: None)
    assert all(not old.equal(new) for old, new in zip(before, trained, strict=True))


@pytest.mark.parametrize("model", PUBLISHED)
@pytest.mark.parametrize("heard", ["", "The .", "żółć ☕ {size}", "rooibos " * 160])
def test_any_utterance_gets_a_reply(episodes, model, heard):
    network = untrained(model, episodes, **({"reply_tokens": 3} if _generates(model) else {}))
    episode = Episode((Exchange(heard, "How much matcha ?"), Exchange(heard, "How much matcha ?")))
    network.prepare(episodes)
    assert len(network.eval().replies([episode])) == 2
    assert network.loss([episode]).isfinite()


@pytest.mark.parametrize("model", ["seq2seq", "profile_memory"])
def test_likely_replies_only_speed_a_generator_up(train_tiny, episodes, model):
    network = load_checkpoint(train_tiny(model, settings=BY_HEART | SMALL), "cpu").network
    turns = [turn for episode in episodes for turn in episode.turn_by_turn()]
    written = network.replies(turns)
    network.candidates = ["How much", "It is on its way . It", *written[:3]]
    assert [network.replies([turn])[0] for turn in turns] == written


def test_memn2n_forgets_lines_past_its_memories(episodes):
    network = untrained("memn2n", episodes, memories=2).eval()
    rooibos, matcha = (Episode(episode.exchanges[:3], 2) for episode in episodes[:2])
    assert not network.queries([rooibos]).equal(network.queries([matcha]))
    later = [Episode((*e.exchanges[:2], *rooibos.exchanges[2:] * 2), 3) for e in (rooibos, matcha)]
    torch.testing.assert_close(*network.queries(later))


def test_profile_memory_starts_from_word_vectors(tmp_path, episodes):
    path = tmp_path / "vectors.txt"
    path.write_bytes(b"\xef\xbb\xbfrooibos 1 2\r\n. . . 9 9\r\n\r\ntea 3 4\r\n")
    network = untrained("profile_memory", episodes, dimension=2, word_vectors=str(path))
    network.prepare(episodes)
    assert network.words.weight[network.ids("rooibos")].tolist() == [[1, 2]]
    with pytest.raises(BaristaError, match="no vector of 3 numbers"):
        untrained("profile_memory", episodes, dimension=3, word_vectors=str(path)).prepare([])


@limits(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 5), max_size=10), min_size=1, max_size=5))
def test_fixed_bags_have_the_loss_and_the_gradients_of_plain_ones(bags):
    torch.manual_seed(0)
    inputs = queries, table = [torch.randn(n, 3).double().requires_grad_() for n in (4, 6)]
    right = torch.randint(len(bags), (4,))
    plain = torch.nn.functional.cross_entropy(queries @ pool(table, bags).T, right)
    losses = FixedBags(bags, 6).loss(queries, table, right), plain
    torch.testing.assert_close(*losses)
    torch.testing.assert_close(*(torch.autograd.grad(3 * loss, inputs) for loss in losses))


@pytest.mark.parametrize("memories", [2, 250])
def test_memn2n_reads_a_lone_turn_as_it_does_in_a_batch(episodes, memories):
    network = untrained("memn2n", episodes, memories=memories).eval()
    alone = [network.queries([turn]) for one in episodes for turn in one.turn_by_turn()]
    torch.testing.assert_close(torch.cat(alone), network.queries(episodes))


def test_the_poly_encoder_trains_in_mixed_precision(episodes, monkeypatch):
    def first_loss():
        torch.manual_seed(0)
        network = untrained("poly_encoder", episodes)
        return Trainer(network, episodes, episodes, seed=0).run_epoch(lambda share: None).loss

    full = first_loss()
    monkeypatch.setattr(
        "barista_dialogue.research.training.trainer.mixed_precision", torch.autocast
    )
    assert full != first_loss() == pytest.approx(full, rel=0.1)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="torch finds no CUDA GPU here")
@pytest.mark.parametrize("model", READ_FACTS)
def test_a_network_trained_on_a_gpu_replies_alike_on_a_cpu(train_tiny, tiny, episodes, model):
    settings = BY_HEART | TO_OVERFIT.get(model, {})
    train_tiny(model, settings=settings, device="cuda")
    folder = train_tiny(model, settings=settings | {"epochs": 12}, device="cuda", resume=True)
    assert json.loads((folder / "settings.json").read_text())["settings"]["epochs"] == 12
    for device in ("cuda", "cpu"):
        checkpoint = load_checkpoint(folder, device)
        assert checkpoint.network.device.type == device
        assert checkpoint.replies(read_dialogues(tiny)) == [turn.reply for turn in asked(episodes)]


def _generates(model):
    return not network_class(model).needs_candidates
