"""What importing a table would do to a project."""

from collections.abc import Sequence
from typing import Any

from spawnwright.engine.tiers import INHERITABLE, spans_of
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype, FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import slug
from spawnwright.storage.tables.columns import FIELDS
from spawnwright.storage.tables.layout import column_uses, filled
from spawnwright.storage.tables.numbers import Numbers
from spawnwright.storage.tables.plan import Change, ImportPlan
from spawnwright.storage.tables.row_names import RowNames
from spawnwright.storage.tables.sheet import Cell, Sheet, cell_text
from spawnwright.storage.tables.values import (
    ABSENT,
    NESTED,
    OTHER_KEYS,
    STATS,
    holds_numbers,
    read_value,
    value_of,
    write_value,
)

__all__ = ["ImportPlan", "plan_import", "with_floors_to_fit"]

_RANGE_FIELDS = ("spawn_min_floor", "spawn_max_floor", "spawn_weight", "spawn_shape")
_Values = dict[str, Any]
_Entry = tuple[int, _Values]


def plan_import(
    project: Project,
    sheet: Sheet,
    mapping: Sequence[str | None],
    *,
    merge_ranges: bool = False,
    row_ids: Sequence[str] = (),
) -> ImportPlan:
    """Add or update archetypes by id. `row_ids` are the rows pasted over, used when no column holds ids.

    Raises `MalformedError`, naming the row and column.
    """
    table = _Table(project, sheet, mapping)
    roster = {archetype.id: archetype for archetype in project.archetypes}
    added, changes = [], []
    for archetype_id, entries in table.entries(row_ids, merge_ranges).items():
        old = roster.get(archetype_id)
        number, values = entries[0]
        if merge_ranges:
            values = table.merged(old, entries)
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
    return ImportPlan(planned, added, changes, columns=column_uses(sheet, mapping), skipped=list(sheet.skipped))


def with_floors_to_fit(project: Project) -> Project:
    """Plot as many floors as the ranges name, for a project whose whole roster an import has just made."""
    spans = [span for archetype in project.archetypes for span in spans_of(project, archetype)]
    # A last floor of 999 is a way of writing "unlimited", not a depth to plot.
    ends = [last if last and last <= limits.FLOORS else max(first, project.floors) for first, last, _, _ in spans]
    return project.changed(floors=min(max(ends, default=project.floors), limits.FLOORS))


def _differs(archetype: Archetype, field: str, value: Any) -> bool:
    return bool(value != value_of(archetype, field, defaults=value is not ABSENT))


def _changes(old: Archetype, new: Archetype, edits: _Values) -> list[Change]:
    changes = []
    for field in edits:
        before, after = (value_of(archetype, field, defaults=True) for archetype in (old, new))
        if before != after:
            blank = "from tier" if field in INHERITABLE else ""
            texts = (cell_text(write_value(field, value)) or blank for value in (before, after))
            changes.append(Change(old.id, field, *texts))
    return changes


def _with_values(archetype: Archetype | None, values: _Values) -> Archetype:
    if archetype and OTHER_KEYS in values:
        nested = {owner: getattr(archetype, owner).with_unknown_keys({}) for owner in NESTED}
        archetype = archetype.changed(**nested).with_unknown_keys({})
    data = archetype.to_data() if archetype else {}
    for field, value in values.items():
        owner, _, name = field.partition(".")
        if value is ABSENT:
            (data.get(owner, {}) if name else data).pop(name or owner, None)
        elif field == OTHER_KEYS:
            data |= Archetype.stored_keys({key: item for key, item in value.items() if key not in NESTED})
            for nested_owner, kind in NESTED.items():
                data[nested_owner] = data.get(nested_owner, {}) | kind.stored_keys(value.get(nested_owner, {}))
        elif name:
            data.setdefault(owner, {})[name] = value
        else:
            data[field] = value
    for owner in (*NESTED, "stats"):
        if data.get(owner) == {}:
            del data[owner]
    return Archetype.from_data(data)


class _Table:
    """A sheet whose columns have a meaning."""

    def __init__(self, project: Project, sheet: Sheet, mapping: Sequence[str | None]) -> None:
        self._project, self._sheet = project, sheet
        stats = dict.fromkeys(
            [*project.default_stats, *(stat for archetype in project.archetypes for stat in archetype.stats)]
        )
        spelled = {STATS + slug(stat): STATS + stat for stat in stats if STATS + stat not in mapping}
        self._columns: dict[str, int] = {}
        for column, field in enumerate(mapping):
            if field is None:
                continue
            if field not in FIELDS and not field.startswith(STATS):
                raise MalformedError(f"There is no field '{field}' for {sheet.column_title(column)}.")
            if field.removeprefix(STATS) not in stats:
                field = spelled.get(field, field)
            if field in self._columns:
                both = " and ".join(map(sheet.column_title, (self._columns[field], column)))
                raise MalformedError(f"Both {both} would fill {field}; ignore or rename one of them.")
            self._columns[field] = column
        numeric = [column for field, column in self._columns.items() if holds_numbers(field)]
        cells = (row[column] for _, row in sheet.rows for column in numeric)
        self._numbers = Numbers(cells, comma_separated=sheet.comma_separated)
        self._read: dict[tuple[str, Cell, type], Any] = {}

    def _fault(self, number: int, field: str, cause: object) -> MalformedError:
        column = self._columns.get(field, self._columns.get("name") if field == "id" else None)
        return MalformedError(f"{f'Row {number}' if column is None else self._sheet.place(number, column)}: {cause}.")

    def _values(self, number: int, cells: list[Cell]) -> _Values:
        values = {}
        for field, column in self._columns.items():
            cell = cells[column]
            key = (field, cell, type(cell))  # most cells of a column repeat
            if key not in self._read:
                try:
                    self._read[key] = read_value(field, cell, self._numbers)
                except MalformedError as error:
                    raise self._fault(number, field, error) from None
            values[field] = self._read[key]
        return values

    def entries(self, row_ids: Sequence[str], merge_ranges: bool) -> dict[str, list[_Entry]]:
        """The rows of each id."""
        pasted_over = iter(() if "id" in self._columns else row_ids)
        if not row_ids and not self._columns.keys() & {"id", "name"}:
            headers = ", ".join(filter(None, self._sheet.headers))[:200]
            raise MalformedError(f"No column holds ids or names. Add a header row, or map one of these: {headers}.")
        names = RowNames(self._project)
        entries: dict[str, list[_Entry]] = {}
        for number, cells in self._sheet.rows:
            archetype_id = next(pasted_over, None)
            if archetype_id is None and not filled(cells):
                continue
            values = self._values(number, cells)
            given, name = ("" if values.get(key, ABSENT) is ABSENT else values[key] for key in ("id", "name"))
            try:
                archetype_id = archetype_id or names.id_for(given.strip(), name)
            except MalformedError as error:
                raise self._fault(number, "id", error) from None
            values = names.respelled(values | {"id": archetype_id})
            if archetype_id in entries and not merge_ranges:
                first = entries[archetype_id][0][0]
                cause = f"the id '{archetype_id[:80]}' is also in row {first}"
                raise self._fault(number, "id", f"{cause}; change one, or use the merge-ranges option")
            entries.setdefault(archetype_id, []).append((number, values))
        return entries

    def applied(self, archetype: Archetype | None, number: int, values: _Values) -> Archetype:
        try:
            return _with_values(archetype, values)
        except MalformedError as error:
            # Only now is it worth validating cell by cell, to name the column.
            for field, value in values.items():
                try:
                    _with_values(None, {"id": "any", field: value})
                except MalformedError as own:
                    raise self._fault(number, field, str(own).splitlines()[0].split(": ", 1)[-1]) from None
            raise self._fault(number, "", error) from None

    def merged(self, old: Archetype | None, entries: list[_Entry]) -> _Values:
        """One id's rows as one: each row after the first is a further range."""
        (first, values), *later = entries
        values = dict(values)
        for number, own in later:
            self.applied(None, number, own)
            for field, value in own.items():
                if field in _RANGE_FIELDS or value is ABSENT:
                    continue
                if values[field] is not ABSENT and values[field] != value:
                    cause = f"it differs from row {first}, which has the same id"
                    raise self._fault(number, field, f"{cause}; only min floor, max floor, weight and shape may")
                values[field] = value
        if not later and not self._columns.keys() & {"spawn_min_floor", "spawn_max_floor"}:
            return values
        listed = values.get("more_ranges", ABSENT)
        ranges = [] if listed is ABSENT else list(listed)
        tier = values.get("tier", old.tier if old else None)
        for number, own in later:
            span = {field: own[field] for field in ("id", *_RANGE_FIELDS) if field in own}
            low, high, weight, shape = spans_of(self._project, self.applied(None, number, span | {"tier": tier}))[0]
            ranges.append(FloorRange(min_floor=low, max_floor=high, weight=weight, shape=shape))
        return values | {"more_ranges": tuple(ranges) or ABSENT}
