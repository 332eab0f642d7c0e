"""Named tables, and the rules that any table can take: best-of, population and guarantees."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from spawnwright.model import limits
from spawnwright.model.archetype import DepthMark, Shape
from spawnwright.model.dungeon.floors import OutOfDepth
from spawnwright.model.record import NUMERIC, Amount, Floor, Formula, Heads, Id, Integer, Record, Tally, about

AnyFloor = Annotated[int, Field(ge=-limits.DEEPEST_FLOOR, le=limits.DEEPEST_FLOOR), NUMERIC]
"""May be 0 or below, so that a shape can be under way on floor 1."""

Kind = Literal["archetype", "pack", "table", "nothing"]
NAMING_KINDS: tuple[Kind, ...] = ("archetype", "pack", "table")
"""Each is also the field of an entry that holds the id."""


class Yield(NamedTuple):
    """What an entry yields."""

    kind: Kind
    id: str = ""


NOTHING = Yield("nothing")


class Naming(Record):
    """A record that names an archetype, a pack or a table."""

    archetype: Id | None = about(None, "Archetype", "The id of the archetype that this entry gives.")
    pack: Id | None = about(None, "Pack", "The id of the pack that this entry gives.")
    table: Id | None = about(None, "Table", "The id of another table to pick from, on the floor that was drawn.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        named = [kind for kind in NAMING_KINDS if getattr(self, kind)]
        if len(named) > 1:
            raise ValueError(f"an entry names one archetype, pack or table, but this has {' and '.join(named)}")
        return self

    @property
    def yields(self) -> Yield:
        if self.archetype:
            return Yield("archetype", self.archetype)
        if self.pack:
            return Yield("pack", self.pack)
        return Yield("table", self.table) if self.table else NOTHING


class Entry(Naming):
    """One line of a table. It yields an archetype, a pack or a pick from another table; naming none, nothing."""

    min_floor: AnyFloor = about(1, "Min floor", "The first floor of its range, which may be 0 or below.")
    max_floor: AnyFloor | None = about(None, "Max floor", "The last floor of its range; none means unlimited.")
    weight: Amount = about(
        1.0, "Weight", "How common it is, relative to the others. In a bag, this is its number of copies."
    )
    shape: Shape = about("flat", "Shape", "How the weight varies over the range.")
    out_of_depth: DepthMark = about(
        "allowed",
        "Out of depth",
        "Whether the depth roll can pick it: allowed, never, or not_early (only on floors within its range).",
    )


class Guarantee(Naming):
    """Encounters that a floor gets besides those that are rolled, such as a boss or a meal."""

    min_floor: Floor = about(1, "Min floor", "The first floor that gets it.")
    max_floor: Floor | None = about(None, "Max floor", "The last floor that gets it; none means unlimited.")
    count: Heads = about(1, "Count", "How many of these encounters a floor gets. Each goes into a random room.")
    once: bool = about(
        False, "Once", "Only one floor of the range gets it. That floor is chosen at random in each run."
    )

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.yields == NOTHING:
            raise ValueError("a guarantee needs an archetype, a pack or a table")
        return self


class BestOf(Record):
    """Some picks draw several times, and keep the highest."""

    stat: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)] = about(
        "", "Stat", "The draw with the highest value of this stat is kept. A draw without the stat counts as 0."
    )
    draws: tuple[Amount, ...] = about(
        (), "Draws", "The shares of picks that draw once, twice, and so on.", max_length=limits.DRAWS
    )

    @field_validator("draws")
    @classmethod
    def _some_pick_draws(cls, draws: tuple[float, ...]) -> tuple[float, ...]:
        if draws and not any(draws):
            raise ValueError("needs a share above 0")
        return draws

    @property
    def used(self) -> bool:
        return any(self.draws[1:])


class Population(Record):
    """How a floor is filled."""

    rooms: Tally = about(1, "Rooms", "How many rooms get encounters: a number or a formula in n.")
    min: Tally = about(1, "Fewest", "The fewest encounters in a room: a number or a formula in n.")
    max: Tally | None = about(
        None,
        "Most",
        "The most encounters in a room. Each count is equally likely. If not set, every room has the fewest.",
    )
    guaranteed: tuple[Guarantee, ...] = about(
        (), "Guaranteed", "What floors get besides the encounters that are rolled.", max_length=limits.GUARANTEES
    )


class Entrance(Record):
    """Where a branch leaves the main table. The game puts the way in on one of these floors."""

    min_floor: Floor = about(1, "Min floor", "The first main floor on which the branch can be entered.")
    max_floor: Floor | None = about(
        None,
        "Max floor",
        "The last main floor on which the branch can be entered. If not set, it is the main table's last floor.",
    )


class NamedTable(Record):
    """A table beside the roster's own: a branch, a biome or a vault."""

    id: Id = about(..., "Id", "The unique name by which entries, draws, wanderers and the game refer to it.")
    name: str = about("", "Name", "The name that people read. If it is empty, the id is shown.")
    notes: str = about("", "Notes", "Free text for the designer.")
    floors: Annotated[Integer, Field(ge=1, le=limits.FLOORS)] | None = about(
        None, "Floors", "How many floors are plotted, checked and exported. If not set, the project's number is used."
    )
    draw: Literal["weighted", "bag"] = about(
        "weighted",
        "Draw",
        "In a bag, a weight is a number of copies. "
        "Each pick takes one copy out, and the bag is refilled when it is empty.",
    )
    entries: tuple[Entry, ...] = about(
        (), "Entries", "What the table can give, and on which floors.", max_length=limits.ENTRIES
    )
    out_of_depth: OutOfDepth = about(
        OutOfDepth(), "Out of depth", "The chance of picking from a deeper floor, and how much deeper."
    )
    best_of: BestOf = about(
        BestOf(), "Best of", "Draw several times, and keep the draw with the highest value of a stat."
    )
    population: Population = about(Population(), "Population", "How a floor is filled from this table.")
    entrance: Entrance | None = about(None, "Entrance", "The main floors on which this branch can be entered.")
    depth: Formula | None = about(
        None,
        "Depth",
        "The value of n in stat formulas on this table's floors. "
        "Write a formula in n, the table's own floor, such as n + 5. If not set, it is n.",
    )

    @property
    def label(self) -> str:
        return self.name or self.id
