"""Learns a data set's flow, phrasebook and customer wording from its training file alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.policy import Policy
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.reading import Reader
from barista_dialogue.research.corpus.customer_wording import learn_phrases
from barista_dialogue.research.corpus.dialogue import Dialogue, tokenised
from barista_dialogue.research.corpus.labels import Labeller
from barista_dialogue.research.corpus.learned import LearnedReader, Phrase
from barista_dialogue.research.corpus.robot_wording import learn_wordings
from barista_dialogue.research.corpus.spotter import Spotter
from barista_dialogue.research.corpus.wording import CASES, SLOTS, RecordedPhrasebook, parts
from barista_dialogue.understanding.guard import Guard
from barista_dialogue.understanding.interpreter import ClauseInterpreter

_STEPS = {
    Move.GREET: FlowStep.GREETING,
    Move.OFFER_USUAL: FlowStep.GREETING,
    Move.ASK_MORE: FlowStep.MORE,
    Move.ASK_NAME: FlowStep.NAME,
    Move.APOLOGISE_ASK_NAME: FlowStep.NAME,
    Move.READ_BACK: FlowStep.READ_BACK,
    Move.FAREWELL: FlowStep.FAREWELL,
}


class NotBaristaError(BaristaError):
    """The dialogues are not a barista's, or not of this menu."""

    def located(self, path: Path) -> str:
        """The message, with its file."""
        return f"{path}:{str(self).removeprefix('line ')}"


@dataclass(frozen=True)
class InducedWording:
    wordings: Mapping[Move, tuple[str, ...]]
    """In the form of `wording.py`."""
    phrases: tuple[Phrase, ...]
    tokenised: bool
    """Whether punctuation stands alone in the replies."""
    lower: bool = False
    """Whether the replies have no capitals, not even in names."""

    def __post_init__(self) -> None:
        for wording in (wording for wordings in self.wordings.values() for wording in wordings):
            for _, slot, case in parts(wording):
                if slot and (slot not in SLOTS or case not in CASES):
                    raise ValueError(f"the wording {wording!r} has an unknown slot")

    @property
    def flow(self) -> Flow:
        steps = {step for move, step in _STEPS.items() if move in self.wordings}
        if FlowStep.READ_BACK in steps or Move.OFFER_USUAL in self.wordings:
            steps.add(FlowStep.ORDER)
        return Flow(
            frozenset(steps),
            robot_speaks_first=False,
            max_drinks=1,
            max_snacks=1,
            ask_when_unsure=False,
            announce_look_up=True,
            usual_window=None,
            whole_usual=False,
            remind_after=None,
        )

    @property
    def phrasebook(self) -> RecordedPhrasebook:
        return RecordedPhrasebook(
            {move.value: own for move, own in self.wordings.items()}, self.tokenised, self.lower
        )

    def interpreter(self, menu: Menu, reader: Reader) -> Guard:
        """`reader` gets what was not learned."""
        return Guard(ClauseInterpreter(LearnedReader(self.phrases, menu, reader)))

    def conversation(
        self, menu: Menu, reader: Reader, policy: Policy | None = None
    ) -> Conversation:
        """The core as the data set has it."""
        interpreter = self.interpreter(menu, reader)
        return Conversation(menu, self.flow, self.phrasebook, interpreter, policy)


def induce(dialogues: Sequence[Dialogue], menu: Menu) -> InducedWording:
    """Learn from the dialogues that follow the paper's flow, which most of them must."""
    check_facts(dialogues)
    labelled = Labeller(dialogues, menu).training
    followed = [labels for labels in labelled if labels]
    if len(followed) * 2 <= len(dialogues):
        raise strays_error(dialogues, labelled)
    turns = [label for labels in followed for label in labels]
    replies = {label.turn.reply for label in turns}
    return InducedWording(
        learn_wordings(turns, Spotter(menu)),
        learn_phrases(followed),
        tokenised=all(tokenised(reply) == reply for reply in replies),
        lower=all(reply == reply.lower() for reply in replies),
    )


def check_facts(dialogues: Sequence[Dialogue]) -> None:
    """In a barista's file, any other fact than a recognition is a turn that has lost its tab."""
    for fact in (fact for dialogue in dialogues for fact in dialogue.facts):
        if not fact.recognition:
            raise NotBaristaError(
                f"line {fact.line}: this is no recognition line, and has no tab before a reply"
            )


def strays_error(dialogues: Sequence[Dialogue], labelled: Sequence[object]) -> NotBaristaError:
    """Says which dialogues got no labels, and the likely cause."""
    strays = [dialogue for dialogue, labels in zip(dialogues, labelled, strict=True) if not labels]
    return NotBaristaError(
        f"line {strays[0].turns[0].line if strays else 1}: {len(strays):,} of {len(dialogues):,} "
        "dialogues, this one first, do not follow the barista's flow; "
        "if they name items that the menu lacks, give their menu with --menu"
    )
