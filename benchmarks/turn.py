"""Times whole turns on one core, and the process's peak memory: `python benchmarks/turn.py`."""

import argparse
import resource
import statistics
import time
from pathlib import Path

from barista_dialogue.corpus.order_cases import read_cases
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation

CASES = Path(__file__).parent / "hard_orders" / "dev.jsonl"


def time_turns(model, menu, cases):
    """The CPU time of each turn, in milliseconds. Nothing is cached between turns."""
    counter = Counter(build_conversation(model, menu, device="cpu"), Store("sqlite://"))
    for case in cases:
        counter.arrive()
        for text in case.turns:
            started = time.process_time()
            counter.hear(text)
            yield 1000 * (time.process_time() - started)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="hybrid")
    model = parser.parse_args().model
    cases = read_cases(CASES)
    for menu in sorted({case.menu for case in cases}):
        times = list(time_turns(model, menu, [case for case in cases if case.menu == menu]))
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{menu.name}: {len(times)} turns, median {median:.1f} ms, p95 {high:.1f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
