"""Simulated customers through the live graph, for a long time or on several robots.

python benchmarks/long_run.py memory [VISITS]    each node's memory as the visits go by
python benchmarks/long_run.py robots [VISITS]    four robots on one throwaway PostgreSQL
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

from barista_dialogue.memory.store import Store

sys.path.append(str(Path(__file__).parents[1] / "test" / "support"))
os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_DOMAIN_ID": "101"}

UP = [sys.executable, "-m", "barista_dialogue.cli", "up", "--simulate", "pause:=0", "absence:=0"]
ENDED = re.compile(r"visit (\d+) ended with (an|no) order")
ROBOTS = 4


def start(*arguments: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [*UP, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def memory(visits: int = 10_000) -> None:
    """The screens and the recorder run too."""
    began, marks = time.monotonic(), {visits * tenth // 10 for tenth in (1, 2, 5, 8, 10)}
    with tempfile.TemporaryDirectory() as folder:
        graph = start("customers:=200", f"record:={folder}/bag", "namespace:=long_run")
        for line in graph.stderr or ():
            if (ended := ENDED.search(line)) and int(ended[1]) in marks:
                nodes = psutil.Process(graph.pid).children()
                sizes = [f"{one.cmdline()[3]} {one.memory_info().rss / 1e6:.1f}" for one in nodes]
                print(f"MB after {int(ended[1]):,} visits: {', '.join(sizes)}", flush=True)
                if int(ended[1]) == visits:
                    graph.terminate()
        print(f"status {graph.wait()} after {time.monotonic() - began:.0f} s")


def robots(visits: int = 250) -> None:
    """One seed gives all the same crowd, so a newcomer may enrol on several robots at once."""
    from postgres import Postgres

    with Postgres() as server, ThreadPoolExecutor(ROBOTS) as readers:
        shared = (f"database:={server.url}", f"visits:={visits}", "customers:=50", "web:=false")
        graphs = [start(*shared, f"namespace:=robot_{number}") for number in range(ROBOTS)]
        logs = "".join(readers.map(lambda graph: graph.communicate()[1], graphs))
        outcomes = Counter(outcome for _, outcome in ENDED.findall(logs))
        with closing(Store(server.url)) as store:
            orders, customers, faces = list(store.orders()), list(store.customers()), store.faces()
    names = Counter(customer.name for customer in customers)
    print(f"{outcomes.total()} visits, {outcomes['an']} called placed, {len(orders)} stored")
    print(f"{len({order.visit for order in orders})} visits have an order")
    print(f"{len({order.number for order in orders})} different pick-up numbers")
    print(f"{len(customers)} customers, with {len(faces)} faces and {len(names)} names")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("memory", "robots"):
        sys.exit(__doc__)
    {"memory": memory, "robots": robots}[sys.argv[1]](*map(int, sys.argv[2:]))
