"""Reads an order out of a message, be it rclpy's or a bag's, which may lack the later fields."""

from collections.abc import Iterable
from typing import Any

from barista_dialogue.domain.order import Kind, Line, Options, Order, Price


def read_lines(lines: Iterable[Any]) -> Order:
    return tuple(
        Line(
            line.item,
            Kind.SNACK if line.kind == Kind.SNACK.value else Kind.DRINK,
            line.quantity,
            read_options(line.options),
            line.note,
            {
                value: int(count)
                for option in line.options
                for value, count in zip(option.values, getattr(option, "counts", ()), strict=False)
            },
            getattr(line, "sku", ""),
        )
        for line in lines
    )


def read_options(options: Iterable[Any]) -> Options:
    return {
        option.group: option.values[0]
        if option.values and not option.many
        else tuple(option.values)
        for option in options
    }


def read_price(price: Any) -> Price | None:
    return Price(price.amount, price.written, tuple(price.lines)) if price.amount else None
