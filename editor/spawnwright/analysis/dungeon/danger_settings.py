"""First settings for danger, from the stats that the roster has and the dungeon as it is."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from spawnwright.analysis.dungeon.danger import first_table, level_with, table_danger
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.dungeon.danger import Danger
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import number_text

_DANGERS = ("threat", "danger")
_ATTACKS = ("attack", "damage", "atk", "dmg", "power", "strength")
_REWARDS = ("xp", "exp", "experience")
_POWERS = {1: "n", 2: "n**2", 3: "n**3"}
_HEAD_STARTS = (0, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)
"""Values of a / b that are tried for a + b * n**power."""
_LEVEL_COSTS = 0.9  # of a floor's xp, so that a typical player gains a level on each
_TO_SPARE = 1.1
_FLOORS_COVERED = 0.75
_STANDS_OUT = 1.3


def _curve(levels: Sequence[int], amounts: Floats, covered: float, slack: float = 1) -> str:
    """The rising formula that is nearest in proportion, and as high as this share of the amounts.

    It goes by medians, so that a boss does not bend it. Amounts of 0 or less are left out.
    It rises further for any amount that is within `slack` times its own.
    """
    n = np.array(levels, float)[amounts > 0]
    amounts = amounts[amounts > 0]

    def error(shape: tuple[int, float]) -> float:
        power, start = shape
        gaps = np.log(amounts / (start + n**power))
        return round(float(abs(gaps - np.median(gaps)).sum()), 9)

    power, start = min(product(_POWERS, _HEAD_STARTS), key=error)
    factors = amounts / (start + n**power)
    factor = factors[factors <= slack * np.quantile(factors, covered, method="lower")].max()
    base, growth = (number_text(float(f"{each:.2g}")) for each in (start * factor, factor))
    return (f"{base} + " if start else "") + f"{growth} * {_POWERS[power]}"


def _with_stats_chosen(project: Project) -> Project:
    names = {name.casefold(): name for name in stat_names(project)}

    def known(usual: Sequence[str]) -> list[str]:
        return [names[name] for name in usual if name in names]

    def all_have(name: str) -> bool:
        return name in project.default_stats or all(each.item or name in each.stats for each in project.archetypes)

    stat = next(iter(known(_DANGERS)), "hp")
    if stat == "hp" and (attack := next(filter(all_have, known(_ATTACKS)), None)):
        stat = "threat"
        project = project.changed(default_stats=project.default_stats | {stat: f"hp * {attack}"})
    return project.changed(danger=Danger(stat=stat, xp_stat=next(iter(known(_REWARDS)), stat)))


def with_fitted_danger(project: Project, progress: Progress) -> Project:
    """The player gains about a level a floor, and can handle an unlucky run's worst room on most floors.

    Where danger is on already, its stats stay. Raises `DesignError` where there is nothing to fit.
    """
    project = project if project.danger else _with_stats_chosen(project)
    assert project.danger is not None
    plain = Danger(stat=project.danger.stat, xp_stat=project.danger.xp_stat)
    found = table_danger(project, first_table(project), plain, progress=progress)
    worst = np.array([floor.unlucky.danger.value for floor in found.floors])
    if not (worst > 0).any():
        raise DesignError(f"No floor has a monster with any {plain.stat} yet, so there is no danger to measure.")
    earned = np.diff([0, *(xp.value for xp in found.xp_after)])
    if (earned > 0).any():
        plain = plain.changed(xp_to_level_up=_curve(range(1, len(earned) + 1), _LEVEL_COSTS * earned, 0.5))
    levels = [level_with(plain, floor.xp.value) for floor in found.floors]
    can_handle = _curve(levels, _TO_SPARE * worst, _FLOORS_COVERED, _STANDS_OUT)
    return project.changed(danger=project.danger.changed(xp_to_level_up=plain.xp_to_level_up, can_handle=can_handle))
