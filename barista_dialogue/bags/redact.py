"""Rewrites a bag without one person."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any

from barista_dialogue.bags import names
from barista_dialogue.bags.definitions import PACKAGE, STRING, Channel
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.steps import VERSION, RecordedVisit
from barista_dialogue.bags.writer import BagWriter
from barista_dialogue.dialogue.placement import order_id
from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.domain.trial import DECOY
from barista_dialogue.files.codes import code_key
from barista_dialogue.files.text import writing
from barista_dialogue.memory.forgetting import forgotten_by
from barista_dialogue.memory.people import name_key

REDACTED = "Redacted"
_FACE_FIELDS = {"face": "id", "visitor": "face"}
_UNRECORDED = tuple(PACKAGE + name for name in ("Gallery", "Erased", "Snapshot", "Answer"))
"""Only another recorder keeps these. They hold ids or words, and no replay needs them."""
_MARGIN_SECONDS = 5.0
"""A face, a text or a camera's picture comes somewhat before a visit's first step."""


@dataclass
class _Traces:
    """Where a person is in a bag."""

    visits: set[str] = field(default_factory=set)
    spans: list[tuple[float, float]] = field(default_factory=list)
    customers: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    faces: set[str] = field(default_factory=set)
    others: set[str] = field(default_factory=set)
    """Everyone else's visits."""
    first_words: set[tuple[str, int]] = field(default_factory=set)
    """The steps, by visit and index, in which they spoke before the last customer's visit ended."""
    notes: dict[str, set[str]] = field(default_factory=dict)
    """By visit, the notes of their usual or last order that went to someone mistaken for them."""


def redact(recordings: Recordings, people: Sequence[str], out: Path) -> tuple[int, int]:
    """Each person is a code, an id or a full name. Returns the visits and messages removed."""
    if len(recordings.bags) > 1:
        raise BaristaError(f"there are {len(recordings.bags)} bags; redact one at a time")
    traces, removed = _find(recordings, people), 0
    words = {word for name in traces.names for word in names.name_words(name)}
    odd = {name.lower(): REDACTED for name in traces.names if names.is_odd(name)}
    # A word that is also in someone else's name goes only where it is part of this person's.
    shared = _words_of_others(recordings, traces)
    scrubber = _Scrubber(
        traces, words - shared, odd | dict.fromkeys(map(str.lower, traces.names), REDACTED)
    )
    try:
        with writing(out), closing(BagWriter(out)) as writer:
            for channel, time, data in recordings.bags[0].messages(lambda _: True):
                if (kept := scrubber.keep(channel, time / 1e9, data)) is None:
                    removed += 1
                else:
                    writer.write(channel, time, kept)
    except BaseException:
        shutil.rmtree(out, ignore_errors=True)
        raise
    return len(traces.visits), removed


def forgotten(recordings: Recordings, database: str | None) -> list[str]:
    """Everyone whose record was erased, in a visit or at any other time, as `redact` takes them."""
    people, served = [], set()
    for visit in recordings.visits():
        people += [visit.person] if visit.forgotten and visit.person else []
        given = (step.profile.id for step in visit.steps if step.profile and not visit.rebuilt)
        served |= {customer for customer in given if not customer.startswith((DECOY, REDACTED))}
    try:
        people += sorted(served & forgotten_by(database, served))
    except StorageError as error:
        if database:
            raise
        if served:
            recordings.warn(
                f"those who were forgotten outside a visit stay in the copy ({error}); "
                "name the robot's database with --database"
            )
    return list(dict.fromkeys(people))


def _choose(recordings: Recordings, people: Sequence[str], traces: _Traces) -> set[str]:
    """Note the visits that name these people, and give each one's `RecordedVisit.person`."""
    matches: dict[str, set[str]] = {who: set() for who in people}
    asked: dict[tuple[str, str], list[str]] = defaultdict(list)
    for who in people:
        for key in _keys(who, who, who):
            asked[key].append(who)
    for visit in recordings.visits():
        keys = _keys(visit.name, visit.person, visit.customer.id if visit.customer else "")
        for who in (who for key in keys for who in asked.get(key, ())):
            traces.visits.add(visit.id)
            traces.customers |= {visit.customer.id} if visit.customer else set()
            matches[who].add(visit.person)
        for profile in (step.profile for step in visit.steps):
            if profile and profile.id in matches:  # They may be here only as a look-alike's name.
                traces.customers.add(profile.id)
                traces.names.add(profile.name)
                matches[profile.id].add("")
    for who, found in matches.items():
        if not found:
            raise BaristaError(f"no visit has the participant code, customer id or name {who!r}")
        if len(known := sorted(found - {""})) > 1 and who not in traces.customers:
            raise BaristaError(f"several have the name {who!r}; give any of {', '.join(known)}")
    return set().union(*matches.values()) - {""}


def _find(recordings: Recordings, people: Sequence[str]) -> _Traces:
    """A code or a customer's id covers all of that person's visits, named or not."""
    chosen = _choose(recordings, people, traces := _Traces())
    before: dict[str, RecordedVisit] = {}
    for visit in recordings.visits():
        changed = {step.earlier.id for step in visit.steps if step.earlier}  # at the till
        theirs_changed = changed and not changed.isdisjoint(map(order_id, traces.visits))
        if visit.id in traces.visits or visit.person in chosen or theirs_changed:
            _note(traces, visit)
            if visit.id in before:
                _note_first_words(traces, before[visit.id], visit)
        else:
            traces.others.add(visit.id)
            before = {visit.steps[-1].successor: visit}
            given = (step.profile for step in visit.steps if step.profile)
            if theirs := [profile for profile in given if profile.id in traces.customers]:
                lines = (line for one in theirs for line in (*one.usual, *one.last_order))
                traces.notes[visit.id] = {line.note.lower() for line in lines if line.note}
    return traces


def _keys(name: str | None, code: str, customer: str) -> Iterator[tuple[str, str]]:
    if name is not None:
        yield "name", name_key(name)
    if code:
        yield "code", code_key(code)
    if customer:
        yield "id", customer


def _note(traces: _Traces, visit: RecordedVisit) -> None:
    traces.visits.add(visit.id)
    first, last = visit.steps[0], visit.steps[-1]
    traces.spans.append((first.time - _MARGIN_SECONDS, last.time + _MARGIN_SECONDS))
    mistaken = {
        s.profile.name for s in visit.steps if s.profile and s.profile.id not in traces.customers
    }
    traces.names |= set(names.names_in(visit)) - mistaken
    traces.faces |= {step.face for step in visit.steps if step.face}


def _note_first_words(traces: _Traces, earlier: RecordedVisit, visit: RecordedVisit) -> None:
    said = next((step.text for step in visit.steps if step.kind == "heard"), None)
    starts = (step for step in reversed(earlier.steps) if (step.kind, step.text) == ("heard", said))
    if first := next(starts, None):
        traces.spans.append((first.time - _MARGIN_SECONDS, earlier.steps[-1].time))
        traces.first_words |= {
            (earlier.id, step.index)
            for step in earlier.steps
            if step.index >= first.index and step.kind in ("heard", "interpreted")
        }


def _unspoken(content: dict[str, Any]) -> Any:
    """The step, as it would be had the last customer just left."""
    kept = ("index", "time", "waited", "requests", "stored", "over")
    kind = "left" if content.get("over") else "time"
    return {"kind": kind, **{key: content[key] for key in kept if key in content}}


def _words_of_others(recordings: Recordings, traces: _Traces) -> set[str]:
    return {
        word
        for visit in recordings.visits()
        if visit.id in traces.others
        for name in set(names.names_in(visit)) - traces.names
        for word in names.name_words(name)
    }


@dataclass
class _Scrubber:
    traces: _Traces
    words: set[str]
    literals: dict[str, str]
    _notes: dict[str, str] = field(default_factory=dict)
    """More literals, for the visit of the message at hand."""

    def keep(self, channel: Channel, time: float, data: bytes) -> bytes | None:
        """The message as it may stay. One of ours that cannot be read cannot be vouched for."""
        theirs = any(start <= time <= end for start, end in self.traces.spans)
        if channel.role == "setup":
            return data
        if not channel.role and channel.type != STRING:
            return None if theirs or channel.type in _UNRECORDED else data
        try:
            message = channel.decode(data)
            content = json.loads(message.content) if channel.role == "step" else None
        except Exception:  # noqa: BLE001 (a foreign layout surfaces as almost any error)
            return None
        visit = getattr(message, "visit", "")
        face = (
            getattr(message, _FACE_FIELDS[channel.role]) if channel.role in _FACE_FIELDS else None
        )
        if visit in self.traces.visits or face in self.traces.faces:
            return None
        unknown_version = not 1 <= getattr(message, "version", VERSION) <= VERSION
        if unknown_version or (theirs and visit not in self.traces.others):
            return None
        self._notes = dict.fromkeys(self.traces.notes.get(visit, ()), REDACTED)
        if content is None:
            self._empty_profile(message)
            self._scrub(message)
        else:
            if (visit, content.get("index")) in self.traces.first_words:
                content = _unspoken(content)
            content = names.rewrite(content, self._text)
            for key in ("face", "customer"):
                if content.get(key) in self.traces.faces | self.traces.customers:
                    content[key] = REDACTED
            if (content.get("profile") or {}).get("id") in self.traces.customers:
                content["profile"]["id"] = REDACTED
                content["profile"].pop("preferences", None)
                if order := content["profile"].get("open_order"):
                    content["profile"]["open_order"] = names.rewrite(order, lambda _: "")
            message.content = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return channel.encode(message)

    def _empty_profile(self, message: Any) -> None:
        """Whoever was mistaken for the person was given their notes, alert and wishes too."""
        if hasattr(message, "open_order") and message.customer_id in self.traces.customers:
            message.open_order.alert, message.preferences = "", []
            for line in message.open_order.lines:
                line.note = ""

    def _scrub(self, message: Any) -> None:
        if hasattr(message, "slots"):  # An act's values, unlike an option's, may be anyone's words.
            message.values = list(map(self._text, message.values))
        for name, value in vars(message).items():
            if (
                name in ("face", "customer_id")
                and value in self.traces.faces | self.traces.customers
            ):
                setattr(message, name, REDACTED)
            elif isinstance(value, str):
                changed = names.rewrite(
                    {name: value}, self._text, is_text=name in ("data", "value")
                )
                setattr(message, name, changed[name])
            else:
                for part in filter(is_dataclass, value if isinstance(value, list) else [value]):
                    self._scrub(part)

    def _text(self, text: str) -> str:
        text = names.replace_literally(text, self.literals | self._notes)
        return names.replace_words(text, lambda word, _: REDACTED if word in self.words else None)
