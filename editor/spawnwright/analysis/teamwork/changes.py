"""What differs between two versions of a project, by id and field."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from typing import Any, Literal

from spawnwright.analysis.teamwork.matching import origins, origins_in_game
from spawnwright.analysis.teamwork.night_matching import followed_targets, lengthening, night_origins
from spawnwright.analysis.teamwork.target_modes import with_first_mode_named
from spawnwright.analysis.teamwork.values import ABSENT, are_alike, are_lists, every_night, fields_of, same
from spawnwright.analysis.teamwork.words import NamedPlace, value_text
from spawnwright.model.game import Game, Level
from spawnwright.model.game_parts import has_one_plain_level, level_part
from spawnwright.model.project import Project, nearest_view
from spawnwright.model.record import Place, Record
from spawnwright.model.siege.map import GROUND_NAMES
from spawnwright.model.text import counted

TERRAIN = ("map", "terrain")
_TILES_NAMED = 6


@dataclass(frozen=True)
class Change:
    spot: NamedPlace
    """In the newer version, where a neighbour stands for what is gone."""
    before: Any
    after: Any
    is_own_key: bool = False
    level: str | None = None
    """The id of the level that it is in. Its place is then as in that level's project."""

    @property
    def where(self) -> str:
        return self.spot.text

    @property
    def place(self) -> Place:
        return self.spot.place

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        if self.before is ABSENT:
            return "added"
        return "removed" if self.after is ABSENT else "changed"

    @property
    def cells(self) -> tuple[str, str, str]:
        where = self.where if self.kind == "changed" else f"{self.where} ({self.kind})"
        return where, value_text(self.before, self.spot.unit), value_text(self.after, self.spot.unit)


def painted_tiles(old: tuple[str, ...], new: tuple[str, ...]) -> dict[tuple[int, int], str]:
    """The ground of each tile that both have, where it differs."""
    return {
        (x, y): now
        for y, (old_row, new_row) in enumerate(zip(old, new, strict=False))
        for x, (was, now) in enumerate(zip(old_row, new_row, strict=False))
        if was != now
    }


def size_text(rows: tuple[str, ...]) -> str:
    return f"{len(rows[0])}×{len(rows)}"


def _terrain_changes(spot: NamedPlace, old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[Change]:
    if size_text(old) != size_text(new):
        yield Change(spot.key("size"), size_text(old), size_text(new))
    strokes: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for (x, y), ground in painted_tiles(old, new).items():
        strokes.setdefault((old[y][x], ground), []).append((x, y))
    for (was, now), tiles in strokes.items():
        named = " ".join(map(str, tiles[:_TILES_NAMED])) + (" …" if len(tiles) > _TILES_NAMED else "")
        yield Change(spot.key(f"{counted(len(tiles), 'tile')} at {named}"), GROUND_NAMES[was], GROUND_NAMES[now])


def _list_changes(
    spot: NamedPlace,
    old: tuple[Record, ...],
    new: tuple[Record, ...],
    sources: dict[int, int],
    compare: Callable[[NamedPlace, Any, Any], Iterator[Change]] | None = None,
) -> Iterator[Change]:
    kept = list(sources.values())
    runs = SequenceMatcher(None, sorted(kept), kept, autojunk=False).get_matching_blocks()
    in_order = {source for run in runs for source in kept[run.b : run.b + run.size]}
    for index, entry in enumerate(new):
        if index not in sources:
            yield Change(spot.entry(entry, index), ABSENT, entry)
            continue
        source = sources[index]
        if source not in in_order:
            yield Change(spot.entry(entry, index).key("position"), source + 1, index + 1)
        if not same(old[source], entry):
            yield from (compare or _changes)(spot.entry(entry, index), old[source], entry)
    for index in sorted(set(range(len(old))).difference(kept)):
        neighbour = (*spot.place, min(index, len(new) - 1)) if new else spot.place
        yield Change(NamedPlace(neighbour, spot.entry(old[index], index).words), old[index], ABSENT)


def _night_changes(spot: NamedPlace, old: Project, new: Project) -> dict[str, Iterator[Change]]:
    """By field. An inserted night is one change, though it renumbers targets and lengthens the campaign."""
    sources = night_origins(old, new)
    growth = lengthening(old, new, sources)
    before = every_night(old)[: old.night_count + min(growth, 0)]
    after = every_night(new)[: new.night_count - max(growth, 0)]
    campaign = old.campaign
    if not growth and old.night_count != new.night_count:
        campaign = campaign.changed(nights=new.campaign.nights)
    targets, target_sources = followed_targets(old, new, sources)
    return {
        "nights": _list_changes(spot.field(new, "nights"), before, after, sources),
        "campaign": _changes(spot.field(new, "campaign"), campaign, new.campaign),
        "targets": _list_changes(spot.field(new, "targets"), targets, new.targets, target_sources),
    }


def _build_changes(spot: NamedPlace, old: Level, new: Level, games: tuple[Game, Game]) -> Iterator[Change]:
    """A list follows its player through a rename. One that came or went with its player is one change."""
    before, after = (game.players for game in games)
    earlier = {after[now].id: before[was].id for now, was in origins(before, after).items()}
    positions = {player.id: index for index, player in enumerate(after)}
    unpaired = [key for key in old.builds | new.builds if key not in {*earlier, *earlier.values()}]
    for key in [*earlier, *unpaired]:
        lacking = () if key in earlier else ABSENT
        was = old.builds.get(earlier.get(key, key), lacking)
        now = new.builds.get(key, lacking)
        place = ("players", positions[key], "builds") if key in positions else ("players",)
        if not same(was, now):
            listed = NamedPlace(place, spot.field(new, "builds").key(key).words)
            yield from _changes(listed, was, now) if key in positions else [Change(listed, was, now)]


def _level_changes(games: tuple[Game, Game], entry: NamedPlace, old: Level, new: Level) -> Iterator[Change]:
    spot = NamedPlace(words=() if all(map(has_one_plain_level, games)) else entry.words)
    apart = _night_changes(spot, level_part(old), level_part(new))
    apart["builds"] = _build_changes(spot, old, new, games)
    for change in _record_changes(spot, old, new, apart):
        is_of_the_level = change.place in ((), ("id",), ("name",), ("notes",))
        place = (*entry.place, *change.place) if is_of_the_level else change.place
        yield replace(change, spot=replace(change.spot, place=place), level=new.id)


def _game_changes(spot: NamedPlace, old: Game, new: Game) -> Iterator[Change]:
    mode_sources = origins_in_game(old.all_modes, new.all_modes)
    if mode_sources.get(0) != 0:
        old, new = map(with_first_mode_named, (old, new))
    is_plain = has_one_plain_level(old) and has_one_plain_level(new)
    before, after = (game.all_levels if is_plain else game.levels for game in (old, new))
    in_a_level = partial(_level_changes, (old, new))
    apart = {
        "modes": _list_changes(spot.field(new, "modes"), old.all_modes, new.all_modes, mode_sources),
        "levels": _list_changes(spot.field(new, "levels"), before, after, origins_in_game(before, after), in_a_level),
    }
    return _record_changes(spot, old, new, apart)


def _record_changes(spot: NamedPlace, old: Record, new: Record, apart: dict[str, Iterator[Change]]) -> Iterator[Change]:
    """`apart` has the changes of the fields that need more than their two values."""
    before = fields_of(old)
    for name, value in fields_of(new).items():
        if name in apart:
            yield from apart[name]
        elif not same(before[name], value):
            yield from _changes(spot.field(new, name), before[name], value)
    for change in _changes(spot, old.unknown_keys, new.unknown_keys):
        yield replace(change, is_own_key=True)


def _changes(spot: NamedPlace, old: Any, new: Any) -> Iterator[Change]:
    if spot.place == TERRAIN:
        yield from _terrain_changes(spot, old, new)
    elif are_alike(Game, old, new):
        yield from _game_changes(spot, old, new)
    elif are_alike(Record, old, new):
        yield from _record_changes(spot, old, new, {})
    elif are_alike(dict, old, new):
        for key in old | new:
            if not same(old.get(key, ABSENT), new.get(key, ABSENT)):
                yield from _changes(spot.key(key), old.get(key, ABSENT), new.get(key, ABSENT))
    elif are_lists(old, new) and isinstance((old or new)[0], Record):
        yield from _list_changes(spot, old, new, origins(old, new))
    else:
        yield Change(spot, old, new)


def changes_between(old: Record, new: Record) -> list[Change]:
    """Of two projects, in their whole games."""
    return list(_changes(NamedPlace(), *(each.game if isinstance(each, Project) else each for each in (old, new))))


def shown_at(change: Change, project: Project) -> tuple[Project, Place]:
    """The level and mode of the newer version that show a change, and its place there."""
    game = project.game
    level_id = change.level or project.level.id
    match change.place:
        case ("levels", int(index), *_):
            return nearest_view(game, game.all_levels[index].id, project.mode.id), change.place
        case ("modes", int(index), *_):
            return nearest_view(game, level_id, game.all_modes[index].id), change.place
        case ("targets", int(index), *within):
            target = (game.level(level_id) if change.level else game).targets[index]
            shown = nearest_view(game, level_id, vars(target).get("mode", project.mode.id) or game.all_modes[0].id)
            return shown, ("targets", shown.targets.index(target), *within) if target in shown.targets else ("targets",)
    return nearest_view(game, level_id, project.mode.id), change.place
