"""Turns a reading that is nearly as likely as the best into a question about where they differ."""

from dataclasses import replace

from barista_dialogue.domain.draft import Draft
from barista_dialogue.domain.editing import apply
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.interpretation import Context, Interpretation
from barista_dialogue.domain.order import Line
from barista_dialogue.understanding.resolution.sketch import Entry, Sketch


def with_runner_up(
    best: Interpretation, other: Interpretation, chance: float, context: Context
) -> Interpretation:
    """The best edits, and then as unsure ones those that lead on to the other's order."""
    if best.doubts or other.doubts or best.queries or other.queries:
        return best
    draft, rival = _outcome(best, context), _outcome(other, context)
    sketch, lacking = Sketch(draft, context.menu, context.expects), list(rival.lines.values())
    spare = []
    for entry in sketch.entries:
        if entry.line in lacking:
            lacking.remove(entry.line)
        else:
            spare.append(entry)
    if not rival.lines or _unnoted([entry.line for entry in spare]) == _unnoted(lacking):
        return best  # A note's wording is not worth a question, and the read-back has it.
    if rival.lines == context.lines:  # Nobody would follow a question about the order as it was.
        return replace(best, edits=tuple(replace(one, confidence=chance) for one in best.edits))
    for entry, line in zip(spare, lacking, strict=False):
        entry.line = line
    sketch.entries = [entry for entry in sketch.entries if entry not in spare[len(lacking) :]]
    sketch.entries += map(Entry, lacking[len(spare) :])
    unsure = (replace(edit, confidence=chance) for edit in sketch.edits())
    return replace(best, edits=(*best.edits, *unsure))


def _outcome(heard: Interpretation, context: Context) -> Draft:
    return apply(context.base(heard.intents), heard.edits, context.menu, Flow()).draft


def _unnoted(lines: list[Line]) -> list[tuple[Line, bool]]:
    return [(replace(line, note=""), bool(line.note)) for line in lines]
