"""From the end of speech to the reply, beside another release and a stock pipeline.

The sound goes by topic, which every release hears, so it needs naoqi_bridge_msgs.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from stage import staged
from stock import Stock


def measure(sounds, options):
    orders = [one.trimmed() for one in sounds.orders(options.trials)]
    answers = sounds.spoken(["Yes.", "Yes.", "No.", "No.", "Yeah.", "Yeah.", "Okay.", "Sure."])
    programs = {"ours": Path(sys.executable).with_name("barista"), "release": options.release}
    room, menu = sounds.room("clean", 1), f"menu:={options.menu}"
    delays = {}
    with ExitStack() as stack:
        stages = {
            name: stack.enter_context(staged(room, menu, program=program))
            for name, program in programs.items()
            if program
        }
        # Each clip goes to one and then to the other, so that both meet the same load.
        for kind, speeches in (("orders", orders), ("one word", answers)):
            for speech in speeches:
                for name, stage in stages.items():
                    stage.rest()
                    if speeches is answers:
                        stage.answer_to("a latte")
                    _, ended = stage.say(speech)
                    [(when, _), *_] = stage.since("reply", ended) or [(float("inf"), None)]
                    delays.setdefault((kind, name), []).append(when - ended)
                    stage.next_customer()
    if options.smart_turn:
        stock = Stock(options.smart_turn)
        stock.delay(orders[0])
        delays["orders", "stock"] = list(map(stock.delay, orders))
        delays["one word", "stock"] = list(map(stock.delay, answers))
    for (kind, name), times in sorted(delays.items()):
        ratio = median(delays[kind, "ours"]) / median(times)
        print(
            f"{kind}, {name}: median {median(times):.2f} s of {len(times)},",
            f"75% within {quantiles(times, n=4)[-1]:.2f} s; ours is {ratio:.2f} times that",
        )
