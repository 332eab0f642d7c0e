"""The sheets of a workbook that follow the roster's: how each is written, and how it is read back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spawnwright.model.dungeon.floors import RoomBonus, Tag, Tier
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import PoolEntry, Rule
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import suggestion
from spawnwright.model.versions import held_kinds
from spawnwright.storage.sheets.cells.columns import Cells, Columns
from spawnwright.storage.sheets.cells.fields import write_cell
from spawnwright.storage.sheets.cells.sheet import RawSheet
from spawnwright.storage.sheets.kinds import nights
from spawnwright.storage.sheets.kinds.lists import PACKS, PLAYERS, TABLES, ListSheet
from spawnwright.storage.sheets.kinds.towers import TOWERS
from spawnwright.storage.sheets.kinds.wave_columns import GROUP, NIGHT
from spawnwright.storage.sheets.plan import ImportPlan, Options
from spawnwright.storage.sheets.reading.layout import sheet_of
from spawnwright.storage.sheets.rows.grid import Grid, header_key
from spawnwright.storage.sheets.rows.names import NamedArchetypes
from spawnwright.storage.sheets.rows.records import RowReader

SETTINGS_SHEET = "Settings"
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
SETTINGS = Columns((Project,), without=("format_version", "room_bonuses", *_LISTS))


@dataclass(frozen=True)
class Part:
    headers: list[str]
    rows: Callable[[Project], list[Cells]]
    plan: Callable[[Project, RawSheet, Options], ImportPlan]


def grid_under(raw: RawSheet, headers: list[str]) -> Grid:
    known = {header_key(header): header for header in headers}
    sheet = sheet_of(raw, is_header=lambda row: any(header_key(header) in known for header in row))
    return Grid(sheet, [known.get(header_key(header)) for header in sheet.headers], Options(), headers)


def _plain_list(place: Place, noun: str, columns: Columns) -> Part:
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
        grid = grid_under(raw, headers)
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

    return Part(headers, rows, plan)


def list_with_ids(sheet: ListSheet) -> Part:
    headers = [header for header in sheet.fields if header not in sheet.shorthands]
    return Part(headers, sheet.rows, partial(sheet.plan, whole=True))


def _setting_rows(settings: Columns, project: Project) -> list[Cells]:
    rows: list[Cells] = []
    for name, cell in settings.cells(project).items():
        row = {"setting": name, "value": cell, "meaning": "The game's own keys, as JSON."}
        if field := settings.fields.get(name):
            has_default = isinstance(field.default, str | int | float)
            row["default"] = write_cell(field, field.default) if has_default else ""
            row["meaning"] = field.description
        rows.append(row)
    return rows


def _plan_settings(settings: Columns, project: Project, raw: RawSheet, _options: Options) -> ImportPlan:
    grid = grid_under(raw, ["setting", "value"])
    names = grid.require("setting", "the settings' names")
    column = grid.require("value", "their values")
    reader = RowReader(settings, grid)
    values = {}
    for row in grid.sheet.rows:
        name = grid.text(row, names)
        with grid.at(row, names):
            if name not in settings.titles:
                raise MalformedError(f"there is no setting '{name[:80]}'.{suggestion(name, settings.titles)}")
        values[name] = reader.value(name, row, column)
    planned = project.with_data(settings.data(values, project))
    changes = settings.changes("project", project, planned)
    uses = [use for use in grid.uses() if use.header not in ("default", "meaning")]
    return ImportPlan(project if planned == project else planned, [], changes, [], uses, grid.skipped)


def settings_part(settings: Columns) -> Part:
    return Part(
        ["setting", "value", "default", "meaning"], partial(_setting_rows, settings), partial(_plan_settings, settings)
    )


PARTS = {
    "Nights": Part(
        ["night", "name", "order", *GROUP.fields, *list(NIGHT.titles)[1:], GROUP.other_keys],
        nights.night_rows,
        partial(nights.plan, whole=True),
    ),
    "Rules": _plain_list(("campaign", "rules"), "rule", Columns((Rule,), without=("steps",))),
    "Pool": _plain_list(("campaign", "pool"), "pool entry", Columns((PoolEntry,))),
    "Towers": list_with_ids(TOWERS),
    "Packs": list_with_ids(PACKS),
    "Tables": list_with_ids(TABLES),
    "Players": list_with_ids(PLAYERS),
    "Targets": _plain_list(("targets",), "target", Columns(held_kinds(Project)["targets"])),
    "Tags": _plain_list(("tags",), "tag", Columns((Tag,))),
    "Tiers": _plain_list(("tiers",), "tier", Columns((Tier,))),
    "Room bonuses": _plain_list(("room_bonuses",), "room bonus", Columns((RoomBonus,))),
    SETTINGS_SHEET: settings_part(SETTINGS),
}
