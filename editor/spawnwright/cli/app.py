"""The list of commands, and the exit status of each kind of failure."""

import io
import os
import sys
from collections.abc import Callable

import typer

from spawnwright.cli import files, populate, questions, teamwork, tuning
from spawnwright.cli.common import load_siege, text_only
from spawnwright.engine.siege.first_use import before_first_siege
from spawnwright.model.errors import DesignError, SpawnwrightError
from spawnwright.model.text import without_controls
from spawnwright.storage.plan_store import keep_plans_on_disk

_COMMANDS: dict[str, Callable[..., None]] = {
    "new": files.new,
    "check": questions.check,
    "odds": questions.odds,
    "populate": populate.populate,
    "wanderers": questions.wanderers,
    "simulate": questions.simulate,
    "curve": questions.curve,
    "tune": tuning.tune,
    "export": files.export,
    "import": files.import_table,
    "diff": teamwork.diff,
    "merge": teamwork.merge,
    "git-setup": teamwork.git_setup,
    "runtime": files.runtime,
    "schema": files.schema,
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


def _output_failed(error: OSError) -> int:
    if not isinstance(error, BrokenPipeError):  # a reader such as head has left on purpose
        print(f"Cannot write the output: {error.strerror}.", file=sys.stderr)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again on exit
    return 2


def run(arguments: list[str]) -> int:
    """Returns 0 when done, 1 for a design with errors or no answer, 2 for bad usage or a bad file."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or there is no console
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    keep_plans_on_disk()
    try:
        try:
            with text_only(), before_first_siege(load_siege):
                app(arguments, prog_name="spawnwright")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        # typer and rich turn a closed pipe into status 1, which would blame the design.
        if isinstance(done.__context__, BrokenPipeError):
            return _output_failed(done.__context__)
        return int(done.code or 0)
    except SpawnwrightError as error:
        print(without_controls(str(error)), file=sys.stderr)
        return 1 if isinstance(error, DesignError) else 2
    except OSError as error:
        return _output_failed(error)
    return 0
