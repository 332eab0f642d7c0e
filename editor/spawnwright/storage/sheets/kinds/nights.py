"""Wave tables: a row for each group, a column for each enemy, or a column for each wave."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import EMPTY_LEVEL
from spawnwright.model.game_parts import level_part, with_part
from spawnwright.model.nights import UNWRITTEN, Group, Night, Spawn, Step
from spawnwright.model.project import Project, view
from spawnwright.model.text import counted, spans_text, stat_text
from spawnwright.storage.order_text import order_text, parse_order
from spawnwright.storage.sheets.cells.columns import Cells, given
from spawnwright.storage.sheets.cells.fields import BLANK, fields_of, json_cell, json_value, read_cell
from spawnwright.storage.sheets.cells.headers import ARCHETYPE
from spawnwright.storage.sheets.cells.notations import is_placeholder
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row, cell_text
from spawnwright.storage.sheets.kinds import wave_columns, wave_tree
from spawnwright.storage.sheets.kinds.lists import adding_text, counted_names
from spawnwright.storage.sheets.kinds.wave_columns import (
    FIELDS,
    GROUP,
    NIGHT,
    SPAWN_RATE,
    STATS,
    enemy_in,
    night_label,
)
from spawnwright.storage.sheets.kinds.wave_questions import ask_what_is_unclear
from spawnwright.storage.sheets.plan import ColumnUse, ImportPlan, Options, Question, column_answers
from spawnwright.storage.sheets.reading.layout import filled
from spawnwright.storage.sheets.rows.grid import Grid, header_key, read_range
from spawnwright.storage.sheets.rows.names import NamedArchetypes, Stats, id_among
from spawnwright.storage.sheets.rows.records import RecordDraft, RowReader
from spawnwright.storage.sheets.rows.tree_grid import TreeGrid
from spawnwright.storage.sheets.rows.units import SPEEDS, settle_units, time_between

_TIMES = {"delay": 8, "pause": 100, "start": 500}
_COUNT = next(field for field in fields_of(Spawn) if field.name == "count")


def read_order(cast: NamedArchetypes, text: str) -> Any:
    """The steps in a cell: an order as it is pasted, or JSON."""
    if text.startswith("[{"):
        return json_value(text)
    # Looking names up takes as long as the roster, so an order of plain ids is read against those alone.
    named = tuple(archetype for archetype in cast.project.archetypes if archetype.id in text)
    with contextlib.suppress(MalformedError):
        steps = parse_order(cast.project.model_copy(update={"archetypes": named}), text).steps
        if order_text(steps) == text:
            return steps
    try:
        order = parse_order(cast.project, text)
    except MalformedError:
        names = counted_names(text)
        if cast.exact or not all(count.isdecimal() and re.fullmatch(r"[^\W\d][\w' -]*", name) for name, count in names):
            if not cast.exact and re.search(r"\d[:/@]\d", text):
                raise MalformedError(
                    f"'{text[:40]}' has several numbers for one enemy; "
                    "write it like 6 moth, 2 ogre, or give each group a row, with a column for each number"
                ) from None
            raise
        return [{"spawn": cast.id_for(name), "count": int(count)} for name, count in names]
    if order.open_ended or order.left_out:
        raise MalformedError("write the order alone, with no heading, and a repeat like 3x (2 normals → 1 tank)")
    return order.steps


def order_cell(cast: NamedArchetypes, steps: tuple[Step, ...]) -> str:
    text = order_text(steps)
    with contextlib.suppress(MalformedError):
        if not steps or (not is_placeholder(text) and read_order(cast, text) == steps):
            return text
    return json_cell([step.to_data() for step in steps])


def night_rows(project: Project) -> list[Cells]:
    cast = NamedArchetypes(project, exact=True)
    rows = []
    for number, night in enumerate(project.nights, 1):
        own = NIGHT.cells(night)
        for group in night.groups:
            cells = {"order": order_cell(cast, group.steps)} | GROUP.cells(group)
            if all(cell == "" for cell in cells.values()):
                cells[GROUP.other_keys] = "{}"
            rows.append({"night": float(number)} | own | cells)
            own = {}
        if not night.groups:
            rows.append({"night": float(number)} | own)
    return rows


class _Waves:
    """Reads the nights of one sheet."""

    def __init__(self, grid: Grid, cast: NamedArchetypes) -> None:
        self._grid = grid
        self._cast = cast
        self._night = RowReader(NIGHT, grid)
        self._group = RowReader(GROUP, grid)
        self._stats = RowReader(ARCHETYPE, grid, skipping=FIELDS)
        self._enemies = grid.columns("archetype")
        self._counts = grid.columns("count")
        self._order = grid.column("order")
        self._by_enemy = grid.columns("enemy_count")
        self._from_zero = any(
            cell_text(cell) == "0" for column in grid.columns("portal") for cell in grid.written(column)
        )
        self._uncounted: dict[str, None] = {}
        self.levels: dict[str, dict[int, RecordDraft]] = {}
        """The nights by number, under each level's name. That is empty where the sheet names no levels."""
        if not self._enemies and not self._by_enemy and "archetype" not in grid.absent:
            grid.require("order" if self._order is not None else "archetype", "the enemies")
        if self._counts and len(self._counts) != max(len(self._enemies), "archetype" in grid.absent):
            raise MalformedError("Each column of counts needs a column of enemies to go with it; ignore the others.")
        if grid.columns("night_count"):
            self._read_across()
        else:
            self._read_down()

    def remarks(self) -> list[str]:
        uncounted = [f"Where {name} has no count, one enemy spawns." for name in self._uncounted]
        from_zero = ["The portals count from 0, so 0 is portal 1."] if self._from_zero else []
        return [*self._night.remarks(), *self._group.remarks(), *from_zero, *uncounted]

    def _rows_by_wave(self) -> dict[tuple[str, range], list[Row]]:
        """A blank wave or level is the one above."""
        grid = self._grid
        column = None if "night" in grid.absent else grid.require("night", "the waves' numbers")
        is_tree = isinstance(grid, TreeGrid)
        has_names = is_tree and not all(
            night_label(text) for row in grid.sheet.rows if (text := grid.text(row, column))
        )
        places: defaultdict[str, dict[str, int]] = defaultdict(dict)
        rows: defaultdict[tuple[str, range], list[Row]] = defaultdict(list)
        level = ""
        numbers: range | None = None
        for row in grid.sheet.rows:
            label = "1" if column is None else grid.text(row, column)
            level = " ".join(filter(None, (grid.text(row, each) for each in grid.columns("level")))) or level
            if is_tree and not label:  # a level without waves
                continue
            if has_names:  # waves under keys such as intro are numbered as they come
                label = str(places[level].setdefault(label, len(places[level]) + 1))
            if label and filled(row.cells) == 1 and night_label(label) is None:
                grid.skip(row, "is a title")
                continue
            with grid.at(row, column):
                numbers = _night_numbers(label) if label else numbers
                if numbers is None:
                    raise MalformedError("the first wave has no number")
            rows[level, numbers].append(row)
        return rows

    def _read_down(self) -> None:
        for (level, numbers), rows in self._rows_by_wave().items():
            nights = [self.levels.setdefault(level, {}).setdefault(number, RecordDraft(rows[0])) for number in numbers]
            groups: list[Group] = []
            for index, row in enumerate(rows):
                values = self._night.values(row)
                for night in nights:
                    night.take(values, self._grid, row)
                groups += self._groups(row, self._steps(row, self._share(row, index, len(rows))))
            is_listed = isinstance(self._grid, TreeGrid) and bool(self._enemies) and not self._counts
            for night in nights:
                night.held += _joined(groups) if is_listed else groups

    def _share(self, row: Row, index: int, rows: int) -> int:
        """How many enemies a row without a count stands for."""
        total = self._grid.amount(row, "wave_count")
        return 1 if total is None else int(total) // rows + (index < int(total) % rows)

    def _read_across(self) -> None:
        grid = self._grid
        enemy = grid.require("archetype", "the enemies")
        for row in grid.sheet.rows:
            for column in grid.columns("night_count"):
                steps = self._spawns(row, grid.text(row, enemy), column)
                groups = self._groups(row, steps) if steps else []
                with grid.at(row, column):
                    numbers = _night_numbers(grid.sheet.headers[column])
                for number in numbers:
                    self.levels.setdefault("", {}).setdefault(number, RecordDraft(row)).held += groups

    def _steps(self, row: Row, share: int) -> list[Any]:
        grid = self._grid
        steps: list[Any] = []
        with grid.at(row, self._order) as cell:
            if not is_placeholder(cell):
                steps += read_order(self._cast, grid.text(row, self._order))
        for index, column in enumerate(self._enemies):
            name = "" if is_placeholder(row.cells[grid.source(row, column)]) else grid.text(row, column)
            steps += self._spawns(row, name, self._counts[index] if self._counts else None, share)
        if not self._enemies and "archetype" in grid.absent:
            steps += self._spawns(row, "enemy", grid.column("count"), share)
        for column in self._by_enemy:
            steps += self._spawns(row, enemy_in(grid.name(column)), column)
        return steps

    def _spawns(self, row: Row, name: str, count_column: int | None, share: int = 1) -> list[Spawn]:
        grid = self._grid
        stats: Stats = {}
        for field, stat in STATS.items():
            if (column := grid.column(field)) is not None:
                value = self._stats.value(field, row, column)
                stats |= {} if value is BLANK else {stat: value}
        with grid.at(row, count_column) as cell:
            count = share * bool(name) if count_column is None else read_cell(_COUNT, cell, grid.numbers)
            if count is BLANK and name and count_column in self._counts:
                if cell != "" or not isinstance(grid, TreeGrid):
                    raise MalformedError(f"there is no count for {name}")
                count = 1  # a game leaves it out for a boss
                self._uncounted[name] = None
            if count is BLANK or count == 0:
                return []
            if isinstance(count, float):
                raise MalformedError(f"a count is a whole number, not {count}")
            if not name:
                raise MalformedError("this count has no enemy beside it")
            spawn = Spawn.from_data({"spawn": self._cast.id_for(name), "count": count})
            own = self._cast.beyond_its_own(spawn.spawn, stats)
            return [spawn.changed(stats=own) if own else spawn]

    def _groups(self, row: Row, steps: list[Any]) -> list[Group]:
        values = given(self._group.values(row))
        if steps and (rate := self._grid.amount(row, SPAWN_RATE)) is not None:
            values["delay"] = time_between(self._grid, row, rate, SPAWN_RATE, "delay")
        if self._from_zero and isinstance(values.get("portal"), int):
            values["portal"] += 1
        if not steps and not (values and self._order is not None):
            if values or (self._counts and any(row.cells[column] != "" for column in self._enemies)):
                self._grid.skip(row, "spawns nothing")
            return []
        with self._grid.at(row):
            return [Group.from_data(GROUP.data(values) | ({"steps": steps} if steps else {}))]


def _joined(groups: list[Group]) -> list[Group]:
    """A list of names is one group, in which orc, orc, imp is 2 orcs and an imp."""
    runs: list[tuple[Group, list[Any]]] = []
    for group in groups:
        timing = group.changed(steps=())
        if not runs or timing != runs[-1][0] or timing.pause or timing.start is not None:
            runs.append((timing, []))
        steps = runs[-1][1]
        for step in group.steps:
            is_more = isinstance(step, Spawn) and step.count == 1 and steps and steps[-1].changed(count=1) == step
            steps.append(step.changed(count=steps.pop().count + 1) if is_more else step)
    return [timing.changed(steps=steps) for timing, steps in runs]


def _night_numbers(label: str) -> range:
    span = read_range(night_label(label) or label, "a wave's number")
    if span.last is None:
        raise MalformedError(f"'{label}' has no last wave; a rule of the campaign can go on without end")
    if span.first < 0 or span.last > limits.NIGHTS:
        raise MalformedError(f"{label} is past the limit of {limits.NIGHTS:,} nights")
    return range(span.first, span.last + 1)


def _groups_text(groups: Any) -> str:
    texts = []
    for data in groups:
        named = [name for name in ("delay", "pause", "start", "portal") if data.get(name) is not None]
        timing = ", ".join(f"{name} {stat_text(data[name])}" for name in named)
        texts.append(order_text(Group.from_data(data).steps) + (f" ({timing})" if timing else ""))
    return "; ".join(texts)


def wave_grid(project: Project, raw: RawSheet, options: Options) -> Grid:
    if raw.outline:
        return wave_tree.tree_grid(project, raw.outline(), options)
    return wave_columns.table_grid(project, raw, options)


def columns(project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    return wave_grid(project, raw, options).uses()


def likelihood(project: Project, raw: RawSheet) -> float:
    return max(wave_columns.likelihood(project, raw), wave_tree.likelihood(raw.outline()) if raw.outline else 0)


def plan(project: Project, raw: RawSheet, options: Options, *, whole: bool = False) -> ImportPlan:
    """Replace the groups of the nights that the sheet names. The `whole` list has no others."""
    grid = wave_grid(project, raw, options)
    remarks = []
    if not whole:
        grid.require_rows()
        ask_what_is_unclear(project, grid, options)
        remarks += settle_units(grid, options, _TIMES, SPEEDS)
    cast = NamedArchetypes(project, exact=whole)
    waves = _Waves(grid, cast)
    if not whole and not any(night.held for nights in waves.levels.values() for night in nights.values()):
        raise MalformedError("No wave has an enemy. Say which columns hold the enemies and their counts.")
    remarks[:0] = [*cast.remarks("as night-only archetypes"), *waves.remarks()]
    if isinstance(grid, TreeGrid) and not grid.columns("delay") and not grid.columns(SPAWN_RATE):
        remarks.append("No time between spawns was found, so it is 1 second.")
    for column in grid.columns("pause"):
        if column not in grid.chosen and grid.name(column).strip().casefold() == "delay":
            remarks.append(
                f"The numbers of {grid.sheet.column_title(column)} are read as a pause after the group before. "
                "If they count from the start of the wave, read that column as 'Start at'."
            )
    if grid.columns("level"):
        planned = _into_levels(cast.with_added(), grid, waves.levels)
    else:
        planned = _into_level(cast.with_added(), grid, waves.levels.get("", {}), whole=whole)
    return replace(
        planned,
        added=list(cast.added),
        remarks=remarks + planned.remarks,
        columns=grid.uses(),
        skipped=grid.skipped,
        questions=list(_gold_questions(grid, options)),
    )


def _into_level(project: Project, grid: Grid, named: dict[int, RecordDraft], *, whole: bool = False) -> ImportPlan:
    remarks = []
    if 0 in named:
        named = {number + 1: night for number, night in named.items()}
        remarks.append("The waves count from 0, so wave 0 is night 1.")
    kept = () if whole else project.nights
    nights = [*kept, *[UNWRITTEN] * (max(named, default=0) - len(kept))]
    for number, holder in named.items():
        old = project.night(number)
        data = NIGHT.data(holder.values, None if whole else old)
        with grid.at(holder.row):
            night = Night.from_data(data | {"groups": holder.held})
        nights[number - 1] = old if night == old else night
    changes = []
    for index in range(max(len(nights), len(project.nights))):
        before, after = (each[index] if index < len(each) else UNWRITTEN for each in (project.nights, nights))
        changes += NIGHT.changes(f"night {index + 1}", before, after, groups=_groups_text)
    planned = project.changed(nights=tuple(nights))
    if not whole:
        remarks += _remarks(project, planned, sorted(named), has_factors=grid.column("hp_factor") is not None)
    replaced = sum(number <= project.night_count for number in named)
    summary = adding_text(len(named) - replaced, "replaces", replaced, "night")
    return ImportPlan(planned, [], changes, remarks, summary=summary)


def _into_levels(project: Project, grid: Grid, named: dict[str, dict[int, RecordDraft]]) -> ImportPlan:
    """A level is found by its id or its name, or else added."""
    if len(named) > limits.LEVELS:
        raise MalformedError(f"It has {len(named):,} levels, which is past the limit of {limits.LEVELS}.")
    game = project.game
    levels = {level.id: level for level in game.levels}
    # A game's one level, while it has no nights, is the first of them.
    spare = levels.pop(game.levels[0].id) if len(levels) == 1 and not project.night_count else None
    numbers = [number for nights in named.values() for number in nights]
    count_through = len(set(numbers)) == len(numbers) and len(named) > 1
    changes = []
    remarks = []
    ids = []
    for label, nights in named.items():
        name = f"Level {label}" if label.replace(" ", "").isdecimal() else label
        level_id = label if label in levels else id_among(levels, name[:70] or "level")
        if level_id not in levels:
            levels[level_id] = (spare or EMPTY_LEVEL).changed(id=level_id, name="" if name == level_id else name)
            spare = None
        before = min(nights) - 1 if count_through else 0
        part = _into_level(level_part(levels[level_id]), grid, {n - before: night for n, night in nights.items()})
        levels[level_id] = with_part(levels[level_id], part.project)
        changes += [replace(change, id=f"{level_id}, {change.id}") for change in part.changes]
        remarks += [f"{levels[level_id].label}: {remark}" for remark in part.remarks]
        ids.append(level_id)
    added = [level_id for level_id in ids if all(level_id != level.id for level in game.levels)]
    remarks += [f"Added these levels: {', '.join(added)}."] if added else []
    game = game.changed(levels=tuple(levels.values()))
    planned = project if game is project.game else view(game, ids[0], project.mode.id)
    summary = f"Fills {counted(len(numbers), 'night')} of {counted(len(ids), 'level')}"
    return ImportPlan(planned, [], changes, remarks, summary=summary, names_levels=True)


def _gold_questions(grid: Grid, options: Options) -> Iterator[Question]:
    meanings = {"An enemy drops it": "stats.gold", "The night pays it": "bonus", "Leave it out": ""}
    for column, use in enumerate(grid.uses()):
        if not use.fields and header_key(grid.name(column)) == "gold" and not use.node and column not in grid.chosen:
            text = f"The gold in {use.title} may be what an enemy drops or what the night pays, so it is left out."
            answers = column_answers(options, use.header, meanings)
            yield Question(text, answers, "Read it as one of them, or rename the column to Bounty or Bonus.")


def _remarks(old: Project, new: Project, named: list[int], *, has_factors: bool) -> list[str]:
    scaled = [] if has_factors else [number for number in named if new.night(number).hp_factor not in (None, 1)]
    joined = [number for number in named if len(new.night_groups(number)) > len(new.night(number).groups)]
    nights = {
        "Nights that keep their own groups": [n for n in range(1, len(old.nights) + 1) if n not in named],
        "Nights with no enemies": [n for n in range(1, new.night_count + 1) if not new.night_groups(n)],
        "Nights that the campaign's rules still add enemies to": joined,
        "Nights whose enemies keep an earlier hp factor": scaled,
    }
    return [f"{what}: {spans_text(numbers)}." for what, numbers in nights.items() if numbers]
