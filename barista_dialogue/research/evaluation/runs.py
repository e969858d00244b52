"""One run of a sweep: train a model if it needs training, score it, and keep the result."""

import hashlib
import os
import platform
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.plugins import is_import_path
from barista_dialogue.models.registry import is_network
from barista_dialogue.research.corpus import convai2
from barista_dialogue.research.corpus.reader import find_candidates
from barista_dialogue.research.corpus.tasks import Size, Task
from barista_dialogue.research.evaluation.ranking import evaluate_ranker
from barista_dialogue.research.evaluation.results import (
    RESULT_FILE,
    Measure,
    Result,
    Training,
    Variant,
    read_result,
    write_result,
)
from barista_dialogue.research.evaluation.scoring import (
    EvaluationResult,
    EvaluationSetup,
    Evaluator,
    MemoryMode,
)


@dataclass(frozen=True)
class Run:
    variant: Variant
    task: Task
    size: Size
    seed: int
    data: Path
    out: Path
    splits: tuple[str, ...] = ("tst",)
    memories: tuple[MemoryMode, ...] = (MemoryMode.ONLINE,)
    own_replies: bool = True
    menu: Path | None = None
    device: str = "auto"

    @property
    def name(self) -> str:
        return f"{self.variant.label}, {self.task.name}, {self.size.name}, seed {self.seed}"

    @property
    def folder(self) -> Path:
        variant = quote(self.variant.label, safe="= ").replace(" ", "-")
        return self.out / variant / self.size.name / self.task.name / f"seed{self.seed}"

    def file(self, split: str) -> Path:
        return self.task.file(self.data, self.size, split)

    def is_finished(self) -> bool:
        """Whether its folder holds every figure that is asked for, from the same files."""
        try:
            return not self._missing(self._earlier(self._inputs()))
        except BaristaError:
            return False

    def execute(self) -> Result:
        inputs = self._inputs()
        earlier = self._earlier(inputs)
        training = self._train() if is_network(self.variant.model) else None
        model = str(self.folder / "checkpoint") if training else self.variant.model
        if training and is_import_path(self.variant.model):
            model = f"{self.variant.model}@{model}"
        measures = {(m.split, m.score.memory): m for m in earlier.measures} if earlier else {}
        for split, outcome in self._score(model, self._missing(earlier)):
            measures[split, outcome.score.memory] = _measure(split, outcome)
        result = Result(
            variant=self.variant,
            task=self.task.name,
            size=self.size.name,
            seed=self.seed,
            inputs=(earlier.inputs if earlier else {}) | inputs,
            machine=f"{platform.machine()}, {os.cpu_count()} cores, device {self.device}",
            training=training,
            measures=list(measures.values()),
        )
        write_result(self.folder, result)
        return result

    @property
    def _dev(self) -> Path | None:
        """ConvAI2's validation set is for scoring, so a part of its training file selects."""
        return None if self.task == convai2.TASK else self.file("dev")

    def _score(
        self, model: str, missing: list[tuple[str, MemoryMode]]
    ) -> Iterator[tuple[str, EvaluationResult]]:
        if self.task == convai2.TASK:
            yield from ((s, evaluate_ranker(model, self.file(s), self.device)) for s in self.splits)
            return
        evaluator = Evaluator(
            EvaluationSetup(
                model,
                self.file("trn"),
                self.menu,
                device=self.device,
                own_wording=self.variant.own_wording,
                own_replies=self.own_replies,
            )
        )
        # Without a memory of customers, one figure a split stands for both kinds.
        for split, memory in missing if evaluator.has_memory else dict(missing).items():
            yield split, evaluator.evaluate(self.file(split), memory)

    def _train(self) -> Training:
        from barista_dialogue.research.training.run import Job, choose_settings, train

        job = Job(
            self.variant.model,
            self.file("trn"),
            self._dev,
            self.folder / "checkpoint",
            menu=self.menu,
            grounded=self.variant.grounded,
            preset=self.variant.preset,
            seed=self.seed,
            settings=self.variant.settings,
            device=self.device,
            resume=True,
        )
        summary = train(job)
        settings = choose_settings(job.model, job.preset, job.settings, job.grounded)
        return Training(
            epochs=summary.epochs,
            best_epoch=summary.best_epoch,
            seconds=summary.seconds,
            hops=getattr(settings, "hops", None),
        )

    def _missing(self, earlier: Result | None) -> list[tuple[str, MemoryMode]]:
        have = {
            (measure.split, measure.score.memory)
            for measure in (earlier.measures if earlier else ())
            if measure.score.right_orders is not None or not self.own_replies
        }
        return [
            (split, memory)
            for split in self.splits
            for memory in self.memories
            if not have & {(split, memory.value), (split, None)}
        ]

    def _earlier(self, inputs: dict[str, str]) -> Result | None:
        if not (self.folder / RESULT_FILE).exists():
            return None
        result = read_result(self.folder / RESULT_FILE)
        same = all(result.inputs.get(key, digest) == digest for key, digest in inputs.items())
        return result if same else None

    def _inputs(self) -> dict[str, str]:
        files = {split: self.file(split) for split in ("trn", *self.splits)}
        optional = {"menu": self.menu}
        if is_network(self.variant.model):
            optional |= {"dev": self._dev, "candidates": find_candidates(self.file("trn"))}
        return {key: _digest(path) if path else "" for key, path in {**files, **optional}.items()}


def _measure(split: str, outcome: EvaluationResult) -> Measure:
    times = sorted(1000 * seconds for seconds in outcome.reply_seconds)
    return Measure(
        split=split,
        score=outcome.score,
        reply_ms=round(statistics.median(times), 3),
        reply_ms_p95=round(times[int(0.95 * (len(times) - 1))], 3),
    )


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise BaristaError(f"{path}: {error.strerror}") from None
