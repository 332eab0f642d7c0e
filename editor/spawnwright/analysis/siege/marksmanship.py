"""How well a kind of tower shoots at an enemy, found by playing the two alone on the project's map.

The tower stands in turn on each of the sites that see most of the enemy's way, so no player need build it.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.stats import grab_time
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.setup import NO_PLAYER, Siege, prepare
from spawnwright.engine.siege.prepare.timing import ticks
from spawnwright.engine.siege.records import HIT, KILLED, NO_TRACE, SHOT, TRACK, Rows, Trace
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.model.archetype import Archetype
from spawnwright.model.limits import NUMBER
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, PLOT
from spawnwright.model.siege.rules import Build, Player
from spawnwright.model.siege.towers import Tower
from spawnwright.model.versions import FORMAT_VERSION

SITES = 4
_RUNS_WITH_CHANCE = 8
_SEED = 1
_NEAREST_SITES = 1_000
_POINTS_OF_A_WAY = 200
_USUAL_SHOTS = 512


class Marksmanship(NamedTuple):
    landed: float
    """The share of its shots that hit the enemy, by splash too."""
    wasted: float | None
    """The share of the damage fired that takes no hp: misses, and what is beyond a kill. None if a hit takes none."""


class _Pass(NamedTuple):
    """The enemy's one walk past the tower."""

    shots: Rows
    hits: Rows
    enemy: np.void


class ShootingRange:
    """One enemy, which comes out of a portal alone. `portal` counts from 0."""

    def __init__(
        self, project: Project, archetype: Archetype, stats: dict[str, float], portal: int, progress: Progress
    ) -> None:
        abilities = archetype.abilities.changed(children=(), grab_time=grab_time(project, archetype))
        body = {name: stats[name] for name in ("hp", "speed", "size") if name in stats}
        rules = project.siege
        self._project = Project.from_data(
            {
                "format_version": FORMAT_VERSION,
                "archetypes": [{"id": archetype.id, "stats": body, "abilities": abilities}],
                "map": project.map,
                "nights": [{"groups": [{"portal": portal + 1, "steps": [{"spawn": archetype.id}]}]}],
                "siege": {
                    "princess_range": 0,
                    "random_ways": rules.random_ways,
                    "active_portals": len(project.map.portals),
                },
            }
        )
        self._progress = progress
        has_chance = rules.random_ways or abilities.speed_spread or abilities.hp_spread
        self._seeds = run_seeds(_SEED, _RUNS_WITH_CHANCE if has_chance else 1)
        self._sites, self._distances = self._survey()

    def _way(self, siege: Siege, run: int) -> Rows:
        """Where it is on each tick until it reaches the goal."""
        seeds = self._seeds[run : run + 1]
        enemy = play(siege, seeds, self._progress).field.enemies[0]
        life = enemy["end_tick"] - enemy["born"]
        trace = NO_TRACE._replace(first_row=np.zeros(1, np.int64), tracks=np.zeros(life + 1, TRACK))
        play(siege, seeds, self._progress, trace)
        return trace.tracks[: max(1, life - siege.setup.stat_blocks["grab_ticks"][0])]

    def _survey(self) -> tuple[list[Tile], Rows]:
        """The tiles near its way where a tower can stand and not turn it aside, and their distances from the way."""
        siege = prepare(self._project, NO_PLAYER, 1)
        ways = np.concatenate([self._way(siege, run) for run in range(len(self._seeds))])
        points = ways[np.linspace(0, len(ways) - 1, _POINTS_OF_A_WAY).astype(int)]
        siege_map = self._project.map
        board = Board.of(siege_map)
        walked = set(zip(np.rint(ways["x"]).tolist(), np.rint(ways["y"]).tolist(), strict=True))
        flies = self._project.archetypes[0].abilities.flies
        sites = [
            (x, y)
            for y, row in enumerate(siege_map.terrain)
            for x, ground in enumerate(row)
            if ground in (OPEN, PLOT) and (flies or (x, y) not in walked) and not board.occupant((x, y))
        ]
        at = np.array(sites, np.float32).reshape(-1, 2)
        distances = np.hypot(at[:, :1] - points["x"], at[:, 1:] - points["y"])
        nearest = distances.min(axis=1).argsort(kind="stable")[:_NEAREST_SITES]
        return [sites[index] for index in nearest.tolist()], distances[nearest]

    def sites_within(self, reach: float) -> list[Tile]:
        """From which a tower of this range sees its way, and at least a quarter as much as from the best."""
        seen = (self._distances <= reach).sum(axis=1)
        return [self._sites[index] for index in np.flatnonzero(4 * seen >= max(1, seen.max(initial=0))).tolist()]

    def _best_sites(self, reach: float) -> list[Tile]:
        seen = (self._distances <= reach).sum(axis=1)
        best = (-seen).argsort(kind="stable")[:SITES]
        return [self._sites[index] for index in best.tolist() if seen[index]]

    def _pass(self, siege: Siege, run: int, room: int = _USUAL_SHOTS) -> _Pass:
        trace = Trace(NO_TRACE.first_row, NO_TRACE.tracks, np.zeros(room, SHOT), np.zeros(room, HIT))
        field = play(siege, self._seeds[run : run + 1], self._progress, trace).field
        shots, hits = (int(field.battle[count][0]) for count in ("shot_count", "hit_count"))
        if shots > room:
            return self._pass(siege, run, shots)
        return _Pass(trace.shots[:shots], trace.hits[:hits], field.enemies[0])

    def _passes(self, tower: Tower, sites: list[Tile]) -> list[_Pass]:
        builds = tuple(Build(action="tower", tower=tower.id, x=x, y=y) for x, y in sites)
        siege = prepare(
            self._project.changed(towers=(tower,)), Player(id="marksman", builds=builds, misplace_chance=0), 1
        )
        setup = siege.setup
        alone = (replace(siege, setup=setup._replace(builds=setup.builds[at : at + 1])) for at in range(len(sites)))
        return [self._pass(each, run) for each in alone for run in range(len(self._seeds))]

    def _landed(self, tower: Tower, sites: list[Tile]) -> float | None:
        """With harmless shots on every tick, so that neither a kill nor the cooldown's beat picks the moments tried.

        One that slows keeps its cooldown, since its own hits change the enemy's speed.
        """
        harmless = tower.changed(damage=0, poison=0, cooldown=tower.cooldown if tower.slows else 0)
        fired = landed = 0
        for shots, hits, enemy in self._passes(harmless, sites):
            on_its_way = shots["tick"] <= enemy["end_tick"] - ticks(
                self._project.archetypes[0].abilities.grab_time or 0
            )
            fired += int(on_its_way.sum())
            landed += int(on_its_way[hits["shot"]].sum())
        return landed / fired if fired else None

    def _overkill(self, tower: Tower, sites: list[Tile], hit: float, landed: float) -> float:
        """Of the damage that is on target, the share beyond the enemy's hp or still in the air at its death."""
        taken = spare = 0.0
        for shots, hits, enemy in self._passes(tower.changed(damage=hit), sites):
            taken += float(hits["taken"].sum())
            spare += float(hits["wasted"].sum())
            if enemy["fate"] == KILLED:
                spare += (len(shots) - 1 - int(hits["shot"].max())) * hit * landed
        return spare / (taken + spare) if spare else 0.0

    @staticmethod
    def _on_loan(tower: Tower) -> Tower:
        """Free, for sale, and with nothing that refers to the rest of the project."""
        return tower.changed(cost=0, upgrade_only=False, upgrades_to=None, against={})

    def landed(self, tower: Tower) -> float | None:
        """None if the tower reaches the enemy's way from no site."""
        sites = self._best_sites(tower.range)
        if not sites:
            return None
        return 1.0 if tower.shot == "instant" else self._landed(self._on_loan(tower), sites)

    def marksmanship(self, tower: Tower, hit: float) -> Marksmanship | None:
        """`hit` is the hp that one takes from this enemy."""
        landed = self.landed(tower)
        if landed is None:
            return None
        if not hit:
            return Marksmanship(landed, None)
        overkill = self._overkill(self._on_loan(tower), self._best_sites(tower.range), min(hit, NUMBER), landed)
        return Marksmanship(landed, 1 - landed * (1 - overkill))
