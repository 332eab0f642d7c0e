"""Who has, and who uses, each kind of name."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from spawnwright.edits.levels import change_game
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.game import Game, Level
from spawnwright.model.game_parts import has_one_plain_level, level_part, shared_part, with_levels
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses, pack_uses, place_text, table_uses, tag_filters, tower_uses
from spawnwright.model.targets import NightTarget, ShareTarget, TotalTarget

Holders = dict[str, dict[Hashable, Any]]
"""By name, who holds it and with what value. An archetype is known by its id, and all else by a tuple."""


Uses = Callable[[Project], Iterable[tuple[str, Place]]]


def _parts(project: Project) -> Iterator[tuple[Place, Project]]:
    """What the levels share, and then each level, under a place that holds its id."""
    yield (), shared_part(project.game)
    yield from ((("levels", level.id), level_part(level)) for level in project.game.levels)


def _in_game(uses: Uses) -> Uses:
    return lambda project: [(used, (*at, *place)) for at, part in _parts(project) for used, place in uses(part)]


def use_text(project: Project, place: Place) -> str:
    """The place of one of the `USES`, in the designer's words."""
    match place:
        case ("levels", str(level_id), *within):
            text = place_text(level_part(project.game.level(level_id)), tuple(within))
            return text if has_one_plain_level(project.game) else f"level {level_id}, {text}"
    return place_text(shared_part(project.game), place)


def _player_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, target in enumerate(project.targets):
        if isinstance(target, NightTarget):
            yield target.player, ("targets", index)
    for index, player in enumerate(project.players):
        if player.builds:
            yield player.id, ("players", index, "builds")


def _mode_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, target in enumerate(project.targets):
        if isinstance(target, NightTarget) and target.mode:
            yield target.mode, ("targets", index)


def _tower_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for used, place in tower_uses(project):
        yield used, place[:3] if place[0] == "towers" else place  # a branch is the same use wherever it is listed
    for index, player in enumerate(project.players):
        for piece in player.limits:
            yield piece, ("players", index, "limits")


def _tower_uses_in_game(project: Project) -> Iterator[tuple[str, Place]]:
    yield from _in_game(_tower_uses)(project)
    for level in project.game.levels:
        yield from ((used, ("levels", level.id, "towers")) for used in level.towers or ())


USES: dict[str, Uses] = {
    "level": lambda _: (),
    "mode": _in_game(_mode_uses),
    "pack": _in_game(pack_uses),
    "table": _in_game(table_uses),
    "tower": _tower_uses_in_game,
    "player": _in_game(_player_uses),
    "archetype": _in_game(archetype_uses),
}
"""In the whole game."""


def records_of(project: Project, kind: str) -> dict[str, Any]:
    """By id, with the players and the mode that a project has until it lists its own."""
    records: Iterable[Any] = getattr(project.game, "all_modes" if kind == "mode" else f"{kind}s")
    return {record.id: record for record in (players_of(project) if kind == "player" else records)}


def with_builds_of(game: Game, player_id: str, source: Game | None) -> Game:
    """With the build lists that a player has in `source`, or with none."""
    lists = {level.id: level.builds.get(player_id) for level in source.levels} if source else {}

    def given(level: Level) -> Level:
        builds = level.builds | {player_id: lists.get(level.id) or ()}
        return level.changed(builds={each: entries for each, entries in builds.items() if entries})

    return with_levels(game, map(given, game.all_levels))


def with_record_of(project: Project, kind: str, name: str, source: Project) -> Project:
    """With the record that `source` has under this id."""
    records = (records_of(project, kind) | {name: records_of(source, kind)[name]}).values()
    if kind != "player":
        return change_game(project, lambda game: game.changed(**{f"{kind}s": tuple(records)}))
    players = tuple(player.changed(builds=()) for player in records)
    return change_game(project, lambda game: with_builds_of(game.changed(players=players), name, source.game))


def _gathered(held: Iterable[tuple[Hashable, dict[str, Any]]]) -> Holders:
    holders: Holders = {}
    for holder, values in held:
        for name, value in values.items():
            holders.setdefault(name, {})[holder] = value
    return holders


def _held_tags(project: Project) -> Iterator[tuple[Hashable, dict[str, Any]]]:
    yield from ((each.id, dict.fromkeys(each.tags)) for each in project.archetypes)
    yield from ((("tower", each.id), each.against) for each in project.towers)
    yield from ((place, dict.fromkeys(tags)) for place, tags in tag_filters(project))
    yield ("tags",), {tag.name: None for tag in project.tags}
    yield ("targets",), {each.tag: None for each in project.targets if isinstance(each, ShareTarget) and each.tag}


def _held_stats(project: Project) -> Iterator[tuple[Hashable, dict[str, Any]]]:
    yield from ((each.id, each.stats) for each in project.archetypes)
    yield ("default_stats",), project.default_stats
    yield from ((("steps",), step.stats) for _, step in project.steps() if isinstance(step, Spawn))
    rules = [project.best_of, *(table.best_of for table in project.tables)]
    yield ("best_of",), {rule.stat: None for rule in rules if rule.stat}
    yield ("danger",), dict.fromkeys((project.danger.stat, project.danger.xp_stat) if project.danger else ())
    yield ("targets",), {each.stat: None for each in project.targets if isinstance(each, TotalTarget)}


def _holders(project: Project, held: Callable[[Project], Iterable[tuple[Hashable, dict[str, Any]]]]) -> Holders:
    return _gathered(
        ((at, holder) if at else holder, values) for at, part in _parts(project) for holder, values in held(part)
    )


def _stat_holders(project: Project) -> Holders:
    holders = _holders(project, _held_stats)
    for mode in project.game.modes:
        for name, factor in mode.stats.items():
            holders.setdefault(name, {})["modes", mode.id] = factor
    return holders


HOLDERS: dict[str, Callable[[Project], Holders]] = {
    "stat": _stat_holders,
    "tag": lambda project: _holders(project, _held_tags),
}


def _room_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, archetype in enumerate(project.archetypes):
        if room := archetype.spawn_conditions.required_room_tag:
            yield room, ("archetypes", index, "spawn_conditions", "required_room_tag")
    for index, pack in enumerate(project.packs):
        if pack.preferred_room:
            yield pack.preferred_room, ("packs", index, "preferred_room")
    for index, rule in enumerate(project.room_bonuses):
        yield rule.room, ("room_bonuses", index, "room")
    for index, target in enumerate(project.targets):
        if room := getattr(target, "room", None):
            yield room, ("targets", index, "room")


def _role_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, archetype in enumerate(project.archetypes):
        if archetype.role:
            yield archetype.role, ("archetypes", index, "role")
    for index, rule in enumerate(project.room_bonuses):
        for position, role in enumerate(rule.roles):
            yield role, ("room_bonuses", index, "roles", position)


LABELS: dict[str, Uses] = {"room": _room_uses, "role": _role_uses}
"""Names that have no record and no rename in the editor, so they are retyped at each place."""
