"""The plain siege between nights: a player's build list."""

from collections import Counter
from dataclasses import dataclass, field

from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.model.siege.towers import Tower
from tests.engine.siege.plain_ground import NEAR, SIDES, FlowField, ground_at


@dataclass
class Piece:
    kind: str
    meant_for: tuple
    tower: Tower | None = None
    upgraded: bool = False


@dataclass
class Keep:
    """What a player carries from night to night. `pieces` is by tile, in the order they were built."""

    gold: float
    hearts: int
    pieces: dict = field(default_factory=dict)
    next_entry: int = 0
    seen: Counter = field(default_factory=Counter)
    """How often each rule has come into play."""


def fits(siege_map, pieces, piece, tile):
    builds_on = ".+" if piece.tower else "."
    if ground_at(siege_map, tile) not in builds_on or tile in (*pieces, siege_map.princess, *siege_map.portals):
        return False
    after = FlowField(siege_map, pieces | {tile: piece}, 0).cut_off_portals()
    return not after or after == FlowField(siege_map, pieces, 0).cut_off_portals()


def tile_meant_for(keep, entry):
    return next((tile for tile, piece in keep.pieces.items() if piece.meant_for == entry.tile), None)


def sell(project, keep, entry):
    if tile := tile_meant_for(keep, entry):
        piece = keep.pieces.pop(tile)
        keep.gold += piece.tower.refund if piece.tower else getattr(project.siege, f"{piece.kind}_refund")
        keep.seen["an upgraded tower is sold"] += piece.upgraded


def upgrade(project, keep, entry):
    """False if it has to wait for gold."""
    piece = keep.pieces.get(tile_meant_for(keep, entry))
    if not (piece and piece.tower and piece.tower.upgrades_to):
        keep.seen["an upgrade is skipped"] += 1
        return True
    branches = piece.tower.upgrades
    chosen = entry.tower or branches[0]
    if chosen not in branches:
        keep.seen["a branch is not on offer"] += 1
        return True
    better = next(kind for kind in project.towers if kind.id == chosen)
    if better.cost > keep.gold + NEAR:
        keep.seen["an upgrade waits"] += 1
        return False
    keep.seen["a later branch"] += chosen != branches[0]
    keep.seen["the first branch, unnamed"] += len(branches) > 1 and not entry.tower
    piece.tower = better
    piece.upgraded = True
    keep.gold -= better.cost
    keep.seen["an upgrade"] += 1
    return True


def buy(project, player, keep, entry, rng):
    """False if it has to wait for gold."""
    if entry.action in ("wall", "pit"):
        piece = Piece(entry.action, entry.tile)
        cost = getattr(project.siege, f"{entry.action}_cost")
    else:
        for_sale = [kind for kind in project.towers if not kind.upgrade_only]
        tower = next((kind for kind in for_sale if kind.id == entry.tower), None)
        if tower is None:
            keep.seen["a kind is not for sale"] += 1
            return True
        piece = Piece("tower", entry.tile, tower)
        cost = tower.cost + tower.cost_step * sum(other.tower == tower for other in keep.pieces.values())
    if cost > keep.gold + NEAR:
        return False
    slips = rng.random() < player.misplace_chance
    dx, dy = SIDES[int(rng.random() * 4)]
    tries = [(entry.x + dx, entry.y + dy), entry.tile] if slips and project.map.holds(entry.tile) else [entry.tile]
    if tile := next((tile for tile in tries if fits(project.map, keep.pieces, piece, tile)), None):
        keep.pieces[tile] = piece
        keep.gold -= cost
        keep.seen["a tower on a plot"] += ground_at(project.map, tile) == "+"
    else:
        keep.seen["a plot refuses a piece"] += ground_at(project.map, entry.tile) == "+" and not piece.tower
        keep.seen["a road refuses a piece"] += ground_at(project.map, entry.tile) == "="
    return True


def build_before_night(project, player, keep, number, seed):
    """Carry on with the player's build list until a piece is unaffordable, or is for a later night."""
    rng = Mulberry32(substream(seed, 2 * number))
    for entry in player.builds[keep.next_entry :]:
        if entry.from_night > number:
            keep.seen["an entry waits for its night"] += 1
            return
        if entry.action == "sell":
            sell(project, keep, entry)
        elif entry.action == "upgrade":
            if not upgrade(project, keep, entry):
                return
        elif not buy(project, player, keep, entry, rng):
            return
        keep.next_entry += 1
