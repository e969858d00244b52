"""The scripted robot of a generated corpus.

It shares no logic with the conversation core, so scoring the core on its dialogues is a real check.
"""

import random
from dataclasses import replace

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order
from barista_dialogue.english.customer_phrases import Speech
from barista_dialogue.research.corpus.dialogue import (
    CorpusTurn,
    Dialogue,
    Fact,
    RecognitionLine,
    tokenised,
)
from barista_dialogue.research.corpus.menu import slots_of
from barista_dialogue.research.corpus.tasks import Task
from barista_dialogue.study.simulated_customer import (
    HeardReply,
    SimulatedCustomer,
    Utterance,
    with_article,
)

_TAKE_NAME = "api_call getCustomerName"
MAX_WORDINGS = 3
_WORDINGS = {
    Move.GREET: (
        "Welcome! What are you drinking today?",
        "Good to see you! What shall I make you?",
        "Come on in! What will it be?",
    ),
    Move.OFFER_USUAL: (
        "Good to see you, {name}! Shall I make it {order} as usual?",
        "Look who it is, {name}! Is it {order} today?",
        "You are back, {name}! How about {order} once more?",
    ),
    Move.ASK_ORDER_AFRESH: (
        "My mistake, {first}. What are you drinking today?",
        "Forget that, {first}. What shall I make you?",
        "Then let us begin afresh, {first}. What will it be?",
    ),
    Move.ASK_OPTION: (
        "How would you like that served?",
        "And how shall I serve it?",
        "How do you take it?",
    ),
    Move.ASK_MORE: ("Something to eat as well?", "A bite to go with it?", "Can I add anything?"),
    Move.READ_BACK: (
        "I have {order}. Shall I go ahead?",
        "That makes {order}. All correct?",
        "I noted {order}. Does that match?",
    ),
    Move.READ_BACK_CHANGE: (
        "Changed. Now I have {order}. Shall I go ahead?",
        "No trouble. That makes {order}. All correct?",
        "Done. I noted {order}. Does that match?",
    ),
    Move.ASK_NAME: (
        f"Lovely. Who is it for? {_TAKE_NAME}",
        f"Good. What name goes on the cup? {_TAKE_NAME}",
        f"Fine. Whom shall we call? {_TAKE_NAME}",
    ),
    Move.PICK_UP: (
        "Please collect it at the end of the bar{comma_first}.",
        "We will call you when it is made{comma_first}.",
        "It is on its way{comma_first}.",
    ),
    Move.FAREWELL: ("Come back soon!", "Until next time!", "Take care!"),
    Move.APOLOGISE_ASK_NAME: (
        f"Forgive me. Who am I speaking to? {_TAKE_NAME}",
        f"My camera fooled me. What are you called? {_TAKE_NAME}",
        f"Pardon the mix-up. Who are you, then? {_TAKE_NAME}",
    ),
    Move.LOOKING_UP: (
        "One moment, {first}, while I look you up.",
        "Bear with me, {first}, I am checking my list.",
        "I will search my notes, {first}.",
    ),
    Move.OFFER_FOUND_USUAL: (
        "Found you, {first}! Shall I make it {order} as usual?",
        "There you are, {first}! Is it {order} today?",
        "Now I have you, {first}! How about {order} once more?",
    ),
    Move.WELCOME_NEWCOMER: (
        "You are new to me, {first}. What are you drinking today?",
        "We have not met, {first}. What shall I make you?",
        "A new face, {first}! What will it be?",
    ),
}


class Script:
    """One visit, written down as it happens."""

    def __init__(
        self, task: Task, visitor: SimulatedCustomer, menu: Menu, wordings: int, rng: random.Random
    ) -> None:
        self._task, self._visitor, self._menu = task, visitor, menu
        self._wordings, self._rng = wordings, rng
        self._turns: list[CorpusTurn] = []
        self._facts: list[Fact] = []
        self._name: str | None = None
        self._heard: Utterance | None = None

    def play(self, seen: Profile | None, record: Profile | None) -> Dialogue:
        """`seen` is whom the robot takes the visitor for; `record` is what their name finds."""
        self._recognise(seen)
        if not self._task.greeting:
            self._heard = self._visitor.answer(HeardReply(Expects.ORDER))
            self._take_order()
        else:
            self._heard = self._visitor.say(Speech.GREET)
            if seen:
                self._offer(Move.OFFER_USUAL, seen, record)
            else:
                self._serve_stranger()
        self._say(Move.PICK_UP)
        if self._task.greeting:
            if not seen:
                self._identify(record)
            self._say(Move.FAREWELL)
        return Dialogue(tuple(self._turns))

    def _serve_stranger(self) -> None:
        self._say(Move.GREET)
        if self._task.order:
            self._take_order()
        else:
            self._heard = self._visitor.say(Speech.AGREE)
        self._say(Move.ASK_NAME)
        self._name = self._visitor.person.name

    def _offer(self, move: Move, offered: Profile, record: Profile | None) -> None:
        self._name = offered.name
        answer = self._say(move, offered.usual)
        if answer is Speech.NOT_ME:
            self._look_up(record)
        elif answer is not Speech.ACCEPT:
            if answer is Speech.WRONG_USUAL:
                self._say(Move.ASK_ORDER_AFRESH)
            self._take_order()

    def _look_up(self, record: Profile | None) -> None:
        self._say(Move.APOLOGISE_ASK_NAME)
        self._name = self._visitor.person.name
        self._say(Move.LOOKING_UP)
        self._identify(record)
        if record:
            self._offer(Move.OFFER_FOUND_USUAL, record, record)
        else:
            self._say(Move.WELCOME_NEWCOMER)
            self._take_order()

    def _take_order(self) -> None:
        if self._menu.missing(self._visitor.order[0]):
            self._say(Move.ASK_OPTION)
        self._say(Move.ASK_MORE)
        answer = self._say(Move.READ_BACK, self._visitor.order)
        while answer is Speech.CHANGE:
            answer = self._say(Move.READ_BACK_CHANGE, self._visitor.order)

    def _recognise(self, profile: Profile | None) -> None:
        if self._task.personalised:
            self._facts.append(
                Fact.of(self._line(profile) if profile else RecognitionLine(False, "0"))
            )

    def _identify(self, record: Profile | None) -> None:
        person = self._visitor.person
        if self._task.personalised:
            enrolled = RecognitionLine(False, person.face, person.name)
            self._facts.append(Fact.of(self._line(record) if record else enrolled))

    def _line(self, profile: Profile) -> RecognitionLine:
        line = RecognitionLine(True, profile.id, profile.name)
        usual = tuple(slots_of(profile.usual, self._menu).values())
        return replace(line, usual=usual) if self._task.family == "PBPI" else line

    def _say(self, move: Move, order: Order = ()) -> Speech | None:
        """Write a turn down, and hear what kind of answer it gets."""
        assert self._heard is not None
        first = self._name.split()[0] if self._name else ""
        reply = self._rng.choice(_WORDINGS[move][: self._wordings]).format(
            name=self._name,
            first=first,
            comma_first=f", {first}" if first else "",
            order=" and ".join(
                with_article(" ".join((*map(str, line.options.values()), line.item)))
                for line in order
            ),
        )
        self._turns.append(
            CorpusTurn(tokenised(self._heard.text), tokenised(reply), tuple(self._facts))
        )
        self._facts.clear()
        cue = HeardReply(move.expects, order, order, move is Move.PICK_UP, self._name)
        self._heard = self._visitor.answer(cue)
        return self._heard.speech if self._heard else None
