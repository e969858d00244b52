"""A customer's persona: sentences made from what their order history says of them."""

from collections.abc import Iterator, Sequence

from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.order import Order
from barista_dialogue.research.corpus.dialogue import Dialogue
from barista_dialogue.research.corpus.menu import slots_of
from barista_dialogue.research.corpus.playback import Playback

Persona = tuple[str, ...]


def persona_of(name: str | None, usual: Order, menu: Menu) -> Persona:
    sentences = [f"My name is {name} ."] if name else []
    if usual:
        slots = slots_of(usual, menu)
        drink = " ".join(slots[slot] for slot in ("size", "drink") if slot in slots)
        sentences += [f"I mostly drink {drink} ."] if drink else []
        sentences += [f"I mostly eat {slots.get('snack', 'nothing')} ."]
    return tuple(sentences)


def grounded_persona(named: bool, regular: bool) -> Persona:
    return ("My name is {name} .",) * named + ("I mostly have {usual} .",) * regular


def remembered_personas(
    playback: Playback, dialogues: Sequence[Dialogue]
) -> Iterator[list[Persona]]:
    """For each dialogue, the persona at each turn, from the orders before that dialogue."""
    for dialogue in dialogues:
        personas: list[Persona] = []
        persona: Persona = ()
        for turn in dialogue.turns:
            if recognition := turn.recognition:
                profile = playback.profile(recognition)
                usual = profile.usual if profile else ()
                persona = persona_of(recognition.name, usual, playback.menu)
            personas.append(persona)
        yield personas
        playback.finish(dialogue)
