"""`barista customers`: lists the customers who agreed to be remembered."""

from contextlib import closing
from typing import Any

import typer

from barista_dialogue.cli.options import DatabaseOption, FlowOption, JsonOption
from barista_dialogue.cli.output import print_json, print_table, say
from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.order import describe_order
from barista_dialogue.files.flow import load_flow
from barista_dialogue.memory.store import Store

customers = typer.Typer()


@customers.command("list")
def list_customers(
    database: DatabaseOption = None, flow: FlowOption = None, as_json: JsonOption = False
) -> None:
    """List every customer by name, with their usual over the flow's window."""
    window = load_flow(flow).usual_window
    with closing(Store(database, create=False)) as store:
        if as_json:
            for profile in store.customers(window):
                print_json(_record(profile))
        elif rows := [_row(profile) for profile in store.customers(window)]:
            print_table(("Id", "Name", "Orders", "Usual"), rows)
        else:
            say("No customers yet.")


def _record(profile: Profile) -> dict[str, Any]:
    usual = [line.to_json() for line in profile.usual] or None
    return {"id": profile.id, "name": profile.name, "orders": profile.orders, "usual": usual}


def _row(profile: Profile) -> tuple[object, ...]:
    return profile.id, profile.name, profile.orders, describe_order(profile.usual) or "-"
