"""How much of a batch may be played without being asked for."""

from spawnwright.engine.nights.schedule import spawn_total
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project

_MOST_ENEMIES = 1_200_000
"""Over all runs, nights and players. The time of a batch follows the enemies that it plays."""
_LEAST_A_NIGHT = 20
"""Building and setting up cost about as much as this many enemies."""
_FEWEST_RUNS = 10


def affordable_runs(project: Project, wanted: int) -> int:
    """`wanted`, or fewer in a long campaign, or 0 where too few could be played to tell anything."""
    try:
        nights = range(1, project.night_count + 1)
        enemies = sum(max(_LEAST_A_NIGHT, spawn_total(project, number)) for number in nights)
    except DesignError:
        return wanted  # the batch is refused, and says why
    runs = _MOST_ENEMIES // max(1, enemies * len(players_of(project)))
    if runs >= wanted:
        return wanted
    return runs - runs % _FEWEST_RUNS
