"""`barista doctor`: checks a set-up before the café opens."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barista_dialogue.body.manner import load_manner
from barista_dialogue.cli.doctor_camera import check_camera
from barista_dialogue.cli.launch_arguments import LaunchArguments, require_ros, split
from barista_dialogue.cli.output import say
from barista_dialogue.compute.device import choose_device
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.memory.address import database_url, describe, sqlite_file
from barista_dialogue.memory.store import Store
from barista_dialogue.models.llm import is_llm, try_server
from barista_dialogue.models.registry import DEFAULT_MODEL, is_checkpoint
from barista_dialogue.nodes.runtime.graph import NODES, SPEECH_TOPIC, moves_pepper
from barista_dialogue.nodes.runtime.parameters import path_of, read_arguments
from barista_dialogue.presence.camera.setup import CameraKind, source_of
from barista_dialogue.speech.outcome import speech_extra
from barista_dialogue.study.serving import check_recording, serve
from barista_dialogue.study.study_file import load_study

if TYPE_CHECKING:
    from barista_dialogue.nodes.runtime.inspection import GraphState
    from barista_dialogue.speech.audio import Sound

Settings = dict[str, Any]
Findings = Iterator[tuple[str, str]]
"""Verdicts with their explanations. A check fails by raising `BaristaError`."""

OK, WARN, FAIL = "ok", "warn", "FAIL"
_NO_NAOQI_MESSAGES = (
    "naoqi_bridge_msgs is missing; run `sudo apt install ros-$ROS_DISTRO-naoqi-bridge-msgs`"
)


def doctor(
    arguments: LaunchArguments = None,
    listen: Annotated[
        float,
        typer.Option(
            min=0,
            max=600,
            metavar="SECONDS",
            help="How long to listen to the room, and to look for topics.",
        ),
    ] = 4.0,
) -> None:
    """Check what a launch with these arguments needs. The status is 1 if it could not start."""
    settings = read_arguments(split(argument) for argument in arguments or ())
    checks: dict[str, Callable[[Settings], Findings]] = {
        "ROS": _ros,
        "device": _device,
        "menu": _files,
        "models": _models,
        "speech": _speech,
        "sound": lambda settings: _sound(settings, listen),
        "camera": _camera,
        "body": _body,
        "database": _database,
        "disk": _disk,
        "topics": lambda settings: _topics(settings, listen, int(failed)),
    }
    failed = False
    for name, check in checks.items():
        try:
            for verdict, text in check(settings):
                say(f"{verdict:5} {name}: {text}")
        except BaristaError as error:
            failed = True
            for line in str(error).splitlines():
                say(f"{FAIL:5} {name}: {line}")
    raise typer.Exit(int(failed))


def _ros(settings: Settings) -> Findings:
    require_ros()
    from barista_dialogue.nodes.adapters.ros4hri import hri_messages

    distribution, domain = os.environ.get("ROS_DISTRO"), os.environ.get("ROS_DOMAIN_ID", "0")
    yield OK, f"rclpy from {distribution or 'the wheels'}, on domain {domain}"
    if settings["input"] == "ros4hri":
        hri_messages()
    if settings["web"] == "true" and not (find_spec("starlette") and find_spec("uvicorn")):
        raise BaristaError("the screens need the `web` extra; install it, or pass web:=false")
    if settings["qi_url"] and not find_spec("qi"):
        yield WARN, "the tablet page will not open by itself; run `pip install qi`"


def _device(settings: Settings) -> Findings:
    yield OK, f"networks run on {choose_device(settings['device'])}"


def _files(settings: Settings) -> Findings:
    menu = load_menu(path_of(settings, "menu"))
    load_flow(path_of(settings, "flow"))
    load_phrasebook(path_of(settings, "phrasebook"))
    if study := path_of(settings, "study"):
        check_recording(load_study(study), settings["record"])
    yield OK, f"{len(menu.items):,} items, and the café's other files are valid"


def _models(settings: Settings) -> Findings:
    model = settings["model"] or DEFAULT_MODEL
    study = load_study(path) if (path := path_of(settings, "study")) else None
    # Only a checkpoint gets the menu, whose faults would otherwise hide the model's.
    names = ("menu", "small_talk") if is_checkpoint(model) else ("small_talk",)
    serve(study, model, {name: path_of(settings, name) for name in names}, settings["device"], {})
    yield OK, f"{model} loads" + (", and so does each condition of the study" if study else "")
    models = (model, *(one.model for one in (study.conditions.values() if study else ())))
    for llm in filter(is_llm, dict.fromkeys(models)):
        yield OK, try_server(llm, load_menu(path_of(settings, "menu")))


def _speech(settings: Settings) -> Findings:
    with speech_extra():
        if settings["speech"] != "text":
            from barista_dialogue.speech import checkpoint

            model = settings["speech_model"] or checkpoint.DEFAULT
            checkpoint.converted(checkpoint.fetch(model))
            if choose_device(settings["device"]) == "cuda":
                from barista_dialogue.speech.whisper import Whisper

                Whisper(model, "cuda")
            yield OK, f"{model} is ready"
        if settings["speech"] == "topic" and not find_spec("naoqi_bridge_msgs"):
            raise BaristaError(_NO_NAOQI_MESSAGES)
        if settings["voice"]:
            from barista_dialogue.speech.voice import Voice

            Voice(settings["voice"])
            yield OK, f"the voice {settings['voice']} is installed"


def _sound(settings: Settings, seconds: float) -> Findings:
    """A topic's sound is heard with the other topics."""
    if settings["speech"] not in ("microphone", "pipe"):
        return
    with speech_extra():
        from barista_dialogue.cli import doctor_sound
    pipe = path_of(settings, "audio_pipe") if settings["speech"] == "pipe" else None
    if pipe and not os.path.exists(pipe) and os.access(pipe.parent, os.W_OK):  # noqa: PTH110 (it never raises)
        yield OK, f"{pipe} will be made at the first start"
        return
    if seconds:
        yield OK, f"listening for {seconds:g} s; speak as a customer would"
    sounds = (
        doctor_sound.from_pipe(pipe, seconds) if pipe else doctor_sound.from_microphone(seconds)
    )
    source = str(pipe or "the microphone")
    yield from _levels(sounds, source) if seconds else [(OK, f"{source} opens")]


def _levels(sounds: "list[Sound]", source: str) -> Findings:
    from barista_dialogue.cli.doctor_sound import levels_of

    if not (levels := levels_of(sounds)):
        yield WARN, f"no sound arrives from {source}"
        return
    yield OK, str(levels)
    if levels.fault:
        yield WARN, levels.fault


def _camera(settings: Settings) -> Findings:
    if settings["input"] == "camera":
        yield from ((OK if good else WARN, text) for good, text in check_camera(settings))


def _body(settings: Settings) -> Findings:
    if not moves_pepper(settings):
        return
    manner = load_manner(path_of(settings, "body"))
    if not find_spec("naoqi_bridge_msgs"):
        raise BaristaError(_NO_NAOQI_MESSAGES)
    yield OK, str(manner)
    if manner.eyes and not settings["qi_url"]:
        yield WARN, "the eyes keep their colour without qi_url, since the driver has no LEDs"


def _database(settings: Settings) -> Findings:
    url = database_url(settings["database"] or None)
    file = sqlite_file(url)
    if file and not file.exists() and (file.parent.is_dir() or not settings["database"]):
        yield OK, f"{file} will be made at the first start"
    else:
        with closing(Store(settings["database"] or None)):
            yield OK, f"{describe(url)} opens"


def _disk(settings: Settings) -> Findings:
    database = sqlite_file(database_url(settings["database"] or None))
    places = [database, path_of(settings, "record"), path_of(settings, "keep_audio")]
    for folder in dict.fromkeys(map(_nearest_folder, filter(None, places))):
        if not os.access(folder, os.W_OK):
            raise BaristaError(f"{folder} cannot be written; change its owner, or use another")
        free, reserve = shutil.disk_usage(folder).free // 10**6, settings["disk_reserve"]
        if free < reserve:
            yield WARN, f"{folder} has {free:,} MB free, under {reserve:,}; move old bags away"
        else:
            yield OK, f"{folder} has {free:,} MB free"
    if not any(places):
        yield OK, "nothing is stored on this computer"


def _nearest_folder(path: Path) -> Path:
    return next(one for one in (path.absolute(), *path.absolute().parents) if os.path.isdir(one))  # noqa: PTH112 (it never raises)


def _topics(settings: Settings, seconds: float, status: int) -> Findings:
    if not (find_spec("rclpy") and find_spec("barista_dialogue.msg")):
        yield WARN, "not checked; mend ROS first"
        return
    from barista_dialogue.nodes.runtime.inspection import inspect_graph

    hears = settings["speech"] == "topic" and find_spec("naoqi_bridge_msgs") and find_spec("soxr")
    audio = settings["audio_topic"] if hears and seconds else ""
    with inspect_graph(settings["namespace"], seconds, status, audio) as found:
        yield from _judge(found, settings)
        if audio:
            from barista_dialogue.cli.doctor_sound import from_buffers

            yield from _levels(from_buffers(found.audio), audio)


def _judge(found: "GraphState", settings: Settings) -> Findings:
    for topic, source in _inputs(settings).items():
        if any(
            one.startswith(topic) if topic.endswith("/") else one == topic
            for one in found.published
        ):
            yield OK, f"{topic} has a publisher"
        else:
            yield WARN, f"nothing publishes {topic}; start {source}, with the same ROS_DOMAIN_ID"
    if found.has_voice:
        yield OK, f"{SPEECH_TOPIC} has a listener"
    else:
        yield WARN, f"nothing listens to {SPEECH_TOPIC}; to give Pepper a voice, start naoqi_driver"
    if not found.problems:
        yield OK, f"no barista runs in {settings['namespace']} yet"
        return
    for node in NODES | found.problems:
        if problem := found.problems.get(node, "is missing; see the launch's log"):
            yield WARN, f"{node}: {problem}"
        else:
            yield OK, f"{node} is running"


def _inputs(settings: Settings) -> dict[str, str]:
    """The topics that the barista listens to, each with what should publish it."""
    from barista_dialogue.nodes.adapters.ros4hri import PERSONS_TOPIC

    namespace = settings["namespace"].rstrip("/")
    faces, speech = f"{namespace}/face", f"{namespace}/text"
    if settings["input"] == "ros4hri":
        faces, speech = PERSONS_TOPIC, "/humans/voices/"
    inputs = {faces: "your face recogniser"}
    if settings["input"] == "camera":
        kind, images = source_of(settings["camera"])
        images = images if images.startswith("/") else f"{namespace}/{images}"
        inputs = {images: "the camera's driver"} if kind is CameraKind.TOPIC else {}
    if settings["speech"] == "topic":
        audio = settings["audio_topic"]
        inputs[audio if audio.startswith("/") else f"{namespace}/{audio}"] = "naoqi_driver"
    elif settings["speech"] == "text":
        inputs[speech] = "your speech recogniser"
    return inputs
