"""The questions that the robot has to ask before the flow's next step, and the one it has asked."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.interpretation import Question
from barista_dialogue.domain.machine import Machine


class Floor(str, Enum):
    """What the robot is waiting for."""

    IDLE = "idle"
    ASKED = "asked"
    REMINDED = "reminded"
    ON_HOLD = "on_hold"
    """The customer has asked for time."""


IDLE, ASKED, REMINDED, ON_HOLD = Floor
AGENDA = Machine(
    IDLE,
    {
        "ask": ((IDLE,), ASKED),
        "silence": ((ASKED,), REMINDED),
        "hold on": ((IDLE,), ON_HOLD),
        "answer": ((ASKED, REMINDED, ON_HOLD), IDLE),
    },
)


def is_check(question: Question) -> bool:
    return question.act.move in (Move.CHECK, Move.ASK_FORGET)


def is_gap(question: Question) -> bool:
    """Whether an edit waits for the answer."""
    return bool(question.waiting or question.lines)


def is_prompt(question: Question) -> bool:
    """Whether it only follows from the last answer, such as "what should I change?"."""
    return not (is_check(question) or is_gap(question))


@dataclass
class Agenda:
    stack: list[Question] = field(default_factory=list)
    """The top comes first: checks, then gaps as they arose, then at most one prompt."""
    asked: Question | None = None
    """The last act spoken, from the stack or from the policy."""
    floor: Floor = AGENDA.start

    @property
    def top(self) -> Question | None:
        return self.stack[0] if self.stack else None

    @property
    def standing(self) -> Question | None:
        """The question that was asked, if it is still on the stack."""
        return next((question for question in self.stack if question is self.asked), None)

    @property
    def prompted(self) -> Move | None:
        return next((one.act.move for one in self.stack if is_prompt(one)), None)

    @property
    def expects(self) -> Expects:
        return self.asked.expects if self.asked else Expects.ORDER

    def has_asked(self, *moves: Move) -> bool:
        return self.asked is not None and self.asked.act.move in moves

    def push(self, question: Question, urgent: bool = False) -> None:
        """An `urgent` gap goes before the others."""
        if question in self.stack:
            return
        first = urgent or is_check(question)
        self.stack.insert(0 if first else len(self.stack), question)
        self.stack.sort(key=lambda one: (not is_check(one), is_prompt(one)))

    def prompt(self, move: Move | None) -> None:
        self.keep(lambda question: not is_prompt(question))
        if move:
            self.stack.append(Question(Act(move)))

    def drop(self, question: Question) -> None:
        self.keep(lambda other: other is not question)

    def keep(self, wanted: Callable[[Question], bool]) -> None:
        self.stack = list(filter(wanted, self.stack))

    def narrow(self, gone: frozenset[str]) -> None:
        """Take what has sold out off every list of choices."""
        for place, question in enumerate(self.stack):
            if not gone.isdisjoint(question.choices):
                left = tuple(name for name in question.choices if name not in gone)
                self.stack[place] = replace(question, act=replace(question.act, choices=left))
        self.keep(lambda question: bool(question.choices) or question.expects is not Expects.OPTION)

    def ask(self, act: Act, lines: tuple[int, ...] = ()) -> None:
        """The robot has said this last. `lines` are those of an option that the flow asks for."""
        top = self.top
        if top and top.act.key == act.key and top.act.choices == act.choices:
            self.asked = self.stack[0] = replace(top, act=act)
        else:
            self.asked = Question(act, lines)
        if self.floor is IDLE and act.expects is not Expects.NOTHING:
            self._go("ask")

    def hear(self, hold: bool = False) -> None:
        self._go("answer")
        if hold:
            self._go("hold on")

    def remind(self) -> None:
        self._go("silence")

    def _go(self, event: str) -> None:
        self.floor = AGENDA.after(self.floor, event)
