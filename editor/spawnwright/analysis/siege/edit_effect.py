"""What an edit does to a night, told apart from the luck of the runs and of new plans."""

import math
from dataclasses import dataclass

import numpy as np

from spawnwright.analysis.differences import earlier_indices
from spawnwright.analysis.siege.batch import Z95, Batch, NightFigures
from spawnwright.analysis.siege.headroom import Headroom
from spawnwright.analysis.siege.measurement import FEWEST_SAMPLES, Measurement
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

_SMALLEST_CHANGE = 0.02
"""Of headroom. The search goes in steps of about this size."""

Estimate = tuple[float, tuple[float, float]]
"""A value and its 95% interval."""


def are_apart(one: Estimate, other: Estimate) -> bool:
    """Whether the 95% interval of their difference leaves out 0 (Newcombe's method)."""
    (less, (_, less_at_most)), (more, (more_at_least, _)) = sorted((one, other))
    return more - less > math.hypot(less_at_most - less, more - more_at_least)


def _on_log_scale(headroom: Headroom) -> Estimate:
    low, high = headroom.interval
    return math.log(headroom.value), (math.log(low), math.log(high))


def _has_moved(one: Headroom, other: Headroom) -> bool:
    return abs(one.value / other.value - 1) > _SMALLEST_CHANGE


def clearly_differ(one: Headroom, other: Headroom) -> bool:
    return _has_moved(one, other) and are_apart(_on_log_scale(one), _on_log_scale(other))


def mean_hearts_lost(batch: Batch, number: int) -> Estimate:
    lost = batch.results["hearts_lost"][:, number - 1]
    plans = np.arange(len(lost)) % batch.plans
    by_plan = np.bincount(plans, lost) / np.bincount(plans)
    margin = Z95 * float(by_plan.std(ddof=1)) / math.sqrt(batch.plans)
    mean = float(lost.mean())
    return mean, (mean - margin, mean + margin)


@dataclass(frozen=True)
class NightChange:
    """One night before and after an edit. Each change is None where it may be luck."""

    earlier: Measurement
    earlier_number: int
    later: Measurement
    later_number: int

    @property
    def figures(self) -> tuple[NightFigures, NightFigures]:
        return self.earlier.night(self.earlier_number), self.later.night(self.later_number)

    @property
    def headrooms(self) -> tuple[Headroom, Headroom]:
        return self.earlier.headroom[self.earlier_number], self.later.headroom[self.later_number]

    @property
    def can_be_told(self) -> bool:
        """A first look at a few plans has no interval to judge by."""
        return min(self.earlier.batch.plans, self.later.batch.plans) >= FEWEST_SAMPLES

    @property
    def _is_exact(self) -> bool:
        """Whether the same runs were played on both sides, with no plans drawn."""
        return all(each.is_final and not each.batch.defences for each in (self.earlier, self.later))

    def _difference(self, before: Estimate, after: Estimate) -> float | None:
        is_known = self._is_exact or before == after or are_apart(before, after)
        return after[0] - before[0] if is_known else None

    @property
    def win_rate(self) -> float | None:
        before, after = self.figures
        if before.win_rate == after.win_rate:
            return 0.0
        return self._difference((before.win_rate, before.interval), (after.win_rate, after.interval))

    @property
    def hearts_lost(self) -> float | None:
        before = mean_hearts_lost(self.earlier.batch, self.earlier_number)
        return self._difference(before, mean_hearts_lost(self.later.batch, self.later_number))

    @property
    def headroom(self) -> float | None:
        """As a share of what it was."""
        before, after = self.headrooms
        if before.value == after.value:
            return 0.0
        is_known = _has_moved(before, after) if self._is_exact else clearly_differ(before, after)
        return after.value / before.value - 1 if is_known else None


def earlier_players(before: Project, now: Project) -> dict[str, Player]:
    """By present id, each player as they were before, perhaps under another name."""
    if bool(before.players) != bool(now.players):  # the princess alone is nobody's earlier self
        return {}
    old_ids = [player.id for player in players_of(before)]
    new_ids = [player.id for player in players_of(now)]
    return {new_ids[new]: players_of(before)[old] for new, old in earlier_indices(old_ids, new_ids).items()}


def earlier_nights(before: Project, now: Project) -> dict[int, int]:
    """By present number, the number that each night had. One that is all the campaign's is known by that alone."""
    written = earlier_indices(before.nights, now.nights)
    numbers = {new + 1: old + 1 for new, old in written.items()}
    last_written = len(now.nights)
    if before.night_count == now.night_count:
        last_written = min(last_written, len(before.nights))
    unwritten = range(last_written + 1, min(before.night_count, now.night_count) + 1)
    numbers |= {number: number for number in unwritten}
    # An empty night has no figures worth comparing with.
    return {new: old for new, old in numbers.items() if any(group.steps for _, group in before.night_groups(old))}
