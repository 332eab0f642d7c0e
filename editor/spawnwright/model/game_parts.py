"""A game taken apart into what its levels share and what each holds, for work on the whole file.

Each part is a `Project`, so that code for one level can read it. A part belongs to no game, and has no mode.
"""

from collections.abc import Iterable

from spawnwright.model.game import EMPTY_LEVEL, LEVEL_PARTS, MAIN_LEVEL, Game, Level, Shared
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.versions import FORMAT_VERSION

_NOTHING_SHARED = Project(format_version=FORMAT_VERSION, room_bonuses=())


def shared_part(game: Game) -> Project:
    fields = {name: value for name, value in game.given().items() if name in Shared.model_fields}
    return Project.assembled(fields, set(fields), game)


def level_part(level: Level, shared: Project = _NOTHING_SHARED) -> Project:
    """Its map, nights and targets of every mode, and a bare player for each build list."""
    fields = {name: value for name, value in shared.given().items() if name in Shared.model_fields}
    fields |= {name: getattr(level, name) for name in (*LEVEL_PARTS, "targets")}
    fields["players"] = tuple(Player(id=player_id, builds=builds) for player_id, builds in level.builds.items())
    return Project.assembled(fields, set(fields), _NOTHING_SHARED)


def with_part(level: Level, part: Project) -> Level:
    """The level with the edits of its `level_part`."""
    fields = {name: getattr(part, name) for name in (*LEVEL_PARTS, "targets")}
    fields["builds"] = {player.id: player.builds for player in part.players}
    edited = {name: value for name, value in fields.items() if value is not getattr(level, name)}
    return level.changed(**edited)


def with_levels(game: Game, levels: Iterable[Level]) -> Game:
    """A game without levels stays so, while its stand-in is empty."""
    listed = tuple(levels)
    return game if not game.levels and listed == (EMPTY_LEVEL,) else game.changed(levels=listed)


def has_one_plain_level(game: Game) -> bool:
    """Whether the designer has never needed to know that there are levels."""
    level, *others = game.all_levels
    own = level.name or level.notes or level.unknown_keys or level.towers is not None or level.siege.given()
    return not others and not own and level.id == MAIN_LEVEL
