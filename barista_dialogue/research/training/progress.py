"""What training shows on standard error: a bar in a terminal, and a line for each epoch."""

from collections.abc import Callable

from rich import progress
from rich.console import Console
from rich.text import Text

from barista_dialogue.research.training.trainer import Epoch


class Progress:
    def __init__(self, shown: bool, epochs: int) -> None:
        self._epochs = epochs
        self._console = Console(stderr=True, quiet=not shown, soft_wrap=True)
        self._bar = progress.Progress(
            console=self._console, transient=True, disable=not (shown and self._console.is_terminal)
        )
        self._task = self._bar.add_task("training", total=epochs)

    def __enter__(self) -> None:
        self._bar.__enter__()

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def note(self, text: str) -> None:
        self._console.print(Text("".join(sign if sign.isprintable() else "?" for sign in text)))

    def advance_within(self, finished_epochs: int) -> Callable[[float], None]:
        return lambda share: self._bar.update(self._task, completed=finished_epochs + share)

    def report(self, number: int, epoch: Epoch, best: bool) -> None:
        self.note(
            f"epoch {number}/{self._epochs}: loss {epoch.loss:.4f}, "
            f"dev accuracy {epoch.dev_accuracy:.2f}%, {epoch.seconds:.1f} s{', kept' * best}"
        )
