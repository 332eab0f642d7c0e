"""Edits of a game's levels and modes, and making other edits reach all of them.

Each acts on the level or mode in view, and gives the view of its result.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.game import EMPTY_LEVEL, NORMAL, Game, Level, Mode, Named, SiegeOverrides, overridden
from spawnwright.model.names import name_key
from spawnwright.model.project import Project, level_alone, nearest_view, view
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import slug, unused_name

Arguments = ParamSpec("Arguments")
Edit = Callable[Concatenate[Project, Arguments], Project]


def _in_view(game: Game, project: Project) -> Project:
    return nearest_view(game, *project.ids)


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
    """For an edit of the level in view that the other modes' targets must follow, such as renumbering its nights."""

    @wraps(edit)
    def everywhere(project: Project, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Project:
        if project.is_whole_game:
            return edit(project, *arguments, **named)
        return _across(project, [project.game.level(project.level.id)], lambda each: edit(each, *arguments, **named))

    return everywhere


def _position(records: Sequence[Named], record: Named) -> int:
    return [each.id for each in records].index(record.id)


def _free_id(records: Sequence[Named], name: str, otherwise: str) -> str:
    """Ids name exported files, so they differ by more than case."""
    return unused_name(slug(name)[:70] or otherwise, {name_key(each.id) for each in records})


def _copy_of(records: Sequence[Named], record: Named) -> Named:
    return record.changed(id=_free_id(records, record.id, "copy"), name=record.name and f"{record.name} copy")


def _with_added(records: Sequence[Named], record: Named, after: Named) -> list[Named]:
    listed = list(records)
    listed.insert(_position(records, after) + 1, record)
    return listed


def _with_replaced(records: Sequence[Named], old: Named, new: Named) -> list[Named]:
    others = {name_key(each.id) for each in records if each.id != old.id}
    if new.id != old.id and name_key(new.id) in others:
        raise MalformedError(f"id: another {type(new).__name__.lower()} is already called '{new.id}'")
    return [new if each.id == old.id else each for each in records]


def _with_moved(records: Sequence[Named], record: Named, position: int) -> list[Named]:
    listed = list(records)
    listed.insert(max(0, position), listed.pop(_position(records, record)))
    return listed


def _without(records: Sequence[Named], record: Named) -> tuple[list[Named], Named]:
    """The others, and the one that takes its place."""
    others = [each for each in records if each.id != record.id]
    if not others:
        raise DesignError(f"This is the game's only {type(record).__name__.lower()}, so it cannot be deleted.")
    return others, others[min(_position(records, record), len(others) - 1)]


def _with_levels(project: Project, levels: Sequence[Level], shown: Level) -> Project:
    if tuple(levels) == project.game.all_levels:
        return project
    return view(project.game.changed(levels=tuple(levels)), shown.id, project.mode.id)


def add_level(project: Project, name: str = "") -> Project:
    """An empty one, at the end."""
    levels = project.game.all_levels
    level = Level.from_data({"id": _free_id(levels, name, f"level_{len(levels) + 1}")}).changed(name=name)
    return _with_levels(project, [*levels, level], level)


def duplicate_level(project: Project) -> Project:
    levels = project.game.all_levels
    level = project.game.level(project.level.id)
    copy = _copy_of(levels, level)
    return _with_levels(project, _with_added(levels, copy, after=level), copy)


def update_level(project: Project, /, **fields: Any) -> Project:
    """Set fields such as its id, name or notes."""
    level = project.game.level(project.level.id)
    changed = level.changed(**fields)
    return _with_levels(project, _with_replaced(project.game.all_levels, level, changed), changed)


def move_level(project: Project, position: int) -> Project:
    return _with_levels(project, _with_moved(project.game.all_levels, project.level, position), project.level)


def delete_level(project: Project) -> Project:
    return _with_levels(project, *_without(project.game.all_levels, project.level))


def set_level_towers(project: Project, ids: Collection[str] | None) -> Project:
    """A level that has every kind lists none, and so gets those that are added later."""
    listed = tuple(tower.id for tower in project.towers if ids is None or tower.id in ids)
    return update_level(project, towers=None if len(listed) == len(project.towers) else listed)


def _with_targets_following(level: Level, old_default: str, modes: Sequence[Mode], ids: dict[str, str | None]) -> Level:
    targets = []
    for target in level.targets:
        assert isinstance(target, NightTarget)
        was = target.mode or old_default
        now = ids.get(was, was)
        if now is not None:
            targets.append(target.changed(mode=None if now == modes[0].id and now != target.mode else now))
    return level.changed(targets=tuple(targets))


def _with_modes(
    project: Project, modes: Sequence[Mode], shown: Mode, ids: dict[str, str | None] | None = None
) -> Project:
    """`ids` gives the new id of a renamed mode, and None for a deleted one. Each target stays with its mode."""
    game = project.game
    if tuple(modes) == game.all_modes:
        return project
    old_default = game.all_modes[0].id
    if ids or modes[0].id != old_default:
        game = game.changed(
            levels=[_with_targets_following(each, old_default, modes, ids or {}) for each in game.levels]
        )
    return view(game.changed(modes=() if tuple(modes) == (NORMAL,) else tuple(modes)), project.level.id, shown.id)


def add_mode(project: Project, name: str = "") -> Project:
    """One that changes nothing yet, at the end."""
    modes = project.game.all_modes
    mode = Mode.from_data({"id": _free_id(modes, name, f"mode_{len(modes) + 1}")}).changed(name=name)
    return _with_modes(project, [*modes, mode], mode)


def duplicate_mode(project: Project) -> Project:
    """Without its targets."""
    modes = project.game.all_modes
    mode = project.game.mode(project.mode.id)
    copy = _copy_of(modes, mode)
    return _with_modes(project, _with_added(modes, copy, after=mode), copy)


def update_mode(project: Project, /, **fields: Any) -> Project:
    """Set fields such as its id, name or count."""
    mode = project.game.mode(project.mode.id)
    changed = mode.changed(**fields)
    ids: dict[str, str | None] = {mode.id: changed.id} if changed.id != mode.id else {}
    return _with_modes(project, _with_replaced(project.game.all_modes, mode, changed), changed, ids)


def move_mode(project: Project, position: int) -> Project:
    return _with_modes(project, _with_moved(project.game.all_modes, project.mode, position), project.mode)


def delete_mode(project: Project) -> Project:
    """With its targets in every level."""
    return _with_modes(project, *_without(project.game.all_modes, project.mode), {project.mode.id: None})


def set_mode_factor(project: Project, stat: str, factor: float | None) -> Project:
    """None takes the factor away."""
    stats = project.game.mode(project.mode.id).stats | {stat: factor}
    return update_mode(project, stats={name: each for name, each in stats.items() if each is not None})


def set_level_rule(project: Project, name: str, value: Any) -> Project:
    """Override one of the game's siege rules. None takes the override away."""
    return update_level(project, siege=project.game.level(project.level.id).siege.changed(**{name: value}))


def set_mode_rule(project: Project, name: str, value: Any) -> Project:
    """Override one of the siege rules in every level. None takes the override away."""
    return update_mode(project, siege=project.game.mode(project.mode.id).siege.changed(**{name: value}))


def drop_override(project: Project, name: str) -> Project:
    """The one that applies: the mode's, or else the level's."""
    is_the_modes = name in overridden(project.game.mode(project.mode.id).siege)
    return (set_mode_rule if is_the_modes else set_level_rule)(project, name, None)
