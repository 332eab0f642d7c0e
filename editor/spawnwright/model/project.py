"""A project: one level of a game in one mode. Nearly everything reads and edits this, and never sees the others.

A project remembers the game that it is a view of, through any edits, and `game` puts those edits back into it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import is_not, ne
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import PrivateAttr, model_validator

from spawnwright.model import limits
from spawnwright.model.game import EMPTY_LEVEL, LEVEL_PARTS, NORMAL, Game, Level, Mode, Nights, Shared, overridden
from spawnwright.model.nights import UNWRITTEN, Campaign, Group, Night, Step, walk_steps
from spawnwright.model.record import Place, Record, about
from spawnwright.model.siege.map import Map
from spawnwright.model.siege.rules import SiegeRules, three_planners
from spawnwright.model.siege.towers import Tower
from spawnwright.model.targets import NightTarget, Target
from spawnwright.model.versions import FORMAT_VERSION, migrated

RULES_OF_A_LEVEL = ("starting_gold", "active_portals")
"""Where a game has several levels, an edit of these stays in the level."""
_VIEWS_KEPT = 256
Kept = TypeVar("Kept", bound=Record)


@dataclass(frozen=True, eq=False)
class _Origin:
    """What a project was when it was made from its game."""

    game: Game
    level: Level
    mode: Mode
    shown: dict[str, Any]
    """Its fields, so that what is still the same object is known to be unedited."""

    is_alone: bool = False
    """See `level_alone`."""

    def shows(self, target: Target) -> bool:
        if self.is_alone or not isinstance(target, NightTarget):
            return True
        return (target.mode or self.game.all_modes[0].id) == self.mode.id


class Project(Shared):
    """One level of a game, in one mode."""

    RESERVED_KEYS: ClassVar[tuple[str, ...]] = ("levels", "modes")

    nights: Nights = about((), "Nights", "The waves, in order.", max_length=limits.NIGHTS)
    campaign: Campaign = about(Campaign(), "Campaign", "How many nights there are, and the rules that fill them.")
    map: Map = about(Map(), "Map", "The board of the siege. If not set, it is an open field with seven portals.")

    _origin: _Origin | None = PrivateAttr(None)
    _game: Game | None = PrivateAttr(None)
    _towers_here: tuple[Tower, ...] | None = PrivateAttr(None)

    @model_validator(mode="before")
    @classmethod
    def _in_todays_version(cls, data: Any) -> Any:
        return migrated(data, cls) if isinstance(data, dict) else data

    @classmethod
    def from_file_data(cls, data: Any) -> "Project":
        """The first level in the first mode. A file with one level may hold its parts at the top, as older ones do."""
        data = migrated(data, cls)
        if "levels" in data:
            return view(Game.from_data(data))
        project = cls.from_data({key: value for key, value in data.items() if key != "modes"})
        return view(project.game.changed(modes=data["modes"])) if "modes" in data else project

    def _rebuilt(self, data: dict[str, Any]) -> Self:
        project = self.from_data(data)
        project._origin = self._origin
        return project

    def with_data(self, data: dict[str, Any]) -> Self:
        """An edit that replaces every field. `from_data` would lose the other levels."""
        return self._rebuilt(data)

    def __eq__(self, other: object) -> bool:
        """Whether they show the same part of equal games."""
        if not isinstance(other, Project):
            return NotImplemented
        if self._origin is other._origin:
            return vars(self) == vars(other) and self.model_extra == other.model_extra
        return self.ids == other.ids and self.game == other.game

    __hash__ = None  # type: ignore[assignment]

    @property
    def game(self) -> Game:
        """The whole game, with this project's edits in it."""
        if self._game is None:
            self._game = _folded(self, self._origin or _NO_ORIGIN)
        return self._game

    @property
    def level(self) -> Level:
        """As it was before any edits: for its id, its name and what it overrides."""
        return (self._origin or _NO_ORIGIN).level

    @property
    def mode(self) -> Mode:
        """The engine applies its factors. Its rules are in `siege` already."""
        return (self._origin or _NO_ORIGIN).mode

    @property
    def is_whole_game(self) -> bool:
        """Whether its fields hold all that refers to an archetype, a tower, a player or a night."""
        origin = self._origin or _NO_ORIGIN
        has_more = len(origin.game.levels) > 1 or origin.game.modes or origin.level.towers is not None
        return origin.is_alone or not has_more

    @property
    def ids(self) -> tuple[str, str]:
        """Of its level and its mode."""
        return self.level.id, self.mode.id

    @property
    def other_levels(self) -> tuple[Level, ...]:
        origin = self._origin or _NO_ORIGIN
        return tuple(level for level in origin.game.levels if level is not origin.level)

    @property
    def most_nights(self) -> int:
        """Of the longest level. A level that is still empty does not make the game a roguelike."""
        return max([self.night_count, *(level.night_count for level in self.other_levels)])

    @property
    def is_default_mode(self) -> bool:
        origin = self._origin or _NO_ORIGIN
        return origin.mode is origin.game.all_modes[0]

    def without_mode(self) -> "Project":
        """For reading values as they are written, before any mode's factors."""
        if not self.mode.stats and self.mode.count == 1:
            return self
        return level_alone(self.game, self.game.level(self.level.id))

    def showing(self, level: str | None, mode: str | None) -> "Project":
        """Another part of the same game. None is the first level or mode."""
        return self if (level, mode) == self.ids else view(self.game, level, mode)

    @property
    def towers_here(self) -> tuple[Tower, ...]:
        """The kinds that can be had in this level, each with only those of its upgrades."""
        if self.level.towers is None:
            return self.towers
        if self._towers_here is None:
            ids = set(self.game.level(self.level.id).towers or ())
            here = (tower for tower in self.towers if tower.id in ids)
            self._towers_here = tuple(
                tower.changed(upgrades_to=tuple(each for each in tower.upgrades if each in ids) or None)
                for tower in here
            )
        return self._towers_here

    def with_only_towers_here(self) -> "Project":
        """For a game to read. Edits of its towers would be lost, so the editor never uses it."""
        if self.level.towers is None:
            return self
        towers = self.towers_here
        origin = self._origin or _NO_ORIGIN
        project = self._rebuilt(self.given() | {"towers": towers})
        project._origin = _Origin(origin.game, origin.level, origin.mode, origin.shown | {"towers": project.towers})
        return project

    @property
    def night_count(self) -> int:
        """How many nights there are, written or by rule."""
        return max(len(self.nights), self.campaign.nights)

    def night(self, number: int) -> Night:
        """The night with this number, from 1, written or not."""
        return self.nights[number - 1] if number <= len(self.nights) else UNWRITTEN

    def night_groups(self, number: int) -> list[tuple[Place, Group]]:
        """A night's own groups and then the rules that join it, each with its place."""
        night = self.night(number)
        groups: list[tuple[Place, Group]] = [
            (("nights", number - 1, "groups", index), group) for index, group in enumerate(night.groups)
        ]
        for index, rule in enumerate(self.campaign.rules):
            if rule.joins(number) and not night.skip_rules:
                groups.append((("campaign", "rules", index), rule))
        return groups

    def groups(self) -> Iterator[tuple[Place, Group]]:
        """Each group of each night, and each rule, as written."""
        for night_index, night in enumerate(self.nights):
            for group_index, group in enumerate(night.groups):
                yield ("nights", night_index, "groups", group_index), group
        for index, rule in enumerate(self.campaign.rules):
            yield ("campaign", "rules", index), rule

    def steps(self) -> Iterator[tuple[Place, Step]]:
        """Each step of each group and rule, as written."""
        for place, group in self.groups():
            yield from walk_steps(group.steps, place)


def empty_project() -> Project:
    return Project(format_version=FORMAT_VERSION, players=three_planners(), room_bonuses=())


_NO_ORIGIN = _Origin(Game(format_version=FORMAT_VERSION), EMPTY_LEVEL, NORMAL, {})


@dataclass(frozen=True, eq=False)
class Same(Generic[Kept]):
    """Makes a record a key by its identity."""

    record: Kept

    def __hash__(self) -> int:
        return id(self.record)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.record is self.record


def view(game: Game, level: str | None = None, mode: str | None = None) -> Project:
    """One level in one mode, the first of each by default. Asking again gives the same object, which caches rely on."""
    return _view(Same(game), game.level(level).id, game.mode(mode).id)


@lru_cache(maxsize=_VIEWS_KEPT)
def _view(same: Same[Game], level_id: str, mode_id: str) -> Project:
    game = same.record
    return _made_from(_Origin(game, game.level(level_id), game.mode(mode_id), {}))


def nearest_view(game: Game, level: str, mode: str) -> Project:
    """At this level and mode, or at the first where the game has no such one."""
    has_level = any(each.id == level for each in game.levels)
    has_mode = any(each.id == mode for each in game.modes)
    return view(game, level if has_level else None, mode if has_mode else None)


def level_alone(game: Game, level: Level) -> Project:
    """As if the game had no other level and no modes, but with the targets of all modes. For edits to reach it."""
    return level_in_no_mode(game.model_copy(update={"levels": (level,)}), level)


def level_in_no_mode(game: Game, level: Level) -> Project:
    """As if the game had no modes, but with the targets of all modes."""
    return _made_from(_Origin(game.model_copy(update={"modes": ()}), level, NORMAL, {}, is_alone=True))


def _made_from(origin: _Origin) -> Project:
    game = origin.game
    level = origin.level
    fields = {name: value for name, value in game.given().items() if name in Shared.model_fields}
    fields |= {name: getattr(level, name) for name in LEVEL_PARTS if name in level.model_fields_set}
    if rules := overridden(level.siege) | overridden(origin.mode.siege):
        fields["siege"] = game.siege.changed(**rules)
    if level.builds:
        fields["players"] = tuple(player.changed(builds=level.builds.get(player.id, ())) for player in game.players)
    if targets := tuple(filter(origin.shows, level.targets)):
        fields["targets"] = targets + game.targets
    project = Project.assembled(fields, set(fields), game)
    origin.shown.update(vars(project))
    project._origin = origin
    project._game = game
    return project


def _edited(record: Record, before: dict[str, Any], differ: Callable[[Any, Any], bool]) -> dict[str, Any]:
    fields = {name: getattr(record, name) for name in type(record).model_fields}
    return {name: value for name, value in fields.items() if differ(value, before.get(name))}


def _folded_rules(siege: SiegeRules, origin: _Origin) -> tuple[SiegeRules, Level, Mode]:
    """Each edited rule goes where it came from: to the mode, the level or the game."""
    level = origin.level
    mode = origin.mode
    of_the_mode = overridden(mode.siege)
    of_the_level = overridden(level.siege).keys() | (RULES_OF_A_LEVEL if len(origin.game.levels) > 1 else ())
    edited = _edited(siege, vars(origin.shown["siege"]) if origin.shown else {}, ne)
    for_mode = {name: value for name, value in edited.items() if name in of_the_mode}
    for_level = {name: value for name, value in edited.items() if name in of_the_level and name not in of_the_mode}
    apart = of_the_mode.keys() | of_the_level
    shared = {name: value for name, value in siege.given().items() if name not in apart}
    shared |= {name: value for name, value in origin.game.siege.given().items() if name in apart}
    return (
        SiegeRules.from_data(shared) if apart else siege,
        level.changed(siege=level.siege.changed(**for_level)),
        mode.changed(siege=mode.siege.changed(**for_mode)),
    )


def _folded_towers(listed: tuple[str, ...], before: tuple[Tower, ...], after: tuple[Tower, ...]) -> tuple[str, ...]:
    """A level's list loses a deleted kind, and gains one that is added while it is in view."""
    old = {tower.id for tower in before}
    gone = old - {tower.id for tower in after}
    added = [tower.id for tower in after if tower.id not in old]
    return tuple(dict.fromkeys([*(tower_id for tower_id in listed if tower_id not in gone), *added]))


def _folded_targets(targets: tuple[Target, ...], origin: _Origin) -> tuple[Target, ...]:
    """The level's. One that is made while a mode is in view is for that mode."""
    mode = None if origin.mode is origin.game.all_modes[0] else origin.mode.id
    shown = [target.changed(mode=target.mode or mode) for target in targets if isinstance(target, NightTarget)]
    others = [target for target in origin.level.targets if not origin.shows(target)]
    return (*others, *shown) if mode else (*shown, *others)


def _folded(project: Project, origin: _Origin) -> Game:
    game = origin.game
    edited = _edited(project, origin.shown, is_not)
    level = origin.level
    mode = origin.mode
    if "siege" in edited:
        edited["siege"], level, mode = _folded_rules(project.siege, origin)
    parts = {name: edited.pop(name) for name in LEVEL_PARTS if name in edited}
    if "towers" in edited and level.towers is not None:
        parts["towers"] = _folded_towers(level.towers, game.towers, project.towers)
    if "players" in edited:
        known = {player.id for player in game.players}
        parts["builds"] = {player_id: builds for player_id, builds in level.builds.items() if player_id not in known}
        parts["builds"] |= {player.id: player.builds for player in project.players if player.builds}
        edited["players"] = tuple(player.changed(builds=()) for player in project.players)
    if "targets" in edited:
        parts["targets"] = _folded_targets(project.targets, origin)
        edited["targets"] = tuple(target for target in project.targets if not isinstance(target, NightTarget))
    level = level.changed(**{name: part for name, part in parts.items() if part != getattr(level, name)})
    if level is not origin.level:
        edited["levels"] = tuple(level if each is origin.level else each for each in game.all_levels)
    if mode is not origin.mode:
        edited["modes"] = tuple(mode if each is origin.mode else each for each in game.modes)
    fields = {name: getattr(game, name) for name in Game.model_fields} | edited
    # The file holds what was given, and no list that is empty only because the level has taken its part.
    given = project.model_fields_set - {*LEVEL_PARTS, "targets", "siege"}
    given |= {name for name in ("targets", "levels", "modes") if fields[name]}
    given |= {"siege"} if fields["siege"].model_fields_set else set()
    return Game.assembled(fields, given & fields.keys(), project)
