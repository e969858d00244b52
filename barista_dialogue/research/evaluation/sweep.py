"""Carries runs out, in local processes or on a Dask cluster. One that fails stops no other."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.evaluation.results import Result
from barista_dialogue.research.evaluation.runs import Run

FAILURE_FILE = "failure.txt"
_CONNECT_SECONDS = 10

Ending = tuple[Run, Result | str]
"""A run with its result, or with why it failed."""


def attempt(run: Run) -> Result | str:
    """A failure's traceback is left in the run's folder."""
    failure = run.folder / FAILURE_FILE
    try:
        run.folder.mkdir(parents=True, exist_ok=True)
        failure.unlink(missing_ok=True)
    except OSError as error:
        return f"cannot write {run.folder}: {error.strerror}"
    try:
        return run.execute()
    except Exception as error:  # noqa: BLE001 - whatever it is, the other runs must go on
        expected = isinstance(error, BaristaError)
        failure.write_text(f"{error}\n" if expected else traceback.format_exc(), encoding="utf-8")
        return str(error) if expected else f"{error!r}; see {failure}"


def run_locally(runs: Sequence[Run], jobs: int = 1) -> Iterator[Ending]:
    """Each run has a process of its own, so one that is killed for its memory dies alone."""
    context = multiprocessing.get_context("spawn")
    waiting = list(reversed(runs))
    running: dict[Connection, tuple[Run, BaseProcess]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                run, (receiver, sender) = waiting.pop(), context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(run, sender, jobs))
                process.start()
                sender.close()
                running[receiver] = (run, process)
            ready = wait(list(running))
            for receiver in [receiver for receiver in running if receiver in ready]:
                yield _collect(receiver, *running.pop(receiver))
    finally:
        for _, unfinished in running.values():
            unfinished.terminate()
            unfinished.join()


def _work(run: Run, sender: Connection, jobs: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if jobs > 1:
        os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // jobs)))
    sender.send(attempt(run))


def _end_with_parent() -> None:
    """Left running, it would write into the same folder as the next sweep's run."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _collect(receiver: Connection, run: Run, process: BaseProcess) -> Ending:
    with receiver:
        try:
            ending: Result | str | None = receiver.recv()
        except EOFError:
            ending = None
    process.join()
    return run, ending or f"its process ended with status {process.exitcode}"


def run_on_cluster(runs: Sequence[Run], address: str) -> Iterator[Ending]:
    """The workers need this package, and the data and run folders at the same paths."""
    try:
        dask = import_module("distributed")
    except ImportError:
        raise BaristaError(
            "a cluster needs Dask: pip install 'barista_dialogue[cluster]'"
        ) from None
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BaristaError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            print("The cluster has no workers yet; waiting for them.", file=sys.stderr)
        futures = {client.submit(attempt, run, pure=False): run for run in runs}
        for future in dask.as_completed(futures, loop=client.loop):
            try:
                ending = future.result()
            except Exception as error:  # noqa: BLE001 - such as a worker that died
                ending = repr(error)
            yield futures[future], ending
