"""`barista chat` as a real process."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pexpect
import pytest

from barista_dialogue.memory.store import Store

MENU = """
version: 1
options:
  size: {required: true, values: [small, large]}
  milk: {default: whole milk, values: [whole milk, oat milk]}
  syrup: {many: true, values: [vanilla]}
drinks:
  latte: {options: [size, milk, syrup]}
"""
ANSWERS = {
    "order": "a large vanilla latte",
    "more": "no",
    "confirmation": "yes",
    "name": "Wren Okafor",
    "consent": "yes",
}
OPTIONS = {"size": "large", "milk": "whole milk", "syrup": ["vanilla"]}
LATTE = {"item": "latte", "quantity": 1, "options": OPTIONS}
NO_VISIT = {
    "reply": None,
    "expects": "nothing",
    "visit": None,
    "customer": None,
    "usual": None,
    "placed": False,
    "order": [],
    "order_options": {},
    **dict.fromkeys(("alert", "staff", "choices", "proposal", "proposal_options", "total")),
}


@pytest.fixture
def database(tmp_path):
    return tmp_path / "cafe.db"


@pytest.fixture
def command(tmp_path, database):
    (tmp_path / "menu.yaml").write_text(MENU)
    files = ["--menu", str(tmp_path / "menu.yaml"), "--database", f"sqlite:///{database}"]
    return [sys.executable, "-m", "barista_dialogue.cli", "chat", "--model", "rules", *files]


@pytest.fixture
def program(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    # A shell's background job would hand on that it ignores Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*command, "--json"], env=buffered, **pipes) as process:
        yield process
        process.kill()


def send(program, **event):
    program.stdin.write(json.dumps(event).encode() + b"\n")
    program.stdin.flush()
    return json.loads(program.stdout.readline())


def talk(program, until):
    answer = send(program, face="41")
    for _ in ANSWERS:
        if not until(answer):
            answer = send(program, text=ANSWERS[answer["expects"]])
    assert until(answer)
    return answer


def run(command, *lines):
    result = subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
    return result.stdout.decode().splitlines()


def test_a_newcomer_returns_as_a_regular(program):
    first = talk(program, until=lambda answer: answer["expects"] == "nothing")
    assert (first["placed"], first["order"], first["customer"]) == (True, [LATTE], "Wren Okafor")
    assert send(program, left=True) == NO_VISIT

    second = send(program, face=41)
    assert (second["expects"], second["usual"], second["order"]) == ("usual", [LATTE], [])
    assert second["visit"] != first["visit"]
    assert send(program, wait=61) == NO_VISIT

    stranger = send(program, text="hello")
    assert (stranger["customer"], stranger["usual"]) == (None, None)
    assert stranger["visit"] not in (None, second["visit"])


def test_an_order_called_placed_survives_kill_9(program, database):
    answer = talk(program, until=lambda answer: answer["placed"])
    program.kill()
    program.wait()
    with closing(Store(database, create=False)) as store:
        (stored,) = store.orders()
    assert (stored.visit, stored.order[0].to_json()) == (answer["visit"], LATTE)


def test_an_order_that_is_not_stored_is_not_called_placed(program, database):
    answer = talk(program, until=lambda answer: answer["expects"] == "confirmation")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("DROP TABLE revisions")
    for _ in range(2):
        if answer["expects"] in ("confirmation", "name"):
            answer = send(program, text=ANSWERS[answer["expects"]])
    assert not answer["placed"]
    assert "staff" in answer["reply"]
    assert b"warning: cannot use the database" in program.communicate()[1]


def test_an_allergy_calls_the_staff_once_and_its_alert_stays(program):
    ordered = send(program, text="a large vanilla latte")
    assert (ordered["staff"], ordered["alert"]) == (None, None)
    told = send(program, text="I'm allergic to oat milk")
    assert (told["staff"], told["order"]) == ("allergy", [LATTE]) and "oat milk" in told["alert"]
    later = send(program, text="that's all")
    assert (later["staff"], later["alert"]) == (None, told["alert"])
    assert send(program, text="can I speak to a member of staff")["staff"] == "asked"
    assert send(program, wait=1)["staff"] is None


def test_choices_come_only_with_an_option(program):
    asked = send(program, text="a latte")
    assert (asked["expects"], asked["choices"]) == ("option", ["small", "large"])
    answered = send(program, text="large")
    assert (answered["expects"], answered["choices"], answered["proposal"]) == ("more", None, None)


@pytest.mark.parametrize(("answer", "status"), [("yes", "cancelled"), ("no", "placed")])
def test_a_check_proposes_the_order_that_a_yes_would_leave(program, database, answer, status):
    talk(program, until=lambda answer: answer["expects"] == "nothing")
    asked = send(program, text="cancel my order")
    assert (asked["expects"], asked["order"], asked["proposal"]) == ("check", [LATTE], [])
    settled = send(program, text=answer)
    assert (settled["order"], settled["proposal"]) == ([] if answer == "yes" else [LATTE], None)
    with closing(Store(database, create=False)) as store:
        assert [order.status for order in store.orders()] == [status]


def test_a_reminder_at_the_read_back_proposes_the_order_as_it_is(program):
    talk(program, until=lambda answer: answer["expects"] == "confirmation")
    asked = send(program, wait=25)
    assert (asked["expects"], asked["proposal"]) == ("check", [LATTE])
    assert send(program, text="yes")["expects"] == "confirmation"


@pytest.mark.parametrize(("expects", "stored"), [("confirmation", []), ("name", ["check"])])
def test_the_end_of_input_hands_only_a_confirmed_order_to_the_staff(
    program, database, expects, stored
):
    assert not talk(program, until=lambda answer: answer["expects"] == expects)["placed"]
    assert (program.communicate()[0], program.returncode) == (b"", 0)
    with closing(Store(database, create=False)) as store:
        orders = [(one.status, one.order[0].to_json()) for one in store.orders()]
    assert orders == [(status, LATTE) for status in stored]


def test_each_bad_line_gets_one_error_and_the_visit_goes_on(command):
    bad = [b"", b"\xff", b"{}", b"[" * 50_000, b"x" * 300_000, b'{"text": "\\udc00"}', b"a\rb"]
    bad += [b'{"wait": NaN}', b'{"audio": "a.wav"}', json.dumps({"face": "7" * 129}).encode()]
    lines = [b'\xef\xbb\xbf{"text": "two lattes"}\r', *bad, b'{"text": "small"}']
    first, *errors, last = map(json.loads, run([*command, "--json"], *lines))
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert (first["expects"], last["visit"]) == ("option", first["visit"])
    assert [(line["quantity"], line["options"]["size"]) for line in last["order"]] == [(2, "small")]


def test_explain_says_what_was_understood_and_why(command):
    lines = run([*command, "--json", "--explain"], b'{"text": "a latte"}', b'{"wait": 1}')
    heard, waited = (json.loads(line)["explain"] for line in lines)
    assert heard["understood"]["edits"][0]["item"] == "latte"
    assert heard["moves"] == ["ask_option"]
    assert heard["reason"]
    assert waited == {"understood": None, "moves": None, "reason": None}


def test_a_person_is_offered_their_usual_on_the_second_run(command):
    typed = [answer.encode() for answer in ANSWERS.values()]
    first = "\n".join(run([*command, "--explain"], *typed, b"/quit", b"never read"))
    assert "item: latte" in first
    assert "never read" not in first
    greeting, _, stranger = run(command, b"/face")
    assert "Wren" in greeting
    assert "latte" in greeting
    assert "Wren" not in stranger


def test_a_terminal_gets_a_prompt_and_ctrl_d_ends_it(command):
    with pexpect.spawn(command[0], command[1:], timeout=60) as terminal:
        for typed, shown in [
            (b"/dance", "the commands"),
            (b"a latte", "size"),
            (b"/leave", "over"),
        ]:
            terminal.expect("you: ")
            terminal.sendline(typed)
            terminal.expect(shown)
        terminal.expect("you: ")
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
        assert terminal.wait() == 0


def test_ctrl_c_ends_it_quietly(program):
    send(program, face=None)
    program.send_signal(signal.SIGINT)
    assert (program.communicate()[1].strip(), program.returncode) == (b"", 130)
