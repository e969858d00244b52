"""The one description of the graph, read by the launch files and by `barista up`.

Standard library only: `ros2 launch` imports this with the system's Python.
"""

import atexit
import json
import shutil
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from barista_dialogue.files.passwords import masked
from barista_dialogue.nodes.runtime.parameters import Mode

SPEECH_TOPIC = "/speech"
"""Where Pepper's driver takes the text to say."""

_FACE_ERRORS = ("identification_rate", "false_alarm_rate")
NOTED = (*_FACE_ERRORS, "recall_error_rate", "seed", "absence", "echo_guard", "speech_rate")
"""The other nodes' settings, which the dialogue node publishes with its own."""

NODES = {
    "recognition": (
        *("input", *_FACE_ERRORS, "seed", "absence"),
        *("camera", "face_models", "camera_range", "camera_fov"),
        *("database", "recogniser", "phrasebook", "study"),
    ),
    "speech_input": (
        *("input", "echo_guard", "speech_rate", "menu", "device"),
        *("speech", "audio_topic", "audio_pipe", "speech_model", "keep_audio", "voice", "qi_url"),
    ),
    "dialogue": (
        *("model", "device", "menu", "flow", "phrasebook", "small_talk"),
        *("study", "record", "keep_audio", "database", *NOTED),
    ),
    "memory": (
        *("database", "recogniser", "retention", "menu", "flow", "study"),
        *(*_FACE_ERRORS, "recall_error_rate", "seed"),
    ),
}
"""Each node, with the parameters that it takes."""
ALL_NODES = NODES | {
    "web": (
        *("web_host", "web_port", "qi_url", "input", "speech_rate"),
        *("database", "recogniser", "menu", "flow", "study"),
    ),
    "pepper_body": ("body", "qi_url"),
    "recorder": ("record", "disk_reserve", "study"),
    "customers": ("menu", "flow", "study", "seed", "customers", "visits", "pause"),
    "player": ("bag", "rate", "study"),
}
_STAND_INS = {Mode.CAFE: [], Mode.SIMULATION: ["customers"], Mode.REPLAY: ["player"]}

CANNOT_START = 2
"""The exit status of a node that could not start, and has said why."""
RESPAWN_SECONDS = 1.0
SUPERVISOR = "BARISTA_SUPERVISOR"
"""The environment variable with the id of the process that a node must not outlive."""
TERMINAL = "BARISTA_TERMINAL"
"""Set by `barista up`, whose terminal has to be listening before a customer is acted."""


class Respawns:
    """Decides, for both ways of starting, whether a node that has ended is started again."""

    def __init__(self) -> None:
        self._respawned: set[str] = set()

    def allow(self, node: str, status: int) -> bool:
        """A mistake in the set-up stops the graph, and so does the last acted customer."""
        acts = any(node in nodes for nodes in _STAND_INS.values())
        if acts or (status == CANNOT_START and node not in self._respawned):
            return False
        self._respawned.add(node)
        return True


def processes(settings: Mapping[str, Any], mode: Mode = Mode.CAFE) -> dict[str, list[str]]:
    """The nodes to start, each with what follows `--ros-args` on its command line.

    That has no password: they need `passwords.environment` too.
    """
    settings = {**settings, "database": masked(settings.get("database", ""))}
    shared = ["--remap", f"__ns:={settings['namespace']}"]
    if mode is not Mode.CAFE:
        # Acted customers stay out of the café's records, and off a real robot's voice.
        settings["database"] = settings["database"] or _scratch_database()
        shared += ["--remap", f"{SPEECH_TOPIC}:=speech"]
    wanted = {"web": settings["web"] == "true", "recorder": bool(settings["record"])}
    wanted["pepper_body"] = mode is Mode.CAFE and moves_pepper(settings)
    nodes = [*NODES, *filter(wanted.get, wanted), *_STAND_INS[mode]]
    return {
        node: shared
        + [word for name in ALL_NODES[node] for word in _assignment(name, settings[name])]
        for node in nodes
    }


def moves_pepper(settings: Mapping[str, Any]) -> bool:
    """Unless a file is named, only where the messages of Pepper's driver are installed."""
    if not settings["body"]:
        return find_spec("naoqi_bridge_msgs") is not None
    return settings["body"].lower() not in ("off", "false", "no", "none")


def _assignment(name: str, value: object) -> list[str]:
    """ROS reads the value as YAML. Quoted, a file called `no` or `a: b` stays text."""
    return ["--param", f"{name}:={json.dumps(value, ensure_ascii=False)}"] if value != "" else []


def _scratch_database() -> str:
    folder = tempfile.mkdtemp(prefix="barista-simulation-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return f"{folder}/scratch.db"
