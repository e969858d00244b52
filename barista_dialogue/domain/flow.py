"""The shape of a visit: all that differs between a café and a data set."""

from dataclasses import dataclass
from enum import Enum

from barista_dialogue.domain.order import Kind


class FlowStep(str, Enum):
    GREETING = "greeting"
    ORDER = "order"
    MORE = "more"
    READ_BACK = "read_back"
    NAME = "name"
    CONSENT = "consent"
    FAREWELL = "farewell"


@dataclass(frozen=True)
class Flow:
    """The defaults are a café's."""

    steps: frozenset[FlowStep] = frozenset(FlowStep)
    robot_speaks_first: bool = True
    max_drinks: int | None = None
    """With no room for another drink, a new one replaces the last. None sets no bound."""
    max_snacks: int | None = None
    ask_when_unsure: bool = True
    """If false, the robot makes no asides and asks about no gaps: it only follows the steps."""
    announce_look_up: bool = False
    """Whether looking a name up takes a turn of its own."""
    usual_window: int | None = 30
    """How many of the latest orders count towards the usual. None counts them all."""
    whole_usual: bool = True
    """The usual is a whole order. If false it is the paper's: one drink, and one snack or none."""
    remind_after: float | None = 20.0
    """Seconds of silence after which a question is asked once more."""

    def room(self, kind: Kind) -> int | None:
        return self.max_drinks if kind is Kind.DRINK else self.max_snacks
