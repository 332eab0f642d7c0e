"""The tune command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spawnwright.analysis import tuning
from spawnwright.analysis.targets import band_text
from spawnwright.analysis.tuning.proposal import Proposal, summary_of
from spawnwright.cli.common import ForceOption, JsonOption, open_project, print_json, print_table, progress_bar
from spawnwright.model.targets import NightTarget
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
    """Meet the targets of every level with small changes, and write its empty nights. Exits 1 if any is missed."""
    if str(output) == "-":
        raise typer.BadParameter(
            "the list of changes goes to standard output, so the project cannot. Give a file name.", param_hint="-o"
        )
    require_replaceable(output, Kind.PROJECT)
    design = open_project(project)
    if not force and may_hold_edits(output) and not output.samefile(project):
        raise EditedFileError([output])
    with progress_bar() as progress:
        proposals = tuning.tune_game(design, progress)
    save_project(proposals[-1].project, output)
    note_written(output)
    if as_json:
        by_level = list(map(_as_data, proposals))
        print_json({key: [row for data in by_level for row in data[key]] for key in by_level[0]})
    else:
        for proposal in proposals:
            if proposal.base.other_levels and proposal.outcomes:
                print(f"Level {proposal.base.level.id}\n")
            _print_proposal(proposal)
        changes = counted(sum(len(proposal.changes) for proposal in proposals), "change")
        print(f"Wrote {output}: {changes}; {summary_of(proposals)}")
    raise typer.Exit(1 if any(outcome.reason for proposal in proposals for outcome in proposal.outcomes) else 0)


def _as_data(proposal: Proposal) -> dict[str, list[Any]]:
    """Where a game has several levels, what is about nights names its own."""
    level = {"level": proposal.base.level.id} if proposal.base.other_levels else {}
    prefix = f"Level {proposal.base.level.id}: " if level else ""
    return {
        "changes": [
            {"what": each.what, "before": each.before, "after": each.after} | (level if each.night else {})
            for each in proposal.changes
        ],
        "targets": [
            {
                "target": each.goal.subject,
                "before": each.before.value,
                "after": each.after.value,
                "met": not each.reason,
                "reason": each.reason,
            }
            | (level if isinstance(each.goal.target, NightTarget) else {})
            for each in proposal.outcomes
        ],
        "effects": [
            {
                "player": each.player,
                "night": each.night,
                "win_rate": each.win_rate._asdict(),
                "headroom": each.headroom._asdict(),
            }
            | level
            for each in proposal.effects
        ],
        "side_effects": [prefix + remark for remark in proposal.remarks],
    }


def _print_proposal(proposal: Proposal) -> None:
    changes = [[each.what, each.before, each.after] for each in proposal.changes]
    effects = [[each.player, str(each.night), *each.figures] for each in proposal.effects]
    targets = [
        [
            each.goal.subject,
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
