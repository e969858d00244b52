"""Face templates go wherever their customer's record goes."""

import json
import struct
from contextlib import closing
from datetime import datetime, timedelta

import numpy as np
import pytest
from regulars import TEA, enrol, order

from barista_dialogue.memory.store import Store
from barista_dialogue.memory.templates import MOST

LOOKS = np.random.default_rng(1).normal(0, 0.1, (10, 128)).astype(np.float16).tolist()


def vectors(store, customer):
    return [one["vector"] for one in store.export(customer.id)["templates"]]


def test_they_need_an_enrolment_and_follow_a_merge_and_a_backup(
    store, url, barista, tmp_path_factory
):
    templates = store.templates()
    templates.enrol("7", LOOKS[:2])
    assert templates.load() == ([], b"")
    wren, other = enrol(store), enrol(store, "Ren", "8")
    for face, looks in (("7", LOOKS[:2]), ("7", LOOKS[5:]), ("8", LOOKS[2:3])):
        templates.enrol(face, looks)
    store.merge(wren.id, other.id)
    assert vectors(store, wren) == LOOKS[:3]
    assert templates.names(["7", "8", "9"]) == dict.fromkeys("78", "wren okafor")

    folder = tmp_path_factory.mktemp("backups")
    assert barista("db", "backup", folder / "a.db", "--database", url)[0] == 0
    restore = ("db", "restore", folder / "a.db", "--database", folder / "b.db")
    assert barista(*restore, "--replaces", url)[0] == 0
    printed = barista("customers", "export", wren.id, "--database", folder / "b.db")[1]
    assert json.loads(printed)["templates"] == store.export(wren.id)["templates"]


def test_the_first_and_the_latest_are_kept_and_only_of_ones_own_visits(store):
    wren, other, templates = enrol(store), enrol(store, "Ren", "8"), store.templates()
    templates.enrol("7", LOOKS[:3])
    stamps = {templates.stamp()}
    for look, customer in zip(LOOKS[3:], [wren] * 6 + [other], strict=True):
        store.answer(request := order(TEA, customer=customer.id))
        templates.learn("7", look, request.visit)
        stamps.add(templates.stamp())
    assert vectors(store, wren) == [LOOKS[0], *LOOKS[-MOST:-1]]
    assert len(stamps) == 7


@pytest.mark.parametrize("by_retention", [False, True])
def test_forgetting_leaves_no_byte_of_them(store, url, content, by_retention):
    def left():
        stored = content()
        pieces = (struct.pack("<16e", *look[:16]).lower() for look in LOOKS)
        return [place for place, piece in enumerate(pieces) if piece in stored]

    last_year = datetime.now().astimezone() - timedelta(days=365)
    with closing(Store(url, clock=lambda: last_year)) as earlier:
        wren = enrol(earlier)
        earlier.templates().enrol("7", LOOKS[:3])
        for look in LOOKS[3:9]:
            earlier.answer(request := order(TEA, customer=wren.id))
            earlier.templates().learn("7", look, request.visit)
    enrol(store, "Ren", "8")
    store.templates().enrol("8", LOOKS[9:])
    assert 0 in left()
    assert store.forget_unseen(30) and store.wipe() if by_retention else store.forget(wren.id)
    store.templates().enrol("7", LOOKS[:3])
    store.templates().learn("7", LOOKS[0], request.visit)
    assert left() == [9]
