"""All that the goldens ask of internal modules. When those move, change this file and nothing else."""

from spawnwright.analysis.siege.batch import simulate
from spawnwright.cli.app import run
from spawnwright.engine.dungeon.encounters import roll_encounter
from spawnwright.engine.dungeon.floors import Query, floor_odds


def run_command(arguments):
    """The exit status of a command, run in this process."""
    return run(arguments)


def encounter(project, floor, rng, room):
    met = roll_encounter(project, floor, rng, Query(room=room))
    if not met.members and not met.pack:
        floor_odds(project, floor, room=room)  # raises on an empty floor, as the released roll did
    return met


def run_figures(project, player, runs, seed):
    """For each run and night: leaks, kills, ticks, and gold at the start, spent and from kills."""
    results = simulate(project, player, runs=runs, seed=seed).results
    figures = ("leaks", "kills", "ticks", "gold_start", "gold_spent", "gold_kills")
    return [[[night[figure].item() for figure in figures] for night in campaign] for campaign in results]
