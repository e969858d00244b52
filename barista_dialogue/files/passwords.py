"""Keeps a database's password off command lines and ROS parameters, which others can read.

They get the URL masked, and the whole of it travels in the environment.
Standard library only: `ros2 launch` imports this with the system's Python.
"""

import os
import re
import sys

_WHOLE_URL = "BARISTA_DATABASE_URL"


def masked(url: str) -> str:
    return re.sub(r"(:/+[^:/]*:).*@", r"\1***@", re.sub(r"(password=)[^&]*", r"\1***", url))


def unmasked(url: str) -> str:
    whole = os.environ.get(_WHOLE_URL, "")
    return whole if masked(whole) == url else url


def environment(url: str) -> dict[str, str]:
    """What a process needs to unmask this URL."""
    return {_WHOLE_URL: url} if masked(url) != url else {}


def leave_command_line() -> None:
    """If this process's command line has a password, run it again in place with that masked."""
    for url in re.findall(r"postgres[\w+]*://.*\S", "\n".join(sys.argv[1:])):
        if environment(url) and os.name == "posix" and _WHOLE_URL not in os.environ:
            words = [word.replace(url, masked(url)) for word in sys.orig_argv[1:]]
            os.execve(sys.executable, [sys.executable, *words], os.environ | environment(url))
