"""Edits of the simulated players."""

from spawnwright.edits.levels import in_every_level
from spawnwright.edits.records import insert, put, remove, update
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.targets import NightTarget
from spawnwright.model.text import unused_name


def add_player(project: Project, like: Player | None = None) -> Project:
    player = like or Player(id="player", misplace_chance=0.1, shot_chance=0.7)
    free_id = unused_name(player.id, {other.id for other in project.players})
    return insert(project, ("players",), None, player.changed(id=free_id))


def _targets_of(project: Project, index: int) -> list[int]:
    player = project.players[index].id
    return [
        at for at, target in enumerate(project.targets) if isinstance(target, NightTarget) and target.player == player
    ]


@in_every_level
def rename_player(project: Project, index: int, new_id: str) -> Project:
    renamed = update(project, ("players", index), id=new_id)
    for target in _targets_of(project, index):
        renamed = put(renamed, ("targets", target, "player"), new_id)
    return renamed


@in_every_level
def delete_player(project: Project, index: int) -> Project:
    """Delete a player with the targets that are about that player."""
    return remove(remove(project, ("targets",), _targets_of(project, index)), ("players",), [index])
