"""Chooses the robot's next act, from a view of the visit that it cannot change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from barista_dialogue.dialogue.identity import Consent
from barista_dialogue.dialogue.ordering import option_question
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Expects, Move, Reply
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Kind, Order, merged


@dataclass(frozen=True)
class View:
    menu: Menu
    transcript: Sequence[str | Reply | Profile | None]
    asked: Act | None
    """The last act spoken."""
    question: Act | None
    """The top of the agenda."""
    option: Act | None
    """The question about the first required option that the order lacks."""
    order_option: Act | None
    """Likewise, of the whole order."""
    name: str | None
    needs_name: bool
    needs_consent: bool
    usual: Order
    lines: Order
    """The draft's, before equal ones are added up."""
    order: Order
    finished: bool
    changed: bool
    """Another order has been read back or placed before this one."""
    agreed: bool
    in_doubt: bool
    number: int | None
    announced: Order | None
    """What they were last told is placed."""
    told: bool
    """That is the order as it stands."""

    @classmethod
    def of(cls, visit: Visit) -> "View":
        agenda, identity, placement = visit.agenda, visit.identity, visit.placement
        name, usual, question, option = identity.name, visit.usual, None, None
        if top := agenda.top:
            offered = usual if top.expects is Expects.USUAL else top.act.order
            question = replace(top.act, order=offered, name=name)
        lacking = merged(visit.draft.lines[key] for key in visit.draft.unfinished(visit.menu))
        if lacking and (group := visit.menu.missing(lacking[0])):
            option = replace(option_question(lacking, group), name=name)
        stranger = name is not None and identity.customer is None
        return cls(
            visit.menu,
            tuple(visit.transcript),
            agenda.asked.act if agenda.asked else None,
            question,
            option,
            option_question((), unchosen)
            if (unchosen := visit.draft.unchosen(visit.menu))
            else None,
            name,
            needs_name(visit),
            stranger
            and identity.consent is Consent.UNASKED
            and FlowStep.CONSENT in visit.flow.steps,
            usual,
            tuple(visit.draft.lines.values()),
            visit.order,
            visit.draft.finished,
            placement.read not in (None, visit.basket) or bool(placement.ticket.order),
            placement.agreed,
            placement.in_doubt,
            placement.number,
            None if placement.announced is None else placement.announced.order,
            placement.announced == visit.basket,
        )


def needs_name(visit: Visit) -> bool:
    """The name is asked before placing, so that it can be spoken with the pick-up number."""
    return FlowStep.NAME in visit.flow.steps and not (visit.name or visit.identity.name_declined)


@dataclass(frozen=True)
class Decision:
    acts: tuple[Act, ...]
    reason: str
    text: str | None = None
    """The very words to say, in place of the phrasebook's and of any asides."""


class Policy(Protocol):
    def decide(self, view: View, /) -> Decision: ...


class WrittenPolicy:
    """Asks the top of the agenda, or else the first step of the flow that is not settled."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._steps = flow, flow.steps

    def decide(self, view: View) -> Decision:
        if view.question:
            return Decision((view.question,), "it is on the agenda")
        if view.asked is None and not view.order and FlowStep.GREETING in self._steps:
            return _say(view, Move.GREET, "a visit begins")
        return self._take_order(view) or self._close(view)

    def _take_order(self, view: View) -> Decision | None:
        if FlowStep.ORDER not in self._steps or view.agreed:
            return None
        if not view.order and view.finished:
            return _say(view, Move.FAREWELL, "the customer wants nothing")
        if not view.order:
            return _say(view, Move.ASK_ORDER, "nothing is ordered yet")
        if view.option:
            return Decision((view.option,), f"{view.option.details['group']} is required")
        if FlowStep.MORE in self._steps and not view.finished and self._has_room(view):
            return _say(view, Move.ASK_MORE, "the customer may want more")
        if view.order_option:
            return Decision((view.order_option,), "the whole order has an option to choose")
        if view.changed:
            return _say(view, Move.READ_BACK_CHANGE, "the order has changed")
        return _say(view, Move.READ_BACK, "the order is complete but not confirmed")

    def _has_room(self, view: View) -> bool:
        rooms = ((kind, self._flow.room(kind)) for kind in Kind)
        return any(
            room is None or sum(line.kind is kind for line in view.lines) < room
            for kind, room in rooms
        )

    def _close(self, view: View) -> Decision:
        if view.needs_name:
            return _say(view, Move.ASK_NAME, "the customer is not known")
        acts: list[Act] = []
        if not view.told and not view.in_doubt:
            move = Move.CHANGE_PLACED if view.announced else Move.PICK_UP
            acts.append(Act(move, view.order, view.name, (), {"number": str(view.number or "")}))
        if view.needs_consent and not view.in_doubt:
            acts.append(Act(Move.ASK_CONSENT, name=view.name))
        if acts:
            return Decision(tuple(acts), "the order is stored")
        if FlowStep.FAREWELL in self._steps:
            return _say(view, Move.FAREWELL, "all is settled")
        return Decision((), "all is settled")


def _say(view: View, move: Move, reason: str) -> Decision:
    return Decision((Act(move, view.order, view.name),), reason)
