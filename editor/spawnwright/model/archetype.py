"""An archetype: one kind of enemy, and where it spawns."""

import zlib
from typing import Annotated, Any, Literal

from pydantic import GetPydanticSchema, PlainSerializer, ValidatorFunctionWrapHandler, WrapValidator

from spawnwright.model.record import (
    INHERITED,
    Amount,
    Colour,
    Count,
    Floor,
    Heads,
    Icon,
    Id,
    Inherited,
    Integer,
    Number,
    Record,
    Seconds,
    Stat,
    TagName,
    Tags,
    Whole,
    about,
)

Shape = Literal["flat", "rise", "fall", "peak", "hill"]
DepthMark = Literal["allowed", "never", "not_early"]

# Paul Tol's and Okabe and Ito's schemes, which stay apart under the common kinds of colour blindness.
PALETTE = (
    "#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377", "#e69f00", "#44aa99",
    "#882255", "#999933", "#cc79a7", "#0072b2", "#d55e00", "#99ddff", "#eedd88", "#6655cc",
)  # fmt: skip

# Plain, darker and lighter, so that neighbours in a large roster seldom match.
_SHADES = ((1.0, 0), (0.72, 0), (0.65, 89))


def colour_for(name: str) -> str:
    """A colour that depends on the name alone, so it stays put as the roster changes."""
    shade, index = divmod(zlib.crc32(name.encode()) % (len(PALETTE) * len(_SHADES)), len(PALETTE))
    scale, lift = _SHADES[shade]
    return "#" + bytes(round(channel * scale + lift) for channel in bytes.fromhex(PALETTE[index][1:])).hex()


def _keep_inherited(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    return value if value is INHERITED else handler(value)


LastFloor = Annotated[
    int | Inherited | None,
    GetPydanticSchema(lambda _, handler: handler.generate_schema(Floor | None)),
    WrapValidator(_keep_inherited),
    PlainSerializer(lambda floor: floor, return_type=Any),
]


class FloorRange(Record):
    """A run of floors over which an archetype spawns."""

    min_floor: Floor = about(1, "Min floor", "The first floor of the range.")
    max_floor: Floor | None = about(None, "Max floor", "The last floor of the range. If not set, the range has no end.")
    weight: Amount = about(1.0, "Weight", "How common it is here, relative to the others.")
    shape: Shape = about("flat", "Shape", "How the weight varies over the range.")


class Conditions(Record):
    """Hard filters on a pick. Further keys are exported and otherwise ignored."""

    required_room_tag: TagName | None = about(None, "Only in room", "It spawns only in rooms with this tag.")
    min_player_level: Whole | None = about(
        None,
        "Min player level",
        "It spawns only when the player's experience level is this or higher. "
        "It is ignored when no player level is given.",
    )


class Child(Record):
    """Enemies that appear where another is killed."""

    archetype: Id = about(..., "Archetype", "The id of the archetype that appears.")
    count: Heads = about(1, "Count", "How many appear.")


class Abilities(Record):
    """What an enemy can do in a siege. Any archetype can combine them."""

    flies: bool = about(False, "Flies", "Goes straight to the goal, over walls, rock and pits.")
    crosses_walls: Integer = about(
        0, "Crosses walls", "How many wall tiles in a row it can cross.", "tiles", ge=0, le=5
    )
    grab_time: Seconds | None = about(
        None,
        "Grab time",
        "How long it takes to leak once it reaches the princess; 0 is at once. If not set, the siege's rule applies.",
        "s",
    )
    heal_rate: Amount = about(0.0, "Heals", "Health restored to each other enemy nearby.", "hp/s")
    heal_radius: Amount = about(1.5, "Heal radius", "How far its healing reaches.", "tiles")
    regen: Amount = about(0.0, "Regenerates", "Health that it restores to itself.", "hp/s")
    hp_spread: Number = about(
        0.0, "Hp spread", "Each enemy's hp is raised or lowered at random by up to this share.", "%", ge=0, lt=1
    )
    speed_spread: Number = about(
        0.0, "Speed spread", "Each enemy's speed is raised or lowered at random by up to this share.", "%", ge=0, lt=1
    )
    leak_cost: Whole = about(1, "Leak cost", "How many hearts the player loses when it leaks.", "hearts")
    children: tuple[Child, ...] = about(
        (), "Children", "Enemies that appear where this one dies, and go on from there.", max_length=20
    )


class Archetype(Record):
    """One kind of enemy or item. Floors, wanderers and nights all draw on the same roster."""

    id: Id = about(..., "Id", "The unique name by which nights, packs and the game refer to it.")
    name: str = about("", "Name", "The name that people read. If it is empty, the id is shown.")
    role: str = about("", "Role", "Its part in a fight, such as Brute. Room bonuses can match it.")
    tier: Whole | None = about(None, "Tier", "The tier gives it a difficulty and floors, unless you set its own.")
    difficulty_level: Whole | None = about(
        None, "Difficulty", "How hard it is, usually 1 to 100. If not set, it comes from the tier."
    )
    spawn_min_floor: Floor | None = about(None, "Min floor", "Its first floor. If not set, it comes from the tier.")
    spawn_max_floor: LastFloor = about(
        INHERITED, "Max floor", "Its last floor; none means unlimited. If not set, it comes from the tier."
    )
    spawn_weight: Amount = about(1.0, "Weight", "How common it is, relative to the others; 0 keeps it off floors.")
    spawn_shape: Shape = about("flat", "Shape", "How the weight varies from min floor to max floor.")
    more_ranges: tuple[FloorRange, ...] = about(
        (), "Further ranges", "Further floor ranges. Where ranges overlap, their weights are added.", max_length=100
    )
    tags: Tags = about((), "Tags", "Labels that filters, room bonuses and players match.")
    spawn_conditions: Conditions = about(
        Conditions(), "Conditions", "Conditions that must be met for it to spawn. No fallback ignores them."
    )
    wanderer_only: bool = about(
        False, "Wanderer only", "It comes only as a wanderer, and is never picked to fill a floor."
    )
    out_of_depth: DepthMark = about(
        "allowed",
        "Out of depth",
        "Whether the depth roll can pick it: allowed, never, or not_early (only on floors within its range).",
    )
    max_per_run: Count | None = about(
        None,
        "Max per run",
        "The most that can appear in one run, from all tables together. Use 1 for a unique monster. "
        "If not set, there is no limit.",
    )
    max_per_floor: Count | None = about(
        None, "Max per floor", "The most that can appear on one floor of one table. If not set, there is no limit."
    )
    item: bool = about(
        False, "Item", "Loot, not a monster. It has no default stats, and comes from named tables and guarantees."
    )
    drops: Id | None = about(None, "Drops", "The id of its loot table. Each monster drops one pick from that table.")
    colour: Colour | None = about(
        None, "Colour", "Its colour, as #rgb, #rrggbb or #rrggbbaa. If not set, a colour is chosen for it."
    )
    icon: Icon = about("", "Picture", "The name of an icon, or an image file relative to the project.")
    stats: dict[Id, Stat] = about(
        {},
        "Stats",
        "Numbers, or formulas in n (the night or floor) and its other stats. "
        "A stat that is not set comes from the default stats.",
    )
    abilities: Abilities = about(Abilities(), "Abilities", "What it can do in a siege.")
    notes: str = about("", "Notes", "Free text for the designer.")

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def is_capped(self) -> bool:
        return bool(self.max_per_run or self.max_per_floor)

    @property
    def shown_colour(self) -> str:
        return self.colour or colour_for(self.id)
