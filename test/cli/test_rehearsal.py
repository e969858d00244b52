"""Once a robot has served from the default database, nobody is acted into it."""

import io
import sys
from contextlib import closing

from barista_dialogue.files import rehearsal
from barista_dialogue.memory.store import Store

VISIT = b"a large mocha\nno thanks\nyes\nOdalys Brandvold\nyes\n"


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def test_a_chat_at_the_keyboard_is_stored_only_until_then(barista, monkeypatch):
    def stored_after_a_chat(*arguments):
        monkeypatch.setattr(sys, "stdin", Terminal(io.BytesIO(VISIT)))
        typed = iter(VISIT.decode().splitlines())
        monkeypatch.setattr("builtins.input", lambda *_: next(typed, "/quit"))
        assert "is placed" in barista("chat", "--model", "rules", *arguments)[1]
        with closing(Store()) as store:
            return len(list(store.orders()))

    rehearsal.note_robot("another.db")
    assert stored_after_a_chat() == 1
    rehearsal.note_robot("")
    assert stored_after_a_chat("--face", "new") == 1
