"""A kind of tower."""

from typing import Literal

from pydantic import field_validator

from spawnwright.model import limits
from spawnwright.model.archetype import colour_for
from spawnwright.model.record import (
    Amount,
    Chance,
    Colour,
    Icon,
    Id,
    Integer,
    Number,
    Record,
    Seconds,
    Stat,
    TagName,
    about,
)
from spawnwright.model.text import number_text, percent_text

Aim = Literal["first", "last", "strongest", "weakest", "nearest", "random", "all"]
Shot = Literal["instant", "homing", "straight", "lobbed"]

ALL_TOWERS = "towers"
PIECE_LIMITS = ("wall", "pit", ALL_TOWERS)
"""What a player's limits can name besides a kind of tower."""


class Tower(Record):
    """One kind of tower that players can build, or upgrade to."""

    id: Id = about(..., "Id", "The unique name by which build lists, upgrades and the game refer to it.")
    name: str = about("", "Name", "The name that people read. If it is empty, the id is shown.")
    cost: Amount = about(
        15.0, "Cost", "The price of the first tower of this kind, or the price of upgrading to it.", "gold"
    )
    cost_step: Amount = about(
        0.0, "Cost per tower", "The price rises by this much for each tower of this kind on the board.", "gold"
    )
    refund: Amount = about(5.0, "Refund", "The gold that the player gets back for selling it.", "gold")
    range: Amount = about(3.5, "Range", "How far it shoots.", "tiles")
    cooldown: Seconds = about(
        0.5, "Cooldown", "The time between its shots, which is at least 1 ms. At 0 it shoots 30 times a second.", "s"
    )
    damage: Stat = about(2.0, "Damage", "The damage of one shot, before the hit rule: a number or a formula in n.")
    damage_spread: Chance = about(
        0.0, "Damage spread", "Each hit's damage is raised or lowered at random by up to this share.", "%"
    )
    aim: Aim = about(
        "first",
        "Aims at",
        "Which enemy in range it shoots: the one with the least or most way left to go, the one with the least or "
        "most hp, the nearest, a random one, or all of them.",
    )
    keeps_target: bool = about(
        False, "Keeps its target", "It stays on one enemy until that enemy dies or leaves its range."
    )
    shot: Shot = about(
        "instant",
        "Shot",
        "An instant shot hits at once. A homing shot follows its target. "
        "A straight shot flies until it touches an enemy. A lobbed shot lands where the target was.",
    )
    shot_speed: Number = about(
        10.0, "Shot speed", "How fast the shot flies. An instant shot ignores this.", "tiles/s", gt=0, le=limits.NUMBER
    )
    shot_radius: Amount = about(
        0.0,
        "Shot radius",
        "A shot touches an enemy when the distance between them is within this plus the enemy's size.",
        "tiles",
    )
    pierce: Integer = about(
        0, "Pierces", "How many further enemies a straight shot passes through.", ge=0, le=limits.PIERCE
    )
    splash: Amount = about(
        0.0, "Splash", "Every enemy within this distance of where the shot lands takes the full hit.", "tiles"
    )
    chain: Integer = about(0, "Chain", "How many further enemies a hit jumps to.", ge=0, le=limits.CHAIN)
    chain_range: Amount = about(2.0, "Chain range", "How far a hit can jump from one enemy to the next.", "tiles")
    chain_factor: Number = about(1.0, "Chain factor", "The damage is multiplied by this at each jump.", ge=0, le=10)
    slow: Chance = about(1.0, "Slows to", "The share of its speed that an enemy keeps after it is hit.", "%")
    slow_time: Seconds = about(0.0, "Slow lasts", "How long an enemy stays slowed after it is hit.", "s")
    poison: Amount = about(
        0.0, "Poison", "The hp that a poisoned enemy loses each second. Armour does not reduce it.", "hp/s"
    )
    poison_time: Seconds = about(0.0, "Poison lasts", "How long an enemy stays poisoned after it is hit.", "s")
    against: dict[TagName, Amount] = about(
        {},
        "Against",
        "A damage factor for each tag. If an enemy has several of the tags, the factors are multiplied. "
        "At 0, the tower ignores the enemy.",
    )
    upgrades_to: Id | tuple[Id, ...] | None = about(
        None, "Upgrades to", "The id of the kind that it can become, or a list of ids to choose from."
    )
    upgrade_only: bool = about(False, "Upgrade only", "It cannot be built, only reached by an upgrade.")
    colour: Colour | None = about(
        None,
        "Colour",
        "Its colour, as #rgb, #rrggbb or #rrggbbaa. "
        "If not set, an upgrade has its tower's colour, and a tower has one chosen for it.",
    )
    icon: Icon = about("", "Picture", "The name of an icon, or an image file relative to the project.")
    notes: str = about("", "Notes", "Free text for the designer.")

    @field_validator("id")
    @classmethod
    def _is_no_other_limit(cls, tower_id: str) -> str:
        if tower_id in PIECE_LIMITS:
            raise ValueError(f"cannot be '{tower_id}', since players' limits use wall, pit and towers for other things")
        return tower_id

    @field_validator("upgrades_to")
    @classmethod
    def _is_spelled_one_way(cls, ids: str | tuple[str, ...] | None) -> str | tuple[str, ...] | None:
        if not isinstance(ids, tuple):
            return ids
        ids = tuple(dict.fromkeys(ids))
        return ids if len(ids) > 1 else next(iter(ids), None)

    @property
    def upgrades(self) -> tuple[str, ...]:
        """The ids of the kinds that it can become."""
        return (self.upgrades_to,) if isinstance(self.upgrades_to, str) else self.upgrades_to or ()

    @property
    def idle_fields(self) -> dict[str, str]:
        """The fields that can do nothing as the others stand, and why."""
        idle = {}
        if self.shot != "straight":
            idle["pierce"] = f"only a straight shot pierces, and this one is {self.shot}"
        if self.shot == "instant":
            idle |= dict.fromkeys(("shot_speed", "shot_radius"), "an instant shot does not fly")
        if not self.chain:
            idle |= dict.fromkeys(("chain_range", "chain_factor"), "its chain has no jumps")
        if self.aim == "all":
            idle["keeps_target"] = "it aims at all"
        return idle

    @property
    def specials(self) -> list[str]:
        """What it does beyond a plain shot, each in a few words."""
        words: list[str] = []
        if self.shot != "instant":
            words.append(self.shot)
        if self.pierce and self.shot == "straight":
            words.append(f"pierces {self.pierce}")
        if self.chain:
            words.append(f"chain {self.chain}")
        if self.splash:
            words.append(f"splash {number_text(self.splash)}")
        if self.slows:
            words.append(f"slows to {percent_text(self.slow)}")
        if self.poisons:
            words.append(f"poison {number_text(self.poison)} hp/s")
        if self.aim != "first":
            words.append(f"aims at {self.aim}")
        return words + [f"{tag} ×{number_text(factor)}" for tag, factor in self.against.items()]

    def uses(self, name: str) -> bool:
        """Whether a field is off its default."""
        return bool(getattr(self, name) != Tower.model_fields[name].default)

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def shown_colour(self) -> str:
        return self.colour or colour_for(self.id)

    @property
    def slows(self) -> bool:
        return self.slow < 1 and self.slow_time > 0

    @property
    def poisons(self) -> bool:
        return self.poison > 0 and self.poison_time > 0
