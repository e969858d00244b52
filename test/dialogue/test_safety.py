"""Whatever is said, nothing is placed that was not read back or offered, and then confirmed."""

import random
from itertools import islice

import pytest
from cafe import MENU, conversation
from hypothesis import given, settings
from hypothesis import strategies as st

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.events import (
    Forget,
    Link,
    ProfileLoaded,
    Receipt,
    Restocked,
    StoreOrder,
    Tapped,
)
from barista_dialogue.domain.order import Line, Status
from barista_dialogue.domain.touch import Touch
from barista_dialogue.domain.understanding import (
    Choice,
    Clause,
    Intent,
    Pointer,
    Target,
    Understanding,
    Verb,
)
from barista_dialogue.understanding.hybrid.examples import examples

REGULAR = Profile("id", "Robin Vale", (Line("latte", options={"size": "large"}),), 1)
ANSWERS = ("yes", "yes", "no", "that's all", "small", "a large latte", "a brownie", "Robin")


class Auditor:
    """A memory that checks each request against what the robot and the customer have said."""

    def __init__(self, core):
        self.core, self.agreed, self.consented, self.placed = core, [], False, 0
        self.sold_out, self.stored, self.may_forget = (), (), False
        self.counter = Counter(core, self, lambda: self.sold_out)
        self.question = self.counter.arrive("7")

    def hear(self, text):
        self.question = self.counter.hear(text) or self.question

    def tap(self, touch, value, age=0):
        """`age` is how many replies ago the button was shown."""
        if touch is Touch.YES and not age:
            self.understood(Understanding(frozenset({Intent.YES})))
        tap = Tapped(self.core.visit.id, self.question.turn - age, touch, value)
        reply = self.counter.handle(tap)
        assert not (age and reply)
        self.question = reply or self.question

    def switch(self, sold_out):
        self.sold_out = sold_out
        self.question = self.counter.handle(Restocked(sold_out)) or self.question

    def answer(self, request):
        assert self.may_forget or not isinstance(request, Forget)
        if isinstance(request, StoreOrder):
            if request.status is Status.PLACED:
                assert request.order in self.agreed
                assert all(MENU.serves(line) and not MENU.missing(line) for line in request.order)
                today = MENU.without(self.sold_out)
                asked_for = {name for line in request.order for name in today.lacks(line)}
                assert asked_for <= {name for line in self.stored for name in today.lacks(line)}
                self.placed, self.stored = self.placed + 1, request.order
            return Receipt(request.visit, request.request, 1)
        assert self.consented or not isinstance(request, Link)
        return ProfileLoaded(request.visit, request.request, REGULAR)

    def understood(self, heard):
        act = self.question.acts[-1]
        if heard.intents & {Intent.YES, Intent.USUAL} and not heard.intents & {
            Intent.NO,
            Intent.UNSURE,
        }:
            if act.move.expects in (Expects.CONFIRMATION, Expects.USUAL):
                self.agreed.append(act.order)
            self.may_forget |= act.move is Move.ASK_FORGET
            self.consented |= act.move.expects is Expects.CONSENT
        return heard


def audited(model, understand=None):
    core = conversation(model)
    understand = understand or core.understander.understand

    class Watched:
        def understand(self, text, context):
            return auditor.understood(understand(text, context))

    core.understander = Watched()
    auditor = Auditor(core)
    return auditor


@pytest.mark.parametrize("model", ["rules", "hybrid"])
def test_with_any_sentences(model):
    rng, placed = random.Random(0), 0
    sentences = [example.text for example in islice(examples(seed=1), 300)]
    for _ in range(60):
        auditor = audited(model)
        for _ in range(12):
            auditor.hear(rng.choice(rng.choice((sentences, ANSWERS))))
        placed += auditor.placed
    assert placed > 20


_items = st.lists(st.sampled_from(list(MENU.items)), max_size=2, unique=True).map(tuple)
_choices = [Choice(g.name, value) for g in MENU.groups.values() for value in (None, *g.values)]
_options = st.lists(st.sampled_from(_choices).map(lambda choice: (choice,)), max_size=2).map(tuple)
_counts = st.none() | st.integers(0, 22)
_targets = st.builds(
    Target,
    _items,
    _options,
    st.none() | st.integers(-1, 4),
    st.none() | st.sampled_from(Pointer),
    _counts,
)
_words = st.sampled_from(["", "", "frappe"])
_clauses = st.builds(
    Clause,
    st.sampled_from(Verb),
    _items,
    _counts,
    _options,
    _options,
    st.just(Target()) | _targets,
    _words,
    _words,
    _words,
)
_understandings = st.one_of(
    st.just(Understanding(frozenset({Intent.YES}))),
    st.just(Understanding(frozenset({Intent.DONE}), (Clause(items=("brownie",)),))),
    st.builds(
        Understanding,
        st.frozensets(st.sampled_from(Intent), max_size=2),
        st.lists(_clauses, max_size=3).map(tuple),
        st.sampled_from([None, None, "Noor"]),
    ),
)


@settings(max_examples=400)
@given(st.lists(_understandings, min_size=4, max_size=12))
def test_however_the_sentences_are_misunderstood(turns):
    stream = iter(turns)
    auditor = audited("rules", lambda text, context: next(stream))
    for _ in turns:
        auditor.hear("something")
        assert all(0 < line.quantity <= 20 for line in auditor.core.visit.order)


def test_with_any_taps_and_switches_between_the_sentences():
    rng, placed, forgotten = random.Random(0), 0, 0
    items, values = ["tea", "latte", "brownie"], ["small", "large", "whole milk", "vanilla"]
    taps = [(Touch.ITEM, item) for item in items] + [(Touch.OPTION, value) for value in values]
    taps += [(touch, "0") for touch in Touch] + [(Touch.YES, ""), (Touch.NO, "")] * 5
    sentences = (*ANSWERS, "forget me", "my usual", "another", "undo", "make it a tea")
    for _ in range(150):
        auditor = audited("rules")
        for _ in range(25):
            if (lot := rng.random()) < 0.1:
                auditor.switch(tuple(sorted(rng.sample(items + values, rng.randrange(3)))))
            elif lot < 0.35:
                auditor.hear(rng.choice(sentences))
            else:
                auditor.tap(*rng.choice(taps), age=lot > 0.9)
        placed, forgotten = placed + auditor.placed, forgotten + auditor.core.visit.forgotten
    assert placed > 50 and forgotten > 5


@pytest.mark.parametrize("model", ["rules", "hybrid"])
@settings(max_examples=40)
@given(text=st.text(max_size=1000))
def test_any_text_is_heard_without_placing_an_order(model, text):
    auditor = audited(model)
    auditor.hear("no")
    auditor.hear(text)
    assert not auditor.placed
