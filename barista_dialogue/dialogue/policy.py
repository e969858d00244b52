"""Chooses the robot's next act."""

from dataclasses import dataclass, replace
from typing import Protocol

from barista_dialogue.dialogue.options import question
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.events import Link, Request
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.domain.order import Kind, merged


@dataclass(frozen=True)
class Decision:
    acts: tuple[Act, ...]
    reason: str
    text: str | None = None
    """The very words to say, in place of the phrasebook's and of any asides."""


class Policy(Protocol):
    def decide(self, visit: Visit) -> Decision | Request:
        """What to say, or a request to the memory, after whose answer it is asked again."""


class WrittenPolicy:
    """Goes to the first step of the flow that the visit has not settled."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._steps = flow, flow.steps

    def decide(self, visit: Visit) -> Decision | Request:
        if visit.ticket.order and not visit.entries:
            return visit.store()
        decision = self._open(visit) or self._take_order(visit) or self._close(visit)
        if isinstance(decision, Decision) and visit.announced and not visit.entries:
            return Decision((Act(Move.CANCELLED), *decision.acts), decision.reason)
        return decision

    def _open(self, visit: Visit) -> Decision | None:
        if visit.wants_forgetting:
            return Decision((Act(Move.ASK_FORGET, name=visit.name),), "erasing cannot be undone")
        if visit.gaps and self._flow.ask_when_unsure:
            return Decision((visit.gaps[0].question,), "part of the order is unclear")
        if visit.prompt:
            usual = visit.usual if visit.prompt.expects is Expects.USUAL else ()
            reason = "the customer is known" if usual else "it follows from the last answer"
            return Decision((Act(visit.prompt, usual, visit.name),), reason)
        if visit.asked is None and not visit.entries and FlowStep.GREETING in self._steps:
            return _say(visit, Move.GREET, "a visit begins")
        return None

    def _take_order(self, visit: Visit) -> Decision | None:
        if FlowStep.ORDER not in self._steps:
            return None
        order = visit.order
        if not order and visit.finished:
            return _say(visit, Move.FAREWELL, "the customer wants nothing")
        if not order:
            return _say(visit, Move.ASK_ORDER, "nothing is ordered yet")
        lines = merged(entry.line for entry in visit.unfinished())
        if lines and (group := visit.menu.missing(lines[0])):
            act = replace(question(lines, group), name=visit.name)
            return Decision((act,), f"{group.name} is required")
        if order in (visit.confirmed, visit.ticket.order):
            return None
        if FlowStep.MORE in self._steps and not visit.finished and self._has_room(visit):
            return _say(visit, Move.ASK_MORE, "the customer may want more")
        if FlowStep.READ_BACK not in self._steps:
            return None
        if visit.read_back not in (None, order) or visit.placed:
            return _say(visit, Move.READ_BACK_CHANGE, "the order has changed")
        return _say(visit, Move.READ_BACK, "the order is complete but not confirmed")

    def _has_room(self, visit: Visit) -> bool:
        rooms = ((kind, self._flow.room(kind)) for kind in Kind)
        return any(
            room is None or sum(line.kind is kind for line in visit.lines) < room
            for kind, room in rooms
        )

    def _close(self, visit: Visit) -> Decision | Request:
        if FlowStep.NAME in self._steps and not (visit.name or visit.name_settled):
            return _say(visit, Move.ASK_NAME, "the customer is not known")
        if visit.ticket != visit.due_ticket():
            return visit.store()
        if visit.consent and visit.name and not visit.customer:
            return Link(visit.id, visit.next_request(), visit.name, visit.face)
        acts: list[Act] = []
        if visit.announced != visit.order and not visit.in_doubt:
            move = Move.CHANGE_PLACED if visit.announced else Move.PICK_UP
            acts.append(Act(move, visit.order, visit.name, (), {"number": str(visit.number or "")}))
        unknown = visit.name and not visit.customer and visit.consent is None
        if FlowStep.CONSENT in self._steps and unknown and not visit.in_doubt:
            acts.append(Act(Move.ASK_CONSENT, name=visit.name))
        if acts:
            return Decision(tuple(acts), "the order is stored")
        if FlowStep.FAREWELL in self._steps:
            return _say(visit, Move.FAREWELL, "all is settled")
        return Decision((), "all is settled")


def _say(visit: Visit, move: Move, reason: str) -> Decision:
    return Decision((Act(move, visit.order, visit.name),), reason)
