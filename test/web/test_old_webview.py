"""Pepper's tablet is an Android 5 WebView, which Chromium cannot stand in for."""

import re

import pytest

from barista_dialogue.web.app import STATIC

es5 = pytest.importorskip("calmjs.parse", reason="calmjs.parse is not installed").es5

PAGE = (STATIC / "tablet.html").read_text("utf-8")
NEWER_NAMES = (
    r"\b(fetch|Promise|Map|Set|Symbol|URL|URLSearchParams|WebSocket|Object\.(assign|values|entries)"
    r"|Array\.from)\b|\.(includes|startsWith|endsWith|findIndex|append|remove|closest|padStart"
    r"|repeat|replaceAll|replaceChildren|flat|at)\(|(?<!page)\.(find|fill)\("
)
NEWER_CSS = (
    r"--\w|\bgrid\b|\b(gap|inset|aspect-ratio)\s*:|\b(min|max|clamp|var)\(|sticky|:(is|has|where)\("
    r"|#[0-9a-f]{8}\b|\dd?vh\b"
)


def sources(suffix):
    names = re.findall(rf'"/static/(\w+\.{suffix})"', PAGE)
    assert len(names) >= 2
    return [(STATIC / name).read_text("utf-8") for name in names]


def test_the_tablets_scripts_are_es5():
    assert "module" not in PAGE
    for script in sources("js"):
        assert not re.search(NEWER_NAMES, str(es5(script)))


@pytest.mark.parametrize("script", ["let a = 1;", "f(a => a);", "f(`a`);", "f(a,);"])
def test_the_parser_refuses_what_is_newer(script):
    with pytest.raises(SyntaxError):
        es5(script)


def test_the_tablets_styles_are_as_old():
    for sheet in sources("css"):
        assert not re.search(NEWER_CSS, re.sub(r"/\*.*?\*/", "", sheet, flags=re.DOTALL))


def test_no_page_loads_from_elsewhere_or_writes_html():
    for file in STATIC.iterdir():
        if file.suffix in (".js", ".css", ".html"):
            assert not re.search(r"https?:|(inner|outer|Adjacent)HTML", file.read_text("utf-8"))
