"""How the domain's values are kept in columns."""

import re
from dataclasses import asdict
from datetime import datetime, timezone
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.order import Kind, Line, Options, Order, Price


class UsersText(sql.TypeDecorator[str]):
    """Users' text. A character that a database would refuse must not hold up every later order."""

    impl = sql.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value and re.sub("[\0\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", value)


class Time(sql.TypeDecorator[datetime]):
    """Stored as UTC without a zone, since SQLite keeps none."""

    impl = sql.DateTime
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.astimezone(timezone.utc).replace(tzinfo=None)

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.replace(tzinfo=timezone.utc)


class Lines(sql.TypeDecorator[Order]):
    """Without their notes, which have a table of their own."""

    impl = sql.JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        if value is None:
            return None
        return [
            {"item": line.item, "kind": line.kind.value, "quantity": line.quantity}
            | {"options": dict(line.options)}
            | ({"counts": dict(line.counts)} if line.counts else {})
            | ({"sku": line.sku} if line.sku else {})
            for line in value
        ]

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Order | None:
        if value is None:
            return None
        return tuple(
            Line(
                line["item"],
                Kind(line["kind"]),
                line["quantity"],
                _read_options(line["options"]),
                counts=line.get("counts", {}),
                sku=line.get("sku", ""),
            )
            for line in value
        )


class Chosen(sql.TypeDecorator[Options]):
    impl = sql.JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return dict(value) if value else None

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Options:
        return _read_options(value or {})


class Total(sql.TypeDecorator[Price]):
    impl = sql.JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value and asdict(value)

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Price | None:
        return Price(**value | {"lines": tuple(value.get("lines", ()))}) if value else None


def _read_options(stored: dict[str, Any]) -> Options:
    return {group: v if isinstance(v, str) else tuple(v) for group, v in stored.items()}
