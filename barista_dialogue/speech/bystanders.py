"""Decides whether words are the customer's, or a part of the room's talk."""

from collections import deque
from dataclasses import replace

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Heard
from barista_dialogue.english import diet, turn_taking
from barista_dialogue.english.text import plain_words, split_words
from barista_dialogue.speech.activity import Stretch
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.voiceprint import Voiceprint
from barista_dialogue.understanding.matcher import Matcher

_MOST_KEPT = 8
_STRANGERS_CONFIDENCE = 0.3
_CLEAR_ABOVE, _GARBLED_BELOW = 0.7, 0.35


def _quotes(text: str, reply: str) -> bool:
    words, said = plain_words(text), set(plain_words(reply))
    return 2 * sum(word in said for word in words) > len(words)


class Party:
    """The voices that the robot has answered in one visit. They are never stored or sent."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._known: deque[Voiceprint] = deque(maxlen=_MOST_KEPT)
        self._latest: Voiceprint | None = None

    def weigh(self, heard: Heard, stretch: Stretch, question: RobotPrompt) -> Heard | Drop:
        """A new voice may be a friend's, so it is heard, but with doubt."""
        if stretch.overlapped and _quotes(heard.text, question.text):
            return Drop.ECHO  # It fell silent when the robot did.
        if not self._stands_out(heard, stretch, question):
            return Drop.BACKGROUND
        self._latest = voice = Voiceprint.of(stretch.voiced)
        if self._known and not any(voice.may_be(one, stretch.faint) for one in self._known):
            return replace(heard, confidence=min(heard.confidence, _STRANGERS_CONFIDENCE))
        return heard

    def answered(self) -> None:
        """The robot has replied, so whoever spoke last has joined the conversation."""
        voice, self._latest = self._latest, None
        # A short answer has no pitch, and would vouch for any voice.
        if voice and voice.pitch:
            kept = (one for one in self._known if one.pitch or not voice.may_be(one))
            self._known = deque([*kept, voice], _MOST_KEPT)
        elif voice and not any(map(voice.may_be, self._known)):
            self._known.append(voice)

    def ignored(self) -> None:
        self._latest = None

    def _stands_out(self, heard: Heard, stretch: Stretch, question: RobotPrompt) -> bool:
        """What is hardly louder than the room counts only if its words say that it should."""
        named, faint = self._matcher.exact(split_words(heard.text)), stretch.faint
        if not question.text:  # Nobody is being served.
            words = sum(one.end - one.start for one in named)
            orders = words > 1 or any(one.items for one in named)
            opens = not faint or (orders and not stretch.buried)
            return opens and heard.confidence > _GARBLED_BELOW
        expected = named or question.expects is Expects.NAME or turn_taking.has_answer(heard.text)
        allergy, _ = diet.split(heard.text, lambda _: bool(named))
        return bool(not faint or expected or allergy or heard.confidence > _CLEAR_ABOVE)
