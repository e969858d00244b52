"""Finds the robot's moves in a recorded dialogue from its structure, whatever its wording.

A missing mention rules a way through the paper's flow out. A surplus one only counts against it,
since a phrase may hold a menu word by chance. Of the ways that remain, the least doubtful wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from barista_dialogue.domain.acts import Move

OFFERS = (Move.OFFER_USUAL, Move.OFFER_FOUND_USUAL)
READ_BACKS = (Move.READ_BACK, Move.READ_BACK_CHANGE)
_SURPLUS = 1.0

_ORDERING = (Move.ASK_OPTION, Move.ASK_MORE, Move.READ_BACK)
_AFTER_OFFER = (Move.PICK_UP, Move.ASK_ORDER_AFRESH, Move.APOLOGISE_ASK_NAME, *_ORDERING)
_AFTER_READ_BACK = (Move.PICK_UP, Move.ASK_NAME, Move.READ_BACK_CHANGE)
FOLLOWERS: dict[Move | None, tuple[Move, ...]] = {
    None: (Move.GREET, Move.OFFER_USUAL, *_ORDERING),
    Move.GREET: (*_ORDERING, Move.ASK_NAME),
    Move.OFFER_USUAL: _AFTER_OFFER,
    Move.OFFER_FOUND_USUAL: _AFTER_OFFER,
    Move.ASK_ORDER_AFRESH: _ORDERING,
    Move.WELCOME_NEWCOMER: _ORDERING,
    Move.ASK_OPTION: _ORDERING[1:],
    Move.ASK_MORE: (Move.READ_BACK,),
    Move.READ_BACK: _AFTER_READ_BACK,
    Move.READ_BACK_CHANGE: _AFTER_READ_BACK,
    Move.ASK_NAME: (Move.PICK_UP,),
    Move.APOLOGISE_ASK_NAME: (Move.LOOKING_UP,),
    Move.LOOKING_UP: (Move.OFFER_FOUND_USUAL, Move.WELCOME_NEWCOMER),
    Move.PICK_UP: (Move.FAREWELL,),
    Move.FAREWELL: (),
}
"""The moves that may come after each. None is the start."""


@dataclass(frozen=True)
class Evidence:
    """What one turn shows. The sets hold `size`, `drink` and `snack`."""

    said: frozenset[str]
    replied: frozenset[str]
    echoed: bool
    """Whether the reply repeats one of the customer's mentions."""
    needs_size: bool
    """Whether the customer names a drink that comes in sizes, and no size."""
    known: bool | None
    """What the recognition line before the turn says, if there is one."""
    identifies: bool
    """Whether a recognition line comes after the turn."""


def parse(turns: Sequence[Evidence]) -> tuple[Move, ...] | None:
    """The move of each turn, or None if every way contradicts the evidence."""
    paths: dict[Move | None, tuple[float, tuple[Move, ...]]] = {None: (0.0, ())}
    for turn in turns:
        earlier, paths = paths, {}
        for previous, (cost, moves) in earlier.items():
            for move in FOLLOWERS[previous]:
                if not _contradicts(previous, move, turn):
                    total = cost + _doubt(previous, move, turn)
                    if move not in paths or total < paths[move][0]:
                        paths[move] = (total, (*moves, move))
    endings = [paths[move] for move in (Move.FAREWELL, Move.PICK_UP) if move in paths]
    return min(endings, key=lambda path: path[0])[1] if endings else None


def _contradicts(previous: Move | None, move: Move, turn: Evidence) -> bool:
    return (
        (move in OFFERS) != (turn.known is True and previous is not Move.PICK_UP)
        or (move in (*OFFERS, *READ_BACKS) and "drink" not in turn.replied)
        or (move is Move.READ_BACK_CHANGE and not turn.echoed)
        or (turn.identifies and previous not in (Move.ASK_NAME, Move.APOLOGISE_ASK_NAME))
        or not _asked_for(previous, move) <= turn.said
        or (move in _ORDERING[1:] and "drink" in _asked_for(previous, move) and turn.needs_size)
    )


def _doubt(previous: Move | None, move: Move, turn: Evidence) -> float:
    expected = _asked_for(previous, move) | ({"snack"} if previous is Move.ASK_MORE else set())
    return (
        _SURPLUS * (move is not Move.READ_BACK_CHANGE and not turn.said <= expected)
        + _SURPLUS * (move not in (*OFFERS, *READ_BACKS) and "drink" in turn.replied)
        # Between equals, prefer the paper's flow: "anything else?" is asked, and a visit that asks
        # for a name also has a farewell.
        + 1.5 * _SURPLUS * (move is Move.READ_BACK and previous is not Move.ASK_MORE)
        + 0.1 * _SURPLUS * (move is Move.ASK_NAME)
    )


def _asked_for(previous: Move | None, move: Move) -> set[str]:
    """What the customer must have named for the robot to go from one move to the other."""
    if previous is Move.ASK_OPTION:
        return {"size"}
    return {"drink"} if move in _ORDERING and previous is not Move.ASK_MORE else set()
