"""Puts users' interpreters in a folder outside the checkout, as the package `mine`."""

import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "keywords.py"
KEYWORDS, MOODY = "mine.keywords:Keywords", "mine.moody:Moody"

_MOODY = '''
"""The example, but for three words. It notes that it was imported, and what it was asked."""
import threading
import time
from pathlib import Path

from mine.keywords import Keywords

HERE = Path(__file__).parents[1]
(HERE / "imported").touch()


class Moody(Keywords):
    def interpret(self, text, context):
        with (HERE / "asked").open("a") as log:
            print(text, *(line.item for line in context.lines.values()), sep="|", file=log)
        if "raise" in text:
            raise ValueError(text)
        if "hang" in text:
            threading.Event().wait()
        while "slowly" in text and not (HERE / "released").exists():
            time.sleep(0.01)
        return super().interpret(text, context)
'''
_BROKEN = """
def raises():
    raise OSError("no weights\\nin that folder")

def exits():
    raise SystemExit("no key")

def gives_nothing():
    pass
"""


def install(folder):
    package = folder / "mine"
    package.mkdir()
    shutil.copy(EXAMPLE, package)
    (package / "moody.py").write_text(_MOODY)
    (package / "broken.py").write_text(_BROKEN)
    (package / "mistyped.py").write_text("def make(:\n")
    return folder


def asked(folder):
    """Each utterance that `MOODY` was given, followed by the items that it saw in the order."""
    log = folder / "asked"
    return [line.split("|") for line in log.read_text().splitlines()] if log.exists() else []
