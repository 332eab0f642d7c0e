"""A matrix of weights, with the floors along either side, as ranges."""

import re
from dataclasses import dataclass

from spawnwright.engine.dungeon.tables.table import span_of
from spawnwright.engine.roster.tiers import Span, span_text, spans_of
from spawnwright.model import limits
from spawnwright.model.archetype import FloorRange
from spawnwright.model.dungeon.tables import Entry, NamedTable
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text
from spawnwright.storage.sheets.cells.columns import ImportChange
from spawnwright.storage.sheets.cells.fields import BLANK, read_cell
from spawnwright.storage.sheets.cells.headers import ARCHETYPE, known_field
from spawnwright.storage.sheets.cells.notations import Bounds, is_percentage, without_percent
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row, Sheet, cell_text
from spawnwright.storage.sheets.kinds.lists import NOTHING_WORDS
from spawnwright.storage.sheets.plan import ColumnUse, ImportPlan, Options
from spawnwright.storage.sheets.reading.comment_rows import is_sum
from spawnwright.storage.sheets.reading.layout import ABOVE_THE_HEADER, filled, sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import (
    ENEMY_WORDS,
    Grid,
    has_roster_columns,
    header_key,
    holds_amounts,
    read_range,
    vocabulary,
    without_exponent,
)
from spawnwright.storage.sheets.rows.names import NamedArchetypes, id_among

FIELDS = {
    "archetype": "Enemy",
    "floor_weight": "Weight on this floor",
    "floor": "Floor",
    "enemy_weight": "Weight of this enemy",
}
_WORDS = vocabulary({"floor": "floor, floors, depth, level, dlvl, dungeon level, stage", "archetype": ENEMY_WORDS})
_FLOOR = re.compile(r"(?:(?:floors?|depth|level|d?lvl?|stage|[bdfl])[ _:.]*)?(\d[\d ,.–—~+-]*(?:to \d+)?)f?", re.I)

Weights = dict[Bounds, float]


def _floor_label(text: str) -> str | None:
    written = _FLOOR.fullmatch(without_exponent(text))
    return written[1].strip() if written else None


def _is_floor_column(header: str) -> bool:
    return _WORDS.get(header_key(re.split(r"[/\\]", header)[0])) == "floor"


def _floors_run_across(headers: list[str]) -> bool:
    labels = [label for header in headers[1:] if (label := _floor_label(header))]
    firsts = [int(re.split(r"\D", label)[0][:9]) for label in labels]
    return len(firsts) > 1 and firsts == sorted(set(firsts)) and 2 * len(firsts) >= filled(headers)


def _is_header(headers: list[str]) -> bool:
    return _floors_run_across(headers) or any(map(_is_floor_column, headers))


def _guess(sheet: Sheet) -> list[str | None]:
    fields: list[str | None] = []
    if _floors_run_across(sheet.headers) or not any(map(_is_floor_column, sheet.headers)):
        fields += ["floor_weight" if _floor_label(header) else None for header in sheet.headers]
        others = [column for column, field in enumerate(fields) if not field and sheet.sample(column)]
        worded = [column for column in others if not holds_amounts(sheet, column)]
        if others:
            fields[(worded or others)[0]] = "archetype"
        return fields
    for column, header in enumerate(sheet.headers):
        if _is_floor_column(header):
            fields.append("floor")
        else:
            is_enemy = header and not is_sum(header) and known_field(header) != "notes"
            fields.append("enemy_weight" if is_enemy and holds_amounts(sheet, column) else None)
    return fields


def _grid(raw: RawSheet, options: Options) -> Grid:
    sheet = sheet_of(raw, is_header=_is_header)
    return Grid(sheet, _guess(sheet), options, FIELDS)


def columns(_project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    return _grid(raw, options).uses()


def likelihood(_project: Project, raw: RawSheet) -> float:
    top = top_of(raw, _is_header)
    headers = top.headers
    if not _is_header(headers) or has_roster_columns(headers):
        return 0
    if _floors_run_across(headers):
        # The first row of a roster with no header may be a name and rising numbers too.
        corner = next(header for header in [*headers, ""] if not _floor_label(header))
        named = not corner or _is_floor_column(corner) or known_field(corner) or header_key(corner) in _WORDS
        labels = [header for header in headers if _floor_label(header)]
        counts_up = [_floor_label(label) for label in labels[:3]] == ["1", "2", "3"]
        titles = {row.number for row in top.skipped if row.cause == ABOVE_THE_HEADER}
        above = any(filled(cells) >= filled(headers) for number, cells in raw.rows if number in titles)
        return 0.7 if not above and (named or counts_up or labels[0][0].isalpha()) else 0
    leading = next(header for header in headers if header)
    naming = any(
        known_field(header) in ("id", "name", "spawn_weight") or _WORDS.get(header_key(header)) == "archetype"
        for header in headers
    )
    return 0.7 if _is_floor_column(leading) and not naming else 0


def _span(text: str) -> Bounds:
    return read_range(_floor_label(text) or text, "a floor or a range such as 1-3")


def _read(grid: Grid) -> dict[str, Weights]:
    """The weights under each name, as the sheet spells it."""
    matrix: dict[str, Weights] = {}

    def take(row: Row, column: int, name: str, floors: str) -> None:
        with grid.at(row, column) as cell:
            # Only the ratios count, so 80% is a weight of 80, as it is where a sheet leaves the sign out.
            plain = without_percent(cell_text(cell)) if is_percentage(cell) else cell
            weight = read_cell(ARCHETYPE.field("spawn_weight"), plain, grid.numbers)
            weight = 0 if weight is BLANK else weight
            if weight < 0:
                raise MalformedError(f"a weight is 0 or more, not {cell_text(cell)}")
            if not name or not floors:
                raise MalformedError("this weight needs both an enemy and a floor")
            weights = matrix.setdefault(name, {})
            if _span(floors) in weights:
                raise MalformedError(f"{name} already has a weight on floor {floors}")
            weights[_span(floors)] = weight

    across = bool(grid.columns("floor_weight"))
    side = grid.require("archetype", "the enemies") if across else grid.require("floor", "the floors")
    for row in grid.sheet.rows:
        label = grid.text(row, side)
        if not across and label and filled(row.cells) == 1 and not _floor_label(label):
            grid.skip(row, "is a title")
            continue
        for column in grid.columns("floor_weight"):
            take(row, column, label, grid.sheet.headers[column])
        for column in () if across else grid.columns("enemy_weight"):
            take(row, column, grid.sheet.headers[column], label)
    if not matrix:
        raise MalformedError("There are no weights. The table needs floors along one side and enemies along the other.")
    return matrix


def _floors_meant(written: list[Bounds], remarks: list[str]) -> dict[Bounds, Bounds]:
    written = sorted(written, key=lambda span: span.first)
    shift = int(written[0].first == 0)
    if shift:
        remarks.append("The floors count from 0, so floor 0 is floor 1.")
    meant = {}
    for span, following in zip(written, [*written[1:], None], strict=True):
        last = span.last
        if following and (last is None or last >= following.first):
            raise MalformedError(f"Floor {following.first} has two sets of weights.")
        if following and span.first == last and last + 1 < following.first:
            last = following.first - 1
            remarks.append(f"The weights of floor {span.first} hold until floor {last}.")
        meant[span] = Bounds(span.first + shift, None if last is None else last + shift)
    return meant


def _ranges(weights: Weights, meant: dict[Bounds, Bounds]) -> list[FloorRange]:
    """Neighbouring floors of equal weight are one range."""
    ranges: list[FloorRange] = []
    for written, span in meant.items():
        if not (weight := weights.get(written)):
            continue
        first = span.first
        if ranges and ranges[-1].weight == weight and ranges[-1].max_floor == first - 1:
            first = ranges.pop().min_floor
        ranges.append(FloorRange.from_data({"min_floor": first, "max_floor": span.last, "weight": weight}))
    return ranges


def _text(spans: list[Span]) -> str:
    shown = [span._replace(first=span.first or 1) for span in spans if span.weight]
    return "; ".join(f"{span_text(span)} ×{number_text(span.weight)}" for span in shown)


@dataclass(frozen=True)
class _Filled:
    project: Project
    changes: list[ImportChange]
    others: list[str]
    """What the table also yields, though the sheet does not name it."""


def _into_main(project: Project, ranges: dict[str, list[FloorRange]], added: list[str]) -> _Filled:
    archetypes = []
    changes = []
    others = []
    for old in project.archetypes:
        new = old
        if ranges.get(old.id):
            first, *more = ranges[old.id]
            new = old.changed(
                spawn_min_floor=first.min_floor,
                spawn_max_floor=first.max_floor,
                spawn_weight=first.weight,
                more_ranges=tuple(more),
            )
            new = new if new.spawn_shape == "flat" else new.changed(spawn_shape="flat")
        elif old.id in ranges:
            new = old.changed(spawn_weight=0, more_ranges=())
        elif old.spawn_weight or old.more_ranges:
            others.append(old.id)
        if new != old and old.id not in added:
            texts = (_text(spans_of(project, each)) for each in (old, new))
            changes.append(ImportChange(old.id, "ranges", *texts))
        archetypes.append(new)
    return _Filled(project.changed(archetypes=tuple(archetypes)), changes, others)


def _into_named(project: Project, name: str, ranges: dict[str, list[FloorRange]], deepest: int) -> _Filled:
    tables = {table.id: table for table in project.tables}
    key = id_among(tables, name)
    old = tables.get(key) or NamedTable.from_data({"id": key, "floors": deepest})
    entries = [entry for entry in old.entries if entry.pack or entry.table or entry.yields.id not in ranges]
    others = list(dict.fromkeys(entry.yields.id or "nothing" for entry in entries))
    changes = []
    for archetype, spans in ranges.items():
        before = [entry for entry in old.entries if entry.yields.id == archetype and entry not in entries]
        kept = before[0].unknown_keys if before else {}
        marks = {"out_of_depth": before[0].out_of_depth} if before and before[0].out_of_depth != "allowed" else {}
        yields = {"archetype": archetype} if archetype else {}
        after = [Entry.from_data(yields | span.to_data() | marks | Entry.stored_keys(kept)) for span in spans]
        entries += after
        if before != after:
            texts = (_text([span_of(entry) for entry in each]) for each in (before, after))
            changes.append(ImportChange(f"table {key}", archetype or "nothing", *texts))
    tables[key] = old.changed(entries=tuple(entries)) if changes else old
    if deepest > (old.floors or project.floors):
        tables[key] = tables[key].changed(floors=deepest)
        changes.append(ImportChange(f"table {key}", "floors", str(old.floors or project.floors), str(deepest)))
    return _Filled(project.changed(tables=tuple(tables.values())), changes, others)


def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
    """Replace the ranges of the archetypes that the sheet names."""
    grid = _grid(raw, options)
    matrix = _read(grid)
    remarks: list[str] = []
    meant = _floors_meant(list({span for weights in matrix.values() for span in weights}), remarks)
    cast = NamedArchetypes(project)
    ranges: dict[str, list[FloorRange]] = {}
    for name, weights in matrix.items():
        is_nothing = name.casefold() in NOTHING_WORDS and not cast.knows(name)
        if is_nothing and not options.table:
            raise MalformedError(
                f"'{name}' has a weight, but only a named table can have an entry for nothing. Choose a named table."
            )
        archetype = "" if is_nothing else cast.id_for(name)
        if archetype in ranges:
            raise MalformedError(f"'{name}' is {archetype}, which the table names twice.")
        ranges[archetype] = _ranges(weights, meant)
    deepest = min(limits.FLOORS, max(span.last or span.first for span in meant.values()))
    if options.table:
        result = _into_named(cast.with_added(), options.table, ranges, deepest)
        remarks += cast.remarks("to the roster, off the main table")
    else:
        result = _into_main(cast.with_added(), ranges, list(cast.added))
        remarks += cast.remarks("to the roster")
    planned = result.project
    if not options.table and deepest > planned.floors:
        result.changes.append(ImportChange("project", "floors", str(planned.floors), str(deepest)))
        planned = planned.changed(floors=deepest)
    if result.others:
        remarks.append(
            f"These are not in the sheet, but can still spawn and so change the odds: {', '.join(result.others)[:300]}."
        )
    where = f"the table {options.table}" if options.table else "the main table"
    summary = f"Sets the weights of {counted(len(ranges), 'archetype')} for {where}"
    return ImportPlan(planned, list(cast.added), result.changes, remarks, grid.uses(), grid.skipped, summary=summary)
