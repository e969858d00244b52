"""The models by name, and the conversation that runs one."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from barista_dialogue.compute.device import choose_device
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.english.reading import Reader
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.files.small_talk import load_small_talk
from barista_dialogue.models.llm import is_llm, llm_interpreter, open_server
from barista_dialogue.models.plugins import is_import_path, is_plugin, load_plugin, split_checkpoint

if TYPE_CHECKING:  # They are slow to import, and `barista up` needs only the models' names.
    from barista_dialogue.understanding.guard import Guard
    from barista_dialogue.understanding.interpreter import ClauseInterpreter

DEFAULT_MODEL = "hybrid"
UNDERSTANDERS = ("hybrid", "rules")
"""The models that are ready to run, and reply by the written policy."""
NETWORKS = {
    "supervised_embeddings": "SupervisedEmbeddings",
    "seq2seq": "Seq2Seq",
    "memn2n": "MemN2N",
    "split_memory": "SplitMemory",
    "key_value": "KeyValue",
    "profile_memory": "ProfileMemory",
    "ranking_pmn": "RankingPmn",
    "poly_encoder": "PolyEncoder",
    "previous_act": "PreviousAct",
}
"""The models that `barista train` trains: each one's file in `research/networks`, and its class."""
_CHECKPOINTS = "barista_dialogue.research.training.checkpoint"
"""Loaded as a plug-in is, so that a robot without a checkpoint needs nothing of `research`."""


def is_checkpoint(model: str) -> bool:
    """Whether the model is a folder from `barista train`, or a user's network with its folder."""
    return bool(split_checkpoint(model)[0]) or (_is_folder(model) and not _is_tagger(model))


def is_network(model: str) -> bool:
    """Whether, as a model to be trained, it names a network: ours, or a class of the user's."""
    return model in NETWORKS or is_import_path(model)


def runs_outside_code(model: str) -> bool:
    return is_plugin(model) or bool(split_checkpoint(model)[0])


def located(model: str, base: Path) -> str:
    """With its folder, if it has one, as a path from `base`."""
    if model in (*UNDERSTANDERS, *NETWORKS) or is_plugin(model):
        return model
    network, folder = split_checkpoint(model)
    return f"{network}@" * bool(network) + str(base / folder)


def makes_small_talk(model: str) -> bool:
    return model == "hybrid" or is_llm(model) or _is_tagger(model)


def device_note(model: str, device: str) -> str | None:
    """What `auto` chooses, in words. None if there is no choice to make."""
    if device != "auto" or not (makes_small_talk(model) or is_checkpoint(model)):
        return None
    gpu = choose_device(device) == "cuda"
    return "device auto chose " + ("cuda" if gpu else "cpu, since no GPU is usable here")


def _is_tagger(model: str) -> bool:
    """Whether the model is a folder from `barista models retrain`."""
    return _is_folder(model) and any(Path(model).glob("tagger.*"))


def _is_folder(model: str) -> bool:
    return model not in UNDERSTANDERS and not is_plugin(model) and os.path.isdir(model)  # noqa: PTH112 (it never raises)


def load_reader(model: str, menu: Menu, device: str = "auto") -> Reader:
    if model == "rules":
        from barista_dialogue.understanding.rules import RuleReader

        return RuleReader(menu)
    if model == "hybrid" or _is_tagger(model):
        from barista_dialogue.understanding.hybrid.reader import HybridReader
        from barista_dialogue.understanding.hybrid.storage import SHIPPED, load_tagger

        trained = load_tagger(SHIPPED if model == "hybrid" else Path(model))
        if choose_device(device) == "cuda":
            from barista_dialogue.understanding.hybrid.on_gpu import OnGpu

            return HybridReader(menu, OnGpu(trained), trained)
        from barista_dialogue.understanding.hybrid.on_cpu import OnCpu, shipped_on_cpu

        runtime = shipped_on_cpu() if model == "hybrid" else OnCpu(trained)
        return HybridReader(menu, runtime, trained)
    if model in NETWORKS:
        raise BaristaError(
            f"{model} has to be trained first: run `barista train --model {model} --train FILE "
            "--dev FILE --out FOLDER` and give that folder as the model. "
            "`barista generate` writes dialogues to train on"
        )
    raise BaristaError(
        f"there is no model or checkpoint folder {model!r}; the models are "
        f"{', '.join(UNDERSTANDERS)} and, once trained, {', '.join(NETWORKS)}; "
        "name an LLM as llm:NAME, and an interpreter of your own as package.module:factory"
    )


def build_conversation(
    model: str = DEFAULT_MODEL,
    menu: Path | str | None = None,
    flow: Path | str | None = None,
    phrasebook: Path | str | None = None,
    device: str = "auto",
    small_talk: Path | str | None = None,
) -> Conversation:
    """A conversation from a model's name, folder or factory, and the café's files.

    None stands for a shipped file or, with a checkpoint, for what it learned in training.
    """
    talks = makes_small_talk(model)
    if small_talk and not talks:
        raise BaristaError(f"only the hybrid model makes small talk, and the model is {model!r}")
    if is_checkpoint(model):
        checkpoint = import_module(_CHECKPOINTS).load_checkpoint(model, device)
        conversation: Conversation = checkpoint.live(
            load_menu(menu) if menu else None,
            load_flow(flow) if flow else None,
            load_phrasebook(phrasebook) if phrasebook else None,
        )
        return conversation
    offer, steps, wordings = load_menu(menu), load_flow(flow), load_phrasebook(phrasebook)
    talk = load_small_talk(small_talk) if talks else None
    return Conversation(offer, steps, wordings, load_interpreter(model, offer, device, talk))


def load_interpreter(
    model: str, menu: Menu, device: str = "auto", talk: SmallTalk | None = None
) -> "Guard":
    """The interpreter of any model but a checkpoint, within its guard."""
    from barista_dialogue.understanding.guard import Guard

    if is_import_path(model):
        return Guard(load_plugin(model))
    server = open_server(model) if is_llm(model) else None
    own = _clause_interpreter(load_reader("hybrid" if server else model, menu, device), talk)
    return Guard(llm_interpreter(server, own) if server else own, talk.replies if talk else ())


def _clause_interpreter(reader: Reader, talk: SmallTalk | None) -> "ClauseInterpreter":
    from barista_dialogue.understanding.interpreter import ClauseInterpreter

    if talk is None:
        return ClauseInterpreter(reader)
    from barista_dialogue.understanding.hybrid.reader import HybridReader
    from barista_dialogue.understanding.hybrid.small_talk import ReplyRanker
    from barista_dialogue.understanding.resolution.thesaurus import Thesaurus

    assert isinstance(reader, HybridReader)
    ranker = ReplyRanker(talk, reader.sentences)
    return ClauseInterpreter(reader, ranker, Thesaurus(reader.sentences.encode))
