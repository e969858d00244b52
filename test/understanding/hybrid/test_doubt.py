"""A reading that is nearly as likely as the best becomes a question."""

import numpy as np
import pytest
from cafe import FLOW, MENU, PHRASEBOOK

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.acts import Expects
from barista_dialogue.understanding.guard import Guard
from barista_dialogue.understanding.hybrid.encoder import load_tokenizer
from barista_dialogue.understanding.hybrid.encoding import ROLES
from barista_dialogue.understanding.hybrid.on_cpu import OnCpu
from barista_dialogue.understanding.hybrid.reader import HybridReader
from barista_dialogue.understanding.hybrid.storage import SHIPPED, load_tagger
from barista_dialogue.understanding.interpreter import ClauseInterpreter
from barista_dialogue.understanding.units import Role


class Torn(OnCpu):
    """The tagger, but in two minds over whether one word has a role at all."""

    word = "soy"

    def tag(self, utterance):
        *_, logits = super().tag(utterance)
        for place in np.flatnonzero(
            np.equal(utterance.tokens, load_tokenizer().token_to_id(self.word))
        ):
            logits[place, ROLES.index(Role.NONE)] = logits[place, 1 : len(ROLES)].max() + 0.2
        yield logits


@pytest.fixture(scope="module")
def torn():
    trained = load_tagger(SHIPPED)
    return Guard(ClauseInterpreter(HybridReader(MENU, Torn(trained), trained)))


@pytest.mark.parametrize(
    ("answer", "order"),
    [("yes", "1 brownie; 1 latte small soy milk"), ("no", "1 brownie; 1 latte small")],
)
def test_the_best_stands_and_the_answer_settles_the_rest(cafe, torn, answer, order):
    cafe.conversation = Conversation(MENU, FLOW, PHRASEBOOK, torn)
    reply = cafe.say("a brownie and a small latte with soy milk")
    assert (reply.expects, cafe.order) == (Expects.CHECK, "1 brownie; 1 latte small")
    assert "soy milk" in reply.text
    cafe.say(answer)
    assert cafe.order == order


def test_a_doubt_that_gives_the_same_order_is_not_asked(cafe, torn):
    cafe.conversation = Conversation(MENU, FLOW, PHRASEBOOK, torn)
    cafe.say("a small latte | soy milk please | yes")
    assert cafe.say("with soy milk").expects is not Expects.CHECK
