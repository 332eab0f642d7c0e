"""Small seeded projects that use every rule of tables."""

SHAPES = ("flat", "rise", "fall", "peak", "hill")
MARKS = ("allowed", "allowed", "never", "not_early")
FILTERS = ({}, {"room": "den"}, {"excluded_tags": ["cold"]}, {"room": "den", "player_level": 2})


def _sometimes(dice, chance, **keys):
    return {key: value for key, value in keys.items() if dice.random() < chance}


def _archetype(dice, number):
    first = dice.randint(1, 5)
    return {
        "id": f"a{number}",
        "spawn_min_floor": first,
        "spawn_max_floor": first + dice.randint(0, 5),
        "spawn_weight": dice.choice([0, 1, 2.5, 7]),
        "spawn_shape": dice.choice(SHAPES),
        "out_of_depth": dice.choice(MARKS),
        "tags": dice.sample(["beast", "cold"], dice.randint(0, 2)),
        "stats": _sometimes(dice, 0.85, xp=dice.choice([1, 2, 2, 6, -1, "n", "8 - n"])),
        "spawn_conditions": _sometimes(dice, 0.12, required_room_tag="den", min_player_level=4),
        **_sometimes(dice, 0.15, max_per_run=dice.choice([1, 3])),
    }


def _pack(dice, number):
    members = [
        {"archetype": f"a{dice.randrange(8)}", "count": dice.randint(0, 2), **_sometimes(dice, 0.5, max_count=3)}
        for _ in range(dice.randint(1, 2))
    ]
    room = dice.choice(["den", "hall"])
    return {"id": f"p{number}", "weight": dice.choice([0, 1, 3]), "preferred_room": room, "members": members}


def _rules(dice):
    roll = {
        "chance": dice.choice([0.3, 1, "n / 5", "0.6 - n / 8"]),
        "from_floor": dice.randint(1, 3),
        "min_deeper": dice.choice([1, 1, 2, 0, "2 - n"]),
        "max_deeper": dice.choice([1, 4, "min(3, n // 2)", "n / 2"]),
        **_sometimes(dice, 0.5, deepest=dice.randint(3, 7)),
    }
    best_of = {"stat": "xp", "draws": dice.choice([[0.7, 0.3], [0, 0, 1], [2, 1, 1]])}
    return _sometimes(dice, 0.65, out_of_depth=roll, best_of=best_of)


def _entry(dice, inner_tables, in_bag):
    named = [{"archetype": f"a{dice.randrange(8)}"} for _ in range(4)] + [{"pack": f"p{dice.randrange(3)}"}, {}]
    named += [{"table": name} for name in inner_tables]
    first = dice.randint(-2, 5)
    return {
        **dice.choice(named),
        "min_floor": first,
        **_sometimes(dice, 0.75, max_floor=first + dice.randint(0, 7)),
        "weight": dice.choice([0, 1, 2, 5]),
        "shape": "flat" if in_bag else dice.choice(SHAPES),
        "out_of_depth": dice.choice(MARKS),
    }


def _table(dice, number):
    in_bag = dice.random() < 0.3
    inner_tables = [f"t{earlier}" for earlier in range(number)]
    entries = [_entry(dice, inner_tables, in_bag) for _ in range(dice.randint(2, 10))]
    return {"id": f"t{number}", "entries": entries, **({"draw": "bag"} if in_bag else _rules(dice))}


def random_tables(dice):
    return {
        "format_version": 2,
        "floors": 6,
        "archetypes": [_archetype(dice, number) for number in range(8)],
        "packs": [_pack(dice, number) for number in range(3)],
        "pack_share": 0.3,
        "room_bonuses": [{"room": "den", "tags": ["beast"], "bonus": 1.5}],
        "tables": [_table(dice, number) for number in range(4)],
        **_rules(dice),
    }


def _guarantee(dice, tables):
    named = [{"archetype": f"a{dice.randrange(8)}"}, {"archetype": "i0"}, {"pack": f"p{dice.randrange(3)}"}]
    first = dice.randint(1, 5)
    return {
        **dice.choice([*named, {"table": dice.choice(tables)}]),
        "min_floor": first,
        **_sometimes(dice, 0.7, max_floor=first + dice.randint(0, 3)),
        **_sometimes(dice, 0.4, count=2, once=True),
    }


def _population(dice, tables):
    return {
        "rooms": dice.choice([2, 3, "n % 3"]),
        "min": dice.choice([0, 1]),
        "max": "1 + n // 3",
        "guaranteed": [_guarantee(dice, tables) for _ in range(dice.randint(1, 3))],
    }


def random_dungeon(dice, *, remembers=True):
    """Those tables, with every rule of a whole dungeon. Unless it `remembers`, it has no bags and no caps."""
    data = random_tables(dice) | {"format_version": 3, "endless": dice.random() < 0.5}
    data["default_stats"] = {
        "hp": "base + growth * (n - 1)",
        "base": 4,
        "growth": 1,
        "attack": 2,
        "threat": "hp * attack",
    }
    for archetype in data["archetypes"]:
        archetype["stats"] |= _sometimes(dice, 0.5, base=dice.randint(1, 9), attack=dice.choice([1, "1 + n // 2"]))
        archetype |= _sometimes(dice, 0.3, drops=dice.choice(["loot", "loot", "t0"]), max_per_floor=dice.choice([2, 6]))
    items = [{"id": f"i{n}", "item": True, "tags": ["cold"][:n], "stats": {"xp": f"{n} * n"}} for n in range(3)]
    items[dice.randrange(1, 3)] |= dice.choice([{"max_per_run": 2}, {"max_per_floor": 1}])
    data["archetypes"] += items
    for pack in data["packs"]:
        pack |= _sometimes(dice, 0.4, tier=dice.randint(1, 3))
    for table in data["tables"]:
        table["entries"].append({"archetype": f"i{dice.randrange(3)}", "out_of_depth": "allowed"})
        table |= _sometimes(dice, 0.5, floors=dice.randint(3, 7), depth=dice.choice(["n + 3", "9 - n / 2"]))
        table |= _sometimes(dice, 0.5, entrance={"min_floor": 2, "max_floor": 3})
    loot = [
        {"archetype": "i0", "weight": 3},
        {"archetype": "i1", "max_floor": 2},
        {"archetype": "i2", "min_floor": 2},
        {},
    ]
    loot = [{"weight": 1, "out_of_depth": "allowed"} | entry for entry in loot]
    data["tables"].append({"id": "loot", "floors": 2, "entries": loot, **_sometimes(dice, 0.5, draw="bag")})
    for table in [data, *data["tables"][1:4]]:
        table["population"] = _population(dice, ["t0", "t1", "loot"])
    for record in [] if remembers else data["archetypes"] + data["tables"]:
        for key in ("max_per_run", "max_per_floor", "draw"):
            record.pop(key, None)
    return data
