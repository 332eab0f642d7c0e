"""The rules that shape a floor's table: tiers, room bonuses, the out-of-depth roll and packs."""

from typing import Annotated

from spawnwright.model import limits
from spawnwright.model.record import (
    Amount,
    Colour,
    Count,
    Floor,
    Heads,
    Id,
    Record,
    TagName,
    Tags,
    Whole,
    about,
    or_formula,
)

Deeper = Annotated[int | str, or_formula(int, -limits.DEEPER, limits.DEEPER)]


class Tag(Record):
    """A description of a tag. A tag needs no entry here to be used."""

    name: TagName = about(..., "Tag", "The tag, spelled as it is on the archetypes.")
    colour: Colour | None = about(None, "Colour", "Its colour in plots.")
    description: str = about("", "Description", "What the tag means.")


class Tier(Record):
    """What an archetype of one tier inherits."""

    tier: Whole | None = about(
        None,
        "Tier",
        "The tier's number. If not set, this row is for archetypes with no tier, or with a tier that is not listed.",
    )
    difficulty_level: Whole = about(50, "Difficulty", "The difficulty that the tier's archetypes get.")
    spawn_min_floor: Floor = about(1, "Min floor", "The first floor that the tier's archetypes get.")
    spawn_max_floor: Floor | None = about(
        None, "Max floor", "The last floor that the tier's archetypes get; none means unlimited."
    )
    fallback_from: Floor | None = about(
        None,
        "Fallback from",
        "A floor with nothing in range uses this tier's archetypes. "
        "That holds from this floor until another tier takes over.",
    )


DEFAULT_TIERS = (
    Tier(tier=1, difficulty_level=25, spawn_min_floor=1, spawn_max_floor=3, fallback_from=1),
    Tier(tier=2, difficulty_level=55, spawn_min_floor=3, spawn_max_floor=6, fallback_from=3),
    Tier(tier=3, difficulty_level=85, spawn_min_floor=5, spawn_max_floor=None, fallback_from=5),
    Tier(tier=None, difficulty_level=50, spawn_min_floor=1, spawn_max_floor=None),
)


class DifficultyScale(Record):
    """The difficulty that each floor is meant to have, and the presets offered for archetypes."""

    first_floor: Whole = about(10, "Centre on floor 1", "The middle of floor 1's difficulty range.")
    per_floor: Whole = about(9, "Rise per floor", "How far the middle rises with each floor.")
    spread: Whole = about(15, "Spread", "How far the range reaches on either side of its middle.")
    ceiling: Count = about(100, "Ceiling", "Neither the middle nor the range goes above this.")
    tier_presets: tuple[Whole, Whole, Whole] = about(
        (20, 50, 80), "Tier presets", "The preset difficulty for the middle of tiers 1, 2 and 3."
    )
    preset_step: Whole = about(10, "Preset step", "How far the early and late presets lie from the middle one.")


class RoomBonus(Record):
    """Extra weight in one kind of room for archetypes with any of the roles or tags. It adds once."""

    room: TagName = about(..., "Room", "The room tag in which the bonus applies.")
    roles: tuple[Id, ...] = about((), "Roles", "Roles that get the bonus.")
    tags: Tags = about((), "Tags", "Tags that get the bonus.")
    bonus: Amount = about(1.0, "Bonus", "Weight added to each candidate that matches.")


DEFAULT_ROOM_BONUSES = (
    RoomBonus(room="lair", roles=("Brute", "Elite Brute"), bonus=1.0),
    RoomBonus(room="lair", tags=("beast",), bonus=1.0),
    RoomBonus(room="event", roles=("Invoker", "Support"), bonus=0.7),
    RoomBonus(room="graveyard", tags=("undead",), bonus=1.5),
    RoomBonus(room="sanctum", tags=("holy",), bonus=1.5),
)


class OutOfDepth(Record):
    """A chance that a pick is made on a deeper floor."""

    chance: Annotated[float | str, or_formula(float, 0, 1)] = about(
        0.0,
        "Chance",
        "The chance that a pick is made from a deeper floor, or a formula in n from 0 to 1. "
        "Use 0 to turn the roll off.",
        "%",
    )
    from_floor: Floor = about(1, "From floor", "The first floor on which the roll is made.")
    min_deeper: Deeper = about(
        1, "At least", "The roll goes at least this many floors deeper: a number or a formula in n.", "floors"
    )
    max_deeper: Deeper = about(
        3,
        "Up to",
        "The roll goes at most this many floors deeper: a number or a formula in n. Each depth is equally likely.",
        "floors",
    )
    deepest: Floor | None = about(None, "Deepest", "The roll never passes this floor; none means unlimited.")


class Member(Record):
    """One archetype in a pack."""

    archetype: Id = about(..., "Archetype", "The id of the member.")
    count: Heads = about(1, "Count", "How many come. If there is a max count, this is the smallest number.")
    max_count: Heads | None = about(None, "Max count", "The most that come. Each count up to this is equally likely.")

    @property
    def most(self) -> int:
        return self.count if self.max_count is None else self.max_count

    @property
    def largest(self) -> int:
        """The most that really come, even while the range is inside out."""
        return max(self.count, self.most)

    @property
    def mean(self) -> float:
        return (self.count + self.largest) / 2


class Pack(Record):
    """Archetypes that are met together."""

    id: Id = about(..., "Id", "The unique name of the pack.")
    name: str = about("", "Name", "The name that people read.")
    weight: Amount = about(1.0, "Weight", "How common it is, relative to the other packs.")
    preferred_room: TagName | None = about(None, "Preferred room", "The room tag in which it has extra weight.")
    min_floor: Floor | None = about(
        None,
        "Min floor",
        "Its own first floor. If neither floor is set, it appears on the floors where all its members are in range.",
    )
    max_floor: Floor | None = about(None, "Max floor", "Its own last floor.")
    tier: Whole | None = about(
        None, "Tier", "The pack appears only on this tier's floors, and only where all its members are in range."
    )
    members: tuple[Member, ...] = about((), "Members", "Who comes, and how many.", max_length=100)

    @property
    def label(self) -> str:
        return self.name or self.id
