"""A run's figures against rolled floors, on random dungeons. SPAWNWRIGHT_FLOORS says how many floors to roll."""

import os
import random

import numpy as np
import pytest

from spawnwright import Project, RunState
from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.engine.dungeon.encounters import roll_encounter, roll_floor
from spawnwright.engine.dungeon.floors import Query
from tests.engine.dungeon.random_tables import random_dungeon

FLOORS = int(os.environ.get("SPAWNWRIGHT_FLOORS", "12000"))
SEEDS = range(max(4, FLOORS // 25_000))
TABLES = (None, "t3")
SIGMAS = 5


def threat(data, archetype, n):
    """From the file's own formulas."""
    if archetype.get("item"):
        return 0
    stats = data["default_stats"] | archetype["stats"]
    return (stats["base"] + stats["growth"] * (n - 1)) * eval(str(stats["attack"]), {"n": n})


def rolled(project, table, floors, runs, rng):
    """Heads and drops, by run, floor and archetype."""
    index = {archetype.id: at for at, archetype in enumerate(project.archetypes)}
    heads, drops = np.zeros((2, runs, floors, len(index)))
    for number in range(runs):
        run = RunState()
        for row in range(floors):
            rooms = roll_floor(project, row + 1, rng, Query(table=table), run)
            for head in [head for room in rooms for met in room for head in met.members]:
                heads[number, row, index[head.id]] += 1
                left = roll_encounter(project, row + 1, rng, Query(table=head.drops), run).members if head.drops else ()
                for each in left:
                    drops[number, row, index[each.id]] += 1
    return heads, drops


def assert_mean(samples, expected, sampled_runs):
    """The last term allows for what is too rare to have come."""
    share = 1 / len(samples) + (1 / sampled_runs if sampled_runs else 0)
    reach = SIGMAS * np.sqrt(samples.var(axis=0) * share) + 3 * SIGMAS * share * max(1, abs(samples).max())
    assert np.all(abs(samples.mean(axis=0) - expected) <= reach)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_rolled_floors_agree_with_the_figures(seed):
    data = random_dungeon(random.Random(seed), remembers=seed % 2 == 1)
    project = Project.from_data(data)
    for table in TABLES:
        record = data["tables"][3] if table else data
        floors = record.get("floors", 6)
        runs = -(-FLOORS // (len(SEEDS) * len(TABLES) * floors))
        figures = run_figures(project, table, with_drops=True, runs=min(runs, 1000))
        assert seed % 2 or (figures.runs, figures.drops.runs) == (0, 0)
        heads, drops = rolled(project, table, floors, runs, random.Random(seed))

        assert_mean(heads, figures.heads, figures.runs)
        assert_mean(drops, figures.drops.mean, figures.drops.runs)
        assert_mean((heads.cumsum(axis=1) > 0) * 1.0, figures.met_by, figures.runs)
        depths = [eval(record.get("depth", "n"), {"n": floor}) for floor in range(1, floors + 1)]
        totals = (heads * [[threat(data, each, n) for each in data["archetypes"]] for n in depths]).sum(axis=2)
        for samples, figure in zip((totals, totals.cumsum(axis=1)), figures.totals("threat"), strict=True):
            assert_mean(samples, figure.mean, figures.runs)
            assert_mean((samples - figure.mean) ** 2, figure.deviation**2, figures.runs)
        for at, archetype in enumerate(data["archetypes"]):
            assert (heads + drops)[:, :, at].sum(axis=1).max() <= archetype.get("max_per_run", np.inf)
            assert heads[:, :, at].max() <= archetype.get("max_per_floor", np.inf)
