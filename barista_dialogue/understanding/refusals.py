"""Labels what is refused, over any model's labels, so that no refusal is dropped or inverted."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from barista_dialogue.english import refusals
from barista_dialogue.english.contents import allergen_of, singular
from barista_dialogue.english.reading import Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import FUNCTION_WORDS, word_set
from barista_dialogue.understanding.matcher import Fit
from barista_dialogue.understanding.units import Role, Unit

_NAMING = (Role.ITEM, Role.UNKNOWN_ITEM, Role.OLD_ITEM)
_ENDS = word_set(", . ? ! and but please thanks because i im ill its")
_NO_THINGS = FUNCTION_WORDS | word_set(", . ? ! delay doubt fail question further thinking")


def refusals_in(units: Sequence[Unit]) -> Iterator[tuple[list[Unit], list[Unit]]]:
    """For each refusal, all its units, and those of them that are the things."""
    words = [word.text for unit in units for word in unit.words]
    owners = [place for place, unit in enumerate(units) for _ in unit.words]
    for lead in refusals.leads(words):
        start, first = owners[lead.start], owners[lead.thing]
        if words[lead.start] != "any" and any(map(_is_exact, units[start : max(first, start + 1)])):
            continue  # "No foam" may be a value's own name.
        if not _is_thing(units, first, words[lead.thing], words[lead.start] == "without"):
            continue
        end = _end_of_list(units, first, words[lead.start] == "without")
        things = [unit for unit in units[first:end] if unit.text not in ("or", "nor", "and", "any")]
        if not lead.split or (units[end:] and units[end].text in ("out", "off")):
            yield list(units[start : end + lead.split]), things
    for place, word in enumerate(words[:-1]):
        span = list(units[owners[place] : owners[place + 1] + 1])
        free = words[place + 1] == "free" and refusals.is_refusable(word)
        mention = span[0].mention if len(span) == 1 else None
        if free and not (mention and mention.fit in (Fit.EXACT, Fit.PART)):
            yield span, []


def label_refusals(units: Sequence[Unit], ordered: Collection[str] = ()) -> None:
    """An option is marked as refused. Any other food stays whole with its "no", as a note.

    `ordered` are the items and values that the order has.
    """
    _label_prohibitions(units)
    for span, things in list(refusals_in(units)):
        if any(unit.role is Role.NAME for unit in span):
            continue
        if not (things and all(map(_is_option, things))):
            _make_note(units, span, before_item=not things)
            continue
        if span[0].text == "any":  # The milk of "any milk but soy" is not refused.
            span[1].role = Role.NONE
        for unit in things:
            # After a bare "no", the model knows best whether it was "no, oat milk".
            had = unit.mention and any(name in ordered for name in unit.mention.names)
            if unit is not things[0] or span[0].text != "no" or (had and len(units) == len(span)):
                _refuse_option(units, unit)


def _label_prohibitions(units: Sequence[Unit]) -> None:
    """ "Don't toast it" refuses an option, and "don't make it too hot" is a note, whole."""
    for place, unit in enumerate(units[:-1]):
        if unit.text != "dont" or units[place + 1].words[0].text not in refusals.PREPARING:
            continue
        rest = list(takewhile(lambda other: other.text not in _ENDS, units[place + 1 :]))
        texts, options = [other.text for other in rest], list(filter(_is_option, rest))
        if any(other.role in _NAMING for other in rest) or "usual" in texts:
            continue
        if options and "too" not in texts:
            for other in rest:
                other.role = Role.NONE
            for option in options:
                _refuse_option(units, option)
        elif "too" in texts or texts[0] != "make":
            _make_note(units, [unit, *rest], before_item=False)


def _is_exact(unit: Unit) -> bool:
    return unit.mention is not None and unit.mention.fit is Fit.EXACT


def _is_option(unit: Unit) -> bool:
    """By its name, or by its noun as in "no cream". An allergen may be in the item as well."""
    if not (unit.mention and unit.mention.options):
        return False
    nouns = {plain_words(choice.value or "")[-1:] for choice in unit.mention.options}
    return _is_exact(unit) or ((unit.text,) in nouns and not allergen_of(unit.text))


def _is_thing(units: Sequence[Unit], place: int, word: str, anything: bool = False) -> bool:
    unit, following = units[place], units[place + 1].mention if units[place + 1 :] else None
    if following and following.items and following.fit is Fit.EXACT and not anything:
        return False  # "no almond latte" corrects or removes a line
    if _is_option(unit):
        return not units[place + 1 :] or units[place + 1].text not in ("one", "ones")
    if unit.mention and unit.mention.fit in (Fit.EXACT, Fit.PART) and not allergen_of(word):
        nouns = {singular(plain_words(item)[-1]) for item in unit.mention.items}
        if _is_exact(unit) or len(unit.words) > 1 or singular(word) in nouns - {"chocolate"}:
            return False
    elif _is_exact(unit):
        return False
    after_item = any(earlier.mention and earlier.mention.items for earlier in units[:place])
    return refusals.is_refusable(word) or (anything and after_item and word not in _NO_THINGS)


def _end_of_list(units: Sequence[Unit], first: int, with_and: bool) -> int:
    """The end of "nuts or sesame seeds". In "no sugar and oat milk", the milk is wanted."""
    end = first + 1
    while end < len(units):
        joins = units[end].text in ("or", "nor", "and") and end + 1 < len(units)
        unit = units[end + joins]
        if not _is_thing(units, end + joins, unit.text):
            break
        listed = joins and (units[end].text != "and" or (with_and and len(unit.words) == 1))
        if _is_option(unit) and not listed:
            break
        end += 1 + joins
    return end


def _place(units: Sequence[Unit], unit: Unit) -> int:
    return next(place for place, other in enumerate(units) if other is unit)


def _refuse_option(units: Sequence[Unit], unit: Unit) -> None:
    if unit.role in (Role.OPTION, Role.NONE):
        unit.role = Role.NO_OPTION
        for noun in units[_place(units, unit) + 1 :][:1]:
            if noun.mention and noun.mention.names_group and noun.groups & unit.groups:
                noun.role = Role.NONE  # the "syrup" of "vanilla syrup"
        if not any(earlier.opens for earlier in units[: _place(units, unit) + 1]):
            unit.opens = Verb.CHANGE


def _make_note(units: Sequence[Unit], span: list[Unit], before_item: bool) -> None:
    """It joins the item before it or, as in "a nut free brownie", the one that follows."""
    start = _place(units, span[0])
    earlier, later = units[:start], units[start + len(span) :]
    opened = next((unit.opens for unit in span if unit.opens), None)
    for unit in span:
        unit.role, unit.opens = Role.NOTE, None
    follows = any(unit.opens for unit in earlier)
    item = next((place for place, unit in enumerate(later) if unit.role in _NAMING), None)
    between = later[:item] if item is not None else later
    joined = all(u.mention for u in between) if follows else "and" not in [u.text for u in between]
    if item is not None and joined and (before_item or not follows):
        for unit in later[: item + 1]:
            opened, unit.opens = unit.opens or opened, None
        span[0].opens = opened or (None if follows else Verb.ORDER)
    elif opened and item is not None and not any(unit.opens for unit in later[: item + 1]):
        next(unit for unit in later if unit.role is not Role.NONE).opens = opened
    elif not follows:
        span[0].opens = Verb.CHANGE
