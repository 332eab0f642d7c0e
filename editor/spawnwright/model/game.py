"""The game: everything that one file holds. Its levels share the roster, the towers and the players."""

from collections.abc import Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, create_model, field_validator, model_validator

from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.danger import Danger
from spawnwright.model.dungeon.floors import (
    DEFAULT_ROOM_BONUSES,
    DEFAULT_TIERS,
    DifficultyScale,
    OutOfDepth,
    Pack,
    RoomBonus,
    Tag,
    Tier,
)
from spawnwright.model.dungeon.tables import BestOf, NamedTable, Population
from spawnwright.model.dungeon.wanderers import Wanderers
from spawnwright.model.errors import DesignError
from spawnwright.model.imports import ImportChoices
from spawnwright.model.nights import Campaign, Night, spawn_count
from spawnwright.model.record import (
    NUMERIC,
    Amount,
    Chance,
    Id,
    Integer,
    Number,
    Place,
    Record,
    Stat,
    about,
    places_replaced,
    refuse_repeats,
)
from spawnwright.model.siege.map import Map
from spawnwright.model.siege.rules import Build, Player, SiegeRules
from spawnwright.model.siege.towers import Tower
from spawnwright.model.targets import Knobs, NightTarget, Target
from spawnwright.model.text import suggestion

MAIN_LEVEL = "main"
"""The id of a game's only level, unless it is given another."""
CORE_STATS: dict[str, float | str] = {
    "hp": "2 if n == 1 else 3 + 2*n",
    "speed": "2 + 0.3*n",
    "gold": 1.0,
    "size": 0.35,
}
PLAIN_STATS: dict[str, float | str] = {"speed": 1.0, "gold": 1.0, "size": 0.35}
"""What a game without a siege has for the stats that only a siege needs."""


def _unique(key: str) -> AfterValidator:
    name_of = attrgetter(key)
    newest: tuple[Record, ...] = ()

    def check(records: tuple[Record, ...]) -> tuple[Record, ...]:
        """Most edits rename nothing in the list that passed last, which is far quicker to see."""
        nonlocal newest
        passed = newest
        if len(passed) != len(records) or any(
            name_of(passed[place]) != name_of(records[place]) for place in places_replaced(passed, records)
        ):
            refuse_repeats(map(name_of, records), key)
        newest = records
        return records

    return AfterValidator(check)


def _replaced(holder: Any, values: Mapping[Place, Any]) -> Any:
    if () in values:
        return values[()]
    by_key: dict[Any, dict[Place, Any]] = {}
    for place, value in values.items():
        by_key.setdefault(place[0], {})[place[1:]] = value
    if isinstance(holder, Record):
        return holder.changed(**{key: _replaced(getattr(holder, key, None), inner) for key, inner in by_key.items()})
    if isinstance(holder, dict):
        return holder | {key: _replaced(holder.get(key), inner) for key, inner in by_key.items()}
    listed = list(holder)
    for index, inner in by_key.items():
        listed[index] = _replaced(listed[index], inner)
    return tuple(listed)


def _not_too_many_spawns(nights: tuple[Night, ...]) -> tuple[Night, ...]:
    spawns = sum(spawn_count(group.steps) for night in nights for group in night.groups)
    if spawns > limits.SPAWNS_IN_ALL:
        raise ValueError(
            f"the nights have {spawns:,} spawns in all, which is past the limit of {limits.SPAWNS_IN_ALL:,}"
        )
    return nights


def _optional(name: str) -> tuple[Any, Any]:
    """A rule of the siege, declared so that it may be left out."""
    rule = SiegeRules.model_fields[name]
    return rule.rebuild_annotation() | None, about(
        None, rule.title or name, rule.description or "", SiegeRules.unit_of(name)
    )


Nights = Annotated[tuple[Night, ...], AfterValidator(_not_too_many_spawns)]
BuildList = Annotated[tuple[Build, ...], Field(max_length=limits.BUILDS_PER_PLAYER)]
_OPTIONAL_RULES: dict[str, Any] = {name: _optional(name) for name in SiegeRules.model_fields}


class _Overrides(Record):
    def __bool__(self) -> bool:
        """So that the last override takes the empty record out of the file with it."""
        return bool(self.model_fields_set)


if TYPE_CHECKING:

    class SiegeOverrides(_Overrides): ...

else:
    SiegeOverrides = create_model(
        "SiegeOverrides",
        __base__=_Overrides,
        __doc__="Rules of the siege that differ here. A rule that is not set here keeps its usual value.",
        __module__=__name__,
        **_OPTIONAL_RULES,
    )


def overridden(overrides: SiegeOverrides) -> dict[str, Any]:
    """The rules that are given, by name."""
    return {name: value for name in SiegeRules.model_fields if (value := getattr(overrides, name)) is not None}


class Level(Record):
    """One map, with its nights."""

    id: Id = about(..., "Id", "The unique name by which the game and the command line refer to it.")
    name: str = about("", "Name", "The name that people read. If it is empty, the id is shown.")
    notes: str = about("", "Notes", "Free text for the designer.")
    map: Map = about(Map(), "Map", "The board of the siege. If not set, it is an open field with seven portals.")
    nights: Nights = about((), "Nights", "The waves, in order.", max_length=limits.NIGHTS)
    campaign: Campaign = about(Campaign(), "Campaign", "How many nights there are, and the rules that fill them.")
    siege: SiegeOverrides = about(SiegeOverrides(), "Siege rules", "The rules that differ from the game's.")
    towers: tuple[Id, ...] | None = about(
        None,
        "Towers",
        "The ids of the towers that are available in this level, upgrades included. If not set, all are available.",
    )
    builds: dict[Id, BuildList] = about(
        {}, "Build lists", "The build list of each player in this level, by the player's id."
    )
    targets: tuple[Target, ...] = about((), "Targets", "The results that you want for this level's nights.")

    @field_validator("targets")
    @classmethod
    def _are_on_nights(cls, targets: tuple[Target, ...]) -> tuple[Target, ...]:
        if not all(isinstance(target, NightTarget) for target in targets):
            raise ValueError("a level holds only targets on nights; the others belong in the game's targets")
        return targets

    @field_validator("towers")
    @classmethod
    def _each_once(cls, ids: tuple[str, ...] | None) -> tuple[str, ...] | None:
        refuse_repeats(ids or (), "id")
        return ids

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def night_count(self) -> int:
        return max(len(self.nights), self.campaign.nights)


class Mode(Record):
    """A difficulty mode. It is applied last, over everything else."""

    id: Id = about(..., "Id", "The unique name by which targets, the game and the command line refer to it.")
    name: str = about("", "Name", "The name that people read. If it is empty, the id is shown.")
    stats: dict[Id, Amount] = about(
        {}, "Stats", "Each of these stats is multiplied by its factor, both on floors and in nights."
    )
    count: Number = about(
        1.0,
        "Count",
        "Multiplies the count of each step of a night, and each floor's population. A count of 1 stays 1.",
        "×",
        gt=0,
        le=100,
    )
    siege: SiegeOverrides = about(SiegeOverrides(), "Siege rules", "The rules that differ from the level's.")

    @property
    def label(self) -> str:
        return self.name or self.id


NORMAL = Mode(id="normal")
"""The one mode of a game that lists none."""
EMPTY_LEVEL = Level(id=MAIN_LEVEL)
"""Stands in for the level of a game that has none."""
LEVEL_PARTS = ("map", "nights", "campaign")
"""What a level holds under the same name as a `Project`."""


class Shared(Record):
    """What all levels have in common."""

    format_version: Annotated[Literal[3], NUMERIC] = about(
        ..., "Format version", "The version of this format. An older file is converted when it is opened."
    )
    name: str = about("", "Name", "The name of the game.")
    notes: str = about("", "Notes", "Free text for the designer.")
    seed: Integer = about(
        1, "Seed", "With the same seed, draw steps always pick the same enemies.", ge=0, le=limits.SEED
    )
    floors: Integer = about(10, "Floors", "How many floors are plotted, checked and exported.", ge=1, le=limits.FLOORS)
    endless: bool = about(
        False, "Endless", "Floors below a table's last floor use the odds, stats and population of that last floor."
    )
    export_on_save: str = about(
        "",
        "Export on save",
        "Where the editor exports on every save, relative to the project: a file, or a folder such as spawns/.",
    )
    default_stats: dict[Id, Stat] = about(
        CORE_STATS, "Default stats", "The stats that an archetype gets if it does not set its own."
    )
    tiers: Annotated[tuple[Tier, ...], _unique("tier")] = about(
        DEFAULT_TIERS, "Tiers", "The difficulty and floors that each tier gives its archetypes."
    )
    difficulty_scale: DifficultyScale = about(
        DifficultyScale(), "Difficulty scale", "The difficulty range of each floor."
    )
    tags: Annotated[tuple[Tag, ...], _unique("name")] = about((), "Tags", "Colours and descriptions of tags.")
    archetypes: Annotated[tuple[Archetype, ...], _unique("id")] = about(
        (), "Archetypes", "The roster.", max_length=limits.ARCHETYPES
    )
    room_bonuses: tuple[RoomBonus, ...] = about(
        DEFAULT_ROOM_BONUSES, "Room bonuses", "Extra weight in certain rooms. If not set, five standard rules apply."
    )
    out_of_depth: OutOfDepth = about(
        OutOfDepth(), "Out of depth", "The chance of picking from a deeper floor, and how much deeper."
    )
    best_of: BestOf = about(
        BestOf(),
        "Best of",
        "Draw several times from the main table, and keep the draw with the highest value of a stat.",
    )
    population: Population = about(Population(), "Population", "How a floor is filled from the main table.")
    pack_share: Chance = about(
        0.25, "Pack share", "The share of encounters that are packs, on floors where a pack can appear.", "%"
    )
    preferred_room_bonus: Amount = about(1.0, "Preferred room bonus", "Weight added to a pack in its preferred room.")
    packs: Annotated[tuple[Pack, ...], _unique("id")] = about((), "Packs", "Groups that are met together.")
    tables: Annotated[tuple[NamedTable, ...], _unique("id")] = about(
        (),
        "Tables",
        "Named tables besides the main one, such as branches, biomes and vaults.",
        max_length=limits.TABLES,
    )
    danger: Danger | None = about(
        None, "Danger", "How each floor's most dangerous room is compared with the player's experience level."
    )
    wanderers: Wanderers = about(Wanderers(), "Wanderers", "The settings of wandering monsters.")
    towers: Annotated[tuple[Tower, ...], _unique("id")] = about(
        (), "Towers", "The kinds of tower that players can have.", max_length=limits.TOWERS
    )
    siege: SiegeRules = about(SiegeRules(), "Siege rules", "Prices and rules.")
    players: Annotated[tuple[Player, ...], _unique("id")] = about((), "Players", "Simulated players.")
    targets: tuple[Target, ...] = about((), "Targets", "The results that you want, such as win rates and odds.")
    tuning: Knobs = about(Knobs(), "Tuning", "What tuning may change.")
    imports: tuple[ImportChoices, ...] = about((), "Imports", "The choices with which each file was last imported.")

    @field_validator("default_stats")
    @classmethod
    def _with_core_stats(cls, stats: dict[str, Any]) -> dict[str, Any]:
        return CORE_STATS | stats

    @classmethod
    def assembled(cls, fields: dict[str, Any], given: set[str], like: "Shared") -> Self:
        """From fields that are valid already, of which the file holds those `given`, and the unknown keys of `like`."""
        record = cls.from_data({"format_version": like.format_version, **(like.model_extra or {})})
        vars(record).update(fields)
        record.model_fields_set.update(given)
        return record

    def at(self, place: Place) -> Any:
        """The record, list or value at `place`."""
        value: Any = self
        for key in place:
            value = getattr(value, str(key)) if isinstance(value, Record) else value[key]
        return value

    def with_value(self, place: Place, value: Any) -> Self:
        """A copy with the value at `place` set, revalidating each record on the way to it."""
        return self.with_values({place: value})

    def with_values(self, values: Mapping[Place, Any]) -> Self:
        """`with_value` for many places, none inside another. Each record is revalidated once."""
        changed: Self = _replaced(self, values)
        return changed


class Game(Shared):
    """A Spawnwright project file, NAME.spawn.json."""

    RESERVED_KEYS: ClassVar[tuple[str, ...]] = LEVEL_PARTS

    modes: Annotated[tuple[Mode, ...], _unique("id")] = about(
        (), "Modes", "The difficulty modes. The first is the default.", max_length=limits.MODES
    )
    levels: Annotated[tuple[Level, ...], _unique("id")] = about(
        (), "Levels", "The levels of a tower defence, in the order of play.", max_length=limits.LEVELS
    )

    @model_validator(mode="after")
    def _levels_hold_their_own(self) -> Self:
        astray = [key for key in LEVEL_PARTS if key in self.loose_keys]
        astray += [f"the builds of {player.id}" for player in self.players if player.builds]
        astray += ["a target on a night" for target in self.targets if isinstance(target, NightTarget)]
        if astray:
            raise ValueError(f"in a project with levels, {astray[0]} must stand inside a level")
        return self

    @property
    def all_levels(self) -> tuple[Level, ...]:
        return self.levels or (EMPTY_LEVEL,)

    @property
    def all_modes(self) -> tuple[Mode, ...]:
        return self.modes or (NORMAL,)

    def level(self, level_id: str | None) -> Level:
        """The level with this id, or the first."""
        return _find(self.all_levels, level_id, "level")

    def mode(self, mode_id: str | None) -> Mode:
        """The mode with this id, or the first."""
        return _find(self.all_modes, mode_id, "mode")


Named = TypeVar("Named", Level, Mode)


def _find(records: tuple[Named, ...], wanted: str | None, noun: str) -> Named:
    by_id = {record.id: record for record in records}
    if wanted is not None and wanted not in by_id:
        hint = suggestion(wanted, by_id) or f" The {noun}s are: {', '.join(by_id)}."
        raise DesignError(f"There is no {noun} '{wanted}'.{hint}")
    return records[0] if wanted is None else by_id[wanted]
