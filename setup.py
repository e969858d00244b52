"""The pip build: setuptools installs the Python, and CMake adds the ROS message types."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

PACKAGE = "barista_dialogue"
PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
SITE_PACKAGES = Path("lib", PYTHON, "site-packages")


class BuildPython(build_py):
    """Puts config/ and msg/ inside the package, so that they are found from any folder."""

    def run(self):
        # Modules deleted since an earlier build would otherwise ship.
        shutil.rmtree(Path(self.build_lib, PACKAGE), ignore_errors=True)
        super().run()
        if not self.editable_mode:
            shutil.copytree("config", Path(self.build_lib, PACKAGE, "config"))
            shutil.copytree("msg", Path(self.build_lib, PACKAGE, "definitions"))


class BuildMessages(build_ext):
    """Ships what CMake installs as data files, which land under the environment's prefix."""

    def run(self):
        runpy.run_path("scripts/check_tools.py")
        prefix = run_cmake(Path(self.build_temp).resolve())
        self.distribution.data_files = [
            (str(file.parent.relative_to(prefix)), [os.path.relpath(file)])
            for file in sorted(prefix.rglob("*"))
            if is_shipped(file, prefix)
        ]
        if self.editable_mode:  # setuptools has by now decided that there are no data files
            self.get_finalized_command("install_data").data_files = self.distribution.data_files
            self.run_command("install_data")


def run_cmake(folder):
    """Build in `folder`, and return the prefix that holds the result."""
    # Under pip's build isolation the ROS wheels are not below sys.prefix.
    ros = Path(find_spec("ament_package").origin).parents[len(SITE_PACKAGES.parts) + 1]
    libraries = [ros / "lib", *(ros / SITE_PACKAGES).glob("ros_*.libs")]
    environment = os.environ | {
        "AMENT_PREFIX_PATH": str(ros),
        "CMAKE_PREFIX_PATH": str(ros),
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
    }
    prefix = folder / "prefix"
    settings = [
        f"-DCMAKE_INSTALL_PREFIX={prefix}",
        f"-DPython3_EXECUTABLE={sys.executable}",
        f"-DPYTHON_INSTALL_DIR={SITE_PACKAGES}",
        "-DINSTALL_PYTHON_SOURCES=OFF",
    ]
    # CMake's cache would point into the last build's environment, which pip has deleted.
    shutil.rmtree(folder, ignore_errors=True)
    jobs = str(min(os.cpu_count() or 1, 8))
    for step in (
        ["-S", ".", "-B", folder, *settings],
        ["--build", folder, "--parallel", jobs],
        ["--install", folder, "--strip"],
    ):
        subprocess.run(["cmake", *step], env=environment, check=True)
    return prefix


def is_shipped(file, prefix):
    """The generator's empty __init__.py and its metadata would hide ours."""
    return (
        file.is_file()
        and file != prefix / SITE_PACKAGES / PACKAGE / "__init__.py"
        and file.suffix != ".pyc"
        and file.parent.suffix != ".egg-info"
    )


def share_without_cmake():
    return [
        ("share/ament_index/resource_index/packages", [f"resource/{PACKAGE}"]),
        (f"share/{PACKAGE}", ["package.xml"]),
        (f"share/{PACKAGE}/config", [str(file) for file in Path("config").glob("*.yaml")]),
    ]


# The build requirements' markers decide whether the ROS wheels are here.
WITH_ROS = find_spec("ament_package") is not None

setup(
    packages=find_namespace_packages(include=[PACKAGE, f"{PACKAGE}.*"], exclude=["*.__pycache__"]),
    package_dir={"": "."},
    # An extension without sources makes setuptools run build_ext and tag the wheel's platform.
    ext_modules=[Extension(PACKAGE, sources=[])] if WITH_ROS else [],
    data_files=[] if WITH_ROS else share_without_cmake(),
    cmdclass={"build_py": BuildPython, "build_ext": BuildMessages},
)
