"""Whether the export's floor tables and nights stay within their limits."""

import numpy as np

from spawnwright.engine.children import with_descendants
from spawnwright.engine.floors import Query, odds_grid
from spawnwright.engine.nights import TooManySpawnsError, night_heads, night_schedule, require_room
from spawnwright.engine.roster import Mask
from spawnwright.engine.towers import tower_kinds
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model import limits
from spawnwright.model.errors import FileError
from spawnwright.model.project import Project
from spawnwright.model.references import room_names

TOO_LARGE = (
    f"The export's floor tables would be past the limit of {limits.EXPORTED_ODDS:,} entries. "
    "Lower the number of floors, or give archetypes a max floor."
)


def export_fits(project: Project, appears: Mask) -> bool:
    """Floors, rooms and archetypes multiply, so a small file could ask for gigabytes. See `appearances`."""
    queries = [Query(), wanderer_query(project.wanderers), *map(Query, room_names(project))]
    if len(queries) * int(np.count_nonzero(appears)) <= limits.EXPORTED_ODDS:
        return True
    entries = 0
    for query in queries:
        entries += int(np.count_nonzero(odds_grid(project, query).odds))
        if entries > limits.EXPORTED_ODDS:
            return False
    return True


def require_nights_fit(project: Project) -> None:
    """Rules, children and kinds of tower multiply too."""
    shooters = len(tower_kinds(project)) + 1
    heads = 0
    hits = 0
    for number in range(1, project.night_count + 1):
        try:
            heads += night_heads(project, number)
        except TooManySpawnsError as error:
            raise TooManySpawnsError(f"Night {number}: {error}") from None
        require_room(heads, number)
        schedule = night_schedule(project, number)
        with_own_stats = sum(bool(spawn.own_stats) for spawn in schedule.spawns)
        hits += shooters * (len(with_descendants(project, schedule.totals)) + with_own_stats)
        if hits > limits.EXPORTED_HITS:
            raise FileError(
                f"The export's hits, one for each tower and enemy of a night, would be past the limit of "
                f"{limits.EXPORTED_HITS:,} by night {number}. Lower the number of nights, or of kinds of tower."
            )
