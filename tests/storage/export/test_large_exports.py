"""What only a large export meets: values written together, progress and cancelling."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.engine.dungeon.tables.odds import Picking
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights import schedule as nights
from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.storage.export.contents import export_bytes, write_export
from spawnwright.storage.json_text import write_json
from tests.support import project_of

CASES = Path(__file__).parents[2] / "cases"
PROJECT = project_of({"id": "rat"}, floors=3, nights=[{}])


def record_lines(records):
    return [line.strip(" ,") for line in write_json({"archetypes": records}).decode().splitlines()[2:-2]]


@pytest.mark.parametrize("seed", range(20))
def test_records_written_together_read_as_each_does_alone(seed):
    rng = random.Random(seed)
    edges = [0.0, -0.0, 1.0, -10.0, 1, 10**30, 1e-5, 1e-12, 9e-13, 5e-324, 1e15, 1e16, 1e21, 1e22, 0.1 + 0.2]

    def record():
        fields = {
            'a "%s", é': rng.choice(["", "1.0,", "\udcff\n"]),
            "any size": rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20),
            "edge": rng.choice(edges),
            "flag": rng.random() < 0.5,
            "mixed": rng.choice([1, True, 1.0, None, {}, [], 0, False]),
            "inner": {"chance": rng.random()},
        }
        return dict(reversed(fields.items())) if seed % 2 and rng.random() < 0.1 else fields

    records = [record() for _ in range(100)]
    assert record_lines(records) == [line for each in records for line in record_lines([each])]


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
    with pytest.raises(nights.TooManySpawnsError, match="500,556 enemies over nights 1 to 707"):
        export_bytes(load_project(CASES / "slow-refusal.spawn.json"))
