"""Captures and restores all that a run's replies depend on besides its steps."""

import json
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from barista_dialogue.dialogue.conditions import Recorded, StudyConversation
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.files.paths import config_file
from barista_dialogue.models.fingerprint import fingerprint
from barista_dialogue.models.llm import llm_options
from barista_dialogue.models.registry import is_checkpoint, located, makes_small_talk
from barista_dialogue.models.sharing import Files, SharedModels

FILES = ("menu", "flow", "phrasebook", "small_talk")


class Setup(BaseModel):
    model: str
    model_hash: str = ""
    llm_options: dict[str, Any] | None = None
    release: str = ""
    files: dict[str, str] = {}
    """The text of each file. One is absent where a checkpoint brought its own."""
    settings: dict[str, Any] = {}
    study: dict[str, Any] | None = None
    """Its outline, which has no codes."""
    conditions: "dict[str, Setup] | None" = None
    """In a study, that of each condition which has a model or files of its own."""
    recording: Recorded = Recorded.NOBODY

    def serving(self, condition: str, build: "Callable[[Setup], Conversation]") -> Conversation:
        """The conversation for a visit in this condition, from parts that `build` makes."""
        base = build(self)
        base.recorded = self.recording is Recorded.EVERYONE
        if self.conditions is None:
            return base
        own = self.conditions.get(condition)
        conditions = {condition: build(own)} if own else {}
        return StudyConversation(base, conditions, self.recording)

    def conversation(self, model: str, files: Files, models: SharedModels) -> Conversation:
        """A conversation with the recorded files, but for those in `files`."""
        with tempfile.TemporaryDirectory(prefix="barista-") as folder:
            paths: dict[str, Any] = {name: files.get(name) for name in _read_by(model)}
            for name, text in self.files.items():
                if name in paths and paths[name] is None:
                    paths[name] = Path(folder, f"recorded-{name}.yaml")
                    paths[name].write_text(text, encoding="utf-8")
            return models.conversation(model, paths)


def capture(
    conversation: Conversation,
    model: str,
    files: Files,
    settings: Mapping[str, Any],
) -> Setup:
    """The setup of a conversation that has just been built from this model and these files."""
    names = () if is_checkpoint(model) else _read_by(model)
    shipped = {name: config_file(f"{name}.yaml") for name in names}
    paths = shipped | {name: path for name, path in files.items() if path}
    texts = {name: path.read_text(encoding="utf-8-sig") for name, path in paths.items()}
    if files.get("phrasebook"):
        # The shipped wordings stand behind a café's own, and a later release may change them.
        moves = {move: list(own) for move, own in conversation.phrasebook.wordings.items()}
        texts["phrasebook"] = json.dumps(
            {"version": 1, "moves": moves}, ensure_ascii=False, indent=1
        )
    release = ""
    with suppress(metadata.PackageNotFoundError):
        release = metadata.version("barista_dialogue")
    return Setup(
        model=located(model, Path.cwd()),
        model_hash=fingerprint(model),
        llm_options=llm_options(model),
        release=release,
        files=texts,
        settings=dict(settings),
        recording=Recorded.EVERYONE if conversation.recorded else Recorded.NOBODY,
    )


def _read_by(model: str) -> list[str]:
    return [name for name in FILES if name != "small_talk" or makes_small_talk(model)]
