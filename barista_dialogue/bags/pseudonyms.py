"""Replaces names and face ids throughout the visits, transcripts included."""

import re
from dataclasses import replace
from itertools import permutations

from barista_dialogue.bags import names
from barista_dialogue.bags.passing_names import PassingNames
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import ReplayedVisit
from barista_dialogue.bags.steps import RecordedVisit, Step
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.trial import DECOY
from barista_dialogue.english.text import fold, plain_words
from barista_dialogue.files.paths import config_file

WITHHELD = "[withheld: it may be a name]"
UNKNOWN = "[name]"
_LONG_ID = 4
"""A shorter face id, such as 2, would be mistaken in a text for a quantity."""
_NOT_SPOKEN = re.compile(r"#.*|\w+:(?=\s)")
"""The comments and keys of a café's file."""
_NOT_ON_SALE = re.compile(r"#.*|\w+:(?= +[^\s{\[])")
"""A menu's comments and settings. Its other keys are names of things."""
_BEFORE_A_SENTENCE = tuple(".?!")


class Pseudonyms:
    """Reads the recordings once to learn every name. People are numbered as they appear."""

    def __init__(self, recordings: Recordings) -> None:
        self._people: dict[tuple[str, ...] | str, str] = {}
        self._words: dict[str, str] = {}
        self._pairs: dict[tuple[str, ...], str] = {}
        """Any two words of one name."""
        self._ordinary: set[str] = set()
        """The robot's own words, such as the may of "May I remember you?"."""
        self._menu = {"person", "face"}  # Pseudonyms are no names either.
        self._literals: dict[str, str] = {}
        self._faces: dict[str, str] = {}
        self._customers: dict[str, str] = {}
        wording = [config_file("phrasebook.yaml").read_text(encoding="utf-8")]
        for visit in recordings.visits():
            self._learn(visit)
        for setup in recordings.setups.values():
            parts = (setup, *(setup.conditions or {}).values())
            wording += [text for part in parts for text in part.files.values()]
            for part in parts:
                self._menu.update(plain_words(_NOT_ON_SALE.sub(" ", part.files.get("menu", ""))))
        for text in set(wording):
            self._ordinary.update(plain_words(_NOT_SPOKEN.sub(" ", text)))
        self._ordinary |= self._menu
        self._passing = PassingNames(self._menu, self._ordinary)

    def _learn(self, visit: RecordedVisit) -> None:
        for name in names.names_in(visit):
            person = self._people.setdefault(_key(name), f"Person{len(self._people) + 1}")
            if names.is_odd(name):
                self._literals |= dict.fromkeys([name.lower(), name.lower().split()[0]], person)
            for word in names.name_words(name):
                self._words.setdefault(word, person)
            for pair in permutations(names.name_words(name), 2):
                self._pairs.setdefault(pair, person)
        for step in visit.steps:
            for line in step.order:
                chosen = (value for group in line.options for value in line.values(group))
                self._menu.update(plain_words(" ".join((line.item, *line.options, *chosen))))
            if step.face and step.face not in self._faces:
                self._faces[step.face] = f"face{len(self._faces) + 1}"
            if step.profile:
                kind = DECOY if step.profile.id.startswith(DECOY) else "customer"
                self._customers.setdefault(step.profile.id, f"{kind}{len(self._customers) + 1}")

    def text(self, text: str, visit: RecordedVisit, guess: bool = True) -> str:
        """Without `guess`, only the names that the robot was given go."""
        own = {
            word: self._people[_key(name)]
            for name in reversed(names.names_in(visit))
            for word in names.name_words(name)
        }
        seen = (step.face for step in visit.steps if step.face and len(step.face) >= _LONG_ID)
        literals = self._literals | {face.lower(): self._faces[face] for face in seen}
        text = names.replace_literally(text, literals)
        words = [".", *names.bare_words(text), "."]

        def stand_in(word: str, place: int) -> str | None:
            """An ordinary word is a name beside the rest of one, or with a capital of its own."""
            before, written, after = words[place : place + 3]
            capital = written.istitle() and not before.endswith(_BEFORE_A_SENTENCE)
            likely = word == fold(written) and self._passing.is_name(word, fold(before), capital)
            if word not in self._words:
                return UNKNOWN if likely and guess else None
            whole = self._pairs.get((fold(before), word)) or self._pairs.get((word, fold(after)))
            is_name = capital or likely or word not in self._ordinary
            return own.get(word) or whole or (self._words[word] if is_name else None)

        return names.replace_words(text, stand_in)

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
                withheld = (
                    expects == Expects.NAME and self.text(step.text, visit, False) == step.text
                )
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
