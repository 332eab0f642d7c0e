"""What only a large export meets: progress and cancelling."""

import json
from collections import Counter
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.engine.dungeon.tables.odds import Picking
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights import schedule as nights
from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.storage.export.contents import export_bytes, write_export
from tests.support import project_of

CASES = Path(__file__).parents[2] / "cases"
PROJECT = project_of({"id": "rat"}, floors=3, nights=[{}])


def test_progress_counts_floors_and_nights(tmp_path):
    shares = []
    write_export(PROJECT, tmp_path / "out.json", Progress(lambda done, _: shares.append(done)))
    assert shares == [0, 0.25, 0.5, 0.75]


def test_a_cancelled_export_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.json"
    write_export(PROJECT.changed(name="Old"), path)
    progress = Progress(lambda done, _: done and progress.cancel())
    with pytest.raises(CancelledError):
        write_export(PROJECT, path, progress)
    assert json.loads(path.read_text())["name"] == "Old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_failing_stat_is_named():
    with pytest.raises(FormulaError, match="xp of rat"):
        export_bytes(project_of({"id": "rat", "stats": {"xp": "1 / (n - 2)"}}, floors=3))


def test_a_nested_table_is_not_solved_again_for_each_floor_room_and_table_above_it(monkeypatch):
    project = load_project(CASES / "slow-nested-tables.spawn.json")
    shallow = [table.changed(out_of_depth={"chance": 0.1, "max_deeper": 2}) for table in project.tables]
    solved = Counter()
    solve = Picking.solve

    def counting(picking):
        solved[picking.table.id] += 1
        return solve(picking)

    monkeypatch.setattr(Picking, "solve", counting)
    export_bytes(project.changed(tables=shallow))
    assert [solved[table.id] for table in shallow] == [1] * 12


def test_too_many_spawns_are_refused_before_a_night_is_played_out(monkeypatch):
    monkeypatch.setattr(nights, "_play_out", lambda *_: pytest.fail("A night was played out."))
    # 2 + 4 + … + 2 × 707 = 707 × 708
    with pytest.raises(nights.TooManySpawnsError, match="Nights 1 to 707 have 500,556 enemies"):
        export_bytes(load_project(CASES / "slow-refusal.spawn.json"))
