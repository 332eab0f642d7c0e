"""What a night throws at the defence, second by second."""

import math
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.recording import MOST_SHOTS, Recording
from spawnwright.engine.siege.records import KILLED, PRINCESS, TICKS_PER_SECOND
from spawnwright.model.siege.rules import Player

WINDOW_SECONDS = 3
_SAMPLE_TICKS = 6


@dataclass(frozen=True)
class Pressure:
    times: Floats
    hp_per_second: Floats
    """Hp that has spawned in the last few seconds, per second."""
    damage_per_second: float
    """What the direct hits of the towers and the princess would take if none ever lacked a target, less misses."""
    alive: Floats
    leaks: list[tuple[float, str]]
    """When each leak happens, and who it is."""


def _landed(recording: Recording) -> Floats:
    """By kind, the share of this night's shots that hit anyone; 1 for a kind that fired none.

    A shot is left out if its target was killed before it could have arrived.
    """
    shots, hits = recording.trace.shots, recording.trace.hits
    kinds = recording.siege.setup.kinds
    if len(hits) == MOST_SHOTS:  # the later hits were not recorded
        shots = shots[: hits["shot"][-1]]
    shooters = recording.shooters[shots["shooter"]]
    landed = np.isin(np.arange(len(shots)), hits["shot"])
    targets = recording.enemies[shots["enemy"]]
    born = targets["born"]
    aimed_at = recording.trace.tracks[
        recording.trace.first_row[shots["enemy"]] + np.maximum(0, shots["tick"] - 1 - born)
    ]
    flight = (
        np.hypot(aimed_at["x"] - shooters["x"], aimed_at["y"] - shooters["y"]) / kinds["shot_speed"][shooters["kind"]]
    )
    arrival = np.minimum(shots["end_tick"], shots["tick"] + np.ceil(flight))
    counts = landed | (targets["fate"] != KILLED) | (targets["end_tick"] > arrival)
    fired = np.bincount(shooters["kind"], counts, len(kinds))
    return np.divide(np.bincount(shooters["kind"], landed, len(kinds)), fired, out=np.ones(len(kinds)), where=fired > 0)


def _defence(recording: Recording, player: Player) -> float:
    """A shooter's hit is its mean over the night's enemies, weighted by their hp; on one that it ignores, it is 0."""
    if not len(recording.enemies):
        return 0.0
    setup = recording.siege.setup
    taken = np.maximum(0, setup.hits[recording.enemies["stat_block"], : len(setup.kinds)])
    mean_hits = np.average(taken, axis=0, weights=recording.stat_blocks["hp"])
    shots = _landed(recording) * TICKS_PER_SECOND / setup.kinds["cooldown"]
    shots[PRINCESS] *= player.shot_chance
    return float((mean_hits * shots)[recording.shooters["kind"]].sum())


def pressure_of(recording: Recording, player: Player) -> Pressure:
    window = WINDOW_SECONDS * TICKS_PER_SECOND
    born = recording.enemies["born"]
    ticks = np.arange(math.ceil(recording.last_tick / _SAMPLE_TICKS) + 1) * _SAMPLE_TICKS
    spawned = np.searchsorted(born, ticks, "right")
    spawned_earlier = np.searchsorted(born, ticks - window, "right")
    hp_so_far = np.cumsum(np.r_[0, recording.stat_blocks["hp"]])
    arriving = (hp_so_far[spawned] - hp_so_far[spawned_earlier]) / WINDOW_SECONDS
    ends = recording.enemies["end_tick"]
    return Pressure(
        ticks / TICKS_PER_SECOND,
        arriving,
        _defence(recording, player),
        (spawned - np.searchsorted(np.sort(ends), ticks, "right")).astype(float),
        [
            (ends[enemy] / TICKS_PER_SECOND, recording.archetype(enemy).label)
            for enemy in recording.leaked(recording.last_tick)
        ],
    )
