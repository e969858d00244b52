"""The tagger: a pretrained sentence encoder, adapted by low-rank updates, with four small heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.domain.understanding import Intent, Verb
from barista_dialogue.language.clauses import Role, Unit
from barista_dialogue.language.matcher import Fit
from barista_dialogue.models.hybrid.bert import Bert

ROLES, VERBS, INTENTS, QUESTIONS = list(Role), list(Verb), list(Intent), list(Expects)

_ADAPTED = slice(1, 5)
"""Four layers fit the training time. The sixth, made for whole sentences, is not used."""
_PLACEHOLDERS = {Kind.DRINK: ("coffee", "coffees"), Kind.SNACK: ("cake", "cakes")}
_MARKS = 1 + 8 * len(Fit)
_PIECES_PER_UNIT = 6


@dataclass(frozen=True)
class Encoded:
    """One utterance, ready for the encoder."""

    tokens: list[int]
    marks: list[int]
    """For each token, what the matcher took it for."""
    firsts: list[int]
    """For each unit, the position of its first token."""
    question: int


class Scores(NamedTuple):
    """Logits, for B utterances with U units in all."""

    roles: Tensor  # (U, roles)
    verbs: Tensor  # (U, verbs)
    opens: Tensor  # (U,)
    intents: Tensor  # (B, intents)


class Encoding:
    """Shows the encoder an item as a placeholder, and every mention with a mark.

    An option keeps its words because they are often not an option at all: "hot today", "I'm new
    here". So does a sound-alike, since the tagger has to judge whether "late" is a latte. A
    misspelling, which would fall into meaningless pieces, is put right unless a name is due.
    """

    def __init__(self, encoder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokenizer.encode("").ids

    def encode(self, units: Sequence[Unit], expects: Expects, menu: Menu) -> Encoded:
        tokens, marks, firsts = [self._start], [0], []
        for unit in units:
            pieces = self._tokenizer.encode(
                _shown(unit, expects, menu), add_special_tokens=False
            ).ids
            pieces = pieces[:_PIECES_PER_UNIT] or [self._end]
            firsts.append(len(tokens))
            tokens += pieces
            marks += [_mark(unit)] * len(pieces)
        return Encoded([*tokens, self._end], [*marks, 0], firsts, QUESTIONS.index(expects))


def _shown(unit: Unit, expects: Expects, menu: Menu) -> str:
    mention = unit.mention
    if mention is None:
        return unit.text
    misspelt = mention.fit is Fit.MISSPELT and expects is not Expects.NAME
    if (misspelt or mention.fit is Fit.EXACT) and mention.items and not mention.options:
        return _PLACEHOLDERS[menu.items[mention.items[0]].kind][mention.plural]
    if misspelt and not mention.items:
        return mention.options[0].value or mention.options[0].group
    return unit.text


def _mark(unit: Unit) -> int:
    mention = unit.mention
    if mention is None:
        return 0
    kinds = bool(mention.items) + 2 * bool(mention.options) + 4 * mention.names_group
    return 1 + kinds + 8 * list(Fit).index(mention.fit)


class Tagger(nn.Module):
    def __init__(self, encoder: Path) -> None:
        super().__init__()
        self.bert = Bert(encoder)
        for layer in self.bert.layers:
            if layer not in self.bert.layers[_ADAPTED]:
                layer.freeze()
        self.marks = nn.Parameter(torch.randn(_MARKS, self.bert.width) * 0.2)
        self.questions = nn.Parameter(torch.randn(len(QUESTIONS), self.bert.width) * 0.1)
        self._head_sizes = [len(ROLES), len(VERBS), 1, len(INTENTS)]
        self.heads = nn.Linear(self.bert.width, sum(self._head_sizes))
        nn.init.constant_(self.heads.bias[-len(INTENTS) :], -3.0)  # every intent is rare

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def freeze(self) -> None:
        for layer in self.bert.layers[_ADAPTED]:
            layer.freeze()

    def forward(self, batch: Sequence[Encoded]) -> Scores:
        """The utterances are laid end to end, and each token sees only its own."""
        rows = [
            (token, place, mark, one.question, owner)
            for owner, one in enumerate(batch)
            for place, (token, mark) in enumerate(zip(one.tokens, one.marks, strict=True))
        ]
        tokens, places, marks, questions, owners = torch.tensor(rows, device=self.marks.device).T
        allowed = owners.unsqueeze(1) == owners if len(batch) > 1 else None
        states = self.bert.embed(tokens, places)  # (T, width)
        for depth, layer in enumerate(self.bert.layers[: _ADAPTED.stop]):
            if depth == _ADAPTED.start:
                states = states + self.marks[marks] + self.questions[questions]
            states = layer(states, allowed)
        roles, verbs, opens, intents = self.heads(states).split(self._head_sizes, dim=1)
        lengths = [len(one.tokens) for one in batch]
        starts = accumulate(lengths, initial=0)
        units = [start + i for one, start in zip(batch, starts, strict=False) for i in one.firsts]
        # An intent is there if any one word shows it, however long the rest of the utterance is.
        strongest = torch.stack([own.amax(dim=0) for own in intents.split(lengths)])
        return Scores(roles[units], verbs[units], opens[units, 0], strongest)
