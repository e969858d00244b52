"""WCAG 2.2 AA on every screen, by axe-core, and the focus by the keyboard."""

import pytest
from big_menu import big_menu
from chromium import AXE, PHONE, button, check_wcag, press

from barista_dialogue.domain.order import Line, Status

expect = pytest.importorskip("playwright.sync_api").expect
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="`make test` installs axe-core, with npm")
RULES = {"color-contrast", "target-size", "label", "button-name", "scrollable-region-focusable"}
ORDER = "two large fig lattes | no | take away | yes | Ada Quill | yes"
FOCUS = """(wanted) => {
  const focused = document.activeElement, {outlineStyle, outlineWidth} = getComputedStyle(focused);
  const ring = outlineStyle === "solid" && outlineWidth === "3px";
  return [ring || focused === document.body, focused === wanted];
}"""


@pytest.fixture
def screens(serve, tmp_path):
    return serve(menu=big_menu(tmp_path / "menu.yaml", categories=12))


def walk(page, steps):
    """Take each step, wait for what it shows, and check the screen."""
    checked = set()
    for step, shown in steps:
        step() if callable(step) else press(page, *step.split(" > "))
        page.locator(shown).first.tap(trial=True)
        checked |= check_wcag(page)
    return checked


@needs_axe
def test_the_tablet(screens, visit):
    page = visit(screens.url("tablet"))

    def says(turns, face=None):
        return lambda: screens.say(turns, face)

    steps = [
        (says(""), "#start"),
        (says("a fig latte | I'm allergic to nuts", "7"), ".at-option #answers button"),
        ("Large > Diet > Vegan > All categories", ".category"),
        (lambda: page.tap("#menu-search"), "#search-keys button"),
        (lambda: page.tap("#lines button"), ".commit"),
        (says("no | take away | yes"), "#keys button"),
        (says("Ada Quill"), "#consent"),
        (says("yes"), "#pick-up strong"),
        (says("", "7"), "#onward .primary"),
        ("Forget me", "#erase"),
    ]
    assert walk(page, steps) >= RULES


@needs_axe
@pytest.mark.parametrize("viewport", [None, PHONE], ids=["wide", "phone"])
def test_the_counter_and_the_display(screens, visit, viewport):
    screens.say(ORDER, "7")
    screens.store.mark(screens.store.queue()[0].id, Status.MADE)
    screens.say("and a fig cookie | yes")
    screens.place(status=Status.CHECK, wish=(Line("tea", note="weak"),), alert="no nuts")
    for status in (Status.MADE, Status.VOID):
        screens.store.mark(screens.place().id, status)
    screens.say("two fig cookies | I'm allergic to nuts", "8")
    screens.health.report("memory", 2, "the disk is full")
    page = visit(screens.url("counter"), viewport)

    def find():
        press(page, "Customers")
        page.fill("#search", "ada")
        press(page, "Forget…")

    steps = [
        ("Orders", ".line.new"),
        (lambda: press(page.locator("#calls"), "Take over"), "#suggestions button"),
        (lambda: page.tap("#lines button"), ".commit"),
        (lambda: (press(page, "Sold out"), page.fill("#stock-filter", "fig")), ".switch"),
        ("Takings", "td"),
        (find, "dialog .danger"),
    ]
    assert walk(page, steps) >= RULES - {"scrollable-region-focusable"}
    display = visit(screens.url("pickup"), viewport)
    expect(display.locator("li")).to_have_text(["1", "2", "3"])
    assert "color-contrast" in check_wcag(display)


def test_the_keyboard_alone_orders_with_the_focus_in_sight(screens, visit):
    screens.say("", "7")
    page = visit(screens.url("tablet"))

    def reach(name):
        wanted = button(page, name)
        expect(wanted).to_be_enabled()
        for _ in range(80):
            page.keyboard.press("Tab")
            ring, there = wanted.evaluate(FOCUS)
            assert ring
            if there:
                return page.keyboard.press("Enter")
        pytest.fail(f"the Tab key never reached {name}")

    for name in ("Almond latte", "Large"):
        reach(name)
    expect(button(page, "Large")).to_be_focused()
    reach("Add")
    expect(page.locator("#lines")).to_contain_text("Almond latte")
