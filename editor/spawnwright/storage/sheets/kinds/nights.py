"""Wave tables: a row for each group, a column for each enemy, or a column for each wave."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import UNWRITTEN, Group, Night, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.record import Record
from spawnwright.model.text import spans_text, stat_text
from spawnwright.storage.order_text import order_text, parse_order
from spawnwright.storage.sheets.cells.columns import Cells, given
from spawnwright.storage.sheets.cells.fields import BLANK, fields_of, json_cell, json_value, read_cell
from spawnwright.storage.sheets.cells.headers import ARCHETYPE
from spawnwright.storage.sheets.cells.notations import is_placeholder
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row
from spawnwright.storage.sheets.kinds.lists import adding_text, counted_names
from spawnwright.storage.sheets.kinds.wave_columns import (
    GROUP,
    NIGHT,
    STATS,
    night_label,
    refuse_doubtful_enemies,
    wave_grid,
)
from spawnwright.storage.sheets.plan import ImportPlan, Options, Question, column_answers
from spawnwright.storage.sheets.reading.layout import filled
from spawnwright.storage.sheets.rows.grid import Grid, header_key, read_range
from spawnwright.storage.sheets.rows.names import NamedArchetypes, Stats
from spawnwright.storage.sheets.rows.records import RecordDraft, RowReader

_LEVEL = re.compile(r"(level|stage|map|world|chapter|mission|difficulty|mode)(id|no|name|index|number)?")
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
        self._enemies = grid.columns("archetype")
        self._counts = grid.columns("count")
        self._order = grid.column("order")
        self._by_enemy = grid.columns("enemy_count")
        self._levels = [
            column
            for column, header in enumerate(grid.sheet.headers)
            if _LEVEL.fullmatch(header_key(header)) and not grid.mapping[column] and column not in grid.chosen
        ]
        self.nights: dict[int, RecordDraft] = {}
        if not self._enemies and not self._by_enemy:
            grid.require("order" if self._order is not None else "archetype", "the enemies")
        if self._counts and len(self._counts) != len(self._enemies):
            raise MalformedError("Each column of counts needs a column of enemies to go with it; ignore the others.")
        if grid.columns("night_count"):
            self._read_across()
        else:
            self._read_down()

    def remarks(self) -> list[str]:
        return [*self._night.remarks(), *self._group.remarks()]

    def _read_down(self) -> None:
        grid = self._grid
        column = grid.require("night", "the waves' numbers")
        numbers: range | None = None
        for row in grid.sheet.rows:
            label = grid.text(row, column)
            if label and filled(row.cells) == 1 and night_label(label) is None:
                grid.skip(row, "is a title")
                continue
            with grid.at(row, column):
                numbers = _night_numbers(label) if label else numbers
                if numbers is None:
                    raise MalformedError("the first wave has no number")
            values = self._night.values(row)
            groups = self._groups(row, self._steps(row))
            for number in numbers:
                night = self.nights.setdefault(number, RecordDraft(row))
                self._require_one_level(number, night.row, row)
                night.take(values, grid, row)
                night.held += groups

    def _require_one_level(self, number: int, first: Row, row: Row) -> None:
        """Where each level counts its waves from 1, their enemies must not be heaped together unasked."""
        grid = self._grid
        for column in self._levels:
            earlier = grid.text(first, column)
            later = grid.text(row, column)
            if later and later != earlier:
                with grid.at(row, column):
                    raise MalformedError(
                        f"wave {number} is in both {earlier or 'the rows above'} and {later}; import one of them, "
                        "number the waves through, or ignore this column to join them"
                    )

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
                    self.nights.setdefault(number, RecordDraft(row)).held += groups

    def _steps(self, row: Row) -> list[Any]:
        grid = self._grid
        steps: list[Any] = []
        with grid.at(row, self._order) as cell:
            if not is_placeholder(cell):
                steps += read_order(self._cast, grid.text(row, self._order))
        for index, column in enumerate(self._enemies):
            name = "" if is_placeholder(row.cells[column]) else grid.text(row, column)
            steps += self._spawns(row, name, self._counts[index] if self._counts else None)
        for column in self._by_enemy:
            steps += self._spawns(row, grid.sheet.headers[column], column)
        return steps

    def _spawns(self, row: Row, name: str, count_column: int | None) -> list[Spawn]:
        grid = self._grid
        stats: Stats = {}
        for field, stat in STATS.items():
            with grid.at(row, grid.column(field)) as cell:
                if (value := read_cell(ARCHETYPE.field(field), cell, grid.numbers)) is not BLANK:
                    stats[stat] = value
        with grid.at(row, count_column) as cell:
            count = int(bool(name)) if count_column is None else read_cell(_COUNT, cell, grid.numbers)
            if count is BLANK and name and count_column in self._counts:
                raise MalformedError(f"there is no count for {name}")
            if count is BLANK or count == 0:
                return []
            if isinstance(count, float):
                raise MalformedError(f"a count is a whole number, not {count}")
            if not name:
                raise MalformedError("this count has no enemy beside it")
            spawn = Spawn.from_data({"spawn": self._cast.id_for(name), "count": count})
            own = self._cast.beyond_its_own(spawn.spawn, stats)
            return [spawn.changed(stats=own) if own else spawn]

    def _groups(self, row: Row, steps: list[Any]) -> list[Record]:
        values = given(self._group.values(row))
        if not steps and not (values and self._order is not None):
            if values or (self._counts and any(row.cells[column] != "" for column in self._enemies)):
                self._grid.skip(row, "spawns nothing")
            return []
        with self._grid.at(row):
            return [Group.from_data(GROUP.data(values) | ({"steps": steps} if steps else {}))]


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


def plan(project: Project, raw: RawSheet, options: Options, *, whole: bool = False) -> ImportPlan:
    """Replace the groups of the nights that the sheet names. The `whole` list has no others."""
    grid = wave_grid(project, raw, options)
    if not whole:
        grid.require_rows()
        refuse_doubtful_enemies(grid, options)
    cast = NamedArchetypes(project, exact=whole)
    waves = _Waves(grid, cast)
    named = waves.nights
    remarks = [*cast.remarks("as night-only archetypes"), *waves.remarks()]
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
    planned = cast.with_added().changed(nights=tuple(nights))
    if not whole:
        remarks += _remarks(project, planned, sorted(named), has_factors=grid.column("hp_factor") is not None)
    replaced = sum(number <= project.night_count for number in named)
    summary = adding_text(len(named) - replaced, "replaces", replaced, "night")
    questions = list(_gold_questions(grid, options))
    return ImportPlan(
        planned, list(cast.added), changes, remarks, grid.uses(), grid.skipped, questions, summary=summary
    )


def _gold_questions(grid: Grid, options: Options) -> Iterator[Question]:
    meanings = {"An enemy drops it": "stats.gold", "The night pays it": "bonus", "Leave it out": ""}
    for column, use in enumerate(grid.uses()):
        if not use.fields and header_key(use.header) == "gold" and column not in grid.chosen:
            text = f"The gold in {use.title} may be what an enemy drops or what the night pays, so it is left out."
            answers = column_answers(options, use.header, meanings)
            yield Question(text, answers, "Read it as one of them, or head it Bounty or Bonus.")


def _remarks(old: Project, new: Project, named: list[int], *, has_factors: bool) -> list[str]:
    scaled = [] if has_factors else [number for number in named if new.night(number).hp_factor not in (None, 1)]
    joined = [number for number in named if len(new.night_groups(number)) > len(new.night(number).groups)]
    nights = {
        "Nights that keep their own groups": [n for n in range(1, len(old.nights) + 1) if n not in named],
        "Nights with no enemies": [n for n in range(1, new.night_count + 1) if not new.night_groups(n)],
        "Nights that the campaign's rules still join": joined,
        "Nights whose enemies keep an earlier hp factor": scaled,
    }
    return [f"{what}: {spans_text(numbers)}." for what, numbers in nights.items() if numbers]
