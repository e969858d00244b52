"""Names the system tools that building the ROS messages lacks. Run by make and by setup.py."""

import os
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

if (sys.platform, platform.machine()) == ("linux", "x86_64"):  # elsewhere nothing is compiled
    headers = Path(sysconfig.get_path("include"), "Python.h")
    found = {
        "cmake": shutil.which("cmake"),
        "make": shutil.which("make"),
        "g++": os.environ.get("CXX") or shutil.which("c++"),
        f"python{sysconfig.get_python_version()}-dev": headers.exists(),
    }
    if missing := " ".join(package for package, present in found.items() if not present):
        sys.exit(f"Building the ROS messages needs {missing}. Try: sudo apt install {missing}")
