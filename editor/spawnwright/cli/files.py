"""Commands that write a file."""

import os
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated

import typer

from spawnwright.analysis.problems import require_no_errors
from spawnwright.cli.common import (
    ForceOption,
    JsonOption,
    ProjectArgument,
    open_project,
    print_json,
    print_table,
    print_written,
    write_output,
)
from spawnwright.cli.maps import import_map
from spawnwright.edits.siege.towers import with_first_tower
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.project import empty_project
from spawnwright.model.text import counted
from spawnwright.storage.export.contents import export_pieces, write_export
from spawnwright.storage.export.runtime import RUNTIMES, write_runtime
from spawnwright.storage.project.project_file import read_project, save_project
from spawnwright.storage.reference.schema import export_schema, project_schema, schema_bytes
from spawnwright.storage.replacing import require_unedited_export
from spawnwright.storage.sheets.exporting import ROSTER_SUFFIXES, write_spreadsheet
from spawnwright.storage.sheets.kinds import KINDS, plan_table
from spawnwright.storage.sheets.plan import Options, Repeats
from spawnwright.storage.sheets.reading.files import read_book
from spawnwright.storage.sheets.roster import with_floors_to_fit
from spawnwright.storage.tiled.endings import is_tiled_map

_LANGUAGES = ", ".join(RUNTIMES)


def new(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="The file to create, NAME.spawn.json.")],
    empty: Annotated[bool, typer.Option("--empty", help="Write an empty project instead.")] = False,
) -> None:
    """Write the starter project, never over an existing file."""
    save_project(empty_project() if empty else open_project(None), path, replace=False)
    print(f"Wrote {path}")


def export(
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The file, or - for standard output.")],
    project: ProjectArgument = None,
    force: ForceOption = False,
) -> None:
    """Write the JSON that a game reads, the roster if FILE ends in .csv, or a workbook of every part if in .xlsx."""
    design = open_project(project)
    if output.suffix.lower() in ROSTER_SUFFIXES:
        print_written(output, write_spreadsheet(design, output, force=force))
        return
    require_no_errors(design)
    if str(output) == "-":
        for piece in export_pieces(design):
            write_output(piece)
    else:
        if not force:
            require_unedited_export(output)
        print_written(output, write_export(design, output))


def import_table(
    table: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A table (.csv, .tsv, .txt, .xlsx, .ods, .json) or a map (.tmx, .tmj)."),
    ],
    into: Annotated[Path, typer.Option(metavar="PROJECT", help="The project file; created if need be.")],
    choices: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="COLUMN=FIELD",
            help="The field of a column, or none to ignore it; repeatable. For a map, NAME=ROLE: a layer or object "
            "type, and road, plot, rock, open, routes, portals, princess or none.",
        ),
    ] = None,
    merge_ranges: Annotated[bool, typer.Option("--merge-ranges", help="Turn repeated ids into more_ranges.")] = False,
    repeats: Annotated[
        Repeats | None, typer.Option(help="Of the rows with one id, keep the first or the last, or merge them.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--as", metavar="KIND", help=f"One of {', '.join(KINDS)}; guessed if left out.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="For text that is not Unicode, such as cp1251 or cp949.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet, or a list in JSON.")] = None,
    target: Annotated[
        str | None, typer.Option("--table", metavar="ID", help="The spawn table to fill; the main one if left out.")
    ] = None,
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
        }
        for flag, value in for_tables.items():
            if value:
                raise typer.BadParameter("It is for a table, not a map.", param_hint=flag)
        import_map(table, into, choices or (), as_json=as_json)
        return
    if merge_ranges and repeats not in (None, "merge"):
        raise typer.BadParameter("It cannot go with --merge-ranges.", param_hint="--repeats")
    mapping = tuple(map(_column_and_field, choices or ()))
    options = Options(kind, encoding, sheet, mapping, "merge" if merge_ranges else repeats, target)
    _import_table(table, into, options, as_json=as_json)


def _column_and_field(choice: str) -> tuple[str, str]:
    column, sign, field = (part.strip() for part in choice.rpartition("="))
    if not sign:
        raise typer.BadParameter(f"'{choice}' must be written COLUMN=FIELD.", param_hint="--map")
    return column, "" if field.casefold() in ("none", "ignore") else field


def _import_table(table: Path, into: Path, options: Options, *, as_json: bool) -> None:
    book = read_book(table, options.encoding)
    exists = os.path.lexists(into)
    design = read_project(into) if exists else empty_project()
    try:
        plan = plan_table(design, book, options)
    except MalformedError as error:
        raise FileError(f"Cannot import {table}: {error}") from None
    imported = plan.project if plan.kind == "project" else with_first_tower(design, plan.project)
    if not exists:
        created = imported if plan.kind == "project" else with_floors_to_fit(imported)
        save_project(created, into, replace=False)
    elif imported is not design:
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
    print(f"{plan.summary.rstrip('.') or counts} in {into}")


def runtime(
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help=f"One of {_LANGUAGES}.")],
    folder: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to put it; made if missing.")],
    force: ForceOption = False,
) -> None:
    """Write the code that a game uses to read the export."""
    if language not in RUNTIMES:
        raise typer.BadParameter(f"'{language}' is not one of {_LANGUAGES}.", param_hint="LANGUAGE")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    for path, backup in write_runtime(folder, language, force=force).items():
        print_written(path, backup)


def schema(export: Annotated[bool, typer.Option("--export", help="Describe the export instead.")] = False) -> None:
    """Print the JSON Schema of the project file or of the export."""
    write_output(schema_bytes(export_schema() if export else project_schema()))
