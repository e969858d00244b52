"""The three pages in Chromium on one live graph, each with its token."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
pytest.importorskip("starlette", reason="the web extra is not installed")
pytest.importorskip("playwright", reason="playwright is not installed")

from bags import table
from chromium import PHONE, browser, button, press, visit  # noqa: F401
from playwright.sync_api import expect
from rclpy.time import Time
from regulars import BAGEL, enrol, order
from robot import Robot
from screens import free_port, until

from barista_dialogue import msg
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer
from barista_dialogue.memory.store import Store

ON_A_NETWORK = "import ipaddress; ipaddress.IPv4Address.is_loopback = False"
"""With this the nodes take 127.0.0.1 for an address that needs tokens."""


class IdleRobot(Robot):
    """It hears nothing while a page is being tapped, so it has a backlog to pass over."""

    def next(self, topic, action):
        since, heard = self.node.get_clock().now(), self.heard[topic]
        action()
        self.until(lambda: heard and Time.from_msg(heard[-1].header.stamp) > since)
        return heard[-1]


@pytest.fixture(scope="module")
def graph(up_class, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cafe")
    (folder / "sitecustomize.py").write_text(ON_A_NETWORK)
    path = os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))
    env = os.environ | {"PYTHONPATH": path, "XDG_DATA_HOME": str(folder), "ROS_HOME": str(folder)}
    web = ("web:=true", f"web_port:={free_port()}")
    arguments = (*web, "database:=cafe.db", "absence:=1", "record:=bag")
    with up_class(folder, *arguments, env=env) as up, IdleRobot(up.namespace) as robot:
        robot.node.create_subscription(msg.Step, "step", robot.heard["step"].append, 100)
        up.wait_for("barista screens")
        command = [sys.executable, "-m", "barista_dialogue.cli", "screens", "--namespace"]
        printed = subprocess.check_output([*command, up.namespace], env=env, text=True)
        robot.connect()
        up.wait_for("The barista is ready")
        with closing(Store(folder / "cafe.db")) as store:
            urls = dict(re.findall(r"(\w+): +(\S+)", printed))
            yield SimpleNamespace(up=up, robot=robot, store=store, folder=folder, urls=urls)


@pytest.fixture
def cafe(graph, visit):  # noqa: F811
    """With the tablet, and the counter twice: once on a phone."""
    tablet, counter = visit(graph.urls["tablet"]), visit(graph.urls["counter"])
    phone = visit(graph.urls["counter"], PHONE)
    state, command = (
        graph.urls["counter"].replace("?", f"/api/{to}?") for to in ("state", "command")
    )
    if left_open := phone.request.get(state).json()["visit"]:  # by a test that failed
        phone.request.post(command, data={"kind": "end_visit", "visit": left_open})
    expect(tablet.locator("#start")).to_be_visible()
    expect(tablet.get_by_text("Visits are recorded")).to_be_visible()
    yield SimpleNamespace(**vars(graph), tablet=tablet, counter=counter, phone=phone, visit=visit)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def say(cafe, turns):
    return [cafe.robot.say(turn.strip()) for turn in turns.split("|")][-1]


def latest(cafe):
    return cafe.store.queue()[-1]


def card(page, number, column="making"):
    own = page.locator(".number, strong").filter(has_text=re.compile(f"^{number}$"))
    return page.locator(f"#{column} article").filter(has=own)


def steps(cafe, words):
    return [step for step in cafe.robot.heard["step"] if words in step.content]


def end_visit(cafe):
    press(cafe.counter, "End visit")
    expect(cafe.counter.locator(".doing")).to_have_text("Waiting for a customer")
    expect(cafe.tablet.locator("#start")).to_be_visible()


def double_tap(target):
    """Twice on one spot, whatever lies there by the second time."""
    target.click(trial=True)
    box, mouse = target.bounding_box(), target.page.mouse
    mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    with target.page.expect_response(lambda response: response.request.method == "POST"):
        mouse.down()
        mouse.up()
    target.page.wait_for_event("response", lambda response: response.url.endswith("/state"))
    mouse.down(click_count=2)
    mouse.up(click_count=2)


def test_a_regular_by_touch_alone_and_the_hand_over_to_the_next(cafe):
    tablet, robot, said = cafe.tablet, cafe.robot, cafe.tablet.locator("#said")
    robot.arrive("41")
    press(tablet, "Tea")
    robot.until(lambda: steps(cafe, '"browsed"'))  # It counts as presence.
    press(tablet, "Coffee", "Latte")
    for name in ("Large £3.80", "Oat milk +£0.40", "More: quantity", "Add · £8.40"):
        press(tablet, name)
    expect(tablet.locator("#lines")).to_have_text("2×Lattelarge, oat milk£8.40Edit")
    press(tablet, "That's all", "Yes, place it £8.40", *"ADA", "OK", "Yes, remember me")
    number = str(latest(cafe).number)
    expect(tablet.locator("#pick-up:visible strong")).to_have_text(number)
    expect(card(cafe.phone, number)).to_contain_text(re.compile("Ada.*£8.40.*2×Latte"))
    robot.leave("41")

    robot.arrive("41")
    usual = button(tablet, "Yes, my usual £8.40")
    usual.tap(trial=True)
    box = usual.bounding_box()
    press(tablet, "Forget me")
    expect(tablet.locator("#erase")).to_be_visible()
    expect(tablet.locator("#menu:visible, #basket:visible, .primary:visible")).to_have_count(0)
    for answer in tablet.locator("#answers button").all():
        assert answer.bounding_box()["y"] + answer.bounding_box()["height"] < box["y"]
    press(tablet, "No, keep it", "Yes, my usual")
    button(tablet, "New order").tap(trial=True)

    robot.next("visitor", lambda: robot.report("41", False))
    robot.until(lambda: robot.heard["visitor"][-1].away or not robot.heard["visitor"][-1].stay)
    tablet.get_by_role("button", name=re.compile("New order|Start an order")).tap()
    expect(said).to_contain_text("What can I get you?")
    assert "Ada" not in tablet.content()
    robot.until(lambda: not robot.heard["visitor"][-1].stay)

    assert say(cafe, "a cookie | no | yes | Noor Haddad").expects == "consent"
    assert robot.arrive("52").customer == ""
    expect(said).to_have_text("Hello! What can I get you?")
    assert "Noor" not in tablet.content() and not cafe.store.has_name("Noor Haddad")
    robot.leave("52")


def test_nothing_is_made_twice_a_void_stands_and_a_cancellation_stays(cafe):
    counter, phone, display = cafe.counter, cafe.phone, cafe.visit(cafe.urls["pickup"])
    say(cafe, "two large lattes | no | yes | Imke Dunmore | no")
    number = latest(cafe).number
    lines, basket = card(phone, number).locator(".line"), cafe.tablet.locator("#lines")
    expect(display.locator("#making li").last).to_have_text(str(number))
    press(card(counter, number), "Made")
    expect(display.locator(".latest")).to_have_text(str(number))
    assert "Imke" not in display.content()
    press(card(phone, number, "ready"), "Void")
    expect(basket).to_have_text("Nothing yet")
    press(card(counter, number, "done"), "Undo")
    expect(card(phone, number, "ready")).to_be_visible()
    expect(basket).to_contain_text("Latte")

    press(cafe.tablet, "Add something", "Cakes", "Cookie", "Add", "Yes, place it")
    expect(lines).to_have_text(["1×Cookienew", "2×Lattelargemade"])
    press(card(counter, number), "Seen")
    expect(lines).to_have_text(["1×Cookie", "2×Lattelargemade"])
    press(card(counter, number), "Void")
    expect(lines).to_have_count(0)
    expect(basket).to_have_text("Nothing yet")
    press(cafe.tablet, "Add something", "Brownie", "Add")
    expect(cafe.tablet.locator("#said")).to_contain_text("Now it's a brownie, £2.70 in all.")
    press(cafe.tablet, "Yes, place it")
    expect(lines).to_have_text(["1×Brownienew", "2×Lattelargevoid", "1×Cookievoid"])
    expect(card(phone, number).locator(".total")).to_have_text("£2.70")
    end_visit(cafe)

    say(cafe, "a bagel | no | yes | Imke Dunmore | no")
    late, old = latest(cafe), cafe.store.store_order(order(BAGEL))[0]
    with closing(sqlite3.connect(cafe.folder / "cafe.db")) as database, database:
        change = "UPDATE orders SET time = datetime(time, ?), day = date(day, ?) WHERE id = ?"
        database.execute(change, ("-6 minutes", "0 days", late.id))
        database.execute(change, ("-2 days", "-2 days", old.id))
    expect(cafe.tablet.locator("#pick-up:visible strong")).to_have_text(str(late.number))
    press(cafe.tablet, "Cancel my order", "Yes")
    for page in (counter, phone):
        expect(card(page, late.number)).to_contain_text(re.compile(r"\d min.*Do not make it"))
    expect(card(phone, late.number).locator("ul")).to_have_css(
        "text-decoration-line", "line-through"
    )
    press(card(phone, late.number), "Got it")
    expect(card(counter, late.number)).to_have_count(0)
    press(card(counter, old.number), "Made")
    press(card(phone, old.number, "ready"), "Collected")
    until(lambda: latest(cafe).status == "collected")
    counter.reload()
    expect(button(card(counter, old.number, "done"), "Undo")).to_be_visible()
    end_visit(cafe)


def test_the_staff_take_over_and_it_is_recorded_replayed_and_marked(cafe, barista, tmp_path):
    tablet, counter, phone, robot = cafe.tablet, cafe.counter, cafe.phone, cafe.robot
    visit_id = say(cafe, "my name is Robin Vale | two large lattes | I'm allergic to nuts").visit
    expect(phone.locator(".call")).to_contain_text(
        re.compile("Robin Vale has spoken of allergies.*2×Latte.*Customer: two large lattes")
    )
    press(phone, "I'm on it")
    expect(tablet.locator("#call")).to_contain_text("on the way")
    expect(counter.locator(".call")).to_have_count(0)

    press(counter, "Take over")
    expect(tablet.locator("#helped:visible")).to_contain_text("staff is helping")
    counter.fill("#say-text", "Is one of them decaf?")
    press(counter, "Say")
    expect(tablet.locator("#said")).to_have_text("Is one of them decaf?")
    robot.send("yes, the second")
    expect(counter.locator("#transcript")).to_contain_text("Customer: yes, the second")
    robot.send("I'm allergic to sesame too")
    expect(counter.locator(".call")).to_have_count(1)
    expect(tablet.locator("#heard")).to_contain_text("sesame")
    expect(tablet.locator("#helped")).to_contain_text("staff is helping")
    counter.locator("#lines button").tap()
    press(counter, "Just one", "Decaf", "Update")
    expect(tablet.locator("#lines .line")).to_have_count(2)
    read_back = re.compile("one of them decaf.*Shall I place it")
    counter.locator("#suggestions button", has_text=read_back).tap()
    expect(tablet.locator("#said")).to_contain_text(read_back)
    press(phone, "Open", "Place order")
    expect(tablet.locator("#number strong")).to_be_visible()
    placed = latest(cafe)
    assert (placed.by_staff, placed.status) == (True, "placed")
    expect(card(counter, placed.number)).to_be_visible()  # The other page has left the desk too.
    end_visit(cafe)

    expect(card(counter, placed.number).locator(".alert")).to_contain_text("nuts")
    press(card(counter, placed.number), "Change")
    press(counter, "Cakes", "Cookie", "Add", "Save the change")
    expect(card(phone, placed.number).locator(".line.new")).to_have_text("1×Cookienew")
    press(phone, "New order", "Savouries", "Bagel", "Add", "Place order")
    expect(card(counter, placed.number + 1)).to_contain_text("Bagel")
    robot.until(lambda: [one for one in robot.heard["order"] if one.number == placed.number + 1])
    press(counter, "Takings")
    with counter.expect_download() as download:
        counter.get_by_role("link", name="Download CSV: Orders").tap()
    assert [(row["total"], row["by_staff"]) for row in table(download.value.path())[-2:]] == [
        ("9.40", "1"),
        ("2.60", "1"),
    ]

    def recorded():
        visits = Recordings([cafe.folder / "bag"], lambda _: None).visits()
        return sum(one.steps[-1].over and one.steps[-1].lead == "till" for one in visits) == 2

    until(recorded)
    replayer = Replayer(Recordings([cafe.folder / "bag"], lambda _: None), None, {}, "cpu")
    assert not [turn for one in replayer.visits() for turn in one.turns if turn.changed]
    assert barista("report", cafe.folder / "bag", "--out", tmp_path, "--no-plots")[0] == 0
    turns = [row for row in table(tmp_path / "turns.csv") if row["visit"] == visit_id]
    marked = [row["reply"] for row in turns if row["wizard"] == "1"]
    assert "Is one of them decaf?" in marked and turns[0]["wizard"] == "0"


def test_searches_double_taps_and_a_stale_row_on_a_second_page(cafe):
    counter, phone, store = cafe.counter, cafe.phone, cafe.store
    for _ in range(2):
        say(cafe, "can I talk to a member of staff")
        end_visit(cafe)
    expect(counter.locator(".call")).to_have_count(2)
    double_tap(button(counter, "I'm on it").first)
    double_tap(button(counter, "Pause robot"))
    press(counter, "Sold out")
    counter.fill("#stock-filter", "syrup")
    expect(counter.locator(".switch .name")).to_have_text(["Vanilla", "Caramel", "Hazelnut"])
    double_tap(button(counter, "Vanilla Available"))
    press(phone, "Sold out (1)", "Vanilla Sold out", "Resume robot", "I'm on it")
    expect(counter.locator(".call")).to_have_count(0)
    expect(button(counter, "Pause robot")).to_be_visible()
    until(lambda: not store.sold_out())

    for name, face in [("Inés García", "61"), ("Ines Garcya", "62")]:
        enrol(store, name, face)
    for page, text, found in [(phone, "garcya", "Ines Garcya"), (counter, "garcia", "Inés García")]:
        press(page, "Customers")
        page.fill("#search", text)
        expect(page.locator(".customer .item")).to_have_text([found])
    counter.fill("#search", "garcya")
    press(counter.locator(".customer", has_text="Garcya"), "Merge…")
    counter.fill("#search", "garcia")
    press(counter, "Keep this one", "Merge")
    expect(counter.locator(".customer")).to_contain_text("2 orders")
    press(phone, "Forget…", "Forget")
    expect(phone.locator("#notice")).to_contain_text("has just changed")
    assert store.has_name("Inés García")


def test_a_name_in_a_note_goes_at_the_hand_over_and_no_log_has_a_token(cafe):
    say(cafe, "a cookie")
    cafe.tablet.locator("#lines button").tap()
    cafe.tablet.fill("#editor-note", "write Wren Okafor on the cup")
    press(cafe.tablet, "Update", "That's all", "Yes, place it", "I'd rather not say", "Done")
    number = latest(cafe).number
    expect(card(cafe.phone, number)).to_contain_text("Wren Okafor")
    press(card(cafe.phone, number), "Made")
    press(card(cafe.phone, number, "ready"), "Collected")
    expect(card(cafe.phone, number, "done").first).to_have_text(f"{number}Collected: 1× cookieUndo")
    # In another process, since closing a file would drop this one's SQLite locks on it.
    files = ["cat", *cafe.folder.glob("cafe.db*")]
    until(lambda: b"Okafor" not in subprocess.check_output(files))

    logs = cafe.up.output + "".join(file.read_text() for file in cafe.folder.glob("log/*.log"))
    tokens = {url.partition("?token=")[2] for url in cafe.urls.values()}
    assert len(tokens) == 3 and not [word for word in (*tokens, "Wren") if word in logs]
    borrowed = cafe.urls["pickup"].replace("/pickup", "/counter")
    assert cafe.phone.request.get(borrowed).status == 403
