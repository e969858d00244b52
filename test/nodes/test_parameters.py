"""Launch arguments, and the command lines made from them."""

import subprocess
import sys

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files import passwords
from barista_dialogue.nodes.runtime.graph import ALL_NODES, processes
from barista_dialogue.nodes.runtime.parameters import ALL_ARGUMENTS, Mode, read_arguments


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("identification_rate", "1", 1.0),
        ("false_alarm_rate", " .25 ", 0.25),
        ("recall_error_rate", "", 0.0),
        ("seed", "007", 7),
        ("echo_guard", "True", "true"),
        ("device", "CPU", "cpu"),
        ("model", "123", "123"),
        ("namespace", "lab/pepper_2/", "/lab/pepper_2"),
        ("namespace", "/", "/"),
    ],
)
def test_an_argument_is_read_as_its_parameters_type(name, text, value):
    read = read_arguments([(name, text)])[name]
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("identification_rate", "fast", "identification_rate must be a number from 0 to 1"),
        ("identification_rate", "2", "identification_rate must be a number from 0 to 1"),
        ("false_alarm_rate", "nan", "from 0 to 1"),
        ("recall_error_rate", "-0.1", "from 0 to 1"),
        ("seed", "1.5", "seed must be a whole number"),
        ("device", "tpu", "one of auto, cpu, cuda"),
        ("echo_guard", "maybe", "one of auto, true, false"),
        ("namespace", "2nd", "no part may begin with a digit"),
        ("namespace", "my-robot", "letters, digits"),
        ("namespace", "a" * 300, "at most 200"),
        ("modle", "rules", "did you mean model"),
        ("visits", "3", "add --simulate"),
        ("rate", "2", "rate is an argument of replays only"),
        ("web_port", "http", "web_port must be a whole number from 0 to 65,535"),
    ],
)
def test_a_bad_argument_is_explained(name, text, message):
    with pytest.raises(BaristaError, match=message):
        read_arguments([(name, text)])


def test_every_available_argument_reaches_a_node():
    taken = {name for names in ALL_NODES.values() for name in names}
    assert set(ALL_ARGUMENTS) - taken == {"namespace", "web"}


def test_a_simulation_is_kept_from_the_real_database_and_voice():
    started = processes(read_arguments([], Mode.SIMULATION), Mode.SIMULATION)
    assert any("scratch.db" in word for word in started["memory"])
    assert "/speech:=speech" in started["dialogue"]


def test_a_replay_needs_a_bag_and_can_reach_no_real_database():
    started = processes(read_arguments([("bag", "day1")], Mode.REPLAY), Mode.REPLAY)
    assert any("scratch.db" in word for word in started["memory"])
    assert "/speech:=speech" in started["dialogue"] and "recorder" not in started
    with pytest.raises(BaristaError, match="bag:=FOLDER"):
        read_arguments([], Mode.REPLAY)
    with pytest.raises(BaristaError, match="always has a scratch one"):
        read_arguments([("bag", "day1"), ("database", "cafe.db")], Mode.REPLAY)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://robot:sesame@office/cafe",
        "postgres://robot:open@sesame/%40?#:sesame@office:5432/cafe?sslmode=require",
        "postgresql+psycopg://office/cafe?user=robot&password=sesame@1&sslpassword=sesame",
        "postgresql:/robot:sesame@office/cafe",
        "host=office password=sesame",
    ],
)
def test_a_password_reaches_the_nodes_by_their_environment_alone(url, monkeypatch):
    started = processes(read_arguments([("database", url)]))
    assert "sesame" not in str(started)
    [(name, value)] = passwords.environment(url).items()
    monkeypatch.setenv(name, value)
    [given] = {word for words in started.values() for word in words if "database" in word}
    assert passwords.unmasked(shown := given.partition(":=")[2].strip('"')) == url
    assert passwords.environment(shown) == {} and passwords.unmasked("cafe.db") == "cafe.db"


def test_only_a_real_cafe_moves_pepper():
    def moves(body, mode=Mode.CAFE):
        return "pepper_body" in processes(read_arguments([("body", body)], mode), mode)

    assert moves("mine.yaml")
    assert not (moves("off") or moves("False") or moves("mine.yaml", Mode.SIMULATION))


def test_a_study_owns_the_error_rates():
    with pytest.raises(BaristaError, match="set for each condition"):
        read_arguments([("study", "study.yaml"), ("false_alarm_rate", "0.1")])


def test_the_description_needs_only_the_standard_library():
    code = "import barista_dialogue.nodes.runtime.graph, barista_dialogue.nodes.runtime.parameters"
    root = sys.modules["barista_dialogue"].__path__[0] + "/.."
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=root, check=False).returncode == 0
