"""Turns recorded visits into dialogues in the format of the Barista Datasets."""

from collections.abc import Mapping
from dataclasses import replace

from barista_dialogue.bags.labels import SAME, WRONG, Label, is_word
from barista_dialogue.bags.pseudonyms import Pseudonyms
from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.touch import Touch
from barista_dialogue.research.corpus.dialogue import (
    SILENCE,
    CorpusTurn,
    Dialogue,
    Fact,
    RecognitionLine,
    tokenised,
)


class Exporter:
    def __init__(self, pseudonyms: Pseudonyms | None) -> None:
        self._pseudonyms = pseudonyms
        self._numbers: dict[str, int] = {}

    def dialogue(self, visit: RecordedVisit, labels: Mapping[int, Label]) -> Dialogue | None:
        """Labels correct the replies. A visit with one that is only marked wrong is left out."""
        left_to_staff = any("forget" in step.staff for step in visit.steps)
        if visit.intact_steps < len(visit.steps) or visit.forgotten or left_to_staff:
            return None
        if pseudonyms := self._pseudonyms:
            labels = {
                number: replace(label, right_reply=pseudonyms.text(label.right_reply, visit))
                for number, label in labels.items()
            }
            visit = pseudonyms.visit(visit)
        look_ups = {step.index for step in visit.look_ups}
        turns: list[CorpusTurn] = []
        facts = [self._fact(None)]
        for turn in visit.turns:
            for step in turn.steps:
                if step.index in look_ups:
                    facts = [self._fact(step.profile)]
            right = labels.get(turn.number, Label()).right_reply
            if is_word(right, WRONG):
                return None
            if reply := _line(turn.reply if is_word(right, SAME) else right or turn.reply):
                turns.append(
                    CorpusTurn(_line(_words(turn.trigger)) or SILENCE, reply, tuple(facts))
                )
                facts = []
        return Dialogue(tuple(turns)) if turns else None

    def _fact(self, profile: Profile | None) -> Fact:
        if profile is None:
            return Fact.of(RecognitionLine(False, "0"))
        number = self._numbers.setdefault(profile.id, len(self._numbers) + 1)
        return Fact.of(RecognitionLine(True, str(number), _line(profile.name.replace(",", " "))))


def _words(step: Step) -> str:
    """A tap counts as the word for it."""
    if step.help:  # The staff's words are the reply.
        return ""
    if step.touch in (None, Touch.ITEM, Touch.OPTION, Touch.NAME):
        return step.text
    return "" if step.touch is Touch.START else step.touch.value.replace("_", " ")


def _line(text: str) -> str:
    """No tab or line break, which the format would take for its own."""
    return " ".join(tokenised(text).split())
