"""Converts between the domain's values and ROS messages, which write None as "" or 0."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import barista_dialogue.msg as msg
from barista_dialogue.bags.lines import read_lines, read_options, read_price
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act
from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import (
    Forget,
    Heard,
    Link,
    LookUp,
    Prefer,
    ProfileLoaded,
    Receipt,
    Request,
    Say,
    StoreOrder,
    Unlink,
)
from barista_dialogue.domain.order import Choice, Options, Order, Status, values_in
from barista_dialogue.domain.trial import Trial

if TYPE_CHECKING:  # SQLAlchemy is slow to import, and only the memory node needs it
    from barista_dialogue.memory.store import StoredOrder


def write_lines(order: Order) -> list[Any]:
    return [
        msg.OrderLine(
            item=line.item,
            kind=line.kind.value,
            quantity=line.quantity,
            options=_write_options(line.options, line.counts),
            note=line.note,
            sku=line.sku,
        )
        for line in order
    ]


def _write_options(options: Options, counts: Mapping[str, int] | None = None) -> list[Any]:
    written = []
    for group, chosen in options.items():
        option = msg.Option(
            group=group, values=values_in(options, group), many=not isinstance(chosen, str)
        )
        if counts and not counts.keys().isdisjoint(option.values):
            option.counts = [counts.get(value, 1) for value in option.values]
        written.append(option)
    return written


def _write_details(order: "StoreOrder | StoredOrder | OpenOrder") -> dict[str, Any]:
    """The fields that Order and OpenOrder share."""
    return {
        "id": order.id,
        "revision": order.revision,
        "lines": write_lines(order.order),
        "alert": order.alert,
        "order_options": _write_options(order.options),
        "total": msg.Price(**asdict(order.total)) if order.total else msg.Price(),
        "for_others": order.for_others,
    }


def _read_details(order: Any) -> dict[str, Any]:
    return {
        "id": order.id,
        "revision": order.revision,
        "order": read_lines(order.lines),
        "alert": order.alert,
        "options": read_options(order.order_options),
        "total": read_price(order.total),
        "for_others": order.for_others,
    }


def _write_preferences(wishes: Iterable[Choice]) -> list[Any]:
    return [
        msg.Preference(group=w.group, value=w.value or "", count=w.count or 0, within=w.within)
        for w in wishes
    ]


def _read_preferences(wishes: Iterable[Any]) -> tuple[Choice, ...]:
    return tuple(
        Choice(w.group, w.value or None, w.count or None, within=tuple(w.within)) for w in wishes
    )


def _write_order(order: "StoreOrder | StoredOrder", **more: object) -> Any:
    return msg.Order(
        visit=order.visit,
        status=order.status.value,
        has_wish=order.wish is not None,
        wish=write_lines(order.wish or ()),
        by_staff=order.by_staff,
        **_write_details(order),
        **more,
    )


def write_stored_order(order: "StoredOrder") -> Any:
    customer = {"customer_id": order.customer_id or "", "customer": order.customer or ""}
    return _write_order(order, number=order.number, alert_erased=order.alert_erased, **customer)


def write_reply(say: Say, visit: Visit) -> Any:
    reply = say.reply
    return msg.Reply(
        visit=say.visit,
        text=reply.text,
        expects=reply.expects.value,
        customer=visit.name or "",
        order=write_lines(visit.order),
        usual=write_lines(visit.usual),
        placed=visit.placed,
        turn=reply.turn,
        choices=[_write_choice(one.touch.value, one.value, one.label) for one in reply.choices],
        total=visit.total.written if visit.total else "",
        acts=list(map(_write_act, reply.acts)),
        order_options=_write_options(visit.options),
    )


@lru_cache(maxsize=1024)  # Most replies have the same buttons, and a message is slow to make.
def _write_choice(kind: str, value: str, label: str) -> Any:
    return msg.Choice(kind=kind, value=value, label=label)


def _write_act(act: Act) -> Any:
    return msg.Act(
        move=act.key,
        order=write_lines(act.order),
        choices=act.choices,
        slots=list(act.details),
        values=list(act.details.values()),
    )


def write_utterance(heard: Heard, typed: bool = False) -> Any:
    doubt = 1.0 - heard.confidence
    return msg.Utterance(text=heard.text, typed=typed, doubt=doubt, interrupts=heard.interrupts)


def write_request(request: Request) -> Any:
    message = msg.Request(visit=request.visit, request=request.request)
    match request:
        case LookUp():
            message.kind, message.window = message.LOOK_UP, request.window or 0
            message.face, message.name = request.face or "", request.name or ""
            message.code, message.whole_usual = request.code or "", request.whole_usual
        case StoreOrder():
            message.kind, message.sets_usual = message.STORE_ORDER, request.sets_usual
            message.order = _write_order(request, customer_id=request.customer or "")
        case Link():
            message.kind = message.LINK
            message.face, message.name = request.face or "", request.name
        case Unlink():
            message.kind = message.UNLINK
        case Forget():
            message.kind, message.customer_id = message.FORGET, request.customer
        case Prefer():
            message.kind, message.customer_id = message.PREFER, request.customer
            message.preferences = _write_preferences(request.preferences)
    return message


def read_request(message: Any) -> Request:
    key, face, order = (message.visit, message.request), message.face or None, message.order
    match message.kind:
        case message.LOOK_UP:
            name, window, code = message.name or None, message.window or None, message.code or None
            return LookUp(*key, face, name, window, code, message.whole_usual)
        case message.STORE_ORDER if order.status in {status.value for status in Status}:
            return StoreOrder(
                *key,
                status=Status(order.status),
                customer=order.customer_id or None,
                sets_usual=message.sets_usual,
                wish=read_lines(order.wish) if order.has_wish else None,
                by_staff=order.by_staff,
                **_read_details(order),
            )
        case message.LINK:
            return Link(*key, message.name, face)
        case message.UNLINK:
            return Unlink(*key)
        case message.FORGET:
            return Forget(*key, message.customer_id)
        case message.PREFER:
            return Prefer(*key, message.customer_id, _read_preferences(message.preferences))
    raise BaristaError("the request has an unknown kind or order status")


def write_profile(answer: ProfileLoaded) -> Any:
    message = msg.Profile(visit=answer.visit, request=answer.request)
    message.trial = msg.Trial(**asdict(answer.trial or Trial()))
    message.enrolment = answer.enrolment.value if answer.enrolment else ""
    if profile := answer.profile:
        message.customer_id, message.name = profile.id, profile.name
        message.usual, message.orders = write_lines(profile.usual), profile.orders
        message.last_order = write_lines(profile.last_order)
        message.preferences = _write_preferences(profile.preferences)
        if order := profile.open_order:
            message.open_order = msg.OpenOrder(
                number=order.number, sets_usual=order.sets_usual, **_write_details(order)
            )
    return message


def _read_open_order(order: Any) -> OpenOrder | None:
    if not order.id:
        return None
    return OpenOrder(number=order.number, sets_usual=order.sets_usual, **_read_details(order))


def read_profile(message: Any) -> ProfileLoaded:
    profile = Profile(
        message.customer_id,
        message.name,
        read_lines(message.usual),
        message.orders,
        _read_open_order(message.open_order),
        read_lines(message.last_order),
        _read_preferences(message.preferences),
    )
    trial = Trial(*(getattr(message.trial, field.name) for field in fields(Trial)))
    return ProfileLoaded(
        message.visit,
        message.request,
        profile if profile.id else None,
        None if trial == Trial() else trial,
        next((one for one in Enrolment if one.value == message.enrolment), None),
    )


def write_receipt(answer: Receipt) -> Any:
    return msg.Receipt(
        visit=answer.visit,
        request=answer.request,
        number=answer.number or 0,
        refused=answer.refused,
    )


def read_receipt(message: Any) -> Receipt:
    return Receipt(message.visit, message.request, message.number or None, message.refused)
