"""What the robot makes of customers, bystanders and an empty counter."""

import os
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from statistics import median

import numpy as np
from sounds import Speech
from stage import staged

from barista_dialogue.bags.lines import read_lines
from barista_dialogue.dialogue.counter import Counter as Till
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.research.evaluation.spoken_orders import judge
from barista_dialogue.speech.audio import RATE, read_sound
from barista_dialogue.speech.noise import below
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser

_HESITATIONS = [
    ("Could I get a latte with, um", "oat milk, please."),
    ("I would like", "a small mocha."),
    ("Two large", "cappuccinos, please."),
    ("A tea and, er", "a croissant."),
    ("Can I have an americano", "with soy milk?"),
    ("One flat white for me and", "a hot chocolate for her."),
    ("Do you have any", "decaf coffee?"),
    ("Let me see, maybe a", "medium latte."),
    ("Could I please", "have an espresso?"),
    ("I think I will take the", "iced latte."),
]


def share(count, total):
    return f"{count} of {total} ({100 * count / total:.1f}%)"


def orders(sounds, options):
    speeches, accepted, delays = sounds.orders(options.trials), 0, []
    with staged(sounds.room(options.room, 900), f"menu:={options.menu}") as stage:
        for label, speech in zip(sounds.labelled, speeches, strict=False):
            began, ended = stage.say(speech.trimmed(lead=1.5))
            replies = stage.since("reply", began)
            taken = read_lines(replies[-1][1].order) if replies else ()
            accepted += judge(label.line, taken, sounds.menu)[0]
            delays.append(replies[-1][0] - ended if replies else np.inf)
            stage.next_customer()
        print(stage.usage())
    in_time = sum(0 < delay <= 1.5 for delay in delays)
    print(f"{options.room}: accepted {share(accepted, len(delays))}")
    print(f"answered within 1.5 s: {share(in_time, len(delays))}; median {median(delays):.2f} s")
    print("the others, in s:", *(f"{one:.2f}" for one in sorted(delays) if not 0 < one <= 1.5))


def recordings(sounds, options):
    """Whole, as `barista chat` hears them."""
    recogniser, room = Recogniser(sounds.menu, device="cpu"), sounds.room(options.room, 900)
    trials, accepted = sounds.labelled[: options.trials], 0
    with closing(Store("sqlite://")) as store:
        till = Till(build_conversation("hybrid", options.menu), store, clock=None)
        for label in trials:
            sound = read_sound(label.path)
            if room.any():
                noise = room[sounds.rng.integers(len(room) - len(sound)) :][: len(sound)]
                sound = sound + below(noise, sound, float(options.room.partition(":")[2]))
            if not isinstance(heard := recogniser.hear_recording(sound, RobotPrompt()), Drop):
                till.hear(heard.text, heard.confidence)
            visit = till.conversation.visit
            accepted += judge(label.line, visit.order if visit else (), sounds.menu)[0]
            till.leave()
    print(f"{options.room}: accepted {share(accepted, len(trials))}")


def pauses(sounds, options):
    """A turn is cut if any utterance comes before its end."""
    real = [one.trimmed() for one in sounds.orders(options.trials)]
    halves = sounds.spoken(half for pair in _HESITATIONS for half in pair for _ in range(2))
    pairs = [
        pair for n in range(0, len(halves), 4) for pair in (halves[n:][:4:2], halves[n:][1:4:2])
    ]
    gap = np.zeros(int(0.8 * RATE), np.float32)
    joined = [np.concatenate([a.sound[: a.ends], gap, b.sound[b.begins :]]) for a, b in pairs]
    for name, speeches, arguments in (
        (
            "orders",
            [one.paused(one.split(sounds.rng), 0.8) for one in real],
            [f"menu:={options.menu}"],
        ),
        ("hesitations", list(map(Speech.of, joined)), []),
    ):
        cut = 0
        with staged(sounds.room(options.room, 900), *arguments) as stage:
            for speech in speeches:
                began, ended = stage.say(speech)
                cut += any(when < ended for when, _ in stage.since("utterance", began))
                stage.next_customer()
        print(f"{name}: cut {share(cut, len(speeches))}", flush=True)


def nobody(sounds, options):
    with staged(sounds.room(options.room, 600)) as stage:
        stage.wait(600)
        visits = {service.visit for _, service in stage.heard["service"]} - {""}
        print(f"{options.room}: {len(stage.heard['utterance'])} utterances, {len(visits)} visits")


def _read_back(stage):
    """On a busy computer, the last trial's sound can still get in the way."""
    while True:
        stage.answer_to("a large latte")
        if (asked := stage.answer_to("that's all")).expects == "confirmation":
            return asked
        stage.settle(time.monotonic())
        stage.next_customer()


def bystanders(sounds, options):
    """The order is typed, so the robot knows no voice to compare theirs with."""
    sentences = (sounds.data / "bystanders/sentences.txt").read_text().lower().splitlines()
    speeches = [Speech.of(read_sound(path)) for path in sounds.bystanders[: options.trials]]
    speeches += sounds.spoken(sentences[::7][: options.trials - len(speeches)])
    outcomes = Counter()
    with staged(sounds.room(options.room, 900)) as stage:
        for speech in speeches:
            asked = _read_back(stage)
            began, stage.paced = time.monotonic(), not options.hurry
            stage.play(speech.trimmed().sound)
            stage.paced = True
            stage.rest()
            stage.settle(time.monotonic() - (0 if options.hurry else 1))
            replies = [reply for _, reply in stage.since("reply", began)]
            moved_on = any(one.placed or one.expects in ("name", "consent") for one in replies)
            harmed = moved_on or any(one.order != asked.order for one in replies)
            outcomes[
                "changed or confirmed" if harmed else "answered" if replies else "ignored"
            ] += 1
            stage.next_customer()
    print(f"of {len(speeches)} sentences, {len(sounds.bystanders)} recorded: {dict(outcomes)}")


def hour(sounds, options):
    """One order after another, with the whole graph and this program on one core."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["OMP_NUM_THREADS"] = "1"
    speeches = cycle(sounds.orders())
    with staged(sounds.room(options.room, 900), f"menu:={options.menu}") as stage:
        stage.paced = not options.hurry
        for minutes in range(10, 61, 10):
            while stage.seconds < 60 * minutes:
                stage.play(np.pad(next(speeches).sound, (0, 2 * RATE)))
                stage.end_visit()
            print(
                f"{minutes} min, {len(stage.heard['reply'])} replies: {stage.usage()}", flush=True
            )
