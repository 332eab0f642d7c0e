"""Targets: what the designer means the numbers to do, and what tuning may change to get there."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, model_validator

from spawnwright.model import limits
from spawnwright.model.record import NUMERIC, Amount, Chance, Count, Floor, Id, Integer, Record, TagName, Whole, about

_HEADROOM_KEYS = ("min_headroom", "max_headroom")
Stretch = Annotated[float, Field(ge=1, le=1000), NUMERIC]


class Band(Record):
    """The range within which a target is met."""

    min: Chance = about(0.0, "At least", "The lowest value that meets the target.", "%")
    max: Chance = about(1.0, "At most", "The highest value that meets the target.", "%")


class WinRateTarget(Band):
    """How often a player wins a night."""

    player: Id = about(..., "Player", "The id of the player.")
    night: Count = about(..., "Night", "The number of the night.")
    mode: Id | None = about(None, "Mode", "The id of the difficulty mode. If not set, the first mode is used.")


class HeadroomTarget(Record):
    """How many times their hp a night's enemies could have before a player holds it in only half the runs."""

    player: Id = about(..., "Player", "The id of the player.")
    night: Count = about(..., "Night", "The number of the night.")
    mode: Id | None = about(None, "Mode", "The id of the difficulty mode. If not set, the first mode is used.")
    min_headroom: Amount = about(1 / limits.HEADROOM, "At least", "The lowest headroom that meets the target.", "×")
    max_headroom: Amount = about(float(limits.HEADROOM), "At most", "The highest headroom that meets the target.", "×")

    @model_validator(mode="after")
    def _one_band(self) -> Self:
        if self.model_fields_set.isdisjoint(_HEADROOM_KEYS):
            raise ValueError("a headroom target needs min_headroom or max_headroom")
        if "min" in self.loose_keys or "max" in self.loose_keys:
            raise ValueError("a target is for a win rate (min, max) or for headroom, not both; make it two targets")
        return self

    @property
    def min(self) -> float:
        return self.min_headroom

    @property
    def max(self) -> float:
        return self.max_headroom


NightTarget = WinRateTarget | HeadroomTarget
"""A target that names a player and a night."""


def band_fields(target: Record) -> tuple[str, str]:
    """The fields that hold the two ends of a target's band."""
    return _HEADROOM_KEYS if isinstance(target, HeadroomTarget) else ("min", "max")


class RiskTarget(Band):
    """The risk of at least one wanderer within some turns."""

    turns: Integer = about(..., "Turns", "How long the player rests.", ge=1, le=limits.TURNS)
    floor: Floor = about(1, "Floor", "The floor on which the player rests.")


class ShareTarget(Band):
    """An archetype's or a tag's share of a floor's encounters, alone or in a pack."""

    floor: Floor = about(..., "Floor", "The floor.")
    archetype: Id | None = about(None, "Archetype", "The id of the archetype, unless a tag is given.")
    tag: TagName | None = about(None, "Tag", "The tag, unless an archetype is given.")
    room: TagName | None = about(None, "Room", "The room tag, if any.")
    table: Id | None = about(None, "Table", "The id of a named table. If not set, the main table is used.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.archetype is None) == (self.tag is None):
            raise ValueError("a share target needs either an archetype or a tag, but not both")
        return self


class TotalTarget(Record):
    """The mean total of a stat over all who spawn on a floor."""

    stat: Id = about(..., "Stat", "The name of the stat, such as xp.")
    floor: Floor = about(..., "Floor", "The floor.")
    table: Id | None = about(None, "Table", "The id of a named table. If not set, the main table is used.")
    min: Amount = about(0.0, "At least", "The lowest mean total that meets the target.")
    max: Amount = about(float(limits.NUMBER), "At most", "The highest mean total that meets the target.")


DungeonTarget = RiskTarget | ShareTarget | TotalTarget
DUNGEON_KNOBS = ("weights", "population", "wanderer_curve")
"""The fields of `Knobs` that serve those targets."""


def _target_kind(target: Any) -> str | None:
    keys = target.model_fields_set if isinstance(target, Record) else target
    if not isinstance(keys, dict | set):
        return None
    if "player" in keys and any(key in keys for key in _HEADROOM_KEYS):
        return "<headroom>"
    kinds = {"player": "<win>", "turns": "<risk>", "archetype": "<share>", "tag": "<share>", "stat": "<total>"}
    return next((kind for key, kind in kinds.items() if key in keys), None)


Target = Annotated[
    Annotated[WinRateTarget, Tag("<win>")]
    | Annotated[HeadroomTarget, Tag("<headroom>")]
    | Annotated[RiskTarget, Tag("<risk>")]
    | Annotated[ShareTarget, Tag("<share>")]
    | Annotated[TotalTarget, Tag("<total>")],
    Discriminator(
        _target_kind,
        custom_error_type="target",
        custom_error_message="a target needs one of the keys player, turns, archetype, tag and stat",
    ),
]


class Knobs(Record):
    """What tuning is allowed to change, and how far in one go."""

    counts: bool = about(True, "Spawn counts", "Tuning may change how many enemies a night's steps spawn.")
    delays: bool = about(True, "Spawn delays", "Tuning may change the delays of a night's groups.")
    hp_factor: bool = about(True, "Hp factor", "Tuning may change a night's hp factor.")
    wanderer_curve: bool = about(True, "Wanderer curve", "Tuning may change base chance, slope and cap, or the timer.")
    weights: bool = about(True, "Floor weights", "Tuning may change the weights of archetypes, packs and entries.")
    population: bool = about(True, "Population", "Tuning may change a floor's rooms, or the encounters in a room.")
    bonuses: bool = about(False, "Bonuses", "Tuning may change the bonus that is paid before a night.")
    count_limit: Chance = about(
        0.5, "Count limit", "How much tuning may change an archetype's count in a night, as a share of that count.", "%"
    )
    count_limit_heads: Whole = about(
        2,
        "Count limit in enemies",
        "Tuning may always add or remove this many enemies, even where the count limit allows fewer.",
        "enemies",
    )
    delay_limit: Stretch = about(2.0, "Delay limit", "Tuning may multiply or divide a delay by up to this much.", "×")
    hp_factor_limit: Stretch = about(
        3.0, "Hp factor limit", "Tuning may multiply or divide a night's hp factor by up to this much.", "×"
    )
    bonus_limit: Chance = about(0.5, "Bonus limit", "How much tuning may change a night's bonus.", "%")
    locked_archetypes: tuple[Id, ...] = about(
        (), "Locked archetypes", "The ids of the enemies whose counts, timing and hp Fit leaves as they are."
    )
