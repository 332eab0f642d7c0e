"""Commands that answer a question about a project."""

import math
from dataclasses import asdict
from typing import Annotated

import typer

from spawnwright.analysis.problems import find_problems
from spawnwright.analysis.problems.level_references import require_playable_level
from spawnwright.analysis.problems.pictures import picture_problems
from spawnwright.analysis.siege import batch
from spawnwright.analysis.siege.headroom import HEADROOM_RUNS, PLANNED_HEADROOM_RUNS, headroom_curve
from spawnwright.cli.common import (
    JsonOption,
    LevelOption,
    ModeOption,
    ProjectArgument,
    open_project,
    print_json,
    print_table,
    progress_bar,
    view_text,
)
from spawnwright.engine.dungeon import wanderer_odds
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.dungeon.floors import Query, nothing_spawns, query_of, table_for
from spawnwright.engine.dungeon.layout import noun_for
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.references import room_names, tag_names
from spawnwright.model.text import counted, percent_text, suggestion

FloorOption = Annotated[int, typer.Option(min=1, max=limits.DEEPEST_FLOOR, metavar="N", help="The floor.")]
PlayerOption = Annotated[
    str | None, typer.Option(metavar="ID", help="The id of the simulated player. The default is the first player.")
]
_RUNS_HELP = (
    "How many times to play the campaign. "
    f"The default is {batch.DEFAULT_RUNS:,}, or {batch.PLANNED_RUNS} for a player with a skill."
)
RunsOption = Annotated[int | None, typer.Option(min=1, max=limits.RUNS, metavar="R", help=_RUNS_HELP)]
SeedOption = Annotated[int, typer.Option(min=0, max=limits.SEED, metavar="S", help="The seed.")]
JobsOption = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="J", help="How many threads to use. The default is one for each core."),
]


def check(
    project: ProjectArgument = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings and missed targets too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the design's errors and warnings."""
    with progress_bar() as progress:
        design = open_project(project)
        problems = find_problems(design, progress)
        problems += picture_problems(design, project.absolute().parent if project else None)
    errors = sum(problem.severity == "error" for problem in problems)
    keys = ("severity", "code", "where", "message")
    rows = [[getattr(problem, key) for key in keys] for problem in problems]
    if as_json:
        print_json({"problems": [dict(zip(keys, row, strict=True)) for row in rows]})
    else:
        if rows:
            print_table([key.title() for key in keys], rows)
        print(f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}.")
    raise typer.Exit(1 if errors or (strict and problems) else 0)


def _print_ranked(headers: list[str], values: dict[str, float], form: str) -> None:
    if values:
        ranked = sorted(values.items(), key=lambda item: -item[1])
        print_table(headers, [(name, format(value, form)) for name, value in ranked])


def _require_known_names(project: Project, query: Query) -> None:
    """A slip in a name would otherwise give the odds of another question."""
    faults = []
    rooms = room_names(project)
    if query.room is not None and query.room not in rooms:
        hint = suggestion(query.room, rooms) or " For a room with no rules of its own, leave out --room."
        faults.append(f"No bonus, pack or condition names the room '{query.room}'.{hint}")
    tags = tag_names(project)
    for tag in dict.fromkeys(query.required_tags + query.excluded_tags):
        if tag not in tags:
            faults.append(f"There is no tag '{tag}'.{suggestion(tag, tags)}")
    if faults:
        raise DesignError("\n".join(faults))


def odds(
    floor: FloorOption,
    project: ProjectArgument = None,
    table: Annotated[
        str | None, typer.Option(metavar="ID", help="The id of a named table. The default is the main table.")
    ] = None,
    room: Annotated[str | None, typer.Option(metavar="R", help="The room tag.")] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(metavar="T", help="Pick only archetypes with this tag. You can repeat this option."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="T", help="Never pick archetypes with this tag. You can repeat this option."),
    ] = None,
    difficulty: Annotated[
        tuple[int, int] | None, typer.Option(metavar="LO HI", help="The lowest and highest difficulty to pick.")
    ] = None,
    player_level: Annotated[int | None, typer.Option(min=0, metavar="L", help="The player's experience level.")] = None,
    mode: ModeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the exact odds of a pick on one floor."""
    if difficulty and not 0 <= difficulty[0] <= difficulty[1] <= limits.NUMBER:
        raise typer.BadParameter(
            f"LO and HI must be from 0 to {limits.NUMBER:,}, and LO must not be above HI.", param_hint="--difficulty"
        )
    query = query_of(room, require or (), exclude or (), difficulty, player_level, table)
    design = open_project(project, mode=mode)
    _require_known_names(design, query)
    on_floor = table_for(design, floor, query)
    found = on_floor.odds()
    if table is None and not found.odds and not found.packs:
        raise nothing_spawns(floor, query)
    if as_json:
        print_json(asdict(found))
        return
    _print_ranked(["Archetype", "Probability"], found.odds, "8.3%")
    _print_ranked(["Pack", "Of encounters"], found.packs, "8.3%")
    if found.packs:
        noun = noun_for(design, on_floor.grid.heads).capitalize()
        _print_ranked(["Archetype", f"{noun} in an encounter"], found.heads, "8.3f")
    if found.nothing:
        print(f"Nothing comes in {percent_text(found.nothing)} of encounters.")
    for at, fallback in ({floor: found.fallback} | found.deeper_fallbacks).items():
        if fallback:
            print(f"Floor {at} has nothing in range, so it uses the '{fallback}' fallback.")


def wanderers(
    turns: Annotated[int, typer.Option(min=0, max=limits.TURNS, metavar="N", help="Turns since the last spawn.")],
    project: ProjectArgument = None,
    floor: FloorOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Show the exact risk of resting."""
    design = open_project(project)
    settings = design.wanderers
    if settings.table:
        refuse_faults(design, table_for(design, floor, wanderer_query(settings)).grid.faults)
    arrival = arrival_on(design, floor)
    chance = wanderer_odds.spawn_chance(settings, turns, floor)
    risk = float(wanderer_odds.risks(settings, turns, floor, arrival)[-1])
    waits = {
        "mean_wait": wanderer_odds.mean_wait(settings, floor, arrival),
        "median_wait": wanderer_odds.median_wait(settings, floor, arrival),
    }
    if as_json:
        finite = {key: wait if math.isfinite(wait) else None for key, wait in waits.items()}
        print_json({"chance": chance, "at_least_one": risk, **finite})
        return
    rows = [
        (f"Chance on turn {turns:,}", percent_text(chance)),
        (f"At least one within {counted(turns, 'turn')}", percent_text(risk)),
    ]
    rows += [
        (key.replace("_", " ").capitalize(), f"{wait:,.1f} turns" if math.isfinite(wait) else "never")
        for key, wait in waits.items()
    ]
    print_table([f"Floor {floor}", ""], rows)


def simulate(
    project: ProjectArgument = None,
    level: LevelOption = None,
    mode: ModeOption = None,
    player: PlayerOption = None,
    night: Annotated[int | None, typer.Option(min=1, metavar="N", help="Report this night only.")] = None,
    runs: RunsOption = None,
    seed: SeedOption = batch.DEFAULT_SEED,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play the siege many times with a simulated player."""
    design = open_project(project, level, mode)
    require_playable_level(design)
    with progress_bar() as progress:
        played = batch.simulate(
            design,
            find_player(design, player),
            last_night=night,
            runs=runs,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    runs = len(played.seeds)
    nights = played.nights[-1:] if night else played.nights
    if as_json:
        about = {"player": played.player, "runs": runs, "seed": seed, "finish_rate": played.finish_rate}
        print_json(about | {"nights": list(map(asdict, nights))})
        return
    print(f"Simulated player '{played.player}'{view_text(design)}, {played.basis}, seed {seed}")
    print_table(
        [
            "Night",
            "Win rate",
            "95% interval",
            "Mean leaks",
            "Hearts lost",
            "Furthest",
            "Gold at start",
            "Spent",
            "Kills",
            "Bonus",
            "Leaks most",
        ],
        [
            (
                str(each.number),
                each.text,
                each.interval_text,
                *(played.mean_text(mean) for mean in (each.mean_leaks, each.mean_hearts_lost)),
                f"{each.furthest:.0%}",
                *(f"{gold:,.0f}" for gold in (each.gold_start, each.gold_spent, each.gold_kills, each.gold_bonus)),
                next(iter(each.leaks_by_archetype), ""),
            )
            for each in nights
        ],
    )
    print(f"The player wins every night up to night {played.nights[-1].number} in {played.finish_text} of the runs.")


def curve(
    project: ProjectArgument = None,
    level: LevelOption = None,
    mode: ModeOption = None,
    player: PlayerOption = None,
    runs: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=limits.RUNS,
            metavar="R",
            help=(
                f"How many times to play the campaign. The default is {HEADROOM_RUNS}, with more for nights whose "
                f"result is unclear, or {PLANNED_HEADROOM_RUNS} for a player with a skill."
            ),
        ),
    ] = None,
    seed: SeedOption = batch.DEFAULT_SEED,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give each night's headroom: by how much its enemies' hp can be multiplied until a player wins half the runs."""
    design = open_project(project, level, mode)
    require_playable_level(design)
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
    print(f"Simulated player '{chosen.id}'{view_text(design)}, seed {seed}")
    print_table(
        ["Night", "Headroom", "95% interval", "Runs"],
        [(str(each.number), each.text, each.interval_text, f"{len(each.by_run):,}") for each in nights],
    )
