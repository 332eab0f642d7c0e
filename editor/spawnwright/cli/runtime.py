"""The command that writes a runtime."""

from pathlib import Path
from typing import Annotated

import typer

from spawnwright.cli.writing import ForceOption, print_written
from spawnwright.model.errors import FileError
from spawnwright.storage.export.runtime import RUNTIMES, write_runtime

_LANGUAGES = ", ".join(RUNTIMES)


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
