"""The visits in some bags, one at a time."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from barista_dialogue.bags.bag import Bag, find_bags
from barista_dialogue.bags.decoding import decoded
from barista_dialogue.bags.setup import Setup
from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.touch import Lead
from barista_dialogue.models.registry import build_conversation

_LISTED_TOPICS = 5


class Recordings:
    """Whatever cannot be read is passed over, with one warning for each cause."""

    def __init__(self, paths: Sequence[Path], warn: Callable[[str], None]) -> None:
        self.warnings: list[str] = []
        self.setups: dict[str, Setup] = {}
        self.stand_in: Callable[[], Conversation] = lambda: build_conversation("rules")
        """Makes the conversation with which a bag without steps is gone through."""
        self._show, self._searched = warn, False
        self.bags = find_bags(paths, self.warn)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)
            self._show(text)

    def setup(self, run: str) -> Setup | None:
        # Topics keep no order among them, so a setup may come after its steps.
        if run and run not in self.setups and not self._searched:
            self._searched = True
            for bag in self.bags:
                for _, _, found in decoded(bag, lambda one: one.role == "setup", _content):
                    self.setups[found[0]] = found[2]
        return self.setups.get(run)

    def visits(self) -> Iterator[RecordedVisit]:
        """In the order in which they ended. One that two bags hold comes once."""
        seen: set[str] = set()
        found = False
        for visit in self._assembled():
            if visit.id in seen:
                continue
            if len(self.bags) > 1:
                seen.add(visit.id)
            visit.steps = sorted({s.index: s for s in visit.steps}.values(), key=lambda s: s.index)
            if visit.intact_steps < len(visit.steps):
                self.warn("some visits lack steps, and can be replayed only up to the first gap")
            if visit.forgotten:
                self.warn(
                    "someone had the robot forget them, and is still in the recording; "
                    "`barista bag redact --forgotten` takes them out"
                )
            found = True
            yield visit
        if not found:
            raise BaristaError("no visit could be read")

    def _assembled(self) -> Iterator[RecordedVisit]:
        # A run has one visit at a time at the robot, and beside it one at the till.
        under_way: dict[tuple[str, bool], RecordedVisit] = {}
        for bag in self.bags:
            has_steps = False
            for _, _, found in decoded(bag, lambda one: one.role in ("step", "setup"), _content):
                run, visit_id, content = found
                if isinstance(content, Setup):
                    self.setups[run] = content
                    continue
                has_steps = True
                place = (run, content.lead is Lead.TILL)
                if place in under_way and under_way[place].id != visit_id:
                    yield under_way.pop(place)
                under_way.setdefault(place, RecordedVisit(visit_id, run)).steps.append(content)
                if content.over:
                    yield under_way.pop(place)
            if not has_steps:
                yield from self._rebuilt(bag)
        yield from under_way.values()

    def _rebuilt(self, bag: Bag) -> Iterator[RecordedVisit]:
        from barista_dialogue.bags.rebuild import rebuild  # SQLAlchemy is slow to import

        empty = True
        for visit in rebuild(bag, self.stand_in):
            empty = False
            self.warn(
                f"{bag.path} has no readable `step` topic, so its visits are rebuilt from faces "
                "and texts, with an empty memory"
            )
            yield visit
        if empty and bag.has_our_topics:
            self.warn(f"{bag.path} holds no visit")
        elif empty and bag.channels:
            topics = sorted({channel.topic for channel in bag.channels})
            listed = ", ".join(topics[:_LISTED_TOPICS]) + ", ..." * (len(topics) > _LISTED_TOPICS)
            self.warn(f"{bag.path} has none of barista_dialogue's topics, only {listed}")


def _content(role: str, message: Any) -> tuple[str, str, Any]:
    if role == "setup":
        return message.run, "", Setup.model_validate_json(message.content)
    return message.run, message.visit, Step.model_validate_json(message.content)
