"""The exact figures of the wanderer curve. All assume that no wanderer dies."""

import math
from typing import Any

import numpy as np

from spawnwright.engine.roster import Floats
from spawnwright.model.wanderers import Wanderers

_NEGLIGIBLE = 1e-12


def curve(base: Any, slope: Any, cap: Any, turns_since: Any) -> Any:
    """The chance of one roll, for numbers or arrays of them."""
    return np.minimum(base + slope * turns_since, cap)


def base_at(settings: Wanderers, depth: int) -> float:
    return settings.base_chance + settings.depth_step * (depth - 1)


def spawn_chance(settings: Wanderers, turns_since: int, depth: int = 1) -> float:
    if settings.limit == 0:
        return 0.0
    return float(curve(base_at(settings, depth), settings.slope, settings.cap, turns_since))


def chances(settings: Wanderers, turns: int, depth: int = 1) -> Floats:
    """The chance of the roll at k = 0 to `turns`."""
    cap = 0.0 if settings.limit == 0 else settings.cap
    return np.asarray(curve(base_at(settings, depth), settings.slope, cap, np.arange(turns + 1)))


def _still_alone(settings: Wanderers, turns: int, depth: int) -> Floats:
    misses = 1 - chances(settings, turns, depth)
    misses[0] = 1  # the first roll has k = 1
    return np.asarray(np.cumprod(misses))


def risks(settings: Wanderers, turns: int, depth: int = 1) -> Floats:
    """The risk of at least one wanderer within 0 to `turns` turns."""
    return 1 - _still_alone(settings, turns, depth)


def waits(settings: Wanderers, turns: int, depth: int = 1) -> Floats:
    """The probability that the first wanderer comes on exactly turn 0 to `turns`."""
    return np.diff(risks(settings, turns, depth), prepend=0.0)


def _ramp(settings: Wanderers, depth: int) -> tuple[Floats, float]:
    """The odds of still being alone until the curve is level or they are negligible, and the chance after."""
    turns = 1
    if settings.slope:
        to_cap = (settings.cap - base_at(settings, depth)) / settings.slope
        turns = max(1, math.ceil(min(to_cap, math.sqrt(80 / settings.slope))))
    return _still_alone(settings, turns, depth), spawn_chance(settings, turns + 1, depth)


def mean_wait(settings: Wanderers, depth: int = 1) -> float:
    """Turns until the first wanderer, on average; infinite if none ever comes."""
    alone, chance = _ramp(settings, depth)
    return float(alone[:-1].sum()) + float(alone[-1]) / chance if chance else math.inf


def median_wait(settings: Wanderers, depth: int = 1) -> float:
    alone, chance = _ramp(settings, depth)
    if alone[-1] <= 0.5:
        return float(np.argmax(alone <= 0.5))
    if chance in (0, 1):
        return len(alone) if chance else math.inf
    return float(len(alone) - 1 + np.ceil(math.log(0.5 / alone[-1]) / math.log1p(-chance)))


def group_sizes(settings: Wanderers) -> Floats:
    """The probability that one successful roll brings 0, 1, 2… wanderers, before the limit."""
    most = max(settings.group_min, settings.group_max)
    sizes = np.zeros(most + 1)
    sizes[1] = 1 - settings.group_chance
    sizes[settings.group_min :] += settings.group_chance / (most - settings.group_min + 1)
    return sizes


def expected_alive(settings: Wanderers, turns: int, depth: int = 1) -> Floats:
    """The mean number alive after 0 to `turns` turns, with groups and the limit."""
    wait, sizes = waits(settings, turns, depth), group_sizes(settings)
    if settings.limit is None:
        arrivals = wait.copy()  # the chance of some arrival on each turn, by the renewal equation
        for turn in range(2, turns + 1):
            arrivals[turn] += arrivals[1:turn] @ wait[turn - 1 : 0 : -1]
        return np.asarray(np.cumsum(arrivals) * (sizes @ np.arange(len(sizes))))

    # The nth arrival comes after n independent waits, and adds what the limit leaves room for.
    alive, arrival, heads, mean = np.zeros(turns + 1), wait, np.ones(1), 0.0
    while arrival.sum() > _NEGLIGIBLE and mean < settings.limit - _NEGLIGIBLE:
        heads = np.convolve(heads, sizes)[: settings.limit]
        before, mean = mean, float(heads @ np.arange(len(heads)) + (1 - heads.sum()) * settings.limit)
        alive += np.cumsum(arrival) * (mean - before)
        arrival = np.convolve(arrival, wait)[: turns + 1]
    return alive
