"""The conversations that turns are timed on, and a counter that times them."""

from pathlib import Path

from measuring import timed

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation
from barista_dialogue.research.corpus.order_cases import read_cases

FOLDER = Path(__file__).parents[1] / "hard_orders"
SMALL_MENU, LARGE_MENU = FOLDER / "corner.yaml", FOLDER / "emporium.yaml"


def read_visits(menu, quick):
    """Each visit's sentences, and whether each is new. A repeated one is said but never timed."""
    visits, heard = [], set()
    for case in read_cases(FOLDER / "dev.jsonl"):
        if case.menu == menu and not case.usual:
            visits.append([])
            for text in case.turns:
                visits[-1].append((text, text not in heard))
                heard.add(text)
    return visits[:3] if quick else visits


def new_sentences(visits):
    return [text for visit in visits for text, new in visit if new]


class TimedCounter(Counter):
    def __init__(self, menu, device="cpu"):
        super().__init__(build_conversation("hybrid", menu, device=device), Store("sqlite://"))

    def play(self, visits, **clock):
        times = []
        for visit in visits:
            self.arrive()
            for text, new in visit:
                seconds = timed(self.hear, text, **clock)
                times += [seconds] if new else []
        return times
