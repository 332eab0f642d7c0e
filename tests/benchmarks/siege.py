"""The compiled siege, on the first starter and on a large map."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count

import numba

from spawnwright import Project, load_project
from spawnwright.analysis.siege.batch import simulate
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.compiling import finish_only_entry_points
from spawnwright.engine.siege.loop.fight import fight
from spawnwright.engine.siege.prepare.setup import prepare
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import NO_TRACE
from spawnwright.engine.siege.runs import play, run_seeds
from tests.benchmarks.measures import measure, print_rows, seconds
from tests.engine.siege.plain_siege import fight_night, play_campaign
from tests.formats import FROZEN_STARTER

SEED = 1
RUN_SEED = int(run_seeds(SEED, 1)[0])
RUNS = 500
LONGER_RUNS = 50
MAP_RUNS = 20
NEVER_GIVES_UP = 1 << 60
STARTER = load_project(FROZEN_STARTER)
PLAYER = STARTER.players[0]
fresh_seeds = count(SEED)  # the outcomes of a batch are remembered


finish_only_entry_points()  # `fights` is compiled anew each time


@numba.njit(nogil=True)
def fights(setup, field, runs, trace):
    for run in range(runs):
        fight(setup, field, setup.nights[-1], substream(SEED + run, 11), trace, NEVER_GIVES_UP)


def last_night(project, runs):
    """Fights the last night alone, on the pieces that one campaign left."""
    siege = prepare(project, PLAYER, len(project.nights))
    field = play(siege, run_seeds(SEED, 1), Progress()).field
    fights(siege.setup, field, 1, NO_TRACE)
    return lambda: fights(siege.setup, field, runs, NO_TRACE)


def with_ten_times_the_spawns(project):
    groups = [group.changed(steps=({"repeat": 10, "steps": group.steps},)) for group in project.nights[4].groups]
    return project.with_value(("nights", 4, "groups"), tuple(groups))


@cache
def plain_pieces():
    _, keep = list(play_campaign(STARTER, PLAYER, RUN_SEED))[-1]
    return keep.pieces


def batch_seconds(project, runs):
    player = project.players[0]
    simulate(project, player, runs=1, jobs=1)  # loads the compiled code
    return seconds(lambda: simulate(project, player, runs=runs, seed=next(fresh_seeds), jobs=1))


@measure(rounds=7)
def batches():
    yield "Batch runs of the first starter, on one thread", RUNS / batch_seconds(STARTER, RUNS), "runs/s"


@measure(rounds=7)
def night_five():
    one = last_night(STARTER, RUNS)
    other = last_night(STARTER, RUNS)
    longer = last_night(with_ten_times_the_spawns(STARTER), LONGER_RUNS)
    pieces = plain_pieces()
    plain = seconds(lambda: fight_night(STARTER, PLAYER, pieces, 5, RUN_SEED))
    compiled = seconds(one) / RUNS
    ten_times = seconds(longer) / LONGER_RUNS
    with ThreadPoolExecutor(2) as pool:
        on_two = seconds(lambda: list(pool.map(lambda work: work(), (one, other)))) / (2 * RUNS)
    yield "Its night 5 alone", 1 / compiled, "runs/s"
    yield "That night, compiled against plain Python", plain / compiled, "× as fast"
    yield "That night on two threads, against one", compiled / on_two, "× as fast"
    yield "Ten times the spawns in that night", ten_times / compiled, "× the time"


def enemy_ticks(project):
    recording = record_night(project, PLAYER, 5, RUN_SEED)
    return sum(len(recording.alive(tick)[0]) for tick in range(recording.last_tick))


@measure(rounds=1)
def work_to_play():
    growth = enemy_ticks(with_ten_times_the_spawns(STARTER)) / enemy_ticks(STARTER)
    yield "The enemy-ticks that those spawns make", growth, "× as many"


@cache
def built_map(side, builds):
    """An open square with a portal and the princess at opposite edges, and seeded walls and turrets."""
    portal = (0, side // 2)
    princess = (side - 1, side // 2)
    free = [(x, y) for x in range(side) for y in range(side) if (x, y) not in (portal, princess)]
    tiles = random.Random(side).sample(free, builds)
    pieces = [{"action": "wall" if index % 10 else "turret", "x": x, "y": y} for index, (x, y) in enumerate(tiles)]
    return Project.from_data(
        {
            "format_version": 1,
            "archetypes": [{"id": "raider", "stats": {"hp": 200}}],
            "map": {"terrain": ["." * side] * side, "portals": [list(portal)], "princess": list(princess)},
            "siege": {"starting_gold": 1_000_000},
            "players": [{"id": "builder", "builds": pieces}],
            "nights": [{"groups": [{"steps": [{"spawn": "raider", "count": 30}]}]}],
        }
    )


@measure(rounds=3)
def large_map():
    small = batch_seconds(built_map(32, 200), MAP_RUNS) / MAP_RUNS
    large = batch_seconds(built_map(100, 2000), MAP_RUNS) / MAP_RUNS
    yield "A run on a 100×100 map with 2,000 builds", 1000 * large, "ms"
    yield "The same, against a tenth of both", large / small, "× the time"


if __name__ == "__main__":
    print_rows()
