"""Tells what the menu says is in things. It never says that something is safe."""

from dataclasses import replace

from barista_dialogue.dialogue.advice import MOST_ADVISED, as_it_comes
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain.acts import MOST_CHOICES, Act, Expects, Move
from barista_dialogue.domain.criteria import Finding, Form, Trait, examine, examine_value
from barista_dialogue.domain.editing import with_value
from barista_dialogue.domain.interpretation import Interpretation, Query
from barista_dialogue.domain.menu import Group, Menu
from barista_dialogue.domain.order import Choice, Line


def answer(visit: Visit, query: Query) -> Query:
    """Answer a question about contents, and return it with the items that it was about."""
    if query.options and not query.items:
        for choice in query.options:
            _tell_of_option(visit, visit.menu.groups[choice.group], choice.value, query.traits)
        return query
    lines = _lines(visit, query)
    if not lines and query.traits:
        _say(visit, "contents_of_what")
    elif not lines:
        visit.call_staff("allergy", Move.ALLERGY)
    for line in lines:
        for trait in query.traits:
            _tell_of_line(visit, line, trait)
        if not query.traits:
            contents = visit.menu.contents(line)
            _tell_all(visit, line.item, tuple(sorted(contents.known)), contents.complete)
    return replace(query, items=tuple(dict.fromkeys(line.item for line in lines)))


def take_note(visit: Visit, heard: Interpretation) -> None:
    """Keep what the turn says must be avoided or left out."""
    diet = visit.diet
    diet.avoided += [thing for thing in heard.avoided if thing not in diet.avoided]
    diet.refused += [refusal for refusal in heard.refused if refusal not in diet.refused]


def point_out(visit: Visit) -> None:
    """Say once of each line that it is known to contain something that they must not have."""
    for key, line in visit.draft.lines.items():
        found = _found(visit.menu, line, visit.diet.avoided)
        if new := tuple(one for one in found if (key, line.item, one) not in visit.diet.told):
            visit.diet.told.update((key, line.item, thing) for thing in new)
            told = (
                act.details.get("item") == line.item and act.choices for act in visit.due.asides
            )
            if new not in told:
                _say(visit, "point_out", line.item, new, option=source(visit.menu, line, new))


def refused_in(visit: Visit, line: Line) -> tuple[str, ...]:
    """What the line is known to contain, although its note asks to leave that out."""
    things = [refusal.thing for refusal in visit.diet.refused if refusal.note == line.note]
    return _found(visit.menu, line, things)


def _found(menu: Menu, line: Line, things: list[Trait]) -> tuple[str, ...]:
    findings = ((thing, examine(menu, line, thing)) for thing in things if line.item in menu.items)
    named = (one.found or (thing.words,) for thing, one in findings if one.holds is False)
    return tuple(dict.fromkeys(name for names in named for name in names))


def _say(
    visit: Visit, entry: str, item: str = "", things: tuple[str, ...] = (), **details: str
) -> None:
    details = {"item": item, **details}
    visit.tell(Act(Move.TELL_CONTENTS, choices=things, details=details, entry=entry))


def _lines(visit: Visit, query: Query) -> list[Line]:
    """As they are in the order or else as they come, with the options of the question."""
    menu, draft = visit.menu, visit.draft
    ordered = list(draft.lines.values()) or list(
        visit.usual if visit.expects is Expects.USUAL else ()
    )
    if not query.items:
        return [draft.lines[key] for key in draft.focus if key in draft.lines] or ordered
    lines: list[Line] = []
    for name in query.items[:MOST_CHOICES]:
        own = [line for line in ordered if line.item == name] or [as_it_comes(visit, name)]
        lines += [_with_options(menu, line, query.options) for line in own]
    return lines


def _with_options(menu: Menu, line: Line, options: tuple[Choice, ...]) -> Line:
    groups = {group.name: group for group in menu.groups_of(line.item)}
    for choice in options:
        if choice.value and choice.group in groups:
            line = with_value(line, groups[choice.group], choice.value)
    return line


def source(menu: Menu, line: Line, found: tuple[str, ...]) -> str:
    """The option that brings these things, if the item alone has none of them."""
    if not set(found).isdisjoint(menu.items[line.item].contains or ()):
        return ""
    chosen = ((g, value) for g in menu.groups_of(line.item) for value in g.chosen(line.options))
    return next((v for g, v in chosen if found and set(found) <= {*g.contains.get(v, ())}), "")


def _tell_of_line(visit: Visit, line: Line, trait: Trait) -> None:
    menu, item = visit.menu, visit.menu.items[line.item]
    form = {Form.WITH: Form.WITHOUT, Form.IS_NOT: Form.IS}.get(trait.form, trait.form)
    # A name may be reason enough to advise an item, but not to quote the menu on its taste.
    hinted = trait.hinted if trait.dietary or trait.tags or trait.remedies else ()
    finding = examine(menu, line, replace(trait, form=form, hinted=hinted))
    groups = menu.groups_of(line.item)
    chosen = [value for group in groups for value in group.chosen(line.options)]
    remedies = [r.value for r in trait.remedies if any(r.value in g.available for g in groups)]
    remedy = remedies[0] or "" if remedies and trait.dietary else ""
    if remedy in chosen:
        _say(visit, "made_with", line.item, about=remedy)
        return
    described = item.description and line.item in trait.hinted and form is Form.WITHOUT
    if finding.holds is None and described and not trait.allergen:
        visit.remark(Move.TELL_ITEM, item=item.name, about=item.description.rstrip("."))
        return
    # Two lattes in the order may differ by their milk, so the answer says which it is about.
    own = (v for g in groups for v in line.values(g.name) if g.contains.get(v) and v != g.default)
    option = source(menu, line, finding.found) if finding.found else next(own, "")
    _tell_finding(visit, line.item, trait, finding, option)
    if remedy and not finding.holds:
        _say(visit, "can_be_made", line.item, about=remedy)
    for group in groups:
        others = any(examine_value(group, value, trait).holds for value in group.available)
        if finding.found and option == group.default and others:
            _tell_of_option(visit, group, None, (trait,))


def _tell_finding(
    visit: Visit, name: str, trait: Trait, finding: Finding, option: str = ""
) -> None:
    thing = trait.form in (Form.WITH, Form.WITHOUT)
    entries = (
        ("lists_none", "contains", "contents_unknown") if thing else ("is", "is_not", "unsaid")
    )
    entry = entries[(True, False, None).index(finding.holds)]
    found = finding.found or ((trait.words,) if thing and finding.holds is False else ())
    _say(visit, f"item_{entry}", name, found, about=trait.words, option=option)
    if finding.holds is None and trait.allergen:
        _call_staff(visit)


def _tell_all(visit: Visit, name: str, things: tuple[str, ...], complete: bool) -> None:
    if things or complete:
        _say(visit, "", name, things)
    if not complete:
        _say(visit, "allergens_unknown", name)
        _call_staff(visit)


def _tell_of_option(
    visit: Visit, group: Group, value: str | None, traits: tuple[Trait, ...]
) -> None:
    if not traits:
        for one in (value,) if value else group.available[:MOST_ADVISED]:
            _tell_all(visit, one, group.contains.get(one, ()), one in group.contains)
    for trait in traits:
        values = (value,) if value else group.available
        findings = {one: examine_value(group, one, trait) for one in values}
        free = tuple(one for one in values if findings[one].holds)[:MOST_CHOICES]
        if free and (trait.form is Form.DIET or not value):
            entry = "values_suit" if trait.form is Form.DIET else "values_without"
            visit.tell(Act(Move.ADVISE, choices=free, details={"about": trait.words}, entry=entry))
        elif value or all(finding.holds is False for finding in findings.values()):
            for one in values[:MOST_CHOICES]:
                _tell_finding(visit, one, trait, findings[one])
        else:
            _tell_finding(visit, group.name, trait, Finding(None))
            visit.remark(Move.TELL_OPTIONS, (), *values[:MOST_CHOICES], group=group.name)


def _call_staff(visit: Visit) -> None:
    """They are told of it last, and once."""
    visit.due.asides = [act for act in visit.due.asides if act.move is not Move.STAFF_CALLED]
    if not any(act.move is Move.ALERT for act in visit.due.asides):
        visit.call_staff("allergy", Move.STAFF_CALLED)
