"""`barista evaluate` with sound: labelled recordings, and text corpora read aloud."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from barista_dialogue.cli.output import print_json, print_table
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.text import write_lines
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.order_cases import Case
from barista_dialogue.research.corpus.reader import read_dialogues
from barista_dialogue.research.corpus.writer import write_dialogues
from barista_dialogue.research.evaluation import final_orders, spoken_orders
from barista_dialogue.research.evaluation.audio_labels import read_labels
from barista_dialogue.research.evaluation.hearing import Level, Room, SpokenCorpus
from barista_dialogue.research.evaluation.metrics import percent
from barista_dialogue.research.evaluation.scoring import EvaluationSetup, Evaluator, MemoryMode
from barista_dialogue.speech.noise import Noise
from barista_dialogue.speech.recogniser import Recogniser
from barista_dialogue.speech.voice import Voice

Row = dict[str, Any]
"""The figures at one level of noise."""

_PICOVOICE_LEVELS = (6.0, 9.0, 12.0, 15.0, 18.0, 21.0, 24.0)


@dataclass(frozen=True)
class Hearing:
    """The options that concern sound."""

    noise: Path | None
    snr: Sequence[str]
    voices: Sequence[str]
    speech_model: str
    seed: int
    device: str
    transcripts: Path | None

    def __post_init__(self) -> None:
        if self.transcripts and self.transcripts.exists() and any(self.transcripts.glob("*")):
            raise BaristaError(f"{self.transcripts} is not empty; give --transcripts a new folder")

    def levels(self) -> Sequence[Level]:
        words = [word.strip() for given in self.snr for word in given.split(",")]
        levels = list(dict.fromkeys(map(_level, words)))
        if not self.noise and any(level is not None for level in levels):
            raise BaristaError("--snr needs a recording of noise; give it with --noise")
        return levels or (_PICOVOICE_LEVELS if self.noise else [None])

    def room(self, menu: Menu) -> Room:
        noise = Noise(self.noise, self.seed) if self.noise else None
        return Room(Recogniser(menu, self.speech_model, self.device), noise)

    def readings(self, menu: Menu) -> dict[Level, SpokenCorpus]:
        levels, voices = self.levels(), [Voice(name) for name in self.voices]
        room = self.room(menu)
        return {level: SpokenCorpus(room, voices, level) for level in levels}


def _level(word: str) -> Level:
    if word.lower() == "clean":
        return None
    with suppress(ValueError):
        if -40 <= (level := float(word.lower().removesuffix("db"))) <= 100:
            return level
    raise BaristaError(f"--snr takes `clean` or decibels from -40 to 100, not {word[:40]!r}")


def _name(level: Level) -> str:
    return "clean" if level is None else f"{level:g}dB"


def score_recordings(
    labels: Path, model: str, menu: Path | None, held_out: bool, hearing: Hearing
) -> list[Row]:
    levels = hearing.levels()
    conversation = build_conversation(model, menu, device=hearing.device)
    recordings: Sequence[Any] = read_labels(labels, conversation.menu)
    if held_out and not (recordings := spoken_orders.held_out(recordings)):
        raise BaristaError(f"--held-out takes every second recording, and {labels} has only one")
    room, rows = hearing.room(conversation.menu), []
    for level in levels:
        results = list(spoken_orders.play(recordings, conversation, room, level))
        if hearing.transcripts:
            write_lines(hearing.transcripts / f"{_name(level)}.jsonl", map(_transcript, results))
        accepted = percent(sum(one.accepted for one in results), len(results))
        exact = percent(sum(one.exact for one in results), len(results))
        rows.append({"snr": level, "turns": len(results), "accuracy": accepted, "exact": exact})
    return rows


def _transcript(result: spoken_orders.RecordingResult) -> str:
    verdict = {"accepted": result.accepted, "exact": result.exact}
    return json.dumps(
        {"version": 1, "file": result.recording.path.name, "heard": result.heard, **verdict}
    )


def score_cases(cases: list[Case], model: str, menu: Path | None, hearing: Hearing) -> list[Row]:
    menus = {case.menu or menu for case in cases}
    if len(menus) != 1:
        raise BaristaError(f"--voice needs cases that share one menu, and these have {len(menus)}")
    rows = []
    for level, reading in hearing.readings(load_menu(*menus)).items():
        heard = reading.cases(cases)
        if hearing.transcripts:
            lines = (_with_full_menu_path(case).model_dump_json() for case in heard)
            write_lines(hearing.transcripts / f"{_name(level)}.jsonl", lines)
        summary = final_orders.summary(list(final_orders.play(heard, model, menu, hearing.device)))
        figures = {"accuracy": summary.accuracy, "empty": summary.empty}
        rows.append(_row(level, reading, summary.turns) | figures)
    return rows


def _with_full_menu_path(case: Case) -> Case:
    return case.model_copy(update={"menu": case.menu and case.menu.resolve()})


def score_dialogues(
    test: Path, setup: EvaluationSetup, memory: MemoryMode, hearing: Hearing
) -> list[Row]:
    dialogues, evaluator, rows = read_dialogues(test), Evaluator(setup), []
    with tempfile.TemporaryDirectory(prefix="barista-heard-") as scratch:
        for level, reading in hearing.readings(datasets_menu(setup.menu)).items():
            path = (hearing.transcripts or Path(scratch)) / f"{_name(level)}.txt"
            write_dialogues(path, reading.dialogues(dialogues))
            score = evaluator.evaluate(path, memory).score
            figures = {"accuracy": score.accuracy, "right_orders": score.right_orders}
            rows.append(_row(level, reading, score.turns) | figures)
    return rows


def _row(level: Level, reading: SpokenCorpus, turns: int) -> Row:
    return {"snr": level, "turns": turns, "word_error_rate": reading.word_error_rate}


def show(model: str, rows: Sequence[Row], as_json: bool) -> None:
    if as_json:
        accuracies = [row["accuracy"] for row in rows if row["accuracy"] is not None]
        accuracy = round(fmean(accuracies), 2) if accuracies else None
        turns = sum(row["turns"] for row in rows)
        print_json({"model": model, "accuracy": accuracy, "turns": turns, "levels": rows})
        return
    shares = [key for key in rows[0] if key not in ("snr", "turns") and rows[0][key] is not None]
    headings = {"accuracy": "accepted"} if "exact" in shares else {"empty": "stayed empty"}
    print_table(
        ["noise", "turns", *(headings.get(key, key.replace("_", " ")) for key in shares)],
        (
            [_name(row["snr"]), row["turns"], *(f"{row[key] or 0:.2f}%" for key in shares)]
            for row in rows
        ),
    )
