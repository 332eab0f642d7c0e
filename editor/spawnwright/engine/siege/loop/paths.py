"""Flow fields.

The board is one flat array with a border of rock, so a tile's neighbours are always `stride` or 1 away.
A node is a tile together with the number of walls that were crossed in a row to stand on it.
"""

from spawnwright.engine.siege.records import ROAD, ROCK, WALL, Ground, Ints

NO_WAY = -1
DEAD_END = -1
LONGEST_SEARCH = 256
"""In tiles, for a detour."""


def column(tile: int, stride: int) -> float:
    return float(tile % stride - 1)


def row(tile: int, stride: int) -> float:
    return float(tile // stride - 1)


def neighbour(tile: int, stride: int, side: int) -> int:
    """The tile to the east, south, west or north, for `side` 0 to 3."""
    step = stride if side & 1 else 1
    return tile - step if side & 2 else tile + step


def fill_flow_field(tiles: Ints, stride: int, princess: int, crosses: int, way: Ints, queue: Ints) -> None:
    """Write the steps left to the princess from each node, for an enemy that crosses so many walls in a row."""
    cells = len(tiles)
    for node in range((crosses + 1) * cells):
        way[node] = NO_WAY
    way[princess] = 0
    queue[0] = princess
    head = 0
    tail = 1
    while head < tail:
        node = queue[head]
        head += 1
        walls = node // cells if node >= cells else 0
        for side in range(4):
            before = neighbour(node - walls * cells, stride, side)
            if tiles[before] <= ROAD and walls <= 1:
                fewest = most = 0
            elif tiles[before] == WALL and walls == 0:
                fewest = 1
                most = crosses
            elif tiles[before] == WALL and walls > 1:
                fewest = most = walls - 1
            else:
                continue
            for crossed in range(fewest, most + 1):
                earlier = crossed * cells + before
                if way[earlier] == NO_WAY:
                    way[earlier] = way[node] + 1
                    queue[tail] = earlier
                    tail += 1


def step_towards(tiles: Ints, stride: int, way: Ints, node: int, side: int) -> int:
    """The node on one side, if it is a step nearer the princess, or NO_WAY."""
    cells = len(tiles)
    walls = node // cells if node >= cells else 0
    ahead = neighbour(node - walls * cells, stride, side)
    if tiles[ahead] == WALL:
        ahead += (walls + 1) * cells
    return ahead if ahead < len(way) and way[ahead] == way[node] - 1 else NO_WAY


def next_node(tiles: Ints, stride: int, way: Ints, node: int) -> int:
    """One step nearer the princess. Of equal ways, east comes first, then south, west and north."""
    for side in range(4):
        ahead = step_towards(tiles, stride, way, node, side)
        if ahead != NO_WAY:
            return ahead
    return node


def any_next_node(tiles: Ints, stride: int, way: Ints, node: int, roll: float) -> int:
    """As `next_node`, but `roll`, from 0 to 1, chooses evenly among the equal steps in that order."""
    count = 0
    for side in range(4):
        count += step_towards(tiles, stride, way, node, side) != NO_WAY
    to_pass = int(roll * count)
    for side in range(4):
        ahead = step_towards(tiles, stride, way, node, side)
        if ahead != NO_WAY and to_pass == 0:
            return ahead
        to_pass -= ahead != NO_WAY
    return node


def has_way_round(tiles: Ints, stride: int, tile: int) -> bool:
    """Whether a tile's walkable neighbours are joined by the eight tiles around it, so that filling it cuts no way."""
    stretches = 0
    for side in range(4):
        beside = neighbour(tile, stride, side)
        corner = neighbour(beside, stride, (side + 1) & 3)
        following = neighbour(tile, stride, (side + 1) & 3)
        joins_the_next = tiles[corner] <= ROAD and tiles[following] <= ROAD
        if tiles[beside] <= ROAD and not joins_the_next:
            stretches += 1
    return stretches <= 1


def open_sides(tiles: Ints, stride: int, tile: int) -> int:
    count = 0
    for side in range(4):
        if tiles[neighbour(tile, stride, side)] <= ROAD:
            count += 1
    return count


def sides_reached(ground: Ground, tiles: Ints, tile: int, start: int, most: int, kept: Ints, queue: Ints) -> int:
    """How many of a filled tile's neighbours a search of `most` tiles reaches from one of them, itself included.

    DEAD_END if it is shut in with no portal and no princess. What it has seen is rock until it ends.
    """
    open_before = open_sides(tiles, ground.stride, tile)
    queue[0] = start
    kept[0] = tiles[start]
    tiles[start] = ROCK
    head = 0
    tail = 1
    while head < tail and head < most:
        for side in range(4):
            beside = neighbour(queue[head], ground.stride, side)
            if tiles[beside] <= ROAD:
                queue[tail] = beside
                kept[tail] = tiles[beside]
                tiles[beside] = ROCK
                tail += 1
        head += 1
    reached = open_before - open_sides(tiles, ground.stride, tile)
    is_dead_end = head == tail and tiles[ground.princess] != ROCK
    for portal in ground.portals:
        if tiles[portal["tile"]] == ROCK:
            is_dead_end = False
    for seen in range(tail):
        tiles[queue[seen]] = kept[seen]
    return DEAD_END if is_dead_end else reached


def has_detour(ground: Ground, tiles: Ints, tile: int, kept: Ints, queue: Ints) -> bool:
    """Whether a tile that was just filled is seen from nearby to cut no way, which spares a search of the whole map."""
    most = 16
    while most <= LONGEST_SEARCH:
        leading_on = 0
        joined = 0
        for side in range(4):
            start = neighbour(tile, ground.stride, side)
            if tiles[start] <= ROAD:
                reached = sides_reached(ground, tiles, tile, start, most, kept, queue)
                if reached != DEAD_END:
                    leading_on += 1
                    joined = max(joined, reached)
        if joined == leading_on:
            return True
        most *= 4
    return False
