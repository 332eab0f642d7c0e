"""Formulas that fail, or give a useless hp or speed, where they are really used."""

from collections.abc import Iterable, Iterator

import numpy as np

from spawnwright.analysis.problems.nights import schedules
from spawnwright.analysis.problems.problem import Problem, error, warning
from spawnwright.engine.formula import FormulaError, check_syntax, evaluate
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster import Mask
from spawnwright.engine.stats import formulas
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text, stat_text

_MUST_BE_POSITIVE = ("hp", "speed", "turret damage")


def _trouble(name: str, stat: float | str, uses: Iterable[tuple[str, int]]) -> tuple[bool, str] | None:
    """Whether the first thing wrong with a stat is an error, and what it is."""
    where, low = "", None
    try:
        check_syntax(stat)
        for kind, n in uses:
            where = f" on {kind} {n}"
            value = evaluate(stat, n)
            if value <= 0 and name in _MUST_BE_POSITIVE and low is None:
                low = False, f"Its {name} is {number_text(value)}{where}; it must be above 0."
    except FormulaError as failure:
        return True, f"The formula for {name}, '{stat_text(stat)}', fails{where}: {failure}."
    return low


def _report(project: Project, place: Place, trouble: tuple[bool, str] | None) -> Iterator[Problem]:
    if trouble and trouble[0]:
        yield error(project, "formula-fails", place, trouble[1])
    elif trouble:
        yield warning(project, "stat-not-positive", place, trouble[1])


def failing_formulas(project: Project, appears: Mask, progress: Progress) -> Iterator[Problem]:
    nights: dict[str, list[int]] = {}
    for number, schedule in schedules(project).items():
        for archetype_id in schedule.totals:
            nights.setdefault(archetype_id, []).append(number)

    def uses(indices: list[int]) -> list[tuple[str, int]]:
        numbers = {number for index in indices for number in nights.get(project.archetypes[index].id, ())}
        floors = np.flatnonzero(appears[:, indices].any(axis=1)) + 1
        return [("night", number) for number in sorted(numbers)] + [("floor", floor) for floor in floors.tolist()]

    # Rosters share most formulas, so each is tried once, and by archetype only if it fails.
    users: dict[tuple[str, float | str], list[int]] = {}
    for index, archetype in enumerate(project.archetypes):
        for name, stat in formulas(project, archetype).items():
            if isinstance(stat, str) or stat <= 0:
                users.setdefault((name, stat), []).append(index)
    for (name, stat), indices in users.items():
        progress.check()
        if stat == project.default_stats.get(name) and all(name not in project.archetypes[i].stats for i in indices):
            yield from _report(project, ("default_stats",), _trouble(name, stat, uses(indices)))
        elif _trouble(name, stat, uses(indices)):
            for index in indices:
                yield from _report(project, ("archetypes", index, "stats"), _trouble(name, stat, uses([index])))

    every_night = [("night", number) for number in range(1, len(project.nights) + 1)]
    for name, stat in (
        ("turret damage", project.siege.turret_damage),
        ("active portals", project.siege.active_portals),
    ):
        yield from _report(project, ("siege",), _trouble(name, stat, every_night))
