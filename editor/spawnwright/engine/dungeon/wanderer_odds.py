"""The exact figures of the wanderer curve or timer. All assume that no wanderer dies."""

import math
from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.roster.arrays import Floats
from spawnwright.model import limits
from spawnwright.model.dungeon.wanderers import Timer, Wanderers

_NEGLIGIBLE = 1e-12


class Arrival(NamedTuple):
    """The heads that one successful roll brings from a named table, before the limit. See `arrivals.arrival_on`."""

    sizes: Floats
    """The probability of 0, 1, 2… heads, as far as the limit makes them matter."""
    mean: float


def _empty_share(arrival: Arrival | None) -> float:
    if arrival is None:
        return 0.0
    return float(arrival.sizes[0]) if arrival.mean else 1.0


def timer_chance(timer: Timer, turns_since: Any) -> Any:
    """One in the turns that are left, which makes each wait as likely with nothing to remember."""
    return (turns_since >= timer.min) / np.maximum(1, timer.max - turns_since + 1)


def wait_share(timer: Timer, turns: int) -> float:
    """How often the wait is just this long."""
    return 1 / timer.lengths if timer.min <= turns <= timer.longest else 0.0


def waits_left(timer: Timer, turns_since: int) -> range:
    """How many more turns the timer may take."""
    soonest = max(1, timer.min - turns_since)
    latest = max(1, timer.longest - turns_since)
    return range(soonest, latest + 1)


def curve(base: Any, slope: Any, cap: Any, turns_since: Any) -> Any:
    """The chance of one roll, for numbers or arrays of them."""
    return np.minimum(base + slope * turns_since, cap)


def base_at(settings: Wanderers, depth: int) -> float:
    return settings.base_chance + settings.depth_step * (depth - 1)


def spawn_chance(settings: Wanderers, turns_since: int, depth: int = 1) -> float:
    if settings.limit == 0:
        return 0.0
    if settings.timer:
        return float(timer_chance(settings.timer, turns_since))
    return float(curve(base_at(settings, depth), settings.slope, settings.cap, turns_since))


def chances(settings: Wanderers, turns: int, depth: int = 1) -> Floats:
    """The chance of the roll at k = 0 to `turns`."""
    if settings.limit == 0:
        return np.zeros(turns + 1)
    if settings.timer:
        return np.asarray(timer_chance(settings.timer, np.arange(turns + 1)))
    return np.asarray(curve(base_at(settings, depth), settings.slope, settings.cap, np.arange(turns + 1)))


def _still_alone(settings: Wanderers, turns: int, depth: int) -> Floats:
    misses = 1 - chances(settings, turns, depth)
    misses[0] = 1  # the first roll has k = 1
    return np.asarray(np.cumprod(misses))


def _convolved(one: Floats, other: Floats) -> Floats:
    size = 1 << (2 * len(one)).bit_length()
    both = np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[: len(one)]
    return np.where(both > 1e-16, both, 0)  # below that lies the transform's own noise


def risks(settings: Wanderers, turns: int, depth: int = 1, arrival: Arrival | None = None) -> Floats:
    """The risk of at least one wanderer within 0 to `turns` turns."""
    rolled = 1 - _still_alone(settings, turns, depth)
    empty = _empty_share(arrival)
    if not empty:
        return rolled
    # Any number of rolls may bring nobody first. Each round doubles how many are counted.
    wait = np.diff(rolled, prepend=0.0)
    first = (1 - empty) * wait
    misses = empty * wait
    while first.any() and misses.sum() > _NEGLIGIBLE:
        first += _convolved(first, misses)
        misses = _convolved(misses, misses)
    return np.minimum(1, np.cumsum(first))


def waits(settings: Wanderers, turns: int, depth: int = 1, arrival: Arrival | None = None) -> Floats:
    """The probability that the first wanderer comes on exactly turn 0 to `turns`."""
    return np.diff(risks(settings, turns, depth, arrival), prepend=0.0)


def _ramp(settings: Wanderers, depth: int) -> tuple[Floats, float]:
    """The odds of still being alone until the curve is level or they are negligible, and the chance after."""
    turns = 1
    if settings.timer:
        turns = settings.timer.longest
    elif settings.slope:
        to_cap = (settings.cap - base_at(settings, depth)) / settings.slope
        turns = max(1, math.ceil(min(to_cap, math.sqrt(80 / settings.slope))))
    return _still_alone(settings, turns, depth), spawn_chance(settings, turns + 1, depth)


def mean_wait(settings: Wanderers, depth: int = 1, arrival: Arrival | None = None) -> float:
    """Turns until the first wanderer, on average; infinite if none ever comes."""
    alone, chance = _ramp(settings, depth)
    brings_someone = 1 - _empty_share(arrival)
    if not chance or not brings_someone:
        return math.inf
    return (float(alone[:-1].sum()) + float(alone[-1]) / chance) / brings_someone


def _median_with_empty_rolls(settings: Wanderers, depth: int, arrival: Arrival | None) -> float:
    mean = mean_wait(settings, depth, arrival)
    if mean > limits.TURNS / 2:
        return mean * math.log(2)  # too long to count out, so it is taken as a wait with no memory
    return float(np.argmax(risks(settings, math.ceil(2 * mean), depth, arrival) >= 0.5 - _NEGLIGIBLE))


def median_wait(settings: Wanderers, depth: int = 1, arrival: Arrival | None = None) -> float:
    if _empty_share(arrival):
        return _median_with_empty_rolls(settings, depth, arrival)
    if settings.timer and settings.limit != 0:
        return float(max(settings.timer.min, (settings.timer.min + settings.timer.max) // 2))
    alone, chance = _ramp(settings, depth)
    if alone[-1] <= 0.5:
        return float(np.argmax(alone <= 0.5))
    if chance in (0, 1):
        return len(alone) if chance else math.inf
    return float(len(alone) - 1 + np.ceil(math.log(0.5 / alone[-1]) / math.log1p(-chance)))


def group_sizes(settings: Wanderers) -> Floats:
    """The probability that one successful roll makes 0, 1, 2… picks, before the limit."""
    most = max(settings.group_min, settings.group_max)
    sizes = np.zeros(most + 1)
    sizes[1] = 1 - settings.group_chance
    sizes[settings.group_min :] += settings.group_chance / (most - settings.group_min + 1)
    return sizes


def expected_alive(settings: Wanderers, turns: int, depth: int = 1, arrival: Arrival | None = None) -> Floats:
    """The mean number alive after 0 to `turns` turns, with groups and the limit."""
    wait = waits(settings, turns, depth, arrival)
    sizes = group_sizes(settings)
    mean_size = float(sizes @ np.arange(len(sizes)))
    if arrival and (brings_someone := 1 - _empty_share(arrival)):
        sizes = np.append(0, arrival.sizes[1:]) / brings_someone  # `wait` has the empty rolls
        mean_size = arrival.mean / brings_someone
    if settings.limit is None:
        arrivals = wait.copy()  # the chance of some arrival on each turn, by the renewal equation
        for turn in range(2, turns + 1):
            arrivals[turn] += arrivals[1:turn] @ wait[turn - 1 : 0 : -1]
        return np.asarray(np.cumsum(arrivals) * mean_size)

    # The nth arrival comes after n independent waits, and adds what the limit leaves room for.
    alive = np.zeros(turns + 1)
    nth = wait
    heads = np.ones(1)
    mean = 0.0
    while nth.sum() > _NEGLIGIBLE and mean < settings.limit - _NEGLIGIBLE:
        heads = np.convolve(heads, sizes)[: settings.limit]
        before = mean
        mean = float(heads @ np.arange(len(heads)) + (1 - heads.sum()) * settings.limit)
        alive += np.cumsum(nth) * (mean - before)
        nth = np.convolve(nth, wait)[: turns + 1]
    return alive
