"""The command that says what a whole run holds."""

from typing import Annotated, Any

import numpy as np
import typer

from spawnwright.analysis.dungeon.run import USUAL_RUNS, name_of_count, run_figures
from spawnwright.analysis.dungeon.run.figures import Drops, Figure, RunFigures, Totals, amount_text, margin_text
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.cli.common import (
    JsonOption,
    ModeOption,
    ProjectArgument,
    open_project,
    print_json,
    print_table,
    progress_bar,
)
from spawnwright.cli.questions import SeedOption
from spawnwright.engine.dungeon.floors import by_id
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.text import counted, percent_text, spans_text

_RUNS_HELP = (
    "How many runs to sample when bags or caps prevent exact figures. "
    f"The default is {USUAL_RUNS:,}, or fewer for a long dungeon."
)


def populate(
    project: ProjectArgument = None,
    table: Annotated[
        str | None, typer.Option(metavar="ID", help="The id of a named table. The default is the main table.")
    ] = None,
    mode: ModeOption = None,
    runs: Annotated[int | None, typer.Option(min=2, max=limits.RUNS, metavar="R", help=_RUNS_HELP)] = None,
    seed: SeedOption = DEFAULT_SEED,
    as_json: JsonOption = False,
) -> None:
    """Give each floor's monsters or items and its stat totals, where each archetype is first met, and the drops."""
    design = open_project(project, mode=mode)
    with progress_bar() as progress:
        figures = run_figures(design, table, with_drops=True, runs=runs, seed=seed, progress=progress)
    stats = {name: figures.totals(name) for name in [*figures.troubles, *figures.stats]}
    drops = figures.drops
    assert drops is not None
    sampled = figures.runs or drops.runs
    if as_json:
        print_json(
            {
                "table": table,
                "exact": not sampled,
                **({"runs": sampled, "seed": seed} if sampled else {}),
                "floors": [_floor_data(design, figures, drops, stats, row) for row in range(figures.floors)],
                "first_met": _meetings_data(design, figures),
            }
        )
        return
    print(
        f"{figures.method}; seed {seed}. The figures are means, with 95% intervals." if figures.runs else "Exact means."
    )
    _print_totals([(name_of_count(design, figures), figures.all_heads), *stats.items()], figures.floors)
    print()
    _print_meetings(design, figures)
    if drops.mean.any():
        print()
        _print_drops(design, drops, seed)


def _interval(figure: Figure, row: int) -> list[float]:
    return [float(end[row]) for end in figure.interval]


def _intervals(project: Project, means: Floats, margins: Floats) -> dict[str, list[float]]:
    pairs = {project.archetypes[at].id: (float(means[at]), float(margins[at])) for at in np.flatnonzero(means).tolist()}
    return {name: [max(0, mean - margin), mean + margin] for name, (mean, margin) in pairs.items()}


def _floor_data(
    project: Project, figures: RunFigures, drops: Drops, stats: dict[str, Totals], row: int
) -> dict[str, Any]:
    data: dict[str, Any] = {
        "number": row + 1,
        "heads": by_id(project.archetypes, figures.heads[row]),
        "drops": by_id(project.archetypes, drops.mean[row]),
        "stats": {name: float(each.on_floor.mean[row]) for name, each in stats.items()},
        "deviations": {name: float(each.on_floor.deviation[row]) for name, each in stats.items()},
        "running": {name: float(each.so_far.mean[row]) for name, each in stats.items()},
        "running_deviations": {name: float(each.so_far.deviation[row]) for name, each in stats.items()},
    }
    if figures.runs or drops.runs:
        data["intervals"] = {
            "heads": _intervals(project, figures.heads[row], figures.heads_margin[row]),
            "drops": _intervals(project, drops.mean[row], drops.margin[row]),
            "stats": {name: _interval(each.on_floor, row) for name, each in stats.items()},
        }
    return data


def _meetings_data(project: Project, figures: RunFigures) -> dict[str, Any]:
    return {
        project.archetypes[each.column].id: {
            "chance": each.chance,
            "earliest": each.earliest,
            "usual": each.usual,
            "late": each.late,
        }
        for each in figures.meetings()
    }


def _mean_text(figure: Figure, row: int) -> str:
    return amount_text(figure.mean[row]) + margin_text(figure.margin[row])


def _print_totals(columns: list[tuple[str, Totals]], floors: int) -> None:
    rows = [[str(row + 1), *(_mean_text(each.on_floor, row) for _, each in columns)] for row in range(floors)]
    whole = ["Whole run", *(_mean_text(each.so_far, -1) for _, each in columns)]
    print_table(["Floor", *(name for name, _ in columns)], [*rows, whole])


def _print_meetings(project: Project, figures: RunFigures) -> None:
    print_table(
        ["Archetype", "Chance to meet", "Earliest floor", "If met, half by", "If met, 9 in 10 by", "In a run"],
        [
            [
                project.archetypes[each.column].id,
                percent_text(each.chance),
                *map(str, (each.earliest, each.usual, each.late)),
                amount_text(figures.heads[:, each.column].sum()),
            ]
            for each in figures.meetings()
        ],
    )


def _print_drops(project: Project, drops: Drops, seed: int) -> None:
    if drops.runs:
        print(f"Drops are sampled over {counted(drops.runs, 'run')}; seed {seed}.")
    print_table(
        ["Dropped", "On floors", "In a run"],
        [
            [
                project.archetypes[column].id,
                spans_text((np.flatnonzero(drops.mean[:, column]) + 1).tolist()),
                amount_text(drops.mean[:, column].sum()),
            ]
            for column in np.flatnonzero(drops.mean.any(axis=0)).tolist()
        ],
    )
