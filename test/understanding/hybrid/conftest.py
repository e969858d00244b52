"""The counter that these tests talk to."""

import pytest
from cafe import Cafe


@pytest.fixture
def cafe(tmp_path):
    counter = Cafe("hybrid", tmp_path / "cafe.db")
    yield counter
    counter.store.close()
