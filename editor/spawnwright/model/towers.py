"""A kind of tower."""

from typing import Literal

from pydantic import field_validator

from spawnwright.model.archetype import colour_for
from spawnwright.model.record import Amount, Chance, Colour, Icon, Id, Record, Seconds, Stat, TagName, about

Aim = Literal["first", "last", "strongest", "weakest", "nearest"]

ALL_TOWERS = "towers"
PIECE_LIMITS = ("wall", "pit", ALL_TOWERS)
"""What a player's limits can name besides a kind of tower."""


class Tower(Record):
    """One kind of tower that players can build, or upgrade to."""

    id: Id = about(..., "Id", "The unique name by which build lists, upgrades and the game refer to it.")
    name: str = about("", "Name", "The name that people read; the id stands in when it is empty.")
    cost: Amount = about(
        15.0, "Cost", "Its price when none of its kind stands, or the price of upgrading to it.", "gold"
    )
    cost_step: Amount = about(0.0, "Cost per tower", "Added to the price for each of its kind standing.", "gold")
    refund: Amount = about(5.0, "Refund", "What selling it pays.", "gold")
    range: Amount = about(3.5, "Range", "How far it shoots.", "tiles")
    cooldown: Seconds = about(0.5, "Cooldown", "The time between its shots.", "s")
    damage: Stat = about(2.0, "Damage", "Of one shot, before the hit rule: a number or a formula in n.")
    aim: Aim = about(
        "first", "Aims at", "The enemy in range with the least or most way left, the most or least hp left, or nearest."
    )
    splash: Amount = about(0.0, "Splash", "Every enemy this near the target is hit alike.", "tiles")
    slow: Chance = about(1.0, "Slows to", "The share of its speed that a hit enemy keeps.", "%")
    slow_time: Seconds = about(0.0, "Slow lasts", "How long a hit enemy stays slowed.", "s")
    poison: Amount = about(0.0, "Poison", "What a hit enemy goes on losing, whatever its armour.", "hp/s")
    poison_time: Seconds = about(0.0, "Poison lasts", "How long a hit enemy stays poisoned.", "s")
    against: dict[TagName, Amount] = about(
        {}, "Against", "A damage factor by tag. An enemy's factors multiply; at 0 the tower ignores it."
    )
    upgrades_to: Id | None = about(None, "Upgrades to", "The id of the kind that it can become.")
    upgrade_only: bool = about(False, "Upgrade only", "It cannot be built, only reached by an upgrade.")
    colour: Colour | None = about(None, "Colour", "#rgb, #rrggbb or #rrggbbaa. Absent, one is made from the id.")
    icon: Icon = about("", "Picture", "The name of an icon, or an image file relative to the project.")
    notes: str = about("", "Notes", "Free text for the designer.")

    @field_validator("id")
    @classmethod
    def _is_no_other_limit(cls, tower_id: str) -> str:
        if tower_id in PIECE_LIMITS:
            raise ValueError(f"cannot be '{tower_id}', since players' limits use wall, pit and towers for other things")
        return tower_id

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
