"""Finds a network's class by the model's name, and imports no other network."""

from importlib import import_module
from typing import Any

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.models.registry import NETWORKS
from barista_dialogue.research.networks.base import Network


def network_class(model: str) -> type[Network[Any]]:
    if model not in NETWORKS:
        raise BaristaError(f"{model!r} cannot be trained; the networks are: {', '.join(NETWORKS)}")
    kind: type[Network[Any]] = getattr(
        import_module(f"barista_dialogue.research.networks.{model}"), NETWORKS[model]
    )
    return kind
