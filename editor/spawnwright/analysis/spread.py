"""The mean and spread, floor by floor, of the difficulty or of any stat of what spawns."""

from dataclasses import dataclass

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.roster import Floats, roster_of
from spawnwright.engine.stats import formulas, named_value
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Spread:
    """By floor, weighted by the odds. NaN where nothing spawns."""

    mean: Floats
    deviation: Floats


def _spread(total: Floats, first_moment: Floats, second_moment: Floats) -> Spread:
    total = np.where(total > 0, total, np.nan)
    mean = first_moment / total
    return Spread(mean, np.sqrt(np.maximum(0, second_moment / total - mean * mean)))


def difficulty_spread(project: Project, odds: Floats) -> Spread:
    difficulty = roster_of(project).fields["difficulty"].astype(float)
    return _spread(odds.sum(axis=1), odds @ difficulty, odds @ (difficulty * difficulty))


def stat_spread(project: Project, odds: Floats, name: str, progress: Progress) -> Spread:
    """Among the archetypes that have the stat, with n as the floor."""
    users: dict[float | str, list[int]] = {}
    for index, archetype in enumerate(project.archetypes):
        if (stat := formulas(project, archetype).get(name)) is not None:
            users.setdefault(stat, []).append(index)
    moments = np.zeros((3, len(odds)))
    for stat, indices in users.items():
        progress.check()
        shares = odds[:, indices].sum(axis=1)
        rows = np.flatnonzero(shares)
        label = f"{name} of {project.archetypes[indices[0]].id}"
        values = np.array([named_value(stat, row + 1, label) for row in rows.tolist()])
        moments[:, rows] += shares[rows] * values ** np.arange(3)[:, None]
    return _spread(*moments)
