"""A sweep file may have no unknown key, however deep."""

import pytest

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.evaluation.sweep_file import read_sweep


def test_a_setting_beside_its_model_is_refused_not_ignored(tmp_path):
    file = tmp_path / "sweep.yaml"
    file.write_text("data: .\ntasks: B7\nmodels:\n  - model: memn2n\n    epochs: 3\n")
    with pytest.raises(BaristaError, match=r"sweep\.yaml:5: unknown key 'epochs'$"):
        read_sweep(file)
