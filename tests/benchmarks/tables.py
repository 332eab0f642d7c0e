"""The rows of tables: picks as a game makes them, and odds as a drag asks for them."""

import random

from spawnwright import Mulberry32, RunState, choose_archetype_for_floor, choose_encounter
from spawnwright.engine.floors import Query, odds_grid
from tests.benchmarks.engine import best_time
from tests.benchmarks.studio import studio_project


def with_large_table(project):
    dice = random.Random(1)
    archetypes = [each.changed(stats={"xp": dice.randint(1, 500)}) for each in project.archetypes]
    entries = [
        {"archetype": each.id, "min_floor": first, "max_floor": first + dice.randint(3, 30), "shape": "peak"}
        | {"out_of_depth": dice.choice(["allowed", "never", "not_early"])}
        for each in archetypes
        for first in [dice.randint(-5, 100)]
    ]
    rules = {
        "out_of_depth": {"chance": 0.1, "max_deeper": "min(5, n // 2)"},
        "best_of": {"stat": "xp", "draws": [0.5, 0.3, 0.2]},
    }
    return project.changed(archetypes=tuple(archetypes), tables=({"id": "deep", "entries": entries, **rules},))


def _pick_row(work, pick, asked):
    seconds = best_time(lambda: [pick(*each) for each in asked]) / len(asked)
    return work, f"{seconds * 1e6:.1f} µs", "≤ 10 µs", seconds <= 10e-6


def table_rows():
    rng = Mulberry32(1)
    run = RunState()
    projects = [studio_project(600, floors=100) for _ in range(4)]
    large = with_large_table(projects[0])
    places = [(floor, room) for floor in range(1, 101) for room in (None, "lair", "event")]

    def from_main(project, floor, room):
        choose_archetype_for_floor(project, floor, rng, room=room)

    def from_named(floor, room):
        choose_encounter(large, floor, rng, table="deep", room=room, run=run)

    yield _pick_row("A pick, cycling through 300 floors and rooms", from_main, [(projects[0], *at) for at in places])
    yield _pick_row("The same through four projects", from_main, [(each, *at) for at in places for each in projects])
    yield _pick_row("The same from a named table, with a depth roll and best of three", from_named, places)

    edits = iter([large.with_value(("tables", 0, "entries", 0, "weight"), 2 + step) for step in range(9)])
    seconds = best_time(lambda: odds_grid(next(edits), Query(table="deep")).heads)
    yield (
        "That table's odds after an edit, 600 entries × 100 floors",
        f"{seconds * 1000:.1f} ms",
        "≤ 10 ms",
        seconds <= 0.01,
    )
