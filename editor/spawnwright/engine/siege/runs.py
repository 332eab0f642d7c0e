"""Playing a prepared siege."""

from dataclasses import dataclass

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.first_use import about_to_play
from spawnwright.engine.siege.loop.legs import first_node
from spawnwright.engine.siege.prepare.setup import NightTooLongError, Siege, TooManyShotsError
from spawnwright.engine.siege.records import (
    ALIVE,
    BATTLE,
    ENEMY,
    FLIGHT,
    INSTANT,
    KEEP,
    LEG,
    NO_PROBE,
    NO_TRACE,
    PIECE,
    RESULT,
    SHOOTER,
    WATCH_MARGIN,
    Field,
    Ints,
    Probe,
    Rows,
    Setup,
    Trace,
)
from spawnwright.model import limits


def run_seeds(seed: int, runs: int) -> Ints:
    """The seeds of a batch's runs. A longer batch begins with a shorter one's."""
    return np.array([substream(seed, run) for run in range(runs)], np.int64)


@dataclass(frozen=True)
class Played:
    results: Rows
    """A RESULT by run and night."""
    leaks_by_archetype: Ints
    """By night and archetype, summed over the runs."""
    field: Field


def new_field(setup: Setup, progress: Progress) -> Field:
    ground = setup.ground
    cells = len(ground.terrain)
    heads = int(setup.nights["heads"].max())
    nodes = first_node(int(setup.nights["most_crosses"].max()) + 1, cells)
    legs = np.zeros(len(ground.route_legs) + 2 * nodes + 2 * heads * setup.rules["random_ways"][0], LEG)
    legs[: len(ground.route_legs)] = ground.route_legs
    most_pieces = len(setup.builds)
    effects = min(most_pieces, setup.kinds["effect"].max() + 1)
    flights = limits.SHOTS_IN_FLIGHT if (setup.kinds["shot"] != INSTANT).any() else 0
    beyond_the_border = 2 * (WATCH_MARGIN - 1)
    return Field(
        keep=np.zeros(1, KEEP),
        tiles=ground.terrain.copy(),
        builds=setup.builds.copy(),
        pieces=np.zeros(most_pieces, PIECE),
        standing=np.zeros(len(setup.kinds), np.int64),
        ways=np.zeros(nodes, np.int64),
        queue=np.zeros(nodes, np.int64),
        legs=legs,
        laid=np.zeros(nodes, np.bool_),
        battle=np.zeros(1, BATTLE),
        enemies=np.zeros(heads, ENEMY),
        lingering=np.zeros(effects, np.int64),
        last_hit=np.zeros((heads, effects), np.int64),
        on_board=np.zeros(heads, np.int64),
        watched=np.zeros(heads, np.int64),
        wounded=np.zeros(2 * heads, np.int64),
        shooters=np.zeros(most_pieces + 1, SHOOTER),
        watchers=np.zeros((cells // ground.stride + beyond_the_border, ground.stride + beyond_the_border), np.int64),
        flights=np.empty(flights, FLIGHT),
        pierced=np.empty((flights, min(heads, setup.kinds["pierce"].max())), np.int64),
        stop=progress.flag,
    )


def has_flooded(field: Field) -> bool:
    """Whether the last fight was given up for having too many shots."""
    return bool(field.battle["effort"][0] > limits.SHOT_CHECKS)


def _straggler(siege: Siege, field: Field) -> str:
    enemies = field.enemies[: field.battle["appeared"][0]]
    left = siege.setup.stat_blocks["archetype"][enemies["stat_block"][enemies["fate"] == ALIVE]]
    return f": by then {siege.archetypes[left[0]].id} has neither died nor leaked" if len(left) else ""


def play(
    siege: Siege, seeds: Ints, progress: Progress | None = None, trace: Trace = NO_TRACE, probe: Probe = NO_PROBE
) -> Played:
    """One campaign for each seed, on the calling thread."""
    from spawnwright.engine.siege.loop.compiled import play_runs

    about_to_play()
    progress = progress or Progress()
    nights = len(siege.setup.nights)
    setup = siege.setup
    if len(probe.wanted):
        setup = setup._replace(stat_blocks=setup.stat_blocks.copy(), hits=setup.hits.copy())
    field = new_field(setup, progress)
    results = np.zeros((len(seeds), nights), RESULT)
    leaks = np.zeros((nights, len(siege.archetypes)), np.int64)
    unfinished = play_runs(setup, field, seeds, results, leaks, trace, probe)
    progress.check()
    if unfinished and has_flooded(field):
        raise TooManyShotsError(unfinished)
    if unfinished:
        raise NightTooLongError(unfinished, _straggler(siege, field))
    return Played(results, leaks, field)
