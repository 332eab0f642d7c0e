"""Towers, a row for each or for each of its levels. Levels become a line of upgrades."""

from dataclasses import replace
from functools import partial
from string import ascii_lowercase
from typing import Any

from spawnwright.model.imports import Upgrades
from spawnwright.model.names import name_key
from spawnwright.model.text import tidy
from spawnwright.storage.sheets.cells.columns import Values, given
from spawnwright.storage.sheets.cells.fields import Data
from spawnwright.storage.sheets.cells.headers import FACTOR_WORDS, header_words, known_field
from spawnwright.storage.sheets.cells.notations import is_numeric
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row, cell_text
from spawnwright.storage.sheets.kinds.lists import ListPlanner, ListSheet
from spawnwright.storage.sheets.kinds.tower_columns import (
    ADDING_WORDS,
    COLUMNS,
    RATE,
    SHORTHANDS,
    SHOT_RATE,
    aim_of,
    field_of,
    tower_grid,
)
from spawnwright.storage.sheets.plan import Answer, Options, asking
from spawnwright.storage.sheets.rows.grid import Grid
from spawnwright.storage.sheets.rows.names import NamedArchetypes, id_among
from spawnwright.storage.sheets.rows.records import RecordDraft
from spawnwright.storage.sheets.rows.tree_grid import HOLD_A_LIST, TreeGrid
from spawnwright.storage.sheets.rows.units import settle_units, time_between

_TIMES = {"cooldown": 8, "slow_time": 100, "poison_time": 100}
_DISTANCES = {"range": 16, "splash": 16, "chain_range": 16, "shot_radius": 16, "shot_speed": 100}
_FIGHTING = ("damage", "range", "cooldown", SHOT_RATE)
_NOT_CARRIED = ("name", "notes", "cost", "cost_step", "refund", "colour", "icon", "upgrades_to", "level")


def _column_of_names(grid: Grid) -> int | None:
    """The one that tells towers apart. In a tree, their levels may have names too."""
    if grid.columns("tower") or not isinstance(grid, TreeGrid):
        return grid.column("tower" if grid.columns("tower") else "name")
    levels = [grid.nodes[column] for column in grid.columns("level") + grid.columns("branch")]
    names = (column for column, fields in enumerate(grid.mapping) if "name" in fields)
    return next((column for column in names if grid.nodes[column].owner not in levels), None)


def _is_a_slow(grid: Grid, column: int) -> bool:
    words = set(header_words(grid.name(column)))
    shares = (isinstance(cell, float) and 0 <= cell <= 1 for cell in grid.written(column))
    return "slow" in words and not words & {"chance", "radius", "range"} and all(shares)


class _TowerPlanner(ListPlanner):
    def __init__(self, sheet: ListSheet, cast: NamedArchetypes, grid: Grid, options: Options) -> None:
        self._names = _column_of_names(grid)
        if self._names is None and not cast.exact:
            texts = [column for column in grid.unread() if not all(map(is_numeric, grid.written(column)))]
            grid.ask_for(options, "tower", "each tower's name", texts, "It is all one tower")
        super().__init__(sheet, cast, grid, options)
        self._has_levels = isinstance(grid, TreeGrid) or bool(grid.columns("level"))
        self._lines: dict[str, list[RecordDraft]] = {}
        self._remarks = []
        if not cast.exact:
            self._ask_what_is_unclear()
            self._remarks = settle_units(grid, options, _TIMES, _DISTANCES)

    def chosen_id(self) -> str | None:
        return "tower" if "tower" in self.grid.absent else None

    def _ask_what_is_unclear(self) -> None:
        grid = self.grid
        numbers = [column for column in grid.unread() if all(map(is_numeric, grid.written(column)))]
        numbers = [column for column in numbers if known_field(grid.name(column)) not in ("id", "stats.hp", "colour")]
        rates = [column for column in numbers if field_of(grid.name(column)) == RATE]
        rates = [column for column in rates if grid.name(column) == grid.name(rates[0])]
        if isinstance(grid, TreeGrid):  # not the rate of an aura or an animation
            read = {node.parent for node, fields in zip(grid.nodes, grid.mapping, strict=True) if fields}
            rates = [column for column in rates if grid.nodes[column].parent in read]
        if rates and not grid.columns("cooldown") and not grid.columns(SHOT_RATE):
            text = f"Is {grid.sheet.column_title(rates[0])} the shots per second, or the time between shots?"
            meanings = {"Shots per second": SHOT_RATE, "Time between shots": "cooldown", "Leave it out": ""}
            grid.ask(self.options, rates, text, meanings)
        slows = [column for column in numbers if _is_a_slow(grid, column)]
        if slows and not grid.columns("slow") and not grid.columns("slows_by"):
            text = (
                f"Is {grid.sheet.column_title(slows[0])} the share of its speed that an enemy loses, or the share "
                "that it keeps?"
            )
            same = [column for column in slows if grid.name(column) == grid.name(slows[0])]
            grid.ask(
                self.options,
                same,
                text,
                {"The share it loses": "slows_by", "The share it keeps": "slow", "Leave it out": ""},
            )
        # A tower that the project has keeps what the table does not give.
        if numbers and any(id_among(self.old, grid.text(row, self._names)) not in self.old for row in grid.sheet.rows):
            for field in ("cost", "range", "damage", *([] if grid.columns(SHOT_RATE) else ["cooldown"])):
                likely = sorted(numbers, key=lambda column: field not in grid.sheet.headers[column].casefold())
                grid.ask_for(
                    self.options,
                    field,
                    f"a tower's {field.replace('cooldown', 'time between shots')}",
                    likely,
                    "Nowhere",
                )

    def own_values(self, row: Row) -> Values:
        """Other games have other words for an aim, and may count the shots in a second."""
        values = self.reader.values(row)
        if isinstance(values.get("aim"), str):
            values["aim"] = aim_of(values["aim"])
        amounts = {field: self.grid.amount(row, field) for field in (SHOT_RATE, "slows_by", "upgrade_cost")}
        return values | {field: amount for field, amount in amounts.items() if amount is not None}

    def read(self, row: Row) -> None:
        if not self._has_levels:
            super().read(row)
            return
        values = self.own_values(row)
        name = "" if self._names is None else cell_text(row.cells[self._names])
        values.pop("tower", None)
        if name:
            self._above = self.id_for(name)
        if not self._above:
            raise self.grid.fault(row, None, "it names no tower")
        if name and self._above not in (name, *self.old, *self._lines) and not self.grid.columns("name"):
            values["name"] = name
        self._lines.setdefault(self._above, []).append(RecordDraft(row, values, rows=[row]))
        self.drafts.setdefault(self._above, [])

    def finish(self) -> None:
        if self._has_levels:
            self.drafts = {}  # so that each tower is followed by its upgrades
        for key, rows in self._lines.items():
            firsts = [draft for draft in rows if self._is_a_base(draft)]
            if len(firsts) > 1:  # repeated ids, which are asked about
                self.drafts[key] = firsts
            else:
                self._add_line(key, self._levels(rows))

    def _is_a_base(self, draft: RecordDraft) -> bool:
        """In a tree, whether the row is a tower's own, and not one of its levels."""
        grid = self.grid
        if not isinstance(grid, TreeGrid):
            return False
        series = [
            column
            for column, fields in enumerate(grid.mapping)
            if grid.nodes[column].shape == "series" and set(fields).difference(HOLD_A_LIST)
        ]
        inner = series + grid.columns("level") + grid.columns("branch")
        return all(draft.row.cells[column] == "" for column in inner)

    def _levels(self, rows: list[RecordDraft]) -> list[RecordDraft]:
        """A tower's own row is its first level, unless it only holds what its levels share."""
        base, *others = rows
        if not isinstance(self.grid, TreeGrid):
            numbers = [self.grid.text(draft.row, self.grid.column("level")) for draft in rows]
            if len(set(numbers)) < len(numbers) and not self.grid.columns("branch"):
                raise self.grid.fault(
                    rows[-1].row, self.grid.column("level"), "this tower has the same upgrade level twice"
                )
            if not all(map(str.isdecimal, numbers)):
                return rows
            if min(map(int, numbers)) > 1:
                raise self.grid.fault(
                    base.row, self.grid.column("level"), "no row gives this tower's first upgrade level"
                )
            return sorted(rows, key=self._number)
        if not others or not self._is_a_base(base) or self._branch(others[0]):
            return rows
        shared = given(base.values)
        first = {field: value for field, value in given(others[0].values).items() if value != 0 or field != "cost"}
        differ = any(
            shared.get(field, value) != value for field, value in first.items() if field in (*_FIGHTING, "cost")
        )
        are_upgrades = any(
            "upgrade" in self.grid.nodes[column].path.casefold() for column in self.grid.columns("level")
        )
        is_same = all(first.get(field) == shared[field] for field in _FIGHTING if field in shared)
        if shared.keys() & _FIGHTING and (differ or ("damage" in shared and are_upgrades and not is_same)):
            return rows
        own = {field: shared[field] for field in ("name", "cost") if field in shared}
        return [replace(others[0], values=shared | first | own), *others[1:]]

    def _number(self, draft: RecordDraft) -> int:
        return int(self.grid.text(draft.row, self.grid.column("level")))

    def _branch(self, draft: RecordDraft) -> str:
        return " ".join(filter(None, (self.grid.text(draft.row, column) for column in self.grid.columns("branch"))))

    def _add_line(self, key: str, levels: list[RecordDraft]) -> None:
        base, *upgrades = levels
        self.drafts[key] = [base]
        branches = list(dict.fromkeys(filter(None, map(self._branch, upgrades))))
        # A first level with a price of upgrading gives that of the next, as each later one then does.
        prices_the_next = bool(given(base.values).get("upgrade_cost"))
        last = {"": (base, 1)}
        for draft in upgrades:
            branch = self._branch(draft)
            below, level = last.get(branch, last[""])
            letter = ascii_lowercase[branches.index(branch) % 26] if branch and len(branches) > 1 else ""
            mark = f"{level + 1}{letter}"
            carried = {field: value for field, value in given(below.values).items() if field not in _NOT_CARRIED}
            values = carried | self._raised(draft, carried, given(base.values)) | {"upgrade_only": True}
            price = given((below if prices_the_next else draft).values).get("upgrade_cost")
            values |= {} if price is None else {"cost": price}
            name = given(base.values).get("name")
            if name and name_key(str(values.get("name", name))) == name_key(name):
                values["name"] = f"{name} {mark}"
            upgrade_id = f"{key[:70]}_{mark}"
            earlier = given(below.values).get("upgrades_to") or ()
            below.values["upgrades_to"] = [*([earlier] if isinstance(earlier, str) else earlier), upgrade_id]
            last[branch] = (replace(draft, values=values), level + 1)
            self.drafts.setdefault(upgrade_id, []).append(last[branch][0])

    def _raised(self, draft: RecordDraft, below: Values, base: Values) -> Values:
        """An upgrade's values. The file may give what it adds, or what it multiplies by."""
        grid = self.grid
        values = given(draft.values)
        for field, value in values.items():
            before = below.get(field)
            if field == "upgrade_cost" or type(value) not in (int, float) or type(before) not in (int, float):
                continue
            column = grid.source(draft.row, grid.columns(field)[0])
            words = set(header_words(grid.name(column)))
            if words & FACTOR_WORDS:
                values[field] = tidy(before * value * grid.divisors.get(column, 1))
            elif words & ADDING_WORDS or self.options.upgrades == "added":
                values[field] = tidy(before + value)
            elif (
                self.options.upgrades is None and field in ("damage", "range") and 2 * value <= (base.get(field) or -1)
            ):
                text = f"{grid.sheet.row_title(draft.row.number)}, an upgrade has less {field} than its tower."
                answers: dict[str, Upgrades] = {"They are added": "added", "They are the new values": "values"}
                raise asking(
                    self.options,
                    f"{text} Are an upgrade's numbers added to the tower's, or are they the new values?",
                    [Answer(label, replace(self.options, upgrades=way)) for label, way in answers.items()],
                )
        return values

    def data(self, key: str, draft: RecordDraft) -> Data:
        values = {field: value for field, value in draft.values.items() if field not in SHORTHANDS}
        if (rate := draft.values.get(SHOT_RATE)) is not None and (rate or values.get("damage") != 0):
            values["cooldown"] = time_between(self.grid, draft.row, rate, SHOT_RATE, "cooldown")
        if "slows_by" in draft.values:
            values["slow"] = tidy(1 - draft.values["slows_by"])
        data = super().data(key, replace(draft, values=values))
        if (upgrades := given(values).get("upgrades_to")) and not self.cast.exact:
            named = partial(id_among, self.old | self.drafts)
            data["upgrades_to"] = named(upgrades) if isinstance(upgrades, str) else [named(str(e)) for e in upgrades]
        return data

    def remarks(self, records: tuple[Any, ...]) -> list[str]:
        if self.cast.exact:
            return []
        new = {tower.id: tower for tower in records if tower.id not in self.old}
        remarks = list(self._remarks)
        for name in ("cost", "range", "cooldown", "damage"):
            if lacking := [key for key, tower in new.items() if name not in tower.model_fields_set]:
                remarks.append(f"The {name} is left to the default for {', '.join(lacking)}.")
        if self.grid.columns("slow") or self.grid.columns("slows_by"):
            remarks.append("Slow is the share of its speed that an enemy keeps, and it needs a slow_time.")
        return remarks


class _TowerSheet(ListSheet):
    def grid(self, raw: RawSheet, options: Options) -> Grid:
        return tower_grid(raw, options, self.fields)


TOWERS = _TowerSheet("tower", COLUMNS, {}, _TowerPlanner, shorthands=SHORTHANDS)
