"""The core as the live node drives it: an effect asks what was said, and an event answers."""

from cafe import brief, conversation, said

from barista_dialogue.domain.events import (
    Arrived,
    Heard,
    Interpret,
    Left,
    Say,
    Tapped,
    TimePassed,
)
from barista_dialogue.domain.order import Status
from barista_dialogue.domain.touch import Touch


def asked(*turns):
    """A conversation that has taken all but the last turn, and its request about that one."""
    core = conversation()
    core.handle(Arrived("visit"))
    for text in turns[:-1]:
        core.handle(Heard(text))
    [request] = core.step(Heard(turns[-1]))
    return core, request


def tap(core, touch, value=""):
    return core.step(Tapped("visit", core.visit.turn, touch, value))


def test_a_tap_goes_ahead_and_the_stale_answer_is_asked_for_again():
    core, request = asked("a small tea")
    assert isinstance(tap(core, Touch.ITEM, "brownie")[0], Say)
    [again] = core.step(request.run(core.interpreter))
    assert isinstance(again, Interpret) and len(again.context.lines) == 1
    assert core.step(request.run(core.interpreter)) == []
    core.step(again.run(core.interpreter))
    assert brief(core.visit.order) == "1 brownie; 1 tea small"


def test_a_yes_that_a_tap_has_overtaken_confirms_nothing():
    core, request = asked("a small tea", "no", "yes")
    tap(core, Touch.ITEM, "brownie")
    [again] = core.step(request.run(core.interpreter))
    [spoken] = core.step(again.run(core.interpreter))
    assert said(spoken.reply) == ["read_back"] and not core.visit.placement.confirmed


def test_no_answer_costs_one_turn_and_a_late_one_is_dropped():
    core, request = asked("a small tea")
    assert core.step(TimePassed(9)) == []
    [spoken] = core.step(TimePassed(1))
    assert said(spoken.reply)[0] == "not_understood"
    assert core.step(request.run(core.interpreter)) == [] and core.visit.order == ()


def test_an_unread_answer_to_the_read_back_goes_to_the_staff():
    core, _ = asked("a small tea", "no", "yes")
    [stored] = core.step(Left())
    assert (stored.status, brief(stored.order)) == (Status.CHECK, "1 tea small")


def test_speech_that_waits_ends_with_its_visit():
    core, request = asked("a small tea")
    for _ in range(400):
        core.step(Heard("a brownie"))
    core.handle(Arrived("next"))
    assert core.step(request.run(core.interpreter)) == [] and core.visit.order == ()
