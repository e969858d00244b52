"""How soon service resumes after a node is killed: python benchmarks/recovery.py

It loses each kind of message, and kills each node, at each step of a visit, and then checks the
stored orders as test/nodes/test_faults.py does for a sample. Each time runs from the kill until the
next customer's order is placed. The status is 1 if one is over the limit.
"""

import argparse
import os
import statistics
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "test" / "support"))
os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_DOMAIN_ID": "101"}

from faults import STEPS, TOPICS, FaultyCafe

from barista_dialogue.nodes.runtime.graph import NODES

LIMIT_SECONDS = 15


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="hybrid")
    parser.add_argument("--steps", type=int, help="only so many of a visit's, for a small trial")
    options, longest = parser.parse_args(), 0.0
    model, steps = options.model, STEPS[: options.steps]
    with tempfile.TemporaryDirectory() as folder, FaultyCafe(f"{folder}/cafe.db", 0, model) as cafe:
        cafe.connect()
        for topic, step in product(TOPICS, steps):
            cafe.recover(step, partial(cafe.drop, topic))
        print(f"{cafe.dropped.total()} messages lost, of {len(cafe.dropped)} kinds")
        for node in NODES:
            seconds = [cafe.recover(step, partial(cafe.kill, node)) for step in steps]
            print(f"{node}: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")
            longest = max(longest, *seconds)
        print(f"{len(cafe.placed)} orders called placed, {len(cafe.audit())} stored, none twice")
    return int(longest > LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
