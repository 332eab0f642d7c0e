"""A table with one row for each archetype."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spawnwright.engine.parts_used import states_floors
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.tiers import INHERITABLE, main_span, spans_of
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype, FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import counted, slug, stat_text
from spawnwright.storage.sheets.cells.columns import OTHER_KEYS, OWN, ImportChange, Values, given
from spawnwright.storage.sheets.cells.escaping import Verbatim
from spawnwright.storage.sheets.cells.fields import BLANK, Data
from spawnwright.storage.sheets.cells.headers import (
    ARCHETYPE,
    CREATURE_NOUNS,
    FIELDS,
    FLOORS,
    STATS,
    WAVE_NOUNS,
    asks_if_unique,
    header_words,
    known_field,
)
from spawnwright.storage.sheets.cells.notations import is_formula, is_numeric, is_switch, read_switch
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row, Sheet, cell_text
from spawnwright.storage.sheets.kinds.roster_columns import chosen_fields, column_questions, may_be_a_namesake
from spawnwright.storage.sheets.plan import EVEN, Answer, ColumnUse, ImportPlan, OpenQuestionError, Options
from spawnwright.storage.sheets.reading.comment_rows import is_footer
from spawnwright.storage.sheets.reading.layout import column_uses, filled, sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import Grid
from spawnwright.storage.sheets.rows.names import NamedArchetypes, RowNames
from spawnwright.storage.sheets.rows.records import Planner, RecordDraft, RowReader
from spawnwright.storage.sheets.rows.units import SPEEDS, settle_units

_LONGEST_LETTERS = 2
_MOST_NAMED = 5
_ENDS = ("spawn_min_floor", "spawn_max_floor")
_RANGE_FIELDS = (*_ENDS, "spawn_weight", "spawn_shape")
_SAY_NOTHING = {None, "id", "name", "notes", "colour", "icon", "tags", "role", "stats.size"}
_BY_NAMES_ALONE = 0.2
_Mapping = Sequence[str | tuple[str, ...] | None]
_NO_OPTIONS = Options()


def likelihood(project: Project, raw: RawSheet) -> float:
    """Ids or names alone are a weak sign: they do only where nothing speaks for another kind."""
    top = top_of(raw)
    fields = [known_field(header) for header in top.headers]
    texts = [cell for _, cells in top.rows for cell in cells if isinstance(cell, str) and cell and not is_numeric(cell)]
    words = {word for header in top.headers for word in header_words(header)}
    has_signs = set(fields) - _SAY_NOTHING or words & (CREATURE_NOUNS | {"hp", "health"})
    if (has_signs and (texts or "id" in fields)) or any(map(NamedArchetypes(project).knows, texts[:200])):
        return EVEN
    # The keys of a JSON object are no sign, though they will be the ids.
    keys = [node.key for node in raw.outline().walk() if node.owner] if raw.outline else top.headers
    return _BY_NAMES_ALONE if {"id", "name"} & set(map(known_field, keys)) else 0


def columns(project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
    sheet = _sheet(raw, options)
    return column_uses(sheet, chosen_fields(project, sheet, options.mapping))


def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
    sheet = _sheet(raw, options)
    planned = plan_import(project, sheet, chosen_fields(project, sheet, options.mapping), options=options)
    remarks = [*planned.remarks, *_defaults(planned)]
    if not any(sheet.headers):
        remarks.insert(0, f"There is no header, so row {sheet.rows[0].number} was read as data.")
    if options.table is not None:
        remarks.append(f"A roster's floors and weights go into the main table, so '{options.table}' is left as it is.")
    questions = [*planned.questions, *column_questions(sheet, planned.columns, options)]
    return replace(planned, remarks=remarks, questions=questions)


def _sheet(raw: RawSheet, options: Options) -> Sheet:
    # A header that the designer maps shows which row the header is.
    mapped = {name.casefold() for name, _ in options.mapping if len(name) > _LONGEST_LETTERS or not name.isascii()}
    return sheet_of(raw, lambda header: known_field(header) or (header if header.casefold() in mapped else None))


def _defaults(planned: ImportPlan) -> list[str]:
    added = set(planned.added)
    remarks = []
    for stat in ("hp", "speed"):
        ids = [each.id for each in planned.project.archetypes if each.id in added and stat not in each.stats]
        if ids:
            default = planned.project.default_stats.get(stat)
            value = "" if default is None else f" ({stat_text(default)})"
            who = ", ".join(ids) if len(ids) <= _MOST_NAMED else counted(len(ids), "archetype")
            remarks.append(f"The table gives no {stat} for {who}, so it is left to the default{value}.")
    return remarks


def plan_import(
    project: Project,
    sheet: Sheet,
    mapping: _Mapping,
    *,
    options: Options = _NO_OPTIONS,
    row_ids: Sequence[str] = (),
) -> ImportPlan:
    """Add or update archetypes by id. `row_ids` are the rows pasted over, used when no column holds ids.

    Raises `MalformedError`, naming the row and column.
    """
    grid = _grid(project, sheet, mapping)
    remarks = []
    doubts = []
    try:
        remarks = settle_units(grid, options, {}, SPEEDS)
    except OpenQuestionError as error:  # it stops nothing, since a roguelike's speed of 100 is no distance
        doubts = [replace(error.question, advice="If it is in pixels, give a tile's size with --per-tile.")]
    planner = _RosterPlanner(project, grid, options, row_ids)
    planned = planner.plan()
    may_walk = project.most_nights or not states_floors(planned.project)
    questions = doubts if may_walk else []
    return replace(planned, added=planner.new_ids, remarks=[*remarks, *planned.remarks], questions=questions)


def with_floors_to_fit(project: Project) -> Project:
    """Plot as many floors as the ranges name, for a project whose whole roster an import has just made."""
    spans = [span for archetype in project.archetypes for span in spans_of(project, archetype)]
    # A last floor of 999 is a way of writing "unlimited", not a depth to plot.
    ends = [
        span.last if span.last and span.last <= limits.FLOORS else max(span.first, project.floors) for span in spans
    ]
    return project.changed(floors=min(max(ends, default=project.floors), limits.FLOORS))


def roster_rows(project: Project, archetypes: Sequence[Archetype]) -> list[list[str | float]]:
    """The header, and a row for each of these archetypes."""
    stats = dict.fromkeys([*project.default_stats, *(stat for archetype in archetypes for stat in archetype.stats)])
    headers = [header for header in ARCHETYPE.titles if not header.startswith(STATS)]
    headers[(at := headers.index("colour") + 1) : at] = [STATS + stat for stat in stats]
    namesakes = [header for header in headers if may_be_a_namesake(header)]
    rows = list(map(ARCHETYPE.cells, archetypes))
    readable = frozenset(stats)
    for cells in rows:
        for header, cell in cells.items():
            if type(cell) is Verbatim and header.startswith(STATS) and is_formula(cell, readable):
                cells[header] = str(cell)  # a formula in the sheet's own stats reads back from a plain cell
        for header in namesakes:
            if isinstance(cell := cells[header], str) and is_numeric(cell):
                cells[header] = Verbatim(cell)  # or its column would be taken for a stat
    if rows and is_footer(rows[-1]["id"]):
        rows[-1]["id"] = Verbatim(rows[-1]["id"])
    if not any(cells[OTHER_KEYS] for cells in rows):
        headers.remove(OTHER_KEYS)
    return [[*headers], *([cells.get(header, "") for header in headers] for cells in rows)]


def _grid(project: Project, sheet: Sheet, mapping: _Mapping) -> Grid:
    """With each stat spelled as the project spells it."""
    wanted = [use.fields for use in column_uses(sheet, mapping)]
    named = {field for fields in wanted for field in fields}
    stats = [STATS + stat for stat in stat_names(project)]
    spelled = {STATS + slug(stat.removeprefix(STATS)): stat for stat in reversed(stats) if stat not in named}
    spelled |= {stat: stat for stat in stats}
    fields = [tuple(spelled.get(field, field) for field in each) for each in wanted]
    grid = Grid(sheet, fields, _NO_OPTIONS, FIELDS, lambda field: ARCHETYPE.field(field).holds_numbers)
    for field in named - {FLOORS}:
        if not ARCHETYPE.has(field):
            raise MalformedError(f"There is no field '{field}' for {sheet.column_title(grid.columns(field)[0])}.")
    for end in _ENDS:
        if grid.columns(end) and grid.columns(FLOORS):
            both = " and ".join(map(sheet.column_title, sorted(grid.columns(end)[:1] + grid.columns(FLOORS)[:1])))
            raise MalformedError(f"Both {both} would fill {end}; ignore or rename one of them.")
    return grid


def _column_of_uniques(grid: Grid) -> int | None:
    """A column for the max per run that says yes and no, so that a 0 in it is no cap."""
    column = grid.column("max_per_run")
    if column is None or asks_if_unique(grid.sheet.headers[column]):
        return column
    cells = grid.cells(column)
    return column if all(map(is_switch, cells)) and not all(is_numeric(cell) or cell == "" for cell in cells) else None


class _RosterPlanner(Planner):
    merging = "Merge ranges"

    def __init__(self, project: Project, grid: Grid, options: Options, row_ids: Sequence[str]) -> None:
        self._uniques = _column_of_uniques(grid)
        stats = [field.removeprefix(STATS) for fields in grid.mapping for field in fields if field.startswith(STATS)]
        skipping = () if self._uniques is None else ["max_per_run"]
        reader = RowReader(ARCHETYPE, grid, skipping, [*stat_names(project), *stats])
        super().__init__(project, "archetypes", reader, grid, options)
        self.stand_ins = {"id": "name"} | dict.fromkeys((*_ENDS, "more_ranges"), FLOORS)
        self._floors = grid.column(FLOORS)
        self._names = RowNames(project)
        self._pasted_over = iter(() if grid.columns("id") else row_ids)
        self._room = limits.ARCHETYPES - len(self.old)
        spans = roster_of(project).spans
        self._uses_weights = not spans or any(span.weight for ranges in spans for span in ranges)
        if not row_ids and not grid.columns("id") and not grid.columns("name"):
            headers = ", ".join(filter(None, grid.sheet.headers))[:200]
            if not headers:
                raise MalformedError("There is no header row. Add one, or map the columns by letter, such as A=id.")
            raise MalformedError(f"No column holds ids or names. Add a header row, or map one of these: {headers}.")

    def read(self, row: Row) -> None:
        key = next(self._pasted_over, None)
        if key is None and not filled(row.cells):
            return
        values = self._values(row)
        written = given(values)
        try:
            key = key or self._names.id_for(written.get("id", "").strip(), written.get("name", ""))
        except MalformedError as error:
            columns = self.grid.columns("id") or self.grid.columns("name")
            raise self.grid.fault(row, columns[0] if columns else None, error) from None
        self._room -= key not in self.old and key not in self.drafts
        if self._room < 0:
            raise self.grid.fault(row, None, f"the roster would pass the limit of {limits.ARCHETYPES:,}")
        if any(written.get(field) for field in (*_ENDS, "spawn_weight", "more_ranges")):
            self._uses_weights = True
        draft = RecordDraft(row, self._names.respelled(values | {"id": key}), rows=[row])
        self.drafts.setdefault(key, []).append(draft)

    def _values(self, row: Row) -> Values:
        values = self.reader.values(row)
        if self._uniques is not None:
            with self.grid.at(row, self._uniques) as cell:
                values["max_per_run"] = 1 if read_switch(cell_text(cell)) else BLANK
        if self._floors is not None:
            spans = self.reader.spans(row, self._floors)
            values.update(zip(_ENDS, spans[0] if spans else (BLANK, BLANK), strict=True))
            if further := spans[1:]:
                shared = given({name: values.get(f"spawn_{name}", BLANK) for name in ("weight", "shape")})
                values["more_ranges"] = [{"min_floor": first, "max_floor": last} | shared for first, last in further]
        self.reader.count_floors_from_one(row, values, *_ENDS)
        return values

    def data(self, key: str, draft: RecordDraft) -> Data:
        data = ARCHETYPE.data(draft.values, self.old.get(key))
        # Where no other archetype has a weight, as in a tower defence, the default of 1 would go unseen.
        return data if self._uses_weights or "spawn_weight" in data else data | {"spawn_weight": 0}

    def changes(self, key: str, old: Any, new: Any) -> list[ImportChange]:
        return [
            replace(change, before=change.before or "from tier", after=change.after or "from tier")
            if change.field in INHERITABLE
            else change
            for change in (ARCHETYPE.changes(key, old, new) if old is not None else ())
        ]

    def other_answers(self) -> dict[str, Answer]:
        if WAVE_NOUNS.isdisjoint(map(slug, self.grid.sheet.headers)):
            return {}
        as_nights = replace(self.options, kind="nights", mapping=())
        return {"If it is a wave table, use --as nights.": Answer("Read as nights", as_nights)}

    def merged(self, key: str, drafts: list[RecordDraft]) -> RecordDraft:
        """One id's rows as one: each row after the first is a further range."""
        first, *later = drafts
        if not later and not any(map(self.grid.columns, (FLOORS, *_ENDS))):
            return first
        values = dict(first.values)
        # A cell of floors gives its own row further ranges; a column of them describes the whole archetype.
        by_row = () if self.grid.columns("more_ranges") else ("more_ranges",)
        for draft in later:
            self._archetype(draft, draft.values)
            for field, value in given(draft.values).items():
                if field in (*_RANGE_FIELDS, *by_row):
                    continue
                if values.get(field, BLANK) in (BLANK, value):
                    values[field] = value
                elif field.startswith(OWN):
                    self.reader.remark(draft.row, f"{field} differs from the id's first row, whose text is kept")
                else:
                    cause = f"it differs from row {first.row.number}, which has the same id"
                    advice = "only min floor, max floor, weight and shape may"
                    raise self.grid.fault(draft.row, self.grid.column(field), f"{cause}; {advice}")
        ranges = list(given(values).get("more_ranges", ()))
        tier = values.get("tier", self.old[key].tier if key in self.old else None)
        for draft in later:
            span = {field: draft.values[field] for field in ("id", *_RANGE_FIELDS) if field in draft.values}
            main = main_span(self.project, self._archetype(draft, span | {"tier": tier}))
            ranges.append(FloorRange(min_floor=main.first, max_floor=main.last, weight=main.weight, shape=main.shape))
            ranges += draft.values.get("more_ranges", ()) if by_row else ()
        return replace(first, values=values | {"more_ranges": ranges or BLANK})

    def _archetype(self, draft: RecordDraft, values: Values) -> Any:
        return self.reader.record(draft.rows, ARCHETYPE.data(values), self.stand_ins)
