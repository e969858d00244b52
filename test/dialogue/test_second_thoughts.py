"""What is stored when a void, a crash or a mistaken face comes between an order and its change."""

import os
import sys
from dataclasses import replace

from cafe import MENU, conversation

from barista_dialogue.dialogue.snapshot import Snapshot
from barista_dialogue.domain.events import Arrived, Left, StoreOrder, Unlink
from barista_dialogue.domain.order import Line, Status
from barista_dialogue.files import passwords
from barista_dialogue.nodes.runtime.outbox_file import ASK
from barista_dialogue.web import changes, shapes

LATTE, BROWNIE = Line("latte"), Line("brownie")


def sender(store):
    numbers = iter(range(1, 99))

    def send(*lines, status=Status.PLACED, **more):
        number = next(numbers)
        request = StoreOrder("v", number, "o", number, order=lines, status=status, customer=None)
        return store.store_order(replace(request, **more))[0]

    return send


def voided(store):
    send = sender(store)
    store.mark(send(LATTE).id, Status.VOID)
    return send


def test_taking_off_all_that_followed_a_void_cancels_it_and_the_void_stands(cafe):
    send = voided(cafe.store)
    send(LATTE, BROWNIE)
    assert send(LATTE).status is Status.CANCELLED
    assert send(LATTE, BROWNIE).order == (BROWNIE,)


def test_a_void_cup_can_be_ordered_again_after_cancelling(cafe):
    send = voided(cafe.store)
    send(LATTE, BROWNIE)
    send(LATTE, BROWNIE, status=Status.CANCELLED)
    assert send(LATTE).order == (LATTE,)


def test_placing_after_a_take_over_leaves_void_cups_out(cafe):
    assert voided(cafe.store)(LATTE, BROWNIE, by_staff=True).order == (BROWNIE,)


def test_a_change_stored_after_a_crash_keeps_the_stored_words(cafe):
    send = sender(cafe.store)
    send(replace(LATTE, note="extra hot"), alert="nuts")
    after = send(replace(LATTE, note=ASK), BROWNIE, status=Status.CHECK, alert=ASK)
    assert (after.order[0].note, after.alert) == ("extra hot", f"nuts; {ASK}")


def test_a_strangers_alert_does_not_stay_on_a_regulars_order(cafe):
    cafe.enrol()
    cafe.arrive("7")
    cafe.say("what's my number? | I'm allergic to soy")
    assert "soy" in next(cafe.store.orders()).alert
    cafe.say("that's not me")
    assert "soy" not in next(cafe.store.orders()).alert


def test_leaving_drops_no_write():
    talk = conversation()
    talk.handle(Arrived("v", None))
    talk.visit.errands.append(unlink := Unlink("v", 9))
    assert unlink in talk.handle(Left())


def test_words_added_to_the_label_leave_a_private_note_a_part_of_its_own():
    order, private = (replace(BROWNIE, note="no nuts"),), ("no nuts",)
    view = Snapshot(order=order, private_notes=private, note_label="with your note")
    change = changes.Change(item="brownie", place=0, note="with your note and extra hot")
    assert changes.unveiled(change, view).note == "no nuts, and extra hot"


def test_the_basket_lists_no_void_cups_and_its_edits_pass_over_them():
    view = Snapshot(order=(LATTE, replace(BROWNIE, quantity=3)), void=(LATTE, BROWNIE))
    assert len(shapes.visit_json(MENU, view)["basket"]["lines"]) == 1
    change = changes.past_void(changes.Change(item="brownie", place=0), view)
    assert (change.place, change.cups) == (1, 2)


def test_every_password_leaves_the_command_line(monkeypatch):
    urls = [f"postgresql://robot:sesame@office/{name}" for name in ("cafe", "cafe_old")]
    words, runs = ["barista", "--database", urls[0], f"--replaces={urls[1]}"], []
    monkeypatch.setattr(sys, "argv", words)
    monkeypatch.setattr(sys, "orig_argv", ["python", *words])
    monkeypatch.setattr(os, "execve", lambda *given: runs.append(given))
    passwords.leave_command_line()
    [(_, shown, environment)] = runs
    monkeypatch.setattr(os, "environ", environment)
    assert "sesame" not in str(shown)
    assert [passwords.unmasked(passwords.masked(url)) for url in urls] == urls
