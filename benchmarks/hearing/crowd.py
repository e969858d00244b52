"""People who step before the camera one after another, and order aloud."""

import random
import time
from functools import cache
from itertools import cycle

_NAMES = "Adam Bella Carl Diana Eric Fiona George Helen Ivan Julia Kevin Laura Martin Nora Oscar"
_ANSWERS = {
    "more": "No thanks, that's all.",
    **dict.fromkeys(("usual", "confirmation", "check"), "Yes, please."),
}
_TURNS = 12
_PATIENCE_SECONDS = 15


class Crowd:
    """Orders are recordings, and the other turns Flite's. Who has no name stays a stranger."""

    def __init__(self, stage, film, sounds):
        self._stage, self._film, self._rng = stage, film, random.Random(0)
        self._people = sorted((sounds.data / "faces").glob("s*"))
        self._names = dict(zip(self._people, _NAMES.split(), strict=False))
        self._orders = cycle([one.trimmed() for one in sounds.orders()])
        self._spoken = cache(lambda text: sounds.spoken([text])[0])
        self._known = {}
        """Whom the robot has stored under each name, as it heard it."""
        self._came = 0

    def visit(self):
        """What came of it, as counts. Few people come at first, so a short run has regulars."""
        stage, began = self._stage, time.monotonic()
        person = self._rng.choice(self._people[: 1 + self._came // 2])
        self._came += 1
        self._film.people = ((self._rng.choice(sorted(person.glob("*.pgm"))), 1.5, 160),)
        stage.wait(_PATIENCE_SECONDS, lambda: stage.since("reply", began))

        def replies():
            return [reply for _, reply in stage.since("reply", began)]

        greeting = next(iter(replies()), None)
        for _ in range(_TURNS if greeting else 0):
            if (last := replies()[-1]).expects != "nothing":
                stage.say(self._answer(last, person), _PATIENCE_SECONDS)
        self._film.people = ()
        stage.wait(_PATIENCE_SECONDS, lambda: not stage.heard["service"][-1][1].visit)

        called, regular = greeting and greeting.customer, person in self._known.values()
        right = self._known.get(called) == person
        for reply in replies():
            if any(act.move == "will_remember" for act in reply.acts):
                self._known[reply.customer] = person
        return {
            "greeted": int(bool(greeting)),
            "by regulars": int(regular),
            "recognised": int(right),
            "taken for another": int(bool(called) and not right),
            "called placed": int(any(reply.placed for reply in replies())),
        }

    def _answer(self, reply, person):
        name = self._names.get(person)
        if reply.expects == "order" or (reply.expects == "usual" and self._rng.random() < 0.5):
            return next(self._orders)
        if reply.expects == "option":
            return self._spoken(f"{reply.acts[-1].choices[0]}, please.")
        if reply.expects == "name":
            return self._spoken(f"My name is {name or 'Sam'}.")
        if reply.expects == "consent":
            return self._spoken("Yes, please." if name else "No, thank you.")
        return self._spoken(_ANSWERS[reply.expects])
