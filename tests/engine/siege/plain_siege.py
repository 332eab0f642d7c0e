"""The siege in plain Python: the reference that the compiled loop is checked and timed against.

It shares the night's queue, the evaluated stats and the generator with the engine, and no siege code.
`seen` counts the rules that come into play, so that a test can tell what it has covered.
"""

from collections import Counter, deque

from spawnwright.engine.nights.schedule import night_schedule, spawn_portals
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster.stats import night_bonus, night_stats
from tests.engine.siege.plain_building import Keep, build_before_night
from tests.engine.siege.plain_enemy import RATE, Enemy, in_force, whole_ticks
from tests.engine.siege.plain_ground import Ground
from tests.engine.siege.plain_shots import Defence


class Fight:
    def __init__(self, project, player, pieces, number, seed, seen):
        self.project = project
        self.player = player
        self.number = number
        self.seen = seen
        self.seed = substream(seed, 2 * number + 1)
        self.ground = Ground(project.map, pieces)
        self.defence = Defence(self, pieces, Mulberry32(self.seed))
        self.archetypes = {archetype.id: archetype for archetype in project.archetypes}
        self.enemies = []
        self.alive = []
        self.tick = 0

    def play(self):
        spawns = night_schedule(self.project, self.number).spawns
        waiting = deque(zip(range(len(spawns)), spawns, spawn_portals(self.project, self.number), strict=True))
        while waiting or self.alive:
            self.move()
            self.regenerate_and_poison()
            while waiting and whole_ticks(waiting[0][1].time) == self.tick:
                self.come_out(*waiting.popleft())
            self.heal()
            self.seen["a shot flies over an empty map"] += bool(self.defence.shots) and not self.alive
            self.defence.move_shots()
            self.defence.shoot()
            for parent in [enemy for enemy in self.alive if enemy.fate == "killed"]:
                self.bear_children(parent)
            self.alive = self.standing()
            self.tick += 1

    def standing(self):
        return [enemy for enemy in self.alive if enemy.fate is None]

    def add(self, archetype, own_stats, portal, place, seed):
        enemy = Enemy(archetype, night_stats(self.project, archetype, self.number, own_stats), portal, place, seed)
        self.enemies.append(enemy)
        self.alive.append(enemy)
        self.seen["an hp spread"] += archetype.abilities.hp_spread > 0
        self.seen["a speed spread"] += archetype.abilities.speed_spread > 0
        return enemy

    def set_out(self, enemy):
        if self.project.siege.random_ways and not enemy.abilities.flies and not self.project.map.route(enemy.portal):
            enemy.take_random_way(self.ground.field(enemy.abilities.crosses_walls), self.seen)
        else:
            enemy.take_way(self.ground.way(enemy.portal, enemy.abilities, enemy.place))

    def come_out(self, place_in_queue, spawn, portal):
        archetype = self.archetypes[spawn.archetype]
        seed = substream(self.seed, place_in_queue)
        enemy = self.add(archetype, spawn.own_stats, portal, self.ground.start(portal), seed)
        self.set_out(enemy)
        self.seen["a step's stats"] += bool(spawn.own_stats)
        if self.project.map.route(portal):
            self.seen["a flyer on a route" if archetype.abilities.flies else "a walker on a route"] += 1
            self.seen["a pit under a route"] += any(leg.over_pit for leg in enemy.legs)

    def bear_children(self, parent):
        brood = [child.archetype for child in parent.abilities.children for _ in range(child.count)]
        for place_in_brood, name in enumerate(brood):
            self.bear(parent, self.archetypes[name], substream(parent.seed, place_in_brood))

    def bear(self, parent, archetype, seed):
        abilities = archetype.abilities
        route = self.project.map.route(parent.portal)
        same_way = abilities.flies or route or abilities.crosses_walls == parent.abilities.crosses_walls
        self.seen["a child at the goal"] += parent.way_left == 0
        self.seen["a child is rolled"] += abilities.hp_spread > 0
        child = self.add(archetype, (), parent.portal, parent.place, seed)
        if abilities.flies == parent.abilities.flies and same_way:
            child.take_up_way_of(parent)
            self.seen["a child carries on a random way" if child.field else "a child carries on"] += 1
            return
        self.set_out(child)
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
            if enemy.abilities.regen and enemy.hp < enemy.full_hp:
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
