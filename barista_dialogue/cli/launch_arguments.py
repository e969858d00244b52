"""What `barista up` and `barista doctor` share: launch arguments, and the need for ROS."""

import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.nodes.runtime.parameters import ALL_ARGUMENTS

LaunchArguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME:=VALUE]...",
        help=f"Launch arguments: {', '.join(ALL_ARGUMENTS)}.",
        show_default=False,
    ),
]


def split(argument: str) -> tuple[str, str]:
    name, separator, value = argument.partition(":=")
    if not separator:
        # What follows an equals sign may be a database's password.
        shown = argument.partition("=")[0].partition(":")[0][:40]
        raise BaristaError(f"write {shown!r} as NAME:=VALUE, such as model:=rules")
    return name, value


def require_ros() -> None:
    if not find_spec("barista_dialogue.msg"):
        raise BaristaError(
            "this install has no ROS message types. pip builds them on Linux on x86-64; elsewhere "
            "build the package with colcon in a ROS 2 workspace. `barista chat` needs no ROS"
        )
    if not find_spec("rclpy"):
        raise BaristaError(
            "rclpy is missing. Source your ROS 2 install or, if you have none, run: "
            f"{sys.executable} -m pip install 'barista_dialogue[ros]'"
        )
