"""The tablet page in Chromium."""

import pytest
from cafe import CAMPUS
from screens import AWKWARD, LATTE, YES_NO, until

from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Kind, Line
from barista_dialogue.files.paths import config_file
from barista_dialogue.study.design import load_study
from barista_dialogue.web.actions import CheckIn, Tap, Typed
from barista_dialogue.web.tokens import Tokens

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_names_and_notes_stay_text_and_go_with_their_visit(screens, visit):
    page, words = visit(screens.server.url("tablet", None)), " ".join(AWKWARD)
    screens.say(f"Hello, {words}!", "name", customer=words, order=(Line("tea", note=words),))
    screens.scene.hear(words)
    expect(page.locator("#said")).to_have_text(f"Hello, {words}!")
    expect(page.locator("#heard")).to_have_text(words)
    expect(page.locator(".note")).to_have_text(words)
    page.fill("#entry-text", words)
    page.fill("#chat-text", words)
    screens.say(f"Are you still there, {words}?", "name", turn=2)
    expect(page.locator("#said")).to_contain_text("still there")
    press(page, "OK")
    assert until(lambda: screens.sent) == [Tap("v1", 2, "name", words)]

    screens.scene.serve("", paused=False)
    expect(page.locator("#start")).to_be_visible()
    assert "O'Brien" not in page.content()
    assert page.input_value("#entry-text") == page.input_value("#chat-text") == ""


def test_it_tells_of_a_pause_a_silent_robot_and_a_lost_connection_and_goes_on(screens, visit):
    page = visit(screens.server.url("tablet", None))
    screens.scene.serve("", paused=True)
    expect(page.get_by_text("I'm taking a break")).to_be_visible()
    assert screens.call("/tablet/api/tap", {"kind": "start"})[0] == 409
    screens.say("Shall I place it, Ada?", "confirmation", order=(LATTE,), choices=YES_NO, turn=4)
    expect(page.locator("#said")).to_contain_text("Ada")
    assert screens.call("/tablet/api/finish", {"visit": "v1"})[0] == 409
    screens.now += 6
    expect(page.get_by_text("I'm starting up")).to_be_visible()
    assert "Ada" not in page.content()
    screens.stop()
    expect(page.get_by_text("No connection")).to_be_visible()

    screens.start()
    screens.scene.serve("v1", paused=False)
    press(page, "Yes")
    assert until(lambda: screens.sent) == [Tap("v1", 4, "yes")]


def test_a_check_has_its_two_answers_and_no_menu(screens, visit):
    screens.say("Shall I cancel it?", "check", order=(LATTE,), placed=True, choices=YES_NO)
    page = visit(screens.server.url("tablet", None))
    expect(page.locator("#answers button:not(.primary)")).to_have_text(["Yes", "No"])
    expect(page.locator("#menu")).to_be_hidden()
    expect(page.locator("#lines")).to_contain_text("Latte")
    press(page, "No")
    assert until(lambda: screens.sent) == [Tap("v1", 1, "no")]


def test_a_thousand_items_come_a_letter_at_a_time_and_sold_out_ones_say_so(serve, visit):
    names = [f"{chr(ord('a') + number % 26)} blend {number}" for number in range(1000)]
    items = {name: Item(name, Kind.DRINK, sold_out=name == "z blend 25") for name in names}
    screens = serve(menu=Menu(items))
    screens.say("What can I get you?")
    page = visit(screens.server.url("tablet", None))
    press(page, "Z")
    expect(page.locator(".tile")).to_have_count(38)
    screens.scene.sold_out = frozenset({"z blend 51"})
    expect(page.locator(".tile:disabled")).to_have_text(
        ["Z blend 25Sold out", "Z blend 51Sold out"]
    )
    press(page, "Z blend 987")
    assert until(lambda: screens.sent) == [Tap("v1", 1, "item", "z blend 987")]


def test_with_its_token_a_participant_checks_in_and_types(serve, visit):
    tokens = Tokens(tablet="t" * 22, counter="c" * 22)
    screens = serve(study=load_study(config_file("study.yaml")), tokens=tokens)
    screens.scene.demo = True
    page = visit(screens.server.url("", tokens.tablet))
    press(page, "Study check-in")
    expect(page.locator("#demo")).to_be_hidden()
    for key in ("P", "0", "0", "OK"):
        press(page, key)
    expect(page.locator("#notice")).to_contain_text("not known")
    for key in ("Delete", "7", "OK"):
        press(page, key)
    expect(page.locator("#keyboard")).to_be_hidden()
    page.fill("#chat-text", "a tea")
    press(page, "Send")
    expect(page.locator("#chat-text")).to_have_value("")
    assert screens.sent == [CheckIn("P07"), Typed("a tea")]


def test_a_menu_of_format_2_shows_each_items_sizes_counts_and_the_orders_options(serve, visit):
    screens = serve(menu=CAMPUS)
    page = visit(screens.server.url("tablet", None))
    options = {"size": "large", "milk": (), "syrup": ("vanilla",)}
    mocha = Line("mocha", options=options, counts={"vanilla": 3})
    screens.say("Anything else?", "more", order=(mocha,), order_options={"service": "eat in"})
    expect(page.locator("#lines")).to_contain_text("large, 3 × vanilla, no milk")
    expect(page.locator("#order-options")).to_have_text("Eat in")
    expect(page.locator(".tile .price")).to_contain_text(["from £3.00", "from £3.40"])
    expect(page.locator(".tile", has_text="Cortado")).to_have_text("Cortado£2.90")
    press(page, "Snacks")
    expect(page.locator(".tile:disabled")).to_have_text("PorridgeNot at this hour")
    press(page, "Customise your mocha")
    expect(page.locator(".group").first.locator(".chip")).to_have_text(["Small£3.40", "Large£4.10"])
    expect(page.locator(".chip.on")).to_have_text(["Large£4.10", "3 × vanilla+£0.15 each"])
    press(page, "Whole order")
    expect(page.locator(".chip.on")).to_have_text("Eat in+£0.30")
    press(page, "Take away")
    assert until(lambda: screens.sent) == [Tap("v1", 1, "option", "take away")]
