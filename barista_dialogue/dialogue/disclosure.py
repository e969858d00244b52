"""What the robot says of its memory: nothing private, and only what is true."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import READ_BACKS, Act, Expects, Move
from barista_dialogue.domain.order import veiled

PRIVATE_NOTE = "private_note"
"""The phrasebook's entry that stands for one."""
_ABOUT_WHAT_IS_KEPT = {
    *(Move.WILL_NOT_REMEMBER.value, Move.FORGOTTEN.value, Move.TELL_PRIVACY.value),
    *(Move.TELL_PROFILE.value, Move.TELL_NO_PROFILE.value, "tell_no_record"),
}
_ABOUT_THE_ORDER = {
    *(*READ_BACKS, Move.ASK_MORE, Move.TELL_ORDER, Move.TELL_PRICE),
    *(Move.PICK_UP, Move.CHANGE_PLACED),
}


def private_notes(visit: Visit) -> tuple[str, ...]:
    """Those from the memory that may tell of health, unless this person has said them too."""
    said = [turn.casefold() for turn in visit.transcript if isinstance(turn, str)]
    return tuple(n for n in visit.recalled_notes if not any(n.casefold() in turn for turn in said))


def as_spoken(visit: Visit, acts: Sequence[Act]) -> list[Act]:
    """Without private notes, and without the cups that the staff have voided."""
    private, label = private_notes(visit), visit.language.label(PRIVATE_NOTE)
    if visit.placement.void:
        acts = [_without_void(visit, act) for act in acts]
    return [replace(a, order=veiled(a.order, private, label)) if private else a for a in acts]


def _without_void(visit: Visit, act: Act) -> Act:
    if act.move not in _ABOUT_THE_ORDER or act.order != visit.order:
        return act
    if rest := visit.to_make:
        return replace(act, order=rest)
    if act.expects is Expects.NOTHING:
        return Act(Move.CANCELLED, entry="order_void")
    return replace(act, details={**act.details, "total": ""})


def with_recording(acts: Sequence[Act]) -> tuple[Act, ...]:
    """The last statement of what is kept is followed by one of the recording."""
    places = [place for place, act in enumerate(acts) if act.key in _ABOUT_WHAT_IS_KEPT]
    told = [
        replace(act, entry="tell_no_record") if act.move is Move.TELL_NO_PROFILE else act
        for act in acts
    ]
    if places:
        told.insert(places[-1] + 1, Act(Move.TELL_PRIVACY, entry="tell_recorded"))
    return tuple(told)
