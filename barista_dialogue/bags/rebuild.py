"""Makes steps for a bag that has none, such as one of only `face`, `text` and `reply`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from barista_dialogue.bags.bag import Bag
from barista_dialogue.bags.decoding import decoded
from barista_dialogue.bags.lines import read_lines, read_options
from barista_dialogue.bags.offline_graph import OfflineGraph
from barista_dialogue.bags.steps import RecordedVisit, Spoken, Step, Stored
from barista_dialogue.bags.touches import INTERVENTIONS, read_intervention, read_tap
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import LimitError
from barista_dialogue.domain.order import Status
from barista_dialogue.domain.touch import Touch
from barista_dialogue.memory.store import Store

_SPEECH = {"utterance", "text", "typed"}
_ROLES = {"face", "tap", "stock", "command", "reply", "staff_call", *_SPEECH}
_COMMANDS = ("pause", "resume", "end_visit")
_NO_OUTPUT: dict[str, Any] = {"replies": (), "staff": (), "stored": None, "took": 0.0}


def rebuild(bag: Bag, conversation: Callable[[], Conversation]) -> Iterator[RecordedVisit]:
    """The inputs meet an empty memory. Of the outputs, the steps hold only what the bag has."""
    roles: dict[str, set[str | None]] = {}
    for channel, _, _ in bag.messages(lambda channel: channel.role in _ROLES):
        roles.setdefault(channel.namespace, set()).add(channel.role)
    for namespace, found in roles.items():
        if found & {"face", "tap", *_SPEECH}:
            # An utterance is a text that the echo guard has let pass.
            wanted = found - {"text", "typed"} if "utterance" in found else found
            yield from _rebuild(bag, namespace, wanted, conversation())


def _rebuild(
    bag: Bag, namespace: str, roles: set[str | None], conversation: Conversation
) -> Iterator[RecordedVisit]:
    graph, visits, answered = None, list[RecordedVisit](), None
    messages = decoded(bag, lambda one: one.namespace == namespace and one.role in roles, _content)
    with closing(Store("sqlite://")) as store:
        for role, time, content in messages:
            graph = graph or OfflineGraph(conversation, store, time / 1e9, f"{namespace} {time}")
            graph.wait_until(time / 1e9)
            try:
                if role != "tap":
                    _feed(graph, role, content)
                elif (tap := content["tap"]).touch is Touch.BROWSE:
                    graph.tap(tap.touch)
                elif (tap.visit, tap.turn) != answered or tap.touch is Touch.START:
                    answered = (tap.visit, tap.turn)  # The robot dropped any second tap on it.
                    graph.tap(tap.touch, tap.text, tap.edits)
            except LimitError as error:
                bag.warn(f"{bag.path}: a message is left out, as the robot would: {error}")
            graph.said.clear()
            for visit, step in graph.journal.take():
                if not visits or visits[-1].id != visit:
                    visits.append(RecordedVisit(visit, "", rebuilt=True))
                _append(visits[-1], step.model_copy(update=_NO_OUTPUT))
            if visits and role in ("reply", "staff_call"):
                _append(visits[-1], Step(kind="output", index=0, time=graph.now, **content))
            while len(visits) > 1:
                yield visits.pop(0)
    yield from visits


def _feed(graph: OfflineGraph, role: str, content: dict[str, Any]) -> None:
    visit = graph.conversation.visit
    match content.get("command", role):
        case "face":
            graph.report(**content)
        case "stock":
            graph.visits.restock(**content)
        case "pause":
            graph.visits.pause()
        case "resume":
            graph.visits.resume()
        case "end_visit" if visit:
            graph.visits.end(visit.id)
        case "intervene":
            graph.intervene(content["event"].help, content["event"].text, content["event"].edits)
        case _ if role in _SPEECH:
            graph.hear(**content)


def _append(visit: RecordedVisit, step: Step) -> None:
    step.index = len(visit.steps)
    visit.steps.append(step)


def _content(role: str, message: Any) -> dict[str, Any]:
    match role:
        case "face":
            return {"face": message.id.strip(), "present": message.present}
        case "tap":
            return {"tap": read_tap(message)}
        case "stock":
            return {"sold_out": message.sold_out}
        case "command" if message.kind in INTERVENTIONS:
            return {"command": "intervene", "event": read_intervention(message)}
        case "command":
            return {"command": message.kind if message.kind in _COMMANDS else ""}
        case "staff_call":
            return {"staff": (message.reason,)}
        case "reply":
            order, options = (
                read_lines(message.order),
                read_options(getattr(message, "order_options", ())),
            )
            # After placing, a changed order is stored only once the robot asks no more about it.
            settled = message.placed and message.expects in ("nothing", "consent")
            status = Status.PLACED if order else Status.CANCELLED
            return {
                "replies": (Spoken(text=message.text, expects=message.expects),),
                "name": message.customer or None,
                "order": order,
                "order_options": options,
                "stored": Stored(status=status, order=order, options=options) if settled else None,
            }
        case "utterance":
            fields = ("text", "doubt", "interrupts")  # An earlier release has only the first.
            return {name: getattr(message, name) for name in fields if hasattr(message, name)}
    return {"text": message.data}
