"""Formulas that fail, and values that would spoil a game, where they are really used."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.problems.problem import Problem, error, warning
from spawnwright.analysis.problems.siege.night_sizes import schedules
from spawnwright.engine.formula import FormulaError, check_syntax, evaluate
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Mask
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import formulas
from spawnwright.engine.siege.prepare.stat_blocks import unplayable
from spawnwright.model.nights import Pause, Spawn, amount_field, walk_steps
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text, stat_text

_ABOVE_ZERO = ("hp", "speed", "princess damage", "hp factor", "count factor")
_NOT_NEGATIVE_AT_NIGHT = ("gold", "size", "bonus")


class Use(NamedTuple):
    """A night or a floor on which a formula is evaluated."""

    kind: str
    n: int


def on_nights(numbers: Iterable[int]) -> list[Use]:
    return [Use("night", number) for number in numbers]


def _objection(name: str, value: float, use: Use) -> str | None:
    if name in _ABOVE_ZERO and value <= 0:
        return "it must be above 0"
    if use.kind != "night":
        return None
    if name in _NOT_NEGATIVE_AT_NIGHT and value < 0:
        return "it must be 0 or more"
    return unplayable(name, value)


def stat_problem(project: Project, place: Place, name: str, stat: float | str, uses: Iterable[Use]) -> list[Problem]:
    """The first thing that is wrong with a number or formula, if anything is."""
    where = ""
    found: list[Problem] = []
    try:
        check_syntax(stat)
        for use in uses:
            where = f" on {use.kind} {use.n}"
            value = evaluate(stat, use.n)
            if not found and (objection := _objection(name, value, use)):
                message = f"Its {name} is {number_text(value)}{where}; {objection}."
                found.append(warning(project, "stat-not-positive", place, message))
    except FormulaError as failure:
        message = f"The formula for {name}, '{stat_text(stat)}', fails{where}: {failure}."
        return [error(project, "formula-fails", place, message)]
    return found


def _archetype_stats(project: Project, appears: Mask, progress: Progress) -> Iterator[Problem]:
    nights: dict[str, list[int]] = {}
    for number, schedule in schedules(project).items():
        for archetype_id in with_descendants(project, schedule.totals):
            nights.setdefault(archetype_id, []).append(number)

    def uses(indices: list[int]) -> list[Use]:
        numbers = {number for index in indices for number in nights.get(project.archetypes[index].id, ())}
        floors = np.flatnonzero(appears[:, indices].any(axis=1)) + 1
        return on_nights(sorted(numbers)) + [Use("floor", floor) for floor in floors.tolist()]

    # Rosters share most formulas, so each is tried once, and by archetype only if it fails.
    users: dict[tuple[str, float | str], list[int]] = {}
    for index, archetype in enumerate(project.archetypes):
        for name, stat in formulas(project, archetype).items():
            if isinstance(stat, str) or _objection(name, stat, Use("night", 1)):
                users.setdefault((name, stat), []).append(index)
    for (name, stat), indices in users.items():
        progress.check()
        shared = stat_problem(project, ("default_stats",), name, stat, uses(indices))
        if all(name not in project.archetypes[index].stats for index in indices):
            yield from shared
        elif shared:
            for index in indices:
                yield from stat_problem(project, ("archetypes", index, "stats"), name, stat, uses([index]))


def _counts_and_step_stats(project: Project) -> Iterator[Problem]:
    joined: dict[Place, list[int]] = {}
    for number in range(1, project.night_count + 1):
        for place, _ in project.night_groups(number):
            joined.setdefault(place, []).append(number)
    for owner, group in project.groups():
        uses = on_nights(joined.get(owner, ()))
        for place, step in walk_steps(group.steps, owner):
            amount = getattr(step, amount_field(step))
            if isinstance(amount, str) and not isinstance(step, Pause):
                yield from stat_problem(project, place, "the count", amount, uses)
            for name, stat in step.stats.items() if isinstance(step, Spawn) else ():
                yield from stat_problem(project, place, name, stat, uses)


def _rules_by_night(project: Project) -> Iterator[Problem]:
    numbers = range(1, project.night_count + 1)
    yield from stat_problem(project, ("siege",), "princess damage", project.siege.princess_damage, on_nights(numbers))
    yield from stat_problem(project, ("siege",), "active portals", project.siege.active_portals, on_nights(numbers))
    for field in ("bonus", "hp_factor", "count_factor"):
        following = on_nights(number for number in numbers if getattr(project.night(number), field) is None)
        name = field.replace("_", " ")
        yield from stat_problem(project, ("campaign", field), name, getattr(project.campaign, field), following)


def failing_formulas(project: Project, appears: Mask, progress: Progress) -> Iterator[Problem]:
    yield from _archetype_stats(project, appears, progress)
    yield from _counts_and_step_stats(project)
    yield from _rules_by_night(project)
