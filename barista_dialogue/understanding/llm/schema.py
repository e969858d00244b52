"""What an LLM answers: a list of acts, so that a plain yes costs a few tokens.

It keeps to what OpenAI's strict structured output takes. Every field is required, and the
alternatives of a union differ in their first key. It names nothing on the menu, so a server
compiles it once, and it stays within the limits on enums whatever the menu's size.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from barista_dialogue.domain.criteria import Form, Rank
from barista_dialogue.domain.interpretation import About, Intent, YesNo
from barista_dialogue.domain.order import Kind


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class NamedOption(_Closed):
    group: str
    value: str | None
    count: int | None


class NamedTrait(_Closed):
    words: str
    form: Form


class AddAct(_Closed):
    add: list[str]
    quantity: int
    options: list[NamedOption]
    without: list[NamedOption]
    note: str | None
    for_other: bool


class ChangeAct(_Closed):
    change: list[int]
    cups: int | None
    item: list[str]
    quantity: int | None
    options: list[NamedOption]
    without: list[NamedOption]
    note: str | None
    drop_note: bool


class RepeatAct(_Closed):
    another: list[int]
    quantity: int
    options: list[NamedOption]
    without: list[NamedOption]


class RemoveAct(_Closed):
    remove: list[int]
    cups: int | None


class WholeOrderAct(_Closed):
    whole_order: NamedOption


class AlwaysAct(_Closed):
    always: NamedOption
    within: list[str]


class AskAct(_Closed):
    ask: About
    items: list[str]
    options: list[NamedOption]
    quantity: int | None
    kind: Kind | None
    traits: list[NamedTrait]
    rank: Rank | None
    below: float | None
    besides: list[str]


class AnswerAct(_Closed):
    answer: YesNo


class PickAct(_Closed):
    pick: str


class NameAct(_Closed):
    name: str


class IntentAct(_Closed):
    intent: Intent


class FlagAct(_Closed):
    flag: Literal["allergy", "overheard", "unsure"]


EditAct = AddAct | ChangeAct | RepeatAct | RemoveAct | WholeOrderAct


class CustomerActs(_Closed):
    acts: list[EditAct | AlwaysAct | AskAct | AnswerAct | PickAct | NameAct | IntentAct | FlagAct]
