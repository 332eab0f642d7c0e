"""A player works through the build list before a night."""

from typing import Any

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.paths import GROUND, PIT, TURRET, WALL, Ints, neighbour, open_portals
from spawnwright.engine.siege.records import SELL, SKIPPED, Setup

FITS, TAKEN, SEALS = range(3)


def fit(tiles: Ints, stride: int, princess: int, portals: Ints, piece: int, tile: int) -> int:
    """Whether a piece may go on a tile, or why not."""
    if tiles[tile] != GROUND or tile == princess:
        return TAKEN
    for portal in portals:
        if portal == tile:
            return TAKEN
    if piece == PIT:
        return FITS
    tiles[tile] = piece
    still_open = open_portals(tiles, stride, princess, portals)
    tiles[tile] = GROUND
    if still_open < len(portals) and still_open < open_portals(tiles, stride, princess, portals):
        return SEALS
    return FITS


def price(rules: Any, piece: int, turrets: int) -> float:
    if piece == TURRET:
        return float(rules["turret_cost"] + rules["turret_cost_step"] * turrets)
    return float(rules["wall_cost"] if piece == WALL else rules["pit_cost"])


def refund(rules: Any, piece: int) -> float:
    if piece == TURRET:
        return float(rules["turret_refund"])
    return float(rules["wall_refund"] if piece == WALL else rules["pit_refund"])


def build(setup: Setup, tiles: Ints, builds: Any, gold: float, night: int, chance: int) -> float:
    """Carry on with `builds` until a piece is unaffordable, and return the gold left."""
    rules, stride, princess, portals = setup.rules[0], setup.stride, setup.princess, setup.portals
    turrets = 0
    for entry in builds:
        if entry["piece"] == TURRET and entry["stands_on"]:
            turrets += 1
    for entry in builds:
        if entry["night"]:
            continue
        piece, tile = entry["piece"], entry["tile"]
        if piece == SELL:
            entry["night"] = SKIPPED
            for bought in builds:
                if bought["tile"] == tile and bought["stands_on"]:
                    gold += refund(rules, bought["piece"])
                    turrets -= 1 if bought["piece"] == TURRET else 0
                    tiles[bought["stands_on"]] = GROUND
                    bought["stands_on"], entry["night"] = 0, night
                    break
            continue
        cost = price(rules, piece, turrets)
        if cost > gold + 1e-9:
            break
        # Two numbers for each piece, used or not, so that one slip does not shift all later ones.
        slip, side = advance(chance), advance(advance(chance))
        chance = side
        beside = max(0, neighbour(tile, stride, int(fraction(side) * 4)))
        if fraction(slip) < rules["misplace_chance"] and fit(tiles, stride, princess, portals, piece, beside) == FITS:
            tile = beside
        elif fit(tiles, stride, princess, portals, piece, tile) != FITS:
            entry["night"] = SKIPPED
            continue
        tiles[tile], entry["stands_on"], entry["night"] = piece, tile, night
        gold -= cost
        turrets += 1 if piece == TURRET else 0
    return gold
