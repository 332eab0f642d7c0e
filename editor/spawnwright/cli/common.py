"""Arguments and output that commands share."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress as ProgressBar
from rich.table import Table
from rich.text import Text

from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.project_file import load_project

ProjectArgument = Annotated[
    Path | None, typer.Argument(metavar="[PROJECT]", help="A project file; the starter if left out.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")]


def open_project(path: Path | None) -> Project:
    return load_project(path or STARTER)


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
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))  # Text, so that brackets in a name are not read as markup
    Console(width=None if sys.stdout.isatty() else 200).print(table)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shown on standard error, and only in a terminal. Ctrl-C cancels."""
    with ProgressBar(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Starting (Ctrl-C cancels)", total=1)
        yield Progress(lambda done, doing: bar.update(task, completed=done, description=escape(doing)))
