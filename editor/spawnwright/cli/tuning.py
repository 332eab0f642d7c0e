"""The tune command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from spawnwright.analysis import tuning
from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.cli.common import JsonOption, open_project, print_json, print_table, progress_bar
from spawnwright.model.text import counted
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project_file import save_project


def tune(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="A project file with targets.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="Where the tuned project goes.")],
    as_json: JsonOption = False,
) -> None:
    """Make the smallest change that meets the project's targets. Exits 1 if any is out of reach."""
    if str(output) == "-":
        raise typer.BadParameter("standard output holds the list of changes, so name a file.", param_hint="-o")
    require_replaceable(output, Kind.PROJECT)
    with progress_bar() as progress:
        proposal = tuning.tune(open_project(project), progress)
    save_project(proposal.project, output)
    unmet = [outcome for outcome in proposal.outcomes if outcome.reason]
    if as_json:
        targets = [
            {
                "target": subject_text(each.after.target),
                "before": each.before.value,
                "after": each.after.value,
                "met": not each.reason,
                "reason": each.reason,
            }
            for each in proposal.outcomes
        ]
        print_json({"changes": list(map(asdict, proposal.changes)), "targets": targets})
    else:
        if proposal.changes:
            print_table(
                ["Change", "Before", "After"], [(each.what, each.before, each.after) for each in proposal.changes]
            )
            print()
        rows = [
            (
                subject_text(each.after.target),
                band_text(each.after.target),
                each.before.shown,
                each.after.shown,
                each.reason or "met",
            )
            for each in proposal.outcomes
        ]
        if rows:
            print_table(["Target", "Band", "Before", "After", "Result"], rows)
        met = len(rows) - len(unmet)
        print(
            f"Wrote {output}: {counted(len(proposal.changes), 'change')}; {met} of {counted(len(rows), 'target')} met."
        )
    raise typer.Exit(1 if unmet else 0)
