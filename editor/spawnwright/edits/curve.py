"""Drawing a difficulty curve: one player's headroom targets, night by night."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from spawnwright.edits.targets import set_headroom_bands
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget

DEFAULT_SLACK = 0.15
"""A band reaches from its middle over 1 + slack to its middle times 1 + slack."""


def bands_of(project: Project, player_id: str) -> dict[int, HeadroomTarget]:
    """The player's first headroom target on each night that has one, by the night's number."""
    bands: dict[int, HeadroomTarget] = {}
    for target in project.targets:
        if isinstance(target, HeadroomTarget) and target.player == player_id and target.night <= project.night_count:
            bands.setdefault(target.night, target)
    return bands


def _within_limits(headroom: float) -> float:
    return min(limits.HEADROOM, max(1 / limits.HEADROOM, headroom))


def _rounded(headroom: float) -> float:
    return _within_limits(float(f"{headroom:.3g}"))


def _is_closed(target: HeadroomTarget) -> bool:
    return 1 / limits.HEADROOM < target.min <= target.max < limits.HEADROOM


def middle_of(target: HeadroomTarget) -> float:
    """Of a band that is open at one end, the other end."""
    if _is_closed(target):
        return math.sqrt(target.min * target.max)
    return _within_limits(target.min if target.max >= limits.HEADROOM else target.max)


def draw_targets(project: Project, player_id: str, middles: Mapping[int, float], slack: float | None = None) -> Project:
    """Put a band around a headroom on each of some nights. Without `slack`, a band keeps its width."""
    present = bands_of(project, player_id)
    bands = {}
    for number, middle in middles.items():
        old = present.get(number)
        reach = 1 + (DEFAULT_SLACK if slack is None else slack)
        if old and slack is None and _is_closed(old):
            reach = math.sqrt(old.max / old.min)
        bands[number] = (_rounded(_within_limits(middle) / reach), _rounded(_within_limits(middle) * reach))
    return set_headroom_bands(project, player_id, bands)


def erase_targets(project: Project, player_id: str, numbers: Iterable[int]) -> Project:
    return set_headroom_bands(project, player_id, dict.fromkeys(numbers))


def line_between(first: int, start: float, last: int, end: float) -> dict[int, float]:
    """Headroom by night along a line that is straight on a log axis. It may run backwards."""
    if first == last:
        return {last: end}
    numbers = range(min(first, last), max(first, last) + 1)
    return {number: start * (end / start) ** ((number - first) / (last - first)) for number in numbers}


@dataclass(frozen=True)
class Shape:
    """A ramp from `start` to `end`, from which teeth or bosses dip."""

    kind: Literal["ramp", "sawtooth", "boss"]
    first: int
    last: int
    start: float
    end: float
    every: int = 5
    dip: float = 0.3
    """The share of the ramp's headroom that the hardest night of each `every` loses."""

    def _depth(self, number: int) -> float:
        """From 0 on the ramp to 1 at the bottom of a dip."""
        position = (number - self.first) % self.every
        if self.kind == "sawtooth":
            return position / (self.every - 1)
        return float(self.kind == "boss" and position == self.every - 1)

    def middles(self) -> dict[int, float]:
        ramp = line_between(self.first, self.start, self.last, self.end)
        return {number: _within_limits(ramp[number] * (1 - self.dip) ** self._depth(number)) for number in ramp}
