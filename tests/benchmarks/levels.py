"""The window on a game of 50 levels of 30 written nights, in 3 modes."""

import json
import statistics
from functools import cache
from pathlib import Path

from spawnwright.edits.nights.nights import update_night
from spawnwright.edits.nights.rules import write_out
from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.model.project import view
from spawnwright.storage.bundled import CONTENT
from spawnwright.storage.project.project_file import project_bytes, read_project
from tests.benchmarks.measures import measure, resident_mb, scratch
from tests.benchmarks.screen import Stopwatch, document, painted_ms, print_rows_and_close, window

LEVELS = 50
PAINTED_PLAYER = Path(__file__).parents[1] / "cases" / "crossroads-painted-player.json"
EDITS = {
    "Nights": lambda project, turn: update_night(project, 0, bonus=21 + turn),
    "Towers": lambda project, turn: project.with_value(("towers", 0, "cost"), 41 + turn),
}


@cache
def game_file(levels):
    """Each level is Crossroads written out, with a bonus of its own on each night."""
    project = read_project(CONTENT / "crossroads.spawn.json")
    for index in range(project.night_count):
        project = write_out(project, index)
    player = json.loads(PAINTED_PLAYER.read_text("utf-8"))
    game = project.changed(players=[player], targets=(), campaign=project.campaign.changed(rules=())).game
    first = game.levels[0]
    copies = [
        first.changed(id=f"level_{index}", name="", nights=[night.changed(bonus=20 + index) for night in first.nights])
        for index in range(levels)
    ]
    path = scratch() / f"{levels}.spawn.json"
    path.write_bytes(project_bytes(view(game.changed(levels=copies, modes=game.modes if levels > 1 else ()))))
    return path


def opening_ms(levels):
    path = game_file(levels)
    document.mark_saved(document.path, document.project)  # or it would ask about the last round's edits
    return painted_ms(lambda: window.files.open(path))


def edit_ms(edit, turns=15):
    return statistics.median(
        painted_ms(lambda turn=turn: document.edit("Edit", lambda project: edit(project, turn)))
        for turn in range(turns)
    )


@measure(rounds=3)
def opening():
    window.pages.open("Overview")
    yield f"Open {LEVELS} levels of 30 nights in 3 modes, on the Overview page", opening_ms(LEVELS), "ms"


@measure(rounds=1)
def switching():
    slowest = 0
    for page in ("Archetypes", "Campaign", "Nights", "Towers", "Board", "Overview"):
        window.pages.open(page)
        times = [painted_ms(lambda index=index: document.select_level(f"level_{index}")) for index in range(1, 10)]
        slowest = max(slowest, statistics.median(times))
    yield "Switch level, on the slowest page", slowest, "ms"


@measure(rounds=1)
def editing():
    for levels in (1, LEVELS):
        opening_ms(levels)
        for page, edit in EDITS.items():
            window.pages.open(page)
            yield f"An edit on the {page} page, with {levels} of those levels", edit_ms(edit), "ms"
        renaming = edit_ms(lambda project, turn: rename_archetype(project, project.archetypes[0].id, f"x{turn}"), 3)
        yield f"Rename an enemy that is in every night, with {levels}", renaming, "ms"


@measure(rounds=1)
def memory():
    opening_ms(LEVELS)
    figures = window.bench.game_figures
    window.pages.open("Overview")
    Stopwatch().ms_until(lambda: figures.is_current and figures.progress[0] >= 6)
    figures.set_stopped(True)
    Stopwatch().ms_until(lambda: not window.bench.worker.busy)
    yield f"Memory with the design of all {LEVELS} checked, and 2 played", resident_mb(), "MB"
    document.mark_saved(document.path, document.project)


if __name__ == "__main__":
    print_rows_and_close()
