"""Edits of a game's levels and modes, and making other edits reach all of them."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec

from spawnwright.model.game import EMPTY_LEVEL, Game, Level, SiegeOverrides
from spawnwright.model.project import Project, level_alone, view

Arguments = ParamSpec("Arguments")
Edit = Callable[Concatenate[Project, Arguments], Project]


def _in_view(game: Game, project: Project) -> Project:
    """The game at the project's level and mode, or at the first where that is gone."""
    level = project.level.id if any(each.id == project.level.id for each in game.levels) else None
    mode = project.mode.id if any(each.id == project.mode.id for each in game.modes) else None
    return view(game, level, mode)


def change_game(project: Project, change: Callable[[Game], Game]) -> Project:
    game = change(project.game)
    return project if game is project.game else _in_view(game, project)


def _across(project: Project, levels: Iterable[Level], edit: Callable[[Project], Project]) -> Project:
    """Make the edit in each of these levels as if it were the whole game. What they share comes out the same in all."""
    game = project.game
    # Without overrides, so that the game's own rules are the ones edited.
    shared = edit(level_alone(game, game.level(project.level.id).changed(siege=SiegeOverrides()))).game
    edited = {level.id: edit(level_alone(game, level)).game.levels[0] for level in levels}
    new_levels = tuple(edited.get(level.id, level) for level in game.all_levels)
    whole = shared.changed(levels=() if new_levels == (EMPTY_LEVEL,) else new_levels, modes=game.modes)
    return project if whole == game else _in_view(whole, project)


def in_every_level(edit: Edit[Arguments]) -> Edit[Arguments]:
    """For an edit of something that all levels share and refer to, such as a rename or a deletion."""

    @wraps(edit)
    def everywhere(project: Project, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Project:
        if project.is_whole_game:
            return edit(project, *arguments, **named)
        return _across(project, project.game.levels, lambda each: edit(each, *arguments, **named))

    return everywhere


def in_every_mode(edit: Edit[Arguments]) -> Edit[Arguments]:
    """For an edit that renumbers the level's nights, which the targets of the other modes must follow."""

    @wraps(edit)
    def everywhere(project: Project, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Project:
        if project.is_whole_game:
            return edit(project, *arguments, **named)
        return _across(project, [project.game.level(project.level.id)], lambda each: edit(each, *arguments, **named))

    return everywhere
