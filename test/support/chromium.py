"""Fixtures for the system's Chromium."""

import shutil

import pytest
from screens import DEADLINE_SECONDS

# No name resolves, so nothing that the browser does can leave this computer.
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, its event loop holds this thread."""
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=DEADLINE_SECONDS * 1000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens an address. A script's error, an alert or a breach of the policy fails the test."""
    faults = []

    def open_page(url):
        # Each in a window of its own, since a tab behind another is drawn once a second.
        page = browser.new_page(viewport={"width": 1280, "height": 800}, has_touch=True)
        page.set_default_timeout(DEADLINE_SECONDS * 1000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for window in browser.contexts:
        window.close()
    assert not faults
