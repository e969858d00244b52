"""The tablet page in Chromium."""

import re

import pytest
from big_menu import big_menu
from cafe import CAMPUS, brief
from chromium import button, press
from screens import AWKWARD, until

from barista_dialogue.files.paths import config_file
from barista_dialogue.study.study_file import load_study
from barista_dialogue.web.actions import CheckIn, Typed
from barista_dialogue.web.tokens import Tokens

expect = pytest.importorskip("playwright.sync_api").expect

# The items that come wholly into view within three taps, each on what is wholly in view too.
IN_REACH = """() => {
  const inView = (selector) => [...document.querySelectorAll(selector)].filter((one) => {
    const box = one.getBoundingClientRect(), x = box.left + box.width / 2;
    const hits = (y) => one.contains(document.elementFromPoint(x, y));
    return !one.disabled && hits(box.top + 3) && hits(box.bottom - 3);
  });
  const tap = (selector, text) => inView(selector).find((one) => one.textContent === text).click();
  const labels = (selector) => inView(selector).map((one) => one.textContent);
  const found = new Set();
  function page(taps) {
    for (const name of inView(".tile .name")) found.add(name.textContent);
    const [more] = inView("#tiles-frame .down");
    if (taps < 3 && more) { more.click(); page(taps + 1); }
  }
  function category(taps) {
    page(taps);
    for (const range of labels("#ranges button")) { tap("#ranges button", range); page(taps + 1); }
  }
  for (const name of labels("#categories button")) {
    tap("#categories button", name);
    category(1);
  }
  for (const name of labels(".category")) {
    tap("#categories button", "All categories");
    tap(".category", name);
    category(2);
  }
  return [...found];
}"""


def test_names_and_notes_stay_text_and_go_with_their_visit(screens, visit):
    page, words = visit(screens.url("tablet")), " ".join(AWKWARD)
    screens.say("a cookie", face="7")
    page.locator("#lines button").tap()
    page.fill("#editor-note", words)
    press(page, "Update")
    expect(page.locator(".note")).to_have_text(words)
    press(page, "That's all", "Yes, place it")
    page.fill("#entry-text", words)
    page.fill("#chat-text", words)
    press(page, "OK")
    expect(page.locator("#heard")).to_have_text(words)
    expect(page.locator("#said")).to_contain_text("O'Brien")

    screens.leave()
    expect(page.locator("#start")).to_be_visible()
    assert "O'Brien" not in page.content()
    assert page.input_value("#entry-text") == page.input_value("#chat-text") == ""


def test_it_tells_of_a_pause_a_silent_robot_and_a_lost_connection_and_goes_on(screens, visit):
    page = visit(screens.url("tablet"))
    screens.call("/counter/api/command", {"kind": "pause"})
    expect(page.get_by_text("I'm taking a break")).to_be_visible()
    assert screens.call("/tablet/api/tap", {"kind": "start"})[0] == 409
    screens.call("/counter/api/command", {"kind": "resume"})
    screens.say("my name is Ada | a cookie | no")
    expect(page.locator("#doing")).to_have_text("Speaking")
    assert screens.call("/tablet/api/finish", {"visit": screens.visit.id})[0] == 409
    screens.now += 6
    expect(page.get_by_text("I'm starting up")).to_be_visible()
    assert "cookie" not in page.content().lower()
    screens.show()
    expect(page.locator("#doing")).to_have_text("Listening")
    screens.stop()
    expect(page.get_by_text("No connection")).to_be_visible()

    screens.start()
    press(page, "Yes, place it")
    expect(page.locator("#number strong")).to_have_text("1")


def test_the_number_stays_large_after_placing_and_a_check_has_only_its_answers(screens, visit):
    screens.say("a cookie | no | yes | Ada | no", face="7")
    page = visit(screens.url("tablet"))
    number = page.locator("#number strong:visible, #pick-up strong:visible")
    for name, shown in [
        ("Add something", "#menu"),
        ("Latte", "#editor"),
        ("Cancel my order", ".at-check"),
    ]:
        press(page, name)
        expect(page.locator(shown)).to_be_visible()
        expect(number).to_have_text("1")
        expect(number).to_have_css("font-size", "80px")
    expect(page.locator("#answers button:not(.primary)")).to_have_text(["Yes", "No"])
    press(page, "No")
    expect(page.locator(".at-check")).to_be_hidden()
    assert [order.status for order in screens.store.queue()] == ["placed"]


@pytest.mark.parametrize(
    ("pictured", "categories"), [(True, 0), (True, 1), (True, 12), (False, 3), (False, 32)]
)
def test_any_of_200_items_is_at_most_four_taps_away(serve, visit, tmp_path, pictured, categories):
    screens = serve(menu=big_menu(tmp_path / "menu.yaml", pictured, categories))
    screens.say("", face="7")
    screens.call("/tablet/api/tap", {"visit": screens.visit.id, "turn": 1, "kind": "staff"})
    page = visit(screens.url("tablet"))
    expect(page.locator("#call")).to_contain_text("called")  # which leaves the least room
    page.locator(".tile").first.tap(trial=True)
    assert set(page.evaluate(IN_REACH)) == {name.capitalize() for name in screens.menu.items}


def test_search_diet_pictures_and_contents(serve, visit, tmp_path):
    screens = serve(menu=big_menu(tmp_path / "menu.yaml"))
    screens.say("", face="7")
    page = visit(screens.url("tablet"))
    names = page.locator(".tile .name")
    expect(page.locator(".tile img").first).to_have_js_property("naturalWidth", 480)
    expect(button(page, "More ▼")).to_be_enabled()
    press(page, "Diet", "Vegan", "No nuts")
    expect(page.locator("#categories button")).to_have_text(["Coffee", "Tea", "Biscuits"])
    page.fill("#menu-search", "cookie m")
    expect(names.filter(has_text="Mango cookie")).to_be_visible()
    expect(names.filter(has_text="Maple pecan")).to_have_count(0)
    press(page, "Diet (2)", "Close")
    page.tap("#menu-search")
    press(page, *"FIG", "Space", "L", "A")
    expect(names.first).to_have_text("Fig latte")
    screens.store.set_sold_out("fig black tea", True)
    screens.show()
    expect(page.locator(".tile:disabled")).to_contain_text("Fig black teaSold out")
    names.first.tap()
    expect(page.locator(".contains")).to_contain_text("Contains milk")
    press(page, "Almond milk")
    expect(page.locator(".contains")).to_contain_text("Contains nuts")


def test_any_line_is_edited_by_the_cup_with_prices_and_without_defaults(serve, visit):
    screens = serve(menu=CAMPUS)
    screens.say("two large mochas and a brownie", face="7")
    page = visit(screens.url("tablet"))
    lines = page.locator("#lines .line")
    expect(lines).to_have_text(["2×Mochalarge£8.20Edit", "1×Brownie£2.70Edit"])
    expect(page.locator(".tile .price")).to_contain_text(["from £3.00", "from £3.40", "£2.90"])
    press(page, "Food")
    expect(page.locator(".tile:disabled")).to_have_text("PorridgeNot at this hour")

    lines.first.tap()
    sizes = page.get_by_role("group", name="Size").locator(".chip")
    expect(sizes).to_have_text(["Small£3.40", "Large£4.10"])
    press(page, "Just one", "Vanilla", "More: vanilla", "Leave something out", "No milk")
    expect(page.locator(".commit")).to_have_text("Update · £4.40")
    press(page, "Update")
    expect(lines).to_have_text(
        ["1×Mochalarge, no milk, 2 × vanilla£4.40Edit", "1×Mochalarge£4.10Edit", re.compile("Bro")]
    )
    lines.last.tap()
    press(page, "Remove", "Undo")
    expect(button(page, "Undo")).to_be_hidden()
    expect(lines).to_have_count(3)
    press(page, "That's all")
    expect(page.locator("#answers button")).to_have_text(
        ["Eat in+£0.30", "Take awayno charge", "Back"]
    )
    press(page, "Back")
    page.locator("#order-options button").tap()
    press(page, "Eat in", "Update")
    expect(page.locator("#total")).to_have_text("Total£11.50")


def test_a_remembered_note_is_not_shown_and_outlasts_an_edit(screens, visit):
    screens.say("a cookie without nuts | no | yes | Robin | yes", face="7")
    screens.say("the usual and a brownie", face="7")
    page = visit(screens.url("tablet"))
    expect(page.locator("#lines .note")).to_have_text("with your note")
    page.locator("#lines button").first.tap()
    page.fill("#editor-note", "with your note, warm")
    press(page, "Update")
    expect(page.locator("#lines .note")).to_have_text("with your note, warm")
    assert screens.visit.order[0].note == "without nuts, warm" and "nuts" not in page.inner_text(
        "#said"
    )


def test_an_allergy_by_its_button_or_in_a_note_raises_the_alert(screens, visit):
    screens.say("a cookie", face="7")
    page = visit(screens.url("tablet"))
    press(page, "Allergy?", *"KIWI", "OK")
    expect(page.locator("#call")).to_contain_text("staff have been called")
    page.locator("#lines button").tap()
    page.fill("#editor-note", "I am allergic to soy milk")
    press(page, "Update")
    until(lambda: "soy milk" in screens.visit.alert)
    assert "kiwi" in screens.visit.alert and brief(screens.visit.order) == "1 cookie"


def test_with_its_token_a_participant_checks_in_and_types(serve, visit):
    tokens = Tokens(tablet="t" * 22, counter="c" * 22)
    screens = serve(study=load_study(config_file("study.yaml")), tokens=tokens)
    screens.scene.demo = True
    page = visit(screens.url("", tokens.tablet))
    press(page, "Study check-in")
    expect(page.locator("#demo")).to_be_hidden()
    press(page, "P", "0", "0", "OK")
    expect(page.locator("#notice")).to_contain_text("not known")
    press(page, "Delete", "7", "OK")
    expect(page.locator("#keyboard")).to_be_hidden()
    page.fill("#chat-text", "a tea")
    press(page, "Send")
    expect(page.locator("#chat-text")).to_have_value("")
    assert [sent for sent in screens.sent if isinstance(sent, CheckIn | Typed)] == [
        CheckIn("P07"),
        Typed("a tea"),
    ]
