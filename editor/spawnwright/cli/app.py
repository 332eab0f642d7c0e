"""The list of commands, and the exit status of each kind of failure."""

import io
import os
import sys
from collections.abc import Callable

import typer

from spawnwright.cli import files, questions, schemas, tuning
from spawnwright.model.errors import DesignError, SpawnwrightError

_COMMANDS: dict[str, Callable[..., None]] = {
    "new": files.new,
    "check": questions.check,
    "odds": questions.odds,
    "wanderers": questions.wanderers,
    "simulate": questions.simulate,
    "tune": tuning.tune,
    "export": files.export,
    "import": files.import_table,
    "schema": schemas.schema,
}

app = typer.Typer(
    help="Decide what spawns, where and when. With no command, 'spawnwright [PROJECT]' opens the editor.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def is_command(word: str) -> bool:
    return word in _COMMANDS


def run(arguments: list[str]) -> int:
    """Returns 0 when done, 1 for a design with errors or no answer, 2 for bad usage or a bad file."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            app(arguments, prog_name="spawnwright")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        return int(done.code or 0)
    except SpawnwrightError as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, DesignError) else 2
    except OSError as error:
        print(f"Cannot write the output: {error.strerror}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again on exit
        return 2
    return 0
