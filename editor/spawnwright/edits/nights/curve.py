"""Drawing and erasing a player's difficulty curve."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from spawnwright.edits.targets import set_headroom_bands
from spawnwright.engine.nights.curve import bands_of, is_closed, line_between, middle_of, within_limits
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget

DEFAULT_SLACK = 0.15
"""A band reaches from its middle over 1 + slack to its middle times 1 + slack."""
_USUAL_FIRST = 2.2
_USUAL_LAST = 1.4


def _rounded(headroom: float) -> float:
    return within_limits(float(f"{headroom:.3g}"))


def draw_targets(project: Project, player_id: str, middles: Mapping[int, float], slack: float | None = None) -> Project:
    """Put a band around a headroom on each of some nights. Without `slack`, a band keeps its width."""
    present = bands_of(project, player_id)
    bands = {}
    for number, middle in middles.items():
        old = present.get(number)
        reach = 1 + (DEFAULT_SLACK if slack is None else slack)
        if old and slack is None and is_closed(old):
            reach = math.sqrt(old.max / old.min)
        bands[number] = (_rounded(within_limits(middle) / reach), _rounded(within_limits(middle) * reach))
    return set_headroom_bands(project, player_id, bands)


def with_targets_on(project: Project, player_id: str, numbers: Iterable[int]) -> Project:
    """Give each of these nights a target, unless it has one: between its neighbours', or on a gentle fall."""
    aimed = {target.night for target in project.targets if isinstance(target, HeadroomTarget)}
    middles = {number: middle_of(band) for number, band in bands_of(project, player_id).items()}
    last = project.night_count
    ends = {1: middles[min(middles)], last: min(_USUAL_LAST, middles[max(middles)])} if middles else {}
    known = sorted(({last: _USUAL_LAST} | {1: _USUAL_FIRST} | ends | middles).items())
    line = dict(known)
    for (first, start), (second, end) in pairwise(known):
        line |= line_between(first, start, second, end)
    return draw_targets(project, player_id, {number: line[number] for number in numbers if number not in aimed})


def erase_targets(project: Project, player_id: str, numbers: Iterable[int]) -> Project:
    return set_headroom_bands(project, player_id, dict.fromkeys(numbers))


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
        return {number: within_limits(ramp[number] * (1 - self.dip) ** self._depth(number)) for number in ramp}
