"""Reads a flow file."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.domain.names import fold
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import OneOrMore, Section, read_yaml, suggestion


def _step(written: Any) -> Any:
    known = [step.value for step in FlowStep]
    if fold(str(written)) not in known:
        raise ValueError(f"{written!r} is not a step; {suggestion(str(written), known)}")
    return fold(written)


class _Flow(Section):
    steps: OneOrMore[Annotated[FlowStep, BeforeValidator(_step)]] = Field(default=list(FlowStep))
    robot_speaks_first: bool = Flow.robot_speaks_first
    max_drinks: int | None = Field(Flow.max_drinks, ge=1)
    max_snacks: int | None = Field(Flow.max_snacks, ge=1)
    ask_when_unsure: bool = Flow.ask_when_unsure
    announce_look_up: bool = Flow.announce_look_up
    usual_window: int | None = Field(Flow.usual_window, ge=1, le=1_000_000)
    whole_usual: bool = Flow.whole_usual
    remind_after: float | None = Field(Flow.remind_after, gt=0, allow_inf_nan=False)


def load_flow(path: Path | str | None = None) -> Flow:
    """Read a flow, by default the shipped one. A key that is left out keeps a café's setting."""
    return check_flow(path)[0]


def check_flow(path: Path | str | None = None) -> tuple[Flow, list[str]]:
    """The flow, and a warning for each key that was ignored."""
    file = read_yaml(path or config_file("flow.yaml"), _Flow)
    if FlowStep.ORDER not in file.data.steps:
        raise file.error("no order could be taken; add `order` to the steps", "steps")
    settings = {name: getattr(file.data, name) for name in _Flow.model_fields}
    settings["steps"] = frozenset(file.data.steps)
    return Flow(**settings), file.warnings
