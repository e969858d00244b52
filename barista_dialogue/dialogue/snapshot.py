"""All that the screens show of a visit, as one value, so that its parts always agree."""

from dataclasses import dataclass, field
from datetime import time

from pydantic import TypeAdapter

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.disclosure import PRIVATE_NOTE, as_spoken
from barista_dialogue.dialogue.policy import View
from barista_dialogue.dialogue.visit import Call, Caption, Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.order import Choice, Options, Order
from barista_dialogue.domain.touch import Button, Lead

_STOCK_PHRASES = (
    *(Move.ASK_ORDER, Move.ASK_WHAT_ELSE, Move.ASK_CHANGE, Move.NOT_UNDERSTOOD),
    *(Move.TAKE_YOUR_TIME, Move.SORRY, Move.CANNOT_HELP, Move.FAREWELL),
)


@dataclass(frozen=True)
class Snapshot:
    run: str = ""
    """The dialogue node's, as in Setup.msg."""
    paused: bool = False
    visit: str = ""
    """Empty between visits, and then so is the rest."""
    turn: int = 0
    expects: Expects = Expects.ORDER
    time_of_day: time | None = None
    """When the visit began, which settles what is on sale in it."""
    asks: str = ""
    """The phrasebook's entry for the robot's last act."""
    group: str = ""
    asks_about: Order = ()
    """The option that the question is for, and the lines which lack it."""
    choices: tuple[Button, ...] = ()
    captions: tuple[Caption, ...] = ()
    thinking: bool = False
    customer: str = ""
    customer_id: str = ""
    order: Order = ()
    options: Options = field(default_factory=dict)
    total: str = ""
    usual: Order = ()
    last_order: Order = ()
    preferences: tuple[Choice, ...] = ()
    private_notes: tuple[str, ...] = ()
    note_label: str = ""
    """The parts of notes that only the staff may see, and what the customer sees in their place."""
    alert: str = ""
    number: int = 0
    """The pick-up number of an order that stands, or 0."""
    settled: bool = False
    """The order is placed just as it is shown."""
    call: Call = Call.NONE
    calls: tuple[str, ...] = ()
    """The reason for each call that the visit has made."""
    taken_over: bool = False
    suggestions: tuple[str, ...] = ()
    """What the staff might have the robot say. The order's open questions come first."""
    recorded: bool = False
    """Between visits: whether everyone's are."""
    study_visit: int = 0
    void: Order = ()
    """The cups of `order` that the staff have voided."""


SNAPSHOT = TypeAdapter(Snapshot)


def snapshot(conversation: Conversation, paused: bool, run: str = "") -> Snapshot:
    if (visit := conversation.visit) is None:
        return Snapshot(run, paused, recorded=conversation.recorded)
    asked, last, placement = visit.agenda.asked, visit.last_reply, visit.placement
    taken_over = visit.lead is Lead.STAFF
    return Snapshot(
        run,
        paused,
        visit.id,
        visit.turn,
        visit.expects,
        visit.time_of_day,
        asks=asked.act.key if asked else "",
        group=asked.group if asked else "",
        asks_about=asked.act.order if asked and asked.group else (),
        choices=last.choices if last else (),
        captions=tuple(visit.captions),
        thinking=conversation.thinking,
        customer=visit.name or "",
        customer_id=visit.identity.customer.id if visit.identity.customer else "",
        order=visit.order,
        options=visit.options,
        total=visit.total.written if visit.total else "",
        usual=visit.usual,
        last_order=visit.last_order,
        preferences=visit.listed_preferences,
        private_notes=visit.private_notes,
        note_label=visit.language.label(PRIVATE_NOTE),
        alert=visit.alert,
        number=(placement.number or 0) if placement.ticket.order else 0,
        settled=placement.announced == visit.basket,
        call=visit.call,
        calls=tuple(visit.calls),
        taken_over=taken_over,
        suggestions=_suggestions(visit) if taken_over else (),
        recorded=visit.recorded,
        study_visit=visit.rated_visit,
        void=placement.void,
    )


def _suggestions(visit: Visit) -> tuple[str, ...]:
    """None says that an order is placed or a person remembered: the memory has to answer first."""
    view = View.of(visit)
    acts = [act for act in (view.option, view.order and view.order_option) if act]
    acts += [Act(Move.ASK_MORE, visit.order)] * bool(visit.order)
    if visit.draft.is_complete(visit.menu):
        acts.append(Act(Move.READ_BACK, visit.order, options=visit.chosen))
    acts += [Act(move, name=visit.name) for move in _STOCK_PHRASES]
    texts = (visit.language.render([act], visit.menu) for act in as_spoken(visit, acts))
    return tuple(dict.fromkeys(texts))
