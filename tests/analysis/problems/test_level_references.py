"""A level's references that no page shows can be removed from Problems."""

import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.fixes import apply_fix
from tests.whole_game import GAME, whole_game

MEADOW, PASS = GAME["levels"]


@pytest.mark.parametrize(
    ("code", "slip"),
    [
        ("missing-tower", {"towers": [*PASS["towers"], "mortr"]}),
        ("missing-player", {"builds": PASS["builds"] | {"anne": []}}),
        ("missing-mode", {"targets": [*PASS["targets"], {"player": "ann", "night": 1, "mode": "hrd"}]}),
    ],
)
def test_the_fix_removes_only_the_slip(code, slip):
    project = whole_game("pass", levels=[MEADOW, PASS | slip])
    (problem,) = [each for each in design_problems(project) if each.severity == "error"]
    assert problem.code == code
    assert apply_fix(project, problem.fix.edit, problem.fix.arguments) == whole_game("pass")
