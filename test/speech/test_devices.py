"""Sound that stops is reported and comes back, and `barista doctor` judges its level."""

import os

import numpy as np
import pytest
from clips import clip, hiss, quiet

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import as_samples
from barista_dialogue.speech.devices import Microphone, Pipe
from barista_dialogue.speech.levels import Levels


def samples_from(device):
    return [sample for sound, _ in device.read() for sample in as_samples(sound).tolist()]


def test_a_pipe_joins_split_samples_and_outlives_its_writers(tmp_path):
    pipe = Pipe.made(path := tmp_path / "pipe")
    assert path.stat().st_mode & 0o777 == 0o600 and samples_from(pipe) == []
    for remade in (False, True, False):
        with path.open("wb", buffering=0) as writer:
            writer.write(b"\x01\x00\xfe")
            assert samples_from(pipe) == [1]
            writer.write(b"\xff\x07")
            assert samples_from(pipe) == [-2] and samples_from(pipe) == []
        if remade:
            path.unlink()
            os.mkfifo(path)
        with pytest.raises(BaristaError, match="has closed"):
            samples_from(pipe)
    pipe.close()


@pytest.mark.parametrize(("name", "message"), [("file", "not a FIFO"), ("no/pipe", "cannot open")])
def test_what_is_no_pipe_is_explained(tmp_path, name, message):
    (tmp_path / "file").touch()
    with pytest.raises(BaristaError, match=message):
        Pipe.made(tmp_path / name)


def test_a_lost_microphone_is_reported_and_found_again(sound_card):
    microphone = Microphone(sound_card.clock)
    sound_card.unplug()
    for message in ("no microphone could be opened", "has stopped"):
        sound_card.run(seconds=3)
        with pytest.raises(BaristaError, match=message):
            samples_from(microphone)
        sound_card.plugged = True
    sound_card.run(hiss(1), seconds=1)
    assert np.std(samples_from(microphone)) == pytest.approx(3277, rel=0.1)


@pytest.mark.parametrize(
    ("gain", "fault"), [(0.5, ""), (0, "muted"), (0.005, "too quiet"), (8, "clips")]
)
def test_a_microphone_is_judged_by_its_level(gain, fault):
    sound = np.concatenate([clip("order"), quiet(4)]) * gain
    found = Levels.of(np.stack([sound.clip(-1, 1)] * 4, axis=1)).fault
    assert fault in found and bool(fault) == bool(found)


def test_the_rooms_level_is_that_between_the_words():
    levels = Levels.of(np.concatenate([hiss(3, 0.01), hiss(1, 0.1)]))
    assert (levels.room, levels.peak) == pytest.approx((-40, -20), abs=0.5)
