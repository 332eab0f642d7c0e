"""What importing a table would do to a project."""

from collections.abc import Sequence
from typing import Any

from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.tiers import INHERITABLE, main_span, spans_of
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype, FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import slug
from spawnwright.storage.sheets.columns import FIELDS
from spawnwright.storage.sheets.plan import ImportChange, ImportPlan, Options
from spawnwright.storage.sheets.reading.layout import column_uses, filled
from spawnwright.storage.sheets.reading.sheet import Sheet, SkippedRow, cell_text
from spawnwright.storage.sheets.repeats import refuse_repeats
from spawnwright.storage.sheets.row_names import RowNames
from spawnwright.storage.sheets.row_values import RowValues, Values
from spawnwright.storage.sheets.values import ABSENT, FLOORS, OWN, STATS, value_of, with_values, write_value

__all__ = ["ImportPlan", "plan_import", "with_floors_to_fit"]

_RANGE_FIELDS = ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "spawn_shape")
_WAVE_HEADERS = {"wave", "night", "round"}
_Entry = tuple[int, Values]
_Mapping = Sequence[str | tuple[str, ...] | None]
_NO_OPTIONS = Options()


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
    table = _Table(project, sheet, mapping)
    roster = {archetype.id: archetype for archetype in project.archetypes}
    added = []
    changes = []
    skipped = list(sheet.skipped)
    by_id = table.entries(row_ids)
    rows = {archetype_id: [number for number, _ in entries] for archetype_id, entries in by_id.items()}
    refuse_repeats(rows, options, "Merge ranges", may_be_nights=not _WAVE_HEADERS.isdisjoint(map(slug, sheet.headers)))
    for archetype_id, entries in by_id.items():
        old = roster.get(archetype_id)
        number, values = entries[-1 if options.repeats == "last" else 0]
        if options.repeats == "merge":
            values = table.merged(old, entries)
        else:
            skipped += [SkippedRow(other, f"has the id of row {number}") for other, _ in entries if other != number]
        if old is None:
            if len(roster) >= limits.ARCHETYPES:
                raise MalformedError(f"Row {number}: the roster would pass the limit of {limits.ARCHETYPES:,}.")
            roster[archetype_id] = table.applied(None, number, values)
            added.append(archetype_id)
        elif edits := {field: value for field, value in values.items() if _differs(old, field, value)}:
            new = table.applied(old, number, edits)
            if found := _changes(old, new, edits):
                roster[archetype_id] = new
                changes += found
    planned = project.changed(archetypes=tuple(roster.values())) if added or changes else project
    return ImportPlan(planned, added, changes, table.rows.remarks(), column_uses(sheet, table.fields), skipped)


def with_floors_to_fit(project: Project) -> Project:
    """Plot as many floors as the ranges name, for a project whose whole roster an import has just made."""
    spans = [span for archetype in project.archetypes for span in spans_of(project, archetype)]
    # A last floor of 999 is a way of writing "unlimited", not a depth to plot.
    ends = [
        span.last if span.last and span.last <= limits.FLOORS else max(span.first, project.floors) for span in spans
    ]
    return project.changed(floors=min(max(ends, default=project.floors), limits.FLOORS))


def _differs(archetype: Archetype, field: str, value: Any) -> bool:
    return bool(value != value_of(archetype, field, defaults=value is not ABSENT))


def _changes(old: Archetype, new: Archetype, edits: Values) -> list[ImportChange]:
    changes = []
    for field in edits:
        before, after = (value_of(archetype, field, defaults=True) for archetype in (old, new))
        if before != after:
            blank = "from tier" if field in INHERITABLE else ""
            texts = (cell_text(write_value(field, value)) or blank for value in (before, after))
            changes.append(ImportChange(old.id, field, *texts))
    return changes


class _Table:
    """A sheet whose columns have a meaning."""

    def __init__(self, project: Project, sheet: Sheet, mapping: _Mapping) -> None:
        self._project = project
        self._sheet = sheet
        wanted = [use.fields for use in column_uses(sheet, mapping)]
        named = {field for fields in wanted for field in fields}
        stats = [STATS + stat for stat in stat_names(project)]
        spelled = {STATS + slug(stat.removeprefix(STATS)): stat for stat in reversed(stats) if stat not in named}
        spelled |= {stat: stat for stat in stats}
        self.fields = [tuple(spelled.get(field, field) for field in fields) for fields in wanted]
        self._columns: dict[str, int] = {}
        for column, fields in enumerate(self.fields):
            for field in fields:
                self._claim(field, column)
        self.rows = RowValues(sheet, self._columns)

    def _claim(self, field: str, column: int) -> None:
        if field not in FIELDS and not field.startswith((STATS, OWN)):
            raise MalformedError(f"There is no field '{field}' for {self._sheet.column_title(column)}.")
        for other, owner in self._columns.items():
            if other == field or {other, field} in ({FLOORS, "spawn_min_floor"}, {FLOORS, "spawn_max_floor"}):
                both = " and ".join(map(self._sheet.column_title, (owner, column)))
                raise MalformedError(f"Both {both} would fill {field}; ignore or rename one of them.")
        self._columns[field] = column

    def entries(self, row_ids: Sequence[str]) -> dict[str, list[_Entry]]:
        """The rows of each id."""
        pasted_over = iter(() if "id" in self._columns else row_ids)
        if not row_ids and not self._columns.keys() & {"id", "name"}:
            headers = ", ".join(filter(None, self._sheet.headers))[:200]
            if not headers:
                raise MalformedError("There is no header row. Add one, or map the columns by letter, such as A=id.")
            raise MalformedError(f"No column holds ids or names. Add a header row, or map one of these: {headers}.")
        names = RowNames(self._project)
        entries: dict[str, list[_Entry]] = {}
        for number, cells in self._sheet.rows:
            archetype_id = next(pasted_over, None)
            if archetype_id is None and not filled(cells):
                continue
            values = self.rows.of(number, cells)
            given, name = ("" if values.get(key, ABSENT) is ABSENT else values[key] for key in ("id", "name"))
            try:
                archetype_id = archetype_id or names.id_for(given.strip(), name)
            except MalformedError as error:
                raise self.rows.fault(number, "id", error) from None
            values = names.respelled(values | {"id": archetype_id})
            entries.setdefault(archetype_id, []).append((number, values))
        return entries

    def applied(self, archetype: Archetype | None, number: int, values: Values) -> Archetype:
        try:
            return with_values(archetype, values)
        except MalformedError as error:
            # Only now is it worth validating cell by cell, to name the column.
            for field, value in values.items():
                try:
                    with_values(None, {"id": "any", field: value})
                except MalformedError as own:
                    raise self.rows.fault(number, field, str(own).splitlines()[0].split(": ", 1)[-1]) from None
            raise self.rows.fault(number, "", error) from None

    def merged(self, old: Archetype | None, entries: list[_Entry]) -> Values:
        """One id's rows as one: each row after the first is a further range."""
        (first, values), *later = entries
        values = dict(values)
        # A cell of floors gives its own row further ranges; a column of them describes the whole archetype.
        by_row = () if "more_ranges" in self._columns else ("more_ranges",)
        for number, own in later:
            self.applied(None, number, own)
            for field, value in own.items():
                if field in (*_RANGE_FIELDS, *by_row) or value is ABSENT:
                    continue
                if values.get(field, ABSENT) not in (ABSENT, value):
                    if field.startswith(OWN):
                        self.rows.remark(number, f"{field} differs from the id's first row, whose text is kept")
                        continue
                    cause = f"it differs from row {first}, which has the same id"
                    raise self.rows.fault(number, field, f"{cause}; only min floor, max floor, weight and shape may")
                values[field] = value
        if not later and not self._columns.keys() & {FLOORS, "spawn_min_floor", "spawn_max_floor"}:
            return values
        listed = values.get("more_ranges", ABSENT)
        ranges = [] if listed is ABSENT else list(listed)
        tier = values.get("tier", old.tier if old else None)
        for number, own in later:
            span = {field: own[field] for field in ("id", *_RANGE_FIELDS) if field in own}
            main = main_span(self._project, self.applied(None, number, span | {"tier": tier}))
            ranges.append(FloorRange(min_floor=main.first, max_floor=main.last, weight=main.weight, shape=main.shape))
            ranges += own.get("more_ranges", ()) if by_row else ()
        return values | {"more_ranges": tuple(ranges) or ABSENT}
