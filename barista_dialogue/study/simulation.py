"""Rehearses a study with simulated people, who keep their own account of each visit."""

import random
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from barista_dialogue.bags.definitions import own_channel, own_message
from barista_dialogue.bags.offline_graph import OfflineGraph
from barista_dialogue.bags.steps import VERSION
from barista_dialogue.bags.writer import BagWriter
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import CallStaff, LookUp, Say
from barista_dialogue.domain.touch import Touch
from barista_dialogue.domain.trial import Induced, Recognition
from barista_dialogue.files.text import writing
from barista_dialogue.memory.store import Store
from barista_dialogue.study.design import Study
from barista_dialogue.study.effects import Effects, Respondent, delay
from barista_dialogue.study.experimenter import Experimenter
from barista_dialogue.study.serving import serve
from barista_dialogue.study.simulated_customer import (
    Crowd,
    Habits,
    HeardReply,
    SimulatedCustomer,
    SimulatedPerson,
)
from barista_dialogue.study.tables import REPAIRING, VisitRow

_HABITS = Habits(change=0.2, second_change=0.2, decline=0.3)
_BYSTANDERS = 5
_BROWSING_SECONDS = 5
_ATTENDS, _CHECKS_IN, _FACE_IS_SEEN = 0.9, 0.6, 0.9
_MISHAPS = {"none": 85, "silence": 2.5, "mumble": 2.5, "staff": 4, "leave": 4, "freeze": 2}
"""What may happen in place of an answer, in percent. About one visit in ten then fails."""
_BEFORE_PLACING = (Expects.ORDER, Expects.MORE, Expects.CONFIRMATION)


@dataclass
class Truth:
    """A participant's visit as they lived it. Each field is also a column of visits.csv."""

    participant: str
    visit_number: int
    condition: str = ""
    checked_in: bool = False
    outcome: str = "no_order"
    ending: str = "left"
    turns: int = 0
    repairs: int = 0
    staff_calls: int = 0
    recognition: str = ""
    induced: str = ""
    usual_offered: bool = False
    usual_accepted: bool | None = None


def simulate(
    study: Study, days: int, model: str, menu: Path | None, bag: Path, effects: Effects
) -> list[Truth]:
    """Record the days in `bag`. They end yesterday, and have a database of their own."""
    with (
        writing(bag),
        closing(_Cafe(study, model, menu, days, effects)) as cafe,
        closing(BagWriter(bag)) as writer,
    ):
        return [truth for day in range(days) for truth in cafe.day(day, writer)]


def agreements(truths: Sequence[Truth], rows: Sequence[VisitRow]) -> int:
    """How many of the report's visits are just as their participants lived them."""
    reported = {(row.participant, row.visit_number): vars(row) for row in rows}
    return sum(
        vars(truth).items() <= reported.get((truth.participant, truth.visit_number), {}).items()
        for truth in truths
    )


class _Cafe:
    def __init__(
        self, study: Study, model: str, menu: Path | None, days: int, effects: Effects
    ) -> None:
        planted = [f"{amount:+g} on {what} in {where}" for (where, what), amount in effects.items()]
        settings = {"simulated": True, "planted": planted}
        conversation, self._setup = serve(study, model, {"menu": menu}, "auto", settings)
        self._effects = effects
        self._respondents = {
            code: Respondent(effects, random.Random(f"{study.seed} answers {code}"))
            for code in study.codes.values()
        }
        today = datetime.now().astimezone().replace(hour=8, minute=0, second=0, microsecond=0)
        self._opening = today - timedelta(days)
        self._clock: Callable[[], float] = (
            self._opening.timestamp
        )  # The store reads it as it opens.
        store = Store("sqlite://", clock=self._now, menu=conversation.menu, flow=conversation.flow)
        self._study, self._store, self._menu = study, store, conversation.menu
        self._rng, self._run = random.Random(f"{study.seed} simulation"), str(uuid.uuid4())
        self._crowd = Crowd(self._menu, study.seed, len(study.codes) + _BYSTANDERS)
        faces = (person.face for person in self._crowd.people)
        self._codes = dict(zip(faces, study.codes.values(), strict=False))
        self._visits = dict.fromkeys(study.codes.values(), 0)
        memory, began = Experimenter(store, self._menu, study), time.process_time()
        self._graph = OfflineGraph(
            conversation,
            memory,
            self._opening.timestamp(),
            self._run,
            participants_only=True,
            spent=lambda: time.process_time() - began,
        )
        self._clock = lambda: self._graph.now

    def close(self) -> None:
        self._store.close()

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._clock()).astimezone()

    def day(self, number: int, writer: BagWriter) -> Iterator[Truth]:
        graph, rng = self._graph, self._rng
        graph.wait_until((self._opening + timedelta(number)).timestamp())
        self._write(writer, "setup", graph.now, content=self._setup.model_dump_json())
        for person in rng.sample(self._crowd.people, len(self._crowd.people)):
            if rng.random() < _ATTENDS:
                truth = self._visit(person)
                graph.wait_until(graph.now + rng.uniform(5, 20))
                for visit, step in graph.journal.take():
                    self._write(writer, "step", step.time, visit=visit, content=step.to_json())
                if truth.participant:
                    yield truth

    def _write(self, writer: BagWriter, role: str, seconds: float, **fields: str) -> None:
        channel, stamp = own_channel("/barista", role), int(seconds * 1e9)
        message = own_message(role, stamp, version=VERSION, run=self._run, **fields)
        writer.write(channel, stamp, channel.encode(message))

    def _visit(self, person: SimulatedPerson) -> Truth:
        graph, rng, code = self._graph, self._rng, self._codes.get(person.face, "")
        self._visits[code] = self._visits.get(code, 0) + 1
        truth = Truth(code, self._visits[code])
        known_by_sight = person.face in self._store.faces()
        truth.checked_in = bool(code) and (not known_by_sight or rng.random() < _CHECKS_IN)
        face = person.face if not truth.checked_in or rng.random() < _FACE_IS_SEEN else ""
        graph.said.clear()
        graph.report(face, True)
        if truth.checked_in:
            graph.wait_until(graph.now + 2)
            graph.check_in(code)
        visit = graph.conversation.visit
        assert visit is not None
        if code:
            self._note_greeting(truth)
            self._dawdle(delay(self._effects, truth.condition))
        self._converse(
            SimulatedCustomer(person, self._menu, _HABITS, rng, graph.conversation.flow), truth
        )
        if graph.conversation.visit is visit and visit.expects is Expects.NOTHING and code:
            asked = self._study.asked_after(visit.rated_visit)
            for question, value in self._respondents[code].answers(asked, truth.condition):
                graph.journal.answer(question.name, *question.read(value))
        graph.report(face, False)
        said = [one for one in graph.said if one.visit == visit.id]
        truth.turns = sum(isinstance(one, Say) for one in said)
        truth.staff_calls = sum(isinstance(one, CallStaff) for one in said)
        return truth

    def _dawdle(self, seconds: float) -> None:
        """They browse the tablet, so the robot neither reminds them nor gives up."""
        graph, until = self._graph, self._graph.now + seconds
        while graph.now < until:
            graph.wait_until(min(until, graph.now + _BROWSING_SECONDS))
            graph.tap(Touch.BROWSE)

    def _note_greeting(self, truth: Truth) -> None:
        """From whom the robot takes them for, and from what the database really holds."""
        visit, roster = self._graph.conversation.visit, self._store.roster(self._study.name)
        participant = roster.find(code=truth.participant)
        assert visit is not None and participant is not None
        flow, condition = (
            visit.flow,
            self._study.condition_at(participant.condition, participant.visits),
        )
        rule = LookUp(visit.id, 0, window=flow.usual_window, whole_usual=flow.whole_usual)
        own = roster.profile(participant, rule)
        induced: Induced | None = None
        if own and visit.name == own.name:
            seen, induced = (
                Recognition.RECOGNISED,
                None if visit.usual == own.usual else Induced.RECALL,
            )
        elif visit.name:
            seen, induced = Recognition.MISTAKEN, Induced.FALSE_ALARM
        elif own is None:
            seen = Recognition.NEW
        elif self._study.conditions[condition].personalised:
            seen, induced = Recognition.MISSED, Induced.MISS
        else:
            seen = Recognition.WITHHELD
        truth.condition, truth.recognition = condition, seen.value
        truth.induced = induced.value if induced else ""

    def _converse(self, visitor: SimulatedCustomer, truth: Truth) -> None:
        graph, offers, spoke = self._graph, [], False
        while visit := graph.conversation.visit:
            graph.wait_until(graph.now + self._rng.uniform(3, 7))
            if visit.expects is Expects.USUAL:
                offers.append(visit.usual)
            if spoke and visit.expects in _BEFORE_PLACING:
                [mishap] = self._rng.choices(list(_MISHAPS), list(_MISHAPS.values()))
                if mishap == "leave":
                    break
                if mishap != "none":
                    self._suffer(mishap, truth)
                    continue
            asked = visit.agenda.asked.act.key if visit.agenda.asked else ""
            cue = HeardReply(
                visit.expects,
                visit.order,
                visit.usual,
                visit.placed,
                visit.name,
                asked,
                visit.options,
            )
            if (utterance := visitor.answer(cue)) is None:
                break
            truth.outcome, spoke = "placed" if visit.placed else truth.outcome, True
            self._say(utterance.text, truth)
        if offers:
            truth.usual_offered = True
            truth.usual_accepted = truth.outcome == "placed" and any(
                tuple(map(self._menu.with_defaults, visitor.order)) == usual for usual in offers
            )

    def _say(self, text: str, truth: Truth) -> None:
        said, count = self._graph.said, len(self._graph.said)
        self._graph.hear(text)
        if not any(isinstance(one, Say) for one in said[count:]):
            return  # The model took it for talk among themselves.
        *earlier, reply = (one.reply for one in said if isinstance(one, Say))
        truth.repairs += (
            any(act.move in REPAIRING for act in reply.acts)
            or any(getattr(one, "reason", "") == "not_understood" for one in said[count:])
            or (
                reply.expects is not Expects.NOTHING
                and [reply.text] == [one.text for one in earlier[-1:]]
            )
        )

    def _suffer(self, mishap: str, truth: Truth) -> None:
        graph = self._graph
        if mishap == "silence":
            graph.wait_until(graph.now + 21)
        elif mishap == "freeze":
            graph.wait_until(graph.now + limits.PATIENT_SECONDS)
        elif mishap == "staff":
            self._say("Can I speak to a member of staff?", truth)
        else:
            self._say("Brrm hrrf.", truth)
        if graph.conversation.visit is None:
            truth.ending = "timeout"
