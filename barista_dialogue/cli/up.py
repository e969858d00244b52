"""`barista up`: the ROS graph without `ros2 launch`, and a keyboard to order from it."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barista_dialogue.cli import chat_input
from barista_dialogue.cli.launch_arguments import LaunchArguments, require_ros, split
from barista_dialogue.cli.output import say, warn, warning
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Arrived, Heard
from barista_dialogue.files import passwords
from barista_dialogue.files.menu import load_menu
from barista_dialogue.models.registry import DEFAULT_MODEL, device_note
from barista_dialogue.nodes.runtime import graph, process
from barista_dialogue.nodes.runtime.leaving import leave
from barista_dialogue.nodes.runtime.parameters import ALL_ARGUMENTS, Mode, path_of, read_arguments
from barista_dialogue.nodes.runtime.supervisor import QUIET, Supervisor

if TYPE_CHECKING:
    from barista_dialogue.nodes.console import Action

_PROMPT = "you: "


def up(
    arguments: LaunchArguments = None,
    face: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="The face that you arrive with. By default keyboard, but in a terminal none if "
            "there is a study, speech, qi_url, web_host or face recogniser.",
        ),
    ] = None,
    keyboard: Annotated[
        bool, typer.Option(help="Play the customer. Turn this off to serve a real robot.")
    ] = True,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Add simulated customers, on a scratch database.")
    ] = False,
) -> None:
    """Start the ROS nodes. In a terminal, type as a customer. Ctrl-C stops them."""
    given = [split(argument) for argument in arguments or ()]
    mode = Mode.SIMULATION if simulate else Mode.REPLAY if "bag" in dict(given) else Mode.CAFE
    settings = read_arguments(given, mode)
    acted = mode is not Mode.CAFE
    # The keyboard's face would keep ROS4HRI's persons from the counter.
    plays = keyboard and not acted and settings["input"] == "topics" and _may_read()
    arrival = chat_input.arrival("keyboard" if face is None else face) if plays else None
    require_ros()
    # Up to three nodes read the menu, and each would report its mistake.
    load_menu(path_of(settings, "menu"))
    if study := path_of(settings, "study"):
        from barista_dialogue.study.study_file import load_study

        load_study(study)

    nodes = graph.processes(settings, mode)
    supervisor = Supervisor(nodes, warning, passwords.environment(settings.get("database", "")))
    process.on_stop(lambda *_: sys.exit(0))
    with ExitStack() as running:
        terminal = None
        try:
            supervisor.start()
            remap = ["--remap", f"__ns:={settings['namespace']}"]
            running.enter_context(process.ros(["--ros-args", *remap, *QUIET]))
            note = device_note(settings["model"] or DEFAULT_MODEL, settings["device"])
            terminal = _Terminal(arrival, acted, note, face is None, _serves_others(settings))
            terminal.console.awaited |= nodes.keys() & {"web"}
            terminal.console.linger = 0.5 if acted else 0.0  # for the last replies of a play
            process.spin(terminal.console, supervisor.watch)
        finally:
            process.on_stop(lambda *_: None)
            status = supervisor.stop()
            if terminal:
                leave(terminal.console, status)
    raise typer.Exit(status)


def _serves_others(settings: Mapping[str, Any]) -> bool:
    """People come who are not at the keyboard, and would all be taken for the owner of its face."""
    return any(
        settings[name] != ALL_ARGUMENTS[name].default
        for name in ("study", "speech", "qi_url", "web_host")
    )


def _may_read() -> bool:
    """A background job that reads its terminal is stopped by the shell."""
    try:
        return sys.stdin is not None and (not os.isatty(0) or os.tcgetpgrp(0) == os.getpgrp())
    except OSError:
        return False


class _Terminal:
    """Reads lines in a thread of its own, since the main one runs ROS."""

    def __init__(
        self,
        arrival: Arrived | None,
        transcript: bool,
        note: str | None,
        default_face: bool,
        serves_others: bool,
    ) -> None:
        from barista_dialogue.nodes.console import Console

        self.console = Console(self._announce, self._show)
        self._arrival, self._note = arrival, note
        self._typing = arrival is not None and os.isatty(0)
        self._makes_way, self._serves_others = default_face and self._typing, serves_others
        self._transcript = transcript or self._typing
        self._prompting = False
        if transcript:
            self.console.overhear(lambda text: say(f"customer: {text}"))

    def _announce(self) -> None:
        if self._note:
            say(self._note)
        say(f"The barista is ready in {self.console.get_namespace()}. Ctrl-C stops it.")
        if self._typing:
            commands = chat_input.usage(without="/audio")
            say(f"Type as a customer. Commands: /checkin CODE, {commands}")
        if self._arrival:
            faceless = self._makes_way and (self._serves_others or self.console.sees_a_recogniser())
            self.console.makes_way = self._makes_way and not faceless
            arguments = (self._arrival, self._typing and not faceless)
            threading.Thread(target=self._converse, args=arguments, daemon=True).start()
        elif not self._transcript:
            self.console.stand_by()

    def _show(self, reply: str) -> None:
        """A service's output is its log, which holds no speech."""
        if self._prompting:
            print()
        if self._transcript:
            say(f"robot: {reply}")
        if self._prompting:
            print(_PROMPT, end="", flush=True)

    def _converse(self, arrival: Arrived, at_once: bool) -> None:
        """Piped input that has no line, as a service's has, leaves the counter to others."""
        if at_once:
            self.console.perform(arrival)
        for action in self._actions():
            if not self._transcript:
                self._transcript = True
                if not isinstance(action, Arrived):
                    self.console.perform(arrival)
            if isinstance(action, Heard) and not self._typing:
                say(f"{_PROMPT}{action.text}")
            self.console.perform(action)
        self.console.finished |= self._transcript

    def _actions(self) -> "Iterator[Action]":
        from barista_dialogue.nodes.console import CheckedIn

        for line in self._lines():
            try:
                text = chat_input.decode(line).replace("\0", " ").strip()
                if text.lower() in ("/quit", "/exit"):
                    return
                command, _, code = text.partition(" ")
                if command.lower() == "/checkin":
                    yield CheckedIn(code)
                elif text:
                    action = chat_input.parse_typed(text)
                    if isinstance(action, chat_input.Recording):
                        raise BaristaError(
                            "only `barista chat` hears files; use speech:=microphone"
                        )
                    yield action
            except BaristaError as error:
                warn(f"error: {error}")

    def _lines(self) -> Iterator[bytes]:
        # Not sys.stdin, whose lock Python wants as it exits while this thread is still reading.
        with open(0, "rb", closefd=False) as stream, suppress(OSError):
            lines = chat_input.read_lines(stream)
            while True:
                if self._typing:
                    print(_PROMPT, end="", flush=True)
                self._prompting = self._typing
                line = next(lines, None)
                self._prompting = False
                if line is None:
                    return
                yield line
