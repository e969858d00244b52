"""Labels each turn of a finished dialogue with its move, order and name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.research.corpus.dialogue import CorpusTurn, Dialogue, RecognitionLine
from barista_dialogue.research.corpus.grammar import OFFERS, READ_BACKS, Evidence, parse
from barista_dialogue.research.corpus.learned import shape_of, without_name
from barista_dialogue.research.corpus.menu import Slots, size_group
from barista_dialogue.research.corpus.spoken_names import NameFinder
from barista_dialogue.research.corpus.spotter import Spot, Spotter

_FIXED = 4
"""A snack that stays the same through this many different offers is part of their wording."""


@dataclass(frozen=True)
class TurnLabel:
    turn: CorpusTurn
    previous: Move | None
    move: Move
    slots: Slots
    """The order as it stands at the reply; in an offer, the usual."""
    name: str | None
    """The name by which the robot knows the customer at the reply."""
    shape: str
    """What the customer said, with its names and menu mentions masked."""
    wanted: tuple[int, ...]
    """Which of those mentions they asked for."""


@dataclass(frozen=True)
class _Parsed:
    dialogue: Dialogue
    moves: tuple[Move, ...]
    heard: list[tuple[str, list[Spot]]]
    replied: list[tuple[str, list[Spot]]]


class Labeller:
    """Counts words in the training dialogues alone, and then labels any dialogue."""

    def __init__(self, training: Sequence[Dialogue], menu: Menu) -> None:
        self._menu, self.spotter = menu, Spotter(menu)
        # A corpus repeats itself: the same words, and the same ways through the flow.
        self._shape = cache(lambda text: shape_of(text, self.spotter))
        self._moves = cache(parse)
        name_turns = []
        self._offers: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        parses = [self._parse(dialogue) for dialogue in training]
        for parsed in filter(None, parses):
            for index, move in enumerate(parsed.moves):
                if move.expects is Expects.NAME:
                    name_turns.append(parsed.dialogue.turns[index + 1])
                elif move in OFFERS:
                    shape, spots = parsed.replied[index]
                    self._offers[shape].add(tuple(spot.name for spot in spots))
        self._names = NameFinder(name_turns)
        self._snacks = {
            spot.name
            for parsed in filter(None, parses)
            for _, spots in parsed.heard
            for spot in spots
            if spot.slot == "snack"
        }
        self.training = [self._label(parsed) if parsed else None for parsed in parses]
        """The labels of each training dialogue."""

    def label(self, dialogue: Dialogue) -> list[TurnLabel] | None:
        """None for a dialogue that does not follow the paper's flow with this menu."""
        parsed = self._parse(dialogue)
        return self._label(parsed) if parsed else None

    def _parse(self, dialogue: Dialogue) -> _Parsed | None:
        turns = dialogue.turns
        later = [turn.recognition for turn in turns[1:]] + [Dialogue((), dialogue.closing).identity]
        heard, replied, evidence = [], [], []
        name = None
        for turn, after in zip(turns, later, strict=True):
            name = _name_in(after) or _name_in(turn.recognition) or name
            heard.append(self._masked(turn.customer, name))
            replied.append(self._masked(turn.reply, name))
            evidence.append(self._evidence(turn, heard[-1][1], replied[-1][1], after))
        moves = self._moves(tuple(evidence))
        return _Parsed(dialogue, moves, heard, replied) if moves else None

    def _masked(self, text: str, name: str | None) -> tuple[str, list[Spot]]:
        return self._shape(without_name(text, name))

    def _evidence(
        self,
        turn: CorpusTurn,
        heard: list[Spot],
        replied: list[Spot],
        after: RecognitionLine | None,
    ) -> Evidence:
        said = frozenset(spot.slot for spot in heard)
        drinks = [spot.name for spot in heard if spot.slot == "drink"]
        return Evidence(
            said=said,
            replied=frozenset(spot.slot for spot in replied),
            echoed=bool({spot.name for spot in heard} & {spot.name for spot in replied}),
            needs_size="size" not in said and all(size_group(d, self._menu) for d in drinks),
            known=turn.recognition.known if turn.recognition else None,
            identifies=after is not None,
        )

    def _label(self, parsed: _Parsed) -> list[TurnLabel]:
        labels: list[TurnLabel] = []
        slots: Slots = {}
        name, previous = None, None
        for index, (turn, move) in enumerate(zip(parsed.dialogue.turns, parsed.moves, strict=True)):
            name = _name_in(turn.recognition) or name
            if previous and previous.expects is Expects.NAME:
                name = _name_in(parsed.dialogue.identity) or self._names.find(turn)
            if move in OFFERS:
                slots = self._offered(*parsed.replied[index])
            elif previous in OFFERS and move is not Move.PICK_UP:
                slots = {}
            shape, spots = parsed.heard[index]
            wanted = _wanted(parsed, index, slots)
            slots = {**slots, **{spots[place].slot: spots[place].name for place in wanted}}
            known = None if move is Move.APOLOGISE_ASK_NAME else name
            labels.append(TurnLabel(turn, previous, move, slots, known, shape, wanted))
            previous = move
        return labels

    def _offered(self, shape: str, spots: list[Spot]) -> Slots:
        """The order in an offer: of each slot's mentions, the one that varies most."""
        seen = self._offers.get(shape, set())
        variety = [len({offer[place] for offer in seen}) for place in range(len(spots))]
        fixed = len(seen) >= _FIXED and len(self._snacks) > 1
        return {
            spot.slot: spot.name
            for count, spot in sorted(zip(variety, spots, strict=True), key=lambda pair: pair[0])
            if not (spot.slot == "snack" and count == 1 and fixed)
        }


def _wanted(parsed: _Parsed, index: int, order: Slots) -> tuple[int, ...]:
    """The customer's mentions that the next read-back bears out, and that change something."""
    move, previous = parsed.moves[index], parsed.moves[index - 1] if index else None
    if move not in (Move.ASK_OPTION, Move.ASK_MORE, *READ_BACKS):
        return ()
    ahead = next(i for i in range(index, len(parsed.moves)) if parsed.moves[i] in READ_BACKS)
    read_back = {spot.name for spot in parsed.replied[ahead][1]}
    if move is Move.READ_BACK_CHANGE:
        allowed = {"size", "drink", "snack"}
    elif previous is Move.ASK_MORE:
        allowed = {"snack"}
    elif previous is Move.ASK_OPTION:
        allowed = {"size"}
    else:
        allowed = {"drink"} if move is Move.ASK_OPTION else {"drink", "size"}
    places = {
        spot.slot: place
        for place, spot in enumerate(parsed.heard[index][1])
        if spot.slot in allowed and spot.name in read_back and spot.name != order.get(spot.slot)
    }
    return tuple(sorted(places.values()))


def _name_in(recognition: RecognitionLine | None) -> str | None:
    return recognition.name if recognition else None
