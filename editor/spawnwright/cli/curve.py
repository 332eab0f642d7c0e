"""The command that gives each night's headroom."""

from typing import Annotated

import typer

from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.analysis.siege.headroom import HEADROOM_RUNS, headroom_curve
from spawnwright.cli.common import JsonOption, ProjectArgument, open_project, print_json, print_table, progress_bar
from spawnwright.cli.questions import JobsOption, PlayerOption, SeedOption
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model import limits


def curve(
    project: ProjectArgument = None,
    player: PlayerOption = None,
    runs: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=limits.RUNS,
            metavar="R",
            help=f"Campaigns to play; if left out, {HEADROOM_RUNS}, and more for unclear nights.",
        ),
    ] = None,
    seed: SeedOption = DEFAULT_SEED,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give each night's headroom: the factor on its enemies' hp at which a player holds it in half the runs."""
    design = open_project(project)
    chosen = find_player(design, player)
    with progress_bar() as progress:
        nights = headroom_curve(design, chosen, runs=runs, seed=seed, jobs=jobs, progress=progress)
    if as_json:
        figures = [
            {"number": night.number, "headroom": night.value, "interval": night.interval, "runs": len(night.by_run)}
            for night in nights
        ]
        print_json({"player": chosen.id, "seed": seed, "nights": figures})
        return
    print(f"Simulated player '{chosen.id}', seed {seed}")
    print_table(
        ["Night", "Headroom", "95% interval", "Runs"],
        [(str(each.number), each.text, each.interval_text, f"{len(each.by_run):,}") for each in nights],
    )
