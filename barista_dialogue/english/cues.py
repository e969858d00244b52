"""The fixed phrases that the `rules` model listens for."""

from barista_dialogue.english.reading import Cue, Verb
from barista_dialogue.english.text import plain_words
from barista_dialogue.english.words import word_set

Phrase = tuple[str, ...]


def phrases(listed: str) -> list[Phrase]:
    return [plain_words(phrase) for phrase in listed.split(",")]


INTENT_CUES = {
    Cue.YES: phrases(
        "yes, yeah, yep, yup, sure, ok, okay, correct, right, alright, perfect, exactly, fine,"
        "go ahead, of course, please do, absolutely, definitely, certainly, sounds good,"
        "looks good, no problem, spot on, why not, do it"
    ),
    Cue.NO: phrases(
        "no, nope, nah, not, don't, wrong, incorrect, isn't, never, something else,"
        "forget my usual, forget the usual, skip my usual, skip the usual, not the usual,"
        "something different"
    ),
    Cue.UNSURE: phrases("maybe, not sure, don't know, perhaps, i guess, i think, but, if"),
    Cue.DONE: phrases(
        "that's all, that is all, that's it, that is it, that's everything, nothing else, nothing,"
        "that'll be all, that will be all, i'm good, i'm fine, no more"
    ),
    Cue.GREET: phrases("hello, hi, hey, good morning, good afternoon, good evening"),
    Cue.BYE: phrases("bye, goodbye, thanks, thank you, cheers, see you"),
    Cue.WAIT: phrases("wait, hold on, hang on, one moment, let me think"),
    Cue.USUAL: phrases("usual, same as always, same as last time"),
    Cue.SET_USUAL: phrases("that my usual, this my usual, it my usual, as my usual, new usual"),
    Cue.WRONG_USUAL: phrases("not my usual, never ordered, never had"),
    Cue.NOT_ME: phrases(
        "not me, isn't me, not my name, wrong person, someone else, somebody else, mistaken me,"
        "mixing me, mixed me, confusing me, mistaking me"
    ),
    Cue.REPEAT: phrases("repeat, pardon, say that again, come again"),
    Cue.UNDO: phrases("never mind, scratch that, undo"),
    Cue.START_OVER: phrases("start over, start again"),
    Cue.CANCEL: phrases("cancel"),
    Cue.ASK_MENU: phrases("menu, what do you have, what have you got"),
    Cue.ASK_PRICE: phrases("how much, price, cost, total"),
    Cue.ASK_ORDER: phrases("what did i order, what have i ordered, read it back, so far"),
    Cue.ASK_PROFILE: phrases("know about me"),
    Cue.STAFF: phrases("staff, manager, human, real person"),
}

VERB_CUES = {
    Verb.ASK: phrases("do you, what, what's, which, how much, is there, tell me"),
    Verb.REMOVE: phrases(
        "remove, cancel, drop, forget, take off, take away, take out, don't want, no more"
    ),
    Verb.CHANGE: phrases(
        "instead, change, swap, switch, replace, make it, make that, make the, make my"
    ),
    Verb.COPY: phrases("another, one more"),
    Verb.ADD: phrases("also, add, as well"),
}

ASKING = word_set(
    """please order like want wants wanted need needs get try grab take fancy make put buy pick
    craving mood prefer rather"""
)
"""With one of these, a long sentence may still be an order."""

BEFORE_OLD = phrases(
    "instead of, rather than, not, swap, switch, replace, change, make the, make my"
)
BEFORE_REFUSED = phrases(
    "no, without, hold the, remove, take off, take away, take out, hate, hates, dislike,"
    "don't like, doesn't like, don't want, don't take, can't stand, not a fan of, not keen on,"
    "gone off, stop giving me"
)
BEFORE_REFUSED_ITEM = phrases("but no, and no, without, hold the, minus, skip, except")
BEFORE_NAME = phrases("my name is, my name's, the name is, the name's, call me")
BEFORE_ASKED_NAME = phrases("it is, it's, i am, i'm, this is, put, under")
