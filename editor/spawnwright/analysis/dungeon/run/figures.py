"""What a whole run through one table holds. Arrays have a row for each floor and a column for each archetype."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.errors import DesignError
from spawnwright.model.text import counted, number_text, suggestion

NINETY_FIVE = 1.959964  # standard errors
_NEAR = 1e-9


def amount_text(amount: float) -> str:
    """Three figures, or all that stand before the point."""
    return f"{amount:,.0f}" if abs(amount) >= 100 else number_text(float(f"{amount:.3g}"))


def mean_text(mean: float, runs: int | None) -> str:
    """A mean that was sampled over some runs gets one decimal, since the next is luck."""
    if not runs or mean >= 100:
        return amount_text(mean)
    return "<0.1" if 0 < mean < 0.05 else f"{mean:.1f}"


def margin_text(margin: float) -> str:
    """What follows a sampled mean; nothing for an exact one."""
    return f" ± {amount_text(float(f'{margin:.2g}'))}" if margin else ""


@dataclass(frozen=True)
class Figure:
    """An amount that differs from run to run."""

    mean: Floats
    deviation: Floats
    """The standard deviation between runs."""
    runs: int = 0
    """How many were sampled; 0 where it is exact."""
    least: float = 0.0
    """No run has less."""

    @property
    def spread(self) -> tuple[Floats, Floats]:
        return self._within(self.deviation)

    @property
    def margin(self) -> Floats:
        """Half the width of the mean's 95% interval."""
        return self.deviation * (NINETY_FIVE / self.runs**0.5 if self.runs else 0.0)

    @property
    def interval(self) -> tuple[Floats, Floats]:
        return self._within(self.margin)

    def _within(self, reach: Floats) -> tuple[Floats, Floats]:
        return np.maximum(self.least, self.mean - reach), self.mean + reach

    def text(self, row: int) -> str:
        return f"{amount_text(self.mean[row])} ± {amount_text(self.deviation[row])}"


class Totals(NamedTuple):
    on_floor: Figure
    so_far: Figure
    """From floor 1 to each floor."""


def least_total(values: Floats) -> float:
    return -np.inf if (values < 0).any() else 0.0


class Meeting(NamedTuple):
    """When one archetype is first met."""

    column: int
    chance: float
    """Of meeting it at all."""
    earliest: int
    usual: int
    """The floor by which half of the runs that meet it have."""
    late: int
    """The floor by which nine in ten of them have."""


@dataclass(frozen=True)
class Drops:
    """What the heads of each floor leave."""

    runs: int
    """How many were sampled; 0 where it is exact."""
    mean: Floats
    margin: Floats
    """Half the width of the mean's 95% interval."""


@dataclass(frozen=True)
class RunFigures:
    runs: int
    """How many were sampled; 0 where the figures are exact."""
    heads: Floats
    """The mean number of the archetype on the floor."""
    heads_margin: Floats
    """Half the width of that mean's 95% interval."""
    met_by: Floats
    """The chance of having met the archetype by the end of the floor."""
    all_heads: Totals
    """Of monsters; of items in a table that has nothing else."""
    stats: dict[str, Totals]
    troubles: dict[str, str]
    """For each stat that has no totals, why."""
    drops: Drops | None = None
    """None unless they were asked for."""

    @property
    def floors(self) -> int:
        return len(self.met_by)

    @property
    def method(self) -> str:
        return (
            f"Sampled over {counted(self.runs, 'run')}, because bags or caps prevent exact figures"
            if self.runs
            else "Exact"
        )

    def totals(self, stat: str | None) -> Totals:
        """Of a stat, or of heads for None. Raises `DesignError` where there are none."""
        if stat is None:
            return self.all_heads
        if stat not in self.stats:
            raise DesignError(self.troubles.get(stat) or f"There is no stat '{stat}'.{suggestion(stat, self.stats)}")
        return self.stats[stat]

    def meetings(self) -> list[Meeting]:
        """Of those that can be met, in the order in which they usually are."""
        found = []
        for column in np.flatnonzero(self.met_by[-1]).tolist():
            met_by = self.met_by[:, column]
            chance = float(met_by[-1])
            earliest = int(np.argmax(met_by > 0)) + 1
            usual = int(np.argmax(met_by / chance >= 0.5 - _NEAR)) + 1
            late = int(np.argmax(met_by / chance >= 0.9 - _NEAR)) + 1
            found.append(Meeting(column, chance, earliest, usual, late))
        return sorted(found, key=lambda each: (each.usual, each.earliest, -each.chance))
