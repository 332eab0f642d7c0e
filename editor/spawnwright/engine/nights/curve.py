"""The designer's difficulty curve: one player's headroom targets, night by night."""

import math

from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget


def bands_of(project: Project, player_id: str) -> dict[int, HeadroomTarget]:
    """The player's first headroom target on each night that has one, by the night's number."""
    bands: dict[int, HeadroomTarget] = {}
    for target in project.targets:
        if isinstance(target, HeadroomTarget) and target.player == player_id and target.night <= project.night_count:
            bands.setdefault(target.night, target)
    return bands


def within_limits(headroom: float) -> float:
    return min(limits.HEADROOM, max(1 / limits.HEADROOM, headroom))


def is_closed(target: HeadroomTarget) -> bool:
    return 1 / limits.HEADROOM < target.min <= target.max < limits.HEADROOM


def middle_of(target: HeadroomTarget) -> float:
    """Of a band that is open at one end, the other end."""
    if is_closed(target):
        return math.sqrt(target.min * target.max)
    return within_limits(target.min if target.max >= limits.HEADROOM else target.max)


def line_between(first: int, start: float, last: int, end: float) -> dict[int, float]:
    """Headroom by night along a line that is straight on a log axis. It may run backwards."""
    if first == last:
        return {last: end}
    numbers = range(min(first, last), max(first, last) + 1)
    return {number: start * (end / start) ** ((number - first) / (last - first)) for number in numbers}
