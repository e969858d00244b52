"""Lets a network choose the robot's replies, and holds it to what is true of the visit."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from barista_dialogue.dialogue import tracker
from barista_dialogue.dialogue.policy import Decision, WrittenPolicy
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Link, Request
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.english.phrasebook import Phrasebook
from barista_dialogue.research.corpus.grammar import FOLLOWERS
from barista_dialogue.research.networks.base import Network
from barista_dialogue.research.policies.network_view import NetworkView

_STATES_ORDER = (Expects.CONFIRMATION, Expects.USUAL)
_ABOUT_CONSENT = (Move.WILL_REMEMBER, Move.WILL_NOT_REMEMBER, Move.CANNOT_REMEMBER)
_CACHED_REPLIES = 1024


class NetworkPolicy:
    """The network on its own, as it is scored: a reply that cannot be acted on is a miss."""

    def __init__(
        self, network: Network[Any], view: NetworkView, flow: Flow, phrasebook: Phrasebook
    ) -> None:
        self._view, self._steps, self._phrasebook = view, flow.steps, phrasebook
        # A turn is decided again after a receipt, and grounded visits often begin alike.
        self._reply_to = lru_cache(_CACHED_REPLIES)(lambda episode: network.replies([episode])[0])

    def decide(self, visit: Visit) -> Decision | Request:
        text = self._reply_to(self._view.episode(visit))
        decision = self._view.read(text, visit)
        if decision is None or not all(self._holds(act, visit) for act in decision.acts):
            return self._overrule(visit, f"the network's reply cannot be acted on: {text}")
        for act in decision.acts:
            if act.move is Move.PICK_UP:
                return self._place(visit, decision)
            if decision.text and act.move.expects in _STATES_ORDER:
                # The customer's yes is to the order that was spoken, whatever the tracker had.
                tracker.adopt(visit, replace(act, name=None))
        return decision

    def _holds(self, act: Act, visit: Visit) -> bool:
        """Whether an act can be said without misleading the customer."""
        menu = visit.menu
        if act.move is Move.PICK_UP and FlowStep.ORDER in self._steps:
            agreed = bool(visit.order) and visit.order == visit.confirmed
            if not agreed or visit.in_doubt or act.order not in ((), visit.order):
                return False
        elif act.move.expects in _STATES_ORDER:
            complete = all(menu.serves(line) and not menu.missing(line) for line in act.order)
            if not (act.order and complete):
                return False
        try:
            self._phrasebook.render([replace(act, order=act.order or visit.order)], menu)
        except BaristaError:  # No wording fits what is known.
            return False
        return True

    def _place(self, visit: Visit, decision: Decision) -> Decision | Request:
        return decision if visit.ticket == visit.due_ticket() else visit.store()

    def _overrule(self, visit: Visit, reason: str) -> Decision | Request:
        return Decision((Act(Move.NOT_UNDERSTOOD),), reason)


class LivePolicy(NetworkPolicy):
    """For real customers, who leave the script: the written policy takes the turns it must."""

    def __init__(
        self, network: Network[Any], view: NetworkView, flow: Flow, phrasebook: Phrasebook
    ) -> None:
        super().__init__(network, view, flow, phrasebook)
        self._written = WrittenPolicy(flow)

    def decide(self, visit: Visit) -> Decision | Request:
        if not visit.entries and (visit.ticket.order or visit.announced):
            return self._overrule(visit, "no network knows how to cancel an order")
        if visit.has_asked(Move.ASK_CONSENT) and visit.order == visit.confirmed:
            return self._settle_consent(visit)
        return super().decide(visit)

    def _holds(self, act: Act, visit: Visit) -> bool:
        return self._in_place(act.move, visit) and super()._holds(act, visit)

    def _in_place(self, move: Move, visit: Visit) -> bool:
        """Whether a move makes sense at this point of the visit."""
        if move is Move.FAREWELL:
            return visit.order == (visit.announced or ())
        last = visit.asked.move if visit.asked else None
        if move not in FOLLOWERS.get(last, (move,)):
            return False
        if move.expects is Expects.ORDER or move.expects is Expects.USUAL:
            return not visit.entries
        if move is Move.ASK_OPTION:
            return bool(visit.unfinished())
        if move is Move.ASK_MORE:
            return bool(visit.entries) and not visit.unfinished()
        if move is Move.ASK_NAME and FlowStep.ORDER in self._steps:
            return visit.order == visit.confirmed and not visit.name
        if move is Move.PICK_UP and FlowStep.NAME in self._steps:
            return bool(visit.name) or visit.name_settled
        # Only the tracker can tell that the customer has denied being who they were taken for.
        return move is visit.prompt or move not in (Move.APOLOGISE_ASK_NAME, Move.LOOKING_UP)

    def _place(self, visit: Visit, decision: Decision) -> Decision | Request:
        if visit.ticket != visit.due_ticket():
            return visit.store()
        unasked = visit.name and not visit.customer and visit.consent is None
        if not (unasked and FlowStep.CONSENT in self._steps):
            return decision
        ask = Act(Move.ASK_CONSENT, name=visit.name)
        text = decision.text and f"{decision.text} {self._phrasebook.render([ask], visit.menu)}"
        return Decision((*decision.acts, ask), decision.reason, text)

    def _settle_consent(self, visit: Visit) -> Decision | Request:
        """No data set asks for consent, so no network can take the answer."""
        if visit.consent and visit.name and not visit.customer:
            return Link(visit.id, visit.next_request(), visit.name, visit.face)
        outcome = [act for act in visit.asides if act.move in _ABOUT_CONSENT]
        visit.asides.clear()
        visit.consent = bool(visit.consent)
        return Decision((*outcome, Act(Move.FAREWELL, name=visit.name)), "consent is settled")

    def _overrule(self, visit: Visit, reason: str) -> Decision | Request:
        decision = self._written.decide(visit)
        if isinstance(decision, Decision):
            return replace(decision, reason=f"by the written policy, since {reason}")
        return decision
