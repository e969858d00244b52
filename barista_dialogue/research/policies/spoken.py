"""A training file's wordings, made fit to be said to a real customer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.phrasebook import Phrasebook
from barista_dialogue.research.corpus.dialogue import tokenised
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.corpus.menu import order_of, size_group, slots_of

_API_CALL = re.compile(r" api_call \w+$")


def without_call(text: str) -> str:
    """The data sets end some replies with a call to the robot's software, which is not spoken."""
    return _API_CALL.sub("", text)


def call_in(text: str) -> str:
    return text.removeprefix(without_call(text))


@dataclass(frozen=True)
class SpokenPhrasebook(Phrasebook):
    """Uses the recorded wordings where they say all of an act, and otherwise its own."""

    induced: InducedWording

    def render(self, acts: Sequence[Act], menu: Menu) -> str:
        recorded, own = self.induced.phrasebook.render, super().render
        text = " ".join(
            without_call((recorded if _recordable(act, menu) else own)([act], menu)) for act in acts
        )
        return tokenised(text) if self.induced.tokenised else text


def _recordable(act: Act, menu: Menu) -> bool:
    """A recorded wording has room for one drink, its size and one snack."""
    if act.options or act.entry:
        return False
    if act.move is Move.ASK_OPTION and act.order:
        return menu.missing(act.order[0]) == size_group(act.order[0].item, menu)
    if act.move.expects not in (Expects.CONFIRMATION, Expects.USUAL):
        return True
    stated = map(menu.with_defaults, order_of(slots_of(act.order, menu), menu))
    return tuple(stated) == tuple(sorted(act.order, key=lambda line: line.kind.value))
