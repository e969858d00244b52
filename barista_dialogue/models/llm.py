"""Loads `llm:NAME`, checks its server, and tells how much of the work was its own."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import Context, Fallback, Interpreter
from barista_dialogue.domain.menu import Menu

if TYPE_CHECKING:
    from barista_dialogue.understanding.interpreter import ClauseInterpreter
    from barista_dialogue.understanding.llm.server import LlmServer

_PREFIX = "llm:"
_REMEDIES = {
    Fallback.SLOW: "; a server reads the whole menu at its first request, so try again in a minute,"
    " and then a faster model or a higher BARISTA_LLM_SECONDS",
    Fallback.DOWN: "; wait until it has loaded its model, and check OPENAI_BASE_URL",
    Fallback.MALFORMED: "; check that the server takes `json_schema`, or try a larger model",
    Fallback.INVENTED: "; the server works, but try a larger model",
}
_tallies = defaultdict[str, Counter[Fallback | None]](Counter)
"""By model, for the whole process: a command may build a conversation for each menu."""


def is_llm(model: str) -> bool:
    return model.startswith(_PREFIX)


def open_server(model: str) -> "LlmServer":
    """Nothing is sent yet."""
    if not (name := model.removeprefix(_PREFIX).strip()):
        raise BaristaError("give the server's name for the model, as in llm:my-model")
    if not find_spec("openai"):
        raise BaristaError(f"{model} needs the `llm` extra; run `pip install '.[llm]'`")
    from barista_dialogue.understanding.llm.server import LlmServer

    return LlmServer(name)


def llm_options(model: str) -> dict[str, Any] | None:
    """What a bag may hold of BARISTA_LLM_OPTIONS, for a model that has been loaded."""
    if not is_llm(model):
        return None
    from barista_dialogue.understanding.llm.server import noted_options

    return noted_options(model.removeprefix(_PREFIX))


def llm_interpreter(server: "LlmServer", standby: "ClauseInterpreter") -> Interpreter:
    from barista_dialogue.understanding.llm.interpreter import LlmInterpreter

    return LlmInterpreter(server, standby, _tallies[_PREFIX + server.model])


def try_server(model: str, menu: Menu) -> str:
    """Have it read one made-up order, and say how that went."""
    server = open_server(model)
    from barista_dialogue.understanding.llm.failure import LlmError
    from barista_dialogue.understanding.llm.interpreter import read_by_llm

    if server.seconds >= limits.INTERPRET_SECONDS:
        raise BaristaError(
            f"a robot waits {limits.INTERPRET_SECONDS} s for its model; "
            "set BARISTA_LLM_SECONDS to less, so that hybrid can take a slow turn"
        )
    item, began = next(iter(menu.items.values())), time.perf_counter()
    try:
        read_by_llm(server, f"One {item.spoken}, please", Context(menu))
    except LlmError as error:
        raise BaristaError(
            f"{model} on {server.host}: {error}{_REMEDIES.get(error.cause, '')}"
        ) from None
    return f"{model} on {server.host} answered in {time.perf_counter() - began:.1f} s"


@contextmanager
def telling_fallbacks(tell: Callable[[str], None]) -> Iterator[None]:
    """In the end, say how many utterances `hybrid` took, lest its score pass for an LLM's."""
    _tallies.clear()
    yield
    for model, tally in _tallies.items():
        if causes := {cause.value: count for cause, count in tally.most_common() if cause}:
            listed = ", ".join(f"{cause} {count:,}" for cause, count in causes.items())
            taken = f"{sum(causes.values()):,} of {tally.total():,} utterances"
            tell(f"hybrid read {taken} in place of {model} ({listed})")
