"""Speech: the time to transcribe, false alarms in noise, and the plot of docs/results.md.

python benchmarks/speech.py speed DATA MENU
python benchmarks/speech.py noise DATA MENU
python benchmarks/speech.py plot SCORES.json OUT.png

DATA holds Picovoice's labels.json, clips and noise/kitchen.flac. SCORES.json is the output of
`barista evaluate --json` on them. Set OMP_NUM_THREADS=1 to measure one core.
"""

import json
import resource
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, quantiles

import numpy as np
import soxr

from barista_dialogue.files.menu import load_menu
from barista_dialogue.research.evaluation.audio_labels import read_labels
from barista_dialogue.research.evaluation.spoken_orders import held_out
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.audio import RATE, read_sound
from barista_dialogue.speech.listener import Listener
from barista_dialogue.speech.outcome import Drop, RobotPrompt, RobotVoice
from barista_dialogue.speech.recogniser import Recogniser

CLIPS = 20
LEVELS = (6, 9, 12, 15, 18, 21, 24)
# In kitchen noise, over all 619 clips: Picovoice/speech-to-intent-benchmark, src/plot.py.
PUBLISHED = {
    "Picovoice Rhino": (95, 98, 98, 99, 99, 99, 99),
    "Microsoft LUIS": (86, 89, 90, 91, 92, 93, 93),
    "IBM Watson": (72, 84, 89, 93, 95, 95, 96),
    "Amazon Lex": (80, 84, 85, 87, 87, 87, 88),
    "Google Dialogflow": (70, 78, 78, 80, 81, 82, 83),
}


def speed(data: str, menu_file: str) -> None:
    """In CPU seconds, each clip by one and then the other, so that both meet the same load."""
    menu = load_menu(menu_file)
    clips = held_out(read_labels(Path(data, "labels.json"), menu))[:CLIPS]
    sounds = [read_sound(clip.path) for clip in clips]
    recogniser = Recogniser(menu, device="cpu")
    recogniser.transcribe(np.concatenate(sounds)[: 30 * RATE], RobotPrompt(), [])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory, after an utterance of 30 s: {peak:.0f} MB")

    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    processor = WhisperProcessor.from_pretrained(checkpoint.DEFAULT)
    model = WhisperForConditionalGeneration.from_pretrained(checkpoint.DEFAULT)

    def stock(sound: np.ndarray) -> object:
        features = processor(sound, sampling_rate=RATE, return_tensors="pt").input_features
        return processor.batch_decode(model.generate(features))

    stock(sounds[0])
    engines = {
        "ours": lambda sound: recogniser.hear_recording(sound, RobotPrompt()),
        "stock": stock,
    }
    seconds: dict[str, list[float]] = {name: [] for name in engines}
    for sound in sounds:
        for name, engine in engines.items():
            began = time.process_time()
            engine(sound)
            seconds[name].append(time.process_time() - began)
    for name, times in seconds.items():
        print(f"{name}: mean {fmean(times):.2f} s, 90% within {quantiles(times, n=10)[-1]:.2f} s")
    print(f"ratio: {fmean(seconds['ours']) / fmean(seconds['stock']):.2f}")


def noise(data: str, menu_file: str) -> None:
    """Ten minutes: the one minute of kitchen at ten speeds and levels, streamed and as files."""
    kitchen = read_sound(Path(data, "noise/kitchen.flac"), limited=False)
    speeds, peaks = np.linspace(0.86, 1.14, 10), [0.9, 0.5, 0.2, 0.7, 0.05] * 2
    sound = np.concatenate(
        [
            soxr.resample(kitchen, RATE * speed, RATE) * np.float32(peak / np.abs(kitchen).max())
            for speed, peak in zip(speeds, peaks, strict=True)
        ]
    )
    recogniser = Recogniser(load_menu(menu_file), device="cpu")
    listener, streamed = Listener(recogniser, RobotVoice()), []
    for part in np.array_split(sound, 600):
        listener.feed(part, 0)
        streamed += [getattr(one, "heard", one) for one in listener.results(wait=True)]
    files = [recogniser.hear_recording(part, RobotPrompt()) for part in np.array_split(sound, 60)]
    print(f"{len(sound) / RATE / 60:.1f} minutes")
    for name, outcomes in (("streamed", streamed), ("as 60 files", files)):
        drops = Counter(one.value for one in outcomes if isinstance(one, Drop))
        print(
            name,
            "dropped:",
            dict(drops),
            "heard:",
            [o.text for o in outcomes if not isinstance(o, Drop)],
        )


def plot(scores: str, out: str) -> None:
    from matplotlib.figure import Figure

    levels = [one for one in json.loads(Path(scores).read_text())["levels"] if one["snr"]]
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    snr, clips = [one["snr"] for one in levels], levels[0]["turns"]
    ours = {"color": "black", "linewidth": 2.5, "zorder": 3}
    accepted, exact = ([one[key] for one in levels] for key in ("accuracy", "exact"))
    axes.plot(snr, accepted, "o-", label=f"barista_dialogue ({clips} clips)", **ours)
    axes.plot(snr, exact, ":", label="barista_dialogue, exact orders", **ours)
    for (name, shares), marker in zip(PUBLISHED.items(), "s^vDx", strict=True):
        axes.plot(LEVELS, shares, marker=marker, linewidth=1, label=f"{name} (619 clips)")
    axes.set(xlabel="Signal-to-noise ratio in kitchen noise (dB)", ylabel="Orders accepted (%)")
    axes.set(xticks=LEVELS, ylim=(60, 101))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", ncols=2, fontsize="small")
    figure.savefig(out, dpi=110)


if __name__ == "__main__":
    commands = {"speed": speed, "noise": noise, "plot": plot}
    if len(sys.argv) != 4 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
