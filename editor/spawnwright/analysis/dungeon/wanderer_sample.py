"""Simulated rests, to lay over the exact figures."""

from dataclasses import dataclass

import numpy as np

from spawnwright.analysis.siege.batch import Z95, wilson_interval
from spawnwright.engine.dungeon.encounters import roll_pick
from spawnwright.engine.dungeon.wanderers import WandererState, roll_group_size, should_spawn_wanderer, wanderer_query
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.project import Project

RESTS = 200


@dataclass(frozen=True)
class Estimate:
    """By turn, with its 95% band."""

    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Sample:
    risk: Estimate
    alive: Estimate


def _roll_heads(project: Project, depth: int, rng: Mulberry32) -> int:
    """Each pick is a run's first, as in the exact figures."""
    picks = roll_group_size(project.wanderers, rng)
    if project.wanderers.table is None:
        return picks
    query = wanderer_query(project.wanderers)
    return sum(len(roll_pick(project, depth, rng, query, None).members) for _ in range(picks))


def sample_rests(project: Project, turns: int, depth: int, seed: int, progress: Progress) -> Sample:
    """Rest many times with the game's own rolls, where no wanderer dies."""
    limit = project.wanderers.limit
    arrivals = np.zeros((RESTS, turns + 1))
    for rest in range(RESTS):
        progress.check()
        rng = Mulberry32(substream(seed, rest))
        state = WandererState(depth)
        for turn in range(1, turns + 1):
            if should_spawn_wanderer(project, state, turn, rng):
                heads = _roll_heads(project, depth, rng)
                if limit is not None:
                    heads = min(heads, limit - state.alive)
                arrivals[rest, turn] = heads
                state.alive += heads
                state.last_spawn_turn = turn
    alive = arrivals.cumsum(axis=1)
    hits = (alive > 0).sum(axis=0)
    low, high = np.array([wilson_interval(count, RESTS) for count in hits.tolist()]).T
    mean = alive.mean(axis=0)
    half = Z95 * alive.std(axis=0, ddof=1) / np.sqrt(RESTS)
    return Sample(Estimate(hits / RESTS, low, high), Estimate(mean, mean - half, mean + half))
