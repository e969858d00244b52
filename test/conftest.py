"""What every test shares: the public data sets, and isolation from the user's data and network."""

import gc
import hashlib
import os
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import pytest
import stand_ins as robot_packages
from filelock import FileLock
from hypothesis import settings

from barista_dialogue.cli.main import main

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# Set on import, because DDS reads these when the first node starts, in whichever fixture that is.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ.pop("ROS_STATIC_PEERS", None)
os.environ.pop("ROS_DISCOVERY_SERVER", None)
if os.environ.get("ROS_DISTRO") == "humble":
    os.environ["ROS_LOCALHOST_ONLY"] = "1"
# Away from domain 0, where a robot on this computer would say the tests' replies aloud.
os.environ["ROS_DOMAIN_ID"] = str(1 + os.getpid() % 100)
# A time zone in which it is noon now, so that no test meets midnight or a change of the clocks.
os.environ["TZ"] = f"CAFE{time.gmtime().tm_hour - 12:+d}"
time.tzset()
# The tests take every core already, and idle threads of torch and NumPy would spin on them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# With torch and its like imported, each full collection of garbage takes a good part of a second.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """The fault tests are long and mostly wait, so the others run meanwhile."""
    items.sort(key=lambda item: "nodes/test_faults.py" not in item.nodeid)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _scratch_home(tmp_path_factory):
    """Keep wider-scoped fixtures, too, out of the user's data folder and ROS logs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data-home")))
        patch.setenv("ROS_HOME", str(tmp_path_factory.mktemp("ros-home")))
        yield


@pytest.fixture(scope="session")
def data_homes(tmp_path_factory):
    """Apart from pytest's numbered folders, which it lists each time that it makes one."""
    return tmp_path_factory.mktemp("data-homes")


@pytest.fixture(autouse=True)
def _own_data_folder(_scratch_home, data_homes, monkeypatch):
    """Give each test an empty default database."""
    monkeypatch.setenv("XDG_DATA_HOME", tempfile.mkdtemp(dir=data_homes))


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` is a folder that `make(folder)` fills for all the workers."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def provide(name, make):
        folder, done = root / name, root / f"{name}.done"
        with FileLock(root / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                make(folder)
                done.touch()
        return folder

    return provide


@pytest.fixture(scope="session")
def shared_data(made_once):
    """`shared_data("convai2")` is the folder where $BARISTA_DATA/convai2.tar.xz is unpacked."""

    def unpack(name):
        if not os.environ.get("BARISTA_DATA"):
            pytest.skip("set BARISTA_DATA to the folder with the data sets' .tar.xz archives")
        archive = Path(os.environ["BARISTA_DATA"], f"{name}.tar.xz")
        if not archive.is_file():
            pytest.skip(f"BARISTA_DATA has no {archive.name}")
        with tarfile.open(archive) as files:
            return made_once(name, lambda folder: files.extractall(folder, filter="data"))

    return unpack


@pytest.fixture
def stand_ins(request):
    """`stand_ins("hri_msgs")` makes that package importable, and gives the `env` for a graph."""
    pytest.importorskip("ament_package", reason="there are no ROS wheels for this platform")

    def built(name):
        fields = hashlib.sha256(repr((sys.prefix, robot_packages.PACKAGES[name])).encode())
        folder = request.config.cache.mkdir(f"{name}-{fields.hexdigest()[:8]}")
        with FileLock(folder / "lock"):
            return robot_packages.build(name, folder)

    return lambda *names: robot_packages.load(*map(built, names))


@pytest.fixture
def barista(capsys):
    """Runs the command, and gives its status, output and error output."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return run
