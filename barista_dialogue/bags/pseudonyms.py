"""Replaces names and face ids throughout the visits, transcripts included."""

from dataclasses import replace

from barista_dialogue.bags import names
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import ReplayedVisit
from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.trial import DECOY
from barista_dialogue.english.text import plain_words
from barista_dialogue.files.paths import config_file

WITHHELD = "[withheld: it may be a name]"
_LONG_ID = 4
"""A shorter face id, such as 2, would be mistaken in a text for a quantity."""


class Pseudonyms:
    """Reads the recordings once to learn every name. People are numbered as they appear."""

    def __init__(self, recordings: Recordings) -> None:
        self._people: dict[tuple[str, ...] | str, str] = {}
        self._words: dict[str, str] = {}
        self._literals: dict[str, str] = {}
        self._faces: dict[str, str] = {}
        self._customers: dict[str, str] = {}
        wording = [config_file("phrasebook.yaml").read_text(encoding="utf-8")]
        for visit in recordings.visits():
            self._learn(visit)
        wording += [text for setup in recordings.setups.values() for text in setup.files.values()]
        lines = (line for text in set(wording) for line in text.splitlines())
        self._ordinary = {word for line in lines for word in plain_words(line.partition("#")[0])}
        """The robot's own words. In "May I remember you?", May is a name only in May's visits."""

    def _learn(self, visit: RecordedVisit) -> None:
        for name in names.names_in(visit):
            person = self._people.setdefault(_key(name), f"Person{len(self._people) + 1}")
            if names.is_odd(name):
                self._literals |= dict.fromkeys([name.lower(), name.lower().split()[0]], person)
            for word in names.name_words(name):
                self._words.setdefault(word, person)
        for step in visit.steps:
            if step.face and step.face not in self._faces:
                self._faces[step.face] = f"face{len(self._faces) + 1}"
            if step.profile:
                kind = DECOY if step.profile.id.startswith(DECOY) else "customer"
                self._customers.setdefault(step.profile.id, f"{kind}{len(self._customers) + 1}")

    def text(self, text: str, visit: RecordedVisit) -> str:
        own = {
            word: self._people[_key(name)]
            for name in reversed(names.names_in(visit))
            for word in names.name_words(name)
        }

        def stand_in(word: str) -> str | None:
            return own.get(word) or (None if word in self._ordinary else self._words.get(word))

        seen = (step.face for step in visit.steps if step.face and len(step.face) >= _LONG_ID)
        literals = self._literals | {face.lower(): self._faces[face] for face in seen}
        return names.replace_words(names.replace_literally(text, literals), stand_in)

    def visit(self, visit: RecordedVisit) -> RecordedVisit:
        steps, expects, withheld = [], "", False
        for step in visit.steps:
            data = names.rewrite(step.model_dump(mode="json"), lambda text: self.text(text, visit))
            new = Step.model_validate(data)
            new.face = step.face and self._faces[step.face]
            if new.profile:
                new.profile = replace(new.profile, id=self._customers[new.profile.id])
            new.customer = self._customers.get(step.customer, "")
            if step.kind == "heard":  # A name that the robot could not make out is on no list.
                withheld = expects == Expects.NAME and new.text == step.text
                new.text = WITHHELD if withheld else new.text
            if withheld:
                new.interpretation, new.understood = None, ()
            expects = step.replies[-1].expects if step.replies else expects
            steps.append(new)
        return RecordedVisit(visit.id, visit.run, steps, visit.rebuilt)

    def replay(self, replayed: ReplayedVisit, shown: RecordedVisit) -> ReplayedVisit:
        """`shown` is the recorded visit, already pseudonymised."""
        visit, turns, hidden = replayed.recorded, [], False
        for turn, recorded in zip(replayed.turns, shown.turns, strict=False):
            # Another model may make out a name that the recorded one could not.
            hidden |= recorded.heard == WITHHELD
            reply = WITHHELD if hidden and turn.changed else self.text(turn.reply, visit)
            turns.append(replace(turn, recorded=recorded, reply=reply))
        lines = replayed.placed.order
        order = tuple(replace(line, note=self.text(line.note, visit)) for line in lines)
        placed = replayed.placed.model_copy(update={"order": order})
        return replace(replayed, recorded=shown, turns=turns, placed=placed)


def _key(name: str) -> tuple[str, ...] | str:
    return name.lower() if names.is_odd(name) else plain_words(name)
