"""`barista screens`: prints the pages' addresses, whose tokens are in no log."""

from typing import Annotated

import typer

from barista_dialogue.cli.output import say
from barista_dialogue.nodes.runtime.parameters import read_arguments
from barista_dialogue.web.addresses import page_urls


def screens(
    namespace: Annotated[
        str, typer.Option(metavar="NAME", help="The robot's, as it was launched.")
    ] = "barista",
) -> None:
    """Print the addresses of the tablet, counter and pick-up pages, with any tokens."""
    absolute = read_arguments([("namespace", namespace)])["namespace"]
    for page, url in page_urls(absolute).items():
        say(f"{page + ':':9}{url}")
