"""What a planner sees of the coming night: who comes by which way, and what each kind of tower does to them."""

import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from spawnwright.engine.siege.loop.paths import column, row
from spawnwright.engine.siege.planning.records import ARMS, LANE, MATCH, POINT, THREAT, Floats, Scene
from spawnwright.engine.siege.prepare.routes import OFF_THE_MAP
from spawnwright.engine.siege.records import IGNORED, NONE, TICKS_PER_SECOND, Ground, Ints, Rows, Setup

MOST_THREATS = 64
FLYING = -1
"""In place of the walls that are crossed."""
_LONGEST_LULL = 2 * TICKS_PER_SECOND
"""A longer pause between spawns gives towers no time that they could use."""
_SLOWEST = 0.2
_HP_MARGIN = 2
"""Enemies are judged at this many times their hp, as a plan should have some to spare."""
_SPLASH = 1.3
"""The tiles of lane that a splash covers, for each tile of its radius."""
_MEMORY = 10
"""In nights."""
_IDLE_PORTAL = 0.25
"""How much a portal that sends nobody tonight counts, beside one that does."""


class Way(NamedTuple):
    is_fixed: bool
    crosses: int
    portal: int


class Forecast(NamedTuple):
    scene: Scene
    """On the bare map."""
    ways: list[Way]
    poisons: Floats
    """By kind and threat, the damage per tick that poison adds to that of the first such tower."""


def _head_counts(setup: Setup, night: Any) -> Counter[tuple[int, int]]:
    """By stat block and portal, children among them."""
    spawns = setup.spawns[night["first_spawn"] : night["end_spawn"]]
    heads = Counter(zip(spawns["stat_block"].tolist(), spawns["portal"].tolist(), strict=True))
    portals = sorted({portal for _, portal in heads})
    # Children stand before their parents among the stat blocks.
    for parent in reversed(range(night["first_stat_block"], night["end_stat_block"])):
        stat_block = setup.stat_blocks[parent]
        for child, count in setup.children[stat_block["first_child"] : stat_block["end_child"]].tolist():
            heads.update({(child, portal): count * heads[parent, portal] for portal in portals})
    return +heads


def _way_of(setup: Setup, stat_block: int, portal: int) -> Way:
    if setup.stat_blocks["flies"][stat_block]:
        return Way(True, FLYING, portal)
    if setup.ground.portals["first_leg"][portal] != NONE:
        return Way(True, 0, portal)
    return Way(False, int(setup.stat_blocks["crosses"][stat_block]), portal)


def _flight(start: tuple[float, float], end: tuple[float, float]) -> Rows:
    across = end[0] - start[0]
    down = end[1] - start[1]
    length = math.sqrt(across * across + down * down)
    count = max(1, math.ceil(length))
    shares = np.arange(1, count + 1) / count
    points = np.zeros(count, POINT)
    points["x"] = start[0] + across * shares
    points["y"] = start[1] + down * shares
    points["tile"] = OFF_THE_MAP
    points["tiles"] = length / count
    return points


def _fixed_points(ground: Ground, way: Way) -> Rows:
    portal = ground.portals[way.portal]
    if portal["first_leg"] == NONE:
        start, end = ((column(at, ground.stride), row(at, ground.stride)) for at in (portal["tile"], ground.princess))
        return _flight(start, end)
    legs = ground.route_legs[portal["first_leg"] : portal["last_leg"] + 1]
    if way.crosses == FLYING:
        return _flight((legs["x"][0], legs["y"][0]), (legs["x"][-1], legs["y"][-1]))
    middles = (legs["start"] + legs["end"]) / 2
    points = np.zeros(len(legs), POINT)
    points["x"] = legs["x"] + legs["dx"] * middles
    points["y"] = legs["y"] + legs["dy"] * middles
    points["tile"] = legs["tile"]
    points["tiles"] = legs["end"] - legs["start"]
    return points


def _lanes(ground: Ground, ways: list[Way]) -> tuple[Rows, Rows]:
    fixed = {way: _fixed_points(ground, way) for way in ways if way.is_fixed}
    lanes = np.zeros(len(ways), LANE)
    points = np.empty((len(ways), max(len(fixed.get(way, ground.terrain)) for way in ways)), POINT)
    for index, way in enumerate(ways):
        if way.is_fixed:
            lanes[index] = NONE, 0, len(fixed[way])
            points[index, : len(fixed[way])] = fixed[way]
        else:
            lanes[index] = ground.portals["tile"][way.portal], way.crosses, 0
    return lanes, points


def _rush(setup: Setup, night: Any) -> float:
    gaps = np.diff(setup.spawns["tick"][night["first_spawn"] : night["end_spawn"]])
    return float(TICKS_PER_SECOND + np.minimum(gaps, _LONGEST_LULL).sum())


def _dreaded(setup: Setup, number: int, hp: Floats) -> Counter[tuple[int, int]]:
    """The toughest enemy of the last nights, if tougher than any of tonight's, since its like may come again."""
    first = max(0, number - 1 - _MEMORY)
    spawns = setup.spawns[setup.nights["first_spawn"][first] : setup.nights["end_spawn"][number - 1]][::-1]
    toughest = spawns[np.argmax(hp[spawns["stat_block"]])]
    if toughest["stat_block"] >= setup.nights["first_stat_block"][number - 1]:
        return Counter()
    return Counter([(int(toughest["stat_block"]), int(toughest["portal"]))])


def _comers(setup: Setup, heads: Counter[tuple[int, int]], gates: Ints, hp: Floats) -> dict[tuple[int, int], float]:
    """The heads worth planning for: the heaviest that a tower can hurt, and a few from portals that may yet open."""
    hurts = (setup.hits[:, 1:] > 0) | ((setup.hits[:, 1:] == 0) & (setup.kinds["poison_ticks"][1:] > 0))
    can_be_hurt = hurts.any(axis=1) | (setup.hits[:, 0] > 0)
    comers = {key: float(count) for key, count in heads.items() if can_be_hurt[key[0]]}
    if comers:
        (stat_block, _), count = max(comers.items(), key=lambda item: item[1] * hp[item[0][0]])
        busy = {portal for _, portal in heads}
        for index, (tile, first_leg, _) in enumerate(setup.ground.portals.tolist()):
            if index not in busy and (first_leg != NONE or tile in gates):
                comers[stat_block, index] = count * _IDLE_PORTAL / len(setup.ground.portals)
    heaviest = sorted(comers, key=lambda key: (-comers[key] * hp[key[0]], key))
    return {key: comers[key] for key in heaviest[:MOST_THREATS]}


def income(setup: Setup, number: int) -> float:
    """What a night pays if every enemy is killed."""
    night = setup.nights[number - 1]
    heads = _head_counts(setup, night)
    return float(
        night["bonus"] + sum(setup.stat_blocks["gold"][stat_block] * count for (stat_block, _), count in heads.items())
    )


def forecast(setup: Setup, number: int, all_hp: Floats, gates: Ints) -> Forecast | None:
    """The night, or None if nothing would help against it. `all_hp` is by stat block, without any hp factor."""
    night = setup.nights[number - 1]
    heads = _head_counts(setup, night)
    comers = _comers(setup, heads + _dreaded(setup, number, all_hp), gates, all_hp) if heads else {}
    if not comers:
        return None
    own_ways = [_way_of(setup, stat_block, portal) for stat_block, portal in comers]
    # The first lane is on foot wherever the flow field is used, so that tracing it finds any portal cut off.
    on_foot = [Way(False, 0, int(np.argmax(setup.ground.portals["tile"] == gate))) for gate in gates[:1]]
    ways = sorted({*own_ways, *on_foot})
    indices = [stat_block for stat_block, _ in comers]
    stat_blocks = setup.stat_blocks[indices]
    threats = np.zeros(len(comers), THREAT)
    threats["lane"] = [ways.index(way) for way in own_ways]
    threats["heads"] = list(comers.values())
    threats["weight"] = np.sqrt(threats["heads"]) * np.maximum(0.1, stat_blocks["leak_cost"])
    threats["speed"] = stat_blocks["speed"]
    threats["grab_ticks"] = stat_blocks["grab_ticks"]
    rush = _rush(setup, night)
    hp = _HP_MARGIN * all_hp[indices] + stat_blocks["regen"] * 5 * TICKS_PER_SECOND
    hits = setup.hits[indices].T
    struck = _struck(setup.kinds, threats, rush, len({portal for _, portal in heads}))
    matches, poisons = _matches(setup.kinds, hits, hp, struck)
    ground = setup.ground
    lanes, points = _lanes(ground, ways)
    way, queue = np.empty((2, (1 + int(lanes["crosses"].max())) * len(ground.terrain)), np.int64)
    scene = Scene(
        tiles=ground.terrain,
        stride=ground.stride,
        princess=ground.princess,
        pit_speed=float(setup.rules[0]["pit_speed"]),
        rush=rush,
        gates=gates,
        lanes=lanes,
        points=points,
        threats=threats,
        matches=matches,
        arms=_arms(setup.kinds, threats, hits, struck, rush, len(lanes)),
        way=way,
        queue=queue,
    )
    return Forecast(scene, ways, poisons)


def _struck(kinds: Rows, threats: Rows, rush: float, portals: int) -> Floats:
    """By kind, how many enemies one shot hits."""
    per_tile = math.fsum(threats["heads"] / threats["speed"]) / rush / math.sqrt(portals)
    return np.asarray(np.minimum(1 + _SPLASH * kinds["splash"] * per_tile, max(1.0, math.fsum(threats["heads"]))))


def _matches(kinds: Rows, hits: Floats, hp: Floats, struck: Floats) -> tuple[Rows, Floats]:
    aims = hits != IGNORED
    taken = np.maximum(0, hits)
    matches = np.zeros(hits.shape, MATCH)
    matches["damage"] = taken / kinds["cooldown"][:, None]
    matches["work"] = aims * np.maximum(hp + taken / 2, taken)
    matches["crowding"] = 1 / struck[:, None]
    # A second hit on one enemy only prolongs its poison.
    lasts = np.minimum(kinds["poison_ticks"], kinds["cooldown"] + kinds["poison_ticks"] / 3)
    return matches, aims * (kinds["poison"] * lasts / kinds["cooldown"])[:, None]


def _arms(kinds: Rows, threats: Rows, hits: Floats, struck: Floats, rush: float, lanes: int) -> Rows:
    arms = np.zeros((len(kinds), lanes), ARMS)
    arms["reach"] = np.minimum(kinds["reach"], 1000)[:, None]
    arms["slow"] = 1.0
    on_the_lane = np.maximum(1e-9, np.bincount(threats["lane"], threats["heads"], lanes))
    per_tile = math.fsum(threats["heads"] / threats["speed"]) / rush
    for index in np.flatnonzero(kinds["slow_ticks"]):
        kind = kinds[index]
        kept_slow = struck[index] * kind["slow_ticks"] / kind["cooldown"]
        share = kept_slow / (kept_slow + 2 * kind["reach"] * per_tile)
        affected = np.bincount(threats["lane"], threats["heads"] * (hits[index] != IGNORED), lanes) / on_the_lane
        arms["slow"][index] = max(_SLOWEST, kind["slow"])
        arms["drag"][index] = (1 - arms["slow"][index]) * share * affected
    return arms
