"""What a night throws at the defence, second by second."""

import math
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.roster import Floats
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import TICKS_PER_SECOND
from spawnwright.engine.siege.timing import cooldown_ticks
from spawnwright.engine.stats import turret_damage
from spawnwright.model.siege import Player

WINDOW_SECONDS = 3
_SAMPLE_TICKS = 6


@dataclass(frozen=True)
class Pressure:
    times: Floats
    hp_per_second: Floats
    """Hp that has spawned in the last few seconds, per second."""
    damage_per_second: float
    """What the turrets and the princess would deal if none ever lacked a target."""
    alive: Floats
    leaks: list[tuple[float, str]]
    """When each leak happens, and who it is."""


def pressure_of(recording: Recording, player: Player) -> Pressure:
    window, born = WINDOW_SECONDS * TICKS_PER_SECOND, recording.enemies["born"]
    ticks = np.arange(math.ceil(recording.last_tick / _SAMPLE_TICKS) + 1) * _SAMPLE_TICKS
    spawned, hp = np.searchsorted(born, ticks, "right"), np.cumsum(np.r_[0, recording.breeds["hp"]])
    arriving = (hp[spawned] - hp[np.searchsorted(born, ticks - window, "right")]) / WINDOW_SECONDS
    ends = recording.enemies["end_tick"]
    rules = recording.project.siege
    shots = (len(recording.shooters) - 1) / cooldown_ticks(rules.turret_cooldown)
    shots += player.shot_chance / cooldown_ticks(rules.princess_cooldown)
    return Pressure(
        ticks / TICKS_PER_SECOND,
        arriving,
        shots * TICKS_PER_SECOND * turret_damage(recording.project, recording.number),
        (spawned - np.searchsorted(np.sort(ends), ticks, "right")).astype(float),
        [
            (ends[enemy] / TICKS_PER_SECOND, recording.archetype(enemy).label)
            for enemy in recording.leaked(recording.last_tick)
        ],
    )
