"""The project: everything that one file holds."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, field_validator, model_validator

from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.floors import (
    DEFAULT_ROOM_BONUSES,
    DEFAULT_TIERS,
    DifficultyScale,
    OutOfDepth,
    Pack,
    RoomBonus,
    Tag,
    Tier,
)
from spawnwright.model.map import Map
from spawnwright.model.nights import UNWRITTEN, Campaign, Group, Night, Step, spawn_count, walk_steps
from spawnwright.model.record import (
    NUMERIC,
    Amount,
    Chance,
    Id,
    Integer,
    Place,
    Record,
    Stat,
    about,
    refuse_repeats,
)
from spawnwright.model.siege import Player, SiegeRules, three_planners
from spawnwright.model.tables import BestOf, NamedTable, Population
from spawnwright.model.targets import Knobs, Target
from spawnwright.model.towers import Tower
from spawnwright.model.versions import FORMAT_VERSION, migrated
from spawnwright.model.wanderers import Wanderers

CORE_STATS: dict[str, float | str] = {
    "hp": "2 if n == 1 else 3 + 2*n",
    "speed": "2 + 0.3*n",
    "gold": 1.0,
    "size": 0.35,
}


def _unique(key: str) -> AfterValidator:
    def check(records: tuple[Record, ...]) -> tuple[Record, ...]:
        refuse_repeats(map(attrgetter(key), records), key)
        return records

    return AfterValidator(check)


def _replaced(holder: Any, place: Sequence[str | int], value: Any) -> Any:
    if not place:
        return value
    key, *rest = place
    if isinstance(holder, Record):
        return holder.changed(**{str(key): _replaced(getattr(holder, str(key)), rest, value) if rest else value})
    if isinstance(holder, dict):
        return holder | {key: value}
    index = int(key)
    return (*holder[:index], _replaced(holder[index], rest, value), *holder[index + 1 :])


class Project(Record):
    """A Spawnwright project file, NAME.spawn.json."""

    format_version: Annotated[Literal[3], NUMERIC] = about(
        ..., "Format version", "The version of this format. An older file is brought up to it as it is read."
    )
    name: str = about("", "Name", "The name of the game.")
    notes: str = about("", "Notes", "Free text for the designer.")
    seed: Integer = about(1, "Seed", "Fixes the picks of draw steps.", ge=0, le=limits.SEED)
    floors: Integer = about(10, "Floors", "How many floors are plotted, checked and exported.", ge=1, le=limits.FLOORS)
    export_on_save: str = about(
        "", "Export on save", "A file, relative to the project, to which the editor exports on every save."
    )
    default_stats: dict[Id, Stat] = about(CORE_STATS, "Default stats", "The stats of an archetype that omits them.")
    tiers: Annotated[tuple[Tier, ...], _unique("tier")] = about(DEFAULT_TIERS, "Tiers", "What each tier supplies.")
    difficulty_scale: DifficultyScale = about(DifficultyScale(), "Difficulty scale", "Each floor's own range.")
    tags: Annotated[tuple[Tag, ...], _unique("name")] = about((), "Tags", "Colours and descriptions of tags.")
    archetypes: Annotated[tuple[Archetype, ...], _unique("id")] = about(
        (), "Archetypes", "The roster.", max_length=limits.ARCHETYPES
    )
    room_bonuses: tuple[RoomBonus, ...] = about(
        DEFAULT_ROOM_BONUSES, "Room bonuses", "Extra weight by room. Absent, five standard rules apply."
    )
    out_of_depth: OutOfDepth = about(OutOfDepth(), "Out of depth", "The roll for a deeper floor's table.")
    best_of: BestOf = about(BestOf(), "Best of", "Drawing several times from the main table, to keep the highest.")
    population: Population = about(Population(), "Population", "How a floor is filled from the main table.")
    pack_share: Chance = about(0.25, "Pack share", "The share of encounters that are packs, where any fits.", "%")
    preferred_room_bonus: Amount = about(1.0, "Preferred room bonus", "Weight added to a pack in its preferred room.")
    packs: Annotated[tuple[Pack, ...], _unique("id")] = about((), "Packs", "Groups that are met together.")
    tables: Annotated[tuple[NamedTable, ...], _unique("id")] = about(
        (), "Tables", "Tables beside the roster's own: branches, biomes and vaults.", max_length=limits.TABLES
    )
    wanderers: Wanderers = about(Wanderers(), "Wanderers", "The settings of wandering monsters.")
    nights: tuple[Night, ...] = about((), "Nights", "The waves, in order.", max_length=limits.NIGHTS)
    campaign: Campaign = about(Campaign(), "Campaign", "How many nights there are, and the rules that fill them.")
    towers: Annotated[tuple[Tower, ...], _unique("id")] = about(
        (), "Towers", "The kinds of tower that players can have.", max_length=limits.TOWERS
    )
    map: Map = about(Map(), "Map", "The board of the siege. Absent, an open field with seven portals.")
    siege: SiegeRules = about(SiegeRules(), "Siege rules", "Prices and rules.")
    players: Annotated[tuple[Player, ...], _unique("id")] = about((), "Players", "Simulated players.")
    targets: tuple[Target, ...] = about((), "Targets", "The designer's intents.")
    tuning: Knobs = about(Knobs(), "Tuning", "What tuning may change.")

    @model_validator(mode="before")
    @classmethod
    def _in_todays_version(cls, data: Any) -> Any:
        return migrated(data, cls) if isinstance(data, dict) else data

    @field_validator("default_stats")
    @classmethod
    def _with_core_stats(cls, stats: dict[str, Any]) -> dict[str, Any]:
        return CORE_STATS | stats

    @field_validator("nights")
    @classmethod
    def _not_too_many_spawns(cls, nights: tuple[Night, ...]) -> tuple[Night, ...]:
        spawns = sum(spawn_count(group.steps) for night in nights for group in night.groups)
        if spawns > limits.SPAWNS_IN_ALL:
            raise ValueError(f"{spawns:,} spawns over all nights is past the limit of {limits.SPAWNS_IN_ALL:,}")
        return nights

    def at(self, place: Place) -> Any:
        """The record, list or value at `place`."""
        value: Any = self
        for key in place:
            value = getattr(value, str(key)) if isinstance(value, Record) else value[key]
        return value

    def with_value(self, place: Place, value: Any) -> "Project":
        """A copy with the value at `place` set, revalidating each record on the way to it."""
        changed: Project = _replaced(self, place, value)
        return changed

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
