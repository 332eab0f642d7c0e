"""The siege in plain Python: the reference that the compiled loop is checked and timed against.

It shares the night's queue, the evaluated stats and the generator with the engine, and no siege code.
`seen` counts the rules that come into play, so that a test can tell what it has covered.
"""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

from spawnwright.engine.formula import evaluate
from spawnwright.engine.nights.schedule import night_schedule, spawn_portals
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster.stats import night_bonus, night_stats
from spawnwright.model.towers import Tower
from tests.engine.siege.plain_building import Keep, build_before_night
from tests.engine.siege.plain_enemy import RATE, Enemy, in_force, whole_ticks
from tests.engine.siege.plain_ground import Ground, first_of_least, squared_distance

AIMS = {
    "first": lambda enemy, tile: enemy.way_left,
    "last": lambda enemy, tile: -enemy.way_left,
    "strongest": lambda enemy, tile: -enemy.hp,
    "weakest": lambda enemy, tile: enemy.hp,
    "nearest": lambda enemy, tile: squared_distance(enemy.place, tile),
}


@dataclass
class Shooter:
    tile: tuple
    tower: Tower
    is_princess: bool = False
    ready_at: int = 0


def shooters_of(project, pieces):
    rules = project.siege
    shooters = [Shooter(tile, piece.tower) for tile, piece in pieces.items() if piece.tower]
    if rules.princess_range > 0 or rules.princess_point_blank:
        bow = Tower(
            id="bow", range=rules.princess_range, cooldown=rules.princess_cooldown, damage=rules.princess_damage
        )
        shooters.append(Shooter(project.map.princess, bow, is_princess=True))
    return shooters


def factor(tower, enemy):
    return math.prod(each for tag, each in tower.against.items() if tag in enemy.archetype.tags)


class Fight:
    def __init__(self, project, player, pieces, number, seed, seen):
        self.project = project
        self.player = player
        self.number = number
        self.seen = seen
        self.rng = Mulberry32(substream(seed, 2 * number + 1))
        self.ground = Ground(project.map, pieces)
        self.shooters = shooters_of(project, pieces)
        self.archetypes = {archetype.id: archetype for archetype in project.archetypes}
        self.hit_rule = compile(project.siege.hit, "the hit rule", "eval")
        self.enemies = []
        self.alive = []
        self.tick = 0

    def play(self):
        spawns = night_schedule(self.project, self.number).spawns
        waiting = deque(zip(spawns, spawn_portals(self.project, self.number), strict=True))
        while waiting or self.alive:
            self.move()
            self.regenerate_and_poison()
            while waiting and whole_ticks(waiting[0][0].time) == self.tick:
                self.come_out(*waiting.popleft())
            self.heal()
            for shooter in self.shooters:
                if shooter.ready_at <= self.tick:
                    self.shoot(shooter)
            for parent in [enemy for enemy in self.alive if enemy.fate == "killed"]:
                self.bear_children(parent)
            self.alive = self.standing()
            self.tick += 1

    def standing(self):
        return [enemy for enemy in self.alive if enemy.fate is None]

    def add(self, archetype, own_stats, portal, place, legs):
        enemy = Enemy(archetype, night_stats(self.project, archetype, self.number, own_stats), portal, place, legs)
        self.enemies.append(enemy)
        self.alive.append(enemy)
        return enemy

    def come_out(self, spawn, portal):
        archetype = self.archetypes[spawn.archetype]
        start = self.ground.start(portal)
        legs = self.ground.way(portal, archetype.abilities, start)
        self.add(archetype, spawn.own_stats, portal, start, legs)
        self.seen["a step's stats"] += bool(spawn.own_stats)
        if self.project.map.route(portal):
            self.seen["a flyer on a route" if archetype.abilities.flies else "a walker on a route"] += 1
            self.seen["a pit under a route"] += any(leg.over_pit for leg in legs)

    def bear_children(self, parent):
        for child in parent.abilities.children:
            for _ in range(child.count):
                self.bear(parent, self.archetypes[child.archetype])

    def bear(self, parent, archetype):
        abilities = archetype.abilities
        route = self.project.map.route(parent.portal)
        same_way = abilities.flies or route or abilities.crosses_walls == parent.abilities.crosses_walls
        self.seen["a child at the goal"] += parent.way_left == 0
        if abilities.flies == parent.abilities.flies and same_way:
            self.add(archetype, (), parent.portal, parent.place, parent.legs).take_up_way_of(parent)
            self.seen["a child carries on"] += 1
            return
        self.add(archetype, (), parent.portal, parent.place, self.ground.way(parent.portal, abilities, parent.place))
        if abilities.flies:
            self.seen["a child takes off"] += 1
        else:
            self.seen["a child joins a route" if route else "a child joins the flow field"] += 1

    def move(self):
        for enemy in self.alive:
            enemy.move(self.tick, self.project.siege, self.seen)
            if enemy.leaks_at == self.tick:
                enemy.end("leaked", self.tick)

    def regenerate_and_poison(self):
        for enemy in self.standing():
            if enemy.abilities.regen and enemy.hp < enemy.stats["hp"]:
                enemy.heal(enemy.abilities.regen)
                self.seen["regen"] += 1
            if poisons := in_force(enemy.poisons, self.tick):
                enemy.lose(max(poisons) / RATE, self.tick)
                self.seen["two poisons at once"] += len(set(poisons)) > 1
                self.seen["poison kills a parent"] += bool(enemy.fate and enemy.abilities.children)

    def heal(self):
        standing = self.standing()
        for healer in standing:
            if healer.abilities.heal_rate:
                for enemy in standing:
                    if enemy is not healer and enemy.is_within(healer.abilities.heal_radius, healer.place):
                        enemy.heal(healer.abilities.heal_rate)

    def rank(self, enemy):
        tags = self.player.priority_tags
        return min((rank for rank, tag in enumerate(tags) if tag in enemy.archetype.tags), default=math.inf)

    def affected_near(self, tower, reach, point):
        near = [enemy for enemy in self.alive if enemy.fate is None and enemy.is_within(reach, point)]
        affected = [enemy for enemy in near if factor(tower, enemy)]
        self.seen["a tower ignores an enemy"] += len(affected) < len(near)
        return affected

    def shoot(self, shooter):
        tower = shooter.tower
        in_reach = self.affected_near(tower, tower.range, shooter.tile)
        if not in_reach:
            return
        shooter.ready_at = self.tick + max(1, whole_ticks(tower.cooldown))
        if shooter.is_princess:
            if self.rng.random() >= self.player.shot_chance:
                return
            first = min(map(self.rank, in_reach))
            in_reach = [enemy for enemy in in_reach if self.rank(enemy) == first]
            self.seen["a point-blank shot"] += tower.range == 0
        target = first_of_least(in_reach, lambda enemy: AIMS[tower.aim](enemy, shooter.tile))
        self.seen[f"aim {tower.aim}"] += target is not in_reach[0]
        struck = self.affected_near(tower, tower.splash, target.place) if tower.splash else [target]
        self.seen["splash"] += len(struck) > 1
        for enemy in struck:
            self.strike(tower, enemy)

    def strike(self, tower, enemy):
        enemy.slows[tower.id] = (tower.slow, self.tick + whole_ticks(tower.slow_time))
        enemy.poisons[tower.id] = (tower.poison, self.tick + whole_ticks(tower.poison_time))
        damage = evaluate(tower.damage, self.number) * factor(tower, enemy)
        if damage > 0:
            names = defaultdict(float, enemy.stats, damage=damage, n=self.number, max=max, min=min)
            taken = max(0, eval(self.hit_rule, {}, names))
            enemy.lose(taken, self.tick)
            self.seen["a damage factor"] += factor(tower, enemy) != 1
            self.seen["armour lessens a hit"] += 0 < taken < damage
            self.seen["armour stops a hit"] += taken == 0


def fight_night(project, player, pieces, number, seed, seen=None):
    """Play one night on these pieces. Returns its enemies as they appeared, each with a fate and an end tick."""
    fight = Fight(project, player, pieces, number, seed, Counter() if seen is None else seen)
    fight.play()
    return fight.enemies


def hearts_lost(enemies):
    return sum(enemy.abilities.leak_cost for enemy in enemies if enemy.fate == "leaked")


def play_campaign(project, player, seed):
    """For each night in turn: its enemies, and the keep once it is paid and has lost its hearts."""
    rules = project.siege
    keep = Keep(rules.starting_gold, rules.hearts)
    for number in range(1, project.night_count + 1):
        if not rules.hearts_carry:
            keep.hearts = rules.hearts
        keep.seen["lost hearts carry over"] += keep.hearts < rules.hearts
        keep.seen["a night without hearts"] += keep.hearts == 0
        build_before_night(project, player, keep, number, seed)
        enemies = fight_night(project, player, keep.pieces, number, seed, keep.seen)
        keep.gold += sum(enemy.stats["gold"] for enemy in enemies if enemy.fate == "killed")
        keep.gold += night_bonus(project, number)
        keep.hearts = max(0, keep.hearts - hearts_lost(enemies))
        keep.seen["a leak cost"] += hearts_lost(enemies) != sum(enemy.fate == "leaked" for enemy in enemies)
        yield enemies, keep
