"""The graph as a description for `ros2 launch`."""

import os
from functools import partial
from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.nodes.runtime.graph import RESPAWN_SECONDS, SUPERVISOR, Respawns, processes
from barista_dialogue.nodes.runtime.parameters import ARGUMENTS_OF, Mode, read_arguments


def describe(mode: Mode) -> Any:
    arguments = ARGUMENTS_OF[mode]

    def start(context: LaunchContext) -> list[Node]:
        given = [(name, context.launch_configurations[name]) for name in arguments]
        nodes = processes(read_arguments(given, mode), mode)
        respawns = Respawns()
        return [
            Node(
                package="barista_dialogue",
                executable=node,
                ros_arguments=ros_arguments,
                output="screen",
                additional_env={SUPERVISOR: str(os.getpid())},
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


def _on_exit(respawns: Respawns, node: str, exited: Any, context: LaunchContext) -> Any:
    """Only an exception makes the launch fail."""
    if context.is_shutdown or respawns.allow(node, exited.returncode):
        return None
    if exited.returncode:
        raise BaristaError(f"{exited.process_name} failed, so the other nodes are stopped")
    return Shutdown(reason=f"{exited.process_name} ended")
