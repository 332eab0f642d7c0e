"""Making three versions of a game agree on its levels, modes and players, so that each level can be merged alone."""

from collections.abc import Iterator
from typing import NamedTuple

from spawnwright.analysis.teamwork.conflict import Conflict, Referee
from spawnwright.analysis.teamwork.list_merge import BOTH_ADDED, ListMerge, MergeValues, Version
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.name_uses import with_builds_of
from spawnwright.analysis.teamwork.values import ABSENT, same
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.model.game import Game, Level
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import unused_name


class Games(NamedTuple):
    base: Game
    ours: Game
    theirs: Game


def sharing_levels(game: Game, base: Game) -> Game:
    """Each level that the base has too becomes the same object, which makes every later comparison quick."""
    known = {level.id: level for level in base.levels}
    levels = tuple(known[each.id] if same(known.get(each.id), each) else each for each in game.levels)
    return game.model_copy(update={"levels": levels}) if levels else game


def with_new_levels_settled(games: Games, referee: Referee) -> Games:
    """Where both added a level under one id, both may stay. In a game that had none, they are the same level."""
    base, ours, theirs = games
    our_levels = {level.id: level for level in ours.levels}
    if not base.levels:
        blank = tuple(Level(id=level.id) for level in theirs.levels if level.id in our_levels)
        return games._replace(base=base.changed(levels=blank))
    known = {level.id for level in base.levels}
    for index, level in enumerate(theirs.levels):
        if level.id in our_levels and level.id not in known and not same(level, our_levels[level.id]):
            spot = NamedPlace().entry(level, index)
            conflict = Conflict(spot, BOTH_ADDED, ABSENT, our_levels[level.id], level, allows_both=True)
            if referee.choose(conflict) == "both":
                taken = {each.id for game in (base, ours, theirs) for each in game.levels}
                theirs = theirs.with_value(("levels", index, "id"), unused_name(level.id, taken))
    return games._replace(theirs=theirs)


def _builders(base: Game, side: Game) -> set[int]:
    """The players of the base for whom this side has changed a build list."""
    before = {level.id: level.builds for level in base.levels}
    built = {
        player_id
        for level in side.levels
        for player_id, builds in level.builds.items()
        if not same(before.get(level.id, {}).get(player_id), builds)
    }
    return {index for index, player in enumerate(base.players) if player.id in built}


def _player_lists(games: Games) -> Iterator[Version]:
    base = games.base
    for side, other in ((games.ours, games.theirs), (games.theirs, games.ours)):
        in_use = _builders(base, other)
        paired = origins(base.players, side.players, strict=True).items()
        # Renames have been followed, so the other side's builds must not go to a player of another id.
        sources = {now: was for now, was in paired if was not in in_use or base.players[was].id == side.players[now].id}
        yield Version(side.players, sources, _builders(base, side))


def merge_players(games: Games, merge: MergeValues, referee: Referee) -> tuple[Games, tuple[Player, ...]]:
    """The merged players, and the versions with the build lists of just those."""
    ours, theirs = _player_lists(games)
    spot = NamedPlace(("players",), ("players",))
    players = tuple(slot.entry for slot in ListMerge(spot, games.base.players, ours, theirs, merge, referee).slots())
    staying = {player.id for player in players}
    in_base = {player.id for player in games.base.players}
    gone = {player.id for game in games for player in game.players} - staying

    def agreeing(game: Game) -> Game:
        for player_id in (staying & in_base) - {player.id for player in game.players}:
            game = with_builds_of(game, player_id, games.base)
        for player_id in gone:
            game = with_builds_of(game, player_id, None)
        return game

    return Games(*map(agreeing, games)), players
