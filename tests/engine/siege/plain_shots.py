"""The plain siege's towers in a fight: whom they shoot, and how their shots fly and land."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from spawnwright.engine.formula import evaluate
from spawnwright.model.siege.towers import Tower
from tests.engine.siege.plain_enemy import RATE, Enemy, whole_ticks
from tests.engine.siege.plain_ground import NEAR, between, first_of_least, squared_distance

AIMS = {
    "first": lambda enemy, tile: enemy.way_left,
    "last": lambda enemy, tile: -enemy.way_left,
    "strongest": lambda enemy, tile: -enemy.hp,
    "weakest": lambda enemy, tile: enemy.hp,
    "nearest": lambda enemy, tile: squared_distance(enemy.place, tile),
}
MARGIN = 4  # tiles around the map in which a straight shot flies on


@dataclass
class Shooter:
    tile: tuple
    tower: Tower
    is_princess: bool = False
    ready_at: float = 0
    target: Enemy | None = None


@dataclass
class Shot:
    tower: Tower
    place: tuple
    target: Enemy
    aimed_at: tuple
    heading: tuple
    pierced: list = field(default_factory=list)

    @property
    def step(self):
        return self.tower.shot_speed / RATE

    def reach_for(self, enemy):
        return self.tower.shot_radius + enemy.stats["size"]

    def ahead(self, tiles):
        return tuple(at + toward * tiles for at, toward in zip(self.place, self.heading, strict=True))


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


def nearest(enemies, point):
    return first_of_least(enemies, lambda enemy: squared_distance(enemy.place, point)) if enemies else None


class Defence:
    def __init__(self, fight, pieces, rng):
        self.fight = fight
        self.seen = fight.seen
        self.rng = rng
        self.shooters = shooters_of(fight.project, pieces)
        self.hit_rule = compile(fight.project.siege.hit, "the hit rule", "eval")
        self.shots = []

    def affected(self, tower):
        return [enemy for enemy in self.fight.standing() if factor(tower, enemy)]

    def affected_near(self, tower, reach, point):
        near = [enemy for enemy in self.fight.standing() if enemy.is_within(reach, point)]
        affected = [enemy for enemy in near if factor(tower, enemy)]
        self.seen["a tower ignores an enemy"] += len(affected) < len(near)
        return affected

    def shoot(self):
        tick = self.fight.tick
        for shooter in self.shooters:
            tower = shooter.tower
            if shooter.ready_at <= tick - 1 + 1e-6:
                shooter.ready_at = tick
            volleys = 0
            while shooter.ready_at <= tick + 1e-6 and (near := self.affected_near(tower, tower.range, shooter.tile)):
                self.seen["a fraction of a tick carries over"] += shooter.ready_at < tick - 1e-6
                self.seen["several shots in a tick"] += volleys > 0
                self.seen["a cooldown of 0"] += tower.cooldown == 0
                self.seen["a cooldown under 1 ms"] += 0 < tower.cooldown < 0.001
                shooter.ready_at += max(tower.cooldown, 0.001) * RATE if tower.cooldown else 1
                volleys += 1
                for target in self.targets(shooter, near):
                    if target.fate is None:
                        self.fire(shooter, target)

    def rank(self, enemy):
        tags = self.fight.player.priority_tags
        return min((rank for rank, tag in enumerate(tags) if tag in enemy.archetype.tags), default=math.inf)

    def targets(self, shooter, in_reach):
        tower = shooter.tower
        if shooter.is_princess:
            if self.rng.random() >= self.fight.player.shot_chance:
                return []
            first = min(map(self.rank, in_reach))
            in_reach = [enemy for enemy in in_reach if self.rank(enemy) == first]
            self.seen["a point-blank shot"] += tower.range == 0
        if tower.aim == "all":
            self.seen["aim all"] += len(in_reach) > 1
            return in_reach
        if tower.keeps_target and shooter.target in in_reach:
            self.seen["a kept target"] += len(in_reach) > 1
            return [shooter.target]
        if tower.keeps_target and shooter.target:
            self.seen["a kept target leaves the range"] += shooter.target.fate is None
        if tower.aim == "random":
            shooter.target = in_reach[int(self.rng.random() * len(in_reach))]
        else:
            shooter.target = first_of_least(in_reach, lambda enemy: AIMS[tower.aim](enemy, shooter.tile))
        self.seen[f"aim {tower.aim}"] += shooter.target is not in_reach[0]
        return [shooter.target]

    def fire(self, shooter, target):
        if shooter.tower.shot == "instant":
            self.land(shooter.tower, target, target.place)
            return
        far = math.dist(shooter.tile, target.place)
        heading = [(b - a) / far for a, b in zip(shooter.tile, target.place, strict=True)] if far > NEAR else (1, 0)
        self.shots.append(Shot(shooter.tower, shooter.tile, target, target.place, heading))

    def move_shots(self):
        """Each way of flying says whether the shot is still in the air."""
        flights = {"homing": self.home, "straight": self.fly_straight, "lobbed": self.lob}
        self.shots = [shot for shot in self.shots if flights[shot.tower.shot](shot)]

    def approach(self, shot, point, reach):
        """False once it is there."""
        far = math.dist(shot.place, point)
        if far <= shot.step + reach + NEAR:
            return False
        shot.place = between(shot.place, point, shot.step / far)
        return True

    def home(self, shot):
        target = shot.target
        is_there = target.fate is None
        if self.approach(shot, target.place, shot.reach_for(target) if is_there else 0):
            return True
        self.seen["a homing shot lands" if is_there else "a homing shot outlives its target"] += 1
        self.land(shot.tower, target if is_there else None, target.place)
        return False

    def lob(self, shot):
        if self.approach(shot, shot.aimed_at, 0):
            return True
        touched = [each for each in self.affected(shot.tower) if each.is_within(shot.reach_for(each), shot.aimed_at)]
        enemy = nearest(touched, shot.aimed_at)
        self.seen["a lobbed shot lands" if enemy else "a lobbed shot misses"] += 1
        self.seen["a lobbed shot lands on another"] += enemy not in (None, shot.target)
        self.land(shot.tower, enemy, shot.aimed_at)
        return False

    def fly_straight(self, shot):
        def along(enemy):
            tiles = sum((b - a) * toward for a, b, toward in zip(shot.place, enemy.place, shot.heading, strict=True))
            return min(max(tiles, 0), shot.step)

        while touched := [
            enemy
            for enemy in self.affected(shot.tower)
            if enemy not in shot.pierced and enemy.is_within(shot.reach_for(enemy), shot.ahead(along(enemy)))
        ]:
            soonest = min(map(along, touched))
            enemy = nearest([each for each in touched if along(each) <= soonest + NEAR], shot.ahead(soonest))
            self.seen["a straight shot lands" if enemy is shot.target else "a straight shot lands on another"] += 1
            self.seen["a shot pierces"] += bool(shot.pierced)
            shot.pierced.append(enemy)
            self.land(shot.tower, enemy, enemy.place)
            if len(shot.pierced) > shot.tower.pierce:
                return False
        shot.place = shot.ahead(shot.step)
        terrain = self.fight.project.map.terrain
        sides = zip(shot.place, (len(terrain[0]), len(terrain)), strict=True)
        flies_on = all(-0.5 - MARGIN <= at <= side - 0.5 + MARGIN for at, side in sides)
        self.seen["a straight shot misses"] += not flies_on and not shot.pierced
        return flies_on

    def land(self, tower, target, place):
        struck = [target] if target else []
        if tower.splash:
            splashed = [enemy for enemy in self.affected_near(tower, tower.splash, place) if enemy is not target]
            self.seen["splash" if target else "splash from a miss"] += bool(splashed)
            struck += splashed
        for enemy in struck:
            self.strike(tower, enemy, 1)
        for jump in range(1, tower.chain + 1):
            unhit = [enemy for enemy in self.affected_near(tower, tower.chain_range, place) if enemy not in struck]
            if not unhit:
                return
            enemy = nearest(unhit, place)
            self.seen["a chain" if struck else "a chain from a miss"] += 1
            self.seen["a chain jumps again"] += jump > 1
            self.seen["a chain factor"] += tower.chain_factor != 1
            self.strike(tower, enemy, tower.chain_factor**jump)
            struck.append(enemy)
            place = enemy.place

    def strike(self, tower, enemy, share):
        tick = self.fight.tick
        enemy.slows[tower.id] = (tower.slow, tick + whole_ticks(tower.slow_time))
        enemy.poisons[tower.id] = (tower.poison, tick + whole_ticks(tower.poison_time))
        damage = evaluate(tower.damage, self.fight.number) * factor(tower, enemy) * share
        roll = 1 + tower.damage_spread * (2 * self.rng.random() - 1) if tower.damage_spread else 1
        if damage > 0:
            names = defaultdict(float, enemy.stats, damage=damage, n=self.fight.number, max=max, min=min)
            taken = max(0, eval(self.hit_rule, {}, names))
            self.seen["a damage factor"] += factor(tower, enemy) != 1
            self.seen["armour lessens a hit"] += 0 < taken < damage
            self.seen["armour lessens a jump"] += 0 < taken < damage and share != 1
            self.seen["armour stops a hit"] += taken == 0
            self.seen["a damage spread"] += roll != 1 and taken > 0
            enemy.lose(taken * roll, tick)
