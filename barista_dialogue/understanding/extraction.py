"""Takes counts, options of the whole order and standing wishes out of an utterance by rule.

Each reader is shown the sentence without them.
"""

import re
from collections.abc import Collection

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import ordering
from barista_dialogue.english.patterns import SOMEONE_ELSE, is_question
from barista_dialogue.english.reading import Cue, Reading
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import JOINTS
from barista_dialogue.understanding.counts import CountReader
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.units import Unit, matches
from barista_dialogue.understanding.wishes import is_scope, wishes_in

_IMPLIED = {Cue.EAT_IN: "in", Cue.TAKE_AWAY: "away"}
_REQUEST = re.compile(
    r"\b(can|could|may) (i|we|you|it|that)\b|\b(i (just )?want|id like|ill (have|take))\b"
    r"|\bwould you have an?\b"
    r"|^(\w+ )?(would|will) you (please |just )?(make|note|remember|put|keep|save|mind)\b"
)


class Extractor:
    def __init__(self, menu: Menu) -> None:
        self._menu, self._counts = menu, CountReader(menu)
        self._services = {
            service: Choice(group.name, value)
            for group in menu.groups.values()
            for value, aliases in group.values.items()
            for service, pattern in ordering.SERVICES.items()
            if any(pattern.fullmatch(" ".join(plain_words(name))) for name in (value, *aliases))
        }

    def extract(
        self, text: str, units: list[Unit], expects: Expects, ordered: Collection[str] = ()
    ) -> tuple[list[Unit], Reading]:
        """The units that are left, and a reading of what was taken out."""
        units = self._counts.fold(text, units)
        units, preferences = self._preferences(text, units)
        said = " ".join(plain_words(text))
        orders = any(u.mention and u.mention.items and u.mention.fit is Fit.EXACT for u in units)
        if (expects is Expects.NAME and not orders) or (
            is_question(text) and not _REQUEST.search(said)
        ):
            return units, Reading(preferences=preferences)
        units, chosen, note = self._order_options(text, units, ordered)
        return units, Reading(order_options=chosen, preferences=preferences, order_note=note)

    def implied(self, cues: Collection[Cue]) -> tuple[Choice, ...]:
        """The choice of eating in or taking away that a model finds between the lines."""
        found = [name for cue, name in _IMPLIED.items() if cue in cues]
        choice = self._services.get(found[0]) if len(found) == 1 else None
        return (choice,) if choice and self._menu.groups[choice.group].whole_order else ()

    def _order_options(
        self, text: str, units: list[Unit], ordered: Collection[str]
    ) -> tuple[list[Unit], tuple[Choice, ...], str]:
        """On a menu that has no such choice, "to go" becomes a note."""
        spans: dict[range, Choice | None] = {}
        for service, pattern in ordering.SERVICES.items():
            choice = self._services.get(service)
            if not self._services or (choice and self._menu.groups[choice.group].whole_order):
                spans |= dict.fromkeys(matches(pattern, units), choice)
        taken = {place for span in spans for place in span}
        for place, unit in enumerate(units):
            if place not in taken and (choice := self._of_whole_order(unit)):
                spans[range(place, place + 1)] = choice
        chosen, note, gone = list[Choice](), "", set[int]()
        for span in sorted(spans, key=lambda span: span.start):
            before = units[: span.start]
            if _is_unmeant(units, span, ordered):
                continue
            denial = next(matches(ordering.DENIES_SERVICE, before), None)
            gone |= {*span, *(denial or ())}
            if (choice := spans[span]) and not denial:
                chosen.append(choice)
            elif not denial:
                note = text[units[span.start].words[0].start : units[span[-1]].words[-1].end]
            elif choice in self._services.values():  # It is the other one, unless that is said.
                chosen[:0] = [other for other in self._services.values() if other != choice]
        left = (unit for place, unit in enumerate(units) if place not in gone)
        return (
            [part for unit in left for part in self._unless_service(unit)],
            tuple(dict.fromkeys(chosen)),
            note,
        )

    def _unless_service(self, unit: Unit) -> list[Unit]:
        """A service's name that was not taken for one is plain words: "take away the caramel"."""
        if unit.groups and all(self._menu.groups[group].whole_order for group in unit.groups):
            return [Unit([word]) for word in unit.words]
        return [unit]

    def _of_whole_order(self, unit: Unit) -> Choice | None:
        mention = unit.mention
        if not (mention and mention.options) or mention.items or mention.fit is not Fit.EXACT:
            return None
        choice = mention.options[0]
        service = any(pattern.search(unit.text) for pattern in ordering.SERVICES.values())
        whole = all(self._menu.groups[group].whole_order for group in unit.groups)
        return choice if whole and choice.value and not service else None

    def _preferences(self, text: str, units: list[Unit]) -> tuple[list[Unit], tuple[Choice, ...]]:
        cue = next(matches(ordering.ALWAYS, units), None)
        if cue is None or (is_question(text) and not _REQUEST.search(" ".join(plain_words(text)))):
            return units, ()
        if units[cue.start].text == "always" and not _is_of_having(units[cue.stop :]):
            return units, ()
        start, end = _stretch(units, cue)
        if SOMEONE_ELSE.search(" ".join(unit.text for unit in units[start:end])):
            return units, ()
        wishes = wishes_in(units[start:end], self._menu)
        return (units[:start] + units[end:], wishes) if wishes else (units, ())


def _is_unmeant(units: list[Unit], span: range, ordered: Collection[str]) -> bool:
    """True of the service in "next time I'll eat in", and in "take away one sugar"."""
    before, counted = units[: span.start], [u for u in units[span.stop :][:1] if u.counted]
    named = any(unit.mention and unit.mention.items for unit in before)
    had = any(name in ordered for u in counted if u.mention for name in u.mention.names)
    takes_off = had and units[span.start].words[0].text == "take"
    spoken_of = ordering.SERVICE_UNMEANT.search(" ".join(unit.text for unit in before))
    return bool(spoken_of or (takes_off and not named))


def _is_of_having(after: list[Unit]) -> bool:
    return not after or bool(after[0].mention) or after[0].text in ordering.HAVING


def _stretch(units: list[Unit], cue: range) -> tuple[int, int]:
    """The words round a cue that are about no item: none, in "a large latte from now on"."""
    items = [
        place
        for place, unit in enumerate(units)
        if unit.mention and unit.mention.items and unit.mention.fit is Fit.EXACT
        if not is_scope(units, place)
    ]
    before = max((place for place in items if place < cue.start), default=None)
    after = min((place for place in items if place >= cue.stop), default=None)
    joints = [place for place, unit in enumerate(units) if unit.text in JOINTS]
    starts = [0] if before is None else [place for place in joints if before < place < cue.start]
    ends = [len(units)] if after is None else [p for p in joints if cue.stop <= p < after]
    return (starts[-1], ends[0]) if starts and ends else (0, 0)
