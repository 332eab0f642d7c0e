"""How rows become records, and what that does to a list of the project."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spawnwright.engine.roster.stat_links import stats_read
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Colour, Record
from spawnwright.model.text import number_text, spans_text
from spawnwright.storage.sheets.cells.columns import OWN, Columns, ImportChange, Values
from spawnwright.storage.sheets.cells.fields import BLANK, Data, read_text
from spawnwright.storage.sheets.cells.notations import (
    Bounds,
    is_colour_word,
    is_dice,
    is_formula,
    is_numeric,
    is_percentage,
    is_placeholder,
    rarity_weight,
    read_spans,
)
from spawnwright.storage.sheets.cells.sheet import Cell, Row, cell_text
from spawnwright.storage.sheets.plan import Answer, ImportPlan, OpenQuestionError, Options, Question
from spawnwright.storage.sheets.rows.grid import Grid
from spawnwright.storage.sheets.rows.units import in_our_unit

_MOST_LISTED = 200


class RowReader:
    """Reads a record's values from each row, and keeps account of each cell that was not taken at its word."""

    def __init__(
        self, columns: Columns, grid: Grid, skipping: Collection[str] = (), stats: Collection[str] = ()
    ) -> None:
        """A stat's formula may read these `stats`."""
        self._stats = frozenset(stats)
        self._columns = columns
        self._grid = grid
        headers = [header for headers in grid.mapping for header in headers if columns.has(header)]
        found = {header: grid.column(header) for header in headers if header not in skipping}
        self._at = {header: column for header, column in found.items() if column is not None}
        self._numeric = {header: at for header, at in self._at.items() if columns.field(header).holds_numbers}
        self._dice = [header for header, column in self._numeric.items() if any(map(is_dice, grid.cells(column)))]
        self._colours = [header for header in self._at if Colour in columns.field(header).types]
        self._read: dict[tuple[str, int, Cell, type], Any] = {}
        self._remarks: defaultdict[str, set[int]] = defaultdict(set)
        for header, column in self._numeric.items():
            if columns.field(header).is_weight and any(map(is_percentage, grid.cells(column))):
                self._refuse_mixed_weights(header, column)

    def _refuse_mixed_weights(self, header: str, column: int) -> None:
        """Beside 50%, a weight of 30 would be sixty times as likely."""
        for row in self._grid.sheet.rows:
            if is_numeric(row.cells[column]) and self.value(header, row, column) > 1:
                cause = "other weights have a % sign and this one has none; give it to all or to none"
                raise self._grid.fault(row, column, cause)

    def value(self, header: str, row: Row, column: int) -> Any:
        column = self._grid.source(row, column)
        cell = row.cells[column]
        key = (header, column, cell, type(cell))  # most cells of a column repeat
        if key not in self._read and self._reads_stats(header, cell):
            self._read[key] = cell
        if key not in self._read:
            with self._grid.at(row, column):
                value = self._columns.read(header, cell, self._grid.numbers)
                if isinstance(value, float) and not cell_text(cell).endswith("s"):  # as 2 s and 3 tiles do
                    value = in_our_unit(self._grid, column, value, self._columns.field(header).unit)
            self._read[key] = value
        return self._read[key]

    def _reads_stats(self, header: str, cell: Cell) -> bool:
        is_stat = self._stats and self._columns.field(header).path[0] == "stats"
        return bool(is_stat and type(cell) is str and stats_read(cell) and is_formula(cell, self._stats))

    def values(self, row: Row) -> Values:
        values = {header: self.value(header, row, column) for header, column in self._at.items()}
        for header in self._dice:
            cell = row.cells[self._at[header]]
            key = f"{self._columns.field(header).name}_dice"
            values.setdefault(OWN + key, cell if is_dice(cell) else BLANK)
            if is_dice(cell):
                self.remark(row, f"{header} is the mean of the dice, which are kept as {key}")
        for header in self._colours:
            if isinstance(values[header], str) and is_colour_word(values[header]):
                values[f"{OWN}{header}_name"] = values.pop(header)
                self.remark(row, f"the colour is not a CSS name, so it is kept as {header}_name and not shown")
        return values

    def spans(self, row: Row, column: int) -> list[Bounds]:
        """The floors in a cell that holds both ends of one range or more."""
        with self._grid.at(row, column) as cell:
            return [] if is_placeholder(cell) or read_text(cell) in ("", "null") else read_spans(read_text(cell))

    def count_floors_from_one(self, row: Row, values: Values, first_header: str, last_header: str) -> None:
        first = values.get(first_header)
        last = values.get(last_header)
        if first == 0:
            values[first_header] = 1
            self.remark(row, "floor 0 is read as floor 1, the first")
        if last == 0 and first == 0:
            values[last_header] = 1
        elif last in (0, -1):
            values[last_header] = None
            self.remark(row, f"a max floor of {last} is read as unlimited")

    def record(self, rows: Sequence[Row], data: Data, stand_ins: dict[str, str] | None = None) -> Any:
        """Validates the data of these rows. `stand_ins` names the column to blame for a field that has none."""
        try:
            return self._columns.records[0].from_data(data)
        except MalformedError as error:
            place, _, cause = str(error).splitlines()[0].partition(": ")
            blamed = {name: self._grid.column(header) for name, header in (stand_ins or {}).items()}
            blamed |= {".".join(self._columns.field(header).path): column for header, column in self._at.items()}
            for name, column in blamed.items():
                if column is not None and (place == name or place.startswith((f"{name}.", f"{name}["))):
                    row = next((row for row in rows if row.cells[column] != ""), rows[0])
                    raise self._grid.fault(row, column, cause) from None
            raise self._grid.fault(rows[0], None, error) from None

    def remark(self, row: Row, text: str) -> None:
        self._remarks[text].add(row.number)

    def remarks(self) -> list[str]:
        remarks = [
            f"{'Row' if len(rows) == 1 else 'Rows'} {spans_text(sorted(rows))}: {text}."
            for text, rows in self._remarks.items()
        ]
        for column in dict.fromkeys(self._numeric.values()):
            cells = self._grid.cells(column)
            title = self._grid.sheet.column_title(column)
            if any(map(is_percentage, cells)):
                plain = ", but its numbers with no % sign stand as they are" if any(map(is_numeric, cells)) else ""
                remarks.append(f"In {title}, 75% is read as 0.75{plain}.")
            if rarities := {weight: cell for cell in dict.fromkeys(cells) if (weight := rarity_weight(cell))}:
                weights = ", ".join(f"{rarities[each]} {number_text(each)}" for each in sorted(rarities, reverse=True))
                remarks.append(f"In {title}, the weights are: {weights}.")
        return remarks


@dataclass
class RecordDraft:
    """A record that is being read from its rows."""

    row: Row
    values: Values = field(default_factory=dict)
    held: list[Record] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def take(self, values: Values, grid: Grid, row: Row) -> None:
        """Its own fields may stand on any of its rows, or on all of them alike."""
        self.rows.append(row)
        for header, value in values.items():
            before = self.values.get(header, BLANK)
            if before is BLANK:
                self.values[header] = value
            elif value is not BLANK and value != before:
                with grid.at(row, grid.column(header)):
                    raise MalformedError(
                        f"an earlier row of the same one gives another {header}, {before}; "
                        "make them agree, or ignore the column"
                    )


class Planner(ABC):
    """Adds and updates the records of one list by id. A subclass says what is particular to its kind of record."""

    merging = ""
    """The label of the answer that makes one record of a repeated id, where there is such an answer."""
    stand_ins: dict[str, str] | None = None

    def __init__(self, project: Project, part: str, reader: RowReader, grid: Grid, options: Options) -> None:
        self.project = project
        self.part = part
        self.reader = reader
        self.grid = grid
        self.options = options
        self.old: dict[str, Any] = {record.id: record for record in getattr(project, part)}
        self.drafts: dict[str, list[RecordDraft]] = {}
        """A draft for each time that an id is given."""

    @abstractmethod
    def read(self, row: Row) -> None:
        """Put a row into `drafts`."""

    @abstractmethod
    def data(self, key: str, draft: RecordDraft) -> Data: ...

    @abstractmethod
    def changes(self, key: str, old: Any, new: Any) -> list[ImportChange]: ...

    def finish(self) -> None:  # noqa: B027
        """After the last row."""

    def merged(self, key: str, drafts: list[RecordDraft]) -> RecordDraft:
        return drafts[0]

    def other_answers(self) -> dict[str, Answer]:
        """Further ways out of repeated ids, by their advice for the command line."""
        return {}

    def plan(self, *, whole: bool = False) -> ImportPlan:
        """The `whole` list has no records but the sheet's."""
        for row in self.grid.sheet.rows:
            self.read(row)
        self.finish()
        self._refuse_repeats()
        records = {} if whole else dict(self.old)
        for key, repeated in self.drafts.items():
            draft = self._chosen(key, repeated)
            record = self.reader.record(draft.rows, self.data(key, draft), self.stand_ins)
            records[key] = self.old[key] if self.old.get(key) == record else record
        changes = [
            change
            for key in self.old | records
            if self.old.get(key) is not records.get(key)
            for change in self.changes(key, self.old.get(key), records.get(key))
        ]
        planned = self.project.changed(**{self.part: tuple(records.values())})
        return ImportPlan(planned, [], changes, self.reader.remarks(), self.grid.uses(), self.grid.skipped)

    @property
    def new_ids(self) -> list[str]:
        return [key for key in self.drafts if key not in self.old]

    def _chosen(self, key: str, repeated: list[RecordDraft]) -> RecordDraft:
        if self.options.repeats == "merge":
            return self.merged(key, repeated)
        chosen = repeated[-1 if self.options.repeats == "last" else 0]
        for row in (row for other in repeated if other is not chosen for row in other.rows):
            self.grid.skip(row, f"has the id of row {chosen.row.number}")
        return chosen

    def _refuse_repeats(self) -> None:
        options = self.options
        repeats = [
            f"'{key[:80]}' in rows {spans_text([draft.row.number for draft in drafts])}"
            for key, drafts in self.drafts.items()
            if len(drafts) > 1
        ]
        if not repeats or options.repeats in ("first", "last") or (self.merging and options.repeats == "merge"):
            return
        more = f"; and {len(repeats) - _MOST_LISTED:,} more" if len(repeats) > _MOST_LISTED else ""
        others = self.other_answers()
        answers = [
            *others.values(),
            Answer("Keep first", replace(options, repeats="first")),
            Answer("Keep last", replace(options, repeats="last")),
        ]
        advice = ["Change them, or use --repeats first or --repeats last."]
        if self.merging:
            answers.append(Answer(self.merging, replace(options, repeats="merge")))
            advice.append(f"To {self.merging.lower()}, use --repeats merge.")
        question = Question(f"Ids are repeated: {'; '.join(repeats[:_MOST_LISTED])}{more}.", tuple(answers))
        raise OpenQuestionError(question, " ".join([*advice, *others]))
