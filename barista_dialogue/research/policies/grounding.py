"""A grounded network's view: placeholders go in, and its reply is filled in from the visit.

The network never sees or says a name or an item, so new customers and menus need no training.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from barista_dialogue.dialogue.policy import Decision, View
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.text import split_words
from barista_dialogue.research.corpus.dialogue import Dialogue, RecognitionLine, tokenised
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.corpus.learned import LearnedReader
from barista_dialogue.research.corpus.playback import Playback
from barista_dialogue.research.corpus.spotter import name_pattern
from barista_dialogue.research.networks.episodes import Episode, Exchange, spaced
from barista_dialogue.research.policies.network_view import (
    Moment,
    Recognitions,
    exchange_after,
    likely_moves,
    moments,
)
from barista_dialogue.research.policies.persona import grounded_persona
from barista_dialogue.understanding.matcher import Fit, Matcher
from barista_dialogue.understanding.rules import RuleReader

_CACHED_UTTERANCES = 2**14


class Grounding:
    def __init__(self, induced: InducedWording, menu: Menu, recognitions: Recognitions) -> None:
        self._induced, self._menu, self._recognitions = induced, menu, recognitions
        rules = RuleReader(menu)
        self._written = induced.conversation(menu, rules)
        self._reader = LearnedReader(induced.phrases, menu, rules)
        self._matcher = Matcher(menu)
        # A move's first wording has the most slots. Which form is spoken depends on the visit.
        self._wordings = {move: tokenised(all_[0]) for move, all_ in induced.wordings.items()}
        self._name_in = lru_cache(_CACHED_UTTERANCES)(self._find_name)
        self._without_items = lru_cache(_CACHED_UTTERANCES)(self._mask_items)

    @property
    def candidates(self) -> list[str]:
        return list(dict.fromkeys(self._wordings.values()))

    def recorded(self, *splits: Sequence[Dialogue]) -> list[list[Episode]]:
        """The episodes of each split, training first, just as a live visit would give them."""
        playback = Playback(self._induced, self._menu, splits[0], online=True)
        return [list(self._play(playback, dialogues)) for dialogues in splits]

    def episode(self, visit: View) -> Episode:
        exchanges = self._exchanges(visit)
        return Episode(exchanges, len(exchanges) - 1)

    def read(self, text: str, visit: View) -> Decision | None:
        moves = [move for move, wording in self._wordings.items() if wording == text]
        if not moves:
            return None
        move = next((move for move in likely_moves(visit) if move in moves), moves[0])
        return Decision((_filled(move, visit),), f"the network chose: {text}")

    def _play(self, playback: Playback, dialogues: Sequence[Dialogue]) -> Iterator[Episode]:
        for dialogue in dialogues:
            steps = list(playback.play(self._written, dialogue))
            if self._written.visit and all(step.gold for step in steps):
                yield Episode(self._exchanges(View.of(self._written.visit))[:-1])

    def _exchanges(self, visit: View) -> tuple[Exchange, ...]:
        exchanges: list[Exchange] = []
        names: list[str] = []
        recognition, expects = None, Expects.ORDER
        for moment in moments(visit):
            if moment.looked_up:
                recognition = self._recognition(moment)
            if moment.customer:
                names.append(moment.customer.name)
            if expects is Expects.NAME and (name := self._name_in(moment.heard)):
                names.append(name)
            move = self._known_move(moment.reply.acts) if moment.reply else None
            # A turn that the training file has no words for is kept from the network.
            if move or not moment.reply:
                reply = self._wordings[move] if move else ""
                heard = self._without_items(_mask_names(moment.heard, names))
                exchange = exchange_after(exchanges, heard, reply, recognition)
                regular = "{usual}" in exchange.profile
                exchanges.append(replace(exchange, persona=grounded_persona(bool(names), regular)))
                recognition = None
            expects = moment.reply.expects if moment.reply else expects
        return tuple(exchanges)

    def _known_move(self, acts: Iterable[Act]) -> Move | None:
        return next((act.move for act in acts if act.move in self._wordings), None)

    def _recognition(self, moment: Moment) -> RecognitionLine | None:
        """In training, "known" always goes with an offer, so a past turn is told the same way."""
        if self._recognitions == "none":
            return None
        has_usual = moment.customer and moment.customer.usual
        if moment.reply.expects is Expects.USUAL if moment.reply else has_usual:
            return RecognitionLine(True, "{id}", "{name}", ("{usual}",))
        return RecognitionLine(False, "0")

    def _find_name(self, text: str) -> str | None:
        return self._reader.read(text, Expects.NAME).name

    def _mask_items(self, text: str) -> str:
        words = split_words(text)
        for mention in reversed(self._matcher.find(words)):
            if mention.fit is not Fit.SOUND_ALIKE and not mention.names_group:
                slot = self._menu.items[mention.items[0]].kind.value if mention.items else "size"
                start, end = words[mention.start].start, words[mention.end - 1].end
                text = f"{text[:start]} {{{slot}}} {text[end:]}"
        return spaced(text)


def _mask_names(text: str, names: Sequence[str]) -> str:
    """Names go before items, since a name may hold a menu word."""
    for name in reversed(names):
        text = re.sub(name_pattern(name), " {name} ", text, flags=re.IGNORECASE)
    return text


def _filled(move: Move, visit: View) -> Act:
    if move.expects is Expects.USUAL:
        return Act(move, visit.usual, visit.name)
    if move is Move.ASK_OPTION and visit.option:
        return visit.option
    return Act(move, visit.order, visit.name)
