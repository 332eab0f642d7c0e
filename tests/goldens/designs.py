"""Seeded version-1 projects that between them use every rule of the release. A change here changes every golden."""

import random

TAGS = ["beast", "undead", "air", "holy"]
ROOMS = ["lair", "graveyard", "bog"]
SHAPES = ["flat", "rise", "fall", "peak", "hill"]


class Dice:
    """Built on `random()` alone, the one method whose numbers Python keeps from version to version."""

    def __init__(self, seed):
        self._random = random.Random(seed).random

    def chance(self, share):
        return self._random() < share

    def whole(self, low, high):
        return low + int(self._random() * (high - low + 1))

    def one_of(self, *options):
        return options[self.whole(0, len(options) - 1)]

    def some_of(self, options, share):
        return [option for option in options if self.chance(share)]

    def some_keys(self, share, **fields):
        return dict(self.some_of(fields.items(), share))


def _dweller(dice, number):
    first = dice.whole(1, 7)
    further = {"min_floor": 9, "max_floor": dice.whole(9, 13), "weight": 2, "shape": dice.one_of(*SHAPES)}
    return {
        "id": f"dweller{number}",
        "tags": dice.some_of(TAGS, 0.35),
        "wanderer_only": dice.chance(0.1),
        "spawn_conditions": dice.some_keys(0.15, required_room_tag=dice.one_of(*ROOMS), min_player_level=4),
        **dice.some_keys(0.2, more_ranges=[further]),
        **dice.some_keys(0.8, spawn_min_floor=first, spawn_max_floor=first + dice.whole(0, 4)),
        **dice.some_keys(
            0.7,
            tier=dice.whole(1, 3),
            role=dice.one_of("Brute", "Support"),
            difficulty_level=dice.whole(5, 95),
            spawn_weight=dice.one_of(0, 0.5, 1, 3, 10),
            spawn_shape=dice.one_of(*SHAPES),
        ),
    }


def _pack(dice, number, ids):
    members = [
        {"archetype": dice.one_of(*ids), "count": dice.whole(0, 2), **dice.some_keys(0.7, max_count=dice.whole(2, 6))}
        for _ in range(dice.whole(1, 3))
    ]
    rules = dice.some_keys(0.5, weight=2.5, preferred_room=dice.one_of(*ROOMS), min_floor=2, max_floor=6)
    return {"id": f"pack{number}", "members": members, **rules}


def dungeon(seed):
    dice = Dice(seed)
    roster = [_dweller(dice, number) for number in range(dice.whole(5, 12))]
    ids = [archetype["id"] for archetype in roster]
    return {
        "format_version": 1,
        "floors": 12,
        "archetypes": roster,
        "out_of_depth": {"chance": dice.one_of(0, 0.2, 0.5), "from_floor": dice.whole(1, 3), "max_deeper": 4},
        "pack_share": dice.one_of(0.25, 0.6),
        "packs": [_pack(dice, number, ids) for number in range(4)],
        "wanderers": {
            "base_chance": 0.02,
            "slope": dice.one_of(0, 0.001),
            "cap": 0.1,
            "depth_step": dice.one_of(0, 0.01),
            "limit": dice.one_of(None, 3, 8),
            "group_chance": dice.one_of(0, 0.5),
            "group_max": 5,
            "excluded_tags": dice.some_of(TAGS, 0.2),
            "distance_messages": [{"within": 4, "text": "Close."}, {"within": 7, "text": "Near."}],
        },
    }


def _enemy(dice, number):
    return {
        "id": f"enemy{number}",
        "spawn_weight": dice.whole(1, 4),
        "tags": dice.some_of(TAGS, 0.4),
        "stats": dice.some_keys(
            0.8,
            hp=dice.one_of(3, 9.5, 30, "4 + 3*n"),
            speed=dice.one_of(0.9, 2, 4.5, "1 + n/3"),
            gold=dice.one_of(0, 2, 3.5, "n"),
            size=dice.one_of(0.2, 0.6),
        ),
        "abilities": dice.some_keys(
            0.25,
            flies=True,
            crosses_walls=dice.whole(1, 3),
            grab_time=dice.one_of(0, 0.3, 2.5),
            heal_rate=dice.one_of(0.5, 3),
            heal_radius=dice.one_of(1, 3),
        ),
    }


def _step(dice, ids):
    spawn = {"spawn": dice.one_of(*ids), "count": dice.whole(1, 5)}
    repeat = {"repeat": dice.whole(2, 3), "steps": [{"spawn": dice.one_of(*ids)}, {"pause": 0.4}, {"draw": 1}]}
    return dice.one_of(spawn, spawn, repeat, {"pause": 1.3}, {"draw": dice.whole(1, 4), "floor": 2})


def _night(dice, ids):
    groups = [
        {
            "delay": dice.one_of(0, 0.25, 0.7, 1),
            "steps": [_step(dice, ids) for _ in range(dice.whole(1, 3))],
            **dice.some_keys(0.3, pause=2, start=dice.whole(0, 5), portal=1),
        }
        for _ in range(dice.whole(1, 3))
    ]
    return {"groups": groups, **dice.some_keys(0.6, bonus=dice.whole(5, 60), hp_factor=dice.one_of(0.5, 1.3, 2))}


def _map(dice):
    width = dice.whole(8, 14)
    height = dice.whole(5, 9)
    princess = [width - 2, dice.whole(0, height - 1)]
    rows = []
    for y in range(height):
        # The first column and the princess's row stay open, so that every portal has a way.
        rock = dice.some_of(range(1, width), 0 if y == princess[1] else 0.12)
        rows.append("".join("#" if x in rock else "." for x in range(width)))
    portals = [[0, 0], [0, height - 1], [0, height // 2]]
    return {"terrain": rows, "portals": portals[: dice.whole(1, 3)], "princess": princess}


def _player(dice, name, board):
    height = len(board["terrain"])
    width = len(board["terrain"][0])
    builds = []
    for _ in range(dice.whole(4, 14)):
        action = dice.one_of("turret", "turret", "wall", "pit", "sell", "barrier")
        x = dice.whole(1, width - 1)
        if action == "barrier":  # right across the map, so that its last wall must be refused
            builds += [{"action": "wall", "x": x, "y": y} for y in range(height)]
        elif action == "sell" and builds:
            builds.append(dice.one_of(*builds) | {"action": "sell"})
        else:
            builds.append({"action": action, "x": x, "y": dice.whole(0, height - 1)})
    return {
        "id": name,
        "misplace_chance": dice.one_of(0, 0.2, 0.7),
        "shot_chance": dice.one_of(0, 0.5, 0.8, 1),
        "priority_tags": dice.some_of(TAGS[::-1], 0.4),
        "builds": builds,
    }


def _rules(dice):
    return dice.some_keys(
        0.6,
        starting_gold=dice.one_of(20, 80, 200),
        wall_cost=dice.one_of(0, 1, 3.5),
        wall_refund=dice.one_of(0, 1),
        pit_cost=dice.one_of(2, 7),
        pit_refund=dice.one_of(1, 6),
        turret_cost=dice.one_of(8, 22),
        turret_cost_step=dice.one_of(0, 2.5),
        turret_refund=dice.one_of(0, 12),
        turret_range=dice.one_of(1.5, 2, 5),
        turret_cooldown=dice.one_of(0, 0.33, 1.2),
        turret_damage=dice.one_of(0, 1, 2.5, "1 + n"),
        princess_range=dice.one_of(0, 2.5, 9),
        princess_cooldown=dice.one_of(0, 0.45, 2),
        hearts=dice.one_of(1, 5),
        grab_time=dice.one_of(0, 0.5, 3),
        pit_speed=dice.one_of(0.15, 0.8),
        active_portals=dice.one_of(1, "n"),
        cue_time=dice.one_of(0, 1.5),
    )


def campaign(seed):
    dice = Dice(seed)
    roster = [_enemy(dice, number) for number in range(dice.whole(3, 6))]
    ids = [archetype["id"] for archetype in roster]
    board = _map(dice)
    return {
        "format_version": 1,
        "seed": dice.whole(0, 2**32 - 1),
        "floors": 2,
        "archetypes": roster,
        "nights": [_night(dice, ids) for _ in range(dice.whole(2, 5))],
        "map": board,
        "siege": _rules(dice),
        "players": [_player(dice, name, board) for name in ("ann", "bob")],
    }
