"""A workbook with a sheet for each part of the project."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from spawnwright.model.errors import MalformedError
from spawnwright.model.floors import RoomBonus, Tag, Tier
from spawnwright.model.nights import PoolEntry, Rule
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import counted, suggestion
from spawnwright.model.versions import held_kinds
from spawnwright.storage.sheets import nights, roster
from spawnwright.storage.sheets.cells import is_blank, write_cell
from spawnwright.storage.sheets.columns import Cells, Columns
from spawnwright.storage.sheets.escaping import Verbatim
from spawnwright.storage.sheets.grid import Grid, header_key, sheet_under, why_left_out
from spawnwright.storage.sheets.lists import PACKS, PLAYERS, TABLES, TOWERS, ListSheet
from spawnwright.storage.sheets.names import NamedArchetypes
from spawnwright.storage.sheets.plan import ImportPlan, OpenQuestionError, Options
from spawnwright.storage.sheets.reading.sheet import Book, RawSheet
from spawnwright.storage.sheets.records import RowReader
from spawnwright.storage.sheets.wave_columns import GROUP, NIGHT
from spawnwright.storage.sheets.workbook_migration import migrated_sheets

ROSTER_SHEET = "Archetypes"
_SETTINGS_SHEET = "Settings"
_LISTS = (
    "archetypes",
    "nights",
    "campaign.rules",
    "campaign.pool",
    "towers",
    "packs",
    "tables",
    "players",
    "targets",
    "tags",
    "tiers",
)
_SETTINGS = Columns((Project,), without=("format_version", "room_bonuses", *_LISTS))


@dataclass(frozen=True)
class _Part:
    headers: list[str]
    rows: Callable[[Project], list[Cells]]
    plan: Callable[[Project, RawSheet, Options], ImportPlan]


def _grid(raw: RawSheet, headers: list[str]) -> Grid:
    known = {header_key(header): header for header in headers}
    sheet = sheet_under(raw, lambda row: any(header_key(header) in known for header in row))
    return Grid(sheet, [known.get(header_key(header)) for header in sheet.headers], Options(), headers)


def _plain_list(place: Place, noun: str, columns: Columns) -> _Part:
    """A list whose records have no ids. A rule's steps stand in the column `order`."""
    ordered = "steps" in columns.without
    headers = [*columns.fields, *["order"] * ordered, columns.other_keys]

    def rows(project: Project) -> list[Cells]:
        cast = NamedArchetypes(project, exact=True)
        return [
            columns.cells(each) | {"order": nights.order_cell(cast, each.steps)}
            if ordered and each.steps
            else columns.row(each)
            for each in project.at(place)
        ]

    def plan(project: Project, raw: RawSheet, _options: Options) -> ImportPlan:
        grid = _grid(raw, headers)
        reader = RowReader(columns, grid)
        cast = NamedArchetypes(project, exact=True)
        records = []
        for row in grid.sheet.rows:
            data = columns.data(reader.values(row))
            order = grid.text(row, grid.column("order"))
            with grid.at(row):
                data |= {"steps": nights.read_order(cast, order)} if order else {}
                records += Project(format_version=3).with_value(place, (data,)).at(place)
        old = dict(enumerate(project.at(place), 1))
        new = dict(enumerate(records, 1))
        changes = [each for n in old | new for each in columns.changes(f"{noun} {n}", old.get(n), new.get(n))]
        planned = project.with_value(place, tuple(records)) if changes else project
        return ImportPlan(planned, [], changes, reader.remarks(), grid.uses(), grid.skipped)

    return _Part(headers, rows, plan)


def _list_with_ids(sheet: ListSheet) -> _Part:
    headers = [header for header in sheet.fields if header not in sheet.shorthands]
    return _Part(headers, sheet.rows, partial(sheet.plan, whole=True))


def _setting_rows(project: Project) -> list[Cells]:
    rows: list[Cells] = []
    for name, cell in _SETTINGS.cells(project).items():
        row = {"setting": name, "value": cell, "meaning": "The game's own keys, as JSON."}
        if field := _SETTINGS.fields.get(name):
            has_default = isinstance(field.default, str | int | float)
            row["default"] = write_cell(field, field.default) if has_default else ""
            row["meaning"] = field.description
        rows.append(row)
    return rows


def _plan_settings(project: Project, raw: RawSheet, _options: Options) -> ImportPlan:
    grid = _grid(raw, ["setting", "value"])
    names = grid.require("setting", "the settings' names")
    column = grid.require("value", "their values")
    reader = RowReader(_SETTINGS, grid)
    values = {}
    for row in grid.sheet.rows:
        name = grid.text(row, names)
        with grid.at(row, names):
            if name not in _SETTINGS.titles:
                raise MalformedError(f"there is no setting '{name[:80]}'.{suggestion(name, _SETTINGS.titles)}")
        values[name] = reader.value(name, row, column)
    planned = Project.from_data(_SETTINGS.data(values, project))
    changes = _SETTINGS.changes("project", project, planned)
    uses = [use for use in grid.uses() if use.header not in ("default", "meaning")]
    return ImportPlan(project if planned == project else planned, [], changes, [], uses, grid.skipped)


_PARTS = {
    "Nights": _Part(
        ["night", "name", "order", *GROUP.fields, *list(NIGHT.titles)[1:], GROUP.other_keys],
        nights.night_rows,
        partial(nights.plan, whole=True),
    ),
    "Rules": _plain_list(("campaign", "rules"), "rule", Columns((Rule,), without=("steps",))),
    "Pool": _plain_list(("campaign", "pool"), "pool entry", Columns((PoolEntry,))),
    "Towers": _list_with_ids(TOWERS),
    "Packs": _list_with_ids(PACKS),
    "Tables": _list_with_ids(TABLES),
    "Players": _list_with_ids(PLAYERS),
    "Targets": _plain_list(("targets",), "target", Columns(held_kinds(Project)["targets"])),
    "Tags": _plain_list(("tags",), "tag", Columns((Tag,))),
    "Tiers": _plain_list(("tiers",), "tier", Columns((Tier,))),
    "Room bonuses": _plain_list(("room_bonuses",), "room bonus", Columns((RoomBonus,))),
    _SETTINGS_SHEET: _Part(["setting", "value", "default", "meaning"], _setting_rows, _plan_settings),
}


def _is_rare(header: str) -> bool:
    return "." in header or header.endswith("other_keys")


def part_sheets(project: Project) -> dict[str, list[list[str | float]]]:
    """The header and rows of each sheet that follows the roster's. Rare columns are there only where they are used."""
    sheets: dict[str, list[list[str | float]]] = {}
    for title, part in _PARTS.items():
        rows = part.rows(project)
        used = {header for row in rows for header, cell in row.items() if not is_blank(cell)}
        headers = [header for header in part.headers if header in used or not _is_rare(header)]
        lines = [[row.get(header, "") for header in headers] for row in rows]
        for line in lines:
            if why_left_out(line):
                first = next(column for column, cell in enumerate(line) if not is_blank(cell))
                line[first] = Verbatim(line[first])
        sheets[title] = [[*headers], *lines]
    return sheets


def is_whole_project(book: Book) -> bool:
    sheets = {sheet.name: sheet for sheet in book.sheets}
    if ROSTER_SHEET not in sheets or _SETTINGS_SHEET not in sheets:
        return False
    return any(cells[:4] == _PARTS[_SETTINGS_SHEET].headers for _, cells in sheets[_SETTINGS_SHEET].rows)


def _as_written(sheet: RawSheet) -> RawSheet:
    """Under the header that was written, no row is a second header, whatever words it holds."""
    part = _PARTS.get(sheet.name)
    intact = part and sheet.rows and sheet.rows[0].cells[:1] == part.headers[:1]
    return replace(sheet, has_header=True) if intact else sheet


def parts_asked_for(book: Book, options: Options) -> list[str]:
    """The roster's sheet by itself is an ordinary roster."""
    present = {sheet.name for sheet in book.sheets}
    if options.sheet is None:
        return [title for title in (ROSTER_SHEET, *_PARTS) if title in present]
    return [title for title in _PARTS if title in present and title.casefold() == options.sheet.casefold()]


def plan_whole(project: Project, book: Book, options: Options) -> ImportPlan:
    """Each sheet replaces its part. The roster's adds and updates, as any roster does, and takes the options."""
    sheets = migrated_sheets({sheet.name: _as_written(sheet) for sheet in book.sheets})
    plans = {ROSTER_SHEET: roster.plan} | {title: part.plan for title, part in _PARTS.items()}
    read = parts_asked_for(book, options)
    remarks = [f"Read these sheets as parts of a project: {', '.join(read)}.", *book.notes]
    remarks += [f"The sheet '{name}' is no part of a project and was left out." for name in sheets if name not in plans]
    whole = ImportPlan(project, [], [], remarks, kind="project")
    for_parts = replace(options, mapping=(), table=None)
    for title in read:
        try:
            plan = plans[title](whole.project, sheets[title], options if title == ROSTER_SHEET else for_parts)
        except OpenQuestionError as error:
            question = replace(error.question, text=f"Sheet '{title}': {error.question.text}")
            raise OpenQuestionError(question, error.advice) from None
        except MalformedError as error:
            raise MalformedError(f"Sheet '{title}': {error}") from None
        unread = replace(plan, columns=[use for use in plan.columns if use.fields != (use.header,)], questions=[])
        remarks += [f"Sheet '{title}': {note}" for note in (*sheets[title].hidden_notes, *unread.notes)]
        whole = replace(
            whole, project=plan.project, added=whole.added + plan.added, changes=whole.changes + plan.changes
        )
    summary = f"Adds {counted(len(whole.added), 'archetype')} and changes {counted(len(whole.changes), 'value')}"
    return replace(whole, summary=summary)
