"""Commands that write a file."""

import os
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated

import typer

from spawnwright.analysis.problems import require_no_errors
from spawnwright.cli.common import JsonOption, ProjectArgument, open_project, print_json, print_table, write_output
from spawnwright.cli.maps import import_map
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.project import empty_project
from spawnwright.model.text import counted
from spawnwright.storage.export import export_pieces, write_export
from spawnwright.storage.project_file import load_project, save_project
from spawnwright.storage.tables.columns import chosen_mapping
from spawnwright.storage.tables.exporting import ROSTER_SUFFIXES, write_roster
from spawnwright.storage.tables.importing import plan_import, with_floors_to_fit
from spawnwright.storage.tables.reading import read_sheet
from spawnwright.storage.tiled.endings import is_tiled_map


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
) -> None:
    """Write the JSON that a game reads, or the roster if FILE ends in .csv or .xlsx."""
    design = open_project(project)
    if output.suffix.lower() in ROSTER_SUFFIXES:
        write_roster(design, output)
        print(f"Wrote {output}")
        return
    require_no_errors(design)
    if str(output) == "-":
        for piece in export_pieces(design):
            write_output(piece)
    else:
        write_export(design, output)
        print(f"Wrote {output}")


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
    as_json: JsonOption = False,
) -> None:
    """Add or update archetypes from a spreadsheet, or take the board from a Tiled map."""
    if is_tiled_map(table):
        if merge_ranges:
            raise typer.BadParameter("It is for a table, not a map.", param_hint="--merge-ranges")
        import_map(table, into, choices or (), as_json=as_json)
        return
    pairs = []
    for choice in choices or ():
        column, sign, field = (part.strip() for part in choice.rpartition("="))
        if not sign:
            raise typer.BadParameter(f"'{choice}' must be written COLUMN=FIELD.", param_hint="--map")
        pairs.append((column, "" if field.casefold() in ("none", "ignore") else field))
    sheet, exists = read_sheet(table), os.path.lexists(into)
    design = load_project(into) if exists else empty_project()
    try:
        plan = plan_import(design, sheet, chosen_mapping(sheet, pairs), merge_ranges=merge_ranges)
    except MalformedError as error:
        raise FileError(f"Cannot import {table}: {error}") from None
    if not exists:
        save_project(with_floors_to_fit(plan.project), into, replace=False)
    elif plan.project is not design:
        save_project(plan.project, into)
    if as_json:
        print_json({"added": plan.added, "changes": list(map(asdict, plan.changes)), "notes": plan.notes})
        return
    if plan.changes:
        print_table(["Archetype", "Field", "Before", "After"], map(astuple, plan.changes))
    for note in plan.notes:
        print(note)
    print(f"Added {counted(len(plan.added), 'archetype')} and changed {counted(len(plan.changes), 'value')} in {into}")
