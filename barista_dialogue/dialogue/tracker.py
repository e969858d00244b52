"""Brings the visit up to date with what the customer said, and with what the robot said."""

from collections.abc import Sequence
from dataclasses import replace

from barista_dialogue.dialogue import gaps
from barista_dialogue.dialogue.answers import answer_questions
from barista_dialogue.dialogue.assent import is_clear_yes, track_answer
from barista_dialogue.dialogue.calling_off import TAKES_BACK
from barista_dialogue.dialogue.editor import edit
from barista_dialogue.dialogue.identity import track_identity
from barista_dialogue.dialogue.visit import Entry, Gap, Visit
from barista_dialogue.domain.acts import Act, Expects, Move
from barista_dialogue.domain.flow import Flow
from barista_dialogue.domain.understanding import Clause, Intent, Understanding, Verb

_ANSWERS = {Intent.YES, Intent.NO, Intent.DONE, Intent.USUAL, Intent.WRONG_USUAL}
_FAILURES_BEFORE_STAFF = 2


def track(visit: Visit, flow: Flow, heard: Understanding) -> None:
    """Take one turn of the customer's."""
    before, lines, open_gaps = visit.order, visit.lines, len(visit.gaps)
    edits = [clause for clause in heard.clauses if clause.verb is not Verb.ASK]
    questions = [clause for clause in heard.clauses if clause.verb is Verb.ASK]
    answered = bool(edits or heard.name or heard.intents & (_ANSWERS | TAKES_BACK))
    if edits or (answered and visit.prompt and visit.has_asked(visit.prompt)):
        visit.prompt = None

    track_identity(visit, flow, heard)
    visit.topic = questions[-1] if questions and edits else visit.topic
    gap = _track_order(visit, flow, heard, edits)
    changed = visit.order != before
    answer_questions(visit, heard, questions)
    visit.topic = questions[-1] if questions else None
    if not (changed and visit.expects is Expects.OPTION and len(lines) == len(visit.lines)):
        visit.before_edit = lines if changed else None  # a size belongs to the turn that lacked it

    if gap is None and not heard.intents & (TAKES_BACK | {Intent.NOT_ME}):
        track_answer(visit, heard, changed)
    if Intent.DONE in heard.intents and (visit.entries or not edits):
        visit.finished = True
    elif changed and visit.entries and not before and visit.expects is Expects.NOTHING:
        visit.finished = False
    if Intent.SET_USUAL in heard.intents:
        _set_usual(visit)
    _count_failure(visit, heard, progress=changed or gap is not None or len(visit.gaps) > open_gaps)


def _track_order(visit: Visit, flow: Flow, heard: Understanding, edits: list[Clause]) -> Gap | None:
    """Edit the order. Returns the gap that the utterance dealt with, if any."""
    intents = heard.intents
    gap = visit.gaps[0] if visit.gaps and visit.asked == visit.gaps[0].question else None
    if intents & {Intent.START_OVER, Intent.CANCEL} or (Intent.UNDO in intents and not gap):
        _take_back(visit, intents, leaving=not edits)
        gap = None
    asked: list[Entry] = visit.unfinished() if visit.has_asked(Move.ASK_OPTION) else []
    if gap:
        if len(edits) == len(heard.clauses):
            edits = gaps.fill(visit.menu, gap, heard, edits)
        if not edits and not intents & (_ANSWERS | TAKES_BACK):
            return None
        visit.gaps.pop(0)
        asked = [gap.entry] if gap.entry else []
        if not edits and Intent.YES in intents and gap.held and gap.question.choices:
            which = replace(gap.question, move=Move.ASK_WHICH)
            visit.gaps.insert(0, replace(gap, question=which))
        if Intent.USUAL in intents:
            _add_usual(visit)
    elif _starts_from_usual(visit, intents, edits):
        _add_usual(visit)
        if edits and edits[0] == Clause(Verb.ADD, quantity=edits[0].quantity):
            edits[0] = replace(edits[0], verb=Verb.CHANGE)  # "two of those" is two in all
    elif asked and visit.asked and len(edits) == len(heard.clauses):
        edits = gaps.pick_option(visit.asked, heard, edits)
    if edits := _in_context(visit, intents, edits):
        edit(visit, flow, edits, asked)
    return gap


def _in_context(visit: Visit, intents: frozenset[Intent], edits: list[Clause]) -> list[Clause]:
    edits = [gaps.about_topic(visit, clause) for clause in edits]
    if Intent.YES in intents or len(edits) > 1:
        # In "got it!" and "with soy, I'd love to try that", no further cup is pointed at.
        edits = [clause for clause in edits if clause != Clause(Verb.ADD)]
    if edits and edits[0].verb is Verb.ORDER and _corrects(visit, intents, edits[0]):
        edits[0] = replace(edits[0], verb=Verb.CHANGE)
    return edits


def _corrects(visit: Visit, intents: frozenset[Intent], clause: Clause) -> bool:
    """After "what should I change?", or in "no, a decaf latte", an order is a change."""
    same_item = any(entry.line.item in clause.items for entry in visit.recent)
    return visit.has_asked(Move.ASK_CHANGE) or (Intent.NO in intents and same_item)


def _take_back(visit: Visit, intents: frozenset[Intent], leaving: bool) -> None:
    if intents & {Intent.START_OVER, Intent.CANCEL}:
        had_unplaced = visit.entries and not visit.ticket.order
        visit.set_lines(())
        visit.confirmed = visit.read_back = None
        visit.sets_usual = False
        visit.finished = leaving and Intent.START_OVER not in intents
        if Intent.START_OVER in intents:
            visit.remark(Move.STARTING_OVER)
        elif had_unplaced:
            visit.remark(Move.CANCELLED)
    elif visit.ticket.order:
        visit.set_lines(visit.ticket.order)
        visit.confirmed = visit.order
    elif visit.before_edit is not None:
        visit.set_lines(visit.before_edit)


def _starts_from_usual(visit: Visit, intents: frozenset[Intent], edits: list[Clause]) -> bool:
    if Intent.USUAL in intents:
        return True
    if visit.expects is not Expects.USUAL or intents & {Intent.WRONG_USUAL, *TAKES_BACK}:
        return False
    if not edits:
        return is_clear_yes(intents)
    first = edits[0]
    if first.verb is Verb.KEEP or (Intent.YES in intents and first.verb is not Verb.ORDER):
        return True
    if first.items or first.unknown_item:
        # "A mocha" is a new order; "swap the latte for a mocha" and "add a brownie" are not.
        builds = first.verb is not Verb.ORDER and not (first.instead or Intent.NO in intents)
        snack = {line.kind for line in visit.usual[:1]} != {
            visit.menu.items[item].kind for item in first.items[:1]
        }
        usual_item = any(line.item in first.items for line in visit.usual)
        agreed = Intent.YES in intents and (snack or usual_item)
        return bool(first.target) or builds or agreed
    return True


def _add_usual(visit: Visit) -> None:
    if not visit.usual:
        if visit.customer or visit.forgotten:
            visit.remark(Move.NO_USUAL)
        return
    ordered = {line.product for line in visit.order}
    added = [Entry(line) for line in visit.usual if line.product not in ordered]
    visit.entries += added
    visit.recent = added[::-1] or visit.recent  # so that "make it a mocha" is about the drink
    visit.finished = visit.finished or visit.expects is Expects.USUAL or visit.asked is None
    visit.prompt = None


def _set_usual(visit: Visit) -> None:
    if visit.forgotten:
        visit.remark(Move.CANNOT_HELP)
        return
    visit.sets_usual = True
    if visit.consent is False:
        visit.consent, visit.name_settled = None, False  # they have changed their mind: ask again
    visit.remark(Move.USUAL_SET if visit.customer else Move.USUAL_NEEDS_CONSENT)


def _count_failure(visit: Visit, heard: Understanding, progress: bool) -> None:
    if Intent.WAIT in heard.intents and not progress:
        visit.remark(Move.TAKE_YOUR_TIME)
    unanswered = heard.intents == {Intent.REMARK} and not (progress or visit.asides)
    if unanswered and visit.expects is Expects.NOTHING:
        visit.remark(Move.CANNOT_HELP)
    understood = progress or heard.name or visit.asides or heard.intents - {Intent.REMARK}
    restated = any(clause.items for clause in heard.clauses) or (heard.clauses and visit.entries)
    if understood or restated or visit.expects is Expects.NOTHING:
        visit.failures = 0
        return
    visit.failures += 1
    if visit.failures < _FAILURES_BEFORE_STAFF:
        visit.remark(Move.CANNOT_HELP if Intent.REMARK in heard.intents else Move.NOT_UNDERSTOOD)
        return
    visit.failures, visit.staff_call = 0, "not_understood"
    visit.remark(Move.STAFF_CALLED)
    # An order must not wait on a name or a consent that cannot be made out.
    if visit.expects is Expects.NAME:
        visit.name_settled, visit.prompt = True, None
    elif visit.expects is Expects.CONSENT:
        visit.consent = False


def note_spoken(visit: Visit, acts: Sequence[Act]) -> None:
    """Take one turn of the robot's."""
    for act in acts:
        visit.asked = act
        if act.move in (Move.READ_BACK, Move.READ_BACK_CHANGE):
            visit.read_back, visit.finished = act.order, True
        elif act.move in (Move.PICK_UP, Move.CHANGE_PLACED):
            visit.announced = visit.order
        elif act.move is Move.CANCELLED:
            visit.announced = None


def adopt(visit: Visit, act: Act) -> None:
    """Make the visit what it would be had the robot's last turn been this act."""
    expects = act.move.expects
    visit.gaps.clear()
    visit.name = visit.name or act.name
    if expects is Expects.USUAL:
        visit.usual = tuple(map(visit.menu.with_defaults, act.order)) or visit.usual
    if expects in (Expects.USUAL, Expects.ORDER) or act.move is Move.APOLOGISE_ASK_NAME:
        visit.set_lines(())
    elif expects is Expects.CONFIRMATION and act.order:
        visit.set_lines(act.order)
    if act.move is not Move.LOOKING_UP:
        visit.prompt = act.move if expects is Expects.USUAL else None
    over = act.move in (Move.PICK_UP, Move.FAREWELL)
    visit.finished = over or act.move is Move.ASK_NAME
    visit.confirmed = visit.order if visit.finished else None
    visit.ticket = visit.due_ticket() if over else replace(visit.ticket, order=(), customer=None)
    visit.announced = visit.order if over else None
    visit.name_settled = over
    note_spoken(visit, [act])
