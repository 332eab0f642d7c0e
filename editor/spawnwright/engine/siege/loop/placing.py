"""Buying, upgrading and selling pieces. What to buy is for a build list, a plan or a person to say."""

from spawnwright.engine.siege.loop.paths import NO_WAY, fill_flow_field, has_detour, has_way_round
from spawnwright.engine.siege.records import GROUND, NEAR, NONE, PIT, PLOT, TOWER, WALL, Field, Ground, Ints, Setup

FITS, TAKEN, SEALS = range(3)


def open_portals(ground: Ground, tiles: Ints, way: Ints, queue: Ints) -> int:
    """How many portals have a route, or a way to the princess on foot."""
    fill_flow_field(tiles, ground.stride, ground.princess, 0, way, queue)
    count = 0
    for portal in ground.portals:
        if portal["first_leg"] != NONE or way[portal["tile"]] != NO_WAY:
            count += 1
    return count


def fit(ground: Ground, tiles: Ints, piece: int, tile: int, way: Ints, queue: Ints) -> int:
    """Whether a piece may go on a tile, or why not. `way` and `queue` are room to work in."""
    on_a_plot = tiles[tile] == PLOT and piece == TOWER
    if not (tiles[tile] == GROUND or on_a_plot) or tile == ground.princess:
        return TAKEN
    for portal in ground.portals:
        if portal["tile"] == tile:
            return TAKEN
    if piece == PIT or on_a_plot or has_way_round(tiles, ground.stride, tile):
        return FITS
    tiles[tile] = piece
    is_harmless = has_detour(ground, tiles, tile, way, queue)
    still_open = len(ground.portals) if is_harmless else open_portals(ground, tiles, way, queue)
    tiles[tile] = GROUND
    if still_open < len(ground.portals) and still_open < open_portals(ground, tiles, way, queue):
        return SEALS
    return FITS


def fits(setup: Setup, field: Field, piece: int, tile: int) -> bool:
    return fit(setup.ground, field.tiles, piece, tile, field.ways, field.queue) == FITS


def price(setup: Setup, field: Field, piece: int, kind: int) -> float:
    """Of a new piece. `kind` counts only for a tower."""
    if piece == TOWER:
        return float(setup.kinds[kind].cost + setup.kinds[kind].cost_step * field.standing[kind])
    return float(setup.rules[0].wall_cost if piece == WALL else setup.rules[0].pit_cost)


def affords(field: Field, cost: float) -> bool:
    return bool(cost <= field.keep[0].gold + NEAR)


def buy(setup: Setup, field: Field, piece: int, kind: int, tile: int, meant_for: int) -> None:
    """Pay for a piece that fits, and put it on the tile."""
    keep = field.keep[0]
    keep.gold -= price(setup, field, piece, kind)
    bought = field.pieces[keep.piece_count]
    keep.piece_count += 1
    bought.piece = piece
    bought.kind = kind
    bought.tile = tile
    bought.meant_for = meant_for
    bought.stands = True
    field.tiles[tile] = piece
    if piece == TOWER:
        field.standing[kind] += 1


def piece_meant_for(field: Field, tile: int) -> int:
    """The index of the first standing piece that was meant for a tile, wherever it landed, or NONE."""
    for index in range(field.keep[0].piece_count):
        if field.pieces[index].stands and field.pieces[index].meant_for == tile:
            return index
    return NONE


def upgrade_of(setup: Setup, field: Field, index: int, wanted: int) -> int:
    """The wanted kind if a piece can become that, or its first upgrade if NONE is wanted. Otherwise NONE."""
    piece = field.pieces[index]
    if piece.piece == TOWER:
        for place in range(setup.kinds[piece.kind].first_upgrade, setup.kinds[piece.kind].end_upgrade):
            if wanted == NONE or wanted == setup.upgrades[place]:
                return int(setup.upgrades[place])
    return NONE


def upgrade(setup: Setup, field: Field, index: int, kind: int) -> None:
    """Pay for making a tower a kind that it can become."""
    tower = field.pieces[index]
    field.standing[tower.kind] -= 1
    tower.kind = kind
    field.standing[kind] += 1
    field.keep[0].gold -= setup.kinds[kind].cost


def refund_of(setup: Setup, piece: int, kind: int) -> float:
    if piece == TOWER:
        return float(setup.kinds[kind].refund)
    return float(setup.rules[0].wall_refund if piece == WALL else setup.rules[0].pit_refund)


def refund(setup: Setup, field: Field, index: int) -> float:
    return refund_of(setup, field.pieces[index].piece, field.pieces[index].kind)


def sell(setup: Setup, field: Field, index: int) -> None:
    sold = field.pieces[index]
    sold.stands = False
    field.tiles[sold.tile] = setup.ground.terrain[sold.tile]
    if sold.piece == TOWER:
        field.standing[sold.kind] -= 1
    field.keep[0].gold += refund(setup, field, index)
