"""A short recording, and the command that replays it."""

import json

import pytest
from bags import ENROL, record


@pytest.fixture(scope="session")
def day(tmp_path_factory):
    """Four visits with 22 turns: two newcomers, a regular, and one who falls silent."""
    return record(
        tmp_path_factory.mktemp("bags") / "day",
        ("face-of-robin", ENROL.format("Robin Vale")),
        ("52", "two small teas | no | make them large | yes | I'm Imke Dunmore | yes"),
        ("face-of-robin", "yes please | thanks, bye"),
        ("", "a small mocha | brrm hrrf | can I speak to a member of staff | 310"),
    )


@pytest.fixture
def replay(barista):
    def run(*arguments):
        status, output, errors = barista("replay", *arguments, "--json")
        assert status == 0, errors
        return json.loads(output)

    return run
