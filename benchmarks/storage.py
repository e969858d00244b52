"""Times the memory as it grows, and reading the largest menu: `python benchmarks/storage.py`."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from barista_dialogue.domain.events import Link, LookUp, StoreOrder
from barista_dialogue.domain.order import Line
from barista_dialogue.files.menu import load_menu
from barista_dialogue.memory.store import Store

ORDERS_EACH = 30
LATTE = (Line("latte", options={"size": "large", "milk": "oat milk"}),)


def milliseconds(action, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return f"{statistics.median(times) * 1000:.1f} ms"


def place(store, customer=None):
    store.answer(StoreOrder(str(uuid4()), 1, str(uuid4()), 1, LATTE, customer=customer))


def time_memory(file, customers):
    with closing(Store(file)) as store:
        for number in range(customers):
            link = Link(str(uuid4()), 1, f"Customer {number}", str(number))
            customer = store.answer(link).profile.id
            for _ in range(ORDERS_EACH):
                place(store, customer)
        look_up = milliseconds(lambda: store.answer(LookUp("", 1, face="0", window=30)), 200)
        order = milliseconds(lambda: place(store), 200)
    print(f"{customers * ORDERS_EACH:,} orders: look-up {look_up}, storing an order {order}")


def time_menu(file):
    item = "  blend {0}: {{aliases: [mix {0}], options: [size], price: 3.20}}\n"
    options = "options: {size: {values: [small, large]}}\n"
    file.write_text(f"{options}drinks:\n" + "".join(map(item.format, range(1000))))
    print("a menu of 1,000 items:", milliseconds(lambda: load_menu(file), 5))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        time_menu(Path(folder, "menu.yaml"))
        for count in (10, 1000):
            time_memory(Path(folder, f"{count}.db"), count)
