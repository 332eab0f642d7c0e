"""Arguments and output that commands share."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress as ProgressBar
from rich.table import Table
from rich.text import Text

from spawnwright.edits.levels import add_level, update_level
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege import warm_up
from spawnwright.model.errors import FileError
from spawnwright.model.project import Project, empty_project
from spawnwright.model.text import without_controls
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.project.project_file import read_project
from spawnwright.storage.replacing import backup_text

ProjectArgument = Annotated[
    Path | None,
    typer.Argument(metavar="[PROJECT]", help="A project file. If you leave it out, the starter project is used."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")]
LevelOption = Annotated[
    str | None, typer.Option(metavar="ID", help="The id of the level. The default is the first level.")
]
ModeOption = Annotated[
    str | None, typer.Option(metavar="ID", help="The id of the difficulty mode. The default is the first mode.")
]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a file that someone may have edited. A backup is kept.")
]


def open_project(path: Path | None, level: str | None = None, mode: str | None = None) -> Project:
    return read_project(path or STARTER, level, mode)


def view_text(project: Project) -> str:
    """To follow a heading: which level and mode it is about, where there are several."""
    game = project.game
    level = f", level {project.level.id}" if len(game.levels) > 1 else ""
    return level + (f", mode {project.mode.id}" if len(game.modes) > 1 else "")


class _TextOnly:
    """A stream on which no name or note can move the cursor, change colours or retitle the terminal."""

    def __init__(self, stream: TextIO) -> None:
        self.terminal = stream

    def write(self, text: str) -> int:
        self.terminal.write(without_controls(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.terminal, name)


@contextmanager
def text_only() -> Iterator[None]:
    """Whatever a command prints meanwhile is shown, and never obeyed."""
    out: Any = _TextOnly(sys.stdout)
    errors: Any = _TextOnly(sys.stderr)
    with redirect_stdout(out), redirect_stderr(errors):
        yield


def _console(stream: TextIO, width: int | None = None) -> Console:
    """It draws with escape codes of its own, so users' text must be made safe before it gets there."""
    return Console(file=getattr(stream, "terminal", stream), width=width, emoji=False)


def _text(text: str) -> Text:
    """Brackets in a name are not read as markup."""
    return Text(without_controls(text))


def print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, allow_nan=False))


def write_output(data: bytes) -> None:
    sys.stdout.flush()
    left = memoryview(data)
    while left:  # an unbuffered stream may take only a part
        left = left[sys.stdout.buffer.write(left) :]


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for header in headers:
        table.add_column(_text(header), overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    _console(sys.stdout, None if sys.stdout.isatty() else 200).print(table)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shown on standard error, and only in a terminal. Ctrl-C cancels."""
    with ProgressBar(console=_console(sys.stderr), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Starting (Ctrl-C cancels)", total=1)
        yield Progress(
            lambda done, doing: bar.update(task, completed=done, description=escape(without_controls(doing)))
        )


def load_siege() -> None:
    """If it must be compiled, say so in whole lines, which suit a log as well as a terminal."""
    if warm_up.load_cached_loop():
        return
    print("Compiling the siege. This happens once, and takes about 20 seconds.", file=sys.stderr)
    shares_to_tell = [0.25, 0.5, 0.75]

    def tell(done: float, _: str) -> None:
        if shares_to_tell and done >= shares_to_tell[0]:
            print(f"Compiling the siege: {shares_to_tell.pop(0):.0%}", file=sys.stderr)

    warm_up.compile_elsewhere(Progress(tell))
    warm_up.compile_loop()
    print("The siege is compiled.", file=sys.stderr)


def print_written(path: Path, backup: Path | None) -> None:
    print(f"Wrote {path}")
    if backup:
        print(backup_text(path, backup))


def project_to_fill(into: Path, level: str | None) -> tuple[Project, list[str]]:
    """The level that an import goes into, and a note if it is new. The project is made too if need be."""
    project = read_project(into) if os.path.lexists(into) else empty_project()
    if level is None or any(each.id == level for each in project.game.all_levels):
        return project.showing(level, None) if level else project, []
    with_room = add_level(project) if project.game.levels else project
    return update_level(with_room, id=level), [f"Added the level '{level}'."]


def require_level_chosen(project: Project, level: str | None) -> None:
    """An import that replaces a level's nights or map never guesses which."""
    if level is None and len(project.game.levels) > 1:
        ids = ", ".join(each.id for each in project.game.levels)
        raise FileError(f"Nothing was imported. Choose a level with --level: one of {ids}, or the id of a new one.")
