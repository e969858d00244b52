"""Lets a network choose the robot's replies, and holds it to what is true of the visit."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from barista_dialogue.dialogue.policy import Decision, View, WrittenPolicy
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.english.phrasebook import Phrasebook
from barista_dialogue.research.corpus.grammar import FOLLOWERS
from barista_dialogue.research.networks.base import Network
from barista_dialogue.research.policies.network_view import NetworkView

_STATES_ORDER = (Expects.CONFIRMATION, Expects.USUAL)
_CACHED_REPLIES = 1024


class NetworkPolicy:
    """The network on its own, as it is scored: a reply that cannot be acted on is a miss."""

    def __init__(
        self, network: Network[Any], view: NetworkView, flow: Flow, phrasebook: Phrasebook
    ) -> None:
        self._view, self._steps, self._phrasebook = view, flow.steps, phrasebook
        # A turn is decided again after a receipt, and grounded visits often begin alike.
        self._reply_to = lru_cache(_CACHED_REPLIES)(lambda episode: network.replies([episode])[0])

    def decide(self, visit: View) -> Decision:
        text = self._reply_to(self._view.episode(visit))
        decision = self._view.read(text, visit)
        if decision is None or not all(self._holds(act, visit) for act in decision.acts):
            return self._overrule(visit, f"the network's reply cannot be acted on: {text}")
        return decision

    def _holds(self, act: Act, visit: View) -> bool:
        """Whether an act can be said without misleading the customer."""
        menu = visit.menu
        if act.move is Move.PICK_UP and FlowStep.ORDER in self._steps:
            if not visit.agreed or visit.in_doubt or act.order not in ((), visit.order):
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

    def _overrule(self, visit: View, reason: str) -> Decision:
        return Decision((Act(Move.NOT_UNDERSTOOD),), reason)


class LivePolicy(NetworkPolicy):
    """For real customers, who leave the script: the written policy takes the turns it must."""

    def __init__(
        self, network: Network[Any], view: NetworkView, flow: Flow, phrasebook: Phrasebook
    ) -> None:
        super().__init__(network, view, flow, phrasebook)
        self._written = WrittenPolicy(flow)

    def decide(self, visit: View) -> Decision:
        decision = super().decide(visit)
        if not (visit.needs_consent and [act.move for act in decision.acts] == [Move.PICK_UP]):
            return decision
        ask = Act(Move.ASK_CONSENT, name=visit.name)  # No data set asks for it.
        text = decision.text and f"{decision.text} {self._phrasebook.render([ask], visit.menu)}"
        return Decision((*decision.acts, ask), decision.reason, text)

    def _holds(self, act: Act, visit: View) -> bool:
        return self._in_place(act.move, visit) and super()._holds(act, visit)

    def _in_place(self, move: Move, visit: View) -> bool:
        """Whether a move makes sense at this point of the visit."""
        if move is Move.FAREWELL:
            return visit.order == (visit.announced or ())
        if visit.agreed and not visit.needs_name and move is not Move.PICK_UP:
            return False  # The order is stored by now, and they have to be told.
        if move not in FOLLOWERS.get(visit.asked.move if visit.asked else None, (move,)):
            return False
        if move.expects is Expects.ORDER:
            return not visit.order
        if move.expects is Expects.USUAL:  # A raw network would greet a stranger as a regular.
            return bool(visit.usual) and not visit.order
        if move is Move.ASK_OPTION:
            return visit.option is not None
        if move is Move.ASK_MORE:
            return bool(visit.order) and visit.option is None
        if move is Move.ASK_NAME and FlowStep.ORDER in self._steps:
            return visit.agreed and not visit.name
        if move is Move.PICK_UP:
            return not visit.needs_name
        # Only the tracker can tell that the customer has denied being who they were taken for.
        prompted = visit.question is not None and visit.question.move is move
        return prompted or move not in (Move.APOLOGISE_ASK_NAME, Move.LOOKING_UP)

    def _overrule(self, visit: View, reason: str) -> Decision:
        decision = self._written.decide(visit)
        return replace(decision, reason=f"by the written policy, since {reason}")
