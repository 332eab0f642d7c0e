"""The siege: its rules and its simulated players."""

from typing import Literal, Self

from pydantic import model_validator

from spawnwright.model.limits import BUILDS_PER_PLAYER
from spawnwright.model.record import (
    Amount,
    Chance,
    Count,
    Formula,
    Id,
    Record,
    Seconds,
    Stat,
    Tags,
    Tile,
    Whole,
    about,
)
from spawnwright.model.siege.map import Coordinate

Action = Literal["wall", "pit", "sell", "tower", "upgrade"]


class SiegeRules(Record):
    """Every price and rule of the siege."""

    starting_gold: Amount = about(50.0, "Starting gold", "The gold that the player has before night 1.", "gold")
    wall_cost: Amount = about(5.0, "Wall cost", "The price of a wall.", "gold")
    wall_refund: Amount = about(2.0, "Wall refund", "The gold that the player gets back for selling a wall.", "gold")
    pit_cost: Amount = about(10.0, "Pit cost", "The price of a pit.", "gold")
    pit_refund: Amount = about(3.0, "Pit refund", "The gold that the player gets back for selling a pit.", "gold")
    hit: Formula = about(
        "damage", "Hit rule", "How much hp an enemy loses to one hit: a formula in damage, n and the enemy's stats."
    )
    princess_range: Amount = about(
        6.0, "Princess range", "How far the princess shoots. At 0, nobody shoots from the goal.", "tiles"
    )
    princess_point_blank: bool = about(
        False, "Shoots at range 0", "At range 0 she still shoots an enemy that has reached her."
    )
    princess_cooldown: Seconds = about(1.0, "Princess cooldown", "The time between her chances to shoot.", "s")
    princess_damage: Stat = about(
        "2 + floor(n/2)",
        "Princess damage",
        "The damage of one of her shots, before the hit rule: a number or a formula in n.",
    )
    hearts: Count = about(
        3, "Hearts", "The player's lives. Each leak costs hearts, and the night is won if at least one heart is left."
    )
    hearts_carry: bool = about(False, "Hearts carry over", "Lost hearts are not restored for the next night.")
    grab_time: Seconds = about(1.0, "Grab time", "How long an enemy at the goal takes to leak.", "s")
    pit_speed: Chance = about(0.5, "Speed on a pit", "The share of its speed that a ground enemy keeps.", "%", gt=0)
    random_ways: bool = about(
        False, "Random ways", "An enemy with no route chooses at random between ways that are equally short."
    )
    active_portals: Stat = about("2 + n", "Active portals", "How many portals are open: a number or a formula in n.")
    cue_time: Seconds = about(0.5, "Portal cue", "How long a portal flashes before an enemy comes out.", "s")

    @property
    def hearts_to_fail(self) -> int:
        """A night is held while it costs fewer: it is won or, where hearts carry over, costs none."""
        return 1 if self.hearts_carry else self.hearts


class Build(Record):
    """One entry of a build list."""

    action: Action = about(
        ...,
        "Action",
        "The piece to buy. Sell and upgrade act on the piece that the list puts on this tile.",
    )
    tower: Id | None = about(
        None,
        "Tower",
        "For the action tower, the id of the tower to buy. For an upgrade, the id of the branch to take; "
        "if not set, the first branch.",
    )
    x: Coordinate = about(..., "x", "The tile's column, from 0.")
    y: Coordinate = about(..., "y", "The tile's row, from 0.")
    from_night: Count = about(
        1, "From night", "The list waits here until this night, even if the player has enough gold."
    )

    @model_validator(mode="after")
    def _tower_is_named(self) -> Self:
        if self.action == "tower" and self.tower is None:
            raise ValueError("the action tower needs the key tower, with the id of a kind")
        return self

    @property
    def tile(self) -> Tile:
        return self.x, self.y


class Player(Record):
    """A simulated player."""

    id: Id = about(..., "Id", "The unique name by which targets and the command line refer to the player.")
    notes: str = about("", "Notes", "Free text for the designer.")
    skill: Chance | None = about(
        None,
        "Skill",
        "The share of its gold that the player spends well, from 0 to 1. "
        "A player with no skill builds only what is on its build list.",
    )
    limits: dict[Id, Whole] = about(
        {},
        "Limits",
        "The most that the player buys of each piece: wall, pit, a tower's id, or towers for all kinds together. "
        "The build list ignores these limits.",
    )
    misplace_chance: Chance = about(
        0.0, "Misplaces", "How often the player puts a piece on a neighbouring tile by mistake.", "%"
    )
    shot_chance: Chance = about(1.0, "Takes the shot", "How often the princess shoots when she is able to.", "%")
    priority_tags: Tags = about((), "Shoots first", "The princess shoots enemies with these tags first, in this order.")
    builds: tuple[Build, ...] = about(
        (),
        "Build list",
        "Before each night, the player follows this list until a piece costs too much. "
        "It goes on from there before the next night.",
        max_length=BUILDS_PER_PLAYER,
    )


def three_planners() -> tuple[Player, ...]:
    """The first is the one that a command means when it names none."""
    return (
        Player(id="average", skill=0.5, misplace_chance=0.12, shot_chance=0.6),
        Player(id="casual", skill=0.2, misplace_chance=0.25, shot_chance=0.35),
        Player(id="expert", skill=0.9, misplace_chance=0.03, shot_chance=0.95),
    )
