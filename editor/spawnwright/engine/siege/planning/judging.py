"""How strong a defence is against a night, by a formula instead of a fight.

A threat's margin is the damage that each of its enemies can expect, over its hp. A tower's part of that is bounded
both by the time that one enemy spends in its reach and by all the hp that passes it.
"""

import math

from spawnwright.engine.siege.loop.paths import NO_WAY, column, fill_flow_field, next_node, row
from spawnwright.engine.siege.planning.records import Floats, Scene
from spawnwright.engine.siege.records import GROUND, NEAR, NONE, PIT, TOWER, Ints, Rows

LEAST_MARGIN = 0.01
"""What an enemy that nothing shoots at counts as, so that a first tower has something to improve on."""


def trace(scene: Scene) -> bool:
    """Lay the lanes that follow the flow field. False if a portal is cut off."""
    crosses = NONE
    for index in range(len(scene.lanes)):
        lane = scene.lanes[index]
        if lane.start == NONE:
            break
        if lane.crosses != crosses:
            crosses = lane.crosses
            fill_flow_field(scene.tiles, scene.stride, scene.princess, crosses, scene.way, scene.queue)
            for gate in scene.gates:
                if scene.way[gate] == NO_WAY:
                    return False
        node = lane.start
        lane.length = scene.way[node] + 1
        for step in range(lane.length):
            point = scene.points[index, step]
            point.tile = node % len(scene.tiles)
            point.x = column(point.tile, scene.stride)
            point.y = row(point.tile, scene.stride)
            point.tiles = 1.0 if scene.way[node] else 0.5
            node = next_node(scene.tiles, scene.stride, scene.way[: (crosses + 1) * len(scene.tiles)], node)
    return True


def slow_down(scene: Scene, posts: Rows) -> None:
    """Stretch the lanes where pits and slowing towers hold enemies up."""
    for lane in range(len(scene.lanes)):
        for step in range(scene.lanes[lane].length):
            scene.points[lane, step].pace = 1.0
        for post in posts:
            arms = scene.arms[post.kind, lane]
            if arms.drag == 0:
                continue
            x = column(post.tile, scene.stride)
            y = row(post.tile, scene.stride)
            for step in range(scene.lanes[lane].length):
                point = scene.points[lane, step]
                if (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y) <= arms.reach * arms.reach:
                    point.pace = min(point.pace, max(arms.slow, point.pace - arms.drag))
        for step in range(scene.lanes[lane].length):
            point = scene.points[lane, step]
            footing = scene.pit_speed if scene.tiles[point.tile] == PIT else 1.0
            point.dwell = point.tiles / (point.pace * footing)


def add_fire(scene: Scene, kind: int, tile: int, sign: float, margins: Floats, room: Floats) -> None:
    """Add one shooter's part to each threat's margin, or with a `sign` of -1 take it off."""
    x = column(tile, scene.stride)
    y = row(tile, scene.stride)
    covered = room[0]
    at_the_goal = room[1]
    exposed = room[2]
    for lane in range(len(scene.lanes)):
        reach = scene.arms[kind, lane].reach
        cover = 0.0
        in_reach = False
        for step in range(scene.lanes[lane].length):
            point = scene.points[lane, step]
            in_reach = (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y) <= reach * reach + NEAR
            cover += point.dwell * in_reach
        covered[lane] = cover
        at_the_goal[lane] = in_reach
    passing = 0.0
    for index in range(len(scene.threats)):
        threat = scene.threats[index]
        match = scene.matches[kind, index]
        ticks = covered[threat.lane] / threat.speed + at_the_goal[threat.lane] * threat.grab_ticks
        exposed[index] = ticks
        # A lane that is barely in reach takes little of the tower's time.
        presence = min(1.0, ticks * threat.speed / 3)
        passing += threat.heads * match.work * match.crowding * presence / (scene.rush + ticks)
    for index in range(len(scene.threats)):
        match = scene.matches[kind, index]
        if match.work > 0:
            margins[index] += sign * match.damage * exposed[index] / (match.work + passing * exposed[index])


def strength_of(scene: Scene, margins: Floats) -> float:
    """A mean of the margins that leans to the least, as a night is lost where the defence is weakest."""
    risk = 0.0
    for index in range(len(scene.threats)):
        margin = margins[index] + LEAST_MARGIN
        risk += scene.threats[index].weight / (margin * margin * margin * margin)
    return 1 / math.sqrt(math.sqrt(risk))


def survey(scene: Scene, posts: Rows, reroutes: bool, margins: Floats, room: Floats) -> float:
    """Fill in the margins of the defence that stands, and return its strength: 0 if a portal is cut off."""
    if reroutes and not trace(scene):
        return 0.0
    slow_down(scene, posts)
    for index in range(len(margins)):
        margins[index] = 0.0
    for post in posts:
        add_fire(scene, post.kind, post.tile, 1.0, margins, room)
    return strength_of(scene, margins)


def judge(
    scene: Scene, posts: Rows, options: Rows, trodden: Ints, margins: Floats, room: Floats, enough: float
) -> None:
    """Fill in the strength of each option, after a `survey`. The last of `posts` is room for a new tower.

    Walls and pits are judged in turn until one is strong `enough`, and those after it are left at NONE.
    """
    tried = room[3, : len(margins)]
    # First those that change only one shooter's fire, since the others leave the lanes changed.
    for option in options:
        option.strength = NONE
        if option.piece != TOWER:
            continue
        old_kind = option.kind if option.replaces == NONE else posts[option.replaces].kind
        slows = scene.arms[option.kind, 0].slow < 1 or scene.arms[old_kind, 0].slow < 1
        if trodden[option.tile] == 0 and not slows:
            for index in range(len(margins)):
                tried[index] = margins[index]
            if option.replaces != NONE:
                add_fire(scene, old_kind, option.tile, -1.0, tried, room)
            add_fire(scene, option.kind, option.tile, 1.0, tried, room)
            option.strength = strength_of(scene, tried)
    rerouted = False
    for option in options:
        if option.strength != NONE:
            continue
        post = posts[len(posts) - 1 if option.replaces == NONE else option.replaces]
        old_kind = post.kind
        before = scene.tiles[option.tile]
        post.kind = option.kind
        post.tile = option.tile
        for place in range(option.length):
            scene.tiles[option.tile + place * option.step] = option.piece
        adds_a_tower = option.piece == TOWER and option.replaces == NONE
        blocks = option.piece != PIT and before == GROUND and len(scene.gates) > 0
        option.strength = survey(scene, posts[: len(posts) - 1 + adds_a_tower], blocks or rerouted, tried, room)
        rerouted = blocks
        post.kind = old_kind
        for place in range(option.length):
            scene.tiles[option.tile + place * option.step] = before
        if option.strength >= enough:
            return
