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
    wholes = os.environ.get(_WHOLE_URL, "").splitlines()
    return next((whole for whole in wholes if masked(whole) == url), url)


def environment(url: str) -> dict[str, str]:
    """What a process needs to unmask this URL."""
    return {_WHOLE_URL: url} if masked(url) != url else {}


def leave_command_line() -> None:
    """If this process's command line has a password, run it again in place with that masked."""
    pattern = re.compile(r"postgres[\w+]*://.*\S")
    urls = [url for url in pattern.findall("\n".join(sys.argv[1:])) if masked(url) != url]
    if urls and os.name == "posix" and _WHOLE_URL not in os.environ:
        words = [pattern.sub(lambda url: masked(url[0]), word) for word in sys.orig_argv[1:]]
        secrets = {_WHOLE_URL: "\n".join(urls)}
        os.execve(sys.executable, [sys.executable, *words], os.environ | secrets)
