"""The player node: acts a bag's customers out, each line once the robot has answered the last."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import barista_dialogue.msg as msg
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.steps import RecordedVisit
from barista_dialogue.domain.events import Arrived, Heard, Identified, Left, Tapped, TimePassed
from barista_dialogue.nodes.console import Action, Console
from barista_dialogue.nodes.runtime.messages import write_utterance
from barista_dialogue.study.study_file import load_study

_PAST_A_TIMEOUT = 0.3
"""Seconds. A tick may come this much later than it did in the recording."""


class PlayerNode(Console):
    def __init__(self) -> None:
        super().__init__(lambda: None, lambda _: None, role="player")
        self._utter = self.output(msg.Utterance, "utterance", needed=True)
        self._study = load_study(path) if (path := self.path("study")) else None
        visits = Recordings([Path(self.settings["bag"]).expanduser()], self.warn).visits()
        # Reading the first visit here lets a bad bag stop the start.
        self._script = self._actions_of(chain([next(visits)], visits))

    def next_action(self) -> Action | None:
        if not self.ready:
            return None
        action = next(self._script, None)
        self.finished |= action is None
        return action

    def speak(self, heard: Heard) -> None:
        """As it was recognised, for typed words have no doubt and interrupt nobody."""
        self._utter(write_utterance(heard))

    def _actions_of(self, visits: Iterator[RecordedVisit]) -> Iterator[Action]:
        for number, visit in enumerate(visits, 1):
            for step in visit.steps:
                match event := step.event(visit.id):
                    case Arrived():
                        study, code = self._study, event.code
                        yield replace(event, code=study.to_type(code) if study and code else None)
                    case TimePassed():
                        yield TimePassed(step.waited + event.seconds + _PAST_A_TIMEOUT)
                    case Heard() | Tapped() | Identified():
                        yield TimePassed(step.waited / self.settings["rate"])
                        yield event
            yield Left()
            self.get_logger().info(f"visit {number} has been played")
