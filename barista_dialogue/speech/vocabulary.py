"""What the robot expects to hear, as a prompt for Whisper and as phrases for the search."""

from collections.abc import Iterable, Iterator

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.english.text import plain_words, plural
from barista_dialogue.english.words import FUNCTION_WORDS, word_set
from barista_dialogue.speech.outcome import RobotPrompt
from barista_dialogue.speech.search import Phrases
from barista_dialogue.speech.whisper import Whisper
from barista_dialogue.understanding.lexicon import key_of

_PROMPT_TOKENS, _OPTION_TOKENS, _QUESTION_TOKENS = 150, 90, 30
_MOST_VALUES = 8
_ITEM_BONUS, _OPTION_BONUS, _ANSWER_BONUS = 3.0, 2.0, 2.5
"""For the first token of an item, of an option, and of a likely answer to the question."""
_LATER_BONUS = 1.0
_ADDED = word_set("milk cream sugar sweetener honey syrup sauce foam ice")
"""A group whose values have these words is named after "with"."""
_YES_OR_NO = ("yes", "yeah", "no", "yes please", "no thanks")
_OPENINGS = (
    *("can I have", "can I get", "could I have", "could I get", "may I have"),
    *("I'd like", "I'll have", "I want", "give me", "get me", "make me"),
)
_OPENING_BONUS = 0.5
_ANSWERS = {
    Expects.USUAL: (*_YES_OR_NO, "the usual", "that's not me"),
    Expects.MORE: (*_YES_OR_NO, "that's all", "that's it", "nothing else"),
    Expects.CONFIRMATION: (*_YES_OR_NO, "that's right", "correct"),
    Expects.CONSENT: _YES_OR_NO,
    Expects.CHECK: _YES_OR_NO,
}
_BACK_TO_TALK = "May I have two of these, please? Can I get one more?"
"""It follows the menu, or Whisper would write the order as one more list."""
_NAME_PROMPT = "What is your name? My name is Sam."


class Vocabulary:
    def __init__(self, menu: Menu, whisper: Whisper) -> None:
        self._menu, self._whisper = menu, whisper
        self._menu_prompt = _menu_prompt(menu, whisper)
        self._menu_phrases = Phrases()
        for phrase in _items(menu):
            self._add(self._menu_phrases, phrase, _ITEM_BONUS)
        for group in menu.groups.values():
            for phrase in _values(group):
                # A bonus for "a lot of milk" would draw the search away after any "a".
                if not FUNCTION_WORDS.issuperset(plain_words(phrase)[:1]):
                    self._add(self._menu_phrases, phrase, _OPTION_BONUS)

    def prompt(self, question: RobotPrompt) -> list[int]:
        """Text that Whisper takes for what was said before. It then prefers its words and style."""
        if question.expects is Expects.NAME:
            return self._whisper.tokens(f" {_NAME_PROMPT}")
        last = question.text if question.expects is Expects.OPTION else _BACK_TO_TALK
        return self._menu_prompt + self._whisper.tokens(f" {last}")[-_QUESTION_TOKENS:]

    def phrases(self, question: RobotPrompt) -> Phrases:
        if question.expects is Expects.NAME:
            return Phrases()  # Or Moira would be a mocha.
        likely = Phrases()
        for phrase in self._likely_answers(question):
            self._add(likely, phrase, _ANSWER_BONUS)
        for phrase in _OPENINGS if question.expects is Expects.ORDER else ():
            self._add(likely, phrase, _OPENING_BONUS)
        return self._menu_phrases.merged(likely)

    def _likely_answers(self, question: RobotPrompt) -> Iterator[str]:
        yield from _ANSWERS.get(question.expects, ())
        if question.expects is Expects.OPTION:
            asked = f" {' '.join(plain_words(question.text))} "
            for group in self._menu.groups.values():
                if any(f" {' '.join(plain_words(value))} " in asked for value in group.values):
                    yield from _values(group)

    def _add(self, phrases: Phrases, phrase: str, first: float) -> None:
        for spelling in _spellings(phrase):
            if tokens := self._whisper.tokens(f" {spelling}"):
                phrases.add(phrase, tokens, first, _LATER_BONUS)


def _items(menu: Menu) -> Iterator[str]:
    for item in menu.items.values():
        for name in (item.name, *item.aliases):
            yield from (name, plural(name))


def _values(group: Group) -> Iterator[str]:
    for value, aliases in group.values.items():
        yield from (value, *aliases)


def _spellings(phrase: str) -> set[str]:
    """The ways in which Whisper writes a phrase: "twelve ounce", "Twelve ounce", "12-ounce"."""
    forms = {phrase, phrase.lower()}
    first, _, rest = phrase.partition(" ")
    if rest and (digits := key_of([first.lower()])).isdecimal():
        forms |= {f"{digits} {rest}", f"{digits}-{rest}"}
    return forms | {form[:1].upper() + form[1:] for form in forms}


def _menu_prompt(menu: Menu, whisper: Whisper) -> list[int]:
    """The menu as lists. Example orders would teach Whisper which words follow which."""

    def listed(names: Iterable[str], most_tokens: int, opening: str = "") -> list[int]:
        lengths = {name: len(whisper.tokens(f" {name},")) for name in names}
        # Where room is short, it goes to the words that Whisper knows least.
        strangest = sorted(lengths, key=lambda name: len(name.split()) - lengths[name])
        kept = set()
        for name in strangest:
            if lengths[name] <= most_tokens:
                kept.add(name)
                most_tokens -= lengths[name]
        text = opening + ", ".join(name for name in lengths if name in kept)
        return whisper.tokens(f" {text[:1].upper()}{text[1:]}.") if kept else []

    options: list[int] = []
    for group in menu.groups.values():
        added = any(_ADDED.intersection(plain_words(name)) for name in _values(group))
        room = _OPTION_TOKENS - len(options) - 1
        options += listed(_samples(list(group.values)), room, "with " if added else "")
    return listed(menu.items, _PROMPT_TOKENS - len(options)) + options


def _samples(values: list[str]) -> list[str]:
    """Of many values, a few that hold most of their words between them."""
    if len(values) <= _MOST_VALUES:
        return values
    unsaid = {value: set(plain_words(value)) for value in values}
    chosen: list[str] = []
    while len(chosen) < _MOST_VALUES and any(unsaid.values()):
        chosen.append(max(unsaid, key=lambda value: (len(unsaid[value]), -len(value))))
        said = unsaid[chosen[-1]]
        unsaid = {value: words - said for value, words in unsaid.items()}
    return chosen
