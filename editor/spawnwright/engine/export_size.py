"""Whether the export's floor tables stay within their limit."""

import numpy as np

from spawnwright.engine.floors import Query, odds_grid
from spawnwright.engine.roster import Mask
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model import limits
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
