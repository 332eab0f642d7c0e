"""The search for the fewest knobs that bring some totals into their bands.

It works on an estimate, since it tries millions of settings. The knob that helps most is added, again and again.
Then each is taken away if the others can make up for it, and those that are left move no further than they must.
"""

from dataclasses import dataclass

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, Mask

SUMS = slice(0, 2)
WEIGHTS = slice(2, 4)
COUNT = 4
PARTS = 5
"""An estimate's parts. Two pools, such as the main table's archetypes and its packs, each have a sum of weight × value
and a sum of weight. The last part is what is added to the population's count."""

_LEAST_GAIN = 0.002  # of what is still lacking
_MOST_ADJUSTMENTS = 60
_AIM_INSIDE = 0.15  # of a band's width; aiming at the very edge would creep up to it and never cross


@dataclass
class Estimate:
    """Totals as the knobs move. The last axis of each array has a place for each target."""

    parts: Floats
    pool_shares: Floats
    encounters: Floats
    encounters_per_count: Floats
    least_count: Floats
    most_count: Floats
    rest: Floats
    """Whatever it does not explain."""

    def totals(self, parts: Floats, targets: Ints | slice = slice(None)) -> Floats:
        """From the `parts` of these targets."""
        count = np.clip(parts[..., COUNT, :], self.least_count[targets], self.most_count[targets])
        encounters = self.encounters[targets] + self.encounters_per_count[targets] * count
        means = self.pool_shares[:, targets] * parts[..., SUMS, :] / np.maximum(parts[..., WEIGHTS, :], 1e-9)
        return np.asarray(encounters * means.sum(axis=-2) + self.rest[targets])


@dataclass(frozen=True)
class Dials:
    """The knobs (rows) and the settings (columns) of each. Setting 0 leaves it as it is."""

    pulls: Floats
    """By knob, part and target: what one unit of `amounts` adds."""
    amounts: Floats
    sizes: Floats
    """How large a change each setting is."""


class Search:
    """`settings` has the present setting of each knob."""

    def __init__(self, estimate: Estimate, dials: Dials, low: Floats, high: Floats, progress: Progress) -> None:
        self._estimate = estimate
        self._dials = dials
        self._low = low
        self._high = high
        self._progress = progress
        self._scale = np.maximum(abs(estimate.totals(estimate.parts)), np.maximum(low, 1e-9))
        self._inside = _AIM_INSIDE * np.minimum(high - low, 0.1 * self._scale)
        self._knobs, self._targets = np.nonzero(dials.pulls.any(axis=1))
        self.importance = np.ones(len(low))
        """By target; 0 for one that is let go."""
        self.allowed: Mask = np.ones(dials.amounts.shape, bool)
        self.settings: Ints = np.zeros(len(dials.amounts), np.int64)

    def _amounts(self) -> Floats:
        return np.asarray(self._dials.amounts[np.arange(len(self.settings)), self.settings])

    def parts(self) -> Floats:
        moved = np.flatnonzero(self.settings)
        return np.asarray(self._estimate.parts + np.tensordot(self._amounts()[moved], self._dials.pulls[moved], 1))

    def totals(self) -> Floats:
        return self._estimate.totals(self.parts())

    def _distance(self, totals: Floats, targets: Ints | slice, *, inside: bool) -> Floats:
        inset = self._inside[targets] * inside
        beyond = np.maximum(self._low[targets] + inset - totals, totals - self._high[targets] + inset)
        return np.asarray(np.maximum(0, beyond) / self._scale[targets])

    def misses(self) -> Floats:
        """By target, how far it is from its band."""
        return self._distance(self.totals(), slice(None), inside=False) * (self.importance > 0)

    def _cost(self, totals: Floats, targets: Ints | slice, *, inside: bool) -> Floats:
        return np.asarray(self.importance[targets] * self._distance(totals, targets, inside=inside) ** 2)

    def _costs(self, knobs: Mask, *, inside: bool = True) -> tuple[float, Floats]:
        """What is lacking now, and by knob and setting what would be if only that changed. Others' are infinite."""
        self._progress.check()
        parts = self.parts()
        now = self._cost(self._estimate.totals(parts), slice(None), inside=inside)
        pairs = knobs[self._knobs]
        knob = self._knobs[pairs]
        target = self._targets[pairs]
        steps = (self._dials.amounts - self._amounts()[:, None])[knob].T
        tried = parts[:, target] + steps[:, None, :] * self._dials.pulls[knob, :, target].T
        change = self._cost(self._estimate.totals(tried, target), target, inside=inside) - now[target]
        costs = np.full(self._dials.amounts.shape, np.inf)
        if len(knob):
            listed, starts = np.unique(knob, return_index=True)
            costs[listed] = now.sum() + np.add.reduceat(change, starts, axis=1).T
        return float(now.sum()), np.where(self.allowed, costs, np.inf)

    def _improve(self, knobs: Mask) -> bool:
        """Make the one change among these knobs that helps most, and of equals the smallest."""
        now, costs = self._costs(knobs)
        best = costs.min()
        if not best < now * (1 - _LEAST_GAIN):
            return False
        sizes = np.where(costs <= best + 1e-12, self._dials.sizes, np.inf)
        knob, setting = np.unravel_index(sizes.argmin(), sizes.shape)
        self.settings[knob] = setting
        return True

    def _adjust(self) -> bool:
        """Whether the knobs that have moved can meet every target by themselves."""
        for _ in range(_MOST_ADJUSTMENTS):
            if not self.misses().any() or not self._improve(self.settings > 0):
                break
        return not self.misses().any()

    def grow(self) -> bool:
        """Whether every target is met in the end."""
        while not self._adjust():
            if not self._improve(self.settings == 0):
                return False
        return True

    def prune(self) -> None:
        """For settings that meet every target."""
        moved = np.flatnonzero(self.settings)
        for knob in moved[np.argsort(self._dials.sizes[moved, self.settings[moved]], kind="stable")]:
            kept = self.settings.copy()
            self.settings[knob] = 0
            if not self._adjust():
                self.settings = kept
        for knob in np.flatnonzero(self.settings):
            _, costs = self._costs(np.arange(len(self.settings)) == knob, inside=False)
            self.settings[knob] = np.where(costs[knob] <= 1e-18, self._dials.sizes[knob], np.inf).argmin()
