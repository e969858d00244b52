"""People who do not exist, so that a false alarm gives no real customer away."""

import random
from collections.abc import Sequence
from itertools import chain

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.menu import Menu
from barista_dialogue.domain.trial import DECOY
from barista_dialogue.memory.store import Store
from barista_dialogue.study.induced_errors import random_drink
from barista_dialogue.study.names import invented_names


def decoy(store: Store, menu: Menu, rng: random.Random, names: Sequence[str] = ()) -> Profile:
    """One of `names` that no customer has, or else an invented one, with a random usual."""
    candidates = chain(rng.sample(names, len(names)), invented_names(menu, rng))
    name = next(name for name in candidates if not store.has_name(name))
    drink = random_drink(menu, rng)
    return Profile(f"{DECOY}{name}", name, (drink,) if drink else (), orders=1)
