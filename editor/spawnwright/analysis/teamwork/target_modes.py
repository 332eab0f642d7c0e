"""A target without a mode is for the first. Where the first differs between versions, each target must name its own."""

from collections.abc import Callable
from typing import Any

from spawnwright.model.game import Game


def _with_targets(game: Game, change: Callable[[Any], Any]) -> Game:
    """A target for which `change` gives None is dropped."""
    levels = (level.changed(targets=tuple(filter(None, map(change, level.targets)))) for level in game.levels)
    return game.changed(levels=tuple(levels))


def with_first_mode_named(game: Game) -> Game:
    return _with_targets(game, lambda target: target.changed(mode=target.mode or game.all_modes[0].id))


def with_first_mode_unnamed(game: Game) -> Game:
    first = game.all_modes[0].id
    return _with_targets(game, lambda target: target.changed(mode=None) if target.mode == first else target)


def without_targets_of(mode_id: str, game: Game) -> Game:
    return _with_targets(game, lambda target: None if target.mode == mode_id else target)
