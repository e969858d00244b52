"""Simulated customers through the live graph, for a long time or on several robots.

python benchmarks/long_run.py memory [VISITS]    each node's memory as the visits go by
python benchmarks/long_run.py senses [VISITS] --data DATA --menu picovoice.yaml
                                                 the same, seen and heard in real time
python benchmarks/long_run.py robots [VISITS]    four robots on one throwaway PostgreSQL
python benchmarks/long_run.py robots --stalls 60 the same, starved for a minute

DATA holds the folders faces, picovoice-coffee and bystanders.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil

from barista_dialogue import msg
from barista_dialogue.memory.store import Store

HERE = Path(__file__).parent
sys.path += [str(HERE.parent / "test" / "support"), str(HERE / "hearing")]
os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_DOMAIN_ID": "101"}

UP = [sys.executable, "-m", "barista_dialogue.cli", "up", "--simulate", "pause:=0", "absence:=0"]
ENDED = re.compile(r"visit (\d+) ended with (an|no) order")
ROBOTS = 4
STALL_SECONDS = (1, 3, 6, 12, 25)
"""The longest outlasts the 20 s after which DDS forgets a silent process."""


def start(*arguments):
    return subprocess.Popen(
        [*UP, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def by_node(graph, measure):
    return ", ".join(f"{node.cmdline()[3]} {measure(node):.1f}" for node in graph.children())


def note_progress(graph, visit, visits):
    """The nodes' memory at five points of the run, and their CPU time at its end."""
    if visit in {visits * tenth // 10 for tenth in (1, 2, 5, 8, 10)}:
        sizes = by_node(graph, lambda node: node.memory_info().rss / 1e6)
        print(f"MB after {visit:,} visits: {sizes}", flush=True)
    if visit == visits:
        print(f"CPU seconds: {by_node(graph, lambda node: sum(node.cpu_times()[:2]))}")


def memory(options, folder):
    """The screens and the recorder run too."""
    began, visits = time.monotonic(), options.visits or 10_000
    graph = start("customers:=200", f"record:={folder}/bag", "namespace:=long_run")
    for line in graph.stderr:
        if (ended := ENDED.search(line)) and int(ended[1]) <= visits:
            note_progress(psutil.Process(graph.pid), int(ended[1]), visits)
            if int(ended[1]) == visits:
                graph.terminate()
    print(f"status {graph.wait()} after {time.monotonic() - began:.0f} s")


def senses(options, folder):
    """With the camera, the listener, the screens and the recorder."""
    from crowd import Crowd
    from portraits import Film, face_models
    from sounds import Sounds
    from stage import staged

    visits, sounds = options.visits or 150, Sounds(options.data, options.menu)
    film, database, outcomes = Film(folder / "day.y4m"), folder / "cafe.db", Counter()
    camera = ("input:=camera", f"camera:={folder}/day.y4m", f"face_models:={face_models()}")
    rest = (f"menu:={options.menu}", f"database:={database}", f"record:={folder}/bag", "web:=true")
    with staged(sounds.room(options.room, 60), *camera, *rest) as stage:
        crowd, graph = Crowd(stage, film, sounds), stage.processes[0]
        for visit in range(1, visits + 1):
            outcomes.update(crowd.visit())
            note_progress(graph, visit, visits)
        restarted = sum(not process.is_running() for process in stage.processes)
    print(f"{visits:,} visits in {stage.seconds / 60:.1f} min, and {restarted} nodes restarted")
    print(", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items()))
    with closing(Store(database)) as store:
        orders, customers = list(store.orders()), list(store.customers())
    statuses = dict(Counter(order.status.value for order in orders))
    print(f"stored: {statuses}, in {len({order.visit for order in orders})} visits")
    print(f"{len(customers)} customers")


def robots(options, _):
    """One seed gives all the same crowd, so a newcomer may enrol on several robots at once."""
    from postgres import Postgres
    from robot import Robot

    visits, names = options.visits or 250, [f"robot_{number}" for number in range(ROBOTS)]
    with Postgres() as server, ThreadPoolExecutor(ROBOTS + 1) as threads:
        shared = (f"database:={server.url}", f"visits:={visits}", "customers:=50", "web:=false")
        watcher, placed = Robot("watcher"), set()
        for name in names:
            watcher.node.create_subscription(
                msg.Reply, f"/{name}/reply", lambda one: one.placed and placed.add(one.visit), 1000
            )
        graphs = [start(*shared, f"namespace:={name}") for name in names]
        logs = [threads.submit(graph.communicate) for graph in graphs]
        stalls = threads.submit(stall, graphs, options.stalls, placed)
        while not all(log.done() for log in logs):
            watcher.spin()
        outcomes = Counter(one for log in logs for _, one in ENDED.findall(log.result()[1]))
        with closing(Store(server.url)) as store:
            orders, customers, faces = list(store.orders()), list(store.customers()), store.faces()
    stored, names = {order.visit for order in orders}, {customer.name for customer in customers}
    print(f"{stalls.result()} stalls; {outcomes.total()} visits, {outcomes['an']} with an order")
    print(f"{len(placed)} called placed, of which {len(placed - stored)} are not stored")
    print(f"{len(orders)} orders stored, in {len(stored)} visits")
    print(f"{len({order.number for order in orders})} different pick-up numbers")
    print(f"{len(customers)} customers, with {len(faces)} faces and {len(names)} names")


def stall(graphs, seconds, placed):
    """Once orders flow, stop the robots' nodes again and again, as a starved computer does."""
    while seconds and len(placed) < 10 * ROBOTS and all(one.poll() is None for one in graphs):
        time.sleep(0.1)
    end = time.monotonic() + seconds

    def starve(node, seed):
        chance, stalls = random.Random(seed), 0
        with suppress(psutil.NoSuchProcess):
            while time.monotonic() < end:
                node.suspend()
                time.sleep(chance.choice(STALL_SECONDS))
                node.resume()
                stalls += 1
                time.sleep(0.03)
        return stalls

    nodes = [node for graph in graphs for node in psutil.Process(graph.pid).children()]
    nodes = [node for node in nodes if "customers" not in node.cmdline()]
    with ThreadPoolExecutor(len(nodes) + 1) as threads:
        return sum(threads.map(starve, nodes, range(len(nodes))))


def main():
    runs = {run.__name__: run for run in (memory, senses, robots)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", choices=runs)
    parser.add_argument("visits", nargs="?", type=int, help="for robots: at each of them")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--menu", help="the menu of Picovoice's slots")
    parser.add_argument("--room", default="clean", help="clean, or such as babble:18 or kitchen:12")
    parser.add_argument("--stalls", type=int, default=0, metavar="SECONDS", help="for robots")
    options = parser.parse_args()
    if options.run == "senses" and not (options.data and options.menu):
        parser.error("senses needs --data and --menu")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder  # The screens keep files there.
        runs[options.run](options, Path(folder))


if __name__ == "__main__":
    main()
