"""An enemy of the plain siege."""

import math

from spawnwright.engine.rng import Mulberry32
from tests.engine.siege.plain_ground import NEAR, between, legs_through, squared_distance, straight

RATE = 30


def whole_ticks(seconds):
    return math.ceil(round(seconds * RATE, 4))


def in_force(effects, tick):
    return [strength for strength, last_tick in effects.values() if tick <= last_tick]


class Enemy:
    def __init__(self, archetype, stats, portal, place, seed):
        self.archetype = archetype
        self.abilities = archetype.abilities
        self.stats = stats
        self.seed = seed
        self.rng = Mulberry32(seed)
        self.full_hp = stats["hp"] * (1 + self.abilities.hp_spread * (2 * self.rng.random() - 1))
        self.speed = stats["speed"] * (1 + self.abilities.speed_spread * (2 * self.rng.random() - 1))
        self.hp = self.full_hp
        self.portal = portal
        self.place = place
        self.legs = []
        self.leg = 0
        self.along_leg = 0.0
        self.way_left = 0.0
        # On a random way, the legs reach only as far as the next tile, which is this state of this flow field.
        self.field = None
        self.next_state = None
        # By the id of a kind of tower, the strength and the last tick of its last hit.
        self.slows = {}
        self.poisons = {}
        self.leaks_at = None
        self.fate = None
        self.end_tick = None

    def take_way(self, legs):
        self.legs = legs
        self.way_left = sum(leg.length for leg in legs)

    def take_random_way(self, field, seen):
        tile = field.nearest_tile(self.place)
        self.field = field
        self.next_state = (tile, 0)
        self.take_way(straight(self.place, tile))
        self.way_left += field.steps[self.next_state]
        if self.place == tile:
            self.choose_step(seen)

    def choose_step(self, seen):
        number = self.rng.random()
        if steps := self.field.best_moves(self.next_state):
            here = self.next_state[0]
            self.next_state = steps[int(number * len(steps))]
            self.legs = self.legs + legs_through([here, self.next_state[0]], self.field.pits)
            seen["a random way"] += self.next_state != steps[0]

    def take_up_way_of(self, parent):
        self.field = parent.field
        self.next_state = parent.next_state
        self.legs = parent.legs
        self.leg = parent.leg
        self.along_leg = parent.along_leg
        self.way_left = parent.way_left

    def move(self, tick, rules, seen):
        """Spend one tick, each part of it at the speed of the ground underfoot."""
        if self.leaks_at is not None:
            return
        slows = in_force(self.slows, tick)
        seen["two slows at once"] += len(set(slows)) > 1
        pace = self.speed / RATE * min(slows, default=1)
        time = 1.0
        while pace and time > 0 and self.leg < len(self.legs):
            leg = self.legs[self.leg]
            speed = pace * rules.pit_speed if leg.over_pit else pace
            seen["slowed on a pit"] += leg.over_pit and bool(slows)
            to_end = leg.length - self.along_leg
            if to_end <= speed * time + NEAR:
                self.way_left -= to_end
                self.leg += 1
                self.along_leg = 0.0
                self.place = leg.end
                if self.field and self.leg == len(self.legs):
                    self.choose_step(seen)
            else:
                self.way_left -= speed * time
                self.along_leg += speed * time
                self.place = between(leg.start, leg.end, self.along_leg / leg.length)
            time -= to_end / speed
        if self.way_left <= NEAR:
            self.way_left = 0.0
            self.place = self.legs[-1].end
            own_time = self.abilities.grab_time
            self.leaks_at = tick + whole_ticks(rules.grab_time if own_time is None else own_time)

    def heal(self, per_second):
        self.hp = min(self.full_hp, self.hp + per_second / RATE)

    def lose(self, hp, tick):
        self.hp -= hp
        if self.hp <= NEAR:
            self.end("killed", tick)

    def end(self, fate, tick):
        self.fate = fate
        self.end_tick = tick

    def is_within(self, reach, point):
        return squared_distance(self.place, point) <= reach * reach + NEAR
