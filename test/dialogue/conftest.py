"""The counter that these tests talk to."""

import pytest
from cafe import Cafe


@pytest.fixture(params=["rules", "hybrid"])
def cafe(request, tmp_path):
    """What both models must do."""
    counter = Cafe(request.param, tmp_path / "cafe.db")
    yield counter
    counter.store.close()
