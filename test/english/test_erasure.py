"""Which words ask to be forgotten."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barista_dialogue.english.erasure import as_answer, touches_record, without_request

REQUESTS = """\
Forget me, please. | can you forget about me? | you can forget me now | delete my data | delete me
erase everything you know about me | remove me from your system | take me off your database
stop remembering me | I want to be forgotten | I'd like you to forget who I am | wipe my profile
I don't want you to remember me anymore | I no longer want to be remembered | I withdraw my consent
I want my data deleted | delete what you have on me | forget my face and name | unregister me
can I be removed from the system | forget that you ever met me | I'd rather you forgot me
would you mind forgetting me | can you wipe your memory of me | I don't want my face stored
no, forget me | how do I get my data deleted | forget my usual and my name | DELETE THAT DATA
reset my profile | don't store anything about me | I'd like it if you stopped storing my orders
could my details be taken off your system | close my account"""
OTHERS = """\
forget it | forget that | forget my order | forget the croissant | forget everything | forget me not
don't forget me | never forget me | please don't forget about me | I don't want you to forget me
did you forget me? | you forgot me | you don't remember me? | why don't you remember me
you'll forget me | I hope you don't forget me | I don't want to be forgotten | don't delete my data
delete my order | remove the milk for me | I always forget my name | forget my usual, a tea please
remove my name from the cup | what do you know about me | stop keeping me waiting"""


def listed(sentences):
    return sentences.replace("\n", " | ").split(" | ")


def test_requests_are_found():
    assert [text for text in listed(REQUESTS) if without_request(text, known=True) is None] == []


def test_look_alikes_are_not():
    assert [text for text in listed(OTHERS) if without_request(text, known=True)] == []


@pytest.mark.parametrize("text", ["don't remember me", "could you delete my data later?"])
def test_from_a_newcomer_a_refusal_or_a_question_is_no_request(text):
    assert without_request(text, known=True) and not without_request(text, known=False)


def test_the_rest_of_the_utterance_is_kept():
    rest = without_request("A tea, and erase me from your system, thanks", known=True)
    assert rest.split() == ["A", "tea,", "and", ",", "thanks"]


def test_an_order_to_erase_is_a_yes_unless_it_is_negated():
    assert as_answer("erase it all").strip() == "yes"
    assert as_answer("don't erase it") == "don't erase it"


@given(st.text(max_size=20), st.text(max_size=20))
def test_any_text_may_surround_a_request(before, after):
    rest = without_request(f"{before}. Please forget me. {after}", known=True)
    assert rest and rest.startswith(before)


@pytest.mark.parametrize(
    "text", ["You know me so well!", "you know me too well", "Know me better?"]
)
def test_a_compliment_is_not_about_the_record(text):
    assert not touches_record(text)
    assert touches_record("how do you know me")
