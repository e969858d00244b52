"""Converts between the domain's values and ROS messages, which write None as "" or 0."""

from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

import barista_dialogue.msg as msg
from barista_dialogue.bags.lines import read_lines
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import Act
from barista_dialogue.domain.customer import Enrolment, OpenOrder, Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import (
    Forget,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    Say,
    StoreOrder,
    Tapped,
    Unlink,
)
from barista_dialogue.domain.order import Order, Status
from barista_dialogue.domain.touch import Touch
from barista_dialogue.domain.trial import Trial
from barista_dialogue.english.phrasebook import price

if TYPE_CHECKING:  # SQLAlchemy is slow to import, and only the memory node needs it
    from barista_dialogue.memory.store import StoredOrder


def write_lines(order: Order) -> list[Any]:
    return [
        msg.OrderLine(
            item=line.item,
            kind=line.kind.value,
            quantity=line.quantity,
            options=[
                msg.Option(group=group, values=line.values(group), many=not isinstance(chosen, str))
                for group, chosen in line.options.items()
            ],
            note=line.note,
        )
        for line in order
    ]


def _write_order(order: "StoreOrder | StoredOrder", **more: object) -> Any:
    return msg.Order(
        visit=order.visit,
        id=order.id,
        revision=order.revision,
        status=order.status.value,
        lines=write_lines(order.order),
        alert=order.alert,
        has_wish=order.wish is not None,
        wish=write_lines(order.wish or ()),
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
        choices=[
            msg.Choice(kind=one.touch.value, value=one.value, label=one.label)
            for one in reply.choices
        ],
        total=price(visit.order, visit.menu),
        acts=list(map(_write_act, reply.acts)),
    )


def _write_act(act: Act) -> Any:
    return msg.Act(
        move=act.key,
        order=write_lines(act.order),
        choices=act.choices,
        slots=list(act.details),
        values=list(act.details.values()),
    )


def read_tap(message: Any) -> Tapped:
    if message.kind not in {touch.value for touch in Touch}:
        raise BaristaError("the tap is of an unknown kind")
    return Tapped(message.visit, message.turn, Touch(message.kind), message.value)


def write_request(request: Request) -> Any:
    message = msg.Request(visit=request.visit, request=request.request)
    match request:
        case LookUp():
            message.kind, message.window = message.LOOK_UP, request.window or 0
            message.face, message.name = request.face or "", request.name or ""
            message.code = request.code or ""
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
    return message


def read_request(message: Any) -> Request:
    key, face, order = (message.visit, message.request), message.face or None, message.order
    match message.kind:
        case message.LOOK_UP:
            return LookUp(
                *key, face, message.name or None, message.window or None, message.code or None
            )
        case message.STORE_ORDER if order.status in {status.value for status in Status}:
            return StoreOrder(
                *key,
                order.id,
                order.revision,
                read_lines(order.lines),
                Status(order.status),
                order.customer_id or None,
                message.sets_usual,
                order.alert,
                read_lines(order.wish) if order.has_wish else None,
            )
        case message.LINK:
            return Link(*key, message.name, face)
        case message.UNLINK:
            return Unlink(*key)
        case message.FORGET:
            return Forget(*key, message.customer_id)
    raise BaristaError("the request has an unknown kind or order status")


def write_profile(answer: ProfileLoaded) -> Any:
    message = msg.Profile(visit=answer.visit, request=answer.request)
    message.trial = msg.Trial(**asdict(answer.trial or Trial()))
    message.enrolment = answer.enrolment.value if answer.enrolment else ""
    if profile := answer.profile:
        message.customer_id, message.name = profile.id, profile.name
        message.usual, message.orders = write_lines(profile.usual), profile.orders
        if order := profile.open_order:
            message.open_order = msg.OpenOrder(
                id=order.id,
                revision=order.revision,
                number=order.number,
                lines=write_lines(order.order),
                alert=order.alert,
                sets_usual=order.sets_usual,
            )
    return message


def _read_open_order(order: Any) -> OpenOrder | None:
    if not order.id:
        return None
    lines = read_lines(order.lines)
    return OpenOrder(order.id, order.revision, order.number, lines, order.alert, order.sets_usual)


def read_profile(message: Any) -> ProfileLoaded:
    usual, open_order = read_lines(message.usual), _read_open_order(message.open_order)
    profile = Profile(message.customer_id, message.name, usual, message.orders, open_order)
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
