"""The files of a checkpoint folder: JSON and safetensors, each checked against a checksum."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from safetensors import SafetensorError, safe_open
from torch import Tensor

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.research.corpus.induction import InducedWording
from barista_dialogue.research.networks.tokens import TOKENIZERS, Tokenizer
from barista_dialogue.research.policies.network_view import Recognitions
from barista_dialogue.research.training.trainer import Epoch

VERSION = 1
SETTINGS = "settings.json"
WEIGHTS = "weights.safetensors"
TRAINING = "training.safetensors"
_CORPUS = "corpus.json"
_HISTORY = TypeAdapter(list[Epoch])


class RunRecord(BaseModel):
    """The contents of `settings.json`."""

    model_config = ConfigDict(frozen=True)

    version: int = VERSION
    model: str
    grounded: bool
    preset: str
    seed: int
    settings: dict[str, Any]
    data: dict[str, str]
    """The SHA-256 of each file that the network was trained on."""
    files: dict[str, str] = {}
    """The SHA-256 of the files in the folder that training does not change."""

    def fingerprint(self) -> str:
        """Ties tensors to their run. A run may be resumed with more epochs."""
        record = self.model_dump(exclude={"settings": {"epochs"}})
        return checksum(json.dumps(record, sort_keys=True).encode())


class Corpus(BaseModel):
    """The contents of `corpus.json`: what a network needs of its data in order to run."""

    candidates: list[str]
    recognitions: Recognitions
    menu: Menu
    induced: InducedWording | None
    """None if the dialogues are not a barista's."""


@dataclass(frozen=True)
class Folder:
    path: Path

    def existing_files(self) -> list[str]:
        tokenizers = [kind.file_name for kind in TOKENIZERS.values()]
        names = [SETTINGS, WEIGHTS, TRAINING, _CORPUS, *tokenizers]
        return [name for name in names if os.path.lexists(self.path / name)]

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BaristaError(f"cannot make the folder {self.path}: {error.strerror}") from None

    def write_parts(self, run: RunRecord, tokenizer: Tokenizer, corpus: Corpus) -> RunRecord:
        """Returns the run with the checksums of these parts."""
        parts = {tokenizer.file_name: tokenizer.saved, _CORPUS: corpus.model_dump_json().encode()}
        for name, content in parts.items():
            self._write(name, content)
        return run.model_copy(update={"files": {n: checksum(c) for n, c in parts.items()}})

    def write_run(self, run: RunRecord) -> None:
        self._write(SETTINGS, f"{run.model_dump_json(indent=2)}\n".encode())

    def write_tensors(
        self, name: str, run: RunRecord, tensors: Mapping[str, Tensor], history: Sequence[Epoch]
    ) -> None:
        on_cpu = {key: tensor.detach().cpu().contiguous() for key, tensor in tensors.items()}
        epochs = _HISTORY.dump_json(list(history)).decode()
        metadata = {"run": run.fingerprint(), "history": epochs, "sum": _digest(on_cpu, epochs)}
        self._write(name, safetensors.torch.save(on_cpu, metadata))

    def read_run(self) -> RunRecord:
        if not os.path.lexists(self.path / SETTINGS):
            raise BaristaError(f"{self.path} is not a checkpoint folder: it has no {SETTINGS}")
        with self._reading(SETTINGS) as path:
            record = json.loads(path.read_text(encoding="utf-8-sig"))
            if isinstance(record, dict) and record.get("version", VERSION) != VERSION:
                raise BaristaError(
                    f"{path}: the checkpoint has version {record['version']}, "
                    f"but this release reads version {VERSION}"
                )
            return RunRecord.model_validate(record)

    def read_parts(self, run: RunRecord) -> tuple[Tokenizer, Corpus]:
        with self._reading(SETTINGS):
            kind = TOKENIZERS[run.settings["tokens"]]
        with self._reading(kind.file_name) as path:
            tokenizer = kind(_verified(path, run))
        with self._reading(_CORPUS) as path:
            return tokenizer, Corpus.model_validate_json(_verified(path, run))

    def read_tensors(self, name: str, run: RunRecord) -> tuple[dict[str, Tensor], list[Epoch]]:
        with self._reading(name) as path, safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            if metadata.get("run") != run.fingerprint():
                raise BaristaError(
                    f"{path} does not match {SETTINGS}: "
                    "one of them was edited, or comes from another training run"
                )
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
            if metadata["sum"] != _digest(tensors, metadata["history"]):
                raise ValueError("its checksum is wrong")
            return tensors, _HISTORY.validate_json(metadata["history"])

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        path = self.path / name
        try:
            yield path
        except FileNotFoundError:
            raise BaristaError(f"the checkpoint is incomplete: {path} is missing") from None
        except OSError as error:
            raise BaristaError(f"cannot read {path}: {error.strerror or error}") from None
        except ValidationError as error:
            raise BaristaError(f"{path} is damaged: {describe(error)}") from None
        except (ValueError, KeyError, TypeError, RecursionError, SafetensorError) as error:
            raise BaristaError(f"{path} is damaged: {error}") from None

    def _write(self, name: str, content: bytes) -> None:
        """Replace a file in one step, so that a run that is killed leaves the last whole one."""
        partial = self.path / f".{name}.partial"
        try:
            partial.write_bytes(content)
            partial.replace(self.path / name)
        except OSError as error:
            raise BaristaError(f"cannot write {self.path / name}: {error.strerror}") from None


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def describe(error: ValidationError) -> str:
    first = error.errors()[0]
    where = ".".join(map(str, first["loc"]))
    message = first["msg"].removeprefix("Value error, ")
    return f"{where}: {message}" if where else message


def _verified(path: Path, run: RunRecord) -> bytes:
    content = path.read_bytes()
    if checksum(content) != run.files.get(path.name):
        raise ValueError("it was edited, or comes from another training run")
    return content


def _digest(tensors: Mapping[str, Tensor], history: str) -> str:
    digest = hashlib.sha256(history.encode())
    for key, tensor in sorted(tensors.items()):
        digest.update(f"{key} {tensor.dtype} {list(tensor.shape)}".encode())
        digest.update(tensor.reshape(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
