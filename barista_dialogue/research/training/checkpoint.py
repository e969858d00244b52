"""Loads a trained network from its folder, to be scored on recorded dialogues or run live."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from barista_dialogue.compute.device import choose_device, choose_threads
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.phrasebook import Phrasebook
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.models.plugins import is_import_path, split_checkpoint
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.corpus.playback import Playback
from barista_dialogue.research.corpus.reader import read_candidates
from barista_dialogue.research.networks.base import Network, Ranker
from barista_dialogue.research.networks.episodes import Episode, Exchange
from barista_dialogue.research.networks.loading import network_class
from barista_dialogue.research.networks.settings import reads_persona
from barista_dialogue.research.policies.grounding import Grounding
from barista_dialogue.research.policies.network_policy import LivePolicy, NetworkPolicy
from barista_dialogue.research.policies.network_view import NetworkView
from barista_dialogue.research.policies.raw import RawText, recorded_episode, remembered_episodes
from barista_dialogue.research.policies.spoken import SpokenPhrasebook
from barista_dialogue.research.training.folder import WEIGHTS, Corpus, Folder, RunRecord
from barista_dialogue.research.training.trainer import Summary, summarise
from barista_dialogue.understanding.rules import RuleReader

_NOTHING_LEARNED = InducedWording({}, (), tokenised=False)


@dataclass(frozen=True)
class Checkpoint:
    network: Network[Any]
    run: RunRecord
    corpus: Corpus
    summary: Summary

    @property
    def model(self) -> str:
        return self.run.model

    @property
    def grounded(self) -> bool:
        return self.run.grounded

    @property
    def reads_persona(self) -> bool:
        return reads_persona(self.network.settings)

    def replies(self, dialogues: Sequence[Dialogue], memory: Playback | None = None) -> list[str]:
        """A raw network's reply to every turn, each from the recorded turns before it.

        The customers' personas, if the network reads them, come from the orders in `memory`.
        """
        if memory and self.reads_persona:
            return self.network.replies(remembered_episodes(memory, dialogues))
        return self.network.replies([recorded_episode(dialogue.turns) for dialogue in dialogues])

    def reply(self, turns: Sequence[CorpusTurn]) -> str:
        """A raw network's reply to the last of these turns."""
        return self.network.replies([recorded_episode(turns, len(turns) - 1)])[0]

    def scores(self, dialogues: Sequence[Sequence[CorpusTurn]]) -> list[list[float]]:
        """For the last turn of each dialogue, the scores of that turn's own candidates."""
        network = self.network
        if self.grounded or not isinstance(network, Ranker):
            kind = f"{'grounded ' * self.grounded}{self.model}"
            raise BaristaError(f"a {kind} network cannot rank each turn's own candidates")
        episodes = [recorded_episode(turns, len(turns) - 1) for turns in dialogues]
        with torch.inference_mode():
            return [row for batch in network.batches(episodes) for row in network.own_scores(batch)]

    def conversation(self, menu: Menu | None = None) -> Conversation:
        """The core as it is scored: the training file's flow, and no reply but the network's."""
        menu, flow = menu or self.corpus.menu, self._induced.flow
        phrasebook = self._induced.phrasebook
        policy = NetworkPolicy(self.network, self._view(menu), flow, phrasebook)
        return self._induced.conversation(menu, RuleReader(menu), policy)

    def live(
        self,
        menu: Menu | None = None,
        flow: Flow | None = None,
        phrasebook: Phrasebook | None = None,
    ) -> Conversation:
        """The core for real customers. None stands for what the training file had."""
        menu, flow = menu or self.corpus.menu, flow or self._live_flow
        phrasebook = phrasebook or SpokenPhrasebook(load_phrasebook().wordings, self._induced)
        interpreter = self._induced.interpreter(menu, RuleReader(menu))
        # Candidates are embedded and kernels loaded now, and not while the first customer waits.
        self.network.replies([Episode((Exchange("hello"),))])
        policy = LivePolicy(self.network, self._view(menu), flow, phrasebook)
        return Conversation(menu, flow, phrasebook, interpreter, policy)

    @property
    def _induced(self) -> InducedWording:
        return self.corpus.induced or _NOTHING_LEARNED

    @property
    def _live_flow(self) -> Flow:
        """A real customer is remembered only if they say yes."""
        flow = self._induced.flow
        if Move.OFFER_USUAL not in self._induced.wordings:
            return flow
        return replace(flow, steps=flow.steps | {FlowStep.CONSENT})

    def _view(self, menu: Menu) -> NetworkView:
        if self.grounded:
            return Grounding(self._induced, menu, self.corpus.recognitions)
        return RawText(self.corpus.induced, menu, self.corpus.recognitions)


def load_checkpoint(
    model: Path | str, device: str = "auto", candidates: Path | None = None
) -> Checkpoint:
    """`candidates` replaces the replies among which a raw ranker was trained to choose."""
    named, path = split_checkpoint(str(model))
    folder, chosen = Folder(path), choose_device(device)
    run = folder.read_run()
    if is_import_path(run.model) and named != run.model:
        raise BaristaError(
            f"{path} needs the class {run.model}, which is imported only if you name it; "
            f"if you trust that code, give the model as {run.model}@{path}"
        )
    if named not in ("", run.model):
        raise BaristaError(f"{path} is a checkpoint of {run.model}; give the folder alone")
    weights, history = folder.read_tensors(WEIGHTS, run)
    tokenizer, corpus = folder.read_parts(run)
    kind = network_class(run.model)
    replaced = candidates if kind.needs_candidates and not run.grounded else None
    replies = read_candidates(replaced) if replaced else corpus.candidates
    try:
        network = kind(kind.defaults.model_validate(run.settings), tokenizer, replies)
        network.load_state_dict(weights)
    except (ValueError, RuntimeError) as error:
        raise BaristaError(
            f"{folder.path} does not fit this release's {run.model}; train it again"
        ) from error
    choose_threads(network)
    return Checkpoint(network.to(chosen).eval(), run, corpus, summarise(history))
