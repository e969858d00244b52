"""An order that its customer was never told of becomes `check`."""

from contextlib import closing

import pytest
from regulars import LATTE, TEA, order, revised

from barista_dialogue.domain.order import Status
from barista_dialogue.memory.store import Store


def marked(store, robot="till"):
    """The ids that a robot which has just started announces as `check`, in the end."""
    untold, announced = store.untold_orders(robot), []
    untold.sweep(1, announced.append)
    assert not announced
    for _ in range(2):
        untold.sweep(1, announced.append)
    assert all(one.status is Status.CHECK and one in store.queue() for one in announced)
    return [one.id for one in announced]


def test_only_its_own_robot_marks_an_untold_order_even_after_a_restart(store, url):
    told, lost, others = order(TEA), order(TEA), order(TEA)
    for request, robot in [(told, "till"), (lost, "till"), (others, "door"), (order(TEA), None)]:
        store.store_order(request, robot)
    store.untold_orders("till").tell(told.visit)
    with closing(Store(url)) as restarted:
        assert marked(restarted) == [lost.id]
        restarted.store_order(lost, "till")
        assert marked(restarted) == []
    assert [one.status.value for one in store.orders()] == ["placed", "check", "placed", "placed"]
    assert store.store_order(revised(lost, order=(LATTE,)), "till")[0].status is Status.PLACED


@pytest.mark.parametrize(
    ("told", "change", "is_marked"),
    [
        (True, {"order": (LATTE,)}, True),
        (True, {"order": (LATTE,), "visit": "a later one"}, True),
        (True, {"alert": "no nuts"}, False),
        (True, {"sets_usual": True}, False),
        (False, {"alert": "no nuts"}, True),
        (False, {"status": Status.CANCELLED}, False),
    ],
)
def test_new_lines_need_telling_and_nothing_else_does(store, told, change, is_marked):
    store.store_order(first := order(TEA), "till")
    if told:
        store.untold_orders("till").tell(first.visit)
    store.store_order(revised(first, **change), "till")
    assert marked(store) == [first.id] * is_marked


def test_what_the_staff_have_marked_is_left_alone(store):
    store.store_order(first := order(TEA), "till")
    store.mark(first.id, Status.MADE)
    store.mark(first.id, Status.PLACED)
    assert marked(store) == []


def test_a_crash_between_marking_and_announcing_loses_neither(store):
    def crash(_):
        raise SystemExit

    store.store_order(first := order(TEA), "till")
    with pytest.raises(SystemExit):
        store.untold_orders("till").sweep(0, crash)
    assert marked(store) == [first.id]
    assert [one.revision for one in store.orders()] == [2]
