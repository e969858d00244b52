"""Sound files and streams in every usual form, and what is said of bad ones."""

import numpy as np
import pytest
import soundfile
from clips import as_pepper, hiss

from barista_dialogue.domain.errors import BaristaError, LimitError
from barista_dialogue.speech.audio import RATE, Resampler, read_sound, write_sound
from barista_dialogue.speech.noise import Noise


def tone(rate, seconds=1):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 8_000, 1, "ULAW"),
        ("a.WAV", 44_100, 2, "PCM_24"),
        ("a.wav", 96_000, 6, "FLOAT"),
        ("é a.flac", 48_000, 4, "PCM_16"),
        ("a.ogg", 22_050, 2, "VORBIS"),
        ("a.ogg", 48_000, 1, "OPUS"),
    ],
)
def test_any_usual_file_gives_the_same_sound(tmp_path, name, rate, channels, subtype):
    soundfile.write(tmp_path / name, np.tile(tone(rate)[:, None], channels), rate, subtype)
    sound = read_sound((tmp_path / name).rename(tmp_path / f"{name}.bin"))
    assert len(sound) == RATE
    assert np.abs(sound - tone(RATE))[500:-500].max() < 0.05


def test_a_piped_recording_has_no_length_in_its_header(tmp_path):
    path = tmp_path / "piped.wav"
    soundfile.write(path, tone(RATE), RATE)
    data = path.read_bytes()
    path.write_bytes(data[:4] + b"\xff" * 4 + data[8:40] + b"\xff" * 4 + data[44:])
    assert len(read_sound(path)) == RATE


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "no audio file"),
        (lambda path: path.mkdir(), "no audio file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "holds no samples"),
        (lambda path: path.write_text("a latte, please"), "as WAV, FLAC or Ogg"),
        (lambda path: soundfile.write(path, [np.nan] * 9, RATE, "FLOAT"), "not numbers"),
        (lambda path: soundfile.write(path, np.zeros(9), 1), "rate of 1 Hz"),
        (lambda path: path.write_bytes(bytes(26 * 2**20)), "limit for audio is 25 MB"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, make, message):
    make(tmp_path / "a.wav")
    with pytest.raises(BaristaError, match=message):
        read_sound(tmp_path / "a.wav")


def test_thirty_seconds_are_the_limit(tmp_path):
    path = tmp_path / "a.flac"
    write_sound(path, np.zeros(30 * RATE))
    assert len(read_sound(path)) == 30 * RATE
    write_sound(path, np.zeros(30 * RATE + 1))
    with pytest.raises(LimitError, match="30 s"):
        read_sound(path)


def test_peppers_buffers_join_without_a_seam():
    samples, resampler = as_pepper(tone(RATE)), Resampler()
    buffers = np.split(samples, range(4 * 4096, len(samples), 4 * 4096))
    sound = np.concatenate([resampler.convert(buffer, 48_000, 4) for buffer in buffers])
    assert len(sound) > 0.9 * RATE and sound.shape[1] == 4
    assert np.abs(sound - tone(RATE)[: len(sound), None])[500:].max() < 0.01


@pytest.mark.parametrize(("rate", "count", "message"), [(0, 8, "0 Hz"), (48_000, 7, "4 channels")])
def test_a_bad_buffer_is_explained(rate, count, message):
    with pytest.raises(BaristaError, match=message):
        Resampler().convert(np.zeros(count, np.int16), rate, 4)


@pytest.mark.parametrize("snr", [0, 6, 24])
def test_noise_is_added_at_the_level_asked_for(tmp_path, snr):
    write_sound(tmp_path / "noise.wav", hiss(1))
    speech = tone(RATE, seconds=2)
    mixed = Noise(tmp_path / "noise.wav").mix(speech, snr, "a")
    voice = speech * (mixed @ speech) / (speech @ speech)
    assert 10 * np.log10(voice.var() / (mixed - voice).var()) == pytest.approx(snr, abs=0.5)
    assert np.abs(mixed).max() == pytest.approx(0.5)
