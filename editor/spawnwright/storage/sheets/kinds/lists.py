"""Sheets of packs, named tables and players, and what towers share with them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from spawnwright.model.dungeon.floors import Member, Pack
from spawnwright.model.dungeon.tables import Entry, NamedTable
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Build, Player
from spawnwright.model.text import counted
from spawnwright.storage.sheets.cells.columns import OTHER_KEYS, Cells, Columns, ImportChange, Values, given
from spawnwright.storage.sheets.cells.fields import BLANK, Data
from spawnwright.storage.sheets.cells.headers import measures_something_else
from spawnwright.storage.sheets.cells.notations import is_placeholder
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row
from spawnwright.storage.sheets.plan import SURE, ColumnUse, ImportPlan, Options
from spawnwright.storage.sheets.reading.layout import sheet_of, top_of
from spawnwright.storage.sheets.rows.grid import (
    COUNT_WORDS,
    ENEMY_WORDS,
    Grid,
    has_roster_columns,
    header_key,
    read_range,
    vocabulary,
)
from spawnwright.storage.sheets.rows.names import NamedArchetypes, id_among
from spawnwright.storage.sheets.rows.records import Planner, RecordDraft, RowReader

NOTHING_WORDS = ("nothing", "none", "empty", "no spawn")
_HEADS = r"\d+(?: ?[-–] ?\d+)?"
_COUNT_FIRST = re.compile(rf"(?P<count>{_HEADS})(?: ?[x×*] | ?× ?| )(?P<name>.+)")
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?:(?: x| ?[×*:]) ?(?P<count>{_HEADS}))?")
_SPAWN_FIELDS = ("weight", "min_floor", "max_floor", "floor_range")
_FLOOR_WORDS = {
    "min_floor": "first floor, from floor, min depth, min level, from",
    "max_floor": "last floor, to floor, max depth, max level, to",
    "floor_range": "floor, depth, depths, levels",
    "weight": "frequency, freq, chance, probability, spawn weight",
}


def counted_names(text: str) -> list[tuple[str, str]]:
    """The name and count of each in "2 wolves, alpha x1"."""
    parts = filter(None, map(str.strip, re.split(r"[;,|\n]| \+ ", text)))
    matches = (_COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part) for part in parts)
    return [(match["name"], match["count"] or "1") for match in matches if match]


def adding_text(added: int, verb: str, others: int, noun: str) -> str:
    """Adds 2 nights and replaces 3."""
    if not added:
        return f"{verb.capitalize()} {counted(others, noun)}"
    return f"Adds {counted(added, noun)}" + (f" and {verb} {others:,}" if others else "")


@dataclass(frozen=True)
class ListSheet:
    """One list of the project, and how its sheet is laid out."""

    noun: str
    own: Columns
    words: dict[str, str]
    planner: "type[ListPlanner]"
    holds: str = ""
    """The field whose records take a row each."""
    held: Columns | None = None
    shorthands: tuple[str, ...] = ()
    """Columns that fill several fields."""

    @property
    def part(self) -> str:
        return f"{self.noun}s"

    @cached_property
    def fields(self) -> dict[str, str]:
        shorthands = {name: name.replace("_", " ").capitalize() for name in self.shorthands}
        titles = self.own.titles | (self.held.titles if self.held else {}) | shorthands
        return {header: header if "." in header else title for header, title in titles.items()}

    @cached_property
    def _vocabulary(self) -> dict[str, str]:
        return vocabulary(self.words) | {header_key(name): name for name in self.fields}

    def guess(self, headers: list[str]) -> list[str | None]:
        guesses = [self._vocabulary.get(header_key(header)) for header in headers]
        for column, header in enumerate(headers):
            unnumbered = self._vocabulary.get(header_key(header).rstrip("0123456789"))
            if guesses[column] in _SPAWN_FIELDS and measures_something_else(header):
                guesses[column] = None
            if "members" in self.shorthands and unnumbered == "archetype" and not guesses[column]:
                guesses[column] = "members"
        outright = {header_key(header) for header in headers}
        for column, guess in enumerate(guesses):
            if guess and header_key(guess) in outright and header_key(guess) != header_key(headers[column]):
                guesses[column] = None
        return guesses

    def is_header(self, headers: list[str]) -> bool:
        return len(set(self.guess(headers)) - {None}) > 1

    def grid(self, raw: RawSheet, options: Options) -> Grid:
        sheet = sheet_of(raw, is_header=self.is_header)
        return Grid(sheet, self.guess(sheet.headers), options, self.fields, self._holds_numbers)

    def _holds_numbers(self, header: str) -> bool:
        return any(each and each.field(header).holds_numbers for each in (self.own, self.held))

    def columns(self, _project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
        return self.grid(raw, options).uses()

    def rows(self, project: Project) -> list[Cells]:
        rows = []
        for record in getattr(project, self.part):
            own = self.own.cells(record)
            held = [self.held.row(each) for each in getattr(record, self.holds)] if self.held else []
            for cells in held or [{}]:
                rows.append(own | cells)
                own = {self.noun: own[self.noun]}
        return rows

    def plan(self, project: Project, raw: RawSheet, options: Options, *, whole: bool = False) -> ImportPlan:
        """Add or update the records that the sheet names. The `whole` list has no others."""
        grid = self.grid(raw, options)
        if not whole:
            grid.require_rows()
        cast = NamedArchetypes(project, exact=whole)
        planner = self.planner(self, cast, grid, options)
        plan = planner.plan(whole=whole)
        records = getattr(plan.project, self.part)
        updated = sum(record != planner.old.get(record.id, record) for record in records)
        return replace(
            plan,
            project=cast.with_added().changed(**{self.part: records}),
            added=list(cast.added),
            remarks=[*cast.remarks("to the roster at weight 0"), *plan.remarks, *planner.remarks(records)],
            summary=adding_text(len(planner.new_ids), "changes", updated, self.noun),
        )


class ListPlanner(Planner):
    """Finds a record by its id or its name. One that holds a list, as a pack holds members, takes a row for each."""

    def __init__(self, sheet: ListSheet, cast: NamedArchetypes, grid: Grid, options: Options) -> None:
        super().__init__(cast.project, sheet.part, RowReader(sheet.own, grid), grid, options)
        self.sheet = sheet
        self.cast = cast
        self._held = sheet.held and RowReader(sheet.held, grid, skipping=["count"] * ("members" in sheet.shorthands))
        self._ids: dict[str, str] = {}
        self._above = self.chosen_id()
        if not self._above and grid.column("name") is None:
            grid.require(sheet.noun, f"each {sheet.noun}'s id" + ", and no table is chosen" * (sheet is TABLES))

    def chosen_id(self) -> str | None:
        """The record that the options name, in place of a column."""
        return None

    def id_for(self, name: str) -> str:
        if name not in self._ids:
            self._ids[name] = name if self.cast.exact else id_among(self.old | self.drafts, name)
        return self._ids[name]

    def own_values(self, row: Row) -> Values:
        return self.reader.values(row)

    def held_values(self, row: Row, values: Values) -> list[Values]:
        """The held records of a row whose columns for them give these values."""
        return [values] if values else []

    def is_repeat(self, draft: RecordDraft, row: Row, held: list[Any], *, follows: bool) -> bool:
        """Whether a row with an earlier row's id may begin another record, and not go on with that one."""
        return not self.sheet.held

    def remarks(self, records: tuple[Any, ...]) -> list[str]:
        return self._held.remarks() if self._held else []

    def read(self, row: Row) -> None:
        noun = self.sheet.noun
        values = self.own_values(row)
        key = self._above
        goes_on = self.chosen_id() or (key and self.grid.columns(noun))
        name = given(values).get(noun) or (None if goes_on else given(values).get("name"))
        values.pop(noun, None)
        if name:
            key = self.id_for(name)
        if not key or not (name or self.sheet.held):
            raise self.grid.fault(row, None, f"it names no {noun}")
        held = []
        if self.sheet.held and self._held:
            for each in self.held_values(row, given(self._held.values(row))):
                held.append(self._held.record([row], self.sheet.held.data(each)))
        earlier = self.drafts.setdefault(key, [])
        if not earlier or (name and self.is_repeat(earlier[-1], row, held, follows=key == self._above)):
            earlier.append(RecordDraft(row))
            if name and key != name and key not in self.old and "name" not in values and "name" in self.sheet.fields:
                values["name"] = name
        earlier[-1].take(values, self.grid, row)
        earlier[-1].held += held
        self._above = key

    def data(self, key: str, draft: RecordDraft) -> Data:
        sheet = self.sheet
        data = sheet.own.data(draft.values | {sheet.noun: key}, None if self.cast.exact else self.old.get(key))
        lists_held = sheet.held and any(map(self.grid.columns, (*sheet.held.titles, "members")))
        if lists_held and (draft.held or sheet.holds in data):
            data[sheet.holds] = draft.held
        return data

    def changes(self, key: str, old: Any, new: Any) -> list[ImportChange]:
        return self.sheet.own.changes(f"{self.sheet.noun} {key}", old, new)

    def floors(self, row: Row) -> list[Values]:
        column = self.grid.column("floor_range")
        spans = [] if column is None else self.reader.spans(row, column)
        if any(last is not None and last < first for first, last in spans):
            raise self.grid.fault(row, column, f"'{self.grid.text(row, column)}' ends before it begins")
        return [{"min_floor": first, "max_floor": last} for first, last in spans]


class _PackPlanner(ListPlanner):
    merging = "Join the members"

    def own_values(self, row: Row) -> Values:
        values = self.reader.values(row)
        floors = self.floors(row)
        if len(floors) > 1:
            raise self.grid.fault(row, self.grid.column("floor_range"), "a pack has one range of floors, such as 1-3")
        values |= floors[0] if floors else {}
        self.reader.count_floors_from_one(row, values, "min_floor", "max_floor")
        return values

    def held_values(self, row: Row, values: Values) -> list[Values]:
        grid = self.grid
        if count := grid.text(row, grid.column("count")):
            values |= self._heads(row, grid.column("count"), count)
        members = [values] if values else []
        for column in grid.columns("members"):
            for name, count in () if is_placeholder(row.cells[column]) else counted_names(grid.text(row, column)):
                members.append({"archetype": name} | self._heads(row, column, count))
        for member in members:
            if member.get("archetype"):
                with grid.at(row):
                    member["archetype"] = self.cast.id_for(member["archetype"])
        return members

    def _heads(self, row: Row, column: int | None, text: str) -> Values:
        with self.grid.at(row, column):
            span = read_range(text, "a count or a range such as 2-4")
            if span.last is None:
                raise MalformedError(f"'{text}' has no upper end; write a range such as 2-4")
        return {"count": span.first} | ({"max_count": span.last} if span.last != span.first else {})

    def is_repeat(self, draft: RecordDraft, row: Row, held: list[Any], *, follows: bool) -> bool:
        if self.options.repeats == "merge":
            return False
        if not follows or any(not is_placeholder(row.cells[column]) for column in self.grid.columns("members")):
            return True
        if self.cast.exact or not self.grid.columns("count"):
            return False
        members: list[Any] = draft.held
        return not {each.archetype for each in members}.isdisjoint(each.archetype for each in held)


class _TablePlanner(ListPlanner):
    def chosen_id(self) -> str | None:
        return self.options.table

    def held_values(self, row: Row, values: Values) -> list[Values]:
        if not self.cast.exact:
            with self.grid.at(row):
                values |= self._yielded(values["archetype"]) if values.get("archetype") else {}
            # An entry's floors may be 0 or below, so only a range that would be empty means something else.
            if values.get("max_floor") in (0, -1) and values["max_floor"] < values.get("min_floor", 1):
                self.reader.remark(row, f"a max floor of {values.pop('max_floor')} is read as unlimited")
        return [values | floors for floors in self.floors(row) or [{}] if values or floors]

    def _yielded(self, name: str) -> Values:
        if not self.cast.knows(name):
            if name.casefold() in NOTHING_WORDS or is_placeholder(name):
                return {"archetype": BLANK}
            packs = {pack.id: pack for pack in self.project.packs}
            if (pack := id_among(packs, name)) in packs:
                return {"archetype": BLANK, "pack": pack}
        return {"archetype": self.cast.id_for(name)}


PACKS = ListSheet(
    "pack",
    Columns((Pack,), without=("members",), renamed={"id": "pack"}),
    _FLOOR_WORDS
    | {
        "pack": "id, pack id, group, group id, encounter, encounter id, squad, troop, horde, formation",
        "name": "pack name, group name, encounter name",
        "floor_range": "floors, " + _FLOOR_WORDS["floor_range"],
        "preferred_room": "room",
        "archetype": ENEMY_WORDS + ", member",
        "count": COUNT_WORDS + ", min, min count",
        "max_count": "max",
        "members": "monsters, enemies, units, composition",
    },
    _PackPlanner,
    "members",
    Columns((Member,), renamed={OTHER_KEYS: "member_other_keys"}),
    ("members", "floor_range"),
)
TABLES = ListSheet(
    "table",
    Columns(
        (NamedTable,), without=("entries",), renamed={"id": "table", "floors": "table_floors", "depth": "table_depth"}
    ),
    _FLOOR_WORDS
    | {
        "table": "table id, spawn table, biome, branch, zone, area, region",
        "archetype": ENEMY_WORDS + ", entry",
        "min_floor": "min, " + _FLOOR_WORDS["min_floor"],
        "max_floor": "max, " + _FLOOR_WORDS["max_floor"],
        "floor_range": "floors, " + _FLOOR_WORDS["floor_range"],
    },
    _TablePlanner,
    "entries",
    Columns((Entry,), renamed={"table": "inner_table", OTHER_KEYS: "entry_other_keys"}),
    ("floor_range",),
)
PLAYERS = ListSheet(
    "player",
    Columns((Player,), without=("builds",), renamed={"id": "player"}),
    {},
    ListPlanner,
    "builds",
    Columns((Build,), renamed={OTHER_KEYS: "build_other_keys"}),
)


def _headers(sheet: ListSheet, raw: RawSheet) -> list[str]:
    headers = top_of(raw, sheet.is_header).headers
    return headers if sheet.is_header(headers) else []


def _names_packs(header: str) -> bool:
    return header_key(header).startswith(("pack", "encounter", "squad", "troop", "horde", "formation"))


def packs_likelihood(_project: Project, raw: RawSheet) -> float:
    headers = _headers(PACKS, raw)
    fields = PACKS.guess(headers)
    if has_roster_columns(headers) or not {"pack", "name"} & set(fields):
        return 0
    if "members" in fields:
        # Numbered columns may also be a roster's: unit_1 and unit_2 could be what a monster summons.
        is_numbered = headers[fields.index("members")][-1].isdigit()
        has_counts = any(PACKS.guess([header.rstrip("0123456789")]) == ["count"] for header in headers)
        if not is_numbered or (any(map(_names_packs, headers)) and not has_counts):
            return SURE
    if "archetype" not in fields:
        return 0
    if "count" in fields and "pack" in map(header_key, headers):
        return SURE
    leading = [header_key(header) for header in headers[: fields.index("archetype")]]
    by_name = any(map(_names_packs, leading))
    return SURE if by_name or ("count" in fields and any(key.startswith("group") for key in leading)) else 0


def entries_likelihood(_project: Project, raw: RawSheet) -> float:
    headers = _headers(TABLES, raw)
    fields = TABLES.guess(headers)
    if has_roster_columns(headers) or not {"table", "archetype", "weight"} <= set(fields):
        return 0
    # After the names, a biome is more likely a roster's remark on each monster.
    is_named_outright = "table" in header_key(headers[fields.index("table")])
    return 0.8 if is_named_outright or fields.index("table") < fields.index("archetype") else 0
