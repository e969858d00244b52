"""The pages' server, and the system's Chromium."""

from contextlib import ExitStack, closing

import pytest

pytest.importorskip("starlette", reason="the web extra is not installed")

from chromium import browser, visit  # noqa: F401
from screens import Screens


@pytest.fixture
def serve(tmp_path):
    """Call it with a `menu`, `study` or `tokens`."""
    with ExitStack() as running:
        yield lambda **more: running.enter_context(closing(Screens(tmp_path / "cafe.db", **more)))


@pytest.fixture
def screens(serve):
    return serve()
