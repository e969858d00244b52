"""An interpreter that spots the menu's words: `barista chat --model examples.keywords:Keywords`."""

import re
from collections.abc import Iterable, Mapping

from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.edits import Add, Choice, Edit, Set
from barista_dialogue.domain.interpretation import Context, Interpretation, YesNo

COUNTS = {"1": ["one"], "2": ["two"], "3": ["three"], "4": ["four"], "5": ["five"]}
ANSWERS = {"yes": ["yep", "sure"], "no": ["nope", "that's all"]}


def spot(text: str, aliases: Mapping[str, Iterable[str]]) -> str | None:
    """The name with the longest wording that the text has."""
    wordings = {word: name for name, others in aliases.items() for word in (name, *others)}
    said = [word for word in wordings if re.search(rf"(?i)\b{re.escape(word)}(e?s)?\b", text)]
    return wordings[max(said, key=len)] if said else None


class Keywords:
    def interpret(self, text: str, context: Context) -> Interpretation:
        menu, edits = context.menu, list[Edit]()
        answer = spot(text, ANSWERS)
        if context.expects is Expects.NAME and not answer:
            return Interpretation(name=re.sub(r"(?i)^(my name is|i'm) |[ .!]+$", "", text))
        for part in re.split(r"(?:,| and) (?=(?:an?|one|two|three|four|five|\d) )", text):
            item = spot(part, {one.name: one.aliases for one in menu.items.values()})
            lines = context.question.lines or context.draft.focus[-1:]
            groups = menu.groups_of(item or (context.lines[lines[0]].item if lines else ""))
            options = tuple(Choice(g.name, v) for g in groups if (v := spot(part, g.values)))
            if item:
                edits.append(Add(item, int(spot(part, COUNTS) or 1), options=options))
            elif options:
                edits.append(Set(lines, options=options))
        return Interpretation(YesNo(answer) if answer else None, edits=tuple(edits))
