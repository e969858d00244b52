"""Real people's sentences for the tagger: plain answers, and talk that is about no order.

They come from the archives of CLINC150 and of speechocean762's prompts, which are not shipped.
"""

import json
import re
import tarfile
import zlib
from collections import defaultdict
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError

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
    """By the grammar's rule that they extend. A fixed fifth is `held_out`, and never trained on."""
    rows = map(json.loads, _lines(data / "clinc150.tar.xz", "clinc150/train.jsonl"))
    labelled = [(row["intent"], row["text"]) for row in rows]
    read_aloud = _lines(data / "bystanders.tar.xz", "bystanders/sentences.txt")
    labelled += [("bystander", sentence) for sentence in read_aloud]
    sentences = defaultdict(list)
    for intent, text in labelled:
        if intent not in _MAY_BE_FOR_US and (zlib.crc32(text.encode()) % 5 == 0) == held_out:
            sentences[_RULES.get(intent, "unrelated")].append(_MARKUP.sub(" ", text.lower()))
    return sentences


def _lines(archive: Path, member: str) -> list[str]:
    try:
        with tarfile.open(archive) as files:
            file = files.extractfile(member)
            return file.read().decode().splitlines() if file else []
    except (OSError, KeyError, tarfile.TarError, UnicodeDecodeError) as error:
        raise BaristaError(f"cannot read {member} in {archive}: {error}") from None
