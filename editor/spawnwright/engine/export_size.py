"""Whether the export's floor tables and nights stay within their limits."""

import contextlib
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.variants import (
    entries_within,
    floors_picked_from,
    levels_asked,
    table_floors,
    table_levels,
)
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights.schedule import (
    TooManySpawnsError,
    night_heads,
    night_schedule,
    require_room,
    written_heads,
)
from spawnwright.engine.roster.arrays import Mask
from spawnwright.engine.roster.children import with_descendants
from spawnwright.model import limits
from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.project import Project
from spawnwright.model.references import room_names

TOO_LARGE = (
    f"The export's floor tables would be past the limit of {limits.EXPORTED_ODDS:,} entries. "
    "Lower the number of floors, give archetypes and entries a max floor, or use fewer different player levels."
)


def _main_queries(project: Project) -> list[Query]:
    return [Query(), wanderer_query(project.wanderers), *map(Query, room_names(project))]


def _upper_bound(project: Project, appears: Mask) -> int:
    """Quick, and enough for all but the largest projects."""
    queries = len(_main_queries(project))
    entries = queries * (int(np.count_nonzero(appears)) + len(levels_asked(project.archetypes)) * appears.size)
    bags = {table.id for table in project.tables if table.draw == "bag"}
    deepest = max((floors_picked_from(project, table.id) for table in project.tables), default=0)
    # Each roll on the way to a nested bag may lead to more of that bag's floors.
    rolls = sum(bool(table.out_of_depth.chance) for table in project.tables)
    drift = min(rolls, limits.NESTED_TABLES) * limits.DEEPER
    for table in project.tables:
        within = entries_within(project, table.id)
        slots = 1 + len(within) + drift * sum(entry.table in bags for entry in within)
        floors = deepest + drift if bags else floors_picked_from(project, table.id)
        entries += queries * (len(table_levels(project, table.id)) + 1) * floors * slots
    return entries


def _sizes(project: Project) -> Iterator[int]:
    """The entries of the export's tables, a few at a time."""
    for query in _main_queries(project):
        grid = odds_grid(project, query)
        above = grid.heads if query.table else grid.odds
        yield int(np.count_nonzero(above))
        for level in [] if query.table else levels_asked(project.archetypes):
            odds = odds_grid(project, query._replace(player_level=level - 1)).odds
            yield int(np.count_nonzero(odds[(odds != above).any(axis=1)]))
            above = odds
    with contextlib.suppress(DesignError):  # a problem of its own
        for found in table_floors(project):
            yield sum(1 for _ in found.slots())


def export_fits(project: Project, appears: Mask) -> bool:
    """Floors, rooms, levels and archetypes multiply, so a small file could ask for gigabytes. See `appearances`."""
    if _upper_bound(project, appears) <= limits.EXPORTED_ODDS:
        return True
    return all(entries <= limits.EXPORTED_ODDS for entries in accumulate(_sizes(project)))


def _heads(project: Project, number: int) -> int:
    try:
        return night_heads(project, number)
    except TooManySpawnsError as error:
        raise TooManySpawnsError(f"Night {number}: {error}") from None


def require_written_spawns_fit(project: Project) -> None:
    """The refusal that needs only counting, so that it can come before any night is played out."""
    heads = 0
    for number in range(1, project.night_count + 1):
        with contextlib.suppress(FormulaError):  # a problem of its own
            written = written_heads(project, number)
            heads += _heads(project, number) if written > limits.SPAWNS_PER_NIGHT else written
        require_room(heads, number)


def require_nights_fit(project: Project) -> None:
    """Rules, children and kinds of tower multiply too."""
    require_written_spawns_fit(project)
    shooters = len(project.towers) + 1
    heads = 0
    hits = 0
    for number in range(1, project.night_count + 1):
        heads += _heads(project, number)
        require_room(heads, number)
        schedule = night_schedule(project, number)
        with_own_stats = sum(bool(spawn.own_stats) for spawn in schedule.spawns)
        hits += shooters * (len(with_descendants(project, schedule.totals)) + with_own_stats)
        if hits > limits.EXPORTED_HITS:
            raise FileError(
                f"By night {number}, the export would be past the limit of {limits.EXPORTED_HITS:,} hits. It lists "
                "one hit for each tower and each enemy of each night. Use fewer nights, or fewer kinds of tower."
            )
