"""What the docs draw from the code, or tell a contributor to do."""

import io
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from barista_dialogue.dialogue.agenda import AGENDA
from barista_dialogue.dialogue.identity import CONSENT, IDENTITY
from barista_dialogue.dialogue.placement import PLACEMENT
from barista_dialogue.domain.draft import DRAFT

ROOT = Path(__file__).parents[1]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
MACHINES = (IDENTITY, CONSENT, DRAFT, PLACEMENT, AGENDA)


def diagram(machine):
    arrows = [
        f"    {source.value} --> {target.value}: {event}\n"
        for event, (sources, target) in machine.events.items()
        for source in sources
        if source is not target
    ]
    return f"```mermaid\nstateDiagram-v2\n    [*] --> {machine.start.value}\n{''.join(arrows)}```"


def section(page, heading):
    return page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_relative_link_resolves_and_every_page_is_linked():
    broken, linked = [], {ROOT.resolve() / "README.md"}
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
            path, _, anchor = link.partition("#")
            target = (page.parent / (path or page.name)).resolve()
            linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert broken == []
    assert [page for page in PAGES if page.resolve() not in linked] == []


def test_the_generated_reference_is_current():
    pages = runpy.run_path(str(ROOT / "scripts/reference.py"))["pages"]()
    assert len(pages) == 4
    for page, text in pages.items():
        assert page.read_text(encoding="utf-8") == text, "run `make reference`"


def test_the_cafe_tutorial_gives_the_readme_s_visit(barista, tmp_path, monkeypatch):
    tutorial = (ROOT / "docs/tutorials/own-cafe.md").read_text(encoding="utf-8")
    [visit] = re.findall(r"(?s)```text\n(robot: .*?)```", (ROOT / "README.md").read_text("utf-8"))
    importing, checking, chatting, listing = map(
        shlex.split, re.findall(r"(?m)^barista (?!up )(.*)", tutorial)
    )
    shutil.copytree(ROOT / "examples/own-cafe", tmp_path / "examples/own-cafe")
    monkeypatch.chdir(tmp_path)
    assert barista(*importing)[0] == 0

    milks, latte = re.findall(r"(?s)```yaml\n(.*?)```", tutorial)
    menu = Path("cafe.yaml").read_text("utf-8").replace("\noptions:\n", f"\noptions:\n{milks}")
    Path("cafe.yaml").write_text(menu.replace("    options: [size]\n", latte, 1), "utf-8")
    assert barista(*checking)[::2] == (0, "")

    typed = "".join(re.findall(r"(?m)^you: (.*\n)", visit))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    assert barista(*chatting)[:2] == (0, visit)
    assert re.search("placed +Robin .*Toastie +£13.95", barista(*listing)[1])


def test_the_state_diagrams_are_the_code_s_tables():
    assert re.findall(r"(?s)```mermaid.*?```", ARCHITECTURE) == list(map(diagram, MACHINES))


@pytest.mark.parametrize("machine", MACHINES)
def test_every_state_is_drawn(machine):
    reached = {machine.start, *(target for _, target in machine.events.values())}
    assert reached == set(type(machine.start))


def test_a_turn_is_followed_through_at_most_eight_files_that_exist():
    steps = re.findall(r"\| `(\S+\.py)` \| `(\w+)`", section(ARCHITECTURE, "One turn"))
    assert 0 < len({file for file, _ in steps}) <= 8
    for file, function in steps:
        assert f"def {function}(" in (ROOT / "barista_dialogue" / file).read_text(encoding="utf-8")


def test_every_source_file_that_the_docs_name_exists():
    packages = "|".join(
        folder.parent.name for folder in ROOT.glob("barista_dialogue/*/__init__.py")
    )
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(rf"`((?:{packages})/[a-z_/]+\.py)`", text))
    assert named
    assert [file for file in named if not (ROOT / "barista_dialogue" / file).exists()] == []


def test_the_recipe_for_a_yes_or_no_question_works(tmp_path):
    contributing = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    recipe = section(contributing, "Adding a yes-or-no question")
    source, wording = re.findall(r"(?s)```\w+\n(.*?)```", recipe)
    for folder in ("barista_dialogue", "config"):
        unfinished = shutil.ignore_patterns("*.pyc.*")  # What other tests are just writing.
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True, ignore=unfinished)
    checks = tmp_path / "barista_dialogue/dialogue/checks.py"
    checks.write_text(re.sub(r"(?m)^CHECKS: .*$", source, checks.read_text()))
    with (tmp_path / "config/phrasebook.yaml").open("a") as phrasebook:
        phrasebook.write(wording)

    said = ["twelve brownies", "no", "eleven cookies", "yes"]
    chat = ["chat", "--json", "--model", "rules", "--database", "sqlite://"]
    result = subprocess.run(
        [sys.executable, "-m", "barista_dialogue.cli", *chat],
        input="".join(json.dumps({"text": text}) + "\n" for text in said),
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    asked, refused, _, agreed = map(json.loads, result.stdout.splitlines())
    assert asked["reply"] == "That's a lot! Do you want 12 brownies?"
    assert (asked["expects"], asked["proposal"][0]["quantity"]) == ("check", 12)
    assert asked["order"] == refused["order"] == []
    assert [(line["item"], line["quantity"]) for line in agreed["order"]] == [("cookie", 11)]
