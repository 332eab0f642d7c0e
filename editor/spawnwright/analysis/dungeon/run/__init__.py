"""What a player meets on the way through every floor of a table."""

import numpy as np

from spawnwright.analysis.dungeon.run.exact import exact_figures, mean_encounters
from spawnwright.analysis.dungeon.run.figures import RunFigures
from spawnwright.analysis.dungeon.run.sampled import sampled_figures
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.tables.best_of import stat_values
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.population import Crowd, crowd_on
from spawnwright.engine.dungeon.wheels import pack_wheel_for, wheel_for
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, Mask
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.stats import formulas, named_value
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import counted, suggestion

USUAL_RUNS = 1000
_FEWEST_RUNS = 30
_USUAL_WORK = 200_000
_MOST_UNASKED_WORK = 5_000_000  # Problems and the window sample after every edit
_MOST_WORK = 100_000_000
"""Work is counted in floors, rooms, encounters and heads rolled."""


def _remembers(project: Project, query: Query, floors: int, progress: Progress) -> bool:
    """Whether a bag or a cap lets one pick bear on a later one."""
    has_bags = any(table.draw == "bag" for table in project.tables)
    if not has_bags and not any(archetype.max_per_run for archetype in project.archetypes):
        return False
    for floor in range(1, floors + 1):
        progress.check()
        wheel = wheel_for(project, floor, query)
        if wheel.copies or wheel.capped or any(slot.inner for slot in wheel.slots):
            return True
        if query.table is None and pack_wheel_for(project, floor, query).capped:
            return True
    return False


def _values(project: Project, name: str, comes: Mask) -> Floats:
    """A stat by floor and archetype. Raises `DesignError` if its formula fails where the archetype comes."""
    floors, width = comes.shape
    values = np.where(comes, stat_values(project, name, np.arange(width), 1, floors), 0.0)
    for row, column in np.argwhere(np.isnan(values)).tolist():
        archetype = project.archetypes[column]
        named_value(formulas(project, archetype)[name], row + 1, f"{name} of {archetype.id} on floor {row + 1}")
    return values


def _runs_to_sample(asked: int | None, crowds: list[Crowd], heads: Floats) -> int:
    work = sum(1 + crowd.rooms for crowd in crowds) + mean_encounters(crowds).sum() + heads.sum()
    runs = asked or max(_FEWEST_RUNS, min(USUAL_RUNS, int(_USUAL_WORK / work) // 10 * 10))
    limit = _MOST_WORK if asked else _MOST_UNASKED_WORK
    if runs * work > limit:
        advice = "" if asked else f" 'spawnwright populate --runs' goes up to {_MOST_WORK:,}."
        raise DesignError(
            f"{counted(runs, 'run')} would roll about {runs * work:,.0f} rooms, encounters and heads, "
            f"which is past the limit of {limit:,}.{advice}"
        )
    return runs


def run_figures(
    project: Project,
    table_id: str | None = None,
    *,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> RunFigures:
    """Exact unless a bag or a cap takes part; only then do `runs` (at least 2) and `seed` count."""
    progress = progress or Progress()
    known = [table.id for table in project.tables]
    if table_id is not None and table_id not in known:
        raise DesignError(f"There is no table '{table_id}'.{suggestion(table_id, known)}")
    query = Query(table=table_id)
    grid = odds_grid(project, query)
    refuse_faults(project, grid.faults)
    crowds = [crowd_on(project, table_id, floor) for floor in range(1, len(grid.odds) + 1)]
    heads = grid.heads * mean_encounters(crowds)[:, None]

    values: dict[str, Floats] = {}
    troubles: dict[str, str] = {}
    for name in stat_names(project):
        progress.check()
        try:
            values[name] = _values(project, name, heads > 0)
        except DesignError as error:
            troubles[name] = str(error)
    if not _remembers(project, query, len(crowds), progress):
        return exact_figures(project, grid, crowds, values, troubles)
    return sampled_figures(project, table_id, values, troubles, _runs_to_sample(runs, crowds, heads), seed, progress)
