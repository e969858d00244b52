"""What the robot says of its memory: nothing private, and only what is true."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import READ_BACKS, Act, Expects, Move
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.order import veiled

PRIVATE_NOTE = "private_note"
"""The phrasebook's entry that stands for one."""
NAME_ALONE = Act(Move.CANNOT_HELP, entry="record_needs_proof")
_ABOUT_WHAT_IS_KEPT = {
    *(Move.WILL_NOT_REMEMBER.value, Move.FORGOTTEN.value, Move.TELL_PRIVACY.value),
    *(Move.TELL_PROFILE.value, Move.TELL_NO_PROFILE.value, "tell_no_record"),
}
_ABOUT_THE_ORDER = {
    *(*READ_BACKS, Move.ASK_MORE, Move.TELL_ORDER, Move.TELL_PRICE),
    *(Move.PICK_UP, Move.CHANGE_PLACED),
}


def withhold_notes(visit: Visit, profile: Profile) -> None:
    """Keep back those that may tell of health, unless this person has said them too."""
    unfinished = profile.open_order.order if profile.open_order else ()
    lines = (*profile.usual, *profile.last_order, *unfinished)
    parts = dict.fromkeys(part for line in lines for part in line.note.split(", ") if part)
    visit.private_notes += tuple(
        part for part in parts if not visit.language.is_impersonal(part, visit.menu)
    )
    for turn in visit.transcript:
        if isinstance(turn, str):
            release_notes(visit, turn)


def release_notes(visit: Visit, said: str) -> None:
    folded = said.casefold()
    visit.private_notes = tuple(n for n in visit.private_notes if n.casefold() not in folded)


def tell_last_order(visit: Visit) -> None:
    if visit.identity.only_named:
        visit.tell(NAME_ALONE)
    else:
        last = visit.last_order
        visit.remark(Move.TELL_LAST_ORDER if last else Move.NO_LAST_ORDER, last)


def as_spoken(visit: Visit, acts: Sequence[Act]) -> list[Act]:
    """Without private notes, and without the cups that the staff have voided."""
    private, label = visit.private_notes, visit.language.label(PRIVATE_NOTE)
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
