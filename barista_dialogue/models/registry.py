"""The models by name, and the conversation that runs one."""

from pathlib import Path

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.understanding import Understander
from barista_dialogue.files.flow import load_flow
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.phrasebook import load_phrasebook
from barista_dialogue.language.templates import TemplateUnderstander

DEFAULT_MODEL = "rules"


def load_understander(model: str, menu: Menu, device: str = "auto") -> Understander:
    if model == "rules":
        return TemplateUnderstander(menu)
    raise BaristaError(f"there is no model {model!r}; the choices are: rules")


def build_conversation(
    model: str = DEFAULT_MODEL,
    menu: Path | str | None = None,
    flow: Path | str | None = None,
    phrasebook: Path | str | None = None,
    device: str = "auto",
) -> Conversation:
    """A conversation from a model's name and the café's files. None stands for a shipped file."""
    offer, steps, wordings = load_menu(menu), load_flow(flow), load_phrasebook(phrasebook)
    return Conversation(offer, steps, wordings, load_understander(model, offer, device))
