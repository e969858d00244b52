"""A conversation that serves each participant with the model, flow and words of their condition."""

from collections.abc import Mapping
from enum import Enum

from barista_dialogue.dialogue.conversation import Conversation, Output
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.events import Answer, Arrived, Event, ProfileLoaded
from barista_dialogue.domain.interpretation import Interpretation


class Recorded(str, Enum):
    """Whose visits are recorded, and so who is told that they are."""

    NOBODY = "nobody"
    PARTICIPANTS = "participants"
    EVERYONE = "everyone"


class StudyConversation(Conversation):
    """Every visit begins as `base`, and goes on in the condition that a look-up's answer names.

    That answer is among the recorded events, so a replay changes over at the same step.
    """

    def __init__(
        self, base: Conversation, conditions: Mapping[str, Conversation], recorded: Recorded
    ) -> None:
        """`conditions` holds those that differ from `base`. Only their parts are used."""
        super().__init__(base.menu, base.flow, base.phrasebook, base.interpreter, base.policy)
        self.recorded, self._base, self._conditions = base.recorded, base, conditions
        self._condition, self._spoke_first = "", False
        self._participants_recorded = recorded is not Recorded.NOBODY

    def step(self, event: Event) -> list[Output]:
        if isinstance(event, Arrived):
            self._serve("")
            self._spoke_first = event.speaking
        return super().step(event)

    def take_over(self, other: Conversation) -> None:
        if isinstance(other, StudyConversation):
            self._serve(other._condition)
            self._spoke_first = other._spoke_first
        super().take_over(other)

    def _take_answer(self, visit: Visit, answer: Answer) -> None:
        now = self._now
        awaited = now.request and (answer.visit, answer.request) == (visit.id, now.request.request)
        trial = answer.trial if awaited and isinstance(answer, ProfileLoaded) else None
        if trial and trial.condition and not self._condition:
            self._serve(trial.condition)
            visit.study_visit, visit.recorded = trial.number, self._participants_recorded
            if not (visit.turn or now.turns or self._spoke_first):
                now.owes_reply = self.flow.robot_speaks_first
        super()._take_answer(visit, answer)

    def _take_turn(self, visit: Visit, text: str, heard: Interpretation, tap: bool = False) -> None:
        super()._take_turn(visit, text, heard, tap)
        if visit.identity.denies_face:  # They are no participant after all.
            self._serve("")
            visit.study_visit = 0

    def _serve(self, condition: str) -> None:
        self._condition, own = condition, self._conditions.get(condition, self._base)
        self.flow, self.phrasebook = own.flow, own.phrasebook
        self.interpreter, self.policy = own.interpreter, own.policy
        if self.visit:
            self.visit.flow, self.visit.language = own.flow, own.phrasebook
