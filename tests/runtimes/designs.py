"""The projects behind the vectors."""

import random

from tests.engine.dungeon.random_tables import random_dungeon, random_tables

_MESSAGES = {
    "message": "far",
    "distance_messages": [{"within": 4, "text": "près"}, {"within": 2, "text": "here"}, {"within": 2, "text": "no"}],
}
_CURVE = {"base_chance": 0.05, "slope": 0.02, "cap": 0.3, "depth_step": 0.01, "group_chance": 0.4, **_MESSAGES}
_POPULATION = {"rooms": "1 + n // 2", "min": 0, "max": 3}


def plain():
    """No depth roll, best-of, nesting or fallback."""
    archetypes = [
        {"id": "rat", "tags": ["beast"], "spawn_weight": 5, "stats": {"hp": "2 + n / 3"}},
        {"id": "wolf", "tags": ["beast", "cold"], "spawn_weight": 3, "stats": {"hp": 7}},
        {"id": "wisp", "tags": ["cold"], "spawn_weight": 2, "stats": {"hp": 1}},
        {"id": "lich", "tags": ["cold"], "spawn_conditions": {"min_player_level": 8}, "stats": {"hp": "40 * n"}},
        {"id": "constructor", "tags": ["beast"], "max_per_run": 2, "stats": {"hp": 9}},
    ]
    entries = [{"archetype": each["id"], "weight": 2} for each in archetypes] + [{"pack": "nest"}, {}]
    groups = [
        {"name": "First wave", "delay": 0.1, "steps": [{"spawn": "rat", "count": 11}, {"pause": 1}, {"spawn": "wolf"}]},
        {"start": 0.3, "delay": 0, "steps": [{"spawn": "wisp", "count": 2}]},
        {"name": "Boss", "start": 0, "delay": 0.7, "steps": [{"spawn": "lich", "count": 3, "stats": {"hp": 99.5}}]},
    ]
    return {
        "format_version": 3,
        "floors": 3,
        "archetypes": [{"spawn_min_floor": 1, "spawn_max_floor": 3, **each} for each in archetypes],
        "out_of_depth": {"chance": 0},
        "room_bonuses": [{"room": "den", "tags": ["beast"], "bonus": 1.5}],
        "pack_share": 0.3,
        "packs": [{"id": "nest", "members": [{"archetype": "rat", "count": 2, "max_count": 5}]}],
        "population": _POPULATION,
        "tables": [{"id": "list", "entries": entries}, {"id": "deck", "draw": "bag", "entries": entries}],
        "wanderers": {**_CURVE, "limit": 4},
        "nights": [{"groups": groups}, {"hp_factor": 1.5, "groups": groups}, {}],
    }


def gaps():
    """Fallbacks, an empty floor, and wanderers without a limit."""
    return {
        "format_version": 3,
        "floors": 6,
        "archetypes": [
            {"id": "rat", "tier": 1, "spawn_min_floor": 2, "spawn_max_floor": 2},
            {"id": "bat", "tier": 1, "spawn_min_floor": 2, "spawn_max_floor": 2, "spawn_weight": 0.3},
            {"id": "ghoul", "tier": 2, "spawn_min_floor": 4, "spawn_max_floor": 4, "max_per_run": 5},
        ],
        "out_of_depth": {"chance": 0.3, "from_floor": 2, "max_deeper": 2},
        "wanderers": {**_CURVE, "limit": None, "group_max": 9},
    }


def tangled(seed):
    """Every rule of tables at once."""
    data = random_tables(random.Random(seed)) | {"floors": 4, "population": _POPULATION}
    for table in data["tables"]:
        table["population"] = _POPULATION
    timer = {"timer": {"min": 2, "max": 6}} if seed % 2 else {}
    return data | {"wanderers": {**_CURVE, **timer, "table": f"t{seed % 4}", "limit": 5}}


def tiered():
    """Tag filters that empty floors, so that both fallbacks are used, on the real floor and on deeper ones."""
    floors = {"rat": (1, 6), "wolf": (1, 1), "wisp": (2, 2), "yeti": (4, 4), "wraith": (6, 6)}
    tiers = {"rat": 1, "wolf": 1, "wisp": 2, "yeti": 2, "wraith": 3}
    tags = {"rat": [], "wolf": ["beast"], "wisp": ["cold"], "yeti": ["beast", "cold"], "wraith": ["cold"]}
    archetypes = [
        {"id": name, "tier": tiers[name], "tags": tags[name], "spawn_min_floor": first, "spawn_max_floor": last}
        for name, (first, last) in floors.items()
    ]
    return {
        "format_version": 3,
        "floors": 6,
        "default_stats": {"hp": "2 + n / 4"},
        "archetypes": archetypes,
        "out_of_depth": {"chance": 0.4, "max_deeper": 3},
        "tables": [{"id": "deck", "draw": "bag", "entries": [{"archetype": name} for name in floors]}],
    }


def dungeon(seed, endless):
    """Guarantees, caps by floor, items, drops and depths."""
    data = random_dungeon(random.Random(seed)) | {"floors": 4, "endless": endless}
    return data | {"wanderers": {**_CURVE, "table": "t2" if seed % 2 else None, "limit": 5}}


def dungeons():
    return {f"dungeon-{seed}": dungeon(seed, endless=seed != 3) for seed in (1, 2, 3)}


def designs():
    return {"plain": plain(), "gaps": gaps(), "tiered": tiered()} | {
        f"tangled-{seed}": tangled(seed) for seed in (1, 2, 3, 7)
    }
