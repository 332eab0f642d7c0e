"""Edits of a player's build list."""

from collections.abc import Sequence
from typing import Any

from spawnwright.edits.records import insert, put, remove
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.rules import Action, Build


def planned_board(project: Project, player: int) -> Board:
    """The map after a player's whole build list."""
    builds = project.players[player].builds if project.players else ()
    return Board.of(project.map, builds, project.towers_here)


def _keeping_ways(before: Project, after: Project, player: int, pieces: str) -> Project:
    cut_off = set(planned_board(after, player).cut_off())
    if cut_off and cut_off - set(planned_board(before, player).cut_off()):
        raise MalformedError(f"{pieces} would cut a portal off from the goal.")
    return after


def add_builds(
    project: Project, player: int, action: Action, tiles: Sequence[Tile], tower: str | None = None
) -> Project:
    """Append an entry for each tile on which it can be carried out after all that comes before it."""
    board = planned_board(project, player)
    free = [tile for tile in tiles if not board.obstacle(action, tile, tower)]
    if not free:
        raise MalformedError(board.obstacle(action, tiles[0], tower))
    kind: dict[str, Any] = {"tower": tower} if tower else {}
    entries = [Build(action=action, x=x, y=y, **kind) for x, y in free]
    longer = insert(project, ("players", player, "builds"), None, *entries)
    return _keeping_ways(project, longer, player, f"A {action} at {free[0]}" if len(free) == 1 else "These pieces")


def erase_builds(project: Project, player: int, tiles: Sequence[Tile]) -> Project:
    """Take every entry for these tiles out of the list."""
    erased = set(tiles)
    entries = [at for at, entry in enumerate(project.players[player].builds) if entry.tile in erased]
    return remove(project, ("players", player, "builds"), entries) if entries else project


def move_builds(project: Project, player: int, old: Tile, new: Tile) -> Project:
    """Move every entry for a tile, so that a tower takes its upgrades along and keeps its turn."""
    if old == new:
        return project
    builds = project.players[player].builds
    if any(entry.tile == new for entry in builds):
        raise MalformedError(f"The build list already uses {new}.")
    bare = Board.of(project.map)
    for entry in builds:
        buys = entry.action not in ("sell", "upgrade")
        if entry.tile == old and buys and (obstacle := bare.obstacle(entry.action, new)):
            raise MalformedError(obstacle)
    x, y = new
    moved = tuple(entry.changed(x=x, y=y) if entry.tile == old else entry for entry in builds)
    return _keeping_ways(project, put(project, ("players", player, "builds"), moved), player, f"A piece at {new}")
