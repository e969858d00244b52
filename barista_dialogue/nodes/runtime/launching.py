"""The graph as a description for `ros2 launch`."""

import os
from collections.abc import Collection
from difflib import get_close_matches
from functools import partial
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files import passwords
from barista_dialogue.nodes.runtime.graph import RESPAWN_SECONDS, SUPERVISOR, Respawns, processes
from barista_dialogue.nodes.runtime.parameters import ARGUMENTS_OF, Mode, read_arguments

_LAUNCHS_OWN = (
    *("launch-prefix", "launch-prefix-filter", "emulate_tty", "sigterm_timeout", "sigkill_timeout"),
    *("ros_namespace", "ros_remaps", "global_params"),
)
_NEAR_MISS = 0.85


def describe(mode: Mode) -> Any:
    arguments = ARGUMENTS_OF[mode]

    def start(context: LaunchContext) -> list[Node]:
        names = [*arguments, *_stray_arguments(context, arguments)]
        given = [(name, context.launch_configurations[name]) for name in names]
        settings = read_arguments(given, mode)
        nodes, respawns = processes(settings, mode), Respawns()
        secrets = passwords.environment(settings.get("database", ""))
        return [
            Node(
                package="barista_dialogue",
                executable=node,
                ros_arguments=ros_arguments,
                output="screen",
                additional_env={SUPERVISOR: str(os.getpid()), **secrets},
                respawn=True,
                respawn_delay=RESPAWN_SECONDS,
                on_exit=partial(_on_exit, respawns, node),
            )
            for node, ros_arguments in nodes.items()
        ]

    declarations = [
        DeclareLaunchArgument(name, default_value=str(one.default), description=one.description)
        for name, one in arguments.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=start)])


def _stray_arguments(context: LaunchContext, ours: Collection[str]) -> list[str]:
    """`ros2 launch` takes any name, and all the files of a launch share one set of them.

    So where another file includes ours, a name is taken for a mistake only if no file declares it
    and it is nearly one of ours.
    """
    names = [name for name in context.launch_configurations if name not in {*ours, *_LAUNCHS_OWN}]
    launch = getattr(context.locals.event, "launch_description", None)
    if launch is None:  # Ours was included later, as by a timer.
        return []
    sources = [getattr(one, "launch_description_source", None) for one in launch.entities]
    files = [source and os.path.abspath(source.location) for source in sources]  # noqa: PTH100
    if files == [context.locals.current_launch_file_path]:
        return names
    declared = {argument.name for argument in launch.get_launch_arguments()}
    return [
        name
        for name in names
        if name not in declared and get_close_matches(name.lower(), ours, cutoff=_NEAR_MISS)
    ]


def _on_exit(respawns: Respawns, node: str, exited: Any, context: LaunchContext) -> Any:
    """Only an exception makes the launch fail."""
    if context.is_shutdown or respawns.allow(node, exited.returncode):
        return None
    if exited.returncode:
        raise BaristaError(f"{exited.process_name} failed, so the other nodes are stopped")
    return Shutdown(reason=f"{exited.process_name} ended")
