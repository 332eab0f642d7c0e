"""Guarantees that cannot be kept, or may not be."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.problems.problem import Fix, Problem, error, warning
from spawnwright.engine.dungeon.floors import OddsGrid, Query, odds_grid
from spawnwright.engine.dungeon.guarantees import Owed, floors_standing_for, guaranteed_appearances, guarantees_of
from spawnwright.engine.dungeon.tables.columns import most_heads
from spawnwright.engine.dungeon.tables.depth import last_floor
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import numbered

_FORBIDDEN = "guarantee-over-cap"
_MAY_FAIL = "guarantee-may-fail"


class _Claim(NamedTuple):
    """The heads of one archetype that one encounter of a guarantee brings."""

    owed: Owed
    floors: range
    least: int
    most: int

    @property
    def floors_in_a_run(self) -> int:
        return 1 if self.owed.once else len(self.floors)


def _floors_of(project: Project, table_id: str | None, owed: Owed) -> range:
    """A range without an end is judged as far as the table's last floor."""
    last = last_floor(project, table_id)
    if project.endless:
        return range(owed.first, (owed.last or max(owed.first, last)) + 1)
    return range(owed.first, min(owed.last or last, last) + 1)


def _claims(project: Project, owed: Owed, floors: range) -> Iterator[tuple[str, _Claim]]:
    if owed.yields.kind == "archetype":
        yield owed.yields.id, _Claim(owed, floors, 1, 1)
        return
    pack = next(pack for pack in project.packs if pack.id == owed.yields.id)
    least: Counter[str] = Counter()
    for member in pack.members:
        least[member.archetype] += member.count
    for archetype_id, most in most_heads(pack).items():
        yield archetype_id, _Claim(owed, floors, least[archetype_id], most)


class _Need(NamedTuple):
    """The cap that some guarantees need, if their packs roll low and if they roll high."""

    least: int
    most: int


def _need(claims: list[_Claim], *, in_a_run: bool = False) -> _Need:
    times = [claim.owed.encounters * (claim.floors_in_a_run if in_a_run else 1) for claim in claims]
    least = sum(claim.least * each for claim, each in zip(claims, times, strict=True))
    most = sum(claim.most * each for claim, each in zip(claims, times, strict=True))
    # The last pack to come is judged by its largest count.
    return _Need(least + min((claim.most - claim.least for claim in claims), default=0), most)


def _over_caps(project: Project, archetype: Archetype, claims: list[_Claim]) -> Iterator[Problem]:
    def judged(need: _Need, where: str, unit: str, place: Place) -> Iterator[Problem]:
        cap = getattr(archetype, f"max_per_{unit}") or math.inf
        cause = f"of '{archetype.id}' {where}, but its max per {unit} is {cap:,}."
        if need.least > cap:
            yield error(project, _FORBIDDEN, place, f"The guarantees bring at least {need.least:,} {cause}")
        elif need.most > cap:
            yield warning(project, _MAY_FAIL, place, f"The guarantees may bring up to {need.most:,} {cause}")

    yield from judged(_need(claims, in_a_run=True), "in a run", "run", claims[-1].owed.place)
    for floor in sorted({claim.floors[0] for claim in claims}):
        here = [claim for claim in claims if floor in claim.floors]
        # One that may fall on another floor is sure to meet only its own encounters.
        sure = [claim for claim in here if claim.floors_in_a_run == len(claim.floors)]
        least = max(_need(each).least for each in (sure, *([claim] for claim in here)))
        yield from judged(_Need(least, _need(here).most), f"on floor {floor}", "floor", here[-1].owed.place)


def _used_up(project: Project, table_id: str | None, archetype: Archetype, claim: _Claim) -> Iterator[Problem]:
    """Whether it can come before its last guaranteed floor, by a pick or in another table."""
    if not archetype.max_per_run:
        return
    index = roster_of(project).index[archetype.id]
    for other in (None, *(table.id for table in project.tables)):
        room = archetype.spawn_conditions.required_room_tag
        rolled = odds_grid(project, Query(room, table=other)).heads[:, index]
        if other == table_id:
            comes = rolled[: claim.floors[-1] - 1].any()
        else:
            comes = rolled.any() or guaranteed_appearances(project, other)[:, index].any()
        if comes:
            source = f"the table '{other}'" if other else "the main table"
            message = (
                f"'{archetype.id}' can also come from {source}. "
                "It may reach its max per run before this guarantee's floor."
            )
            unlist = Fix(
                "Set its weight to 0", "update", (("archetypes", index), {"spawn_weight": 0, "more_ranges": ()})
            )
            is_listed = other is None and roster_of(project).weights(1, project.floors)[:, index].any()
            yield warning(project, _MAY_FAIL, claim.owed.place, message, unlist if is_listed else None)
            return


def _from_a_table(project: Project, table_id: str | None, owed: Owed, floors: range) -> Iterator[Problem]:
    standing = floors_standing_for(project, owed, last_floor(project, table_id))
    grid = OddsGrid(project, Query(table=owed.yields.id), standing[0], standing[-1])
    if grid.faults:
        return  # a problem of its own
    if empty := [floor for floor, heads in zip(standing, grid.heads, strict=True) if not heads.any()]:
        message = f"The table '{owed.yields.id}' yields nothing on {numbered('floor', empty)}."
        yield warning(project, _MAY_FAIL, owed.place, message)
    comers = [project.archetypes[index] for index in np.flatnonzero(grid.heads.any(axis=0)).tolist()]
    in_a_run = owed.encounters * (1 if owed.once else len(floors) - len(empty))
    for unit, due in (("run", in_a_run), ("floor", owed.encounters)):
        caps = [getattr(each, f"max_per_{unit}") for each in comers]
        if caps and all(caps) and due > sum(caps):
            message = (
                f"It needs {due:,} picks of '{owed.yields.id}' in a {unit}, but the caps of that table's archetypes "
                f"allow only {sum(caps):,}."
            )
            yield error(project, _FORBIDDEN, owed.place, message)
            return


def _of_one_table(project: Project, table_id: str | None) -> Iterator[Problem]:
    claims: dict[str, list[_Claim]] = {}
    for owed in guarantees_of(project, table_id).owed:
        floors = _floors_of(project, table_id, owed)
        if not floors:
            message = f"It starts on floor {owed.first}, but the table ends at floor {last_floor(project, table_id)}."
            yield warning(project, "never-appears", owed.place, message)
        elif owed.yields.kind == "table":
            yield from _from_a_table(project, table_id, owed, floors)
        else:
            for archetype_id, claim in _claims(project, owed, floors):
                claims.setdefault(archetype_id, []).append(claim)
    for archetype_id, made in claims.items():
        archetype = roster_of(project).require(archetype_id)
        last = max(made, key=lambda claim: claim.floors[-1])
        if archetype.is_capped:
            found = [*_over_caps(project, archetype, made)] or [*_used_up(project, table_id, archetype, last)]
            yield from sorted(found, key=lambda problem: problem.severity != "error")[:1]


def guarantee_problems(project: Project) -> Iterator[Problem]:
    for table_id in (None, *(table.id for table in project.tables if table.population.guaranteed)):
        yield from _of_one_table(project, table_id)
