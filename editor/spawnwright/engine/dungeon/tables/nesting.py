"""Tables within tables: which can be followed to the end, and why the others cannot."""

from collections import deque
from dataclasses import dataclass

from spawnwright.engine.dungeon.tables.faults import Fault
from spawnwright.engine.roster.arrays import remembered
from spawnwright.model import limits
from spawnwright.model.project import Project

Links = dict[str, dict[str, int]]
"""By table, each table that it names, with the index of the first entry to do so."""


@dataclass(frozen=True)
class Nesting:
    nestable: set[str]
    """The tables that an entry can pick from."""
    faults: list[Fault]


def _cycle_from(links: Links, start: str) -> list[str]:
    """The shortest way from a table back to itself; empty if there is none."""
    ways = {start: [start]}
    queue = deque([start])
    while queue:
        table = queue.popleft()
        if start in links[table]:
            return [*ways[table], start]
        for inner in links[table]:
            if inner not in ways:
                ways[inner] = [*ways[table], inner]
                queue.append(inner)
    return []


def _nesting(project: Project) -> Nesting:
    links: Links = {table.id: {} for table in project.tables}
    for table in project.tables:
        for position, entry in enumerate(table.entries):
            if entry.table and entry.table in links:
                links[table.id].setdefault(entry.table, position)

    def holding_only(known: set[str]) -> set[str]:
        return {table for table, inner in links.items() if inner.keys() <= known}

    nestable: set[str] = set()
    for _ in range(limits.NESTED_TABLES - 1):
        nestable = holding_only(nestable)
    sound = holding_only(nestable)

    faults = []
    reported: set[str] = set()
    for index, table in enumerate(project.tables):
        if table.id in sound or table.id in reported:
            continue
        inner = links[table.id]
        if cycle := _cycle_from(links, table.id):
            reported.update(cycle)
            message = f"The tables form a cycle: {' → '.join(cycle)}."
            faults.append(Fault("table-cycle", ("tables", index, "entries", inner[cycle[1]]), message))
        elif full := next((each for each in inner if each in sound and each not in nestable), None):
            message = f"With '{full}', tables are nested past the limit of {limits.NESTED_TABLES}."
            faults.append(Fault("tables-too-deep", ("tables", index, "entries", inner[full]), message))
    return Nesting(nestable, faults)


def nesting_of(project: Project) -> Nesting:
    return remembered(project, _nesting)
