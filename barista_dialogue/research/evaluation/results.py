"""The result file that each run of a sweep leaves in its folder."""

import json
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.evaluation.metrics import Score

RESULT_FILE = "result.json"
VERSION = 1


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Variant(_Record):
    """A model with the choices that make it one row of a table."""

    model: str
    grounded: bool = False
    own_wording: bool = False
    preset: str = "default"
    settings: dict[str, str] = {}

    @property
    def label(self) -> str:
        words = [self.model, *["grounded"] * self.grounded, *["own-wording"] * self.own_wording]
        words += [self.preset] if self.preset != "default" else []
        return " ".join(words + [f"{key}={value}" for key, value in sorted(self.settings.items())])


class Training(_Record):
    epochs: int
    best_epoch: int
    seconds: float
    hops: int | None = None


class Measure(_Record):
    split: str
    score: Score
    reply_ms: float
    """The median time of a single reply."""
    reply_ms_p95: float


class Result(_Record):
    version: int = VERSION
    variant: Variant
    task: str
    size: str
    seed: int
    inputs: dict[str, str]
    """The SHA-256 of each file that was read, by split or as `menu` or `candidates`."""
    machine: str
    training: Training | None = None
    measures: list[Measure]


def write_result(folder: Path, result: Result) -> None:
    """The file appears whole or not at all, since it is what marks a run as finished."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{RESULT_FILE}.part"
    draft.write_text(result.model_dump_json(indent=1) + "\n", encoding="utf-8")
    draft.replace(folder / RESULT_FILE)


def read_result(path: Path) -> Result:
    try:
        data = json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BaristaError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise BaristaError(f"{path} is damaged; delete it and run the sweep again") from None
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise BaristaError(
            f"{path} is version {version}, but this program reads up to version {VERSION}; "
            "upgrade barista_dialogue"
        )
    try:
        return Result.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise BaristaError(f"{path} is not a run's result ({where}: {fault['msg']})") from None
