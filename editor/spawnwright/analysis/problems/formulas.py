"""Formulas that fail, and values that would spoil a game, where they are really used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.problems.problem import Problem, error, warning
from spawnwright.analysis.problems.siege.night_sizes import schedules
from spawnwright.engine.dungeon.tables.depth import depth_on
from spawnwright.engine.formula import Evaluable, FormulaError, InputError, check_syntax, evaluate
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Mask, roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stat_links import all_linked
from spawnwright.engine.roster.stats import formulas, step_stats
from spawnwright.engine.siege.prepare.stat_blocks import unplayable
from spawnwright.model.nights import Pause, Spawn, amount_field, walk_steps
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text

_ABOVE_ZERO = ("hp", "speed", "princess damage", "hp factor", "count factor")
_NOT_NEGATIVE_AT_NIGHT = ("gold", "size", "bonus")


class Use(NamedTuple):
    """A night or a floor on which a formula is evaluated."""

    kind: str
    number: int
    n: float
    table: str | None = None
    """Given for one whose depth is `n`."""

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" + (f" of {self.table}" if self.table else "")


def on_nights(numbers: Iterable[int]) -> list[Use]:
    return [Use("night", number, number) for number in numbers]


def _objection(name: str, value: float, use: Use) -> str | None:
    if name in _ABOVE_ZERO and value <= 0:
        return "it must be above 0"
    if use.kind != "night":
        return None
    if name in _NOT_NEGATIVE_AT_NIGHT and value < 0:
        return "it must be 0 or more"
    return unplayable(name, value)


def stat_problem(project: Project, place: Place, name: str, stat: Evaluable, uses: Iterable[Use]) -> list[Problem]:
    """The first thing that is wrong with a number or formula, if anything is."""
    where = ""
    found: list[Problem] = []
    try:
        check_syntax(stat)
        for use in uses:
            where = f" on {use}"
            value = evaluate(stat, use.n)
            if not found and (objection := _objection(name, value, use)):
                message = f"Its {name} is {number_text(value)}{where}; {objection}."
                found.append(warning(project, "stat-not-positive", place, message))
    except InputError:
        return found  # it is listed with the stat that fails
    except FormulaError as failure:
        message = f"The formula for {name}, '{stat}', fails{where}: {failure}."
        return [error(project, "formula-fails", place, message)]
    return found


def _on_floors(project: Project, table_id: str | None, appears: Mask) -> list[Use]:
    try:
        floors = (np.flatnonzero(appears.any(axis=1)) + 1).tolist()
        return [Use("floor", floor, depth_on(project, table_id, floor), table_id) for floor in floors]
    except FormulaError:
        return []  # listed with the table


def _archetype_stats(project: Project, by_depth: dict[str | None, Mask], progress: Progress) -> Iterator[Problem]:
    nights: dict[str, list[int]] = {}
    for number, schedule in schedules(project).items():
        for archetype_id in with_descendants(project, schedule.totals):
            nights.setdefault(archetype_id, []).append(number)

    def uses(indices: list[int]) -> list[Use]:
        numbers = {number for index in indices for number in nights.get(project.archetypes[index].id, ())}
        floors = (_on_floors(project, table, appears[:, indices]) for table, appears in by_depth.items())
        return on_nights(sorted(numbers)) + [use for each in floors for use in each]

    # Rosters share most formulas, so each is tried once, and by archetype only if it fails.
    users: dict[tuple[str, Evaluable], list[int]] = {}
    with_default: Counter[str] = Counter()
    for index, archetype in enumerate(project.archetypes):
        for name, stat in all_linked(formulas(project, archetype)).items():
            if not isinstance(stat, float) or _objection(name, stat, Use("night", 1, 1)):
                users.setdefault((name, stat), []).append(index)
                with_default[name] += name not in archetype.stats
    for (name, stat), indices in users.items():
        progress.check()
        shared = stat_problem(project, ("default_stats",), name, stat, uses(indices))
        if len(indices) == with_default[name] and all(name not in project.archetypes[at].stats for at in indices):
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
            if isinstance(step, Spawn) and step.stats:
                archetype = roster_of(project).get(step.spawn)
                usual = step_stats(project, archetype, ())
                for name, stat in step_stats(project, archetype, tuple(step.stats.items())).items():
                    if name in step.stats or stat != usual[name]:
                        yield from stat_problem(project, place, name, stat, uses)


def _rules_by_night(project: Project) -> Iterator[Problem]:
    numbers = range(1, project.night_count + 1)
    yield from stat_problem(project, ("siege",), "princess damage", project.siege.princess_damage, on_nights(numbers))
    yield from stat_problem(project, ("siege",), "active portals", project.siege.active_portals, on_nights(numbers))
    for field in ("bonus", "hp_factor", "count_factor"):
        following = on_nights(number for number in numbers if getattr(project.night(number), field) is None)
        name = field.replace("_", " ")
        yield from stat_problem(project, ("campaign", field), name, getattr(project.campaign, field), following)


def failing_formulas(project: Project, by_depth: dict[str | None, Mask], progress: Progress) -> Iterator[Problem]:
    yield from _archetype_stats(project, by_depth, progress)
    yield from _counts_and_step_stats(project)
    yield from _rules_by_night(project)
