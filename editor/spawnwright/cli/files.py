"""Commands that write a file."""

from pathlib import Path
from typing import Annotated

import typer

from spawnwright.analysis.problems import require_no_errors
from spawnwright.cli.common import ProjectArgument, open_project, write_output
from spawnwright.model.project import empty_project
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export import export_bytes, write_export
from spawnwright.storage.project_file import save_project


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
    """Write the JSON that a game reads."""
    design = open_project(project)
    require_no_errors(design)
    if str(output) == "-":
        write_output(export_bytes(design))
    else:
        write_export(design, output, source=project or STARTER)
        print(f"Wrote {output}")
