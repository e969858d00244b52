"""The graph as a description for `ros2 launch`."""

from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.nodes.graph import processes
from barista_dialogue.nodes.parameters import ARGUMENTS_OF, Mode, read_arguments


def describe(mode: Mode) -> Any:
    arguments = ARGUMENTS_OF[mode]

    def start(context: LaunchContext) -> list[Node]:
        given = [(name, context.launch_configurations[name]) for name in arguments]
        nodes = processes(read_arguments(given, mode), mode)
        return [
            Node(
                package="barista_dialogue",
                executable=node,
                ros_arguments=ros_arguments,
                output="screen",
                on_exit=_stop_the_rest,
            )
            for node, ros_arguments in nodes.items()
        ]

    declarations = [
        DeclareLaunchArgument(name, default_value=str(one.default), description=one.description)
        for name, one in arguments.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=start)])


def _stop_the_rest(exited: Any, context: LaunchContext) -> Any:
    """Three nodes cannot serve without the fourth. Only an exception makes the launch fail."""
    if context.is_shutdown:
        return None
    if exited.returncode:
        raise BaristaError(f"{exited.process_name} failed, so the other nodes are stopped")
    return Shutdown(reason=f"{exited.process_name} ended")
