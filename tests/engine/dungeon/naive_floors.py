"""A floor's odds worked out one archetype at a time, straight from the rules and the file's data."""

from collections import Counter

TIERS = {1: (25, 1, 3), 2: (55, 3, 6), 3: (85, 5, None)}
BONUSES = [
    {"room": "lair", "roles": ["Brute", "Elite Brute"], "bonus": 1.0},
    {"room": "lair", "tags": ["beast"], "bonus": 1.0},
    {"room": "event", "roles": ["Invoker", "Support"], "bonus": 0.7},
    {"room": "graveyard", "tags": ["undead"], "bonus": 1.5},
    {"room": "sanctum", "tags": ["holy"], "bonus": 1.5},
]


def filled(archetype):
    difficulty, first, last = TIERS.get(archetype.get("tier"), (50, 1, None))
    inherited = {"difficulty_level": difficulty, "spawn_min_floor": first, "spawn_max_floor": last}
    return {"spawn_weight": 1, "spawn_shape": "flat", "tags": [], **inherited, **archetype}


def range_weight(f, min_floor=1, max_floor=None, weight=1, shape="flat"):
    a, b = min_floor, max_floor
    if f < a or (b is not None and f > b):
        return 0
    if b is None:
        return weight
    s, x = b - a, abs(a + b - 2 * f)
    factors = {
        "flat": 1,
        "rise": (f - a + 1) / (s + 1),
        "fall": (b - f + 1) / (s + 1),
        "peak": (s + 2 - x) / (s + 2),
        "hill": (2 * s - x) / (2 * s) if s else 1,
    }
    return weight * factors[shape]


def weight_on(each, floor):
    main = range_weight(floor, *(each[f"spawn_{key}"] for key in ("min_floor", "max_floor", "weight", "shape")))
    return main + sum(range_weight(floor, **further) for further in each.get("more_ranges", []))


def passes(each, room=None, required_tags=(), excluded_tags=(), player_level=None, difficulty_range=None):
    conditions, tags = each.get("spawn_conditions", {}), set(each["tags"])
    return (
        tags >= set(required_tags)
        and not tags & set(excluded_tags)
        and conditions.get("required_room_tag", room) == room
        and (player_level is None or player_level >= conditions.get("min_player_level", 0))
        and not each.get("wanderer_only")
    )


def own_table(data, floor, filters):
    allowed = [each for each in map(filled, data["archetypes"]) if passes(each, **filters)]
    low, high = filters.get("difficulty_range", (0, float("inf")))
    in_range = [each for each in allowed if weight_on(each, floor) > 0]
    found, fallback = (
        [(each, weight_on(each, floor)) for each in in_range if low <= each["difficulty_level"] <= high],
        None,
    )
    plain = [(each, each["spawn_weight"]) for each in allowed if each["spawn_weight"] > 0]
    if not in_range:
        tier = 1 if floor <= 2 else 2 if floor <= 4 else 3
        found, fallback = [(each, weight) for each, weight in plain if each.get("tier") == tier], "tier"
    if not found:
        found, fallback = [(each, weight) for each, weight in plain if each["spawn_min_floor"] <= floor], "unlocked"
    weights = {}
    for each, weight in found:
        weights[each["id"]] = weight + sum(
            rule.get("bonus", 1)
            for rule in data.get("room_bonuses", BONUSES)
            if rule["room"] == filters.get("room")
            and (each.get("role") in rule.get("roles", []) or set(each["tags"]) & set(rule.get("tags", [])))
        )
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}, fallback


def naive_odds(data, floor, filters):
    """The odds by id, empty if nothing can spawn, and the floor's fallback."""
    own, fallback = own_table(data, floor, filters)
    roll = data.get("out_of_depth")
    if not own or not roll or floor < roll["from_floor"]:
        return own, fallback
    odds = Counter({name: (1 - roll["chance"]) * p for name, p in own.items()})
    for deeper in range(1, roll["max_deeper"] + 1):
        for name, p in (own_table(data, floor + deeper, filters)[0] or own).items():
            odds[name] += roll["chance"] / roll["max_deeper"] * p
    return dict(+odds), fallback
