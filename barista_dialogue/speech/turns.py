"""How long a pause must last to end the customer's turn, by the words and the open question."""

from barista_dialogue.domain.acts import BINDING, Expects
from barista_dialogue.english import turn_taking
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.speech.recogniser import Transcription
from barista_dialogue.understanding.matcher import Matcher

AT_ONCE, IN_DOUBT, WAITING = 0.0, 1.0, 2.0
"""In seconds."""
_ENDED_ABOVE = 0.4


def patience(read: Transcription, expects: Expects, matcher: Matcher) -> float:
    text = read.heard.text
    if turn_taking.trails_off(text):
        return WAITING
    if expects is Expects.CONFIRMATION and turn_taking.is_bare_no(text):
        return IN_DOUBT  # What is wrong with the order often follows.
    closed = expects in (*BINDING, Expects.MORE, Expects.NOTHING)
    if closed and turn_taking.is_short_answer(text):
        return AT_ONCE
    if read.ending < _ENDED_ABOVE:
        return IN_DOUBT
    words = split_words(text.rstrip(".?!"))
    named = matcher.exact(words)
    if turn_taking.signs_off(text) and len(plain_words(text)) > 1 and (named or closed):
        return AT_ONCE
    if not named or named[-1].end < len(words):
        return IN_DOUBT
    if expects is Expects.OPTION and len(named) == 1:
        return AT_ONCE
    # Options follow their item, so "a latte" may go on where "a latte with milk" seldom does.
    return AT_ONCE if any(one.items for one in named) and not named[-1].items else IN_DOUBT
