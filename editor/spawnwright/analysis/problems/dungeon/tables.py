"""Problems of named tables, and of the depth roll, best-of and population of any table."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.dungeon.floors import OddsGrid, Query
from spawnwright.engine.dungeon.tables.depth import depth_on, floors_asked
from spawnwright.engine.dungeon.tables.nesting import nesting_of
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.engine.dungeon.tables.table import span_of, table_of
from spawnwright.engine.dungeon.variants import floors_picked_from
from spawnwright.engine.formula import FormulaError, check_syntax
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import span_weights
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.model.dungeon.tables import NamedTable
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import pack_uses, table_uses
from spawnwright.model.text import closest, number_text

_MOST_SUGGESTIONS = 20


def missing_packs_and_tables(project: Project) -> Iterator[Problem]:
    yield from _missing(project, "pack", pack_uses(project), {pack.id for pack in project.packs})
    yield from _missing(project, "table", table_uses(project), {table.id for table in project.tables})


def table_problems(project: Project, progress: Progress) -> Iterator[Problem]:
    for fault in nesting_of(project).faults:
        yield error(project, fault.code, fault.place, fault.message, Fix("Delete the entry", "remove", (fault.place,)))
    # A nested table's fault is met again through each table that holds it.
    failing: dict[Place, Problem] = {}
    for table_id in (None, *(table.id for table in project.tables)):
        progress.check()
        for problem in _failing_formulas(project, table_id):
            failing.setdefault(problem.place, problem)
        yield from _idle_best_of(project, table_id)
    yield from failing.values()
    for index, table in enumerate(project.tables):
        yield from _entry_problems(project, ("tables", index), table)
        yield from _branch_problems(project, ("tables", index), table)
        if table.draw == "bag":
            yield from _bag_problems(project, ("tables", index), table)


def _missing(project: Project, kind: str, uses: Iterator[tuple[str, Place]], known: set[str]) -> Iterator[Problem]:
    missing = [(used, place) for used, place in uses if used not in known]
    for count, (used, place) in enumerate(missing):
        fix = Fix(f"Create '{used}'", "add_table", (used,)) if kind == "table" else None
        if count < _MOST_SUGGESTIONS and (match := closest(used, known, 0.75)):
            fix = Fix(f"Use '{match}'", "redirect", (kind, used, match))
        yield error(project, f"missing-{kind}", place, f"There is no {kind} '{used}'.", fix)


def _failing_formulas(project: Project, table_id: str | None) -> Iterator[Problem]:
    table = table_of(project, table_id)
    if table_id or table.out_of_depth.chance or table.best_of.used:
        last = floors_picked_from(project, table_id) if table_id else project.floors
        for fault in OddsGrid(project, Query(table=table_id), 1, last).faults:
            if fault.code == "formula-fails":
                yield error(project, fault.code, fault.place, fault.message)
    for name in ("chance", "min_deeper", "max_deeper"):  # the roll may be off, or begin below the last floor
        try:
            check_syntax(formula := getattr(table.out_of_depth, name))
        except FormulaError as failure:
            message = f"The formula for {name.replace('_', ' ')}, '{formula}', fails: {failure}."
            yield error(project, "formula-fails", (*table.place, "out_of_depth"), message)
    try:
        for floor in range(1, floors_asked(project, table_id) + 1):
            crowd_on(project, table_id, floor)
    except DesignError as failure:
        code = "formula-fails" if isinstance(failure, FormulaError) else "too-many-encounters"
        yield error(project, code, (*table.place, "population"), str(failure))


def _branch_problems(project: Project, place: Place, table: NamedTable) -> Iterator[Problem]:
    if table.entrance and not project.endless:
        deepest = max(table.entrance.min_floor, table.entrance.max_floor or 1)
        if deepest > project.floors:
            message = f"It can be on floor {deepest}, but the main table ends at floor {project.floors}."
            yield error(project, "entrance-outside", (*place, "entrance"), message)
    try:
        for floor in range(1, floors_asked(project, table.id) + 1) if table.depth else ():
            depth_on(project, table.id, floor)
    except FormulaError as failure:
        yield error(project, "formula-fails", (*place, "depth"), str(failure))


def _idle_best_of(project: Project, table_id: str | None) -> Iterator[Problem]:
    table = table_of(project, table_id)
    if table.best_of.used and table.best_of.stat not in stat_names(project):
        lack = f"No archetype has the stat '{table.best_of.stat}'" if table.best_of.stat else "It names no stat"
        yield warning(project, "best-of-no-stat", (*table.place, "best_of"), f"{lack}, so best-of changes nothing.")


def _entry_problems(project: Project, owner: Place, table: NamedTable) -> Iterator[Problem]:
    bags = {each.id for each in project.tables if each.draw == "bag"}
    for position, entry in enumerate(table.entries):
        place = (*owner, "entries", position)
        if entry.max_floor is not None and entry.min_floor > entry.max_floor:
            message = f"Its min floor, {entry.min_floor}, is above its max floor, {entry.max_floor}."
            swap = Fix("Swap them", "update", (place, {"min_floor": entry.max_floor, "max_floor": entry.min_floor}))
            yield error(project, "min-above-max", place, message, swap)
        if entry.max_floor is None and entry.shape != "flat":
            message = f"A range with no last floor cannot be shaped '{entry.shape}', so it counts as flat."
            flatten = Fix("Make it flat", "update", (place, {"shape": "flat"}))
            yield warning(project, "unlimited-shape", place, message, flatten)
        if entry.table in bags and table.best_of.used and table.draw != "bag":
            message = (
                f"This table uses best-of, so the bag '{entry.table}' acts like an ordinary table: "
                "nothing is taken out of it."
            )
            yield warning(project, "bag-under-best-of", place, message)


def _bag_problems(project: Project, place: Place, table: NamedTable) -> Iterator[Problem]:
    if table.out_of_depth.chance:
        fix = Fix("Turn the roll off", "update", ((*place, "out_of_depth"), {"chance": 0}))
        yield error(project, "bag-with-rule", (*place, "out_of_depth"), "A bag ignores the depth roll.", fix)
    if table.best_of.used:
        fix = Fix("Draw once", "update", ((*place, "best_of"), {"draws": ()}))
        yield error(project, "bag-with-rule", (*place, "best_of"), "A bag ignores best-of.", fix)
    floors = np.arange(1, floors_asked(project, table.id) + 1)
    copies = span_weights([span_of(entry) for entry in table.entries], floors)
    broken = np.abs(copies - copies.round()) > 1e-9
    for position in np.flatnonzero(broken.any(axis=0)).tolist():
        row = int(broken[:, position].argmax())
        weight = number_text(round(float(copies[row, position]), 4))
        message = f"In a bag, a weight must be a whole number of copies, but on floor {row + 1} this one is {weight}."
        yield error(project, "bag-weight-not-whole", (*place, "entries", position), message)
