"""`barista chat`: a visit without ROS, for people and for programs."""

import sys
from collections.abc import Iterator
from contextlib import closing, redirect_stdout, suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barista_dialogue.cli import chat_input, options
from barista_dialogue.cli.chat_sound import Sounds, SpeechModelOption
from barista_dialogue.cli.output import print_json, say, warn
from barista_dialogue.dialogue.checks import proposal
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects, Reply
from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.domain.events import Arrived, Event, Heard
from barista_dialogue.domain.order import options_json
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import DEFAULT_MODEL, build_conversation, device_note
from barista_dialogue.presence.camera import camera_extra
from barista_dialogue.speech.outcome import Drop, RobotPrompt

if TYPE_CHECKING:
    from barista_dialogue.cli.chat_camera import Sights


def chat(
    menu: options.MenuOption = None,
    database: options.DatabaseOption = None,
    model: options.ModelOption = DEFAULT_MODEL,
    flow: options.FlowOption = None,
    phrasebook: options.PhrasebookOption = None,
    small_talk: options.SmallTalkOption = None,
    device: options.DeviceOption = options.Device.AUTO,
    face: Annotated[
        str, typer.Option(metavar="ID", help="The face that you arrive with, unless --json is on.")
    ] = "keyboard",
    face_models: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="dlib's model files, for the pictures of --json."),
    ] = None,
    microphone: Annotated[
        bool, typer.Option("--microphone", help="Speak, in place of typing.")
    ] = False,
    voice: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Say the replies with flite, espeak-ng or piper."),
    ] = None,
    speech_model: SpeechModelOption = "",
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Show what was understood, and why it was answered so."),
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Read one JSON event a line, and answer each with one.")
    ] = False,
) -> None:
    """Order from the barista by typing or speaking, without ROS."""
    if microphone and as_json:
        raise BaristaError('--microphone does not go with --json; send {"audio": FILE} there')
    conversation = build_conversation(model, menu, flow, phrasebook, device.value, small_talk)
    if not as_json and (note := device_note(model, device.value)):
        warn(note)
    sounds = Sounds(conversation.menu, speech_model, device.value, voice)
    store = Store(database, menu=conversation.menu, flow=conversation.flow)
    with closing(sounds), closing(store):
        counter = Counter(conversation, store, store.sold_out)
        sights = None
        if face_models:
            with camera_extra():
                from barista_dialogue.cli.chat_camera import Sights
            sights = Sights(face_models, conversation, store)
        session = _Chat(counter, sounds, sights, explain)
        try:
            if as_json:
                session.serve_program()
            elif microphone:
                session.serve_speaker(chat_input.arrival(face))
            else:
                session.serve_person(chat_input.arrival(face))
        finally:
            counter.leave()  # An order that was confirmed goes to the staff.
            session.follow_sights()


class _Chat:
    def __init__(
        self, counter: Counter, sounds: Sounds, sights: "Sights | None", explain: bool
    ) -> None:
        self._conversation = counter.conversation
        self._counter = counter
        self._sounds = sounds
        self._sights = sights
        self._explain = explain
        self._last_reply = ""

    def serve_program(self) -> None:
        for line in chat_input.read_lines(sys.stdin.buffer):
            try:
                given = chat_input.parse_json(chat_input.decode(line))
                event = self._perceived(given)
                reply = None if isinstance(event, Drop) else self._handle(event)
            except BaristaError as error:
                print_json({"error": str(error)})
                continue
            answer = {"reply": reply.text if reply else None, **self._state(event)}
            if isinstance(given, chat_input.Recording):
                answer["heard"] = event.text if isinstance(event, Heard) else None
                answer["dropped"] = event.value if isinstance(event, Drop) else None
            if self._explain:
                answer["explain"] = self._explanation(event, reply)
            print_json(answer)

    def serve_person(self, arrival: Arrived) -> None:
        typing = sys.stdin.isatty()
        if typing:
            say(f"Type as a customer. Commands: {chat_input.usage()}")
        self._show(arrival)
        for line in _prompted_lines() if typing else chat_input.read_lines(sys.stdin.buffer):
            try:
                if not (text := chat_input.decode(line).strip()):
                    continue
                if text.lower() in ("/quit", "/exit"):
                    return
                if not typing:
                    say(f"you: {text}")
                given = chat_input.parse_typed(text)
                is_sound = isinstance(given, chat_input.Recording)
                self._show(self._perceived(given), is_sound)
            except BaristaError as error:
                warn(f"error: {error}")

    def serve_speaker(self, arrival: Arrived) -> None:
        with self._sounds.listening() as events:
            say("Speak as a customer. Ctrl-C ends the chat.")
            self._show(arrival)
            for event in events:
                self._show(event, is_sound=True)

    def follow_sights(self) -> None:
        try:
            if self._sights:
                self._sights.follow()
        except StorageError as error:
            warn(f"warning: {error}")

    def _perceived(self, given: chat_input.Input | chat_input.Pictures) -> Event | Drop:
        if isinstance(given, chat_input.Pictures):
            if self._sights is None:
                raise BaristaError("pictures need dlib's model files; add --face-models FOLDER")
            return chat_input.arrival(self._sights.see(given.paths))
        if isinstance(given, chat_input.Recording):
            return self._sounds.hear(given.path, self._question())
        return given

    def _question(self) -> RobotPrompt:
        visit = self._conversation.visit
        return RobotPrompt(visit.expects, self._last_reply) if visit else RobotPrompt()

    def _handle(self, event: Event) -> Reply | None:
        counter = self._counter
        self._conversation.interpreted = None
        with redirect_stdout(sys.stderr):  # A user's interpreter may print.
            if isinstance(event, Arrived):
                reply = counter.arrive(event.face)
            elif isinstance(event, Heard):
                reply = counter.hear(event.text, event.confidence, event.interrupts)
            else:
                reply = counter.handle(event)
        if (interpreted := self._conversation.interpreted) and interpreted.fault:
            warn(f"warning: the model failed on that utterance: {interpreted.fault}")
        if counter.trouble:
            warn(f"warning: {counter.trouble}")
        if reply:
            self._last_reply = reply.text
        self.follow_sights()
        self._sounds.follow(self._conversation.visit, reply)
        return reply

    def _show(self, event: Event | Drop, is_sound: bool = False) -> None:
        if isinstance(event, Drop):
            say(f"(No words were heard: {event.value.replace('_', ' ')}.)")
            return
        if is_sound and isinstance(event, Heard):
            say(f"heard: {event.text}")
        was_open = self._conversation.visit is not None
        reply = self._handle(event)
        if self._explain and (reply or not is_sound or isinstance(event, Heard)):
            for heading, content in self._explanation(event, reply).items():
                if content is not None:
                    say(f"  [{heading}] {_in_words(content) or 'nothing'}")
        if reply:
            say(f"robot: {reply.text}")
        if was_open and self._conversation.visit is None:
            say(f"(The visit is over. {'Speaking' if is_sound else '/face ID'} starts another.)")

    def _state(self, event: Event | Drop) -> dict[str, Any]:
        visit, call = self._conversation.visit, self._counter.staff_call
        asked = visit.agenda.asked if visit else None
        proposed = proposal(visit) if visit else None
        return {
            "expects": (visit.expects if visit else Expects.NOTHING).value,
            "visit": visit.id if visit else None,
            "customer": visit.name if visit else None,
            "usual": [line.to_json() for line in visit.usual] if visit and visit.usual else None,
            "placed": visit.placed if visit else False,
            "order": [line.to_json() for line in visit.order] if visit else [],
            "alert": (visit.alert or None) if visit else None,
            "staff": call.reason if call and not isinstance(event, Drop) else None,
            "choices": list(asked.choices) if asked and asked.expects is Expects.OPTION else None,
            "proposal": None if proposed is None else [line.to_json() for line in proposed.order],
            "proposal_options": None if proposed is None else options_json(proposed.options),
            "order_options": options_json(visit.options) if visit else {},
            "total": visit.total.amount if visit and visit.total else None,
        }

    def _explanation(self, event: Event | Drop, reply: Reply | None) -> dict[str, Any]:
        interpreted = self._conversation.interpreted if isinstance(event, Heard) else None
        return {
            "understood": _plain(interpreted and interpreted.interpretation),
            "moves": [act.key for act in reply.acts] if reply else None,
            "reason": reply.reason if reply else None,
        }


def _prompted_lines() -> Iterator[bytes]:
    with suppress(ImportError):
        import_module("readline")  # Gives `input` line editing and history.
    with suppress(EOFError):
        while True:
            yield _prompt()
    print()


def _prompt() -> bytes:
    """The bytes as typed, so that they get the same checks as piped ones."""
    try:
        return input("you: ").encode(errors="surrogateescape")
    except UnicodeDecodeError as error:
        return error.object


def _plain(value: Any) -> Any:
    """As JSON data, without the fields that say nothing."""
    if is_dataclass(value):
        given = (
            f.name for f in fields(value) if f.name == "op" or getattr(value, f.name) != f.default
        )
        parts = {name: _plain(getattr(value, name)) for name in given}
        return {
            name: part for name, part in parts.items() if part or part is False or type(part) is int
        }
    if isinstance(value, frozenset):
        return sorted(map(_plain, value))
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    return value.value if isinstance(value, Enum) else value


def _in_words(data: Any, nested: bool = False) -> str:
    if isinstance(data, list):
        return ", ".join(_in_words(part, nested) for part in data)
    if not isinstance(data, dict):
        return str(data)
    if data.keys() == {"group", "value"}:
        return f"{data['group']}={data['value']}"
    words = "; ".join(f"{name}: {_in_words(part, nested=True)}" for name, part in data.items())
    return f"({words})" if nested else words
