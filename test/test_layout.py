"""What the import contracts cannot see: class names, and what a running robot has loaded."""

import ast
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "barista_dialogue"

SERVE_A_TURN = """
import pkgutil, sys
from importlib import import_module

from barista_dialogue import nodes
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import build_conversation

for module in pkgutil.iter_modules(nodes.__path__, "barista_dialogue.nodes."):
    import_module(module.name)
counter = Counter(build_conversation("hybrid", device="cpu"), Store("sqlite://"))
counter.arrive("41")
print(counter.hear("a large latte, please").text)
print(*sys.modules)
"""


def test_no_class_name_is_defined_twice():
    files = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(str(file.relative_to(PACKAGE)))
    assert files["Conversation"] == ["dialogue/conversation.py"]
    assert {name: places for name, places in files.items() if len(places) > 1} == {}


def test_a_robot_that_runs_hybrid_loads_nothing_of_research():
    pytest.importorskip("rclpy", reason="there are no ROS wheels for this platform")
    result = subprocess.run(
        [sys.executable, "-c", SERVE_A_TURN], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    reply, modules = result.stdout.splitlines()[-2:]
    loaded = modules.split()
    assert "latte" in reply
    assert "barista_dialogue.nodes.dialogue" in loaded
    assert [name for name in loaded if name.startswith("barista_dialogue.research")] == []
