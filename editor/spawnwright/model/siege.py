"""The siege: its map, its rules and its simulated players."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from spawnwright.model import limits
from spawnwright.model.record import (
    NUMERIC,
    Amount,
    Chance,
    Count,
    Id,
    Record,
    Seconds,
    Stat,
    Tags,
    Tile,
    about,
    refuse_repeats,
)

OPEN, ROCK = ".", "#"
Coordinate = Annotated[int, Field(ge=0, lt=limits.MAP_SIDE), NUMERIC]
Action = Literal["wall", "turret", "pit", "sell"]


class Map(Record):
    """The board. Tiles are [x, y], counted from 0 at the top left."""

    terrain: tuple[str, ...] = about(
        (OPEN * 21,) * 13,
        "Terrain",
        "One string for each row: . is open ground and # is rock.",
        min_length=1,
        max_length=limits.MAP_SIDE,
    )
    portals: tuple[tuple[Coordinate, Coordinate], ...] = about(
        ((0, 6), (0, 2), (0, 10), (3, 0), (3, 12), (7, 0), (7, 12)),
        "Portals",
        "The tiles that enemies come from, in opening order.",
        max_length=100,
    )
    princess: tuple[Coordinate, Coordinate] = about((18, 6), "Princess", "The tile that enemies go to.")

    @field_validator("terrain")
    @classmethod
    def _rectangular(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if not 1 <= len(rows[0]) <= limits.MAP_SIDE:
            raise ValueError(f"rows must be 1 to {limits.MAP_SIDE} tiles wide, not {len(rows[0]):,}")
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValueError(f"row {y} has {len(row)} tiles, but row 0 has {len(rows[0])}")
            if stray := row.replace(OPEN, "").replace(ROCK, ""):
                raise ValueError(f"row {y} holds {stray[0]!r}; a tile is . or #")
        return rows

    @model_validator(mode="after")
    def _landmarks_on_open_ground(self) -> Self:
        refuse_repeats(self.portals, "portal")
        if self.princess in self.portals:
            raise ValueError(f"the princess and a portal cannot share the tile {self.princess}")
        portals = {f"portal {number}": tile for number, tile in enumerate(self.portals, 1)}
        for name, tile in ({"the princess": self.princess} | portals).items():
            if not self.holds(tile):
                raise ValueError(f"{name} at {tile} would be outside the {self.width}×{self.height} map")
            if self.is_rock(tile):
                raise ValueError(f"{name} at {tile} would be on rock")
        return self

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def is_rock(self, tile: Tile) -> bool:
        return self.terrain[tile[1]][tile[0]] == ROCK


class SiegeRules(Record):
    """Every price and rule of the siege."""

    starting_gold: Amount = about(50.0, "Starting gold", "What the player has before night 1.", "gold")
    wall_cost: Amount = about(5.0, "Wall cost", "The price of a wall.", "gold")
    wall_refund: Amount = about(2.0, "Wall refund", "What selling a wall pays.", "gold")
    pit_cost: Amount = about(10.0, "Pit cost", "The price of a pit.", "gold")
    pit_refund: Amount = about(3.0, "Pit refund", "What selling a pit pays.", "gold")
    turret_cost: Amount = about(15.0, "Turret cost", "The price of a turret when none stands.", "gold")
    turret_cost_step: Amount = about(5.0, "Cost per turret", "Added to the price for each turret standing.", "gold")
    turret_refund: Amount = about(5.0, "Turret refund", "What selling a turret pays.", "gold")
    turret_range: Amount = about(3.5, "Turret range", "How far a turret shoots.", "tiles")
    turret_cooldown: Seconds = about(0.5, "Turret cooldown", "The time between a turret's shots.", "s")
    turret_damage: Stat = about(
        "2 + floor(n/2)", "Damage", "Hp per shot of turrets and the princess: a number or a formula in n."
    )
    princess_range: Amount = about(6.0, "Princess range", "How far the princess shoots.", "tiles")
    princess_cooldown: Seconds = about(1.0, "Princess cooldown", "The time between her chances to shoot.", "s")
    hearts: Count = about(3, "Hearts", "A night is won with fewer leaks than this.")
    grab_time: Seconds = about(1.0, "Grab time", "How long an enemy at the princess takes to leak.", "s")
    pit_speed: Chance = about(0.5, "Speed on a pit", "The share of its speed that a ground enemy keeps.", "%", gt=0)
    active_portals: Stat = about("2 + n", "Active portals", "How many portals are open: a number or a formula in n.")
    cue_time: Seconds = about(0.5, "Portal cue", "How long a portal flashes before an enemy comes out.", "s")


class Build(Record):
    """One entry of a build list."""

    action: Action = about(..., "Action", "The piece to buy, or sell for the piece that was meant for the tile.")
    x: Coordinate = about(..., "x", "The tile's column, from 0.")
    y: Coordinate = about(..., "y", "The tile's row, from 0.")

    @property
    def tile(self) -> Tile:
        return self.x, self.y


class Player(Record):
    """A simulated player."""

    id: Id = about(..., "Id", "The unique name by which targets and the command line refer to the player.")
    notes: str = about("", "Notes", "Free text for the designer.")
    misplace_chance: Chance = about(0.0, "Misplaces", "How often a piece lands on a neighbouring tile.", "%")
    shot_chance: Chance = about(1.0, "Takes the shot", "How often the princess takes a shot that she has.", "%")
    priority_tags: Tags = about((), "Shoots first", "The tags that the princess shoots first, in order.")
    builds: tuple[Build, ...] = about(
        (),
        "Build list",
        "Carried out before each night until a piece is unaffordable, and resumed there.",
        max_length=limits.BUILDS_PER_PLAYER,
    )
