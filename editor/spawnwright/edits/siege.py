"""Edits of the map and the players. Each refuses to cut a portal off."""

from spawnwright.edits.records import insert, put, remove, update
from spawnwright.engine.siege.board import Board
from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.map import OPEN, ROCK, Map
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege import Action, Build, Player
from spawnwright.model.targets import WinRateTarget
from spawnwright.model.text import unused_name


def _with_map(project: Project, siege_map: Map) -> Project:
    already = {project.map.portals[number - 1] for number in Board.of(project.map).cut_off()}
    for number in Board.of(siege_map).cut_off():
        if siege_map.portals[number - 1] not in already:
            raise MalformedError(f"That would cut portal {number} off from the princess.")
    return project.changed(map=siege_map)


def paint_rock(project: Project, tile: Tile, rock: bool) -> Project:
    (x, y), rows = tile, list(project.map.terrain)
    rows[y] = rows[y][:x] + (ROCK if rock else OPEN) + rows[y][x + 1 :]
    return _with_map(project, project.map.changed(terrain=tuple(rows)))


def resize_map(project: Project, width: int, height: int) -> Project:
    """Grow or crop at the right and bottom edges."""
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise MalformedError(f"A side of the map must be 1 to {limits.MAP_SIDE} tiles.")
    rows = (*project.map.terrain, *[""] * height)[:height]
    return _with_map(project, project.map.changed(terrain=tuple(row[:width].ljust(width, OPEN) for row in rows)))


def move_princess(project: Project, tile: Tile) -> Project:
    return _with_map(project, project.map.changed(princess=tile))


def add_portal(project: Project, tile: Tile) -> Project:
    """Add a portal, the last to open."""
    if tile in project.map.portals:
        raise MalformedError(f"There is already a portal at {tile}.")
    return _with_map(project, project.map.changed(portals=(*project.map.portals, tile)))


def _remove_portal(project: Project, number: int) -> Project:
    """Groups name portals by number, so they follow. One that named this portal joins the rotation."""
    for night_index, night in enumerate(project.nights):
        for group_index, group in enumerate(night.groups):
            if isinstance(group.portal, int) and group.portal >= number:
                portal = None if group.portal == number else group.portal - 1
                project = update(project, ("nights", night_index, "groups", group_index), portal=portal)
    return remove(project, ("map", "portals"), [number - 1])


def erase_tile(project: Project, tile: Tile) -> Project:
    """Take the portal or the rock off a tile."""
    if tile in project.map.portals:
        return _remove_portal(project, project.map.portals.index(tile) + 1)
    return paint_rock(project, tile, False)


def add_player(project: Project, like: Player | None = None) -> Project:
    player = like or Player(id="player", misplace_chance=0.1, shot_chance=0.7)
    free_id = unused_name(player.id, {other.id for other in project.players})
    return insert(project, ("players",), None, player.changed(id=free_id))


def _targets_of(project: Project, index: int) -> list[int]:
    player = project.players[index].id
    return [
        at for at, target in enumerate(project.targets) if isinstance(target, WinRateTarget) and target.player == player
    ]


def rename_player(project: Project, index: int, new_id: str) -> Project:
    renamed = update(project, ("players", index), id=new_id)
    for target in _targets_of(project, index):
        renamed = put(renamed, ("targets", target, "player"), new_id)
    return renamed


def delete_player(project: Project, index: int) -> Project:
    """Delete a player with the targets that are about that player."""
    return remove(remove(project, ("targets",), _targets_of(project, index)), ("players",), [index])


def add_build(project: Project, index: int, action: Action, tile: Tile) -> Project:
    """Append to a player's build list, if it can be carried out after all that comes before it."""
    board = Board.of(project.map, project.players[index].builds)
    if action == "sell" and not board.piece_at(tile):
        raise MalformedError(f"There is no piece to sell on {tile}.")
    if action != "sell" and (refusal := board.refusal(action, tile)):
        raise MalformedError(refusal)
    return insert(project, ("players", index, "builds"), None, Build(action=action, x=tile[0], y=tile[1]))


def erase_builds(project: Project, index: int, tile: Tile) -> Project:
    """Take every entry for a tile out of a player's build list."""
    entries = [at for at, entry in enumerate(project.players[index].builds) if entry.tile == tile]
    return remove(project, ("players", index, "builds"), entries)
