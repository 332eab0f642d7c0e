"""The command that prints a JSON Schema."""

from typing import Annotated

import typer

from spawnwright.cli.common import write_output
from spawnwright.storage.reference.schema import export_schema, project_schema, schema_bytes


def schema(export: Annotated[bool, typer.Option("--export", help="Describe the export instead.")] = False) -> None:
    """Print the JSON Schema of the project file or of the export."""
    write_output(schema_bytes(export_schema() if export else project_schema()))
