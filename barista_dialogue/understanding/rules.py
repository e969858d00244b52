"""The `rules` model: the menu matcher and fixed phrases, as in the paper's field study."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import TypeVar

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Menu
from barista_dialogue.english import cues
from barista_dialogue.english.cues import Phrase
from barista_dialogue.english.diet import asks_for, opens_order
from barista_dialogue.english.ordering import EACH, PARTY
from barista_dialogue.english.reading import BLANK, Cue, Reading, Situation, Verb
from barista_dialogue.english.text import PUNCTUATION, Word, plain_words, split_words
from barista_dialogue.english.words import FUNCTION_WORDS, common_words, number, word_set
from barista_dialogue.understanding.clauses import assemble
from barista_dialogue.understanding.extraction import Extractor
from barista_dialogue.understanding.matcher import Fit, Mention, matcher_for
from barista_dialogue.understanding.refusals import label_refusals, refusals_in
from barista_dialogue.understanding.units import Role, Unit, matches, units_of

Label = TypeVar("Label")

_ARTICLES = word_set("a an the my")
_SOUND_LIKE_NUMBERS = word_set("to too for free won ate")
_LINKS = word_set("with is has no without")
_LONGEST_NAME = 4
_STORY_WORDS = 2
_ORDER_WORDS = FUNCTION_WORDS.union(*(p for listed in cues.INTENT_CUES.values() for p in listed))


class RuleReader:
    def __init__(self, menu: Menu) -> None:
        self._matcher, self._extractor = matcher_for(menu), Extractor(menu)
        common_words()  # loaded now, so that no customer waits for it

    def read(self, text: str, expects: Expects, situation: Situation = BLANK) -> Reading:
        words = split_words(text)
        mentions = [mention for mention in self._matcher.find(words) if _trusted(mention, words)]
        units = units_of(words, mentions)
        units, taken = self._extractor.extract(text, units, expects, situation.ordered)
        intents = set(_cued(units, cues.INTENT_CUES))
        if _denies_name(words, situation.name):
            units, intents = units_of(words, ()), {Cue.NOT_ME}
        if not _label_name(units, expects, bare=not intents - {Cue.BYE, Cue.GREET}):
            if not _is_story(units):
                _label_order(units)
            label_refusals(units)
            _label_party(units)
        if any(unit.opens for unit in units):
            intents -= {Cue.CANCEL, Cue.UNDO}
        if expects is Expects.CONFIRMATION and Cue.YES in intents:
            intents.discard(Cue.DONE)
        return assemble(text, units, intents, self._matcher, taken)


def _trusted(mention: Mention, words: Sequence[Word]) -> bool:
    """Without a tagger to judge it, a piece of a name counts only if it is the name's noun."""
    if mention.fit is Fit.PART and mention.items:
        last = words[mention.end - 1].text.removesuffix("s")
        return any(plain_words(item)[-1].removesuffix("s") == last for item in mention.items)
    return mention.fit is not Fit.SOUND_ALIKE


def _cued(units: Sequence[Unit], table: Mapping[Label, list[Phrase]]) -> Iterator[Label]:
    """The labels whose phrases occur. The longest phrase wins: "not sure" is neither no nor yes."""
    texts = tuple("" if unit.mention else unit.text for unit in units)
    cue_words = set(texts)
    likely = [(p, label) for label, listed in table.items() for p in listed if p[0] in cue_words]
    index = 0
    while index < len(texts):
        found = [pair for pair in likely if texts[index : index + len(pair[0])] == pair[0]]
        phrase, label = max(found, key=lambda pair: len(pair[0]), default=(("",), None))
        if label is not None:
            yield label
        index += len(phrase)


def _follows(units: Sequence[Unit], index: int, listed: list[Phrase]) -> bool:
    """Whether one of the phrases comes just before this unit, articles aside."""
    before = tuple(unit.text for unit in units[max(0, index - 4) : index])
    forms = (before, before[:-1]) if before and before[-1] in _ARTICLES else (before,)
    return any(form[-len(phrase) :] == phrase for form in forms for phrase in listed)


def _denies_name(words: Sequence[Word], name: str | None) -> bool:
    first = plain_words(name or "")[:1]
    return any((one.text, other.text) == ("not", *first) for one, other in pairwise(words))


def _label_name(units: list[Unit], expects: Expects, bare: bool) -> bool:
    """Label a name, and say whether the utterance is nothing more than that."""
    asked = expects is Expects.NAME
    leads = cues.BEFORE_NAME + (cues.BEFORE_ASKED_NAME if asked else [])
    starts = [index for index in range(len(units)) if _follows(units, index, leads)]
    if not starts and not (asked and bare):
        return False
    rest = units[starts[0] if starts else 0 :]
    name = list(takewhile(lambda unit: unit.text not in PUNCTUATION | {"please", "thanks"}, rest))
    words = [word.text for unit in name for word in unit.words]
    is_order = any(u.mention and u.mention.items and u.mention.fit is Fit.EXACT for u in name)
    is_remark = set(words[1:] or words) & FUNCTION_WORDS - {"will", "may"}
    if is_order or is_remark or not 0 < len(words) <= _LONGEST_NAME:
        return False
    if not starts and any(_cued(name, cues.INTENT_CUES)):
        return False
    for unit in name:
        unit.role = Role.NAME
    return not any(unit.mention for unit in units if unit.role is Role.NONE)


def _is_story(units: Sequence[Unit]) -> bool:
    """Whether the menu's words only come up in talk: "oat milk kept me awake last week"."""
    said = " ".join(word.text for unit in units for word in unit.words)
    others = [unit.text for unit in units if not unit.mention and unit.text.isalpha()]
    telling = [word for word in others if word not in _ORDER_WORDS and number([word]) is None]
    asks = opens_order(said) or asks_for(said) is not None or cues.ASKING.intersection(others)
    # As in "a mocha" and "large tea".
    exact = any(b.mention and (a.mention or a.text in ("a", "an")) for a, b in pairwise(units))
    return len(telling) >= _STORY_WORDS and not (asks or exact or any(_cued(units, cues.VERB_CUES)))


def _label_order(units: list[Unit]) -> None:
    for index, unit in enumerate(units):
        if unit.role is Role.NONE:
            unit.role = _role(units, index)
    verb = Verb.ORDER
    refusing = {id(unit) for span, _ in refusals_in(units) for unit in span}
    for part in _parts(units):
        others = [unit for unit in part if id(unit) not in refusing]
        verb = next(_cued(others, cues.VERB_CUES), verb if verb is Verb.ASK else Verb.ORDER)
        roles = {unit.role for unit in part}
        if verb is Verb.ORDER and Role.OLD_ITEM in roles:
            verb = Verb.CHANGE if Role.ITEM in roles else Verb.REMOVE
        for unit in part:
            if verb is Verb.REMOVE and unit.role is Role.ITEM:
                unit.role = Role.OLD_ITEM
        labelled = [unit for unit in part if unit.role not in (Role.NONE, Role.NAME)]
        if any(unit.mention for unit in labelled) or (labelled and verb is Verb.CHANGE):
            labelled[0].opens = verb
    for unit in units:
        unit.opens = Verb.CHANGE if unit.role is Role.COUNT else unit.opens


def _label_party(units: list[Unit]) -> None:
    """For "there are three of us, a brownie each"."""
    for span in matches(PARTY, units):
        units[span.start].role = Role.PARTY
    for span in matches(EACH, units):
        if not (span.start and units[span.start - 1].counted):  # "two sugars each" is of the cups
            later = (unit for unit in units[span.start :] if unit.opens)
            begun = any(unit.opens for unit in units[: span.start])
            if not begun and (opener := next(later, None)):
                units[span.start].opens, opener.opens = opener.opens, None
            units[span.start].role = Role.EACH


def _role(units: list[Unit], index: int) -> Role:
    mention = units[index].mention
    if mention is None and _is_share(units, index):
        return Role.COUNT
    if mention is None:
        return Role.QUANTITY if _is_quantity(units, index) else Role.NONE
    is_item = mention.items and not (mention.options and mention.fit is not Fit.EXACT)
    before = units[index - 1].role if index else None
    if is_item and mention.fit is Fit.PART and before in (Role.ITEM, Role.OLD_ITEM):
        return Role.NONE  # the last word of "an earl grey tea"
    if _follows(units, index, cues.BEFORE_OLD):
        return Role.OLD_ITEM if is_item else Role.OLD_OPTION
    if is_item:
        return Role.OLD_ITEM if _is_taken_off(units, index) else Role.ITEM
    return Role.NO_OPTION if _follows(units, index, cues.BEFORE_REFUSED) else Role.OPTION


def _is_taken_off(units: list[Unit], index: int) -> bool:
    split = _follows(units, index, [("take",)]) and _texts(units, index + 1, 1) == ["off"]
    return split or _follows(units, index, cues.BEFORE_REFUSED_ITEM)


def _texts(units: list[Unit], start: int, count: int) -> list[str]:
    return [unit.text for unit in units[start : start + count]]


def _is_share(units: list[Unit], index: int) -> bool:
    """True of the second number in "three teas, two with milk", and of "one of them decaf"."""
    if units[index].text in _ARTICLES | _SOUND_LIKE_NUMBERS or not number([units[index].text]):
        return False
    of_them = _texts(units, index + 1, 2) in (["of", "them"], ["of", "those"])
    before = units[index - 1] if index else None
    after_item = any(unit.mention and unit.mention.items for unit in units[:index])
    opens = before is not None and (before.text in (",", "and") or before.role is Role.ITEM)
    rest = units[index + 1 + 2 * of_them :]
    named = list(takewhile(lambda unit: unit.mention or unit.text in _LINKS, rest))
    mentions = [unit.mention for unit in named if unit.mention]
    styles = bool(mentions) and not any(one.items and one.fit is Fit.EXACT for one in mentions)
    styles = styles or (not mentions and any(unit.text in ("no", "without") for unit in named))
    return styles and (of_them or (after_item and opens))


def _is_quantity(units: list[Unit], index: int) -> bool:
    text = units[index].text
    if text in _ARTICLES or number([text]) is None:
        return False
    following = list(takewhile(lambda unit: unit.mention, units[index + 1 :]))
    items = [unit.mention for unit in following if unit.mention and unit.mention.items]
    if text in _SOUND_LIKE_NUMBERS:
        return bool(items) and items[0].plural
    return text != "one" or bool(items)


def _parts(units: list[Unit]) -> Iterator[list[Unit]]:
    """One stretch for each wanted item, cut where the next item's words most likely begin."""
    items = [index for index, unit in enumerate(units) if unit.role is Role.ITEM]
    cuts = [0]
    for left, right in pairwise(items):
        between = range(left + 1, right)
        joins = [i for i in between if units[i].text in PUNCTUATION | {"and"}]
        leads = [i for i in between if units[i].text in _ARTICLES or units[i].role is Role.QUANTITY]
        cuts.append((joins or leads or [right])[-1])
    for start, end in pairwise([*cuts, len(units)]):
        yield units[start:end]
