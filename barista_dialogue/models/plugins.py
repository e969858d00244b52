"""Loads a user's own code, named as `package.module:name`."""

import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from barista_dialogue.compute.deadline import within
from barista_dialogue.domain import limits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import Context, Interpretation, Interpreter
from barista_dialogue.models.llm import is_llm

_NAME = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*")
DEADLINE_SECONDS = limits.INTERPRET_SECONDS - 1
"""Under the conversation's own, so that the next utterance finds the node's worker free."""


def is_plugin(model: str) -> bool:
    """Whether the model is the user's own: their code, or an LLM on their server."""
    return is_llm(model) or is_import_path(model)


def is_import_path(model: str) -> bool:
    return bool(_NAME.fullmatch(model)) and not is_llm(model)


def split_checkpoint(model: str) -> tuple[str, Path]:
    """The class and the folder of `package.module:Class@FOLDER`. Any other model has no class."""
    network, _, folder = model.partition("@")
    if not (folder and is_import_path(network)):
        network, folder = "", model
    return network, Path(os.path.expanduser(folder))  # noqa: PTH111 (it never raises)


def import_named(model: str) -> Any:
    """As `python -m` does, this looks in the current folder too, though last."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    with _loading(model):
        return pkgutil.resolve_name(model)


def load_plugin(model: str) -> Interpreter:
    factory = import_named(model)
    with _loading(model):
        interpreter = factory()
    if not callable(getattr(interpreter, "interpret", None)):
        raise BaristaError(f"{model} must return an object with interpret(text, context)")
    return _WithDeadline(interpreter)


@contextmanager
def _loading(model: str) -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # Standard output may be a protocol.
            yield
    except (Exception, SystemExit) as error:  # noqa: BLE001 (the user's code may raise anything)
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise BaristaError(f"the model {model} cannot be loaded: {cause}") from None


class _WithDeadline:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def interpret(self, text: str, context: Context) -> Interpretation:
        return within(DEADLINE_SECONDS, lambda: self._interpreter.interpret(text, context))
