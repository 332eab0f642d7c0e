"""The rows that need no window."""

import json
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numba

from spawnwright import Mulberry32, choose_archetype_for_floor, load_project
from spawnwright.analysis.headroom import headroom_curve
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.fight import fight
from spawnwright.engine.siege.records import NO_TRACE
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.engine.siege.setup import prepare
from spawnwright.storage.bundled import CONTENT, STARTER
from spawnwright.storage.project_file import save_project
from tests.benchmarks.studio import studio_project
from tests.engine.plain_siege import fight_night, play_campaign

SEED = 1


def best_time(work, repeats=9):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@numba.njit(nogil=True)
def _fights(setup, field, runs, trace):
    night, ticks = setup.nights[-1], 0
    for run in range(runs):
        ticks += fight(setup, field, night, substream(SEED + run, 11), trace, 1 << 60)
    return ticks


def _last_night(project, runs):
    """Fights the last night alone, on the pieces that one campaign left."""
    siege = prepare(project, project.players[0], len(project.nights))
    field = play(siege, run_seeds(SEED, 1), Progress()).field
    _fights(siege.setup, field, 1, NO_TRACE)
    return lambda: _fights(siege.setup, field, runs, NO_TRACE)


def siege_rows():
    project, runs = load_project(STARTER), 1000
    one, other = _last_night(project, runs), _last_night(project, runs)
    player, seed = project.players[0], int(run_seeds(SEED, 1)[0])
    _, keep = list(play_campaign(project, player, seed))[-1]
    with ThreadPoolExecutor(2) as pool:
        two = best_time(lambda: [task.result() for task in (pool.submit(one), pool.submit(other))]) / (2 * runs)
    compiled, plain = best_time(one) / runs, best_time(lambda: fight_night(project, player, keep.pieces, 5, seed))
    what = "Starter night 5, compiled against plain Python"
    yield (
        what,
        f"{plain / compiled:.0f}× ({compiled * 1000:.2f} ms against {plain * 1000:.0f} ms)",
        "≥ 100×",
        plain / compiled >= 100,
    )
    yield "The same on two threads", f"{compiled / two:.2f}× more", "≥ 1.7×", compiled / two >= 1.7
    yield "Runs of that night a second, on one thread", f"{1 / compiled:,.0f}", "≥ 1,000", compiled <= 0.001

    groups = [group.changed(steps=({"repeat": 10, "steps": group.steps},)) for group in project.nights[4].groups]
    longer = best_time(_last_night(project.with_value(("nights", 4, "groups"), tuple(groups)), 100)) / 100
    yield "Ten times the spawns in that night", f"{longer / compiled:.1f}× the time", "≤ 12×", longer / compiled <= 12


def curve_rows():
    project = load_project(CONTENT / "crossroads.spawn.json")
    headroom_curve(project, project.players[0].changed(skill=0.01), nights=[1], runs=1)  # loads the compiled code
    # Each is timed once, since plans and runs are remembered.
    slowest = max(best_time(lambda each=each: headroom_curve(project, each), 1) for each in project.players)
    yield "Headroom of the 30 nights of crossroads, for the slowest player", f"{slowest:.1f} s", "≤ 5 s", slowest <= 5


@dataclass
class Plain:
    first: int
    last: int
    weight: float
    role: str
    tags: tuple


def _pick_by_filtering(archetypes, floor, room, rng):
    """Filters and weights on every call, over plain objects."""
    candidates = [each for each in archetypes if each.first <= floor and (each.last is None or floor <= each.last)]
    weights = []
    for each in candidates:
        weight = each.weight
        if room == "lair" and each.role in ("Brute", "Elite Brute"):
            weight += 1
        if room == "lair" and "beast" in each.tags:
            weight += 1
        weights.append(weight)
    return rng.choices(candidates, weights)[0]


def pick_rows():
    project, picks = studio_project(1000, floors=10), 5000
    plain = [
        Plain(each.spawn_min_floor, each.spawn_max_floor, each.spawn_weight, each.role, each.tags)
        for each in project.archetypes
    ]
    rng, floors = random.Random(1), [1 + index % 10 for index in range(picks)]
    slow = best_time(lambda: [_pick_by_filtering(plain, floor, "lair", rng) for floor in floors], 3) / picks
    ours = Mulberry32(1)
    fast = (
        best_time(lambda: [choose_archetype_for_floor(project, floor, ours, room="lair") for floor in floors]) / picks
    )
    measured = f"{slow / fast:.0f}× ({fast * 1e6:.1f} µs against {slow * 1e6:.0f} µs)"
    yield "A pick among 1,000 archetypes, against filtering on each call", measured, "≥ 20×", slow / fast >= 20


def file_rows():
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        for size in (1000, 10_000):
            save_project(studio_project(size), path := Path(folder) / f"{size}.spawn.json")
            command = [sys.executable, "-m", "tests.benchmarks.files", path]
            figures.append(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))
    for step, (small_time, small_memory) in figures[0].items():
        seconds, memory = figures[1][step]
        slower, larger = seconds / small_time, memory / small_memory
        measured = f"{slower:.1f}× the time ({seconds:.2f} s), {larger:.1f}× the memory"
        met = max(slower, larger) <= 12 and (step != "Open" or seconds <= 1)
        yield f"{step}, from 1,000 to 10,000 archetypes", measured, "≤ 12×" + "; ≤ 1 s" * (step == "Open"), met
