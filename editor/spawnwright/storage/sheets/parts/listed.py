"""Sheets of records that have ids: packs, towers, named tables and players."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spawnwright.model.errors import MalformedError
from spawnwright.model.floors import Member, Pack
from spawnwright.model.names import name_key
from spawnwright.model.project import Project
from spawnwright.model.record import Record
from spawnwright.model.siege import Build, Player
from spawnwright.model.tables import Entry, NamedTable
from spawnwright.model.text import counted, slug, unused_name
from spawnwright.model.towers import Tower
from spawnwright.storage.sheets.columns import measures_something_else
from spawnwright.storage.sheets.parts.cast import NamedArchetypes
from spawnwright.storage.sheets.parts.cells import BLANK
from spawnwright.storage.sheets.parts.grid import (
    COUNT_WORDS,
    ENEMY_WORDS,
    Grid,
    header_key,
    read_range,
    sheet_under,
    vocabulary,
)
from spawnwright.storage.sheets.parts.records import Cells, Columns, RecordDraft, Values, changes_between, given
from spawnwright.storage.sheets.parts.tower_terms import SHOT_RATE, in_our_terms, is_shot_rate, rate_questions
from spawnwright.storage.sheets.plan import ColumnUse, ImportPlan, Options
from spawnwright.storage.sheets.reading.sheet import RawSheet, Row
from spawnwright.storage.sheets.repeats import refuse_repeats
from spawnwright.storage.sheets.values import OTHER_KEYS, is_placeholder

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


def id_among(records: dict[str, Any], name: str) -> str:
    """The id of the record of this id or name, or else one that is free."""
    if name in records:
        return name
    for key, record in records.items():
        if name_key(name) in (name_key(key), name_key(getattr(record, "name", ""))):
            return key
    return unused_name(slug(name) or name, records)


@dataclass(frozen=True)
class Listed:
    """One list of the project, and how its sheet is laid out."""

    noun: str
    own: Columns
    words: dict[str, str]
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
        return self.own.titles | (self.held.titles if self.held else {}) | shorthands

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
        if self is TOWERS and "cooldown" not in guesses:
            return [SHOT_RATE if is_shot_rate(text) else guess for text, guess in zip(headers, guesses, strict=True)]
        return guesses

    def is_header(self, headers: list[str]) -> bool:
        return len(set(self.guess(headers)) - {None}) > 1

    def grid(self, raw: RawSheet, options: Options) -> Grid:
        sheet = sheet_under(raw, self.is_header)
        return Grid(sheet, self.guess(sheet.headers), options, self.fields)

    def columns(self, _project: Project, raw: RawSheet, options: Options) -> list[ColumnUse]:
        return self.grid(raw, options).uses()

    def rows(self, project: Project) -> list[Cells]:
        rows = []
        for record in getattr(project, self.part):
            own = self.own.cells(record)
            held = [marked(self.held, each) for each in getattr(record, self.holds)] if self.held else []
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
        old = {record.id: record for record in getattr(project, self.part)}
        holders = _Reader(self, grid, cast).holders(old, options)
        records = {} if whole else dict(old)
        lists_held = self.held and any(grid.columns(name) for name in (*self.held.titles, "members"))
        for key, holder in holders.items():
            data = self.own.data(holder.values | {self.noun: key}, None if whole else old.get(key))
            if lists_held and (holder.held or self.holds in data):
                data[self.holds] = holder.held
            if self is TOWERS and data.get("upgrades_to") and not whole:
                data["upgrades_to"] = id_among(old | holders, data["upgrades_to"])
            with grid.at(holder.row):
                record = self.own.records[0].from_data(data)
            records[key] = old[key] if old.get(key) == record else record
        changes = [
            change
            for key in old | records
            for change in changes_between(f"{self.noun} {key}", old.get(key), records.get(key))
        ]
        planned = cast.with_added().changed(**{self.part: tuple(records.values())})
        new = [key for key in records if key not in old]
        updated = sum(key in old and record is not old[key] for key, record in records.items())
        remarks = cast.remarks("to the roster, off the main table")
        if self is TOWERS and not whole:
            remarks += _tower_remarks(project, {key: records[key] for key in new}, grid)
        summary = adding_text(len(new), "changes", updated, self.noun)
        questions = rate_questions(grid, options) if self is TOWERS else []
        added = list(cast.added)
        return ImportPlan(planned, added, changes, remarks, grid.uses(), grid.skipped, questions, summary=summary)


def marked(columns: Columns, record: Record) -> Cells:
    """A record's cells. One that is all defaults still needs something to stand for it."""
    cells = columns.cells(record)
    return cells if any(cell != "" for cell in cells.values()) else cells | {columns.other_keys: "{}"}


def _tower_remarks(project: Project, new: dict[str, Record], grid: Grid) -> list[str]:
    remarks = []
    for name in ("cost", "range", "cooldown", "damage"):
        if lacking := [key for key, tower in new.items() if name not in tower.model_fields_set]:
            remarks.append(f"The {name} is left to the default for {', '.join(lacking)}.")
    if grid.columns("slow"):
        remarks.append("Slow is the share of its speed that an enemy keeps, and it needs a slow_time.")
    if new and not project.towers:
        remarks.append("These towers take the place of the siege's one turret.")
    return remarks


class _Reader:
    def __init__(self, listed: Listed, grid: Grid, cast: NamedArchetypes) -> None:
        self._listed = listed
        self._grid = grid
        self._cast = cast
        self._own = listed.own.reader(grid)
        self._held = listed.held.reader(grid, skipping=["count"]) if listed.held else None

    def holders(self, old: dict[str, Any], options: Options) -> dict[str, RecordDraft]:
        grid = self._grid
        drafts = self._drafts(old, options)
        rows = {key: [each.row.number for each in repeated] for key, repeated in drafts.items()}
        refuse_repeats(rows, options, "Join the members" if self._listed is PACKS else "")
        holders = {}
        for key, repeated in drafts.items():
            holders[key] = repeated[-1 if options.repeats == "last" else 0]
            for row in (row for other in repeated if other is not holders[key] for row in other.rows):
                grid.skip(row, f"has the id of row {holders[key].row.number}")
        return holders

    def _drafts(self, old: dict[str, Any], options: Options) -> dict[str, list[RecordDraft]]:
        """A draft for each time that an id is given."""
        listed = self._listed
        grid = self._grid
        only = options.table if listed is TABLES else None
        if not only and grid.column("name") is None:
            grid.require(listed.noun, f"each {listed.noun}'s id" + ", and no table is chosen" * (listed is TABLES))
        drafts: dict[str, list[RecordDraft]] = {}
        named: dict[str, str] = {}
        key = only
        for row in grid.sheet.rows:
            above = key
            values = self._own(row)
            written = given(values).get(listed.noun)
            values.pop(listed.noun, None)
            name = written or (None if only or (key and grid.columns(listed.noun)) else given(values).get("name"))
            if name:
                key = name if self._cast.exact else named.setdefault(name, id_among(old | drafts, name))
            with grid.at(row):
                if not key or not (name or listed.held):
                    raise MalformedError(f"it names no {listed.noun}")
            held = self._held_records(row)
            earlier = drafts.setdefault(key, [])
            if not earlier or (name and self._is_repeat(earlier[-1], row, held, options, follows=key == above)):
                earlier.append(RecordDraft(row))
                if name and key != name and key not in old and "name" not in values:
                    values["name"] = name
            if listed is TOWERS:
                values = in_our_terms(values, grid, row)
            earlier[-1].take(values | (self._floors(row) if listed is PACKS else {}), grid, row)
            earlier[-1].held += held
        return drafts

    def _is_repeat(self, draft: RecordDraft, row: Row, held: list[Any], options: Options, *, follows: bool) -> bool:
        """Whether a row with an earlier row's id may begin another record, and not go on with that one."""
        if self._listed is not PACKS:
            return not self._listed.held
        if options.repeats == "merge":
            return False
        if not follows or any(not is_placeholder(row.cells[column]) for column in self._grid.columns("members")):
            return True
        if self._cast.exact or not self._grid.columns("count"):
            return False
        members: list[Any] = draft.held
        return not {each.archetype for each in members}.isdisjoint(each.archetype for each in held)

    def _floors(self, row: Row) -> Values:
        column = self._grid.column("floor_range")
        if not (text := self._grid.text(row, column)):
            return {}
        with self._grid.at(row, column):
            span = read_range(text, "a floor or a range such as 1-3")
        return {"min_floor": span.first, "max_floor": span.last}

    def _held_records(self, row: Row) -> list[Record]:
        columns = self._listed.held
        grid = self._grid
        if not columns or not self._held:
            return []
        values = given(self._held(row)) | (self._floors(row) if self._listed is TABLES else {})
        each = []
        if count := grid.text(row, grid.column("count")):
            values |= self._heads(row, grid.column("count"), count)
        if values:
            each.append(values)
        for column in grid.columns("members"):
            for name, count in () if is_placeholder(row.cells[column]) else counted_names(grid.text(row, column)):
                each.append({"archetype": name} | self._heads(row, column, count))
        with grid.at(row):
            return [columns.records[0].from_data(columns.data(self._with_ids(values))) for values in each]

    def _heads(self, row: Row, column: int | None, text: str) -> Values:
        with self._grid.at(row, column):
            span = read_range(text, "a count or a range such as 2-4")
            if span.last is None:
                raise MalformedError(f"'{text}' has no most; write a range such as 2-4")
        return {"count": span.first} | ({"max_count": span.last} if span.last != span.first else {})

    def _with_ids(self, values: Values) -> Values:
        name = values.get("archetype")
        if not name or self._cast.exact:
            return values
        if self._listed is TABLES and not self._cast.knows(name):
            if name.casefold() in NOTHING_WORDS or is_placeholder(name):
                return values | {"archetype": BLANK}
            packs = {pack.id: pack for pack in self._cast.project.packs}
            if (pack := id_among(packs, name)) in packs:
                return values | {"archetype": BLANK, "pack": pack}
        return values | {"archetype": self._cast.id_for(name)}


PACKS = Listed(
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
    "members",
    Columns((Member,), renamed={OTHER_KEYS: "member_other_keys"}),
    ("members", "floor_range"),
)
TABLES = Listed(
    "table",
    Columns((NamedTable,), without=("entries",), renamed={"id": "table", "floors": "table_floors"}),
    _FLOOR_WORDS
    | {
        "table": "table id, spawn table, biome, branch, zone, area, region",
        "archetype": ENEMY_WORDS + ", entry",
        "min_floor": "min, " + _FLOOR_WORDS["min_floor"],
        "max_floor": "max, " + _FLOOR_WORDS["max_floor"],
        "floor_range": "floors, " + _FLOOR_WORDS["floor_range"],
    },
    "entries",
    Columns((Entry,), renamed={"table": "inner_table", OTHER_KEYS: "entry_other_keys"}),
    ("floor_range",),
)
TOWERS = Listed(
    "tower",
    Columns((Tower,), renamed={"id": "tower"}),
    {
        "tower": "id, key, tower id, tower type, turret",
        "name": "tower name, display name",
        "cost": "price, gold, build cost",
        "refund": "sell, sell value, sell price",
        "range": "radius, attack range",
        "cooldown": "reload, reload time, interval, attack interval, fire interval, attack delay, cooldown ms, cd",
        "damage": "dmg, attack, atk",
        "aim": "targeting, target, priority",
        "splash": "splash radius, aoe, aoe radius",
        "slow_time": "slow duration",
        "poison_time": "poison duration",
        "upgrades_to": "upgrade, next",
        "colour": "color",
        "notes": "note, description, comment",
    },
    shorthands=(SHOT_RATE,),
)
PLAYERS = Listed(
    "player",
    Columns((Player,), without=("builds",), renamed={"id": "player"}),
    {},
    "builds",
    Columns((Build,), renamed={OTHER_KEYS: "build_other_keys"}),
)
