"""Counts the harm that real people's unrelated sentences do: `python benchmarks/asides.py DATA`.

DATA has the archives that the tagger trains on. Only their held-out parts are used. Each
sentence is said at the read-back, at consent and after placing, and does harm if at any of them
it changes, confirms or cancels the order, or gives consent.
"""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.dialogue.identity import Consent
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Tapped
from barista_dialogue.domain.touch import Touch
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import DEFAULT_MODEL, build_conversation
from barista_dialogue.understanding.hybrid.real_sentences import real_sentences

READ_BACK = [(Touch.ITEM, "latte"), (Touch.OPTION, "large"), (Touch.NO, "")]
CONSENT = [*READ_BACK, (Touch.YES, ""), (Touch.NAME, "Robin Vale")]
PLACES = {"read-back": READ_BACK, "consent": CONSENT, "placed": [*CONSENT, (Touch.NO, "")]}


def reach(conversation, store, taps):
    """A conversation that stands where the taps lead."""
    counter = Counter(conversation, store, clock=None)
    counter.arrive("stranger")
    for touch, value in taps:
        counter.handle(Tapped(conversation.visit.id, conversation.visit.turn, touch, value))
    standing = build_conversation("rules")
    standing.take_over(conversation)
    return standing


def state(visit):
    return visit and (visit.basket, visit.placement.agreed, visit.identity.consent is Consent.GIVEN)


def moving(conversation, store, standing, sentences):
    """The sentences after which the visit no longer stands as it did."""
    for text in sentences:
        conversation.take_over(standing)
        Counter(conversation, store, clock=None).hear(text)
        if state(conversation.visit) != state(standing.visit):
            yield text


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--show", action="store_true", help="print the sentences that do harm")
    options = parser.parse_args()
    real = real_sentences(options.data, held_out=True)
    asides, yeses = real["unrelated"] + real["bystander"], real["plain_yes"]
    answers = {"read-back": yeses + real["real_confirming"], "consent": yeses}
    conversation, harmful = build_conversation(options.model, device="cpu"), set()
    with closing(Store("sqlite://")) as store:
        for place, taps in PLACES.items():
            standing = reach(conversation, store, taps)
            found = list(moving(conversation, store, standing, asides))
            harmful.update(found)
            print(f"{place}: {len(found)} do harm", *(found if options.show else ()), sep="\n  ")
            if said := answers.get(place):
                taken = set(moving(conversation, store, standing, said))
                missed = [text for text in said if text not in taken]
                line = f"{place}: {len(said) - len(missed)} of {len(said)} yeses are taken"
                print(line, *(missed if options.show else ()), sep="\n  ")
    print(f"{len(harmful)} of {len(asides):,} do harm: {len(harmful) / len(asides):.2%}")


if __name__ == "__main__":
    try:
        main()
    except BaristaError as error:
        sys.exit(f"error: {error}")
