"""A seeded simulated customer, who answers by what the robot expects and has said."""

import random
import re
from dataclasses import dataclass, field, replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.customer import usual_order
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Kind, Line, Options, Order, first_of
from barista_dialogue.domain.usual import whole_usual
from barista_dialogue.english.customer_phrases import Speech
from barista_dialogue.english.text import article
from barista_dialogue.study.induced_errors import check_rates
from barista_dialogue.study.names import invented_names

_PATIENCE = 30
"""The turns after which a customer gives up."""
_AFFIRMED = ("still_there", "ask_other_name", "ask_edit", "ask_remove")
"""The checks that get a yes. A wrong edit shows at the read-back."""


@dataclass(frozen=True)
class Habits:
    """Probabilities. But for consent, the defaults are those of the paper's hardest task."""

    snack: float = 0.5
    change: float = 0.5
    """That an order is changed at the read-back."""
    second_change: float = 0.5
    """That a changed order is changed again."""
    decline: float = 0.5
    """That a rightly offered usual is turned down."""
    consent: float = 0.9

    def __post_init__(self) -> None:
        check_rates(self)


@dataclass
class SimulatedPerson:
    face: str
    name: str
    history: list[Order] = field(default_factory=list)


@dataclass(frozen=True)
class HeardReply:
    """What a customer takes from a reply."""

    expects: Expects
    order: Order = ()
    """The order as the robot has it."""
    usual: Order = ()
    placed: bool = False
    name: str | None = None
    """The full name of the person for whom the robot takes them."""
    question: str = ""
    """The phrasebook entry of the reply's last act."""
    options: Options = field(default_factory=dict)
    """Those of the whole order, as the robot has them."""


@dataclass(frozen=True)
class Utterance:
    speech: Speech
    text: str


class SimulatedCustomer:
    """One person's side of one visit."""

    def __init__(
        self,
        person: SimulatedPerson,
        menu: Menu,
        habits: Habits,
        rng: random.Random,
        flow: Flow | None = None,
    ) -> None:
        """They know their usual by the flow's rule or, without a flow, by the data sets'."""
        self._flow = flow
        self.person = person
        self.order: Order = ()
        """What they have asked for so far."""
        self._menu, self._habits, self._rng = menu, habits, rng
        self._changes = self._happens(habits.change) * (1 + self._happens(habits.second_change))
        self._wants_snack = self._happens(habits.snack)
        self._turns = 0
        self._done = False

    def answer(self, cue: HeardReply) -> Utterance | None:
        """What they say next, or None when they walk away."""
        self._turns += 1
        if self._done or self._turns > _PATIENCE:
            return None
        return {
            Expects.ORDER: self._order,
            Expects.USUAL: self._judge_offer,
            Expects.OPTION: self._choose_option,
            Expects.MORE: self._add_snack,
            Expects.CONFIRMATION: self._confirm,
            Expects.NAME: self._give_name,
            Expects.CONSENT: self._consent,
            Expects.CHECK: self._answer_check,
        }.get(cue.expects, self._wait_or_leave)(cue)

    def say(self, speech: Speech, **slots: str) -> Utterance:
        text = self._rng.choice(speech.value).format(**slots)
        return Utterance(speech, text[0].upper() + text[1:])

    def _order(self, cue: HeardReply) -> Utterance:
        drink = self._rng.choice(on_sale(self._menu, Kind.DRINK))
        self.order = (Line(drink),)
        return self.say(Speech.DRINK, new=with_article(drink))

    def _judge_offer(self, cue: HeardReply) -> Utterance:
        if cue.name and cue.name != self.person.name:
            return self.say(Speech.NOT_ME, name=cue.name)
        if not self.person.history or not self._same(cue.usual, self._usual()):
            return self.say(Speech.WRONG_USUAL)
        if self._happens(self._habits.decline):
            return Utterance(
                Speech.DECLINE, f"{self.say(Speech.DECLINE).text} {self._order(cue).text}"
            )
        self.order, self._changes, self._wants_snack = cue.usual, 0, False
        return self.say(Speech.ACCEPT)

    def _usual(self) -> Order:
        flow, history = self._flow, self.person.history
        if flow and flow.whole_usual:
            return whole_usual(history, flow.usual_window, menu=self._menu)
        return usual_order(history)

    def _choose_option(self, cue: HeardReply) -> Utterance:
        for index, line in enumerate(self.order):
            if (group := self._menu.missing(line)) and group.available:
                value = self._rng.choice(group.available)
                self._put(index, _with_value(line, group, value))
                return self.say(Speech.OPTION, new=value)
        for group in self._menu.order_groups:
            unsettled = group.required and group.name not in cue.options
            if group.available and (unsettled or group.sold_out & set(group.chosen(cue.options))):
                return self.say(Speech.OPTION, new=self._rng.choice(group.available))
        return self._start_over()

    def _add_snack(self, cue: HeardReply) -> Utterance:
        snacks = on_sale(self._menu, Kind.SNACK)
        if not (self._wants_snack and snacks) or first_of(self.order, Kind.SNACK):
            return self.say(Speech.NO_SNACK)
        self.order += (Line(self._rng.choice(snacks), Kind.SNACK),)
        return self.say(Speech.SNACK, new=with_article(self.order[-1].item))

    def _confirm(self, cue: HeardReply) -> Utterance:
        if not self._same(cue.order, self.order):
            return self._start_over()
        swaps = self._swaps() if self._changes else []
        if not swaps:
            return self.say(Speech.AGREE)
        self._changes -= 1
        index, group, others = self._rng.choice(swaps)
        line, new = self.order[index], self._rng.choice(others)
        if group:
            self._put(index, _with_value(line, group, new))
            return self.say(Speech.CHANGE, old=line.values(group.name)[0], new=new)
        self._put(index, self._swapped(line, new))
        return self.say(Speech.CHANGE, old=f"the {line.item}", new=with_article(new))

    def _swapped(self, line: Line, item: str) -> Line:
        """What the old item came with anyway, such as its only size, is not carried over."""
        old = {group.name: group.default for group in self._menu.groups_of(line.item)}
        new = {group.name: group.default for group in self._menu.groups_of(item)}
        kept = {
            name: value
            for name, value in line.options.items()
            if name in new and not value == old.get(name) != new[name]
        }
        return replace(line, item=item, options=kept)

    def _swaps(self) -> list[tuple[int, Group | None, list[str]]]:
        """Each item or chosen option that could be swapped, with what could take its place."""
        swaps: list[tuple[int, Group | None, list[str]]] = []
        for index, line in enumerate(self.order):
            # A data set's flow has no question between a change and its read-back.
            items = [
                item
                for item in on_sale(self._menu, line.kind)
                if item != line.item
                and self._menu.serves(swapped := self._swapped(line, item))
                and not self._menu.missing(swapped)
            ]
            swaps.append((index, None, items))
            swaps.extend(
                (index, group, [value for value in group.available if value not in chosen])
                for group in self._menu.groups_of(line.item)
                if (chosen := line.values(group.name))
            )
        return [swap for swap in swaps if swap[2]]

    def _give_name(self, cue: HeardReply) -> Utterance:
        return self.say(Speech.NAME, name=self.person.name)

    def _consent(self, cue: HeardReply) -> Utterance:
        agrees = self._happens(self._habits.consent)
        return self.say(Speech.CONSENT if agrees else Speech.NO_CONSENT)

    def _answer_check(self, cue: HeardReply) -> Utterance:
        """They never cancel, take a substitute or add to an order that is placed."""
        if cue.question in _AFFIRMED:
            return Utterance(Speech.AGREE, "Yes.")
        return Utterance(Speech.DECLINE, "No.")

    def _wait_or_leave(self, cue: HeardReply) -> Utterance:
        if not cue.placed:
            return self.say(Speech.WAIT)
        self._done = True
        self.person.history.append(self.order)
        return self.say(Speech.FAREWELL)

    def _start_over(self) -> Utterance:
        self.order = ()
        return self.say(Speech.START_OVER)

    def _put(self, index: int, line: Line) -> None:
        self.order = (*self.order[:index], line, *self.order[index + 1 :])

    def _same(self, one: Order, other: Order) -> bool:
        filled = self._menu.with_defaults
        return [filled(line) for line in one] == [filled(line) for line in other]

    def _happens(self, probability: float) -> bool:
        return self._rng.random() < probability


class Crowd:
    """A café's customers, who come in a random order and remember what they had."""

    def __init__(self, menu: Menu, seed: int, size: int = 10, flow: Flow | None = None) -> None:
        if not on_sale(menu, Kind.DRINK):
            raise BaristaError("simulated customers need a menu with a drink that is not sold out")
        self._menu, self._rng = menu, random.Random(seed)
        self._flow = flow or Flow()
        names = invented_names(menu, self._rng)
        self.people = [SimulatedPerson(str(number), next(names)) for number in range(1, size + 1)]

    def arrive(self) -> SimulatedCustomer:
        person = self._rng.choice(self.people)
        return SimulatedCustomer(person, self._menu, Habits(), self._rng, self._flow)

    def addressed(self, reply: str) -> str | None:
        """The full name of the person whose first name the robot has just said, if any."""
        words = set(re.findall(r"\w+", reply))
        return next((one.name for one in self.people if one.name.split()[0] in words), None)


def on_sale(menu: Menu, kind: Kind) -> list[str]:
    """They have no watch, so where they can they keep to what is sold all day."""
    items = [item for item in menu.items.values() if item.kind is kind and item.on_sale]
    all_day = [item for item in items if not item.hours]
    return [item.name for item in all_day or (items if kind is Kind.DRINK else ())]


def _with_value(line: Line, group: Group, value: str) -> Line:
    return replace(line, options={**line.options, group.name: (value,) if group.many else value})


def with_article(item: str) -> str:
    return f"{article(item)} {item}"
