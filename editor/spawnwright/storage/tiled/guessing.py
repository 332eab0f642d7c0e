"""Where a portal or the goal stands until the designer says."""

from collections.abc import Collection

from spawnwright.model.record import Tile


def _reached(start: Tile, walkable: Collection[Tile]) -> list[Tile]:
    """Nearest first."""
    order = [start]
    seen = {start}
    for x, y in order:
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if tile in walkable and tile not in seen:
                seen.add(tile)
                order.append(tile)
    return order


def farthest(start: Tile, walkable: Collection[Tile]) -> Tile:
    return _reached(start, walkable)[-1]


def left_end(walkable: Collection[Tile]) -> Tile:
    """Of the two far ends of the largest stretch that can be walked, the one further left."""
    largest: list[Tile] = []
    seen: set[Tile] = set()
    for tile in sorted(walkable):
        if tile not in seen:
            stretch = _reached(tile, walkable)
            seen.update(stretch)
            largest = max(largest, stretch, key=len)
    end = largest[-1]
    return min(end, farthest(end, walkable))
