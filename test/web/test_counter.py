"""The counter page in Chromium, on a real database."""

import json
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial

import pytest
from cafe import CAMPUS
from chromium import press
from screens import AWKWARD, DEADLINE_SECONDS, LATTE, until

from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Kind, Line, Price, Status
from barista_dialogue.memory.store import Store

expect = pytest.importorskip("playwright.sync_api").expect


def test_an_order_goes_through_the_queue_and_each_mark_can_be_undone(screens, visit):
    croissants = Line("croissant", Kind.SNACK, 2, note="warmed")
    screens.place(LATTE, croissants, name="Ada Quill", total=Price("8.40", "£8.40"))
    screens.place(Line("pie that left the menu"), status=Status.CHECK)
    off = screens.place()
    screens.store.store_order(StoreOrder(off.visit, 2, off.id, 2, off.order, Status.CANCELLED))
    page = visit(screens.url("counter"))
    first = page.locator("#making .placed")
    for words in ("1Ada Quill", "large, oat milk", "2×Croissant", "warmed", "£8.40"):
        expect(first).to_contain_text(words)
    expect(page.locator("#making .check")).to_contain_text("Ask the customer first")
    expect(page.locator("#making .cancelled")).to_contain_text("Do not make it")

    press(first, "Made")
    press(page.locator("#ready"), "Collected")
    press(page.locator("#done"), "Undo")
    press(page.locator("#ready"), "Not made")
    press(first, "Void")
    press(page.locator("#done"), "Undo")
    expect(first).to_contain_text("Ada Quill")
    marks = ["made", "collected", "made", "placed", "void", "placed"]
    until(lambda: len(screens.sent) == len(marks))
    assert [sent.order.status.value for sent in screens.sent] == marks


def test_an_alert_heads_its_card_until_the_hand_over_and_an_undo_says_to_ask(screens, visit):
    alert = f"nuts make me ill {' '.join(AWKWARD)} {'m' * 200}"
    screens.place(alert=alert)
    screens.place()
    page = visit(screens.url("counter"))
    card, band = page.locator(".order.alerted"), page.locator(".order > .alert:first-child")
    expect(band).to_have_text(f"⚠ Allergy alert{alert}")
    expect(band).to_have_css("background-color", "rgb(179, 38, 30)")
    assert band.evaluate("band => band.scrollWidth <= band.clientWidth")
    press(card, "Made")
    expect(page.locator("#ready .alert")).to_contain_text(alert)
    press(card, "Collected")
    expect(page.locator("body")).not_to_contain_text("nuts")
    press(page.locator("#done"), "Undo")
    expect(band).to_contain_text("had an alert, which has been erased. Ask the customer.")
    press(card, "Not made")
    expect(page.locator("#making .alert")).to_contain_text("Ask the customer.")


def test_a_wish_is_shown_until_the_staff_settle_the_order(screens, visit):
    screens.place(status=Status.CHECK, wish=(Line("tea", note=AWKWARD[4]),))
    screens.place(status=Status.CHECK, wish=())
    page = visit(screens.url("counter"))
    expect(page.locator(".wish")).to_have_text(
        [f"They left while changing it to:1×Tea{AWKWARD[4]}", "They left while cancelling it."]
    )
    press(page.locator(".check").first, "Keep")
    expect(page.locator(".wish")).to_have_count(1)
    expect(page.locator("#making .placed")).to_contain_text("Latte")


def test_a_mark_on_an_order_that_has_just_changed_is_refused(screens):
    order = screens.place()
    screens.store.store_order(StoreOrder(order.visit, 2, order.id, 2, (Line("tea"),)))
    mark = {"id": order.id, "status": "made", "revision": order.revision}
    status, answer = screens.call("/counter/api/mark", mark)
    assert status == 400 and "changed" in answer["error"] and not screens.sent


def test_calls_say_who_and_why_and_a_visit_that_ended_goes_to_the_till(screens, visit):
    screens.say("cancel my order", face="1")
    screens.say("my name is Ada Quill | two brownies | I'm allergic to nuts", face="2")
    screens.health.report("memory", 1, "the disk is full")
    screens.leave()
    page = visit(screens.url("counter"))
    latest, earlier = page.locator(".call").first, page.locator(".call").last
    expect(earlier).to_contain_text("A customer is asking about an earlier order")
    for words in ("Ada Quill has spoken of allergies", "£5.40", "2×Brownie", "Customer: I'm all"):
        expect(latest).to_contain_text(words)
    expect(page.locator(".node")).to_have_text(["Dialogue: OK", "Memory: the disk is full"])
    press(page, "Enter their order")
    expect(page.locator("#lines")).to_contain_text("2×Brownie")
    press(page, "Place order")
    expect(page.locator("#making .alerted")).to_contain_text(re.compile("nuts.*2×Brownie"))
    expect(page.locator(".call")).to_have_count(1)


def test_an_order_in_hand_outlives_its_customers_leaving(screens, visit):
    screens.say("a cookie", face="1")
    page = visit(screens.url("counter"))
    press(page, "Take over")
    expect(page.locator("#lines")).to_contain_text("Cookie")
    screens.leave()
    expect(page.locator("#notice")).to_contain_text("you can still place its order")
    expect(page.locator("#lines")).to_contain_text("Cookie")
    press(page, "Latte")
    expect(page.locator("#desk-actions .primary")).to_be_disabled()
    press(page, "Back", "Place order")
    expect(page.locator("#making .placed")).to_contain_text("1×Cookie")


@pytest.mark.parametrize(("left", "title"), [(False, "Ada Quill"), (True, "Number 1")])
def test_a_change_goes_by_who_is_at_the_robot_now_not_at_the_last_poll(screens, visit, left, title):
    screens.say("a large latte | no | yes | Ada Quill | yes", "7")
    page, held = visit(screens.url("counter")), []
    expect(page.locator("#robot")).to_contain_text("Serving Ada Quill")
    page.route("**/state", lambda route: route.continue_() if held else held.append(route))
    until(lambda: page.title() and held)
    if left:
        screens.leave()
    press(page, "Change")
    held[0].continue_()
    press(page, "Cakes", "Cookie", "Add")
    expect(page.locator("#desk-title")).to_have_text(title)
    expect(page.locator("#lines")).to_contain_text("Cookie")
    press(page, "Save the change")
    expect(page.locator("#making .line.new")).to_have_text("1×Cookienew")


def test_a_slow_answer_to_one_order_leaves_the_next_in_hand_and_parks_no_copy(screens, visit):
    screens.say("a brownie", "7")
    page, held = visit(screens.url("counter")), []
    press(page, "New order", "Cakes", "Cookie", "Add")
    expect(page.locator("#lines")).to_contain_text("Cookie")
    page.route("**/till", lambda route: held.extend([route]), times=1)
    press(page, "Place order", "Take over")
    expect(page.locator("#lines")).to_contain_text("Brownie")
    held[0].continue_()
    expect(page.locator("#notice")).to_have_text("Number 1 is placed.")
    expect(page.locator("#lines:visible")).to_contain_text("Brownie")
    expect(page.locator("#new-order")).to_have_text("New order")


def test_a_switch_from_an_older_menu_shows_and_can_be_undone(screens, visit):
    screens.store.set_sold_out("Oat-Milk", True)
    page = visit(screens.url("counter"))
    page.click("#to-stock")
    page.fill("#stock-filter", "oat")
    press(page, "Oat milk Sold out")
    until(lambda: not screens.store.sold_out())


def test_awkward_names_stay_text_and_merging_and_forgetting_ask_first(screens, visit):
    for name in AWKWARD:
        screens.place(Line("tea", note=name), name=name)
    page = visit(screens.url("counter"))
    expect(page.locator(".who")).to_have_text(AWKWARD)
    expect(page.locator(".note")).to_have_text(AWKWARD)
    press(page, "Customers")
    dialog = page.locator("#question")

    def find(name):
        page.fill("#search", name)
        expect(page.locator(".customer .item")).to_have_text([name])

    for name in AWKWARD[:4]:
        find(name)
        with page.expect_download() as download:
            press(page, "Export")
        record = json.loads(download.value.path().read_text("utf-8"))
        assert record["name"] == record["orders"][0]["order"][0]["note"] == name

    press(page, "Merge…")
    find("<script>")
    press(page, "Keep this one")
    expect(dialog).to_contain_text("\\pau=9999\\ (1 order) go to <script> (1 order)")
    press(dialog, "Merge")
    expect(page.locator(".customer")).to_contain_text("2 orders")
    press(page, "Forget…")
    press(dialog, "Cancel")
    expect(dialog).to_be_empty()
    find("李")
    press(page, "Forget…")
    press(dialog, "Forget")
    expect(page.locator("#notice")).to_contain_text("forgotten")
    assert {one.name for one in screens.store.customers()} == {"O'Brien", "<script>", AWKWARD[4]}


def test_a_database_that_is_down_gives_a_message_until_it_is_back(screens, visit, tmp_path):
    screens.place()
    screens.open_store = partial(Store, tmp_path / "unplugged" / "cafe.db")
    page = visit(screens.url("counter"))
    expect(page.locator("#problems")).to_contain_text("Cannot use the database")
    expect(page.get_by_text("Waiting for a customer")).to_be_visible()
    screens.open_store = partial(Store, screens.database)
    expect(page.locator("#making")).to_contain_text("Latte")
    expect(page.locator("#problems")).to_be_empty()
    screens.stop()
    expect(page.locator("#problems")).to_contain_text("No answer from the robot")


def test_a_locked_database_is_read_and_a_mark_says_why_it_failed(screens, monkeypatch):
    order = screens.place()
    monkeypatch.setattr("barista_dialogue.memory.engines.WAIT_SECONDS", 0.1)
    assert screens.call("/counter/api/queue")[0] == 200
    with closing(sqlite3.connect(screens.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert screens.call("/counter/api/queue")[1]["orders"][0]["id"] == order.id
        status, answer = screens.call("/counter/api/mark", {"id": order.id, "status": "made"})
    assert status == 503 and "locked" in answer["error"] and not screens.sent


def test_a_database_that_hangs_holds_up_nothing_else(screens):
    back = threading.Event()
    screens.open_store = lambda: back.wait(DEADLINE_SECONDS) and Store(screens.database)
    with ThreadPoolExecutor(45) as pool:
        calls = [pool.submit(screens.call, "/counter/api/queue") for _ in range(45)]
        assert next(as_completed(calls)).result()[0] == 503
        for path in ("/tablet", "/tablet/api/state", "/counter/api/state"):
            assert screens.call(path)[0] == 200
        assert screens.call("/tablet/api/tap", {"kind": "start"})[0] == 202
        back.set()
    assert screens.call("/counter/api/queue")[0] == 200


def test_a_card_has_counts_refusals_the_orders_options_and_the_total_as_confirmed(serve, visit):
    screens = serve(menu=CAMPUS)
    options = {"size": "small", "milk": (), "sweetening": "sugar"}
    latte = Line("latte", options=options, counts={"sugar": 2}, note="extra hot")
    away, total = {"service": "take away"}, Price("9.20", "£9.20")
    screens.place(latte, name="Ada Quill", options=away, total=total)
    screens.place(latte)
    page = visit(screens.url("counter"))
    first, older = page.locator("#making .order").first, page.locator("#making .order").last
    expect(older).not_to_contain_text("£")
    for part in (first, page.locator("#ready")):
        for words in ("Take away", "small, no milk, 2 × sugar", "£9.20"):
            expect(part).to_contain_text(words)
        press(part, "Made" if part is first else "Collected")
    press(page, "Customers")
    page.fill("#search", "ada")
    expect(page.locator(".customer")).to_contain_text("no milk, 2 × sugar, “extra hot”")
