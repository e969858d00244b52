"""The graph as a description for `ros2 launch`."""

from typing import Any

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from barista_dialogue.nodes.graph import processes
from barista_dialogue.nodes.parameters import ARGUMENTS, SIMULATION_ARGUMENTS, read_arguments


def describe(simulation: bool) -> Any:
    arguments = SIMULATION_ARGUMENTS if simulation else ARGUMENTS

    def start(context: LaunchContext) -> list[Node]:
        given = [(name, context.launch_configurations[name]) for name in arguments]
        return [
            Node(
                package="barista_dialogue",
                executable=node,
                ros_arguments=ros_arguments,
                output="screen",
                # Three nodes cannot serve without the fourth.
                on_exit=Shutdown(reason=f"{node} ended"),
            )
            for node, ros_arguments in processes(
                read_arguments(given, simulation), simulation
            ).items()
        ]

    declarations = [
        DeclareLaunchArgument(name, default_value=str(one.default), description=one.description)
        for name, one in arguments.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=start)])
