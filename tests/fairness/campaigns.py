"""Seeded tower defences of the kind that a designer would make: open ground for even seeds, plots for odd ones."""

import random
from itertools import pairwise

from tests.support import project_of

WIDTH = 16
HEIGHT = 11


def _open_map(rng):
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for _ in range(rng.randint(2, 6)):
        x = rng.randint(2, WIDTH - 5)
        y = rng.randint(0, HEIGHT - 3)
        for down in range(rng.randint(1, 3)):
            rows[y + down][x] = "#"
    portals = [[0, y] for y in rng.sample(range(HEIGHT), rng.randint(1, 3))]
    goal = [WIDTH - 2, rng.randint(2, HEIGHT - 3)]
    return {"terrain": ["".join(row) for row in rows], "portals": portals, "princess": goal}


def _road_map(rng):
    route = [[0, rng.randint(1, HEIGHT - 2)]]
    for x in range(rng.randint(2, 4), WIDTH - 2, rng.randint(3, 5)):
        route.append([x, route[-1][1]])
        route.append([x, rng.choice([y for y in range(1, HEIGHT - 1) if abs(y - route[-1][1]) > 1])])
    route.append([WIDTH - 1, route[-1][1]])
    road = set()
    for (x0, y0), (x1, y1) in pairwise(route):
        road |= {(x, y) for x in range(x0, x1 + 1) for y in range(min(y0, y1), max(y0, y1) + 1)}
    beside = sorted(
        {(x + dx, y + dy) for x, y in road for dx in (-1, 0, 1) for dy in (-1, 1) if 0 <= x + dx < WIDTH} - road
    )
    plots = set(rng.sample(beside, rng.randint(6, 20)))
    terrain = [
        "".join("=" if (x, y) in road else "+" if (x, y) in plots else "#" for x in range(WIDTH)) for y in range(HEIGHT)
    ]
    return {"terrain": terrain, "portals": [route[0]], "routes": [route], "princess": route[-1]}


def random_tower(rng, name, cost=None):
    """Worth between half and one and a half times its price."""
    cost = cost or rng.randrange(20, 90, 5)
    cooldown = rng.choice([0.3, 0.5, 1, 1.5])
    special, share = rng.choice(
        [
            ({}, 1),
            ({"aim": "strongest"}, 1),
            ({"splash": 1.2, "against": {"air": 0}}, 0.7),
            ({"slow": 0.5, "slow_time": 1.5}, 0.4),
            ({"poison": cost / 20, "poison_time": 3}, 0.3),
        ]
    )
    damage = round(cost / 5 * cooldown * share * rng.uniform(0.5, 1.5), 1)
    basics = {"cost": cost, "refund": cost // 2, "range": rng.choice([2, 2.5, 3, 4]), "cooldown": cooldown}
    return {"id": name, "damage": damage} | basics | special


def _towers(rng):
    towers = [{"id": "arrow", "cost": 30, "refund": 15, "range": 3, "cooldown": 0.5, "damage": 3}]
    towers += [random_tower(rng, f"kind{number}") for number in range(rng.randint(1, 3))]
    for tower in towers[:]:
        if rng.random() < 0.5:
            better = {"damage": round(tower["damage"] * rng.uniform(2, 3.5), 1), "cost": tower["cost"] * 2}
            towers.append(tower | better | {"id": tower["id"] + "_2", "upgrade_only": True})
            tower["upgrades_to"] = towers[-1]["id"]
    return towers


def _enemies(rng):
    def enemy(name, hp, speed, gold, **more):
        stats = {"hp": round(hp * rng.uniform(0.7, 1.4)), "speed": speed, "gold": gold, "armour": more.pop("armour", 0)}
        return {"id": name, "stats": stats} | more

    return [
        enemy("grunt", 10, 1.6, 3),
        enemy("runner", 6, 3, 2),
        enemy("brute", 40, 1, 8, armour=rng.choice([0, 1, 2])),
        enemy("bat", 6, 2, 3, tags=["air"], abilities={"flies": True}),
        enemy("healer", 14, 1.4, 4, abilities={"heal_rate": 2, "heal_radius": 1.5}),
        enemy("ooze", 16, 1.2, 2, abilities={"children": [{"archetype": "runner", "count": 2}]}),
    ]


def random_campaign(seed):
    rng = random.Random(seed)
    enemies = _enemies(rng)
    nights = []
    for number in range(1, rng.randint(5, 8) + 1):
        steps = [{"spawn": "grunt", "count": 6 + number}]
        steps += [
            {"spawn": enemy["id"], "count": rng.randint(3, 6)} for enemy in rng.sample(enemies[1:], min(2, number - 1))
        ]
        groups = [{"delay": rng.choice([0.5, 0.8, 1]), "steps": steps}]
        nights.append(
            {"bonus": rng.randrange(10, 40, 5), "hp_factor": round(1.15 ** (number - 1), 2), "groups": groups}
        )
    rules = {
        "starting_gold": rng.randrange(60, 160, 10),
        "princess_range": rng.choice([0, 0, 3]),
        "hit": "max(damage - armour, 0.25 * damage)",
        "hearts": rng.choice([1, 3, 10]),
    }
    rules["hearts_carry"] = rules["hearts"] == 10
    siege_map = _road_map(rng) if seed % 2 else _open_map(rng)
    return project_of(*enemies, nights=nights, towers=_towers(rng), map=siege_map, siege=rules)
