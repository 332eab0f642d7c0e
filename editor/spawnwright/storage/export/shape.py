"""The shape of the export. The code that writes it is typed with this, and the export's schema is made from this."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, create_model
from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.model.archetype import Abilities, Archetype, Shape
from spawnwright.model.dungeon.floors import Member, OutOfDepth, Pack, RoomBonus, Tag
from spawnwright.model.dungeon.tables import Entrance, Kind, NamedTable
from spawnwright.model.dungeon.wanderers import Wanderers
from spawnwright.model.record import Amount, Chance, Colour, Count, Floor, Heads, Id, Record, Seconds, Whole, about
from spawnwright.model.siege.map import GUESSES, Coordinate, Map
from spawnwright.model.siege.rules import SiegeRules
from spawnwright.model.siege.towers import Tower

Json = dict[str, Any]
EVALUATED_BY_NIGHT = {"princess_damage", "active_portals", "hit"}
BY_FLOOR = ("chance", "min_deeper", "max_deeper")
"""The fields of a depth roll that may be formulas."""
IN_TABLE_FLOORS = {"entries", "out_of_depth", "best_of", "population", "depth"}
EXPORT_VERSION = 1
"""Apart from the project's version. It stays as it is while the released runtimes can read the export."""


def _says(description: str, unit: str = "") -> Any:
    return about(..., "", description, unit)


def _dumped(record: type[Record], without: set[str] | None = None, **resolved: Any) -> GetPydanticSchema:
    """Marks JSON as a record's dump, less some fields, and with the given ones resolved or added."""
    kept = {name: (field.annotation, field) for name, field in record.model_fields.items()}
    fields: Json = {name: field for name, field in (kept | resolved).items() if name not in (without or ())}

    def schema(_: Any, handler: Any) -> Any:
        config = ConfigDict(extra="allow")
        model: type[BaseModel] = create_model(record.__name__, __config__=config, __doc__=record.__doc__, **fields)
        return handler.generate_schema(model)

    return GetPydanticSchema(schema)


AbilitiesData = Annotated[
    Json,
    _dumped(
        Abilities,
        grab_time=Annotated[
            Seconds, _says("How long it takes to leak once it reaches the princess; 0 is at once.", "s")
        ],
    ),
]
ArchetypeData = Annotated[
    Json,
    _dumped(
        Archetype,
        without={"stats"},
        name=Annotated[str, _says("The name that people read.")],
        difficulty_level=Annotated[Whole, _says("How hard it is, usually 1 to 100.")],
        spawn_min_floor=Annotated[Floor, _says("Its first floor.")],
        spawn_max_floor=Annotated[Floor | None, _says("Its last floor; none means unlimited.")],
        colour=Annotated[Colour, _says("#rgb, #rrggbb or #rrggbbaa.")],
        abilities=(AbilitiesData, about(None, "", "What it can do in a siege; absent for an item.")),
    ),
]
MemberData = Annotated[
    Json,
    _dumped(Member, max_count=Annotated[Heads, _says("The most that come. Each count up to this is equally likely.")]),
]
PackData = Annotated[Json, _dumped(Pack, members=Annotated[list[MemberData], _says("Who comes, and how many.")])]
MapData = Annotated[
    Json,
    _dumped(
        Map,
        without=GUESSES,
        width=Annotated[Count, _says("The number of columns.", "tiles")],
        height=Annotated[Count, _says("The number of rows.", "tiles")],
    ),
]
TowerData = Annotated[
    Json,
    _dumped(
        Tower,
        without={"damage"},
        name=Annotated[str, _says("The name that people read.")],
        colour=Annotated[Colour, _says("#rgb, #rrggbb or #rrggbbaa.")],
    ),
]
DepthRollData = Annotated[
    Json,
    _dumped(
        OutOfDepth,
        chance=Annotated[
            Chance | None,
            _says("The chance that a pick is made from a deeper floor; none if the chance differs by floor.", "%"),
        ],
        min_deeper=Annotated[
            int | None,
            _says("The roll goes at least this many floors deeper; none if that differs by floor.", "floors"),
        ],
        max_deeper=Annotated[
            int | None, _says("The roll goes at most this many floors deeper; none if that differs by floor.", "floors")
        ],
    ),
]
EntranceData = Annotated[
    Json,
    _dumped(Entrance, max_floor=Annotated[Floor, _says("The last main floor on which the branch can be entered.")]),
]
NamedTableData = Annotated[
    Json,
    _dumped(
        NamedTable,
        without=IN_TABLE_FLOORS,
        name=Annotated[str, _says("The name that people read.")],
        floors=Annotated[Count, _says("How many floors a game can ask it for.")],
        entrance=Annotated[EntranceData | None, _says("The main floors on which this branch can be entered.")],
    ),
]
Stats = dict[str, dict[str, float]]
Caps = Annotated[
    dict[str, Whole],
    _says("By archetype id. This entry is left out once the run has met more than this many of that archetype."),
]
FloorCaps = Annotated[
    dict[str, Whole], _says("Like caps, but counting only the monsters on this floor of the table that was asked.")
]
BelowLevel = Annotated[Count, _says("It applies to players below this experience level.")]
# Shares are summed, and rounding can leave the sum just above 1.
Probability = Annotated[float, Field(gt=0)]


class ArchetypeOdds(TypedDict):
    """One archetype's place in a table."""

    id: Annotated[Id, _says("The id of the archetype.")]
    probability: Annotated[Probability, _says("Its exact share, with room bonuses and the out-of-depth roll.")]
    fallback: NotRequired[
        Annotated[
            Fallback,
            _says(
                "Present only if the archetype is here through the fallback of a deeper floor. It names that fallback."
            ),
        ]
    ]
    caps: NotRequired[Caps]
    floor_caps: NotRequired[FloorCaps]


class PackOdds(TypedDict):
    """One pack's place in a table."""

    id: Annotated[Id, _says("The id of the pack.")]
    probability: Annotated[Probability, _says("Its exact share among the packs.")]
    caps: NotRequired[Caps]
    floor_caps: NotRequired[FloorCaps]


class Picks(TypedDict):
    fallback: Annotated[Fallback, _says("The fallback that supplied the archetypes, if none was in range.")]
    archetypes: Annotated[list[ArchetypeOdds], _says("The archetypes, in roster order.")]


class LevelTable(Picks):
    """A table for a player of low level."""

    below_level: BelowLevel
    packs: Annotated[list[PackOdds], _says("The packs that fit, and whose members may all come at this player level.")]


class Table(Picks):
    """What one pick chooses from. Each list sums to 1, or is empty."""

    packs: Annotated[list[PackOdds], _says("The packs that fit; none for wanderers.")]
    levels: NotRequired[
        Annotated[list[LevelTable], _says("From the lowest player level up. The first that applies is used.")]
    ]


class Guarantee(TypedDict):
    """Encounters that a floor gets besides those that are rolled."""

    kind: Annotated[Kind, _says("What it yields. A table gives one pick for each encounter.")]
    id: Annotated[Id, _says("The id of the archetype, pack or table.")]
    count: Annotated[Count, _says("How many encounters.")]
    min_floor: Annotated[Floor, _says("The first floor that gets it.")]
    max_floor: Annotated[Floor | None, _says("The last floor that gets it; none means unlimited.")]
    once: NotRequired[Annotated[str, _says("If only one floor gets it, the key under which a run remembers which.")]]
    caps: NotRequired[Caps]
    floor_caps: NotRequired[FloorCaps]


class Population(TypedDict):
    """How a floor is filled."""

    rooms: Annotated[Whole, _says("How many rooms get encounters.")]
    min: Annotated[Whole, _says("The fewest encounters in a room.")]
    max: Annotated[Whole, _says("The most encounters in a room. Each count is equally likely.")]
    guaranteed: NotRequired[
        Annotated[
            list[Guarantee],
            _says("The guarantees for this floor. An endless table's last floor also has those for deeper floors."),
        ]
    ]


FloorPopulation = Annotated[Population, _says("If it is absent, the floor has one room with one encounter.")]


class ExportedFloor(TypedDict):
    """One floor's tables and numbers."""

    number: Annotated[Floor, _says("The floor, from 1.")]
    difficulty_range: Annotated[tuple[int, int], _says("The lowest and highest difficulty meant for it.")]
    stats: Annotated[Stats, _says("By id, the evaluated stats of each archetype that can appear here.")]
    table: Annotated[Table, _says("The table of any room that is not under rooms.")]
    rooms: Annotated[dict[str, Table], _says("By room tag, the table of each room that has rules of its own.")]
    wanderers: Annotated[
        Table,
        _says(
            "The table of wanderers, with their tag filters applied. "
            "If they come from a named table, it gives each archetype's share of the monsters."
        ),
    ]
    population: NotRequired[FloorPopulation]


class Slot(TypedDict):
    """What a wheel can stop on."""

    kind: Annotated[Kind, _says("What it yields. A table is a further wheel to spin.")]
    id: Annotated[str, _says("The id of the archetype, pack or table; empty for nothing.")]
    weight: Annotated[Probability, _says("Its exact share. In a bag, its copies plus any room bonus.")]
    copies: NotRequired[Annotated[Count, _says("How many the full bag holds. Every slot of a bag has it.")]]
    caps: NotRequired[Caps]
    floor_caps: NotRequired[FloorCaps]
    floor: NotRequired[Annotated[Count, _says("For a table, the floor whose wheel is spun next.")]]


class LevelWheel(TypedDict):
    """A wheel for a player of low level."""

    below_level: BelowLevel
    slots: Annotated[list[Slot], _says("In the order in which their weights are added.")]


class Wheel(TypedDict):
    """What one pick from a named table chooses from. The depth roll, best-of and nested tables are in its weights."""

    slots: Annotated[list[Slot], _says("In the order in which their weights are added.")]
    levels: NotRequired[
        Annotated[list[LevelWheel], _says("From the lowest player level up. The first that applies is used.")]
    ]


class TableFloor(TypedDict):
    """One floor of a named table. Past the table's own floors, it is there only for wanderers or another's slot."""

    table: Annotated[Id, _says("The id of the table.")]
    number: Annotated[Count, _says("The floor, from 1.")]
    wheel: Annotated[Wheel, _says("The wheel of any pick that has none of its own under rooms or wanderers.")]
    rooms: NotRequired[Annotated[dict[str, Wheel], _says("By room tag, the wheel of each room in which it differs.")]]
    wanderers: NotRequired[Annotated[Wheel, _says("The wheel of wanderers, if they use this table and it differs.")]]
    depth: NotRequired[Annotated[float, _says("The value of n in stat formulas, if the table has a depth.")]]
    stats: NotRequired[Annotated[Stats, _says("On the table's own floors, the stats of whoever can come, by id.")]]
    population: NotRequired[FloorPopulation]


class WeightRange(TypedDict):
    """A weight on some floors."""

    min_floor: Annotated[int, _says("Its first floor.")]
    max_floor: Annotated[int | None, _says("Its last floor; none means unlimited.")]
    weight: Annotated[Amount, _says("Its weight, before the shape.")]
    shape: Annotated[Shape, _says("How the weight changes from floor to floor.")]


class RuleEntry(TypedDict):
    """An entry of a named table, or an archetype of the main one."""

    outcome: Annotated[Whole, _says("The index of what it yields among the outcomes, from 0.")]
    out_of_depth: Annotated[str, _says("Whether the depth roll can pick it: allowed, never or not_early.")]
    ranges: Annotated[list[WeightRange], _says("Its weights. Where ranges overlap, they are added.")]
    tier: NotRequired[Annotated[list[WeightRange], _says("Its weights in the tier fallback.")]]
    unlocked: NotRequired[Annotated[list[WeightRange], _says("Its weights in the unlocked fallback.")]]


class FloorRoll(TypedDict):
    """The depth roll on one floor."""

    chance: Annotated[Chance, _says("The chance that a pick is made from a deeper floor.", "%")]
    min_deeper: Annotated[int, _says("The fewest floors deeper.", "floors")]
    max_deeper: Annotated[int, _says("The most floors deeper.", "floors")]


StatsByFloor = dict[str, dict[str, list[float | None]]]


class TableRule(TypedDict):
    """How one table picks."""

    id: Annotated[str, _says("The id of a named table; empty for the main one.")]
    bag: Annotated[bool, _says("Whether its weights are copies in a bag.")]
    rolls: Annotated[list[FloorRoll], _says("By floor, from 1. The last stands for all deeper floors.")]
    deepest: Annotated[int | None, _says("The deepest floor that the roll reaches; none means unlimited.")]
    draws: Annotated[list[float], _says("The shares of picks that draw once, twice and so on; empty without best-of.")]
    stat: Annotated[str, _says("The stat by which best-of keeps a draw.")]
    entries: Annotated[list[RuleEntry], _says("The entries that have a weight.")]
    stats: NotRequired[
        Annotated[StatsByFloor, _says("If the table has a depth, these replace the stats of all tables.")]
    ]


class Outcome(TypedDict):
    """What an entry can yield."""

    kind: Annotated[Kind, _says("What it is.")]
    id: Annotated[str, _says("The id of the archetype, pack or table; empty for nothing.")]
    heads: Annotated[dict[str, float], _says("By archetype id, the mean number that it brings.")]
    bonuses: Annotated[dict[str, float], _says("By room tag, the weight that the room adds.")]
    caps: Caps
    floor_caps: NotRequired[FloorCaps]


class TableRules(TypedDict):
    """What a runtime needs to work out a pick under a tag filter."""

    outcomes: Annotated[list[Outcome], _says("In the order of a wheel's slots.")]
    tables: Annotated[list[TableRule], _says("The main table, and then the named ones.")]
    stats: Annotated[
        StatsByFloor,
        _says("By id and stat, the value on each floor; none if its formula fails. The last stands for deeper floors."),
    ]


class Hits(TypedDict):
    """The hp that one hit takes from an enemy, after `against` and the hit rule."""

    towers: Annotated[
        dict[str, float | None],
        _says("The hp that one hit takes, by the id of a kind of tower; none if that tower ignores the enemy.", "hp"),
    ]
    princess: Annotated[
        float | None, _says("The hp that one hit of the princess takes; none if nobody shoots from the goal.", "hp")
    ]
    jumps: NotRequired[
        Annotated[
            dict[str, list[float]],
            _says("By the id of each kind whose chain can hit the enemy, what its first jump takes, and so on.", "hp"),
        ]
    ]


class QueueEntry(TypedDict):
    """One spawn. It also carries the unknown keys of its group, its repeats and its step."""

    type: Annotated[Id, _says("The id of the archetype.")]
    time: Annotated[float, Field(ge=0), _says("When it comes, from the night's start.", "s")]
    delay: Annotated[float, Field(ge=0), _says("The time since the previous entry, or since the start.", "s")]
    x: Annotated[Coordinate, _says("The column of its portal, from 0.")]
    y: Annotated[Coordinate, _says("The row of its portal, from 0.")]
    group: NotRequired[Annotated[str, _says("The name of its group or rule, if that has one.")]]
    route: NotRequired[Annotated[Whole, _says("Its index in the map's routes, from 0, if its portal has a route.")]]
    stats: NotRequired[
        Annotated[dict[str, float], _says("Its step's stats, hp factor included. They replace those of the night.")]
    ]
    hits: NotRequired[
        Annotated[Hits, _says("Present only if the spawn's own stats make its hits differ from the night's.")]
    ]


class ExportedNight(TypedDict):
    """One wave, played out."""

    number: Annotated[Count, _says("The night, from 1.")]
    name: Annotated[str, _says("The name that people read.")]
    bonus: Annotated[Amount, _says("Paid when the night ends, won or lost.", "gold")]
    stats: Annotated[Stats, _says("By id, the stats of the queue's archetypes and their children, hp factor included.")]
    princess_damage: Annotated[float, _says("The damage of a shot of the princess, before the hit rule.")]
    tower_damage: Annotated[dict[str, float], _says("By id, each kind's damage, before against and the hit rule.")]
    hits: Annotated[dict[str, Hits], _says("By id, what one hit takes from each archetype under stats.")]
    active_portals: Annotated[Whole, _says("How many of the map's portals are open, from the first.")]
    queue: Annotated[list[QueueEntry], _says("Every spawn, in time order.")]


class Export(TypedDict):
    """A Spawnwright export: what a game reads. It holds no formula and nothing to inherit."""

    format_version: Annotated[
        Literal[1], _says("The version of the export. It is numbered separately from the project's format.")
    ]
    kind: Annotated[str, _says("Always spawnwright-export, which tells an export from a project.")]
    name: Annotated[str, _says("The name of the game.")]
    level: Annotated[str, _says("The id of the level; main in a game without levels.")]
    mode: Annotated[
        str, _says("The id of the mode, whose factors are already applied; normal in a game without modes.")
    ]
    archetypes: Annotated[list[ArchetypeData], _says("The roster. Stats are under floors and nights.")]
    tags: Annotated[list[Annotated[Json, _dumped(Tag)]], _says("Colours and descriptions of tags.")]
    room_bonuses: Annotated[
        list[Annotated[Json, _dumped(RoomBonus)]], _says("Extra weight by room. The tables already include it.")
    ]
    out_of_depth: Annotated[DepthRollData, _says("The roll for a deeper floor. The tables include it.")]
    floors: Annotated[list[ExportedFloor], _says("The floors, in order.")]
    endless: Annotated[
        bool, _says("Whether floors below a table's last floor use the odds, stats and population of that last floor.")
    ]
    pack_share: Annotated[
        Chance, _says("The share of encounters that are packs, on floors where a pack can appear.", "%")
    ]
    packs: Annotated[list[PackData], _says("Groups that are met together.")]
    tables: Annotated[list[NamedTableData], _says("The named tables. What they yield is under table_floors.")]
    table_floors: Annotated[list[TableFloor], _says("The floors of the named tables.")]
    table_rules: Annotated[
        TableRules | None,
        _says("What a game needs to pick with tag filters; none if that would be past the export's limit."),
    ]
    wanderers: Annotated[Json, _dumped(Wanderers), _says("The settings of wandering monsters.")]
    map: NotRequired[Annotated[MapData, _says("The board; absent in a game without a siege.")]]
    towers: Annotated[list[TowerData], _says("The kinds of tower. Damage is under nights.")]
    siege: NotRequired[Annotated[Json, _dumped(SiegeRules, EVALUATED_BY_NIGHT), _says("Prices and rules of a siege.")]]
    nights: Annotated[list[ExportedNight], _says("The waves, written or by rule, in order.")]
