"""Turns the clauses that edit the order into `Edit`s, in the light of the robot's question."""

from dataclasses import replace

from barista_dialogue.domain.acts import Expects, Move
from barista_dialogue.domain.draft import Draft, LastEdit
from barista_dialogue.domain.edits import UNNAMED, Choose, Doubt, Edit, WhichItem, WhichValue
from barista_dialogue.domain.interpretation import (
    CLEARS,
    About,
    Context,
    Intent,
    Interpretation,
    YesNo,
)
from barista_dialogue.domain.menu import Item, Menu
from barista_dialogue.domain.order import Kind
from barista_dialogue.english.ordering import USUAL_TIMES
from barista_dialogue.english.reading import (
    TAKING_BACK,
    Clause,
    Cue,
    Pointer,
    Reading,
    Target,
    Verb,
)
from barista_dialogue.english.words import number
from barista_dialogue.understanding.resolution import gaps
from barista_dialogue.understanding.resolution.editor import ClauseEditor
from barista_dialogue.understanding.resolution.sketch import ItemGap, Sketch


def resolve_edits(reading: Reading, context: Context, heard: Interpretation) -> Interpretation:
    """`heard`, with the edits and doubts of the reading."""
    clauses = [clause for clause in reading.clauses if clause.verb is not Verb.ASK]
    asks, question, intents = len(clauses) < len(reading.clauses), context.question, heard.intents
    lines = [context.lines[key] for key in question.lines if key in context.lines]
    required = any(context.menu.missing(line) for line in lines)
    if (question.waiting or (lines and not required)) and not intents & CLEARS:
        clauses = clauses if asks else gaps.fill(context.menu, question, reading, clauses)
    elif (
        clauses
        and Intent.LAST_ORDER not in intents
        and _starts_from_usual(context, reading.intents, clauses[0])
    ):
        intents |= {Intent.USUAL}
        if clauses[0] == Clause(Verb.ADD, quantity=clauses[0].quantity):
            clauses[0] = replace(clauses[0], verb=Verb.CHANGE)  # "two of those" is two in all
    elif required and question.lines and not (asks or intents & CLEARS or Intent.USUAL in intents):
        clauses = gaps.pick_option(question.act, reading, clauses)
    if Intent.USUAL in intents and (times := USUAL_TIMES.search(" ".join(reading.words))):
        copy = Clause(Verb.COPY, target=Target(pointer=Pointer.ALL))
        count = number([times["count"] or "two"]) or 2
        clauses = [c for c in clauses if c.names_item or c.target.items or c.wanted or c.refused]
        clauses = [replace(copy, quantity=count - 1), *clauses]
    chosen = tuple(map(Choose, reading.order_options or gaps.pick_for_order(context, reading)))
    if chosen or reading.order_note:  # What is left of "I'll take it away" points at no line.
        clauses = [clause for clause in clauses if _says_more(clause)]
    if reading.order_note and (clauses or context.lines):
        clauses.append(Clause(Verb.CHANGE, note=reading.order_note))
    if not clauses:
        return replace(heard, edits=chosen, intents=intents)
    expects = question.act.move.expects
    sketch = Sketch(
        context.base(intents), context.menu, expects, _topic(reading, context), context.preferences
    )
    clauses = _shared_out(clauses, reading, context)
    if clauses := _in_context(sketch, context, reading.intents, clauses):
        asked = [entry for entry in sketch.entries if entry.origin in question.lines]
        ClauseEditor(sketch, asked).apply(clauses)
    own = (replace(edit, confidence=0.0) if sketch.unsure else edit for edit in sketch.edits())
    edits = (*own, *chosen)
    intents |= {Intent.DONE} if sketch.finished else set()
    heard = replace(heard, edits=edits, doubts=_doubts(sketch), intents=intents)
    skips = question.waiting and not heard.orders and any(c.verb is Verb.REMOVE for c in clauses)
    return replace(heard, answer=YesNo.NO) if skips else heard


def _shared_out(clauses: list[Clause], reading: Reading, context: Context) -> list[Clause]:
    """With "each" worked out: from "three of us", or else from the drinks, or else as two."""
    if not any(clause.each for clause in clauses):
        return clauses
    items = context.menu.items
    others = (c for c in clauses if c.items and not c.each and c.verb in (Verb.ORDER, Verb.ADD))
    drinks = sum(c.quantity or 1 for c in others if items[c.items[0]].kind is Kind.DRINK)
    drinks += sum(line.quantity for line in context.lines.values() if line.kind is Kind.DRINK)
    party = reading.party or max(drinks, 2)
    kept = [c for c in clauses if c != Clause(c.verb, quantity=reading.party)]
    return [
        replace(c, quantity=(c.quantity or 1) * party) if c.each and c.names_item else c
        for c in kept
    ]


def _says_more(clause: Clause) -> bool:
    target = clause.target
    named = clause.names_item or target.items or target.options
    counts = clause.quantity or (target.count and clause.verb is not Verb.REMOVE)
    styles = clause.wanted or clause.refused or clause.amount
    return bool(named or counts or styles or clause.verb is Verb.COPY)


def _points(clause: Clause) -> bool:
    return clause.target.position is not None or clause.target.pointer is not None


def _topic(reading: Reading, context: Context) -> Clause | None:
    if questions := [clause for clause in reading.clauses if clause.verb is Verb.ASK]:
        return questions[-1]
    if (topic := context.topic) is None or topic.about in (About.LAST_ORDER, About.CANCELLING):
        return None
    options = () if topic.words else topic.options
    return Clause(Verb.ASK, topic.items, wanted=tuple((choice,) for choice in options))


def _in_context(
    sketch: Sketch, context: Context, cues: frozenset[Cue], clauses: list[Clause]
) -> list[Clause]:
    clauses = [gaps.about_topic(sketch, clause) for clause in clauses]
    if Cue.YES in cues or len(clauses) > 1:
        # In "got it!" and "with soy, I'd love to try that", no further cup is pointed at.
        clauses = [clause for clause in clauses if clause != Clause(Verb.ADD)]
    if context.topic and context.topic.about is About.ADVICE and Cue.NO in cues:
        # "No, I'll pass on that" is about the advice.
        clauses = [c for c in clauses if c.verb is not Verb.REMOVE or _says_more(c) or _points(c)]
    draft = context.draft
    just_removed = draft.last_edit is LastEdit.FRESH and draft.lines.keys() < draft.before.keys()
    declined = context.question.act.key == "ask_anyway" and Cue.NO in cues
    if clauses and clauses[0].items and (declined or (just_removed and clauses[0].instead)):
        if clauses[0].verb is Verb.CHANGE and not clauses[0].target:
            clauses[0] = replace(clauses[0], verb=Verb.ADD)  # What it replaces has gone.
    elif clauses and clauses[0].verb is Verb.ORDER:
        # After "what should I change?", or in "no, a decaf latte", an order is a change.
        same_item = any(entry.line.item in clauses[0].items for entry in sketch.recent)
        if context.question.act.move is Move.ASK_CHANGE or (Cue.NO in cues and same_item):
            clauses[0] = replace(clauses[0], verb=Verb.CHANGE)
    return clauses


def _starts_from_usual(context: Context, cues: frozenset[Cue], first: Clause) -> bool:
    if Cue.USUAL in cues:
        return True
    if context.expects is not Expects.USUAL or cues & {Cue.WRONG_USUAL, *TAKING_BACK}:
        return False
    if first.verb is Verb.KEEP or (Cue.YES in cues and first.verb is not Verb.ORDER):
        return True
    if first.items or first.unknown_item:
        # "A mocha" is a new order; "swap the latte for a mocha" and "add a brownie" are not.
        builds = first.verb is not Verb.ORDER and not (first.instead or Cue.NO in cues)
        kinds = {context.menu.items[item].kind for item in first.items[:1]}
        snack = {line.kind for line in context.usual[:1]} != kinds
        usual_item = any(line.item in first.items for line in context.usual)
        builds = builds and not (first.for_other and Cue.YES not in cues)
        return bool(first.target) or builds or (Cue.YES in cues and (snack or usual_item))
    return True


def _doubts(sketch: Sketch) -> tuple[Doubt, ...]:
    items = [
        WhichItem(_waiting(gap, sketch.result(), sketch.menu), gap.choices, gap.lacking)
        for gap in sketch.gaps
    ]
    values = [
        WhichValue(sketch.ids[gap.entry], gap.group, gap.choices, gap.lacking)
        for gap in sketch.open_values
        if gap.entry in sketch.ids
    ]
    return (*sketch.missing, *items, *values)


def _waiting(gap: ItemGap, draft: Draft, menu: Menu) -> tuple[Edit, ...]:
    """What the gap's clauses would do, tried on an item that stands in for the one to come."""
    like = menu.items.get(gap.choices[0] if gap.choices else gap.lacking)
    kind, groups = (like.kind, like.options) if like else (Kind.DRINK, tuple(menu.groups))
    items = {**menu.items, UNNAMED: Item(UNNAMED, kind, options=groups)}
    sketch = Sketch(draft, replace(menu, items=items), Expects.ORDER)
    held = replace(gap.held, items=(UNNAMED,), unknown_item="", unknown_option="", noun="")
    ClauseEditor(sketch, []).apply([held, *(replace(c, unknown_option="") for c in gap.following)])
    sketch.spoken_of = False  # By then, new lines will have other ids.
    return tuple(sketch.edits())
