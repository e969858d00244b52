"""The memory of a launch that has error rates but no study."""

import random
from dataclasses import replace

from barista_dialogue.domain.events import Answer, Link, LookUp, ProfileLoaded, Request
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.trial import DECOY, Induced, Trial
from barista_dialogue.memory.store import Store
from barista_dialogue.study.decoys import decoy
from barista_dialogue.study.induced_errors import misremember


class FaultyMemory:
    """Gives a decoy for the face id of a false alarm, and recalls some usuals wrongly."""

    def __init__(self, store: Store, menu: Menu, recall_error_rate: float, seed: int) -> None:
        self._store, self._menu, self._rate = store, menu, recall_error_rate
        self._rng = random.Random(f"recall {seed}")

    def answer(self, request: Request) -> Answer:
        if isinstance(request, LookUp | Link) and (request.face or "").startswith(DECOY):
            if isinstance(request, Link):
                return self._store.answer(replace(request, face=None))
            nobody = decoy(self._store, self._menu, random.Random(request.face))
            trial = Trial(induced=Induced.FALSE_ALARM.value)
            return ProfileLoaded(request.visit, request.request, nobody, trial)
        answer = self._store.answer(request)
        if isinstance(request, LookUp) and isinstance(answer, ProfileLoaded) and answer.profile:
            recalled = misremember(answer.profile, self._menu, self._rate, self._rng)
            if recalled != answer.profile:
                return replace(answer, profile=recalled, trial=Trial(induced=Induced.RECALL.value))
        return answer
