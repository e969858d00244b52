"""Wraps an installed launch file for launch_testing."""

from pathlib import Path

from ament_index_python import get_package_share_directory
from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_testing.actions import ReadyToTest


def include(name, **arguments):
    file = Path(get_package_share_directory("barista_dialogue"), "launch", name)
    given = [(key, str(value)) for key, value in {"model": "rules", **arguments}.items()]
    source = PythonLaunchDescriptionSource(str(file))
    return LaunchDescription(
        [IncludeLaunchDescription(source, launch_arguments=given), ReadyToTest()]
    )
