"""Finds the menu in an utterance: by name and alias, by part of a name, by spelling and sound."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from barista_dialogue.domain.menu import Menu
from barista_dialogue.english.contents import singular
from barista_dialogue.english.diet import FOODS
from barista_dialogue.english.reading import Readings
from barista_dialogue.english.sounds import consonants, pronounced
from barista_dialogue.english.text import PUNCTUATION, Word
from barista_dialogue.english.words import (
    CAFE_WORDS,
    ENDEARMENTS,
    FUNCTION_WORDS,
    VESSELS,
    common_words,
    word_set,
)
from barista_dialogue.understanding.lexicon import Lexicon, LexiconEntry, key_of

_LONGEST_NEAR = 4
_MOST_ALIKE = 5
_FEWEST_SOUNDS = 4
_WORTH_ASKING = 0.74
_POOR = 0.72
_SPANS_AT_ONCE = 64
_BEFORE_NAMES = word_set("is its im am name me")
_BEFORE_ICE = word_set("no with without light easy extra less more on over")
_NEVER_NAMES = FUNCTION_WORDS | VESSELS | ENDEARMENTS | word_set("wait chuck bother")
_COUNTS = word_set("three four five six seven eight nine ten couple pair dozen")


class Fit(Enum):
    EXACT = "exact"
    PART = "part"
    MISSPELT = "misspelt"
    """Close to a name, and not itself English."""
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
        known = self.lexicon.parts | self.lexicon.names
        keys = {k: e for k, e in known.items() if len(k) > 2 and k not in self.lexicon.made_up}
        # A plural is spelt nearly like its singular, so it is found by way of that.
        self._plurals = {k[:-1] for k, e in keys.items() if e.plural and k[-1] == "s"} & keys.keys()
        self._keys = [k for k, e in keys.items() if not (e.plural and k[:-1] in keys)]
        self._whole_keys = [key for key in self._keys if key in self.lexicon.names]
        self._spelt = lru_cache(1)(self._find_spelt)

    def exact(self, words: Sequence[Word]) -> list[Mention]:
        """The mentions that spell a name or alias, longest first where they overlap."""
        return _best_cover(self._spelt(tuple(words))[0], words)

    def find(self, words: Sequence[Word]) -> list[Mention]:
        """All mentions, doubtful ones too. They do not overlap, and are in order."""
        exact, parts = self._spelt(tuple(words))
        exact = exact + self._iced(words, exact)
        covered = {index for mention in exact for index in range(mention.start, mention.end)}
        # Words that are all names in their own right are not read as a piece of another name.
        parts = [m for m in parts if not _within(m, covered) or _says_more(m, exact)]
        near = list(self._near(words, exact + parts, covered))
        near = [mention for mention in near if not _better_apart(mention, near)]
        return _best_cover(exact + parts + near, words)

    def sounding_like(self, texts: Sequence[str]) -> tuple[str, ...]:
        """The items whose whole name sounds just like words already known to name an item."""
        heard = "".join(texts)
        key, _ = _nearest_key(heard, next(self._spelt_like([heard], self._keys)), english=True)
        other_product = CAFE_WORDS.issuperset(texts)
        if key in self.lexicon.names and consonants(key) == consonants(heard) and not other_product:
            return tuple(self.lexicon.names[key].items)
        return ()

    def guess(self, words: Sequence[Word]) -> list[Mention]:
        """What words that seem to name something would be if misheard: all of them, or none."""
        found, by_sound = self.exact(words), self.lexicon.by_sound
        named = {word.text for m in found for word in words[m.start : m.end]}
        loose = {word.text for word in words} - named
        if not loose or any(singular(word) in FOODS for word in loose):
            return []  # The menu lacks it, and no more.
        for start, end, texts in _spans(words, _LONGEST_NEAR):
            heard, scorer = pronounced(texts), OSA.normalized_similarity
            best = process.extractOne(heard, list(by_sound), scorer=scorer)
            if best and best[1] >= _WORTH_ASKING and loose.intersection(texts):
                found.append(_mention(start, end, by_sound[best[0]], Fit.SOUND_ALIKE, best[1]))
        cover = _best_cover(found, words)
        return cover if sum(m.end - m.start for m in cover) == len(words) else []

    def _find_spelt(self, words: Sequence[Word]) -> tuple[list[Mention], list[Mention]]:
        """Whole names, and parts of names."""
        exact, parts = [], []
        for start, end, texts in _spans(words, self.lexicon.longest + 1):
            key = key_of(texts)
            if entry := self.lexicon.names.get(key):
                exact.append(_mention(start, end, entry, Fit.EXACT))
            if (entry := self.lexicon.parts.get(key)) and not FUNCTION_WORDS.issuperset(texts):
                parts.append(_mention(start, end, entry, Fit.PART))
        return exact, parts

    def _iced(self, words: Sequence[Word], exact: list[Mention]) -> list[Mention]:
        """People and recognisers both drop the last sound of "iced" before a drink."""
        entry, texts = self.lexicon.names.get("iced"), ["", *(word.text for word in words)]
        starts = (mention.start for mention in exact if mention.items)
        bare = (at for at in starts if texts[at] == "ice" and texts[at - 1] not in _BEFORE_ICE)
        return [_mention(at - 1, at, entry, Fit.EXACT, 1.01) for at in bare] if entry else []

    def _near(
        self, words: Sequence[Word], spelt: list[Mention], covered: set[int]
    ) -> Iterator[Mention]:
        taken = {(mention.start, mention.end) for mention in spelt}
        doubtful = []
        for start, end, texts in _spans(words, _LONGEST_NEAR):
            loose = [words[i].text for i in range(start, end) if i not in covered]
            if (start, end) not in taken and _may_be_misheard(texts, loose):
                doubtful.append((start, end, texts, loose))
        # English words are taken only for a whole name, which leaves far fewer keys to compare.
        plain = all(common_words().issuperset(loose) for *_, loose in doubtful)
        heard = ["".join(texts) for _, _, texts, _ in doubtful]
        alike = self._spelt_like(heard, self._whole_keys if plain else self._keys)
        for (start, end, texts, loose), keys in zip(doubtful, alike, strict=True):
            english = common_words().issuperset(loose)
            sound = pronounced(texts)
            if len(sound) >= _FEWEST_SOUNDS and texts[1:] and sound in self.lexicon.by_sound:
                same = _mention(start, end, self.lexicon.by_sound[sound], Fit.SOUND_ALIKE, 0.9)
                yield from () if _only_pads(same, spelt) else (same,)
            key, likeness = _nearest_key("".join(texts), keys, english)
            if english and key in self.lexicon.synonyms:
                continue  # "tune" for "tiny" for "small" is one guess too many
            # Words that are right as they stand are not traded for a poor likeness.
            if key and (len(loose) == len(texts) or likeness >= (0.78 if english else 0.72)):
                entry = self.lexicon.names.get(key) or self.lexicon.parts[key]
                fit = Fit.SOUND_ALIKE if english else Fit.MISSPELT
                whole = key in self.lexicon.names
                mention = _mention(start, end, entry, fit, likeness * (0.9 if whole else 0.75))
                if (whole or not english) and not _only_pads(mention, spelt):
                    yield mention

    def _spelt_like(self, heard: list[str], keys: list[str]) -> Iterator[dict[str, float]]:
        """For each, the few keys that are spelt most like it, and how alike they are."""
        scorer = OSA.normalized_similarity
        for first in range(0, len(heard), _SPANS_AT_ONCE):
            # Compared together, they share one pass over the keys.
            some = heard[first : first + _SPANS_AT_ONCE]
            rows = process.cdist(some, keys, scorer=scorer, score_cutoff=0.4, dtype="float64")
            for said, row in zip(some, rows, strict=True):
                near = row.nonzero()[0]
                best = near[(-row[near]).argsort(kind="stable")[:_MOST_ALIKE]]
                alike = {keys[place]: row.item(place) for place in best.tolist()}
                yield self._with_plurals(said, alike) if said[-1] in "sz" else alike

    def _with_plurals(self, heard: str, alike: dict[str, float]) -> dict[str, float]:
        plurals = [f"{key}s" for key in alike if key in self._plurals]
        alike |= {key: OSA.normalized_similarity(heard, key) for key in plurals}
        return dict(sorted(alike.items(), key=lambda pair: -pair[1]))


@dataclass(frozen=True)
class _Names:
    """Equal for the menus of one café, whatever is sold out."""

    names: tuple[object, ...]
    menu: Menu = field(compare=False)


_LATEST: dict[int, tuple[Menu, Matcher]] = {}
"""The menu of the visit in hand, by its id, so that its names are not compared on every turn."""


def matcher_for(menu: Menu) -> Matcher:
    """The one matcher that all readers of a menu share, since it is slow to make."""
    if not (latest := _LATEST.get(id(menu))):
        items = ((item.name, item.kind, item.say, item.aliases) for item in menu.items.values())
        groups = ((g.name, g.default, g.counted, *g.values.items()) for g in menu.groups.values())
        latest = menu, _shared(_Names((*items, *groups, *menu.categories.items()), menu))
        _LATEST.clear()
        _LATEST[id(menu)] = latest
    return latest[1]


@lru_cache(maxsize=4)
def _shared(names: _Names) -> Matcher:
    return Matcher(names.menu)


def _nearest_key(heard: str, alike: dict[str, float], english: bool) -> tuple[str | None, float]:
    best: tuple[str | None, float] = (None, 0.0)
    for key, spelling in alike.items():
        if not _close_enough(spelling, 1, len(key), english):
            break  # however it sounds, which takes longer to find
        sound = OSA.normalized_similarity(consonants(heard), consonants(key))
        likeness = (spelling + sound) / 2
        if _close_enough(spelling, sound, len(key), english) and likeness > best[1]:
            best = (key, likeness)
    return best


def _spans(words: Sequence[Word], longest: int) -> Iterator[tuple[int, int, list[str]]]:
    """Runs of words that no punctuation breaks, bar the full stop of "St. Clement's"."""
    for start in range(len(words)):
        texts: list[str] = []
        for end in range(start, min(start + longest, len(words))):
            text = words[end].text
            if text not in PUNCTUATION:
                texts.append(text)
                yield start, end + 1, list(texts)
            elif not (texts and text == "." and texts[-1] in ("st", "dr", "mr", "mrs", "mt")):
                break


def _mention(start: int, end: int, entry: LexiconEntry, fit: Fit, likeness: float = 1.0) -> Mention:
    return Mention(start, end, (*entry.items,), (*entry.options,), fit, entry.plural, likeness)


def _within(mention: Mention, indices: set[int]) -> bool:
    return indices.issuperset(range(mention.start, mention.end))


def _inside(outer: Mention, mentions: list[Mention]) -> list[Mention]:
    return [other for other in mentions if outer.start <= other.start and other.end <= outer.end]


def _says_more(part: Mention, exact: list[Mention]) -> bool:
    """True for "chocolate muffin" as a piece of an item's name, where neither word is an item."""
    whole_item = any(other.items for other in _inside(part, exact))
    return bool(part.items) and part.end - part.start > 1 and not whole_item


def _only_pads(near: Mention, spelt: list[Mention]) -> bool:
    """True for "a latte" as a misspelling of "latte", and "jasmine sounds" of "jasmine tea"."""
    return any(
        (other.fit is Fit.EXACT or near.likeness < _POOR)
        and (other.items, other.options) == (near.items, near.options)
        for other in _inside(near, spelt)
    )


def _better_apart(mention: Mention, near: list[Mention]) -> bool:
    """True for "smal lattay" as one name, since each of its words is more like a name by itself."""
    likelier = (other for other in _inside(mention, near) if other.likeness > mention.likeness)
    return _within(mention, {other.start for other in likelier if other.end == other.start + 1})


def _may_be_misheard(texts: list[str], loose: list[str]) -> bool:
    """`loose` are the words that are no part of an exact mention."""
    if FUNCTION_WORDS.issuperset(loose) or _NEVER_NAMES.issuperset(texts):
        return False
    if texts[0] in _BEFORE_NAMES or (len(texts) == 1 and texts[0] in CAFE_WORDS):
        return False
    other_product = len(texts) > 1 and set(loose) - FUNCTION_WORDS <= CAFE_WORDS
    counts = any(text.isdecimal() or text in _COUNTS for text in loose)
    return len("".join(texts)) > 2 and not other_product and not counts


def _close_enough(spelling: float, sound: float, length: int, english: bool) -> bool:
    if sound == 1:
        return spelling >= (0.5 if english else 0.4)
    if length >= 7 and sound >= 0.75:
        return spelling >= (0.6 if english else 0.5)
    return spelling >= (0.8 if english else 0.7 if length > 3 else 0.65)


def _best_cover(mentions: list[Mention], words: Sequence[Word]) -> list[Mention]:
    """The mentions that explain the most letters, preferring few, long and exact ones."""
    ending: dict[int, list[Mention]] = {}
    for mention in mentions:
        ending.setdefault(mention.end, []).append(mention)
    best: list[tuple[float, list[Mention]]] = [(0.0, [])]
    for end in range(1, len(words) + 1):
        best.append(best[-1])
        for mention in ending.get(end, ()):
            texts = [word.text for word in words[mention.start : end]]
            if mention.fit in (Fit.MISSPELT, Fit.SOUND_ALIKE):
                texts = [text for text in texts if text not in FUNCTION_WORDS]
            weight = 0.85 if mention.fit is Fit.PART else mention.likeness
            score, earlier = best[mention.start]
            score += weight * len("".join(texts)) ** 1.5
            if score > best[end][0]:
                best[end] = (score, [*earlier, mention])
    return best[-1][1]
