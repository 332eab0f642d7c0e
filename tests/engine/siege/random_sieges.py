"""Small seeded campaigns that between them use every rule of the siege."""

from tests.engine.siege.plain_ground import FlowField
from tests.engine.siege.plain_shots import AIMS
from tests.support import TURRET, project_of

TAGS = ["big", "fast", "odd"]
ENEMIES = ["a", "b", "c", "d"]
TOWERS = ["p", "q", "r", "s"]
HIT_RULES = ["damage", "damage - armour", "max(damage - armour, 0.1 * damage)", "damage * 4 / (3 + armour + n)"]


def random_route(rng, width, height):
    if rng.random() < 0.5:  # on centres and borders, where ties are
        return [(rng.randint(-2, 2 * width) / 2, rng.randint(-2, 2 * height) / 2) for _ in range(rng.randint(2, 4))]
    return [(rng.uniform(-2, width + 1), rng.uniform(-2, height + 1)) for _ in range(rng.randint(2, 4))]


def random_map(rng):
    width = rng.randint(3, 10)
    height = rng.randint(2, 7)
    tiles = [(x, y) for y in range(height) for x in range(width)]
    while True:
        princess, *portals = rng.sample(tiles, rng.randint(2, 4))
        ground = {tile: rng.choice("..........#+=") for tile in tiles}
        ground |= {tile: rng.choice(".=") for tile in (princess, *portals)}
        data = {
            "terrain": ["".join(ground[x, y] for x in range(width)) for y in range(height)],
            "portals": portals,
            "routes": [random_route(rng, width, height) if rng.random() < 0.4 else None for _ in portals],
            "princess": princess,
        }
        if not FlowField(project_of(map=data).map, {}, 0).cut_off_portals():
            return data


def later_than(name, names):
    """Those that a child or an upgrade can be without making a cycle."""
    return names[names.index(name) + 1 :]


def random_enemy(rng, name):
    young = [child for child in later_than(name, ENEMIES) if rng.random() < 0.3]
    return {
        "id": name,
        "tags": rng.sample(TAGS, rng.randint(0, 2)),
        "stats": {
            "hp": rng.choice([1, 3, 7.5, "10 + 5*n"]),
            "speed": rng.choice([1.5, 3, 3, "2 + 0.3*n", rng.uniform(2, 9), 45, 400]),
            "gold": rng.choice([0, 1, 2.5, 9]),
            "size": rng.choice([0.1, 0.3, 0.5]),
            **rng.choice([{}, {"armour": 1}, {"armour": "n + 1"}]),
        },
        "abilities": {
            "flies": rng.random() < 0.25,
            "crosses_walls": rng.choice([0, 0, 1, 1, 2]),
            "grab_time": rng.choice([None, None, 0, 0.25, 2]),
            "heal_rate": rng.choice([0, 0, 1, 4]),
            "heal_radius": rng.choice([1, 1.5, 3]),
            "regen": rng.choice([0, 0, 1.5, 6]),
            "hp_spread": rng.choice([0, 0, 0.4]),
            "speed_spread": rng.choice([0, 0, 0.3]),
            "leak_cost": rng.choice([1, 1, 0, 4]),
            "children": [{"archetype": child, "count": rng.randint(1, 2)} for child in young],
        },
    }


def random_shots(rng):
    return {
        "cooldown": rng.choice([0, 1 / 60, 0.04, 0.1, 0.25, 0.25, 0.33, 0.5, 0.5, 1, 1]),
        "aim": rng.choice([*AIMS, "random", "all"]),
        "keeps_target": rng.random() < 0.3,
        "shot": rng.choice(["instant", "homing", "straight", "lobbed"]),
        "shot_speed": rng.choice([2, 6, rng.uniform(3, 20), 90]),
        "shot_radius": rng.choice([0, 0, 0.2, 0.8]),
        "pierce": rng.choice([0, 1, 3]),
        "chain": rng.choice([0, 0, 1, 4]),
        "chain_range": rng.choice([1, 2, 4]),
        "chain_factor": rng.choice([1, 0.5, 0.7, 1.5, 0]),
        "damage_spread": rng.choice([0, 0, 0.25, 1]),
    } | ({"cooldown": 0.0004, "shot": "instant", "range": 1.5} if rng.random() < 0.05 else {})


def random_tower(rng, name, with_shots):
    later = later_than(name, TOWERS)
    return {
        "id": name,
        "cost": rng.choice([5, 15, 40]),
        "cost_step": rng.choice([0, 5]),
        "refund": rng.choice([0, 4, 7]),
        "range": rng.choice([1, 2, 3.5, 6]),
        "cooldown": rng.choice([0.1, 0.25, 0.5, 1]),
        "damage": rng.choice([0, 1, 2.5, "1 + n"]),
        "aim": rng.choice(list(AIMS)),
        "splash": rng.choice([0, 0, 1, 1.7]),
        "slow": rng.choice([1, 0.4, 0.5, 0.75]),
        "slow_time": rng.choice([0, 0.11, 1]),
        "poison": rng.choice([0, 2, 9]),
        "poison_time": rng.choice([0, 0.25, 2]),
        "against": {tag: rng.choice([0, 0.5, 3]) for tag in rng.sample(TAGS, rng.randint(0, 2))},
        "upgrades_to": rng.sample(later, rng.randint(0, len(later))),
        "upgrade_only": rng.random() < 0.25,
    } | (random_shots(rng) if with_shots else {})


def random_group(rng):
    steps = [
        {
            "spawn": rng.choice(ENEMIES),
            "count": rng.choice([1, 2, 3, "n", "n / 2", "2 - n"]),
            "stats": rng.choice([{}, {}, {"hp": "4 * n"}, {"speed": 5, "armour": 2, "gold": 3}]),
        }
        for _ in range(rng.randint(0, 3))
    ]
    steps.insert(rng.randint(0, len(steps)), rng.choice([{"pause": 1.3}, {"draw": 2}]))
    return {
        "delay": rng.choice([0, 0.1, 0.25, 0.7]),
        "start": rng.choice([None, 0, 0.55]),
        "portal": rng.choice([None, None, 1, "all"]),
        "steps": steps,
    }


def random_builds(rng, terrain, kinds):
    builds = []
    for _ in range(rng.randint(0, 25)):
        action = rng.choice(["wall", "wall", "pit", "pit", "tower", "tower", "tower", "upgrade", "upgrade", "sell"])
        place = {"x": rng.randint(0, len(terrain[0])), "y": rng.randrange(len(terrain))}  # at times just off the map
        if builds and action == "sell":
            place = rng.choice(builds[-3:] if rng.random() < 0.5 else builds)
        if builds and action == "upgrade":
            place = rng.choice([entry for entry in builds if entry["action"] == "tower"] or builds)
        builds.append({"action": action, "x": place["x"], "y": place["y"]})
        if len(builds) % 7 == 0:
            builds[-1]["from_night"] = 1 + len(builds) // 7
        if action == "upgrade" and len(kinds) > 1 and rng.random() < 0.5:
            builds[-1]["tower"] = rng.choice(kinds[1:])
        if action == "tower":
            builds[-1]["tower"] = rng.choice(kinds)
    return builds


def random_siege(rng):
    siege_map = random_map(rng)
    with_shots = rng.random() < 0.8  # the loop takes short cuts in a siege without them
    towers = [random_tower(rng, name, with_shots) for name in TOWERS] if rng.random() < 0.9 else [TURRET]
    player = {
        "id": "random",
        "misplace_chance": rng.choice([0, 0.3, 1]),
        "shot_chance": rng.choice([0, 0.5, 1]),
        "priority_tags": rng.sample(TAGS, rng.randint(0, 2)),
        "builds": random_builds(rng, siege_map["terrain"], [tower["id"] for tower in towers]),
    }
    rules = {
        "starting_gold": rng.choice([20, 80, 200]),
        "princess_range": rng.choice([0, 0, 2, 6]),
        "princess_point_blank": rng.random() < 0.5,
        "princess_cooldown": rng.choice([1, 1, 0.45, 0.02]),
        "random_ways": rng.random() < 0.4,
        "pit_speed": rng.choice([0.3, 0.5]),
        "hit": rng.choice(HIT_RULES),
        "hearts": rng.choice([1, 3, 20]),
        "hearts_carry": rng.random() < 0.5,
    }
    nights = [
        {
            "bonus": rng.choice([0, 25, None]),
            "hp_factor": rng.choice([1, 1.3, None]),
            "groups": [random_group(rng) for _ in range(rng.randint(1, 2))],
        }
        for _ in range(rng.randint(0, 2))
    ]
    rule = random_group(rng) | {"from_night": rng.randint(1, 2), "every": rng.randint(1, 2)}
    campaign = {"nights": rng.randint(1, 3), "bonus": "10 * n", "hp_factor": "1.25 ** (n - 1)", "rules": [rule]}
    enemies = [random_enemy(rng, name) for name in ENEMIES]
    return project_of(
        *enemies, map=siege_map, towers=towers, players=[player], siege=rules, nights=nights, campaign=campaign
    )
