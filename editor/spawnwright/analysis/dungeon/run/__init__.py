"""What a player meets on the way through every floor of a table."""

from dataclasses import replace

import numpy as np

from spawnwright.analysis.dungeon.run.exact import exact_figures
from spawnwright.analysis.dungeon.run.figures import Drops, RunFigures
from spawnwright.analysis.dungeon.run.sampled import sampled_figures
from spawnwright.analysis.dungeon.run.sources import RunSources, Source
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.tables.best_of import stat_values
from spawnwright.engine.dungeon.tables.depth import depth_on
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.stats import linked_stat, named_value
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import counted

USUAL_RUNS = 1000
_FEWEST_RUNS = 30
_USUAL_WORK = 200_000
_MOST_UNASKED_WORK = 5_000_000  # Problems and the window sample after every edit
_MOST_WORK = 100_000_000
"""Work is counted in floors, rooms, encounters and heads rolled."""


def values_in_run(sources: RunSources, name: str) -> Floats:
    """A stat by floor and archetype. Raises `DesignError` if its formula fails where the archetype comes."""
    project = sources.project
    columns = np.arange(len(project.archetypes))
    values = np.where(sources.heads > 0, stat_values(project, name, columns, 1, sources.floors, sources.table_id), 0.0)
    for row, column in np.argwhere(np.isnan(values)).tolist():
        archetype = project.archetypes[column]
        depth = depth_on(project, sources.table_id, row + 1)
        named_value(linked_stat(project, archetype, name) or 0.0, depth, f"{name} of {archetype.id} on floor {row + 1}")
    return values


def work_of_a_run(sources: RunSources) -> float:
    rooms = sum(1 + crowd.rooms for crowd in sources.crowds)
    return float(rooms + sum(source.mean.sum() for source in sources.all) + sources.heads.sum())


def runs_to_sample(asked: int | None, work: float, *, fewest: int = _FEWEST_RUNS) -> int:
    """For runs that are rolled with real picks. Raises `DesignError` past the limit."""
    runs = asked or max(fewest, min(USUAL_RUNS, int(_USUAL_WORK / work) // 10 * 10))
    limit = _MOST_WORK if asked else _MOST_UNASKED_WORK
    if runs * work > limit:
        advice = "" if asked else f" 'spawnwright populate --runs' goes up to {_MOST_WORK:,}."
        raise DesignError(
            f"{counted(runs, 'run')} would roll about {runs * work:,.0f} rooms, encounters and monsters, "
            f"which is past the limit of {limit:,}.{advice}"
        )
    return runs


def _counted_as_heads(sources: RunSources) -> Floats:
    monsters = ~roster_of(sources.project).items
    return np.ones_like(sources.heads) * (monsters if sources.heads[:, monsters].any() else 1)


def name_of_count(project: Project, figures: RunFigures) -> str:
    """Of `figures.all_heads`."""
    return "Items" if noun_for(project, figures.heads) == "items" else "Monsters"


def _drops_that_share_a_cap(sources: RunSources) -> list[Source]:
    """Only an archetype that both comes and is dropped lets a drop bear on an encounter."""
    capped = roster_of(sources.project).where("capped", lambda archetype: archetype.is_capped)
    capped = capped & sources.heads.any(axis=0)
    drops = sources.drops() if capped.any() else []
    return drops if sources.mean_heads(drops)[:, capped].any() else []


def run_figures(
    project: Project,
    table_id: str | None = None,
    *,
    with_drops: bool = False,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> RunFigures:
    """Exact unless a bag or a cap takes part; only then do `runs` (at least 2) and `seed` count."""
    progress = progress or Progress()
    sources = RunSources(project, table_id)
    heads = _counted_as_heads(sources)
    values: dict[str, Floats] = {}
    troubles: dict[str, str] = {}
    for name in stat_names(project):
        progress.check()
        try:
            values[name] = values_in_run(sources, name)
        except DesignError as error:
            troubles[name] = str(error)

    sharing = _drops_that_share_a_cap(sources)
    drops = sources.drops() if with_drops else sharing
    work = work_of_a_run(sources)
    if sources.remembers(sharing):
        runs = runs_to_sample(runs, work)
        rolls_drops = with_drops or bool(sharing)
        return sampled_figures(sources, heads, values, troubles, runs, seed, progress, with_drops=rolls_drops)
    figures = exact_figures(sources, heads, values, troubles)
    if not with_drops:
        return figures
    if sources.has_bags(drops) or sources.caps_reached(drops).any():
        sampled = sampled_figures(sources, heads, {}, {}, runs_to_sample(runs, work), seed, progress, with_drops=True)
        return replace(figures, drops=sampled.drops)
    return replace(figures, drops=Drops(0, sources.mean_heads(drops), np.zeros_like(heads)))
