"""`barista sweep`, in real processes and on a real Dask cluster."""

import multiprocessing
import os
import shutil
import socket
import threading
from dataclasses import replace

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.evaluation import sweep
from barista_dialogue.research.evaluation.results import Result, read_result
from barista_dialogue.research.evaluation.sweep_file import read_sweep


@pytest.fixture
def grid(tmp_path, small_data):
    """Writes a sweep file beside a copy of the data."""
    shutil.copytree(small_data, tmp_path / "data")

    def write(text):
        (tmp_path / "grid.yaml").write_text(f"data: data\nout: runs\nsizes: 40\n{text}\n")
        return tmp_path / "grid.yaml"

    return write


def test_the_grid_is_every_combination_and_seeds_count_only_for_networks(grid):
    file = grid(
        "models: [Rules, {model: memn2n, settings: {hops: [1, 2]}}]\ntasks: b7\nseeds: [3, 4]"
    )
    runs = read_sweep(file)
    assert [run.name for run in runs] == [
        "rules, B7, Task40, seed 0",
        *(f"memn2n hops={hops}, B7, Task40, seed {seed}" for hops in (1, 2) for seed in (3, 4)),
    ]
    assert len({run.folder for run in runs}) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("models: memnn\ntasks: B7", r"yaml:4: 'memnn' is not known.*memn2n"),
        ("models: rules\ntasks: [B7,\n  B9]", r"yaml:6: there is no task 'B9'"),
        ("models: rules\ntasks: B7\nseed: 1", r"yaml:6: .*seed"),
        ("models: [{model: rules, grounded: true}]\ntasks: B7", "rules is not trained"),
        ("models: rules\ntasks: []", "`tasks` is empty"),
    ],
)
def test_a_mistake_in_the_file_stops_it_before_any_run(grid, text, message):
    with pytest.raises(BaristaError, match=message):
        read_sweep(grid(text))


def test_a_failed_run_stops_no_other_and_only_it_is_run_again(grid, barista):
    file = grid("models: rules\ntasks: [B7, PB8]")
    failing, working = read_sweep(file)
    intact = failing.file("tst").read_text()
    failing.file("tst").write_text("nonsense")
    status, _, error = barista("sweep", file, "--jobs", 2)
    assert status == 1 and "1 of 2 runs failed" in error
    assert "must start with its number" in (failing.folder / "failure.txt").read_text()
    finished = (working.folder / "result.json").stat().st_mtime_ns

    failing.file("tst").write_text(intact)
    status, output, _ = barista("sweep", file)
    assert status == 0 and "1 finished already" in output
    assert not (failing.folder / "failure.txt").exists()
    assert (working.folder / "result.json").stat().st_mtime_ns == finished


def test_a_run_is_unfinished_when_its_data_changes_or_more_is_asked(grid):
    [run] = read_sweep(grid("models: rules\ntasks: B7"))
    run.execute()
    wider = replace(run, splits=("tst", "tst-OOV"))
    assert run.is_finished() and not wider.is_finished()
    assert [measure.split for measure in wider.execute().measures] == ["tst", "tst-OOV"]
    shutil.copy(run.file("dev"), run.file("tst"))
    assert not run.is_finished()


def test_a_killed_process_stops_no_other(grid):
    blocked, working = read_sweep(grid("models: rules\ntasks: [B7, PB8]"))
    blocked.file("trn").unlink()
    os.mkfifo(blocked.file("trn"))
    others = set(multiprocessing.active_children())

    def kill_the_reader():
        with blocked.file("trn").open("w"):
            [process] = set(multiprocessing.active_children()) - others
            process.kill()
            process.join()

    threading.Thread(target=kill_the_reader, daemon=True).start()
    (_, killed), (_, result) = sweep.run_locally([blocked, working])
    assert "its process ended" in killed
    assert isinstance(result, Result)


def test_a_network_is_trained_and_then_scored(grid):
    models = "models: [{model: memn2n, settings: {epochs: 2, hops: 1}}]"
    [run] = read_sweep(grid(f"{models}\ntasks: B7\nmemory: [online, frozen]\nown_replies: false"))
    result = run.execute()
    assert (result.training.epochs, result.training.hops) == (2, 1)
    [measure] = result.measures
    assert measure.score.memory is None and 20 < measure.score.accuracy < 100
    assert run.is_finished()


def test_a_dask_cluster_gives_the_local_results(grid, barista):
    distributed = pytest.importorskip("distributed")
    file = grid("models: rules\ntasks: [B1, B7, PB8, PBPI8]")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        status, _, error = barista("sweep", file, "--scheduler", cluster.scheduler_address)
        with distributed.Client(cluster) as client:
            done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert status == 1 and "B1, Task40, seed 0 failed" in error  # the data has no B1
    assert len(done) == 2 and all(done.values())
    for run in read_sweep(file)[1:]:
        [remote] = read_result(run.folder / "result.json").measures
        [local] = replace(run, out=run.out / "local").execute().measures
        assert remote.score == local.score


def test_a_scheduler_that_is_down_is_named(grid, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(sweep, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(BaristaError, match=f"cannot reach a Dask scheduler at {address}"):
            list(sweep.run_on_cluster(read_sweep(grid("models: rules\ntasks: B7")), address))
