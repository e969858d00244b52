"""Scores a model on requests for advice, questions about diet and refusals.

    python benchmarks/advice.py benchmarks/advice/test.jsonl benchmarks/advice/diner.yaml [MODEL]

A case has `turns` and says what must hold after the last: a phrasebook entry that the reply `says`
(or the start of one), the names `among` which it advises, the `order` and whether it calls the
`staff`. Without `order` nothing may be ordered, and without `staff` nobody called.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Move
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Line
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation


def cases(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def failures(file: Path, menu: Path, model: str) -> Iterator[str]:
    counter = Counter(build_conversation(model, menu, device="cpu"), Store("sqlite://"))
    for case in cases(file):
        counter.arrive()
        reply = [counter.hear(text) for text in case["turns"]][-1]
        visit = counter.conversation.visit
        assert reply is not None and visit is not None
        advised = {name for act in reply.acts if act.move is Move.ADVISE for name in act.choices}
        order = [_brief(line, visit.menu) for line in visit.order]
        if not (
            any(act.key.startswith(case.get("says", "")) for act in reply.acts)
            and advised <= set(case.get("among", ()))
            and bool(advised) == ("among" in case)
            and order == case.get("order", [])
            and bool(counter.staff_call) == case.get("staff", False)
        ):
            yield f"{' | '.join(case['turns'])}\n    {reply.text} {order}"


def _brief(line: Line, menu: Menu) -> str:
    groups = menu.groups_of(line.item)
    values = [v for group in groups for v in line.values(group.name) if v != group.default]
    return " ".join([str(line.quantity), line.item, *values, *[f"({line.note})"] * bool(line.note)])


def main(file: str, menu: str, model: str = "hybrid") -> None:
    wrong, total = list(failures(Path(file), Path(menu), model)), len(cases(Path(file)))
    print(*wrong, f"{model}: {total - len(wrong)} of {total} right", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
