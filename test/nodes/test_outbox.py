"""Requests reach the memory in order, however many messages are lost and whatever crashes."""

import random
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from cafe import Cafe
from hypothesis import given
from hypothesis import strategies as st
from regulars import LATTE, TEA, enrol, order

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import Forget, Link, LookUp, ProfileLoaded, Unlink
from barista_dialogue.domain.order import Price, Status
from barista_dialogue.files.data_files import database_file, default_file
from barista_dialogue.memory.store import Store
from barista_dialogue.nodes.runtime import outbox_file
from barista_dialogue.nodes.runtime.outbox import Outbox
from barista_dialogue.nodes.runtime.outbox_file import ASK, OutboxFile


def answer_to(request):
    return ProfileLoaded(request.visit, request.request, None)


def test_a_request_is_resent_until_answered_while_the_next_waits():
    outbox, link, unlink = Outbox(), Link("a", 1, "Odalys"), Unlink("a", 2)
    outbox.add(link)
    outbox.add(unlink)
    assert [outbox.due(now) for now in (0, 0.4, 0.5)] == [link, None, link]
    assert not outbox.settle(ProfileLoaded("another visit", 1, None))
    assert outbox.settle(answer_to(link))
    assert not outbox.settle(answer_to(link))
    assert outbox.due(0.6) == unlink


def test_a_past_visits_write_is_kept_and_its_look_up_is_not():
    outbox, requests = Outbox(), [LookUp("a", 1, "41"), Link("a", 2, "Odalys"), LookUp("b", 1, "5")]
    for request in requests:
        outbox.add(request)
    for request in requests[1:]:
        assert outbox.due(0) == request
        assert outbox.settle(answer_to(request))
    assert outbox.due(9) is None


@given(st.integers(0, 1000))
def test_over_a_lossy_link_each_request_is_settled_once_and_in_order(seed):
    rng, outbox, settled = random.Random(seed), Outbox(), []
    requests = [Unlink(visit, number) for visit in "ab" for number in (1, 2, 3)]
    for request in requests:
        outbox.add(request)
    for now in range(200):
        if request := outbox.due(now):
            copies = [request] * rng.choice([0, 0, 1, 2])
            settled += [copy for copy in copies if outbox.settle(answer_to(copy))]
    assert settled == requests


@pytest.fixture
def file(tmp_path):
    return tmp_path / "outbox-1.json"


def words_in(folder):
    text = "".join(file.read_text() for file in folder.glob("outbox-*"))
    return [word for word in ("Odalys", "face-41", "two bags", "sesame", "soy") if word in text]


def test_the_writes_are_kept_with_their_words_until_they_are_stored(file):
    total, kept = Price("7.40", "£7.40", ("4.40", "3.00")), OutboxFile(file, pytest.fail)
    placed = order(LATTE, replace(TEA, note="two bags"), alert="no sesame", total=total)
    others = [Unlink("a", 3), order(TEA, status=Status.CANCELLED), Forget("b", 1, "an id")]
    kept.keep([replace(placed, alert="no soy")])
    kept.keep([LookUp("a", 1, "face-41"), placed, Link("a", 2, "Odalys", "face-41"), *others, None])
    assert words_in(file.parent) == ["two bags", "sesame"]
    assert [one.stat().st_mode & 0o077 for one in file.parent.iterdir()] == [0, 0]
    restarted = OutboxFile(file, pytest.fail)
    assert restarted.load() == [replace(placed, status=Status.CHECK), *others]
    restarted.keep(others)
    assert words_in(file.parent) == []
    restarted.keep([LookUp("c", 1, "5")])
    assert not list(file.parent.iterdir())


def test_forgetting_and_midnight_reach_the_words_and_leave_the_orders(file):
    now = datetime(2030, 5, 1, 12).astimezone()
    with closing(Store(file.with_name("cafe.db"), clock=lambda: now)) as store:
        wren, kept = enrol(store), OutboxFile(file, pytest.fail, lambda: now)
        hers = order(replace(TEA, note="two bags"), alert="no sesame", customer=wren.id)
        kept.keep(waiting := [hers, order(TEA, alert="no soy")])
        assert store.forget(wren.id)
        kept.keep([*waiting, order(LATTE)])
        assert words_in(file.parent) == ["soy"]
        loaded = OutboxFile(file, pytest.fail, lambda: now).load()
        assert [one.alert for one in loaded] == [ASK, "no soy", ""]
        assert loaded[0].order == (replace(TEA, note=ASK),)
        now += timedelta(days=1)
        assert store.wipe() and words_in(file.parent) == []
    kept.keep([order(TEA, alert="no soy")])
    now += timedelta(days=1)
    assert [one.alert for one in OutboxFile(file, pytest.fail, lambda: now).load()] == [ASK]
    assert words_in(file.parent) == []


def test_an_event_that_changes_nothing_costs_no_copy(file, monkeypatch):
    (kept := OutboxFile(file, pytest.fail)).keep(waiting := [order(TEA, alert="no soy")])
    monkeypatch.setattr(outbox_file, "replace", lambda *_, **__: pytest.fail("it was rebuilt"))
    kept.keep([*waiting, LookUp("a", 1, "5")])


def test_each_file_that_cannot_be_read_is_put_aside(file):
    texts, warnings = set(), []
    for damage in [('"version":1', '"version":2'), ('"order":', '"odor":')]:
        OutboxFile(file, pytest.fail).keep([order(TEA, customer="an id")])
        file.write_text(text := file.read_text().replace(*damage))
        assert OutboxFile(file, warnings.append).load() == [] and not file.exists()
        texts.add(text)
    assert {aside.read_text() for aside in file.parent.iterdir()} == texts
    assert all(str(aside) in "".join(warnings) for aside in file.parent.iterdir())


def test_a_file_that_could_not_be_written_is_tried_again(file):
    file.mkdir()
    (kept := OutboxFile(file, (warnings := []).append)).keep(writes := [Unlink("a", 1)])
    assert len(warnings) == 1 and list(file.parent.iterdir()) == [file]
    file.rmdir()
    kept.keep(writes)
    assert OutboxFile(file, pytest.fail).load() == writes


def test_each_robot_has_a_file_for_each_database_however_that_is_spelt(tmp_path, monkeypatch):
    def files(*databases, robot="0 /till"):
        return {database_file("outbox", str(database), robot) for database in databases}

    monkeypatch.chdir(tmp_path)
    [own] = files("cafe.db", tmp_path / "cafe.db", "sqlite:///cafe.db?timeout=9")
    assert own.parent == tmp_path and files("cafe.db", robot="1 /till") != {own}
    assert len(files("cafe.db", "b.db", "b/cafe.db", "postgres://a/b", "postgres://a/c", "")) == 6
    assert files("") == files(default_file())
    assert files("postgres://me:old@a/b") == files("postgres://me:new@a/b")
    assert files("sqlite://", ":memory:", "sqlite:///:memory:") == {None}


def test_a_yes_outlasts_a_crash_before_the_name_and_is_never_stored_twice(file):
    cafe = Cafe("rules", "sqlite://")
    cafe.say("a large latte | that's all")
    assert cafe.visit.unstored() is None
    cafe.say("yes")
    OutboxFile(file, pytest.fail).keep([cafe.visit.unstored()])
    [kept] = OutboxFile(file, pytest.fail).load()
    (restarted := Cafe("rules", "sqlite://")).store.answer(kept)
    assert restarted.stored() == [("check", "1 latte large")]

    cafe.say("Robin Vale")
    assert cafe.visit.unstored() is None
    cafe.store.answer(kept)  # The crash came before the file could go.
    assert cafe.stored() == [("placed", "1 latte large")]


@pytest.mark.parametrize("afterwards", [Cafe.leave, lambda cafe: cafe.arrive("41")])
def test_without_ros_an_order_is_stored_once_the_database_is_back(afterwards, monkeypatch):
    def fail(_request):
        raise StorageError("it is locked")

    cafe = Cafe("rules", "sqlite://")
    monkeypatch.setattr(cafe.store, "answer", fail)
    assert "not sure" in cafe.say("a large latte | that's all | yes | Robin Vale").text
    monkeypatch.undo()
    afterwards(cafe)
    assert cafe.stored() == [("check", "1 latte large")]
