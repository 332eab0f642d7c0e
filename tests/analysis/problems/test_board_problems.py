"""Problems of the map and of build lists."""

import pytest

from spawnwright.analysis.problems import design_problems
from tests.support import project_of

MAP = {"terrain": ["====", "++#."], "portals": [[0, 0]], "princess": [3, 0]}
TOWERS = [{"id": "arrow", "upgrades_to": "ballista"}, {"id": "ballista", "upgrade_only": True}]
ARROW = {"action": "tower", "tower": "arrow", "x": 0, "y": 1}
UPGRADE = {"action": "upgrade", "x": 0, "y": 1}


@pytest.mark.parametrize(
    ("builds", "expected"),
    [
        ([ARROW, UPGRADE], []),
        ([ARROW | {"x": 1, "y": 0}], [(0, "build-blocked")]),
        ([{"action": "wall", "x": 1, "y": 1}], [(0, "build-blocked")]),
        ([UPGRADE, ARROW], [(0, "nothing-to-upgrade")]),
        ([ARROW, UPGRADE, UPGRADE], [(2, "nothing-to-upgrade")]),
        ([ARROW, UPGRADE | {"action": "sell"}, UPGRADE], [(2, "nothing-to-upgrade")]),
        ([ARROW | {"tower": "ballista"}], [(0, "tower-not-for-sale")]),
    ],
)
def test_entries_that_are_always_skipped(builds, expected):
    problems = design_problems(project_of(map=MAP, towers=TOWERS, players=[{"id": "p", "builds": builds}]))
    assert [(each.place[-1], each.code) for each in problems if "builds" in each.place] == expected


@pytest.mark.parametrize(("row", "listed"), [("####", True), ("##+#", False), ("##.#", False)])
def test_a_map_with_nowhere_to_build(row, listed):
    project = project_of(map=MAP | {"terrain": [".==.", row]}, nights=[{}])
    assert ("nowhere-to-build" in [problem.code for problem in design_problems(project)]) == listed
