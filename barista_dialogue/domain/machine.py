"""State machines as tables. docs/architecture.md draws its diagrams from the same ones."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

_State = TypeVar("_State", bound=Enum)


@dataclass(frozen=True)
class Machine(Generic[_State]):
    start: _State
    events: Mapping[str, tuple[Collection[_State], _State]]
    """For each event, the states in which it may come, and the one that it leads to."""

    def after(self, state: _State, event: str) -> _State:
        """The next state. An event that the table does not allow there is a fault of the code."""
        sources, target = self.events[event]
        if state is not target and state not in sources:
            raise RuntimeError(f"{event!r} cannot come in the state {state.value!r}")
        return target
