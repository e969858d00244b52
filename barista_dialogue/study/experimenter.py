"""The memory during a study: it tells the robot what each participant's condition lets it know."""

import random
from dataclasses import replace

from barista_dialogue.domain.customer import Profile, goes_by
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Answer, Link, LookUp, Prefer, ProfileLoaded, Request
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.trial import Induced, Recognition, Trial
from barista_dialogue.english.text import plain_words
from barista_dialogue.files.codes import code_key
from barista_dialogue.memory.roster import Participant
from barista_dialogue.memory.store import Store
from barista_dialogue.study.decoys import decoy
from barista_dialogue.study.design import Condition, Design, Study
from barista_dialogue.study.induced_errors import misremember


class Experimenter:
    """Anyone who is no participant is served as if there were no study."""

    def __init__(self, store: Store, menu: Menu, study: Study) -> None:
        self._store, self._menu, self._study = store, menu, study
        self._roster = store.roster(study.name)
        for participant in filter(self._takes_part, self._roster.all()):
            if participant.condition not in study.groups:
                raise BaristaError(
                    f"the database has {participant.code} in the condition "
                    f"{participant.condition!r}, which the study file lacks; put it back, or give "
                    "a new study a new name"
                )
            if study.codes[code_key(participant.code)] != participant.code:
                raise BaristaError(
                    f"the database has the code {participant.code!r}, which the study file now "
                    "spells differently; put it back, or give a new study a new name"
                )

    def answer(self, request: Request) -> Answer:
        if isinstance(request, LookUp):
            return self._recall(request) if request.name else self._greet(request)
        if isinstance(request, Link) and (participant := self._speaker(request)):
            return self._link(request, participant)
        answer = self._store.answer(request)
        if isinstance(answer, ProfileLoaded) and (own := answer.profile) and self._withholds(own):
            just_said = request.preferences if isinstance(request, Prefer) else ()
            return replace(answer, profile=Profile(own.id, own.name, (), 1, preferences=just_said))
        return answer

    def _withholds(self, profile: Profile) -> bool:
        participant = self._participant(profile)
        return bool(participant and not self._condition(participant).personalised)

    def _condition(self, participant: Participant) -> Condition:
        """That of their latest visit."""
        study = self._study
        return study.conditions[study.condition_at(participant.condition, participant.visits)]

    def _own(self, participant: Participant, request: LookUp) -> Profile | None:
        """The dialogue asks before it knows the condition, whose flow has the rule of the usual."""
        if flow := self._condition(participant).flow:
            request = replace(request, window=flow.usual_window, whole_usual=flow.whole_usual)
        return self._roster.profile(participant, request)

    def _greet(self, request: LookUp) -> ProfileLoaded:
        seen = self._look_up(request) if request.face else None
        by_face = self._participant(seen)
        study, given = self._study, request.code or (by_face.code if by_face else None)
        if given is None:
            return ProfileLoaded(request.visit, request.request, seen)
        code = study.code(study.to_type(given))
        participant = self._roster.attend(
            code, request.visit, bool(request.code), study.assign, study.has_schedule
        )
        own = self._own(participant, request)
        own = own and replace(own, open_order=self._store.open_order(own.id))
        profile, recognition, induced = self._treat(participant, own)
        recogniser = "unknown" if not seen else "right" if own and seen.id == own.id else "wrong"
        trial = Trial(
            participant.code,
            study.condition_at(participant.condition, participant.visits),
            recognition.value,
            induced.value if induced else "",
            recogniser if request.code else "",
            participant.visits,
            participant.condition if study.design is Design.WITHIN else "",
        )
        return ProfileLoaded(request.visit, request.request, profile, trial)

    def _treat(
        self, participant: Participant, own: Profile | None
    ) -> tuple[Profile | None, Recognition, Induced | None]:
        """The lot depends only on the seed and on whose visit it is, so no restart repeats one."""
        condition = self._condition(participant)
        if not condition.personalised:
            return None, Recognition.WITHHELD if own else Recognition.NEW, None
        rng = random.Random(f"{self._study.seed} {participant.code} {participant.visits}")
        if own and rng.random() < condition.errors.identification:
            recalled = misremember(own, self._menu, condition.errors.recall, rng)
            return recalled, Recognition.RECOGNISED, None if recalled == own else Induced.RECALL
        if rng.random() < condition.errors.false_alarm:
            nobody = decoy(self._store, self._menu, rng, self._study.decoys)
            return nobody, Recognition.MISTAKEN, Induced.FALSE_ALARM
        return (None, Recognition.MISSED, Induced.MISS) if own else (None, Recognition.NEW, None)

    def _recall(self, request: LookUp) -> ProfileLoaded:
        """A name gives a participant their own record and no other, and in a generic arm none."""
        if participant := self._speaker(request):
            profile = self._own(participant, request)
        else:
            profile = self._look_up(request)
            participant = self._participant(profile)
        if participant and not self._condition(participant).personalised:
            profile = None
        return ProfileLoaded(request.visit, request.request, profile)

    def _link(self, request: Link, participant: Participant) -> Answer:
        """A regular who was greeted as a stranger says yes again, and stays one customer."""
        profile = self._roster.profile(participant) or self._earlier_record(request)
        if profile is None:
            profile = self._store.enrol(request, has_code=True).profile
        if profile:
            self._roster.claim(participant, request, profile.id)
            profile = Profile(profile.id, request.name, orders=1)
        return ProfileLoaded(request.visit, request.request, profile)

    def _earlier_record(self, request: Link) -> Profile | None:
        """Theirs from before the study. Beside a new one, it would keep their face out of it."""
        seen = self._look_up(LookUp(request.visit, request.request, request.face))
        theirs = seen and goes_by(seen.name, request.name) and not self._participant(seen)
        return seen if theirs else None

    def _speaker(self, request: LookUp | Link) -> Participant | None:
        """Whose visit it is. A code is beyond doubt, but a face yields to another name."""
        participant = self._roster.find(visit_id=request.visit)
        if participant is None or participant.checked_in:
            return participant
        own = self._roster.profile(participant)
        same = own and set(plain_words(request.name or "")) <= set(plain_words(own.name))
        return participant if same else None

    def _participant(self, profile: Profile | None) -> Participant | None:
        participant = self._roster.find(customer_id=profile.id) if profile else None
        return participant if participant and self._takes_part(participant) else None

    def _takes_part(self, participant: Participant) -> bool:
        """Someone whose code is taken out of the file has left the study."""
        return code_key(participant.code) in self._study.codes

    def _look_up(self, request: LookUp) -> Profile | None:
        answer = self._store.answer(request)
        return answer.profile if isinstance(answer, ProfileLoaded) else None
