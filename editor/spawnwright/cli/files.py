"""Commands that write a file."""

import os
from dataclasses import asdict, astuple, replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from spawnwright.analysis.problems import require_no_errors, require_no_errors_anywhere
from spawnwright.cli.common import (
    ForceOption,
    JsonOption,
    ProjectArgument,
    open_project,
    print_json,
    print_table,
    print_written,
    progress_bar,
    project_to_fill,
    require_level_chosen,
    write_output,
)
from spawnwright.cli.maps import import_map
from spawnwright.edits.siege.towers import with_first_tower
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.game import Game
from spawnwright.model.imports import Repeats, Upgrades
from spawnwright.model.project import empty_project
from spawnwright.model.text import counted
from spawnwright.storage.export.contents import export_pieces, write_export
from spawnwright.storage.export.folder import folder_named, write_folder
from spawnwright.storage.export.runtime import RUNTIMES, write_runtime
from spawnwright.storage.files import is_file
from spawnwright.storage.project.project_file import save_project
from spawnwright.storage.reference.schema import export_schema, project_schema, schema_bytes
from spawnwright.storage.remembered import recall, recalled_text, remember
from spawnwright.storage.replacing import backup_text, require_unedited_export
from spawnwright.storage.sheets.importing import KINDS, fills_one_level, plan_table
from spawnwright.storage.sheets.kinds.roster import with_floors_to_fit
from spawnwright.storage.sheets.plan import Options, flags_between
from spawnwright.storage.sheets.preview import Preview, recalled_for
from spawnwright.storage.sheets.reading.files import read_book
from spawnwright.storage.sheets.workbook.exporting import ROSTER_SUFFIXES, write_spreadsheet
from spawnwright.storage.tiled.endings import is_tiled_map

_LANGUAGES = [words for words in RUNTIMES if " " not in words]


def new(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file to create, NAME.spawn.json.")],
    empty: Annotated[bool, typer.Option("--empty", help="Write an empty project instead.")] = False,
) -> None:
    """Write the starter project, never over an existing file."""
    save_project(empty_project() if empty else open_project(None), path, replace=False)
    print(f"Wrote {path}")


def export(
    output: Annotated[
        str,
        typer.Option(
            "-o", "--output", metavar="FILE", help="Where to write: a file, a FOLDER/, or - for standard output."
        ),
    ],
    project: ProjectArgument = None,
    level: Annotated[
        str | None, typer.Option(metavar="ID", help="The id of the level, if the game has several.")
    ] = None,
    mode: Annotated[str | None, typer.Option(metavar="ID", help="The id of the mode, if the game has several.")] = None,
    force: ForceOption = False,
) -> None:
    """Write the JSON that a game reads: one level in one mode, or all of them with an index if FILE is a folder.

    Write the roster if FILE ends in .csv, or a workbook of every part if it ends in .xlsx.
    """
    design = open_project(project, level, mode)
    path = Path(output)
    folder = None if output == "-" else folder_named(output, design.game)
    is_spreadsheet = path.suffix.lower() in ROSTER_SUFFIXES
    if (folder or is_spreadsheet) and (level, mode) != (None, None):
        whole = "A folder" if folder else "A spreadsheet"
        raise typer.BadParameter(
            f"{whole} holds every level and mode. Leave this option out.",
            param_hint="--mode" if level is None else "--level",
        )
    if folder:
        _export_folder(design.game, folder, force=force)
        return
    if is_spreadsheet:
        print_written(path, write_spreadsheet(design, path, force=force))
        return
    _require_one_chosen(design.game, level, mode)
    require_no_errors(design)
    if output == "-":
        for piece in export_pieces(design):
            write_output(piece)
    else:
        if not force:
            require_unedited_export(path)
        print_written(path, write_export(design, path))


def _require_one_chosen(game: Game, level: str | None, mode: str | None) -> None:
    choices = [
        f"--{noun} ({', '.join(each.id for each in records)})"
        for noun, records, chosen in (("level", game.levels, level), ("mode", game.modes, mode))
        if len(records) > 1 and chosen is None
    ]
    if choices:
        raise FileError(
            f"A file holds one level in one mode. Choose with {' and '.join(choices)}, "
            "or write them all with -o FOLDER/."
        )


def _export_folder(game: Game, folder: Path, *, force: bool) -> None:
    with progress_bar() as progress:
        require_no_errors_anywhere(game, progress)
        backups = write_folder(game, folder, progress, force=force)
    for path, backup in backups.items():
        print(f"{'Wrote' if is_file(path) else 'Removed'} {path}")
        if backup:
            print(backup_text(path, backup))


def import_table(
    table: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A table (.csv, .tsv, .txt, .xlsx, .ods, .json) or a map (.tmx, .tmj)."),
    ],
    into: Annotated[
        Path, typer.Option(metavar="PROJECT", help="The project file. It is created if it does not exist.")
    ],
    level: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The level that gets the nights or the map. It is added if it does not exist."),
    ] = None,
    choices: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="COLUMN=FIELD",
            help=(
                "Read a column as a field, or as none to ignore it. You can repeat this option. For a map, write "
                "NAME=ROLE. NAME is a layer, a class or an object. ROLE is road, plot, rock, open, routes, portals, "
                "princess or none."
            ),
        ),
    ] = None,
    merge_ranges: Annotated[
        bool,
        typer.Option(
            "--merge-ranges", help="Merge rows with the same id into one archetype with several floor ranges."
        ),
    ] = False,
    repeats: Annotated[
        Repeats | None,
        typer.Option(help="When several rows have the same id, keep the first, keep the last, or merge them."),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="KIND", help=f"What the file holds: {', '.join(KINDS)}. If you leave it out, it is guessed."
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The encoding of text that is not Unicode, such as cp1251 or cp949."),
    ] = None,
    sheet: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The sheet to read from a workbook, or the list to read from a JSON file."),
    ] = None,
    target: Annotated[
        str | None,
        typer.Option("--table", metavar="ID", help="The spawn table to fill. The default is the main table."),
    ] = None,
    per_second: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=10**6, help="How many of the file's time units make one second: 1, 60, 1000…"
        ),
    ] = None,
    per_tile: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10**6, help="How many of the file's distance units make one tile: 1, 32…"),
    ] = None,
    upgrades: Annotated[
        Upgrades | None,
        typer.Option(help="Whether an upgrade's numbers replace the tower's values or are added to them."),
    ] = None,
    guess_again: Annotated[
        bool, typer.Option("--guess-again", help="Forget the choices that were saved when this file was last imported.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add to a project or update it from a spreadsheet, or take the board from a Tiled map."""
    if is_tiled_map(table):
        for_tables = {
            "--merge-ranges": merge_ranges,
            "--repeats": repeats,
            "--as": kind,
            "--encoding": encoding,
            "--sheet": sheet,
            "--table": target,
            "--per-second": per_second,
            "--per-tile": per_tile,
            "--upgrades": upgrades,
        }
        for flag, value in for_tables.items():
            if value:
                raise typer.BadParameter("This option works only when you import a table, not a map.", param_hint=flag)
        import_map(table, into, level, choices or (), guess_again=guess_again, as_json=as_json)
        return
    if merge_ranges and repeats not in (None, "merge"):
        raise typer.BadParameter("This option cannot be used together with --merge-ranges.", param_hint="--repeats")
    mapping = tuple(map(_column_and_field, choices or ()))
    repeats = "merge" if merge_ranges else repeats
    options = Options(kind, encoding, sheet, mapping, repeats, target, upgrades, per_second, per_tile)
    _import_table(table, into, level, options, guess_again=guess_again, as_json=as_json)


def _column_and_field(choice: str) -> tuple[str, str]:
    column, sign, field = (part.strip() for part in choice.rpartition("="))
    if not sign:
        raise typer.BadParameter(f"'{choice}' must be written COLUMN=FIELD.", param_hint="--map")
    return column, "" if field.casefold() in ("none", "ignore") else field


def _import_table(
    table: Path, into: Path, level: str | None, given: Options, *, guess_again: bool, as_json: bool
) -> None:
    read = cache(partial(read_book, table))
    exists = os.path.lexists(into)
    design, about_the_level = project_to_fill(into, level)
    options = given if guess_again else recalled_for(design, read, given, list(map(Options.of, recall(design, table))))
    recalled = [recalled_text(flags_between(given, options))] if options != given else []
    book = read(options.encoding)
    try:
        plan = plan_table(design, book, options)
    except MalformedError as error:
        raise FileError("\n".join([f"Cannot import {table}: {error}", *recalled])) from None
    if fills_one_level(plan, book):
        require_level_chosen(design, level)
    elif level is not None:
        cause = (
            "The file names its own levels."
            if plan.names_levels
            else "This option works only when you import nights, a map, or the workbook of a single level."
        )
        raise typer.BadParameter(cause, param_hint="--level")
    plan = replace(plan, remarks=[*about_the_level, *plan.remarks, *recalled])
    imported = plan.project if plan.kind == "project" else with_first_tower(design, plan.project)
    if plan.kind != "project":
        imported = remember(imported, table, **Preview(options, kind=plan.kind, columns=plan.columns).choices)
    if not exists:
        created = imported if plan.kind == "project" else with_floors_to_fit(imported)
        save_project(created, into, replace=False)
    elif imported is not design or about_the_level:
        save_project(imported, into)
    if as_json:
        print_json({"added": plan.added, "changes": list(map(asdict, plan.changes)), "notes": plan.notes})
        return
    if plan.changes:
        print_table(
            ["Archetype" if plan.kind == "roster" else "Where", "Field", "Before", "After"], map(astuple, plan.changes)
        )
    for note in plan.notes:
        print(note)
    counts = f"Added {counted(len(plan.added), 'archetype')} and changed {counted(len(plan.changes), 'value')}"
    print(f"{plan.summary.rstrip('.') or counts} in {f'level {level} of ' if level else ''}{into}")


def runtime(
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help=f"One of {', '.join(_LANGUAGES)}.")],
    folder: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="The folder to write to. It is created if it does not exist."
        ),
    ],
    addon: Annotated[
        bool, typer.Option("--addon", help="With gdscript: an addon with a spawner node. FOLDER is the Godot project.")
    ] = False,
    package: Annotated[
        bool, typer.Option("--package", help="With csharp: a package with a spawner. FOLDER is the Unity project.")
    ] = False,
    demo: Annotated[
        bool, typer.Option("--demo", help="With gdscript: a small Godot game that plays Crossroads with the addon.")
    ] = False,
    force: ForceOption = False,
) -> None:
    """Write the code that a game uses to read the export."""
    if language not in _LANGUAGES:
        raise typer.BadParameter(f"'{language}' is not one of {', '.join(_LANGUAGES)}.", param_hint="LANGUAGE")
    flags = [flag for flag, is_given in {"--addon": addon, "--package": package, "--demo": demo}.items() if is_given]
    words = " ".join([language, *flags])
    if words not in RUNTIMES:
        choices = ", ".join(f"'{each}'" for each in RUNTIMES if each not in _LANGUAGES)
        raise typer.BadParameter(f"There is no '{words}'. Choose one of {choices}.", param_hint=flags[-1])
    for path, backup in write_runtime(folder, words, force=force).items():
        print_written(path, backup)


def schema(
    export: Annotated[bool, typer.Option("--export", help="Print the schema of the export instead.")] = False,
) -> None:
    """Print the JSON Schema of the project file or of the export."""
    write_output(schema_bytes(export_schema() if export else project_schema()))
