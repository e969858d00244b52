"""Reads an order out of a message, be it rclpy's or a bag's."""

from collections.abc import Iterable
from typing import Any

from barista_dialogue.domain.order import Kind, Line, Order


def read_lines(lines: Iterable[Any]) -> Order:
    return tuple(
        Line(
            line.item,
            Kind.SNACK if line.kind == Kind.SNACK.value else Kind.DRINK,
            line.quantity,
            {
                option.group: tuple(option.values) if option.many else option.values[0]
                for option in line.options
                if option.values
            },
            line.note,
        )
        for line in lines
    )
