"""The persona rankers: on ConvAI2, and with orders as the persona at the counter."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from tiny_encoder import offline
from typer.testing import CliRunner

from barista_dialogue.cli.main import build_app
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.induction import induce
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.playback import Playback
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.evaluation.ranking import evaluate_ranker
from barista_dialogue.research.evaluation.scoring import EvaluationSetup, Evaluator
from barista_dialogue.research.evaluation.summary import summarise
from barista_dialogue.research.evaluation.sweep_file import read_sweep
from barista_dialogue.research.evaluation.tables import markdown
from barista_dialogue.research.networks.episodes import Episode, Exchange, asked
from barista_dialogue.research.networks.loading import network_class
from barista_dialogue.research.policies.raw import RawText, remembered_episodes
from barista_dialogue.research.training.checkpoint import load_checkpoint
from barista_dialogue.research.training.run import Job, choose_settings, train
from barista_dialogue.research.training.trainer import Trainer
from barista_dialogue.understanding.rules import RuleReader

RANKERS = ["ranking_pmn", "poly_encoder"]
TEAS = ["matcha", "oolong", "rooibos", "sencha"]
BY_HEART = {
    "ranking_pmn": {"dimension": 32, "epochs": 4, "steps_per_batch": 10, "learning_rate": 0.1},
    "poly_encoder": {"epochs": 4, "steps_per_batch": 10, "learning_rate": 0.003, "frozen": 0},
}


def chat(candidates=None):
    """Only the persona tells the four replies apart."""
    listed = "" if candidates is None else "\t\t" + "|".join(f"a {tea}" for tea in candidates)
    return "".join(
        f"1 your persona: i sing.\n2 your persona: i mostly drink {tea}.\n"
        f"3 what is your usual ?\ta {tea}{listed}\n"
        for tea in TEAS
    )


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("convai2")
    (folder / "train_self_original_no_cands.txt").write_text(chat() * 2)
    (folder / "valid_self_original.txt").write_text(chat(TEAS))
    return sorted(folder.iterdir())


@pytest.fixture(scope="module", params=RANKERS)
def pair(request, files, tmp_path_factory):
    """One checkpoint with the persona, and one without."""
    model, folders = request.param, []
    for changes in ({}, {"persona": False, "epochs": 1}):
        folders.append(str(tmp_path_factory.mktemp(model)))
        settings = BY_HEART[model] | offline(model) | {"least_batches": 1} | changes
        train(Job(model, files[0], files[0], Path(folders[-1]), settings=settings, device="cpu"))
    return folders


def barista(*arguments):
    words = list(map(str, arguments))
    return CliRunner().invoke(build_app(words), words, catch_exceptions=False).stdout


def untrained(model, candidates=(), **changes):
    kind, settings = (
        network_class(model),
        choose_settings(model, "default", offline(model) | changes),
    )
    return kind(settings, kind.learn_tokens(settings, [chat()]), candidates).eval()


def test_the_persona_decides_the_reply(pair, files):
    score = evaluate_ranker(pair[0], files[1], swap=True, against=pair[1]).score
    assert score.ranking == {"hr@1": 1, "hr@5": 1, "hr@10": 1, "f1": 1, "mrr": 1}
    swapped = score.personalisation
    assert (swapped.turns, swapped.accuracy, swapped.other) == (4, 100, 0)
    assert (score.against.other, score.against.gain) == (25, 75)
    assert evaluate_ranker(pair[0], files[1], persona=False).score.accuracy == 25


def test_the_order_of_the_candidates_changes_nothing(pair, files, tmp_path):
    (tmp_path / "reversed.txt").write_text(chat(TEAS[::-1]))
    one, other = (evaluate_ranker(pair[1], path) for path in (files[1], tmp_path / "reversed.txt"))
    assert (one.score, one.predictions) == (other.score, other.predictions)


def test_the_commands_train_and_score_with_no_dev_and_no_training_file(files, tmp_path):
    out = tmp_path / "out"
    small = ["--epochs", 1, "--set", "dimension=8", "--no-persona"]
    barista("train", "--model", "ranking_pmn", "--train", files[0], "--out", out, *small)
    assert json.loads((out / "settings.json").read_text())["settings"]["persona"] is False
    scoring = ["evaluate", "--model", out, "--test", files[1], "--swap-personas", "--against", out]
    figures = json.loads(barista(*scoring, "--json", "--predictions", tmp_path / "said.txt"))
    assert (figures["turns"], figures["accuracy"], figures["against"]["gain"]) == (4, 25, 0)
    assert len((tmp_path / "said.txt").read_text().splitlines()) == 4
    assert "HR@1   0.250" in barista(*scoring)


def test_dialogues_kept_aside_are_not_trained_on(train_tiny, tmp_path):
    (tmp_path / "chat.txt").write_text(chat())
    network = load_checkpoint(
        train_tiny("ranking_pmn", train=tmp_path / "chat.txt", dev=None)
    ).network
    unseen, seen = (network.weights[network.ids(tea)].item() for tea in ("sencha", "oolong"))
    assert seen < unseen == 1


def test_only_a_raw_ranker_is_scored_on_convai2(train_tiny, files):
    assert evaluate_ranker(str(train_tiny("memn2n")), files[1]).score.turns == 4
    generator = train_tiny("seq2seq", "generator", {"epochs": 1, "hidden": 8})
    with pytest.raises(BaristaError, match="seq2seq network cannot rank"):
        evaluate_ranker(str(generator), files[1])
    with pytest.raises(BaristaError, match="checkpoint folder, which 'rules' is not"):
        evaluate_ranker("rules", files[1])


def test_the_sweep_file_covers_the_papers_table(files):
    table = Path(__file__).parents[3] / "benchmarks" / "persona_table.yaml"
    runs = read_sweep(table, files[0].parent)
    chosen = {choose_settings(r.variant.model, r.variant.preset, r.variant.settings) for r in runs}
    assert len(chosen) == 10 and sum(settings.persona for settings in chosen) == 5


def test_a_sweep_runs_convai2_once_and_reports_its_ranking(files, tmp_path):
    (tmp_path / "grid.yaml").write_text(
        f"data: {files[0].parent}\ntasks: convai2\nsizes: [1k, 10k]\n"
        "models: [{model: ranking_pmn, settings: {epochs: 1, dimension: 8, hops: 0}}]\n"
    )
    [run] = read_sweep(tmp_path / "grid.yaml")
    report = markdown(summarise([run.execute()]))
    assert run.is_finished()
    assert any("| ConvAI2 |" in line and "| 0.250 | 1.000 | 1.000 |" in line for line in report)


def test_short_epochs_take_the_training_turns_in_rotation():
    network, seen = untrained("ranking_pmn", ["a"], epoch_size=2, dimension=4), []
    loss = network.loss
    network.loss = lambda batch: seen.extend(turn.heard for turn in asked(batch)) or loss(batch)
    episodes = [Episode((Exchange(tea, "a"),)) for tea in TEAS]
    trainer = Trainer(network, episodes, episodes, seed=0)
    for _ in range(2):
        trainer.run_epoch(lambda share: None)
    assert sorted(seen) == TEAS


def test_a_batchs_negatives_come_from_every_part_of_a_dialogue():
    network, batches = untrained("poly_encoder", ["a"], batch_size=16, least_batches=1), []
    network.loss = lambda batch: batches.append(asked(batch)) or network.codes.sum()
    episodes = [Episode((Exchange("a", "welcome"), Exchange("a", "then")))] * 32
    Trainer(network, episodes, episodes[:1], seed=0).run_epoch(lambda share: None)
    assert [len({turn.reply for turn in batch}) for batch in batches] == [2] * 4


def test_words_that_training_lacked_match_themselves_only():
    vectors = untrained("ranking_pmn").embed(["falconry", "i sing of falconry", "pottery"])
    assert vectors[0] @ vectors[1] > 0.3 > abs(vectors[0] @ vectors[2])


@pytest.mark.parametrize("sentences", ["mean", "tfidf"])
def test_the_memory_network_follows_its_equations(sentences):
    network = untrained("ranking_pmn", sentences=sentences, history_hops=1, tokens="words")
    earlier = [Exchange("a matcha", "a oolong"), Exchange("i sing", "sencha")]
    network.prepare([Episode(tuple(earlier))])
    weight = 1 / (1 + torch.tensor(3.0).log()) if sentences == "tfidf" else 1
    torch.testing.assert_close(network.weights[network.ids("a")], torch.ones(1) * weight)

    def read(query, keys, values):
        shares = torch.cosine_similarity(query, network.embed(keys)).softmax(0)
        return query + shares @ network.embed(values)

    persona = ("i drink matcha", "i sing")
    query = read(network.embed(["your usual"]), persona, persona)
    query = read(query, [e.heard for e in earlier], [e.reply for e in earlier])
    turn = Episode((*earlier, Exchange("your usual", persona=persona)), 2)
    torch.testing.assert_close(network.queries([turn]), query / query.norm())


@pytest.mark.parametrize("codes", [5, 16, 64])
def test_the_poly_encoder_follows_its_equations(codes):
    published = {"focus": 0, "similarity": "dot", "scale": 1, "towers": "separate"}
    network = untrained("poly_encoder", codes=codes, history_tokens=3, **published)
    torch.nn.init.normal_(network.codes)

    def states(tower, text):
        ids = [*network.tokenizer.opening, *network.ids(text), *network.tokenizer.closing]
        return network.towers[tower](torch.tensor([ids])).last_hidden_state[0]

    words, reply = states(0, "my name is a large oolong much matcha"), states(1, "then").mean(0)
    views = (network.codes @ words.T).softmax(1) @ words
    exchanges = (
        Exchange("welcome a", "large oolong"),
        Exchange("much matcha", "", (), (), ("my name is",)),
    )
    longer = Episode((Exchange("a " * 30),))
    scores = network.match(
        network.queries([Episode(exchanges, 1), longer]), network.embed(["then", "a a a"])
    )
    torch.testing.assert_close(scores[0, 0], (views @ reply).softmax(0) @ views @ reply)


def test_a_checkpoint_holds_the_encoder_and_the_candidates_vectors(
    train_tiny, tiny, tmp_path, monkeypatch
):
    encoder = shutil.copytree(offline("poly_encoder")["encoder"], tmp_path / "encoder")
    train_tiny("poly_encoder", settings={"encoder": str(encoder), "epochs": 1})
    folder = train_tiny("poly_encoder", settings={"encoder": str(encoder)}, resume=True)
    shutil.rmtree(encoder)
    (tmp_path / "others.txt").write_text("1 A sencha .\n")
    assert load_checkpoint(folder, "cpu", tmp_path / "others.txt").network.replies(
        [Episode((Exchange("Morning !"),))]
    ) == ["A sencha ."]
    network = load_checkpoint(folder, "cpu").network
    fresh = network.embed(network.candidates)
    monkeypatch.setattr(network, "embed", None)
    torch.testing.assert_close(network.candidate_vectors(), fresh)


def test_frozen_layers_stay_as_published(train_tiny):
    original = untrained("poly_encoder")
    original.prepare([])
    before = original.towers[0].state_dict()
    after = load_checkpoint(train_tiny("poly_encoder"), "cpu").network.towers[0].state_dict()
    changed = {name[:15] for name in before if not before[name].equal(after[name])}
    assert changed == {"encoder.layer.1"}


@pytest.mark.parametrize("lost", ["config.json", "model.safetensors", "tokenizer.json"])
def test_a_damaged_encoder_is_refused_by_name(train_tiny, tmp_path, lost):
    encoder = shutil.copytree(offline("poly_encoder")["encoder"], tmp_path / "encoder")
    (encoder / lost).unlink()
    with pytest.raises(BaristaError, match=f"cannot load the encoder '{encoder}'"):
        train_tiny("poly_encoder", settings={"encoder": str(encoder)})


def test_a_persona_is_made_of_earlier_orders_only_and_is_the_same_live(generated):
    dialogues, menu = read_dialogues(generated("trn", 20)), datasets_menu()
    induced = induce(dialogues, menu)
    playback = Playback(induced, menu, dialogues, online=True)
    episodes = remembered_episodes(playback.afresh(), dialogues)
    assert not any("mostly" in line for turn in episodes[0].exchanges for line in turn.persona)
    assert any("I mostly drink" in line for turn in asked(episodes) for line in turn.persona)
    conversation = induced.conversation(menu, RuleReader(menu))
    view, memory = RawText(induced, menu, "identity"), playback.afresh()
    for dialogue, episode in zip(dialogues, episodes, strict=True):
        list(memory.play(conversation, dialogue))
        live = view.episode(conversation.visit).exchanges
        pairs = list(zip(live, episode.exchanges, strict=False))
        assert all(one.persona == other.persona for one, other in pairs[:-1])


@pytest.mark.parametrize("model", ["rules", "grounded", "raw"])
def test_someone_elses_orders_spoil_the_offers(trained, generated, model):
    raw = model == "raw"
    if model != "rules":
        changes = {"dimension": 128, "last_reply": True, "learning_rate": 0.1, "epochs": 3}
        model = str(trained("ranking_pmn", not raw, **changes))
    setup = EvaluationSetup(model, generated("trn"), own_replies=False)
    score = Evaluator(setup).evaluate(generated("tst"), swap=True).score
    offers = score.personalisation
    assert score.memory == "online" and 0 < offers.turns < score.turns / 4
    # A raw network also learns by name what a regular has, and the swap leaves the name.
    assert offers.low > 0 and (raw or offers.other < 10)


def test_a_network_with_no_persona_has_none_to_swap(trained, generated):
    setup = EvaluationSetup(str(trained("memn2n", False, 20, epochs=8)), generated("trn", 20))
    with pytest.raises(BaristaError, match="reads no persona"):
        Evaluator(replace(setup, own_replies=False)).evaluate(generated("tst", 20), swap=True)
