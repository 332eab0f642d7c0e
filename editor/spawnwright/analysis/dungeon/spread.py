"""The mean and spread, floor by floor, of the difficulty or of any stat of what spawns."""

from dataclasses import dataclass, replace

import numpy as np

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.measures import shared_among_members
from spawnwright.engine.dungeon.tables.depth import depth_on
from spawnwright.engine.formula import Evaluable
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.engine.roster.stat_names import given_stat_names, stat_names
from spawnwright.engine.roster.stats import linked_stat, named_value
from spawnwright.model.dungeon.floors import DEFAULT_TIERS, DifficultyScale, Pack
from spawnwright.model.game import CORE_STATS, PLAIN_STATS
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Spread:
    """By floor, weighted by the odds. NaN where nothing spawns."""

    mean: Floats
    deviation: Floats
    signed: bool = False
    """Whether any value is below zero."""
    of_some: bool = False
    """Whether it leaves out some who lack the value."""

    @property
    def low(self) -> Floats:
        """A few large values can put the mean less than a deviation from zero, though none lies beyond it."""
        return self.mean - self.deviation if self.signed else np.maximum(0, self.mean - self.deviation)

    @property
    def high(self) -> Floats:
        return self.mean + self.deviation


def uses_difficulty(project: Project) -> bool:
    """Whether the designer has given any difficulty, tier or scale. Otherwise all have the same default."""
    rated = roster_of(project).where("rated", lambda each: each.difficulty_level is not None or each.tier is not None)
    return bool(rated.any()) or project.difficulty_scale != DifficultyScale() or project.tiers != DEFAULT_TIERS


def stats_in_use(project: Project) -> list[str]:
    """Without the siege's standard stats, in a game that has no nights and has not set them."""
    names = stat_names(project)
    if project.most_nights:
        return names
    given = set(given_stat_names(project))
    unset = [name for name in CORE_STATS if project.default_stats[name] in (CORE_STATS[name], PLAIN_STATS.get(name))]
    return [name for name in names if name in given or name not in unset]


def _spread(total: Floats, first_moment: Floats, second_moment: Floats, *, signed: bool = False) -> Spread:
    total = np.where(total > 0, total, np.nan)
    mean = first_moment / total
    return Spread(mean, np.sqrt(np.maximum(0, second_moment / total - mean * mean)), signed)


def difficulty_spread(project: Project, values: Floats) -> Spread:
    """From `measured` values. Difficulty does not add up, so a pack's pick is shared among its members."""
    odds = shared_among_members(project, values)
    difficulty = roster_of(project).fields["difficulty"].astype(float)
    return _spread(odds.sum(axis=1), odds @ difficulty, odds @ (difficulty * difficulty))


def _pack_total(project: Project, pack: Pack, name: str, depths: list[float]) -> tuple[Floats, Floats] | None:
    """On each floor, the mean and the variance of its members' sum. None if no member has the stat."""
    means = []
    variances = []
    for member in pack.members:
        stat = linked_stat(project, roster_of(project).require(member.archetype), name)
        if stat is not None:
            each = np.array([named_value(stat, depth, f"{name} of {member.archetype}") for depth in depths])
            counts = np.arange(member.count, member.largest + 1)
            means.append(each * counts.mean())
            variances.append(each * each * counts.var())
    return (np.sum(means, axis=0), np.sum(variances, axis=0)) if means else None


def stat_spread(project: Project, values: Floats, name: str, progress: Progress, table_id: str | None = None) -> Spread:
    """From `measured` values, among those that have the stat, at the table's depth. A pack's pick has its sum."""
    depths = [depth_on(project, table_id, floor) for floor in range(1, len(values) + 1)]
    stats = [linked_stat(project, archetype, name) for archetype in project.archetypes]
    numbers = np.array([stat if isinstance(stat, float) else np.nan for stat in stats], float)
    powers = np.nan_to_num(numbers) ** np.arange(3)[:, None] * np.isfinite(numbers)
    moments = powers @ values[:, : len(stats)].T
    signed = bool(values[:, np.flatnonzero(numbers < 0)].any())

    users: dict[Evaluable, list[int]] = {}
    for index, stat in enumerate(stats):
        if not isinstance(stat, float | None):
            users.setdefault(stat, []).append(index)
    for stat, indices in users.items():
        progress.check()
        shares = values[:, indices].sum(axis=1)
        rows = np.flatnonzero(shares)
        label = f"{name} of {project.archetypes[indices[0]].id}"
        each = np.array([named_value(stat, depths[row], label) for row in rows.tolist()])
        moments[:, rows] += shares[rows] * each ** np.arange(3)[:, None]
        signed = signed or bool((each < 0).any())
    for pack, shares in zip(project.packs, values[:, len(project.archetypes) :].T, strict=False):
        progress.check()
        rows = np.flatnonzero(shares)
        if len(rows) and (total := _pack_total(project, pack, name, [depths[row] for row in rows])):
            mean, variance = total
            moments[:, rows] += shares[rows] * np.array([np.ones(len(rows)), mean, mean * mean + variance])
            signed = signed or bool((mean < 0).any())
    moments *= project.mode.stats.get(name, 1.0) ** np.arange(3)[:, None]
    return replace(_spread(*moments, signed=signed), of_some=bool((moments[0] < values.sum(axis=1) - SAME).any()))
