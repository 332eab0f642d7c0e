"""The workbook's sheets in a game with levels or modes. Each reads and changes the project's whole game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from spawnwright.model.errors import MalformedError
from spawnwright.model.game import Game, Level, Mode
from spawnwright.model.game_parts import level_part, shared_part, with_part
from spawnwright.model.project import Project, level_in_no_mode, nearest_view
from spawnwright.model.text import suggestion
from spawnwright.storage.sheets.cells.columns import Cells, Columns, ImportChange
from spawnwright.storage.sheets.cells.fields import BLANK, write_cell
from spawnwright.storage.sheets.cells.sheet import RawSheet, Row
from spawnwright.storage.sheets.kinds.lists import PLAYERS
from spawnwright.storage.sheets.plan import ImportPlan, Options
from spawnwright.storage.sheets.reading.layout import filled
from spawnwright.storage.sheets.rows.grid import Grid
from spawnwright.storage.sheets.rows.records import RowReader
from spawnwright.storage.sheets.workbook.parts import PARTS, SETTINGS, SETTINGS_SHEET, Part, grid_under, settings_part

LEVEL = "level"
LEVELS_SHEET = "Levels"
MODES_SHEET = "Modes"
SETTINGS_OF_A_LEVEL = ("map.", "campaign.")
_LEVEL_LISTS = ("nights", "campaign.rules", "campaign.pool", "builds", "targets")
_LEVEL_COLUMNS = Columns((Level,), without=_LEVEL_LISTS, renamed={"id": LEVEL})


def _in_game(plan: ImportPlan, game: Game, project: Project) -> ImportPlan:
    return replace(plan, project=project if game == project.game else nearest_view(game, *project.ids))


def _adapted(part: Part, taken: Callable[[Project], Project], put_back: Callable[[Game, Project], Game]) -> Part:
    """A part that is given only what is `taken` from the game."""

    def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
        before = taken(project)
        planned = part.plan(before, raw, options)
        game = project.game if planned.project is before else put_back(project.game, planned.project)
        return _in_game(planned, game, project)

    return Part(part.headers, lambda project: part.rows(taken(project)), plan)


def _of_the_level_in_view(part: Part) -> Part:
    def taken(project: Project) -> Project:
        return level_in_no_mode(project.game, project.game.level(project.level.id))

    return _adapted(part, taken, lambda game, planned: planned.game.changed(modes=game.modes))


def _shared(part: Part) -> Part:
    def put_back(game: Game, planned: Project) -> Game:
        lists = {name: getattr(game, name) for name in ("modes", "levels") if getattr(game, name)}
        return Game.from_data(planned.given() | lists)

    return _adapted(part, lambda project: shared_part(project.game), put_back)


def _list_of_the_game(noun: str, columns: Columns) -> Part:
    """The levels or the modes, a row each. A level keeps the lists that other sheets hold."""
    headers = list(columns.titles)

    def plan(project: Project, raw: RawSheet, _options: Options) -> ImportPlan:
        grid = grid_under(raw, headers)
        ids = grid.require(noun, f"each {noun}'s id")
        reader = RowReader(columns, grid)
        old = {each.id: each for each in getattr(project.game, f"{noun}s")}
        new: dict[str, Any] = {}
        for row in grid.sheet.rows:
            values = dict.fromkeys(headers, BLANK) | reader.values(row)
            record = reader.record([row], columns.data(values, old.get(values[noun])))
            if record.id in new:
                raise grid.fault(row, ids, f"an earlier {noun} has the id '{record.id}' too")
            new[record.id] = old[record.id] if old.get(record.id) == record else record
        changes = [each for key in old | new for each in columns.changes(f"{noun} {key}", old.get(key), new.get(key))]
        if [key for key in old if key in new] != [key for key in new if key in old]:
            changes.append(ImportChange(f"{noun}s", "order", ", ".join(old), ", ".join(new)))
        planned = ImportPlan(project, [], changes, reader.remarks(), grid.uses(), grid.skipped)
        return _in_game(planned, project.game.changed(**{f"{noun}s": tuple(new.values())}), project)

    return Part(headers, lambda project: list(map(columns.cells, getattr(project.game, f"{noun}s"))), plan)


def _rows_by_level(game: Game, grid: Grid, *, may_be_shared: bool) -> dict[str, list[Row]]:
    """By id. Those of no level are under the empty id."""
    column = grid.require(LEVEL, "each row's level")
    rows: dict[str, list[Row]] = {level.id: [] for level in game.levels}
    shared = []
    for row in grid.sheet.rows:
        level_id = grid.text(row, column)
        if not level_id and may_be_shared and not grid.text(row, grid.column("player")):
            shared.append(row)
        elif not level_id:
            raise grid.fault(row, column, "it names no level")
        elif level_id not in rows:
            hint = suggestion(level_id, rows) or f" Add it to the sheet {LEVELS_SHEET}, or delete its rows."
            raise grid.fault(row, column, f"there is no level '{level_id[:80]}'.{hint}")
        elif filled(row.cells) > 1:
            rows[level_id].append(row)
    return rows | {"": shared}


def _by_level(part: Part, *, may_be_shared: bool = False) -> Part:
    """The rows of all levels, under a column that names each row's."""
    headers = [LEVEL, *part.headers]

    def rows(project: Project) -> list[Cells]:
        shared = shared_part(project.game)
        listed = [
            {LEVEL: write_cell(_LEVEL_COLUMNS.field(LEVEL), level.id)} | row
            for level in project.game.levels
            for row in part.rows(level_part(level, shared))
        ]
        return listed + (part.rows(shared) if may_be_shared else [])

    def plan(project: Project, raw: RawSheet, options: Options) -> ImportPlan:
        game = project.game
        grid = grid_under(raw, headers)
        by_level = _rows_by_level(game, grid, may_be_shared=may_be_shared)
        level_column = grid.uses()[grid.require(LEVEL, "each row's level")]
        options = replace(options, mapping=((level_column.header, ""),))
        shared = shared_part(game)

        def sheet_of(level_id: str) -> RawSheet:
            return replace(raw, rows=[Row(0, [*grid.sheet.headers]), *by_level[level_id]], has_header=True)

        levels = []
        whole = ImportPlan(project, [], [], skipped=grid.skipped)
        for level in game.levels:
            planned = part.plan(level_part(level, shared), sheet_of(level.id), options)
            try:
                levels.append(with_part(level, planned.project))
            except MalformedError as error:
                raise MalformedError(f"Level {level.id}: {error}") from None
            whole = _joined(whole, planned, f"level {level.id}, ")
        game = game.changed(levels=tuple(levels))
        if may_be_shared:
            planned = _shared(part).plan(nearest_view(game, *project.ids), sheet_of(""), options)
            game = planned.project.game
            whole = _joined(whole, planned, "")
        columns = [use for use in whole.columns if use.letter != level_column.letter]
        return _in_game(replace(whole, columns=columns), game, project)

    return Part(headers, rows, plan)


def _joined(whole: ImportPlan, more: ImportPlan, where: str) -> ImportPlan:
    return replace(
        whole,
        changes=whole.changes + [replace(change, id=where + change.id) for change in more.changes],
        remarks=list(dict.fromkeys(whole.remarks + more.remarks)),
        columns=more.columns,
        skipped=whole.skipped + more.skipped,
    )


def _players_with(columns: Columns | None, *first: str) -> Part:
    """The sheet of players, with either their own columns or those of their builds."""
    return Part([*first, *(columns.titles if columns else ())], PLAYERS.rows, partial(PLAYERS.plan, whole=True))


MODES = _list_of_the_game("mode", Columns((Mode,), renamed={"id": "mode"}))
BY_LEVEL = {
    "Nights": _by_level(PARTS["Nights"]),
    "Rules": _by_level(PARTS["Rules"]),
    "Pool": _by_level(PARTS["Pool"]),
    "Builds": _by_level(_players_with(PLAYERS.held, "player")),
    "Targets": _by_level(PARTS["Targets"], may_be_shared=True),
}
_NOT_SHARED = tuple(header for header in SETTINGS.fields if header.startswith(SETTINGS_OF_A_LEVEL))
_SHARED = {title: part for title, part in PARTS.items() if title not in BY_LEVEL} | {
    "Players": _players_with(PLAYERS.own),
    SETTINGS_SHEET: settings_part(replace(SETTINGS, without=SETTINGS.without + _NOT_SHARED)),
}

PARTS_OF_ONE_LEVEL = {title: _of_the_level_in_view(part) for title, part in PARTS.items()} | {MODES_SHEET: MODES}
PARTS_OF_ALL_LEVELS = {
    LEVELS_SHEET: _list_of_the_game(LEVEL, _LEVEL_COLUMNS),
    MODES_SHEET: MODES,
    **BY_LEVEL,
    **{title: _shared(part) for title, part in _SHARED.items()},
}
