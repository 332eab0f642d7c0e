"""The tune command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spawnwright.analysis import tuning
from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.analysis.tuning.proposal import Proposal
from spawnwright.cli.common import ForceOption, JsonOption, open_project, print_json, print_table, progress_bar
from spawnwright.model.text import counted
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project.project_file import save_project
from spawnwright.storage.replacing import EditedFileError, may_hold_edits, note_written


def tune(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="A project file with targets.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="Where the tuned project goes.")],
    as_json: JsonOption = False,
    force: ForceOption = False,
) -> None:
    """Make small changes that meet the project's targets. Exits 1 if any is out of reach."""
    if str(output) == "-":
        raise typer.BadParameter(
            "the list of changes goes to standard output, so the project cannot. Give a file name.", param_hint="-o"
        )
    require_replaceable(output, Kind.PROJECT)
    design = open_project(project)
    if not force and may_hold_edits(output) and not output.samefile(project):
        raise EditedFileError([output])
    with progress_bar() as progress:
        proposal = tuning.tune(design, progress)
    save_project(proposal.project, output)
    note_written(output)
    if as_json:
        print_json(_as_data(proposal))
    else:
        _print_proposal(proposal)
        print(f"Wrote {output}: {counted(len(proposal.changes), 'change')}; {proposal.summary}")
    raise typer.Exit(1 if any(outcome.reason for outcome in proposal.outcomes) else 0)


def _as_data(proposal: Proposal) -> dict[str, Any]:
    return {
        "changes": [{"what": each.what, "before": each.before, "after": each.after} for each in proposal.changes],
        "targets": [
            {
                "target": subject_text(each.after.target),
                "before": each.before.value,
                "after": each.after.value,
                "met": not each.reason,
                "reason": each.reason,
            }
            for each in proposal.outcomes
        ],
        "effects": [
            {
                "player": each.player,
                "night": each.night,
                "win_rate": each.win_rate._asdict(),
                "headroom": each.headroom._asdict(),
            }
            for each in proposal.effects
        ],
        "side_effects": proposal.remarks,
    }


def _print_proposal(proposal: Proposal) -> None:
    changes = [[each.what, each.before, each.after] for each in proposal.changes]
    effects = [[each.player, str(each.night), *each.figures] for each in proposal.effects]
    targets = [
        [
            subject_text(each.after.target),
            band_text(each.after.target),
            each.before.shown,
            each.after.shown,
            each.reason or "met",
        ]
        for each in proposal.outcomes
    ]
    for headers, rows in (
        (["Change", "Before", "After"], changes),
        (["Player", "Night", "Wins before", "Wins after", "Headroom before", "Headroom after"], effects),
        (["Target", "Band", "Before", "After", "Result"], targets),
    ):
        if rows:
            print_table(headers, rows)
            print()
    for remark in proposal.remarks:
        print(f"Side effect: {remark}")
