"""A small road defence that uses every kind of effect."""

from tests.support import project_of

TOWERS = [
    {"id": "arrow", "cost": 0, "range": 3, "cooldown": 0.5, "damage": 4, "icon": "bow-arrow", "colour": "#e69f00"},
    {
        "id": "mortar",
        "cost": 0,
        "range": 4,
        "cooldown": 2,
        "damage": 9,
        "splash": 1.2,
        "icon": "bomb",
        "against": {"air": 0},
    },
    {
        "id": "frost",
        "cost": 0,
        "range": 2.5,
        "cooldown": 1,
        "damage": 0,
        "slow": 0.5,
        "slow_time": 2,
        "icon": "snowflake",
    },
    {"id": "venom", "cost": 0, "range": 2.5, "cooldown": 1, "damage": 0, "poison": 1, "poison_time": 3},
]
ENEMIES = [
    {
        "id": "ogre",
        "icon": "emoticon-devil",
        "stats": {"hp": 400, "speed": 1, "armour": 3, "size": 0.55},
        "abilities": {"leak_cost": 5},
    },
    {
        "id": "slime",
        "icon": "bacteria",
        "stats": {"hp": 12, "speed": 1.5},
        "abilities": {"children": [{"archetype": "drip", "count": 3}]},
    },
    {"id": "drip", "icon": "liquid-spot", "stats": {"hp": 8, "speed": 1.5, "size": 0.24}},
    {"id": "bat", "icon": "bat", "tags": ["air"], "stats": {"hp": 100, "speed": 2}, "abilities": {"flies": True}},
]


def defence(*steps, towers=("arrow", "mortar", "frost", "venom"), nights=1):
    """The road runs east along row 3, and the towers stand in row 1, from column 3 and two apart."""
    builds = [{"action": "tower", "tower": kind, "x": 3 + 2 * at, "y": 1} for at, kind in enumerate(towers)]
    return project_of(
        *ENEMIES,
        towers=TOWERS,
        siege={"hit": "damage - armour", "hearts": 20, "hearts_carry": True, "princess_range": 0},
        map={"terrain": ["." * 14] * 3 + ["=" * 14] + ["." * 14] * 3, "portals": [[0, 3]], "princess": [13, 3]},
        players=[{"id": "ann", "builds": builds}],
        nights=[{"groups": [{"steps": list(steps)}]}] * nights,
    )
