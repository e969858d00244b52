"""`barista generate`: writes the paper's tasks for any menu, size and error rates."""

from pathlib import Path
from typing import Annotated, Any

import typer

from barista_dialogue.cli.output import say
from barista_dialogue.research.corpus.generator import (
    MAX_CUSTOMERS,
    PAPER_ERRORS,
    Recipe,
    write_corpus,
)
from barista_dialogue.research.corpus.menu import datasets_menu
from barista_dialogue.research.corpus.script import MAX_WORDINGS
from barista_dialogue.research.corpus.tasks import Size, find_tasks
from barista_dialogue.study.induced_errors import ErrorRates
from barista_dialogue.study.simulated_customer import Habits


def _rate(meaning: str) -> Any:
    return typer.Option(metavar="P", help=f"The probability that {meaning}.")


def generate(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write.")],
    task: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Such as B7, PB8 or PBPI; repeat for more. [default: all]"
        ),
    ] = None,
    size: Annotated[
        str, typer.Option(help="second-interaction, 1k, 10k or a number of training dialogues.")
    ] = "1k",
    seed: Annotated[int, typer.Option(help="A seed gives the same bytes.")] = 0,
    menu: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, the data sets' own two.")
    ] = None,
    wordings: Annotated[
        int, typer.Option(min=1, max=MAX_WORDINGS, help="The robot's wordings for each act.")
    ] = 1,
    customers: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_CUSTOMERS, help="People in each of the three groups."),
    ] = None,
    oov_share: Annotated[
        float, typer.Option(help="The share of the menu, from its end, kept for the OOV split.")
    ] = Recipe.oov_share,
    snack_rate: Annotated[float, _rate("an order has a snack")] = Habits.snack,
    change_rate: Annotated[float, _rate("an order is changed")] = Habits.change,
    second_change_rate: Annotated[float, _rate("a change is followed by another")] = (
        Habits.second_change
    ),
    decline_rate: Annotated[float, _rate("a right offer is turned down")] = Habits.decline,
    identification_rate: Annotated[float, _rate("a regular is recognised")] = (
        PAPER_ERRORS.identification
    ),
    false_alarm_rate: Annotated[float, _rate("a newcomer is taken for a regular")] = (
        PAPER_ERRORS.false_alarm
    ),
    recall_error_rate: Annotated[float, _rate("an offer shows a random order")] = (
        PAPER_ERRORS.recall
    ),
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that exist.")] = False,
) -> None:
    """Write Barista data sets in the official format and layout, in this project's own wording."""
    tasks = list(dict.fromkeys(found for name in task or ["all"] for found in find_tasks(name)))
    habits = Habits(snack_rate, change_rate, second_change_rate, decline_rate)
    errors = ErrorRates(identification_rate, false_alarm_rate, recall_error_rate)
    recipe = Recipe(
        datasets_menu(menu), Size.parse(size), seed, wordings, customers, oov_share, habits, errors
    )
    for path in write_corpus(tasks, recipe, out, force):
        say(str(path))
