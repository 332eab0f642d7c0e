"""Drawing and erasing a player's difficulty curve."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from spawnwright.edits.targets import set_headroom_bands
from spawnwright.engine.nights.curve import bands_of, is_closed, line_between, within_limits
from spawnwright.model.project import Project

DEFAULT_SLACK = 0.15
"""A band reaches from its middle over 1 + slack to its middle times 1 + slack."""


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
