"""The three-way merge of projects. Where the two sides' edits cannot both stand, a referee chooses."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from spawnwright.analysis.teamwork.changes import TERRAIN, painted_tiles, size_text
from spawnwright.analysis.teamwork.conflict import Conflict, Referee, RefereeWithin, Side
from spawnwright.analysis.teamwork.crossed_uses import with_crossed_uses_settled
from spawnwright.analysis.teamwork.disputes import settled
from spawnwright.analysis.teamwork.levels import (
    Games,
    merge_players,
    sharing_levels,
    with_new_levels_settled,
)
from spawnwright.analysis.teamwork.list_merge import BOTH_ADDED, ListMerge, Version
from spawnwright.analysis.teamwork.matching import origins
from spawnwright.analysis.teamwork.numbering import merge_nights, merge_portals
from spawnwright.analysis.teamwork.renames import with_renames_followed
from spawnwright.analysis.teamwork.reused_ids import with_reused_ids_settled
from spawnwright.analysis.teamwork.target_modes import with_first_mode_named, with_first_mode_unnamed
from spawnwright.analysis.teamwork.values import ABSENT, Versions, are_alike, are_lists, fields_of, same, stored_fields
from spawnwright.analysis.teamwork.words import NamedPlace
from spawnwright.edits.levels import change_game
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import NORMAL, Game, Level
from spawnwright.model.game_parts import has_one_plain_level, level_part, with_part
from spawnwright.model.project import Project, nearest_view
from spawnwright.model.record import Record
from spawnwright.model.siege.map import GROUND_NAMES, Map
from spawnwright.model.versions import FORMAT_VERSION

Rows = tuple[str, ...]


class Merged(NamedTuple):
    project: Project
    conflicts: list[Conflict]


def _rebuilt(record: Record, changed: dict[str, Any]) -> Record:
    fields: dict[str, Any] = {}
    for name, value in changed.items():
        fields |= stored_fields(name, value, type(record))
    return record.changed(**fields)


def _takes_paint(base: Rows, resized: Rows, painted: Rows) -> bool:
    """Whether a map was only grown or cut at its right and bottom, and still has each tile that the other painted."""
    if size_text(painted) != size_text(base) or painted_tiles(base, resized):
        return False
    return all(y < len(resized) and x < len(resized[0]) for x, y in painted_tiles(base, painted))


class _Merge:
    def __init__(self, referee: Referee, *, has_base: bool, names_levels: bool) -> None:
        self._referee = referee
        self._has_base = has_base
        self._names_levels = names_levels

    def games(self, versions: Versions) -> Game:
        versions = with_reused_ids_settled(versions, self._referee)
        versions = with_renames_followed(versions, self._referee)
        first_modes = {each.game.all_modes[0].id for each in versions}
        if len(first_modes) > 1:
            versions = Versions(*(change_game(each, with_first_mode_named) for each in versions))
        games = with_new_levels_settled(Games(*(each.game for each in versions)), self._referee)
        games, players = merge_players(games, self.values, self._referee)
        modes = self.values(NamedPlace(("modes",), ("modes",)), *(each.all_modes for each in games))
        merged: Any = self._records(
            NamedPlace(), *games, merged={"players": players, "modes": () if modes == (NORMAL,) else modes}
        )
        game = with_crossed_uses_settled(versions, nearest_view(merged, *versions.ours.ids), self._referee).game
        return with_first_mode_unnamed(game) if len(first_modes) > 1 else game

    def _level(self, *levels: Level) -> Record:
        """Its places start at the level."""
        parts = Versions(*map(level_part, levels))
        renumbered, portals = merge_portals(parts, self.values, self._referee)
        siege_map = self._map(*(each.map for each in parts), portals=portals)
        renumbered = merge_nights(renumbered, self.values, self._referee)
        sides = [with_part(level, part) for level, part in zip(levels, renumbered, strict=True)]
        spot = NamedPlace().field(levels[0], "builds")
        player_ids = sides[1].builds | sides[2].builds
        builds = {key: self.values(spot.key(key), *(side.builds.get(key, ()) for side in sides)) for key in player_ids}
        merged = {"map": siege_map, "builds": {key: entries for key, entries in builds.items() if entries}}
        return self._records(NamedPlace(), *sides, merged=merged)

    def _map(self, *sides: Map, portals: tuple[Any, ...]) -> Any:
        return self._records(NamedPlace(("map",), ("map",)), *sides, merged={"portals": portals})

    def values(self, spot: NamedPlace, base: Any, ours: Any, theirs: Any) -> Any:
        if same(base, theirs) or same(ours, theirs):
            return ours
        if same(base, ours):
            return theirs
        if spot.place == TERRAIN:
            return self._terrain(spot, base, ours, theirs)
        if are_alike(Level, base, ours, theirs):
            referee = RefereeWithin(self._referee, spot.words if self._names_levels else ())
            return _Merge(referee, has_base=self._has_base, names_levels=False)._level(base, ours, theirs)
        if are_alike(Record, base, ours, theirs):
            return self._records(spot, base, ours, theirs, merged={})
        if are_alike(dict, base, ours, theirs):
            return self._keys(spot, base, ours, theirs)
        if are_lists(base, ours, theirs):
            our_list, their_list = (Version(side, origins(base, side, strict=True)) for side in (ours, theirs))
            merge = ListMerge(spot, base, our_list, their_list, self.values, self._referee)
            return tuple(slot.entry for slot in merge.slots())
        if ABSENT in (ours, theirs):
            keeper: Side = "theirs" if ours is ABSENT else "ours"
            kept = theirs if ours is ABSENT else ours
            cause = "{other} removed or replaced it, and {side} changed it."
            return kept if self._referee.prefers(keeper, spot, cause, base, kept, ABSENT) else ABSENT
        cause = BOTH_ADDED if base is ABSENT else "both changed it."
        return self._referee.value(Conflict(spot, cause, base, ours, theirs))

    def _keys(self, spot: NamedPlace, *sides: dict[str, Any]) -> dict[str, Any]:
        _, ours, theirs = sides
        merged = {key: self.values(spot.key(key), *(side.get(key, ABSENT) for side in sides)) for key in ours | theirs}
        return {key: value for key, value in merged.items() if value is not ABSENT}

    def _changed_fields(self, spot: NamedPlace, *sides: Record, merged: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """The fields whose merge is not what ours has."""
        base, ours, theirs = map(fields_of, sides)
        for name, value in ours.items():
            field = spot.field(sides[0], name)
            if name in merged:
                result = merged[name]
            elif name == "upgrades_to":
                result = self._upgrades(field, *sides)
            else:
                result = self.values(field, base[name], value, theirs[name])
            if not same(result, value):
                yield name, result

    def _upgrades(self, spot: NamedPlace, *towers: Any) -> Any:
        """Branches are merged one by one, unless both sides replaced the same one."""
        base, ours, theirs = (tower.upgrades for tower in towers)
        if set(base) - {*ours, *theirs} and {*ours, *theirs} - set(base):
            return self.values(spot, *(tower.upgrades_to for tower in towers))
        return towers[1].changed(upgrades_to=self.values(spot, base, ours, theirs)).upgrades_to

    def _records(self, spot: NamedPlace, *sides: Record, merged: dict[str, Any]) -> Record:
        """`merged` holds the fields that are merged already."""
        base, ours, theirs = sides
        changed = dict(self._changed_fields(spot, *sides, merged=merged))
        own_keys = self._keys(spot, base.unknown_keys, ours.unknown_keys, theirs.unknown_keys)
        record = ours if same(own_keys, ours.unknown_keys) else ours.with_unknown_keys(own_keys)
        with suppress(MalformedError):
            return _rebuilt(record, changed)
        for name, value in changed.items():
            try:
                record = _rebuilt(record, {name: value})
            except MalformedError as error:
                cause = f"the two edits together would be malformed: {error}"
                if self._referee.choose(Conflict(spot, cause, base, ours, theirs)) == "theirs":
                    return self._their_record(record, ours, theirs, changed)
        return record

    @staticmethod
    def _their_record(record: Record, ours: Record, theirs: Record, changed: dict[str, Any]) -> Record:
        """Theirs, with each merged field that it can take."""
        result = (
            theirs if same(record.unknown_keys, theirs.unknown_keys) else theirs.with_unknown_keys(record.unknown_keys)
        )
        for name, value in (fields_of(ours) | changed).items():
            with suppress(MalformedError):
                result = _rebuilt(result, {name: value})
        return result

    def _terrain(self, spot: NamedPlace, base: Rows, ours: Rows, theirs: Rows) -> Rows:
        if self._has_base and _takes_paint(base, theirs, ours):
            return self._painted(spot, base, theirs, ours)
        if self._has_base and (
            size_text(base) == size_text(ours) == size_text(theirs) or _takes_paint(base, ours, theirs)
        ):
            return self._painted(spot, base, ours, theirs)
        cause = "both changed it, and their tiles cannot be lined up."
        conflict = Conflict(spot, cause, size_text(base), size_text(ours), size_text(theirs))
        return theirs if self._referee.choose(conflict) == "theirs" else ours

    def _painted(self, spot: NamedPlace, base: Rows, canvas: Rows, painted: Rows) -> Rows:
        """Only where `canvas` is ours can both have painted a tile."""
        rows = [list(row) for row in canvas]
        for (x, y), ground in painted_tiles(base, painted).items():
            grounds = [GROUND_NAMES[each] for each in (base[y][x], canvas[y][x], ground)]
            if self.values(NamedPlace(words=(*spot.words, f"tile {(x, y)}")), *grounds) == GROUND_NAMES[ground]:
                rows[y][x] = ground
        return tuple(map("".join, rows))


def merge_projects(base: Project | None, ours: Project, theirs: Project, referee: Referee | None = None) -> Merged:
    """Of their whole games. With no base, as when both sides made the file, all but the defaults counts as added."""
    referee = referee or Referee()
    old = base.game if base else Game(format_version=FORMAT_VERSION)
    games = Games(old, sharing_levels(ours.game, old), sharing_levels(theirs.game, old))
    if same(games.base, games.theirs) or same(games.ours, games.theirs):
        return Merged(ours, [])
    if same(games.base, games.ours):
        return Merged(theirs, [])
    merge = _Merge(referee, has_base=base is not None, names_levels=not all(map(has_one_plain_level, games)))
    try:
        game = merge.games(Versions(*(nearest_view(each, *ours.ids) for each in games)))
    except MalformedError as error:  # such as too many nights in all
        cause = f"the two versions together would be malformed: {error}"
        game = referee.value(Conflict(NamedPlace(), cause, *games))
    return Merged(ours if same(game, games.ours) else nearest_view(game, *ours.ids), referee.conflicts)


def merge_over(bases: Sequence[Project | None], ours: Project, theirs: Project, referee: Referee) -> Merged:
    """After a criss-cross merge the base may itself be in conflict. Only what holds on both of its sides is merged."""
    first, *others = (merge_projects(base, ours, theirs, referee).project for base in bases)
    for other in others:
        first = settled(first, other, ours, referee)
    return Merged(first, referee.conflicts)
