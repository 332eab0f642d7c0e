"""The values that one row of a roster gives an archetype."""

from collections import defaultdict
from typing import Any

from spawnwright.model.archetype import FloorRange
from spawnwright.model.errors import MalformedError
from spawnwright.model.text import number_text, spans_text
from spawnwright.storage.sheets.columns import asks_if_unique, own_field
from spawnwright.storage.sheets.notations import is_colour_word, is_dice, is_percentage, rarity_weight
from spawnwright.storage.sheets.numbers import Numbers, is_numeric
from spawnwright.storage.sheets.reading.sheet import Cell, Sheet
from spawnwright.storage.sheets.values import (
    ABSENT,
    FLOORS,
    OTHER_KEYS,
    OWN,
    STATS,
    holds_numbers,
    is_switch,
    read_unique,
    read_value,
)

Values = dict[str, Any]


class RowValues:
    """Reads rows, and keeps account of each cell that was not taken at its word."""

    def __init__(self, sheet: Sheet, columns: dict[str, int]) -> None:
        self._sheet = sheet
        self._columns = columns
        self._numeric = {field: column for field, column in columns.items() if holds_numbers(field)}
        cells = (row[column] for _, row in sheet.rows for column in self._numeric.values())
        self._numbers = Numbers(cells, comma_separated=sheet.comma_separated)
        self._dice = {
            field: own_field(f"{field.removeprefix(STATS)}_dice", exact=True)
            for field, column in self._numeric.items()
            if field.startswith(STATS) and any(is_dice(row[column]) for _, row in sheet.rows)
        }
        self._marks_uniques = "max_per_run" in columns and _marks_uniques(sheet, columns["max_per_run"])
        self._read: dict[tuple[str, Cell, type], Any] = {}
        self._remarks: defaultdict[str, set[int]] = defaultdict(set)
        self._refuse_mixed_weights()

    def _refuse_mixed_weights(self) -> None:
        """Beside 50%, a weight of 30 would be sixty times as likely."""
        column = self._columns.get("spawn_weight")
        cells = {} if column is None else {number: row[column] for number, row in self._sheet.rows}
        if any(map(is_percentage, cells.values())):
            for number, cell in cells.items():
                if is_numeric(cell) and self._value(number, "spawn_weight", cell) > 1:
                    cause = "other weights have a % sign and this one has none; give it to all or to none"
                    raise self.fault(number, "spawn_weight", cause)

    def remarks(self) -> list[str]:
        remarks = [
            f"{'Row' if len(rows) == 1 else 'Rows'} {spans_text(sorted(rows))}: {text}."
            for text, rows in self._remarks.items()
        ]
        for column in dict.fromkeys(self._numeric.values()):
            cells = [row[column] for _, row in self._sheet.rows]
            if any(map(is_percentage, cells)):
                plain = ", but its numbers with no % sign stand as they are" if any(map(is_numeric, cells)) else ""
                remarks.append(f"In {self._sheet.column_title(column)}, 75% is read as 0.75{plain}.")
            if rarities := {weight: cell for cell in cells if (weight := rarity_weight(cell))}:
                weights = ", ".join(f"{rarities[each]} {number_text(each)}" for each in sorted(rarities, reverse=True))
                remarks.append(f"In {self._sheet.column_title(column)}, the weights are: {weights}.")
        return remarks

    def remark(self, number: int, text: str) -> None:
        self._remarks[text].add(number)

    def fault(self, number: int, field: str, cause: object) -> MalformedError:
        stand_in = {"id": "name", "spawn_min_floor": FLOORS, "spawn_max_floor": FLOORS}.get(field, field)
        column = self._columns.get(field, self._columns.get(stand_in))
        return MalformedError(f"{f'Row {number}' if column is None else self._sheet.place(number, column)}: {cause}.")

    def of(self, number: int, cells: list[Cell]) -> Values:
        values = {field: self._value(number, field, cells[column]) for field, column in self._columns.items()}
        for field, key in self._dice.items():
            cell = cells[self._columns[field]]
            values.setdefault(key, cell if is_dice(cell) else ABSENT)
            if is_dice(cell):
                self.remark(number, f"{field} is the mean of the dice, which are kept as {key.removeprefix(OWN)}")
        if FLOORS in values:
            self._spread_floors(number, values)
        self._count_floors_from_one(number, values)
        if isinstance(values.get("colour"), str) and is_colour_word(values["colour"]):
            values[f"{OWN}colour_name"] = values.pop("colour")
            self.remark(number, "the colour is not a CSS name, so it is kept as colour_name and not shown")
        if OTHER_KEYS in values:
            _gather_own_keys(values)
        return values

    def _value(self, number: int, field: str, cell: Cell) -> Any:
        key = (field, cell, type(cell))  # most cells of a column repeat
        if key not in self._read:
            try:
                is_unique = field == "max_per_run" and self._marks_uniques
                self._read[key] = read_unique(cell) if is_unique else read_value(field, cell, self._numbers)
            except MalformedError as error:
                raise self.fault(number, field, error) from None
        return self._read[key]

    def _spread_floors(self, number: int, values: Values) -> None:
        spans = values.pop(FLOORS)
        if spans is ABSENT:
            values.update(spawn_min_floor=ABSENT, spawn_max_floor=ABSENT)
            return
        (first, last), *further = spans
        values.update(spawn_min_floor=first, spawn_max_floor=last)
        if further:
            shared = {name: values.get(f"spawn_{name}", ABSENT) for name in ("weight", "shape")}
            shared = {name: value for name, value in shared.items() if value is not ABSENT}
            ranges = ({"min_floor": low, "max_floor": high} | shared for low, high in further)
            try:
                values["more_ranges"] = tuple(map(FloorRange.from_data, ranges))
            except MalformedError as error:
                raise self.fault(number, FLOORS, error) from None

    def _count_floors_from_one(self, number: int, values: Values) -> None:
        first = values.get("spawn_min_floor")
        last = values.get("spawn_max_floor")
        if first == 0:
            values["spawn_min_floor"] = 1
            self.remark(number, "floor 0 is read as floor 1, the first")
        if last == 0 and first == 0:
            values["spawn_max_floor"] = 1
        elif last in (0, -1):
            values["spawn_max_floor"] = None
            self.remark(number, f"a max floor of {last} is read as unlimited")


def _marks_uniques(sheet: Sheet, column: int) -> bool:
    """Whether a column for the max per run says yes and no, so that a 0 in it is no cap."""
    if asks_if_unique(sheet.headers[column]):
        return True
    cells = [row[column] for _, row in sheet.rows]
    return all(map(is_switch, cells)) and not all(is_numeric(cell) or cell == "" for cell in cells)


def _gather_own_keys(values: Values) -> None:
    """The column of other keys replaces them all, so it must hold those that have a column too."""
    keys = {} if values[OTHER_KEYS] is ABSENT else dict(values[OTHER_KEYS])
    for field in [field for field in values if field.startswith(OWN)]:
        if (value := values.pop(field)) is not ABSENT:
            keys[field.removeprefix(OWN)] = value
    values[OTHER_KEYS] = keys or ABSENT
