"""`barista train`, and its checkpoint in `barista chat`, as real processes."""

import json
import subprocess
import sys

import pexpect
import pytest

from barista_dialogue.cli.main import main

BARISTA = [sys.executable, "-m", "barista_dialogue.cli"]


def test_a_trained_folder_takes_an_order_through_chat(generated, tmp_path, monkeypatch):
    files = ["--train", generated("trn"), "--dev", generated("dev", 20)]
    options = ["--out", tmp_path / "model", "--grounded", "--epochs", "5", "--device", "cpu"]
    monkeypatch.setenv("TERM", "xterm")
    command = [*BARISTA[1:], "train", "--model", "memn2n", *map(str, files + options)]
    with pexpect.spawn(sys.executable, command, timeout=300, encoding="utf-8") as terminal:
        shown = terminal.read()
    assert terminal.exitstatus == 0
    assert "━" in shown and "epoch 5/5" in shown and "of 5, dev accuracy" in shown

    lines = ["hello", "a mocha please", "large", "no thanks", "yes", "Wren Okafor", "yes"]
    events = [{"face": "41"}, *({"text": line} for line in lines), {"face": "41"}, {"text": "hi"}]
    chat = subprocess.run(
        [*BARISTA, "chat", "--json", "--model", tmp_path / "model"],
        input="".join(f"{json.dumps(event)}\n" for event in events),
        capture_output=True,
        text=True,
        check=True,
    )
    *_, ordered, _, offered = answers = list(map(json.loads, chat.stdout.splitlines()))
    mocha = [{"item": "mocha", "quantity": 1, "options": {"size": "large"}}]
    assert len(answers) == len(events)
    assert (ordered["placed"], ordered["order"]) == (True, mocha)
    assert (offered["expects"], offered["usual"]) == ("usual", mocha)


@pytest.fixture
def run(tiny, tmp_path, capsys):
    def call(*arguments):
        files = ["--train", str(tiny), "--dev", str(tiny), "--out", str(tmp_path / "out")]
        with pytest.raises(SystemExit) as ending:
            main(["train", "--model", "memn2n", *files, *arguments])
        return ending.value.code, *capsys.readouterr()

    return call


def test_options_reach_the_checkpoint_and_json_stands_alone(run, tmp_path):
    options = "--preset paper --epochs 1 --tokens subwords --set hops=1 --seed 4 --json"
    code, out, _ = run(*options.split(), "--set", "Batch-Size = 2")
    stored = json.loads((tmp_path / "out" / "settings.json").read_text())
    expected = {"dimension": 20, "epochs": 1, "tokens": "subwords", "hops": 1, "batch_size": 2}
    assert (code, json.loads(out)["epochs"], stored["seed"]) == (0, 1, 4)
    assert expected.items() <= stored["settings"].items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "hops"], "NAME=VALUE"),
        (["--dev", "absent.txt"], "absent.txt: No such file"),
        (["--candidates", "absent.txt"], "absent.txt: No such file"),
        (["--out", f"{__file__}/out"], "cannot make the folder"),
    ],
)
def test_a_mistake_gets_one_error(run, arguments, message):
    code, out, err = run(*arguments)
    assert (code, out) == (1, "") and message in err.splitlines()[-1]
