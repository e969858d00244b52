"""Grounded networks see no name or item, and so serve customers and menus that are new."""

import functools

import pytest

from barista_dialogue.research.corpus.induction import induce
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.corpus.spotter import Spotter
from barista_dialogue.research.evaluation.scoring import EvaluationSetup, Evaluator, MemoryMode
from barista_dialogue.research.networks.episodes import asked
from barista_dialogue.research.policies.grounding import Grounding


def accuracy(model, train, test, memory="online"):
    evaluator = Evaluator(EvaluationSetup(str(model), train, own_replies=False))
    return evaluator.evaluate(test, MemoryMode(memory)).score.accuracy


def test_no_name_or_item_reaches_the_network(generated):
    menu = datasets_menu()
    splits = [read_dialogues(generated(split)) for split in ("trn", "tst-OOV")]
    episodes = Grounding(induce(splits[0], menu), menu, "identity").recorded(*splits)[1]
    assert [len(e.exchanges) for e in episodes] == [len(one.turns) for one in splits[1]]
    text = " | ".join({part for e in asked(episodes) for part in (e.heard, e.reply, *e.facts)})
    names = {word for one in splits[1] for word in one.identity.name.split()}
    assert not names & set(text.split()) and not Spotter(menu).find(text)
    assert all(slot in text for slot in ("{name}", "{drink}", "{size}", "{snack}", "{usual}"))


@pytest.fixture(scope="module")
def oov(generated):
    files = generated("trn"), generated("tst-OOV")
    return functools.cache(lambda model, memory="online": accuracy(model, *files, memory))


@pytest.mark.parametrize(
    ("model", "changes"), [("memn2n", {}), ("seq2seq", {"hidden": 48, "epochs": 6})]
)
def test_new_names_and_a_new_menu_are_served_as_the_rules_serve_them(trained, oov, model, changes):
    assert oov(trained(model, True, **changes)) == pytest.approx(oov("rules"), abs=2.5)


def test_a_frozen_memory_costs_a_network_no_more_than_it_costs_the_rules(trained, oov):
    assert oov("rules", "frozen") < oov("rules") - 5
    assert oov(trained("memn2n", True), "frozen") == pytest.approx(oov("rules", "frozen"), abs=2.5)


def test_no_written_reply_is_scored_as_a_networks(trained, oov):
    assert 50 < oov(trained("previous_act", True)) < oov("rules") - 10
    assert oov(trained("memn2n", True, 20, epochs=1, least_batches=1, learning_rate=1e-9)) < 30


def test_the_official_second_interaction_is_served(shared_data, train_tiny):
    [train] = shared_data("barista-datasets").glob(
        "**/barista-personalised-dataset/SecondInteraction/task8/*-trn.txt"
    )
    dev, test = (train.with_name(train.name.replace("trn", split)) for split in ("dev", "tst"))
    folder = train_tiny(settings={"epochs": 8}, train=train, dev=dev, grounded=True)
    assert 94 <= accuracy(folder, train, test) <= 96.23
