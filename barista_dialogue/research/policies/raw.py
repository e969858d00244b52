"""A network's view as published: the dialogue's own text, with names and items in it."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.dialogue.policy import Decision, View
from barista_dialogue.domain.acts import Reply
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.menu import Menu
from barista_dialogue.research.corpus.convai2 import persona_sentence
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue, RecognitionLine
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.corpus.menu import slots_of
from barista_dialogue.research.corpus.playback import Playback
from barista_dialogue.research.corpus.replies import ReplyReader
from barista_dialogue.research.networks.episodes import Episode, Exchange, spaced
from barista_dialogue.research.networks.tokens import UNKNOWN_WORD
from barista_dialogue.research.policies.network_view import (
    Recognitions,
    exchange_after,
    likely_moves,
    moments,
)
from barista_dialogue.research.policies.persona import Persona, persona_of, remembered_personas
from barista_dialogue.research.policies.spoken import call_in, without_call


def recorded_episode(
    turns: Sequence[CorpusTurn], start: int = 0, personas: Sequence[Persona] = ()
) -> Episode:
    """`personas` has one for each turn. Without them, the persona is what the facts state."""
    exchanges: list[Exchange] = []
    stated: Persona = ()
    for number, turn in enumerate(turns):
        stated += tuple(persona_sentence(f.text) for f in turn.facts if not f.recognition)
        exchanges.append(
            replace(
                exchange_after(exchanges, spaced(turn.customer), turn.reply, turn.recognition),
                facts=tuple(fact.text for fact in turn.facts),
                persona=personas[number] if personas else stated,
                candidates=turn.candidates,
            )
        )
    return Episode(tuple(exchanges), start)


def remembered_episodes(playback: Playback, dialogues: Sequence[Dialogue]) -> list[Episode]:
    """Recorded episodes, with each customer's earlier orders as their persona."""
    pairs = zip(dialogues, remembered_personas(playback, dialogues), strict=True)
    return [recorded_episode(dialogue.turns, 0, personas) for dialogue, personas in pairs]


class RawText:
    def __init__(
        self, induced: InducedWording | None, menu: Menu, recognitions: Recognitions
    ) -> None:
        """`induced` is None for a network that was not trained on a barista's dialogues."""
        self._reader = ReplyReader(induced.wordings, menu) if induced else None
        self._menu, self._recognitions = menu, recognitions
        wordings = induced.wordings if induced else {}
        self._calls = {move: call_in(several[0]) for move, several in wordings.items()}

    def episode(self, visit: View) -> Episode:
        exchanges: list[Exchange] = []
        persona: Persona = ()
        for moment in moments(visit):
            if customer := moment.customer:
                persona = persona_of(customer.name, customer.usual, self._menu)
            elif moment.looked_up and exchanges:
                persona = persona_of(visit.name, (), self._menu)
            recognition = self._recognition(moment.customer) if moment.looked_up else None
            reply = self._as_recorded(moment.reply) if moment.reply else ""
            exchange = exchange_after(exchanges, spaced(moment.heard), reply, recognition)
            exchanges.append(replace(exchange, persona=persona))
        return Episode(tuple(exchanges), len(exchanges) - 1)

    def read(self, text: str, visit: View) -> Decision | None:
        if self._reader is None:
            return Decision((), "the network's words, which place nothing", text)
        act = self._reader.read(text, likely_moves(visit))
        if act is None:
            return None
        order = tuple(map(self._menu.with_defaults, act.order))
        return Decision((replace(act, order=order),), "the network's words", without_call(text))

    def _as_recorded(self, reply: Reply) -> str:
        return reply.text + "".join(self._calls.get(act.move, "") for act in reply.acts)

    def _recognition(self, customer: Profile | None) -> RecognitionLine | None:
        if self._recognitions == "none":
            return None
        if customer is None:
            return RecognitionLine(False, "0")
        usual = customer.usual if self._recognitions == "preferences" else ()
        # The memory's ids are UUIDs, which would drown the line in subwords.
        number = customer.id if customer.id.isdecimal() else UNKNOWN_WORD
        return RecognitionLine(
            True, number, customer.name, (*slots_of(usual, self._menu).values(),)
        )
