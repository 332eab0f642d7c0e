"""Wave tables and a matrix of weights, as games keep them, through the command line."""

import json
from pathlib import Path

import pytest

from spawnwright import floor_odds, load_project
from spawnwright.cli.app import run
from spawnwright.engine.nights.schedule import night_schedule

KEPT = Path(__file__).parent / "kept"
EXPECTED = json.loads((KEPT / "expected.json").read_text("utf-8"))


def imported(table, folder):
    assert run(["import", str(table), "--into", str(folder / "game.spawn.json")]) == 0
    return load_project(folder / "game.spawn.json")


@pytest.mark.parametrize("name", ["waves-long.csv", "waves-wide.csv"])
def test_waves(tmp_path, name):
    project = imported(KEPT / name, tmp_path)
    counts = [dict(night_schedule(project, number).totals) for number in range(1, project.night_count + 1)]
    assert counts == EXPECTED[name]["nights"]


def test_weights(tmp_path):
    project = imported(KEPT / "weights-by-floor.csv", tmp_path)
    for floor, odds in EXPECTED["weights-by-floor.csv"]["odds"].items():
        assert floor_odds(project, int(floor)).odds == pytest.approx(odds)


def test_a_workbook_makes_the_project_that_wrote_it(tmp_path):
    assert run(["new", str(tmp_path / "old.spawn.json")]) == 0
    assert run(["export", str(tmp_path / "old.spawn.json"), "-o", str(tmp_path / "game.xlsx")]) == 0
    assert imported(tmp_path / "game.xlsx", tmp_path) == load_project(tmp_path / "old.spawn.json")
