"""The plain siege's ground: the flow field, and the ways that enemies follow."""

import math
from collections import defaultdict, deque
from itertools import pairwise
from typing import NamedTuple

NEAR = 1e-9
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # of equal ways, the first is taken


def ground_at(siege_map, tile):
    x, y = tile
    inside = 0 <= y < len(siege_map.terrain) and 0 <= x < len(siege_map.terrain[0])
    return siege_map.terrain[y][x] if inside else "#"


class FlowField:
    """Steps left from each state: a tile, and the number of walls crossed in a row to stand on it."""

    def __init__(self, siege_map, pieces, crosses):
        self.map = siege_map
        self.pieces = pieces
        self.pits = {tile for tile, piece in pieces.items() if piece.kind == "pit"}
        self.crosses = crosses
        comes_from = defaultdict(list)
        for y, row in enumerate(siege_map.terrain):
            for x in range(len(row)):
                for state in self.states_on((x, y)):
                    for ahead in self.moves(state):
                        comes_from[ahead].append(state)
        goal = (siege_map.princess, 0)
        self.steps = {goal: 0}
        queue = deque([goal])
        while queue:
            state = queue.popleft()
            for earlier in comes_from[state]:
                if earlier not in self.steps:
                    self.steps[earlier] = self.steps[state] + 1
                    queue.append(earlier)

    def states_on(self, tile):
        kind = self.pieces[tile].kind if tile in self.pieces else None
        if kind == "tower" or ground_at(self.map, tile) not in ".=":
            return []
        return [(tile, walls) for walls in range(1, self.crosses + 1)] if kind == "wall" else [(tile, 0)]

    def moves(self, state):
        (x, y), walls = state
        for dx, dy in SIDES:
            for ahead in self.states_on((x + dx, y + dy)):
                if ahead[1] in (0, walls + 1):
                    yield ahead

    def best_moves(self, state):
        return [ahead for ahead in self.moves(state) if self.steps.get(ahead) == self.steps[state] - 1]

    def tiles_from(self, start):
        states = [(start, 0)]
        while moves := self.best_moves(states[-1]):
            states.append(moves[0])
        return [tile for tile, _ in states]

    def nearest_tile(self, point):
        """Of the tiles that can be stood on and have a way, the first by rows of those nearest."""
        by_rows = sorted((y, x) for (x, y), walls in self.steps if walls == 0)
        return first_of_least([(x, y) for y, x in by_rows], lambda tile: squared_distance(tile, point))

    def cut_off_portals(self):
        walked = [self.map.portals[index] for index in self.map.walked_portals]
        return [portal for portal in walked if (portal, 0) not in self.steps]


def squared_distance(one, other):
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def first_of_least(items, measure):
    least = min(map(measure, items))
    return next(item for item in items if measure(item) <= least + NEAR)


def between(start, end, share):
    return tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))


class Leg(NamedTuple):
    start: tuple
    end: tuple
    length: float
    over_pit: bool


def straight(start, end):
    return [Leg(start, end, math.dist(start, end), over_pit=False)]


def legs_through(points, pits):
    """The lines between the points, cut wherever they pass from one tile to another."""
    legs = []
    for start, end in pairwise(points):
        cuts = {0.0, 1.0}
        for a, b in zip(start, end, strict=True):
            borders = [tile + 0.5 for tile in range(math.floor(min(a, b)) - 1, math.ceil(max(a, b)) + 1)]
            cuts |= {(border - a) / (b - a) for border in borders if min(a, b) < border < max(a, b)}
        for first, last in pairwise(sorted(cuts)):
            tile = tuple(math.floor(middle + 0.5) for middle in between(start, end, (first + last) / 2))
            length = math.dist(start, end) * (last - first)
            legs.append(Leg(between(start, end, first), between(start, end, last), length, tile in pits))
    return legs


def rest_of_route(route, point):
    """The route from its earliest point of those nearest to `point`."""
    rests = []
    for index, (start, end) in enumerate(pairwise(route), 1):
        along = sum((p - a) * (b - a) for p, a, b in zip(point, start, end, strict=True))
        share = along / squared_distance(start, end) if start != end else 0
        rests.append([between(start, end, min(1, max(0, share))), *route[index:]])
    return first_of_least(rests, lambda rest: squared_distance(rest[0], point))


class Ground:
    """The ways over one night's pieces."""

    def __init__(self, siege_map, pieces):
        self.map = siege_map
        self.pieces = pieces
        self.pits = {tile for tile, piece in pieces.items() if piece.kind == "pit"}
        self.fields = {}
        self.ways = {}

    def start(self, portal):
        route = self.map.route(portal)
        return route[0] if route else self.map.portals[portal]

    def field(self, crosses):
        if crosses not in self.fields:
            self.fields[crosses] = FlowField(self.map, self.pieces, crosses)
        return self.fields[crosses]

    def way(self, portal, abilities, point):
        """The legs to the goal, for an enemy of this portal that appears at `point`."""
        key = (portal, abilities.flies, abilities.crosses_walls, point)
        if key not in self.ways:
            self.ways[key] = self._way(self.map.route(portal), abilities, point)
        return self.ways[key]

    def _way(self, route, abilities, point):
        if abilities.flies:
            return straight(point, route[-1] if route else self.map.princess)
        if route:
            points = rest_of_route(route, point)
        else:
            field = self.field(abilities.crosses_walls)
            points = field.tiles_from(field.nearest_tile(point))
        return straight(point, points[0]) + legs_through(points, self.pits)
