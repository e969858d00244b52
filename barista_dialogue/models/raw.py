"""A network's view as published: the dialogue's own text, with names and items in it."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.corpus.dialogue import Recognition, Turn
from barista_dialogue.corpus.induction import Induced
from barista_dialogue.corpus.menu import slots_of
from barista_dialogue.corpus.replies import ReplyReader
from barista_dialogue.dialogue.policy import Decision
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Reply
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.menu import Menu
from barista_dialogue.models.episodes import Episode, Exchange, spaced
from barista_dialogue.models.spoken import call_in, without_call
from barista_dialogue.models.tokens import UNKNOWN_WORD
from barista_dialogue.models.view import Recognitions, exchange_after, likely_moves, moments


def recorded_episode(turns: Sequence[Turn], start: int = 0) -> Episode:
    exchanges: list[Exchange] = []
    for turn in turns:
        exchange = exchange_after(exchanges, spaced(turn.customer), turn.reply, turn.recognition)
        exchanges.append(replace(exchange, facts=tuple(fact.text for fact in turn.facts)))
    return Episode(tuple(exchanges), start)


class RawText:
    def __init__(self, induced: Induced | None, menu: Menu, recognitions: Recognitions) -> None:
        """`induced` is None for a network that was not trained on a barista's dialogues."""
        self._reader = ReplyReader(induced.wordings, menu) if induced else None
        self._menu, self._recognitions = menu, recognitions
        wordings = induced.wordings if induced else {}
        self._calls = {move: call_in(several[0]) for move, several in wordings.items()}

    def episode(self, visit: Visit) -> Episode:
        exchanges: list[Exchange] = []
        for moment in moments(visit):
            recognition = self._recognition(moment.customer) if moment.looked_up else None
            reply = self._as_recorded(moment.reply) if moment.reply else ""
            exchanges.append(exchange_after(exchanges, spaced(moment.heard), reply, recognition))
        return Episode(tuple(exchanges), len(exchanges) - 1)

    def read(self, text: str, visit: Visit) -> Decision | None:
        if self._reader is None:
            return Decision((), "the network's words, which place nothing", text)
        act = self._reader.read(text, likely_moves(visit))
        if act is None:
            return None
        order = tuple(map(self._menu.with_defaults, act.order))
        return Decision((replace(act, order=order),), "the network's words", without_call(text))

    def _as_recorded(self, reply: Reply) -> str:
        return reply.text + "".join(self._calls.get(act.move, "") for act in reply.acts)

    def _recognition(self, customer: Profile | None) -> Recognition | None:
        if self._recognitions == "none":
            return None
        if customer is None:
            return Recognition(False, "0")
        usual = customer.usual if self._recognitions == "preferences" else ()
        # The memory's ids are UUIDs, which would drown the line in subwords.
        number = customer.id if customer.id.isdecimal() else UNKNOWN_WORD
        return Recognition(True, number, customer.name, (*slots_of(usual, self._menu).values(),))
