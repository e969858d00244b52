"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def config_file(name: str) -> Path:
    """A file of config/, which lies inside an installed package and beside a checked-out one."""
    installed = _PACKAGE / "config"
    return (installed if installed.is_dir() else _PACKAGE.parent / "config") / name


def message_files() -> list[Path]:
    """The files of msg/, with which bags are read and written where there is no ROS."""
    installed = _PACKAGE / "definitions"
    return sorted((installed if installed.is_dir() else _PACKAGE.parent / "msg").glob("*.msg"))
