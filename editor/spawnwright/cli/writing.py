"""What the commands that write a file share."""

from pathlib import Path
from typing import Annotated

import typer

from spawnwright.storage.replacing import backup_text

ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a file that someone may have edited. A backup is kept.")
]


def print_written(path: Path, backup: Path | None) -> None:
    print(f"Wrote {path}")
    if backup:
        print(backup_text(path, backup))
