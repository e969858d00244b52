"""Takes counts, options of the whole order and standing wishes out of an utterance by rule.

Neither reader has labels for these, so each is shown the sentence without them.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english import ordering
from barista_dialogue.english.patterns import SOMEONE_ELSE, is_question
from barista_dialogue.english.reading import Cue, Reading
from barista_dialogue.english.text import PUNCTUATION, plain_words
from barista_dialogue.english.words import number, word_set
from barista_dialogue.understanding.clauses import Unit
from barista_dialogue.understanding.matcher import Fit, Mention

_JOINTS = PUNCTUATION | word_set("and but so")
_NOT_NUMBERS = word_set("to too for free won ate")
_TAKES_OFF = word_set("off out away remove drop lose skip cancel scrap ditch minus")
_IMPLIED = {Cue.EAT_IN: "in", Cue.TAKE_AWAY: "away"}
_REQUEST = re.compile(r"\b(can|could|may) (i|we|you|it|that)\b")


class Extractor:
    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._services = {
            service: Choice(group.name, value)
            for group in menu.groups.values()
            for value, aliases in group.values.items()
            for service, pattern in ordering.SERVICES.items()
            if any(pattern.fullmatch(" ".join(plain_words(name))) for name in (value, *aliases))
        }

    def extract(self, text: str, units: list[Unit], expects: Expects) -> tuple[list[Unit], Reading]:
        """The units that are left, and a reading of what was taken out."""
        units = self._counted(text, self._stepped(units))
        units, preferences = self._preferences(text, units)
        said = " ".join(plain_words(text))
        if expects is Expects.NAME or (is_question(text) and not _REQUEST.search(said)):
            return units, Reading(preferences=preferences)
        units, chosen, note = self._order_options(text, units)
        return units, Reading(order_options=chosen, preferences=preferences, order_note=note)

    def implied(self, cues: Collection[Cue]) -> tuple[Choice, ...]:
        """The choice of eating in or taking away that a model finds between the lines."""
        found = [name for cue, name in _IMPLIED.items() if cue in cues]
        choice = self._services.get(found[0]) if len(found) == 1 else None
        return (choice,) if choice and self._menu.groups[choice.group].whole_order else ()

    def _counted(self, text: str, units: list[Unit]) -> list[Unit]:
        """With "three pumps of vanilla" as one unit, whose option has the count."""
        kept: list[Unit] = []
        place, measured = 0, False
        while place < len(units):
            found = self._count_at(units, place, measured) or self._recount_at(units, place)
            found = found or self._count_alone(units, place, kept)
            if found is None:
                kept.append(self._one_more(units[place]))
                place += 1
                continue
            end, option, options = found
            assert option.mention is not None
            if not any(self._menu.groups[choice.group].counted for choice in options):
                plain = options[0].count == 1 or options[0].more
                words = text[units[place].words[0].start : units[end - 1].words[-1].end]
                option.note, options = "" if plain else words, option.mention.options
            option.mention = replace(option.mention, items=(), options=options, fit=Fit.EXACT)
            option.counted = True
            kept.append(option)
            place, measured = end, True
        return kept

    def _count_at(
        self, units: list[Unit], start: int, measured: bool
    ) -> tuple[int, Unit, tuple[Choice, ...]] | None:
        """Where a count that starts here ends, its option's unit, and the counted readings."""
        first = units[start]
        if (count := self._number_at(units, start)) is None:
            return None
        rest = units[start + 1 : start + 7]
        direction = int(first.text in ordering.ONE_MORE or first.text == "second")
        texts = [unit.text for unit in rest]
        at = int((first.text, *texts[:1]) in (("couple", "of"), ("pair", "of"), ("double", "the")))
        if ordering.OF_THOSE.match(" ".join(texts)) and not _TAKES_OFF.isdisjoint(
            unit.text for unit in units[max(start - 1, 0) : start + 5]
        ):
            direction, at = -1, 2
        elif texts[at : at + 1] and texts[at] in ordering.DIRECTIONS:
            direction, at = ordering.DIRECTIONS[texts[at]], at + 1
        measure = texts[at].removesuffix("s") if texts[at:] else ""
        has_measure = measure in ordering.MEASURES or self._measured_in(measure) is not None
        of = has_measure and texts[at + 1 : at + 2] == ["of"]
        skip = 2 if of else int(measured and texts[at : at + 1] == ["of"])
        skip += bool(skip) and texts[at + skip : at + skip + 1] == ["the"]
        if has_measure and not of and not rest[at].mention:  # "two spoons sugar"
            skip = 1
        option = rest[at + skip] if rest[at + skip :] else None
        if has_measure and not of and (group := self._measured_in(measure)):
            after = rest[at + 1] if rest[at + 1 :] else None
            if after and group.name in after.groups:
                option, skip = after, 1
            else:  # "make it two pumps"
                skip = 0
                option = replace(
                    rest[at], mention=Mention(0, 0, (), (Choice(group.name),), Fit.EXACT)
                )
        if option is None or not option.mention or not option.mention.options:
            return None
        end = start + 2 + at + skip
        after_with = start > 0 and units[start - 1].text == "with" and count > 1
        marked = bool(skip or direction or has_measure or after_with or first.text == "double")
        if not self._is_count(option, units[end:], count, marked):
            return None
        return end, option, tuple(self._with_count(option, count, direction))

    def _recount_at(
        self, units: list[Unit], start: int
    ) -> tuple[int, Unit, tuple[Choice, ...]] | None:
        """The same for a count that follows its option: "the caramel down to one"."""
        option, rest = units[start], units[start + 1 : start + 6]
        if not (option.mention and any(self._menu.groups[name].counted for name in option.groups)):
            return None
        found = ordering.RECOUNT.match(" ".join(unit.text for unit in rest))
        if not found or found["count"] in {*_NOT_NUMBERS, "a", "an", "another"}:
            return None
        if not found["to"] and [unit.text for unit in units[:start][-2:]] != ["make", "the"]:
            return None
        end, count = start + 1 + len(found[0].split()), number([found["count"]])
        after = units[end : end + 1]
        if after and after[0].text.removesuffix("s") in ordering.MEASURES:
            end += 1
        elif after and (after[0].mention or after[0].text == "of"):
            return None
        whole = replace(option, words=[word for unit in units[start:end] for word in unit.words])
        return (end, whole, tuple(self._with_count(option, count, 0))) if count else None

    def _count_alone(
        self, units: list[Unit], start: int, earlier: list[Unit]
    ) -> tuple[int, Unit, tuple[Choice, ...]] | None:
        """The same for the last word of "a tea with one sugar and a coffee with two"."""
        last = next((unit for unit in reversed(earlier) if unit.counted), None)
        ends = all(unit.text in _JOINTS or unit.text == "please" for unit in units[start + 1 :][:1])
        if not (last and ends and earlier[-1].text == "with" and units[start].text != "a"):
            return None
        option, count = replace(last, words=units[start].words), self._number_at(units, start)
        return (start + 1, option, tuple(self._with_count(last, count, 0))) if count else None

    def _number_at(self, units: list[Unit], start: int) -> int | None:
        """ "Too" is one only before a counted plural, and "double" before another counted word."""
        first, before = units[start], units[start - 1].text if start else ""
        after = next((unit for unit in units[start + 1 : start + 3] if unit.text != "the"), None)
        second = (before, first.text) == ("a", "second")
        if not second and first.text != "double" and first.text not in _NOT_NUMBERS:
            return None if first.mention else number([first.text])
        if not (after and after.mention and after.mention.fit is Fit.EXACT):
            return None
        if not any(self._menu.groups[name].counted for name in after.groups - first.groups):
            return None
        if first.text == "double":
            return None if after.mention.names_group else 2
        if second:
            return 1
        return number([first.text]) if after.mention.plural and before in ("with", "and") else None

    def _is_count(self, option: Unit, after: list[Unit], count: int, marked: bool) -> bool:
        """False of "two vanilla lattes", and of "one vanilla and one caramel" as cups."""
        assert option.mention is not None
        run = next((unit for unit in after if not unit.mention or unit.mention.items), None)
        if (run and run.mention) or option.mention.fit is Fit.SOUND_ALIKE:
            return False
        groups = [self._menu.groups[name] for name in option.groups]
        counted = [group for group in groups if group.counted]
        if option.mention.items and not (marked and counted):
            return False
        if not counted:
            sizes = any(group.required or not option.mention.options[0].value for group in groups)
            measured = marked or option.words[-1].text.removesuffix("s") in _COUNTABLE
            return count > 1 and measured and not sizes and option.mention.fit is Fit.EXACT
        plain = option.mention.plural or option.text in _COUNTABLE
        return marked or plain or not any(group.unit for group in counted)

    def _with_count(self, option: Unit, count: int, direction: int) -> Iterator[Choice]:
        assert option.mention is not None
        for choice in option.mention.options:
            values = self._menu.groups[choice.group].values
            # "Three shots" are two extra ones.
            on_top = all(plain_words(value)[:1] == ("extra",) for value in values)
            less = on_top and count > 1 and option.words[0].text != "extra"
            yield (
                replace(choice, more=count * direction)
                if direction
                else replace(choice, count=count - less)
            )

    def _stepped(self, units: list[Unit]) -> list[Unit]:
        """With "up a size" or "one size smaller" as one unit: a step along the menu's sizes."""
        for span in _matches(ordering.SIZE_STEP, units):
            words = [word for place in span for word in units[place].words]
            sizes = (units[place].mention for place in span if units[place].text == "size")
            if size := next(sizes, None):
                down = not ordering.SMALLER.isdisjoint(word.text for word in words)
                step = replace(size, options=(replace(size.options[0], more=-1 if down else 1),))
                return [*units[: span.start], Unit(words, step, counted=True), *units[span.stop :]]
        return units

    def _one_more(self, unit: Unit) -> Unit:
        """ "Another shot" is a name of its own to the matcher."""
        if unit.mention and unit.words[0].text in ordering.ONE_MORE:
            groups, options = self._menu.groups, unit.mention.options
            more = (replace(one, more=1) if groups[one.group].counted else one for one in options)
            unit.mention = replace(unit.mention, options=tuple(more))
        return unit

    def _measured_in(self, word: str) -> Group | None:
        groups = self._menu.groups.values()
        return next((g for g in groups if g.unit and plain_words(g.unit) == (word,)), None)

    def _order_options(
        self, text: str, units: list[Unit]
    ) -> tuple[list[Unit], tuple[Choice, ...], str]:
        """On a menu that has no such choice, "to go" becomes a note."""
        spans: dict[range, Choice | None] = {}
        for service, pattern in ordering.SERVICES.items():
            choice = self._services.get(service)
            if not self._services or (choice and self._menu.groups[choice.group].whole_order):
                spans |= dict.fromkeys(_matches(pattern, units), choice)
        taken = {place for span in spans for place in span}
        for place, unit in enumerate(units):
            if place not in taken and (choice := self._of_whole_order(unit)):
                spans[range(place, place + 1)] = choice
        chosen, note = list[Choice](), ""
        for span in sorted(spans, key=lambda span: span.start):
            denied = span.start > 0 and units[span.start - 1].text == "not"
            if (choice := spans[span]) and not denied:
                chosen.append(choice)
            elif not denied:
                note = text[units[span.start].words[0].start : units[span[-1]].words[-1].end]
            elif choice in self._services.values():  # It is the other one, unless that is said.
                chosen[:0] = [other for other in self._services.values() if other != choice]
        gone = {place for span in spans for place in span}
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
        cue = next(_matches(ordering.ALWAYS, units), None)
        if cue is None or (is_question(text) and not _REQUEST.search(" ".join(plain_words(text)))):
            return units, ()
        start, end = _stretch(units, cue)
        if SOMEONE_ELSE.search(" ".join(unit.text for unit in units[start:end])):
            return units, ()
        wishes, refusing = list[Choice](), False
        for unit in units[start:end]:
            refusing = unit.text in ordering.NEVER or (refusing and unit.text not in _JOINTS)
            mention = unit.mention
            if mention and mention.options and mention.fit in (Fit.EXACT, Fit.MISSPELT):
                choice = mention.options[0]
                group = self._menu.groups[choice.group]
                # "Never soy" does not say which milk, and is not "never any milk".
                open_ = refusing and choice.value and self._menu.ordinary(group.name)
                if not (group.whole_order or open_) and (choice.value or refusing):
                    wishes.append(Choice(choice.group) if refusing else replace(choice, more=0))
        groups = {wish.group for wish in wishes if wish.value}
        wishes = [wish for wish in wishes if wish.value or wish.group not in groups]
        return (units[:start] + units[end:], tuple(wishes)) if wishes else (units, ())


_COUNTABLE = ordering.MEASURES | word_set("sugar sweetener")


def _matches(pattern: re.Pattern[str], units: list[Unit]) -> Iterator[range]:
    """The places of the units that each match covers."""
    ends = list(accumulate(len(unit.text) + 1 for unit in units))
    for found in pattern.finditer(" ".join(unit.text for unit in units)):
        first = next(place for place, end in enumerate(ends) if end > found.start())
        last = next(place for place, end in enumerate(ends) if end > found.end())
        yield range(first, last + 1)


def _stretch(units: list[Unit], cue: range) -> tuple[int, int]:
    """The words round a cue that are about no item: none, in "a large latte from now on"."""
    items = [
        place
        for place, unit in enumerate(units)
        if unit.mention and unit.mention.items and unit.mention.fit is Fit.EXACT
        if not (place and units[place - 1].text == "my")
    ]
    before = max((place for place in items if place < cue.start), default=None)
    after = min((place for place in items if place >= cue.stop), default=None)
    joints = [place for place, unit in enumerate(units) if unit.text in _JOINTS]
    starts = [0] if before is None else [place for place in joints if before < place < cue.start]
    ends = [len(units)] if after is None else [p for p in joints if cue.stop <= p < after]
    return (starts[-1], ends[0]) if starts and ends else (0, 0)
