"""Loads a user's interpreter, named as `package.module:factory`, and keeps it from hanging."""

import pkgutil
import re
import sys
import threading
from concurrent.futures import Future
from contextlib import redirect_stdout
from pathlib import Path

from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import Context, Interpretation, Interpreter

_NAME = re.compile(r"(?!llm:)[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*")
DEADLINE_SECONDS = limits.INTERPRET_SECONDS - 1
"""Under the conversation's own, so that the next utterance finds the node's worker free."""


def is_plugin(model: str) -> bool:
    return bool(_NAME.fullmatch(model))


def load_plugin(model: str) -> Interpreter:
    """As `python -m` does, this looks in the current folder too, though last."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        with redirect_stdout(sys.stderr):  # Standard output may be a protocol.
            interpreter = pkgutil.resolve_name(model)()
    except (Exception, SystemExit) as error:  # noqa: BLE001 (the user's code may raise anything)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise BaristaError(f"the model {model} cannot be loaded: {cause}") from None
    if not callable(getattr(interpreter, "interpret", None)):
        raise BaristaError(f"{model} must return an object with interpret(text, context)")
    return _WithDeadline(interpreter)


class _WithDeadline:
    """Gives each call a thread, which is abandoned if it takes too long."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def interpret(self, text: str, context: Context) -> Interpretation:
        result = Future[Interpretation]()

        def run() -> None:
            try:
                result.set_result(self._interpreter.interpret(text, context))
            except Exception as error:  # noqa: BLE001 (it is raised again by `result`)
                result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return result.result(DEADLINE_SECONDS)
