"""A level's references to towers, players and modes that the game does not have."""

from collections.abc import Collection, Iterator
from typing import Any

from spawnwright.analysis.problems.problem import Fix, Problem, level_place
from spawnwright.model.errors import DesignError
from spawnwright.model.game import Level
from spawnwright.model.project import Project
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import suggestion


def _missing(
    project: Project, noun: str, name: str, known: Collection[str], where: str, mended: dict[str, Any]
) -> Problem:
    """No page shows such a reference, so the fix is the only way to be rid of it in the window."""
    message = f"There is no {noun} '{name}'.{suggestion(name, known)}"
    fix = Fix("Remove it from the level", "update_level", (project.level.id, mended))
    return Problem("error", f"missing-{noun}", f"level {project.level.id}, {where}", message, level_place(project), fix)


def _missing_in_play(project: Project, level: Level) -> Iterator[Problem]:
    towers = {tower.id for tower in project.towers}
    for name in level.towers or ():
        if name not in towers:
            others = tuple(each for each in level.towers or () if each != name)
            yield _missing(project, "tower", name, towers, "towers", {"towers": others})
    players = {player.id for player in project.players}
    for name in level.builds:
        if name not in players:
            builds = {each: entries for each, entries in level.builds.items() if each != name}
            yield _missing(project, "player", name, players, "build lists", {"builds": builds})


def level_references(project: Project) -> Iterator[Problem]:
    """Of the level in view."""
    level = project.game.level(project.level.id)
    yield from _missing_in_play(project, level)
    modes = {mode.id for mode in project.game.all_modes}
    for index, target in enumerate(level.targets):
        if isinstance(target, NightTarget) and target.mode is not None and target.mode not in modes:
            others = level.targets[:index] + level.targets[index + 1 :]
            yield _missing(project, "mode", target.mode, modes, f"target {index + 1}", {"targets": others})


def require_playable_level(project: Project) -> None:
    """With a slip in such an id, a siege would be played without that tower or build list."""
    if problems := list(_missing_in_play(project, project.game.level(project.level.id))):
        raise DesignError("\n".join(f"{problem.where}: {problem.message}" for problem in problems))
