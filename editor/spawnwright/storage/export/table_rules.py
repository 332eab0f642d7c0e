"""The rules behind the export's tables. A tag filter changes what a depth roll, best-of, nested table or fallback
gives, and there are too many filters to export them all, so a runtime works those picks out from these."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import TypeVar

from spawnwright.engine.dungeon.tables.best_of import stat_by_floor
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.depth import floors_asked
from spawnwright.engine.dungeon.tables.depth_roll import Rolls
from spawnwright.engine.dungeon.tables.query import room_bonus
from spawnwright.engine.dungeon.tables.table import span_of, table_of
from spawnwright.engine.dungeon.variants import entries_within, floors_picked_from
from spawnwright.engine.dungeon.wheels import slot_of
from spawnwright.engine.formula import Evaluable
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_links import all_linked
from spawnwright.engine.roster.stats import formulas, in_mode
from spawnwright.engine.roster.tiers import Span, tier_for_floor
from spawnwright.model import limits
from spawnwright.model.dungeon.tables import NamedTable
from spawnwright.model.project import Project
from spawnwright.storage.export import shape
from spawnwright.storage.export.caps import add_caps

Value = TypeVar("Value")


def _by_floor(values: list[Value]) -> list[Value]:
    """The last value stands for all deeper floors, so its repeats are cut."""
    end = len(values)
    while end > 1 and values[end - 1] == values[end - 2]:
        end -= 1
    return values[:end]


def _ranges(spans: Iterable[Span]) -> list[shape.WeightRange]:
    return [
        {"min_floor": first, "max_floor": last, "weight": weight, "shape": "flat" if last is None else form}
        for first, last, weight, form in spans
        if weight
    ]


def _tier_floors(project: Project) -> dict[int | None, tuple[int, int | None]]:
    """By tier, the first and last floor that fall back to it."""
    starts = sorted({tier.fallback_from for tier in project.tiers if tier.tier is not None and tier.fallback_from})
    return {
        tier_for_floor(project, first): (first, following - 1 if following else None)
        for first, following in pairwise([*starts, 0])
    }


def _main_entries(project: Project) -> list[shape.RuleEntry]:
    tier_floors = _tier_floors(project)
    entries = []
    for column, (archetype, spans) in enumerate(zip(project.archetypes, roster_of(project).spans, strict=True)):
        entry: shape.RuleEntry = {"outcome": column, "out_of_depth": archetype.out_of_depth, "ranges": _ranges(spans)}
        if weight := archetype.spawn_weight:
            if archetype.tier in tier_floors:
                entry["tier"] = _ranges([Span(*tier_floors[archetype.tier], weight, "flat")])
            unlocked_from = int(roster_of(project).fields["first_floor"][column])
            entry["unlocked"] = _ranges([Span(unlocked_from, None, weight, "flat")])
        if entry["ranges"]:
            entries.append(entry)
    return entries


def _named_entries(project: Project, table: NamedTable) -> list[shape.RuleEntry]:
    numbering = columns_of(project)
    never_come = {pack.id for pack in project.packs if not numbering.can_come(pack)}
    return [
        {"outcome": column, "out_of_depth": entry.out_of_depth, "ranges": _ranges([span_of(entry)])}
        for entry in table.entries
        if entry.weight and entry.pack not in never_come and (column := numbering.of(entry.yields)) is not None
    ]


def _rolls(project: Project) -> dict[str | None, Rolls]:
    """By table, its roll on every floor on which a game or another table picks from it."""
    asked: dict[str | None, int] = {table.id: floors_picked_from(project, table.id) for table in project.tables}
    asked[None] = project.floors

    @cache
    def rolls(table_id: str | None, last: int) -> Rolls:
        return Rolls(table_of(project, table_id).out_of_depth, (), 1, last)

    links = [(table.id, entry.table) for table in project.tables for entry in table.entries if entry.table]
    for _ in range(limits.NESTED_TABLES):
        before = asked.copy()
        for outer, inner in links:
            asked[inner] = max(asked.get(inner, 1), rolls(outer, before[outer]).deepest)
    return {table_id: rolls(table_id, last) for table_id, last in asked.items()}


def _table(project: Project, table_id: str | None, rolls: Rolls, entries: list[shape.RuleEntry]) -> shape.TableRule:
    table = table_of(project, table_id)
    draws = table.best_of.draws if table.best_of.used else ()
    return {
        "id": table_id or "",
        "bag": table.is_bag,
        "rolls": [
            {"chance": chance, "min_deeper": least, "max_deeper": most}
            for chance, least, most in _by_floor(rolls.by_floor)
        ],
        "deepest": table.out_of_depth.deepest,
        "draws": [share / sum(draws) for share in draws],
        "stat": table.best_of.stat,
        "entries": entries,
    }


def _outcomes(project: Project) -> list[shape.Outcome]:
    numbering = columns_of(project)
    roster = roster_of(project)
    rooms = dict.fromkeys(rule.room for rule in project.room_bonuses)
    bonuses = {room: bonus.tolist() for room in rooms if (bonus := room_bonus(project, room)) is not None}
    outcomes = []
    for column in range(numbering.nothing + 1 + len(project.tables)):
        what = numbering.at(column)
        outcome: shape.Outcome = {"kind": what.kind, "id": what.id, "heads": {}, "bonuses": {}, "caps": {}}
        if what.kind == "archetype":
            outcome["heads"] = {what.id: 1}
            outcome["bonuses"] = {room: bonus[column] for room, bonus in bonuses.items() if bonus[column]}
        elif what.kind == "pack" and numbering.can_come(pack := project.packs[column - numbering.first_pack]):
            for member in pack.members:
                outcome["heads"][member.archetype] = outcome["heads"].get(member.archetype, 0) + member.mean
        if any(roster.require(archetype_id).is_capped for archetype_id in outcome["heads"]):
            add_caps(outcome, slot_of(project, what).caps)
        outcomes.append(outcome)
    return outcomes


class _StatSeries:
    """Stats by floor. `last_floors` has those that are needed deeper than `usual`."""

    def __init__(self, project: Project, last_floors: dict[str, int], usual: int) -> None:
        self._project = project
        self._last_floors = last_floors
        self._usual = usual
        self._known: dict[tuple[str, Evaluable, str | None], list[float | None]] = {}
        self._size = 0
        self._scaled = set(project.mode.stats)

    def _in_mode(self, name: str, value: float) -> float:
        scaled = in_mode(self._project, name, value) if name in self._scaled else value
        return int(scaled) if scaled % 1 == 0 else scaled  # whole numbers are written twice as fast

    def _series(self, name: str, stat: Evaluable, depth: str | None) -> list[float | None]:
        if isinstance(stat, float):
            return [self._in_mode(name, stat)]
        if (name, stat, depth) not in self._known:
            values = stat_by_floor(stat, 1, self._last_floors.get(name, self._usual), depth).tolist()
            series = [None if math.isnan(value) else self._in_mode(name, value) for value in values]
            self._known[name, stat, depth] = _by_floor(series)
        return list(self._known[name, stat, depth])

    def of(self, comers: set[str], depth: str | None = None) -> shape.StatsByFloor | None:
        """None once all that were asked for are past the limit."""
        archetypes = (each for each in self._project.archetypes if each.id in comers)
        written = {each.id: all_linked(formulas(self._project, each)) for each in archetypes}
        varying = (name for stats in written.values() for name, stat in stats.items() if not isinstance(stat, float))
        self._size += sum(self._last_floors.get(name, self._usual) for name in varying)
        if self._size > limits.EXPORTED_ODDS:
            return None
        return {
            archetype_id: {name: self._series(name, stat, depth) for name, stat in stats.items()}
            for archetype_id, stats in written.items()
        }


def exported_rules(project: Project) -> shape.TableRules | None:
    """None where the stats of every floor would be past the export's limit."""
    rolls = _rolls(project)
    tables = [_table(project, None, rolls[None], _main_entries(project))]
    tables += [_table(project, each.id, rolls[each.id], _named_entries(project, each)) for each in project.tables]
    outcomes = _outcomes(project)
    comers = {
        table["id"]: {name for entry in table["entries"] for name in outcomes[entry["outcome"]]["heads"]}
        for table in tables
    }
    usual = max(floors_asked(project, table_id) for table_id in rolls)
    deepest = max(len(each.by_floor) for each in rolls.values())
    series = _StatSeries(project, {table["stat"]: deepest for table in tables if table["draws"]}, usual)
    for record, table in zip(project.tables, tables[1:], strict=True):
        if record.depth:
            within = [record.id, *(entry.table for entry in entries_within(project, record.id) if entry.table)]
            table["stats"] = series.of(set[str]().union(*(comers.get(each, ()) for each in within)), record.depth) or {}
    stats = series.of(set[str]().union(*comers.values()))
    return None if stats is None else {"outcomes": outcomes, "tables": tables, "stats": stats}
