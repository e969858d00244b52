"""Flow files."""

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.flow import Flow, FlowStep
from barista_dialogue.files.flow import load_flow


def test_the_shipped_flow_is_a_cafes():
    assert load_flow() == Flow()


def test_keys_that_are_left_out_keep_their_defaults(tmp_path):
    path = tmp_path / "flow.yaml"
    path.write_text("version: 1\nSteps: [Order, read-back]\nmax snacks: 1\nusual_window: null\n")
    steps = frozenset({FlowStep.ORDER, FlowStep.READ_BACK})
    assert load_flow(path) == Flow(steps, max_snacks=1, usual_window=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps:\n  - order\n  - consnet", ":4: .*did you mean 'consent'"),
        ("steps: [greeting]", ":2: .*add `order`"),
        ("usual_window: 0", ":2: .*greater than or equal to 1"),
        ("max_drinks: two", ":2: .*whole number"),
        ("remind_after: nan", ":2: .*finite"),
        ("remind_afer: 5", ":2: .*did you mean 'remind_after'"),
    ],
)
def test_a_mistake_is_explained_by_line(tmp_path, text, message):
    path = tmp_path / "flow.yaml"
    path.write_text(f"version: 1\n{text}\n")
    with pytest.raises(BaristaError, match=message):
        load_flow(path)
