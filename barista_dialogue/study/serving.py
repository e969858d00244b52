"""Makes the one conversation that serves every condition of a study, and takes its answers."""

from collections.abc import Mapping
from typing import Any

from barista_dialogue.bags.journal import Journal
from barista_dialogue.bags.setup import Setup, capture
from barista_dialogue.dialogue.conditions import Recorded, StudyConversation
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.paths import config_file
from barista_dialogue.models.registry import is_checkpoint, located, makes_small_talk
from barista_dialogue.models.sharing import Files, SharedModels
from barista_dialogue.study.design import Condition, Study


def serve(
    study: Study | None,
    model: str,
    files: Files,
    device: str,
    settings: Mapping[str, Any],
    recorded: Recorded = Recorded.PARTICIPANTS,
) -> tuple[Conversation, Setup]:
    """The launch's `model` and `files` serve everyone else, and fill in what a condition lacks."""
    models = SharedModels(device)
    base = models.conversation(model, files)
    base.recorded = recorded is Recorded.EVERYONE
    setup = capture(base, model, files, settings)
    if study is None:
        return base, setup
    setup.study, setup.conditions, conversations = study.outline.model_dump(mode="json"), {}, {}
    for name, condition in study.conditions.items():
        if condition.model or condition.files:
            try:
                own = _parts(study, condition, model, files)
                conversations[name] = models.conversation(*own)
            except BaristaError as error:
                raise BaristaError(f"the condition {name!r}: {error}") from None
            setup.conditions[name] = capture(conversations[name], *own, {})
    setup.recording = recorded
    return StudyConversation(base, conversations, recorded), setup


def _parts(study: Study, condition: Condition, launched: str, files: Files) -> tuple[str, Files]:
    model = located(condition.model, study.folder) if condition.model else launched
    if is_checkpoint(launched) and model != launched and not files.get("menu"):
        raise BaristaError("its model differs from the launch's checkpoint, so give both a menu:=")
    inherited = dict(files)
    if not makes_small_talk(model):
        inherited.pop("small_talk", None)
    if is_checkpoint(model) and not is_checkpoint(launched):  # Or it would bring its own menu.
        inherited["menu"] = files.get("menu") or config_file("menu.yaml")
    return model, inherited | dict(condition.files)


def check_recording(study: Study | None, record: str) -> None:
    if study and study.questions and not record:
        raise BaristaError("a questionnaire's answers are kept in the bag; add record:=FOLDER")


def take_answer(study: Study, journal: Journal, visit: Visit | None, answer: Any) -> None:
    """Write down an answer, as in Answer.msg, to a question that follows the open visit."""
    asked = study.asked_after(visit.rated_visit) if visit and visit.id == answer.visit else ()
    question = next((one for one in asked if one.name == answer.item), None)
    if question is None:
        raise BaristaError("the answer is to no question of the open visit")
    journal.answer(question.name, *question.read(answer.value))
