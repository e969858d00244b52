"""Decodes a bag's messages, and passes over those of a version that this release does not know."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from barista_dialogue.bags.bag import Bag
from barista_dialogue.bags.definitions import Channel
from barista_dialogue.bags.steps import VERSION

_Content = TypeVar("_Content")


def decoded(
    bag: Bag, wanted: Callable[[Channel], bool], read: Callable[[str, Any], _Content]
) -> Iterator[tuple[str, int, _Content]]:
    """Each message's role, its time and what `read` makes of it."""
    roles: dict[str, str] = {}
    for channel, time, data in bag.messages(wanted):
        role = roles.get(channel.topic) or roles.setdefault(channel.topic, channel.role or "")
        try:
            message = channel.decode(data)
            version = getattr(message, "version", VERSION)
            content = [read(role, message)] if 1 <= version <= VERSION else []
        except Exception:  # noqa: BLE001 (a foreign layout surfaces as almost any error)
            bag.warn(
                f"{bag.path}: messages on {channel.topic} are damaged or of an unknown version, "
                "and are left out"
            )
            continue
        if content:
            yield role, time, content[0]
        else:
            bag.warn(
                f"{bag.path}: messages on {channel.topic} have the unknown version {version}, and "
                f"are left out; this release reads up to {VERSION}, so upgrade barista_dialogue"
            )
