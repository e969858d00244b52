"""`barista orders`: lists the stored orders."""

from contextlib import closing

import typer

from barista_dialogue.cli.options import DatabaseOption, JsonOption
from barista_dialogue.cli.output import print_json, print_table, say
from barista_dialogue.domain.order import describe_order
from barista_dialogue.memory.store import Store, StoredOrder

orders = typer.Typer()


@orders.command("list")
def list_orders(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """List every order as it now stands, oldest first."""
    with closing(Store(database, create=False)) as store:
        if as_json:
            for order in store.orders():
                print_json(order.to_json())
        elif rows := [_row(order) for order in store.orders()]:
            print_table(("Time", "Number", "Status", "Customer", "Order", "Total", "Alert"), rows)
        else:
            say("No orders yet.")


def _row(stored: StoredOrder) -> tuple[object, ...]:
    time = f"{stored.time.astimezone():%Y-%m-%d %H:%M}"
    customer = stored.customer or "-"
    order = describe_order(stored.order, stored.options)
    if stored.wish is not None:
        wish = f"change it to {describe_order(stored.wish)}" if stored.wish else "cancel it"
        order += f" [wished to {wish}]"
    alert = "(erased; ask the customer)" if stored.alert_erased else stored.alert or "-"
    total = stored.total.written if stored.total else "-"
    return time, stored.number, stored.status.value, customer, order, total, alert
