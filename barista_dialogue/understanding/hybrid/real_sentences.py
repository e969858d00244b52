"""Real people's sentences for the tagger: orders, plain answers, and talk about no order.

They come from the archives of Taskmaster-4, CLINC150 and speechocean762, which are not shipped.
"""

import hashlib
import json
import re
import tarfile
import zlib
from collections import defaultdict
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.understanding.hybrid.taskmaster import labelled_turns

_RULES = {
    "yes": "plain_yes",
    "no": "plain_no",
    "maybe": "plain_unsure",
    "repeat": "plain_repeat",
    "bystander": "bystander",
}
_MAY_BE_FOR_US = {
    *("cancel", "greeting", "goodbye", "thank_you", "order", "order_status", "user_name"),
    *("change_user_name", "calories", "nutrition_info", "ingredients_list", "meal_suggestion"),
}
"""Intents of CLINC150 that a customer could well mean at a counter."""
_MARKUP = re.compile(r"[][()<>|@+]")


def real_sentences(data: Path, held_out: bool = False) -> dict[str, list[str]]:
    """By the grammar's rule that they extend. A fixed part is `held_out`, and never trained on."""
    rows = map(json.loads, _lines(data / "clinc150.tar.xz", "clinc150/train.jsonl"))
    labelled = [(row["intent"], row["text"]) for row in rows]
    read_aloud = _lines(data / "bystanders.tar.xz", "bystanders/sentences.txt")
    labelled += [("bystander", sentence) for sentence in read_aloud]
    sentences = defaultdict(list)
    for intent, text in labelled:
        if intent not in _MAY_BE_FOR_US and (zlib.crc32(text.encode()) % 5 == 0) == held_out:
            sentences[_RULES.get(intent, "unrelated")].append(_MARKUP.sub(" ", text.lower()))
    archive = data / "taskmaster4-coffee.tar.xz"
    menu = json.loads("".join(_lines(archive, "taskmaster4-coffee/menu.json")))
    dialogues = map(json.loads, _lines(archive, "taskmaster4-coffee/orders.jsonl"))
    own = [one for one in dialogues if is_held_out(one["id"]) == held_out]
    for rule, line in dict.fromkeys(labelled_turns(menu, own)):
        sentences[rule].append(line)
    return sentences


def is_held_out(conversation: str) -> bool:
    """A fixed three tenths of any file's conversations, chosen by id."""
    return hashlib.sha256(conversation.encode()).digest()[0] % 10 < 3


def _lines(archive: Path, member: str) -> list[str]:
    try:
        with tarfile.open(archive) as files:
            file = files.extractfile(member)
            return file.read().decode().splitlines() if file else []
    except (OSError, KeyError, tarfile.TarError, UnicodeDecodeError) as error:
        raise BaristaError(f"cannot read {member} in {archive}: {error}") from None
