"""Finds the menu in an utterance: by name and alias, by part of a name, by spelling and sound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Choice
from barista_dialogue.english.reading import Readings
from barista_dialogue.english.text import PUNCTUATION, Word
from barista_dialogue.english.words import (
    ENDEARMENTS,
    FUNCTION_WORDS,
    VESSELS,
    common_words,
    word_set,
)
from barista_dialogue.understanding import sizes
from barista_dialogue.understanding.lexicon import Lexicon, LexiconEntry, Phrase, key_of
from barista_dialogue.understanding.likeness import NearNames

_LONGEST_NEAR = 4
# How like a name words must be to be taken for it.
_SOUNDS_ALIKE = 0.82
_ALONE = 0.86
"""For one English word, which is most often meant as it stands."""
_MISSPELT = 0.76
_WORTH_ASKING = 0.72
"""For words that are known to name something."""
_SAME_SOUND = 0.9
_FEW_LETTERS = 5
_BEFORE_NAMES = word_set("is its im am name me")
_BEFORE_ICE = word_set("no with without light easy extra less more on over")
_NEVER_NAMES = FUNCTION_WORDS | VESSELS | ENDEARMENTS | word_set("wait chuck bother cuppa hot")
_HEARD_IN_NAMES = word_set("oh out all so lot")
"""Function words with which a slip may begin: "oh milk", "lot a"."""
_IDLE = FUNCTION_WORDS - _HEARD_IN_NAMES
_COUNTS = word_set("three four five six seven eight nine ten couple pair dozen")
_ARTICLES = word_set("a an the size")
_BEFORE_SIZES = _ARTICLES | word_set("one other")
_AFTER_A_NOUN = PUNCTUATION | word_set("please thanks or and")
_AROUND_AN_ANSWER = PUNCTUATION | word_set("please thanks um uh oh just ok okay")


class Fit(Enum):
    EXACT = "exact"
    PART = "part"
    MISSPELT = "misspelt"
    """Close to a name, and not itself English; or a size by its number or price."""
    SOUND_ALIKE = "sound-alike"
    """Close to a name, but ordinary words that may be meant as they stand: "late", "flat wide"."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    """The words that it covers, as a slice."""
    items: tuple[str, ...]
    options: Readings
    fit: Fit
    plural: bool = False
    likeness: float = 1.0

    @property
    def names(self) -> tuple[str, ...]:
        """Of the items and values that it may be."""
        return (*self.items, *(choice.value for choice in self.options if choice.value))

    @property
    def names_group(self) -> bool:
        return bool(self.options) and self.options[0].value is None


class Matcher:
    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.lexicon = Lexicon(menu)
        self._whole = NearNames(self.lexicon.whole_names)
        self._numbered = sizes.by_number(menu)
        self._spelt = lru_cache(2)(self._find_spelt)
        self._found = lru_cache(2)(self._find)

    @cached_property
    def _any(self) -> NearNames:
        return NearNames(self.lexicon.any_names)

    @cached_property
    def _priced(self) -> dict[Decimal, dict[str, Choice]]:
        return sizes.by_price(self.menu)

    def exact(self, words: Sequence[Word]) -> list[Mention]:
        """The mentions that spell a name or alias, longest first where they overlap."""
        return _best_cover(self._spelt(tuple(words))[0], words)

    def find(self, words: Sequence[Word]) -> list[Mention]:
        """All mentions, doubtful ones too. They do not overlap, and are in order."""
        return list(self._found(tuple(words)))

    def _find(self, words: tuple[Word, ...]) -> list[Mention]:
        exact, parts = self._spelt(words)
        exact = exact + list(self._sizes(words, exact + parts))
        covered = _places(exact)
        # Words that are all names in their own right are not read as a piece of another name.
        parts = [m for m in parts if not _within(m, covered) or _says_more(m, exact)]
        near = list(self._near(words, exact + parts, covered))
        idle = {at for at, word in enumerate(words) if word.text in _IDLE} | covered
        near = [mention for mention in near if not _better_apart(mention, near, idle)]
        near = [mention for mention in near if not _takes_from(mention, exact, words)]
        return _best_cover(exact + self._iced(words, exact + near) + parts + near, words)

    def sounding_like(self, texts: Sequence[str]) -> tuple[str, ...]:
        """The items whose whole name sounds just like words already known to name an item."""
        alike = next(self._whole.nearest([tuple(texts)], _WORTH_ASKING))
        same = alike and alike.likeness >= _SAME_SOUND
        return tuple(self._entry(alike.key).items) if alike and same else ()

    def guess(self, words: Sequence[Word]) -> list[Mention]:
        """What words that seem to name something would be if misheard: all of them, or none."""
        exact, parts = self._spelt(tuple(words))
        named = _places(exact + parts)
        spans = [s for s in _spans(words, _LONGEST_NEAR) if not named.issuperset(range(*s[:2]))]
        nearest = self._any.nearest([texts for *_, texts in spans], 0.5)
        near = []
        for (start, end, texts), alike in zip(spans, nearest, strict=True):
            slight = FUNCTION_WORDS.issuperset(texts) or len("".join(texts)) < _FEW_LETTERS
            least = _SOUNDS_ALIKE if slight else _WORTH_ASKING
            if alike and alike.likeness >= least + self._handicap(alike.key):
                one = _mention(start, end, self._entry(alike.key), Fit.SOUND_ALIKE, alike.likeness)
                near += [one] * (not _only_pads(one, alike.key, exact + parts, words))
        exact = exact + self._iced(words, near)
        near = [one for one in near if not _better_apart(one, near, _places(exact))]
        cover = _best_cover(exact + near, words, every_word=True)
        whole = sum(m.end - m.start for m in cover) == len(words)
        return cover if whole and any(m.fit is Fit.SOUND_ALIKE for m in cover) else []

    def _entry(self, key: str) -> LexiconEntry:
        return self.lexicon.names.get(key) or self.lexicon.parts[key]

    def _handicap(self, key: str) -> float:
        """A part of a name, misheard, is two guesses."""
        return 0 if key in self.lexicon.names else 0.14

    def _find_spelt(self, words: Sequence[Word]) -> tuple[list[Mention], list[Mention]]:
        """Whole names, and parts of names."""
        exact, parts = [], []
        for start, end, texts in _spans(words, self.lexicon.longest + 1):
            key = key_of(texts)
            if entry := self.lexicon.names.get(key):
                exact.append(_mention(start, end, entry, Fit.EXACT))
            if (entry := self.lexicon.parts.get(key)) and not FUNCTION_WORDS.issuperset(texts):
                parts.append(_mention(start, end, entry, Fit.PART))
        named = {mention.start for mention in exact + parts if mention.items}
        return (
            [m for m in exact if not (words[m.start].text == "cuppa" and m.end in named)],
            [m for m in parts if not _is_adverb(m, words)],
        )

    def _sizes(self, words: Sequence[Word], spelt: list[Mention]) -> Iterator[Mention]:
        """As in "the three fifty one" and "a sixteen", but not "the sixteen lattes"."""
        texts = [word.text for word in words]
        for start, end, price in sizes.prices_in(texts, {m.start for m in spelt if m.items}):
            bought = self._priced.get(price, {})
            named = [bought[item] for m in spelt for item in m.items if item in bought]
            if choices := tuple(dict.fromkeys(named or bought.values())):
                yield Mention(start, end, (), choices, Fit.MISSPELT)
        for at, text in enumerate(texts if self._numbered else ()):
            if size := self._numbered.get(key_of([text.removesuffix("s")])):
                counts = any(m.plural and at < m.start <= at + 3 for m in spelt)
                led = at and texts[at - 1] in _BEFORE_SIZES and not counts
                if text.endswith("s") or led:
                    yield Mention(at, at + 1, (), (size,), Fit.MISSPELT)
                elif _AROUND_AN_ANSWER.issuperset(texts[:at] + texts[at + 1 :]):
                    yield Mention(at, at + 1, (), (size,), Fit.PART)

    def _iced(self, words: Sequence[Word], found: list[Mention]) -> list[Mention]:
        """People and recognisers both drop the last sound of "iced" before a drink."""
        entry, texts = self.lexicon.names.get("iced"), ["", *(word.text for word in words)]
        starts = (mention.start for mention in found if mention.items)
        bare = (at for at in starts if texts[at] == "ice" and texts[at - 1] not in _BEFORE_ICE)
        return [_mention(at - 1, at, entry, Fit.EXACT, 1.01) for at in bare] if entry else []

    def _near(
        self, words: Sequence[Word], spelt: list[Mention], covered: set[int]
    ) -> Iterator[Mention]:
        taken = {(mention.start, mention.end) for mention in spelt}
        doubtful: dict[bool, list[tuple[int, int, Phrase]]] = {True: [], False: []}
        joined = (span for span in _across_commas(words) if covered.isdisjoint(range(*span[:2])))
        for start, end, texts in (*_spans(words, _LONGEST_NEAR), *joined):
            loose = [words[i].text for i in range(start, end) if i not in covered]
            loose = [text for text in loose if text not in PUNCTUATION]
            if (start, end) not in taken and _may_be_misheard(texts, loose):
                english = common_words().issuperset(one for one in loose if one[1:])  # "x-ray"
                doubtful[english].append((start, end, texts))
        for english, spans in doubtful.items():
            if not spans:
                continue
            # English words are taken only for a whole name, which leaves far fewer to compare.
            names, fit = (self._whole, Fit.SOUND_ALIKE) if english else (self._any, Fit.MISSPELT)
            nearest = names.nearest([texts for *_, texts in spans], 0.7)
            for (start, end, texts), alike in zip(spans, nearest, strict=True):
                least = (_SOUNDS_ALIKE if end - start > 1 else _ALONE) if english else _MISSPELT
                least = max(least, _SOUNDS_ALIKE) if texts[0] in _IDLE else least  # "more merci"
                if alike and alike.likeness >= least + self._handicap(alike.key):
                    mention = _mention(start, end, self._entry(alike.key), fit, alike.likeness)
                    if not _only_pads(mention, alike.key, spelt, words):
                        yield replace(mention, plural=_is_plural(words[end - 1].text, alike.key))


@dataclass(frozen=True)
class _SameNames:
    """Equal for the menus of one café, whatever is sold out: they share one index of names."""

    index: int
    menu: Menu = field(compare=False)


def matcher_for(menu: Menu) -> Matcher:
    """The one matcher that all readers of a menu share, since it is slow to make."""
    return _shared(_SameNames(id(menu.item_names), menu))


@lru_cache(maxsize=4)
def _shared(cafe: _SameNames) -> Matcher:
    return Matcher(cafe.menu)


def _spans(words: Sequence[Word], longest: int) -> Iterator[tuple[int, int, Phrase]]:
    """Runs of words that no punctuation breaks, bar the full stop of "St. Clement's"."""
    for start in range(len(words)):
        texts: Phrase = ()
        for end in range(start, min(start + longest, len(words))):
            text = words[end].text
            if text not in PUNCTUATION:
                texts += (text,)
                yield start, end + 1, texts
            elif not (texts and text == "." and texts[-1] in ("st", "dr", "mr", "mrs", "mt")):
                break


def _mention(start: int, end: int, entry: LexiconEntry, fit: Fit, likeness: float = 1.0) -> Mention:
    return Mention(start, end, (*entry.items,), (*entry.options,), fit, entry.plural, likeness)


def _places(mentions: Iterable[Mention]) -> set[int]:
    return {at for mention in mentions for at in range(mention.start, mention.end)}


def _within(mention: Mention, indices: set[int]) -> bool:
    return indices.issuperset(range(mention.start, mention.end))


def _inside(outer: Mention, mentions: list[Mention]) -> list[Mention]:
    return [other for other in mentions if outer.start <= other.start and other.end <= outer.end]


def _is_plural(heard: str, key: str) -> bool:
    return heard[-1] in "sz" and not key.endswith(("s", "se", "ce"))


def _is_adverb(part: Mention, words: Sequence[Word]) -> bool:
    """True of "still" in "still three pumps", but not in "a still, please"."""
    if words[part.start].text != "still" or part.end - part.start > 1 or part.end == len(words):
        return False
    noun = part.start and words[part.start - 1].text in _ARTICLES
    return not noun and words[part.end].text not in _AFTER_A_NOUN


def _says_more(part: Mention, exact: list[Mention]) -> bool:
    """True for "chocolate muffin" as a piece of an item's name, where neither word is an item."""
    whole_item = any(other.items for other in _inside(part, exact))
    return bool(part.items) and part.end - part.start > 1 and not whole_item


def _only_pads(near: Mention, key: str, spelt: list[Mention], words: Sequence[Word]) -> bool:
    """True for "a latte" as a slip for "latte", and "earl grey then" for "earl grey tea"."""
    groups = {choice.group for choice in near.options}
    own = (one for other in _inside(near, spelt) if other.fit is Fit.EXACT for one in other.options)
    if any(one.value and one.group in groups and one not in near.options for one in own):
        return near.likeness < _SAME_SOUND  # "All toasted" is not "untoasted".
    return any(
        len(key) <= 1 + sum(len(word.text) for word in words[other.start : other.end])
        or (other.fit is Fit.EXACT and near.likeness < _SAME_SOUND)
        for other in _inside(near, spelt)
        if (other.items, other.options) == (near.items, near.options)
    )


def _better_apart(mention: Mention, near: list[Mention], explained: set[int]) -> bool:
    """True for "smal lattay" as one name, since each of its words is more like a name by itself."""
    likelier = [other for other in _inside(mention, near) if other.likeness > mention.likeness]
    same = any(other.names == mention.names and other.fit is Fit.MISSPELT for other in likelier)
    return same or (bool(likelier) and _within(mention, _places(likelier) | explained))


def _takes_from(near: Mention, exact: list[Mention], words: Sequence[Word]) -> bool:
    """True of "wait oat" in "no wait oat milk", and of "put two" in "put two sugars"."""
    if near.fit is not Fit.SOUND_ALIKE or near.end - near.start == 1:
        return False
    counts = words[near.end - 1].text == "two"
    return any(
        one.start < near.start < one.end < near.end
        or near.start < one.start < near.end < one.end
        or (counts and one.plural and one.start == near.end)
        for one in exact
    )


def _across_commas(words: Sequence[Word]) -> Iterator[tuple[int, int, Phrase]]:
    """A recogniser punctuates what it has misheard, too: "a salt, sir"."""
    for at in range(1, len(words) - 1):
        if words[at].text == ",":
            pair = words[at - 1].text, words[at + 1].text
            if FUNCTION_WORDS.isdisjoint(pair) and PUNCTUATION.isdisjoint(pair):
                yield at - 1, at + 2, pair


def _may_be_misheard(texts: Phrase, loose: list[str]) -> bool:
    """`loose` are the words that are no part of an exact mention."""
    if texts[0] in _HEARD_IN_NAMES and len(texts) == 2 and loose:
        return True
    if FUNCTION_WORDS.issuperset(loose) or _NEVER_NAMES.issuperset(texts):
        return False
    if texts[0] in _BEFORE_NAMES or sum(text in _IDLE for text in loose) > 1:
        return False
    counts = any(text.isdecimal() or text in _COUNTS for text in loose)
    return len("".join(texts)) > 2 and not counts


def _best_cover(
    mentions: list[Mention], words: Sequence[Word], every_word: bool = False
) -> list[Mention]:
    """The mentions that explain the most letters, preferring few, long and exact ones.

    A function word counts in a doubtful mention only if `every_word` is known to be of a name.
    """
    ending: dict[int, list[Mention]] = {}
    for mention in mentions:
        ending.setdefault(mention.end, []).append(mention)
    best: list[tuple[float, list[Mention]]] = [(0.0, [])]
    for end in range(1, len(words) + 1):
        best.append(best[-1])
        for mention in ending.get(end, ()):
            texts = [word.text for word in words[mention.start : end]]
            weight = 0.85 if mention.fit is Fit.PART else mention.likeness
            if mention.fit in (Fit.MISSPELT, Fit.SOUND_ALIKE):
                idle = () if every_word else _IDLE
                edges = [text for text in (texts[0], texts[-1]) if text in idle]
                texts, weight = [text for text in texts if text not in edges], 0.9 * weight**1.5
            score, earlier = best[mention.start]
            score += weight * len("".join(texts)) ** 1.5
            if score > best[end][0]:
                best[end] = (score, [*earlier, mention])
    return best[-1][1]
