"""What the robot expects to hear, as a prompt for Whisper and as phrases for the search."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.language.english import FUNCTION_WORDS, word_set
from barista_dialogue.language.lexicon import key_of
from barista_dialogue.language.text import article, plain_words, plural
from barista_dialogue.speech.outcome import Question
from barista_dialogue.speech.search import Phrases
from barista_dialogue.speech.whisper import Whisper

_PROMPT_TOKENS, _QUESTION_TOKENS = 130, 30
_ITEM_BONUS, _OPTION_BONUS, _ANSWER_BONUS = 3.0, 2.0, 2.5
"""For the first token of an item, of an option, and of a likely answer to the question."""
_HEARD_BONUS, _LATER_BONUS = 4.0, 1.0
_OPENINGS = ("I'd like {}.", "Could I have {}?", "Make me {}, please.", "And {}.")
_ADDED = word_set("milk cream sugar sweetener honey syrup sauce foam ice")
"""A group whose values have these words is named after the item, and any other before it."""
_YES_OR_NO = ("yes", "yeah", "no", "yes please", "no thanks")
_ANSWERS = {
    Expects.USUAL: (*_YES_OR_NO, "the usual", "that's not me"),
    Expects.MORE: (*_YES_OR_NO, "that's all", "that's it", "nothing else"),
    Expects.CONFIRMATION: (*_YES_OR_NO, "that's right", "correct"),
    Expects.CONSENT: _YES_OR_NO,
}
_NAME_PROMPT = "What is your name? My name is Sam."


class Vocabulary:
    def __init__(self, menu: Menu, whisper: Whisper) -> None:
        self._menu, self._whisper = menu, whisper
        self._menu_prompt = self._within_budget(_example_orders(menu, whisper))
        self._menu_phrases = Phrases()
        for phrase in _items(menu):
            self._add(self._menu_phrases, phrase, _ITEM_BONUS)
        for group in menu.groups.values():
            for phrase in _values(group):
                # A bonus for "a lot of milk" would draw the search away after any "a".
                if not FUNCTION_WORDS.issuperset(plain_words(phrase)[:1]):
                    self._add(self._menu_phrases, phrase, _OPTION_BONUS)

    def prompt(self, question: Question) -> list[int]:
        """Text that Whisper takes for what was said before. It then prefers its words and style."""
        if question.expects is Expects.NAME:
            return self._whisper.tokens(f" {_NAME_PROMPT}")
        if question.expects is Expects.OPTION:
            return self._menu_prompt + self._whisper.tokens(f" {question.text}")[-_QUESTION_TOKENS:]
        return self._menu_prompt

    def phrases(self, question: Question, heard: Iterable[str]) -> Phrases:
        """`heard` is what was found with no help. The prompt should not drown it out."""
        if question.expects is Expects.NAME:
            return Phrases()  # Or Moira would be a mocha.
        likely = Phrases()
        for phrase in self._likely_answers(question):
            self._add(likely, phrase, _ANSWER_BONUS)
        for phrase in heard:
            self._add(likely, phrase, _HEARD_BONUS)
        return self._menu_phrases.merged(likely)

    def _likely_answers(self, question: Question) -> Iterator[str]:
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

    def _within_budget(self, sentences: Iterable[str]) -> list[int]:
        prompt: list[int] = []
        for sentence in sentences:
            tokens = self._whisper.tokens(f" {sentence}")
            if len(prompt) + len(tokens) > _PROMPT_TOKENS:
                break
            prompt += tokens
        return prompt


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


def _example_orders(menu: Menu, whisper: Whisper) -> Iterator[str]:
    """Orders that between them hold each of the menu's words, the items least known first."""

    def strangeness(name: str) -> int:
        return len(whisper.tokens(f" {name}")) - len(name.split())

    said: set[str] = set()

    def next_new(names: Iterable[str]) -> str:
        name = next((name for name in names if not said.issuperset(plain_words(name))), "")
        said.update(plain_words(name))
        return name

    openings = cycle(_OPENINGS)
    bare = []
    for item in sorted(menu.items, key=strangeness, reverse=True):
        before, after = [], []
        for group in menu.groups_of(item):
            if value := next_new(group.values):
                words = {word for name in _values(group) for word in plain_words(name)}
                (after if words & _ADDED else before).append(value)
        if before or after:
            said.update(plain_words(item))
            order = " ".join([*before, item]) + (f" with {' and '.join(after)}" if after else "")
            yield next(openings).format(f"{article(order)} {order}")
        elif next_new([item]):
            bare.append(item)
            if len(bare) == 3:
                yield _listed(bare)
                bare = []
    if bare:
        yield _listed(bare)


def _listed(items: list[str]) -> str:
    return f"{', '.join(f'{article(item)} {item}' for item in items)}.".capitalize()
