"""Scores a model by the order that stands once the customer's turns alone have been heard."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barista_dialogue.dialogue.checks import Cancel
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import (
    Answer,
    Link,
    LookUp,
    ProfileLoaded,
    Receipt,
    Request,
    StoreOrder,
)
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line, Order, cups
from barista_dialogue.english.text import plain_words
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.research.corpus.order_cases import Case, LabelledLine
from barista_dialogue.research.evaluation.metrics import percent

REGULAR = "Alex Morgan"
"""The name of the customer in a case that has a usual."""


@dataclass(frozen=True)
class CaseResult:
    case: Case
    wanted: Order
    taken: Order
    replies: list[str]

    @property
    def right(self) -> bool:
        return cups(self.taken) == cups(self.wanted)


@dataclass(frozen=True)
class OrderAccuracy:
    """Shares are in percent, and None where there is no such case."""

    accuracy: float | None
    """Of the cases with an order, those that end with exactly it."""
    with_order: int
    empty: float | None
    """Of the cases without an order, those that end with none."""
    without_order: int
    overall: float | None
    turns: int
    tags: dict[str, float | None]


def play(
    cases: Iterable[Case], model: str, menu: Path | None, device: str = "auto"
) -> Iterator[CaseResult]:
    """Each case in a visit of its own, in the café's flow. `menu` serves those that name none."""
    conversations: dict[Path | None, Conversation] = {}
    for case in cases:
        path = case.menu or menu
        if path not in conversations:
            conversations[path] = build_conversation(model, path, device=device)
        yield _play(case, conversations[path])


def summary(results: Sequence[CaseResult]) -> OrderAccuracy:
    by_tag: dict[str, list[CaseResult]] = defaultdict(list)
    for result in results:
        for tag in result.case.tags:
            by_tag[tag].append(result)
    with_order = [result for result in results if result.wanted]
    without = [result for result in results if not result.wanted]
    return OrderAccuracy(
        accuracy=_share(with_order),
        with_order=len(with_order),
        empty=_share(without),
        without_order=len(without),
        overall=_share(results),
        turns=sum(len(result.case.turns) for result in results),
        tags={tag: _share(tagged) for tag, tagged in sorted(by_tag.items())},
    )


def _share(results: Sequence[CaseResult]) -> float | None:
    return percent(sum(result.right for result in results), len(results)) if results else None


def _play(case: Case, conversation: Conversation) -> CaseResult:
    wanted, usual = (_order(case, lines, conversation.menu) for lines in (case.order, case.usual))
    counter = Counter(conversation, _OneRegular(usual), clock=None)
    replies = [counter.arrive("regular" if usual else None)]
    replies += [counter.hear(text) for text in case.turns]
    visit = conversation.visit
    # The turns are fixed, so nobody answers "shall I cancel it?" when the last of them asks to.
    taken = visit.order if visit and not isinstance(visit.agenda.standing, Cancel) else ()
    return CaseResult(case, wanted, taken, [reply.text if reply else "" for reply in replies])


def _order(case: Case, lines: Sequence[LabelledLine] | None, menu: Menu) -> Order:
    order = []
    for line in lines or ():
        item = menu.items[_named(case, line.item, menu.items)]
        options: dict[str, str | tuple[str, ...]] = {}
        for name, given in line.options.items():
            group = menu.groups[_named(case, name, item.options)]
            listed = [given] if isinstance(given, str) else given
            values = tuple(sorted(_named(case, value, group.values) for value in listed))
            options[group.name] = values if group.many or len(values) != 1 else values[0]
        order.append(menu.with_defaults(Line(item.name, item.kind, line.quantity, options)))
    return tuple(order)


def _named(case: Case, label: str, names: Iterable[str]) -> str:
    """The menu's spelling of a label. One that the menu lacks would count against any model."""
    for name in names:
        if plain_words(name) == plain_words(label):
            return name
    raise BaristaError(
        f"case {case.id} orders {label!r}, which the menu lacks there; "
        "give the cases' own menu with --menu"
    )


class _OneRegular:
    """A memory that knows one face, and keeps nothing."""

    def __init__(self, usual: Order) -> None:
        self._regular = Profile(str(uuid.uuid4()), REGULAR, usual, orders=1)

    def answer(self, request: Request) -> Answer:
        if isinstance(request, StoreOrder):
            return Receipt(request.visit, request.request, 1)
        profile = self._regular if isinstance(request, LookUp) and request.face else None
        if isinstance(request, Link):
            profile = Profile(str(uuid.uuid4()), request.name)
        return ProfileLoaded(request.visit, request.request, profile)
