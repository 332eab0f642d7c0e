"""The siege in plain Python: the reference that the compiled loop is checked and timed against.

It shares the night's queue, the evaluated stats and the generator with the engine, and no siege code.
"""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field

from spawnwright.engine.nights import night_schedule, spawn_portals
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.stats import night_stats, turret_damage

RATE = 30
NEAR = 1e-9
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # of equal ways, the first is taken


def whole_ticks(seconds):
    return math.ceil(round(seconds * RATE, 4))


@dataclass
class Piece:
    kind: str
    meant_for: tuple


@dataclass
class Keep:
    """What a player carries from night to night. `pieces` is by tile, in the order they were built."""

    gold: float
    pieces: dict = field(default_factory=dict)
    next_entry: int = 0


def is_open(siege_map, tile):
    x, y = tile
    return 0 <= y < len(siege_map.terrain) and 0 <= x < len(siege_map.terrain[0]) and siege_map.terrain[y][x] == "."


class FlowField:
    """Steps left from each state: a tile, and the number of walls crossed in a row to stand on it."""

    def __init__(self, siege_map, pieces, crosses):
        self.map, self.pieces, self.crosses = siege_map, pieces, crosses
        comes_from = defaultdict(list)
        for y, row in enumerate(siege_map.terrain):
            for x in range(len(row)):
                for state in self.states_on((x, y)):
                    for ahead in self.moves(state):
                        comes_from[ahead].append(state)
        goal = (siege_map.princess, 0)
        self.steps, queue = {goal: 0}, deque([goal])
        while queue:
            state = queue.popleft()
            for earlier in comes_from[state]:
                if earlier not in self.steps:
                    self.steps[earlier] = self.steps[state] + 1
                    queue.append(earlier)

    def states_on(self, tile):
        kind = self.pieces[tile].kind if tile in self.pieces else None
        if kind == "turret" or not is_open(self.map, tile):
            return []
        return [(tile, walls) for walls in range(1, self.crosses + 1)] if kind == "wall" else [(tile, 0)]

    def moves(self, state):
        (x, y), walls = state
        for dx, dy in SIDES:
            for ahead in self.states_on((x + dx, y + dy)):
                if ahead[1] in (0, walls + 1):
                    yield ahead

    def route(self, portal):
        states = [(portal, 0)]
        while left := self.steps[states[-1]]:
            states.append(next(ahead for ahead in self.moves(states[-1]) if self.steps.get(ahead) == left - 1))
        return [tile for tile, _ in states]

    def open_portals(self):
        return [portal for portal in self.map.portals if (portal, 0) in self.steps]


def fits(siege_map, pieces, kind, tile):
    if not is_open(siege_map, tile) or tile in pieces or tile == siege_map.princess or tile in siege_map.portals:
        return False
    after = FlowField(siege_map, pieces | {tile: Piece(kind, tile)}, 0).open_portals()
    return len(after) == len(siege_map.portals) or after == FlowField(siege_map, pieces, 0).open_portals()


def build_before_night(project, player, keep, number, seed):
    """Carry on with the player's build list until a piece is unaffordable."""
    rules, rng = project.siege, Mulberry32(substream(seed, 2 * number))
    refunds = {"wall": rules.wall_refund, "pit": rules.pit_refund, "turret": rules.turret_refund}
    for entry in player.builds[keep.next_entry :]:
        meant = (entry.x, entry.y)
        if entry.action == "sell":
            tile = next((tile for tile, piece in keep.pieces.items() if piece.meant_for == meant), None)
            if tile:
                keep.gold += refunds[keep.pieces.pop(tile).kind]
        else:
            turrets = sum(piece.kind == "turret" for piece in keep.pieces.values())
            turret_cost = rules.turret_cost + rules.turret_cost_step * turrets
            cost = {"wall": rules.wall_cost, "pit": rules.pit_cost, "turret": turret_cost}[entry.action]
            if cost > keep.gold + NEAR:
                return
            slips, (dx, dy) = rng.random() < player.misplace_chance, SIDES[int(rng.random() * 4)]
            tries = [(entry.x + dx, entry.y + dy), meant] if slips and project.map.holds(meant) else [meant]
            tile = next((tile for tile in tries if fits(project.map, keep.pieces, entry.action, tile)), None)
            if tile:
                keep.pieces[tile] = Piece(entry.action, meant)
                keep.gold -= cost
        keep.next_entry += 1


class Enemy:
    def __init__(self, archetype, stats, born, route, grab_ticks, rank):
        self.archetype, self.abilities = archetype, archetype.abilities
        self.born, self.route, self.grab_ticks, self.rank = born, route, grab_ticks, rank
        self.hp = self.full_hp = stats["hp"]
        self.speed, self.gold = stats["speed"] / RATE, stats["gold"]
        self.length = math.dist(*route) if self.abilities.flies else len(route) - 1
        self.travelled = 0.0
        self.x, self.y = route[0]
        self.leaks_at = self.fate = self.end_tick = None

    @property
    def way_left(self):
        return self.length - self.travelled

    def move(self, tick, pits, pit_speed):
        if self.leaks_at is not None:
            return
        if self.abilities.flies:
            self.travelled += self.speed
        else:
            self.walk(pits, pit_speed)
        if self.way_left <= NEAR:
            self.travelled, self.leaks_at = self.length, tick + self.grab_ticks
        if self.abilities.flies:
            leg, share = 0, self.travelled / self.length
        else:
            leg = min(int(self.travelled), self.length - 1)
            share = self.travelled - leg
        (from_x, from_y), (to_x, to_y) = self.route[leg : leg + 2]
        self.x, self.y = from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share

    def walk(self, pits, pit_speed):
        """Spend one tick, each part of it at the speed of the tile underfoot."""
        time = 1.0
        while time > 0 and self.travelled < self.length:
            underfoot = int(self.travelled + 0.5)
            speed = self.speed * pit_speed if self.route[underfoot] in pits else self.speed
            edge = min(underfoot + 0.5, self.length)
            needed = (edge - self.travelled) / speed
            self.travelled = edge if needed <= time else self.travelled + speed * time
            time -= needed

    def is_within(self, reach, x, y):
        return (self.x - x) ** 2 + (self.y - y) ** 2 <= reach * reach + NEAR


class Shooter:
    def __init__(self, tile, reach, cooldown, is_princess=False):
        self.x, self.y = tile
        self.reach, self.cooldown, self.is_princess = reach, max(1, whole_ticks(cooldown)), is_princess
        self.ready_at = 0

    def aim(self, enemies):
        in_reach = [enemy for enemy in enemies if enemy.is_within(self.reach, self.x, self.y)]
        if not in_reach:
            return None
        if self.is_princess:
            first = min(enemy.rank for enemy in in_reach)
            in_reach = [enemy for enemy in in_reach if enemy.rank == first]
        least = min(enemy.way_left for enemy in in_reach)
        return next(enemy for enemy in in_reach if enemy.way_left <= least + NEAR)


def enemies_of(project, player, pieces, number):
    archetypes = {archetype.id: archetype for archetype in project.archetypes}
    schedule, fields, routes, enemies = night_schedule(project, number), {}, {}, []
    stats = {name: night_stats(project, archetypes[name], number) for name in schedule.totals}
    for spawn, index in zip(schedule.spawns, spawn_portals(project, number), strict=True):
        archetype, portal = archetypes[spawn.archetype], project.map.portals[index]
        abilities, crosses = archetype.abilities, archetype.abilities.crosses_walls
        if abilities.flies:
            route = [portal, project.map.princess]
        else:
            if crosses not in fields:
                fields[crosses] = FlowField(project.map, pieces, crosses)
            if (portal, crosses) not in routes:
                routes[portal, crosses] = fields[crosses].route(portal)
            route = routes[portal, crosses]
        grab_time = project.siege.grab_time if abilities.grab_time is None else abilities.grab_time
        ranks = [rank for rank, tag in enumerate(player.priority_tags) if tag in archetype.tags]
        born, rank = whole_ticks(spawn.time), min(ranks, default=math.inf)
        enemies.append(Enemy(archetype, stats[archetype.id], born, route, whole_ticks(grab_time), rank))
    return enemies


def fight_night(project, player, pieces, number, seed):
    """Play one night on these pieces. Returns its enemies in spawn order, each with a fate and an end tick."""
    rules, rng = project.siege, Mulberry32(substream(seed, 2 * number + 1))
    damage = max(0.0, turret_damage(project, number))
    pits = {tile for tile, piece in pieces.items() if piece.kind == "pit"}
    turrets = [tile for tile, piece in pieces.items() if piece.kind == "turret"]
    shooters = [Shooter(tile, rules.turret_range, rules.turret_cooldown) for tile in turrets]
    shooters.append(Shooter(project.map.princess, rules.princess_range, rules.princess_cooldown, is_princess=True))

    enemies = enemies_of(project, player, pieces, number)
    waiting, alive, tick = deque(enemies), [], 0
    while waiting or alive:
        for enemy in alive:
            enemy.move(tick, pits, rules.pit_speed)
            if enemy.leaks_at == tick:
                enemy.fate, enemy.end_tick = "leaked", tick
        alive = [enemy for enemy in alive if enemy.fate is None]
        while waiting and waiting[0].born == tick:
            alive.append(waiting.popleft())

        for healer in alive:
            if healer.abilities.heal_rate:
                for enemy in alive:
                    if enemy is not healer and enemy.is_within(healer.abilities.heal_radius, healer.x, healer.y):
                        enemy.hp = min(enemy.full_hp, enemy.hp + healer.abilities.heal_rate / RATE)

        for shooter in shooters:
            if shooter.ready_at > tick or (target := shooter.aim(alive)) is None:
                continue
            shooter.ready_at = tick + shooter.cooldown
            if shooter.is_princess and rng.random() >= player.shot_chance:
                continue
            target.hp -= damage
            if target.hp <= NEAR:
                target.fate, target.end_tick = "killed", tick
                alive.remove(target)
        tick += 1
    return enemies


def play_campaign(project, player, seed):
    """For each night in turn: its enemies, and the keep once kills and the bonus are paid."""
    keep = Keep(project.siege.starting_gold)
    for number, night in enumerate(project.nights, 1):
        build_before_night(project, player, keep, number, seed)
        enemies = fight_night(project, player, keep.pieces, number, seed)
        keep.gold += sum(enemy.gold for enemy in enemies if enemy.fate == "killed") + night.bonus
        yield enemies, keep
