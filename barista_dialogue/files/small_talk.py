"""Reads a small-talk file: the robot's persona, and the replies that it may give."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from barista_dialogue.domain.limits import SMALL_TALK_CHARACTERS, SMALL_TALK_SENTENCES
from barista_dialogue.domain.small_talk import SmallTalk
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import OneOrMore, Section, one_line, read_yaml


def _tidy(written: str) -> str:
    sentence = one_line(written)
    if not any(map(str.isalnum, sentence)):
        raise ValueError("there are no words here")
    if len(sentence) > SMALL_TALK_CHARACTERS:
        raise ValueError(
            f"this has {len(sentence):,} characters; the limit is {SMALL_TALK_CHARACTERS}"
        )
    return sentence


_Sentence = Annotated[str, AfterValidator(_tidy)]


class _Reply(Section):
    say: _Sentence
    when: OneOrMore[_Sentence] = Field(default_factory=list)


def _in_full(written: Any) -> Any:
    if isinstance(written, dict) and any(" " in key for key in written):
        raise ValueError("put a reply in quotes if it has a colon in it")
    return {"say": written} if isinstance(written, str) else written


class _SmallTalk(Section):
    persona: OneOrMore[_Sentence] = Field(default_factory=list)
    replies: OneOrMore[Annotated[_Reply, BeforeValidator(_in_full)]]
    decline: OneOrMore[_Sentence] = Field(default_factory=list)


def load_small_talk(path: Path | str | None = None) -> SmallTalk:
    return check_small_talk(path)[0]


def check_small_talk(path: Path | str | None = None) -> tuple[SmallTalk, list[str]]:
    """The small talk, and a warning for each key that was ignored."""
    path = path or config_file("small_talk.yaml")
    file = read_yaml(path, _SmallTalk, max_entries=SMALL_TALK_SENTENCES)
    replies: dict[str, tuple[str, ...]] = {}
    persona, decline = tuple(file.data.persona), tuple(file.data.decline)
    count = len(persona + decline)
    for position, reply in enumerate(file.data.replies):
        replies[reply.say] = (*replies.get(reply.say, ()), *reply.when)
        count += 1 + len(reply.when)
        if count > SMALL_TALK_SENTENCES:
            limit = f"{SMALL_TALK_SENTENCES:,} sentences, persona and examples included"
            raise file.error(f"the file passes its limit of {limit}", "replies", position)
    return SmallTalk(persona, replies, decline), file.warnings
