"""The options that a planner looks at before one purchase. Skill is how many, and how well they are picked."""

import math
from typing import NamedTuple

import numpy as np

from spawnwright.engine.siege.planning import compiled
from spawnwright.engine.siege.planning.draft import Draft
from spawnwright.engine.siege.planning.judging import LEAST_MARGIN
from spawnwright.engine.siege.planning.records import OPTION, Floats, Scene
from spawnwright.engine.siege.records import GROUND, NONE, PIT, PLOT, PRINCESS, TOWER, WALL, Ints, Rows

_WORK = 1_000_000
"""About how many points and tiles may be visited to judge the options of one sort."""
NO_OPTIONS = np.zeros(0, OPTION)


def room_to_judge(scene: Scene) -> tuple[Floats, Floats]:
    """For the margins, and to work in."""
    return np.zeros(len(scene.threats)), np.zeros((4, max(len(scene.threats), len(scene.lanes))))


class Mind(NamedTuple):
    """How one planner thinks."""

    skill: float
    misplace_chance: float
    whims: Floats
    """By tile, a liking from 0 to 1 that has no reason. The less skill, the more it counts."""

    def between(self, unskilled: int, skilled: int) -> int:
        return round(unskilled + (skilled - unskilled) * self.skill * self.skill * self.skill)

    def favourites(self, worth: Floats, tiles: Ints, count: int, turn: int) -> Ints:
        """The best of the tiles that catch its eye: two without skill, and all with the most. Each turn has others."""
        whims = self.whims[(tiles + 37 * turn) % len(self.whims)]
        noticed = np.argsort(whims, kind="stable")[: max(count, round(2 * (len(tiles) / 2) ** self.skill))]
        return tiles[noticed[np.argsort(-worth[noticed], kind="stable")[:count]]]


class Offer(NamedTuple):
    """What an option buys."""

    piece: int
    kinds: tuple[int, ...]
    """That a tower goes through."""
    price: float
    """Of each piece."""


class Outlook:
    """The defence as it stands, and the options that have been put forward to better it."""

    def __init__(self, draft: Draft, scene: Scene, mind: Mind, budget: float) -> None:
        self._draft = draft
        self._scene = scene
        self._mind = mind
        self._budget = budget
        self._posts = draft.posts()
        self._margins, self._room = room_to_judge(scene)
        self.trodden = np.zeros(len(scene.tiles), np.int64)
        self.strength = self._look(NO_OPTIONS)
        margins = self._margins + LEAST_MARGIN
        squares = margins * margins
        self._needs = scene.threats["weight"] / (squares * squares) / scene.threats["speed"]
        self._heat = np.zeros(len(scene.tiles))
        compiled.mark_lanes(scene, self._posts[:-1], self._by_lane(self._needs), self.trodden, self._heat)
        self._free = self._apart_from_ends(scene.tiles == GROUND)
        self._sites = self._apart_from_ends(self._free | (scene.tiles == PLOT))
        visits = len(self._posts) * int(scene.lanes["length"].sum()) + 10 * len(scene.way) * (len(scene.gates) > 0)
        self._most_surveys = max(1, _WORK // max(1, visits))
        self.offers: list[Offer] = []
        self._options = [NO_OPTIONS]

    def _apart_from_ends(self, tiles: Rows) -> Rows:
        tiles[self._scene.princess] = False
        tiles[self._draft.setup.ground.portals["tile"]] = False
        return tiles

    def _look(self, options: Rows) -> float:
        """Judging leaves the lanes changed, so an outlook judges only once."""
        scene = self._scene
        return float(compiled.look(scene, self._posts, options, self.trodden, self._margins, self._room, math.inf))

    def _by_lane(self, by_threat: Floats) -> Floats:
        return np.asarray(np.bincount(self._scene.threats["lane"], by_threat, len(self._scene.lanes)), np.float64)

    def _add(self, offer: Offer, tiles: Ints) -> Rows:
        options = np.zeros(len(tiles), OPTION)
        options[:] = offer.piece, offer.kinds[-1] if offer.kinds else NONE, 0, 0, 1, NONE, len(self.offers), 0
        options["tile"] = tiles
        self.offers.append(offer)
        self._options.append(options)
        return options

    def _upgrades(self, kind: int, offer: Offer) -> list[Offer]:
        """The offer, with each of a kind's upgrades in turn added to it."""
        kinds = self._draft.kinds
        offers = [offer]
        while (kind := kinds[kind].upgrade) != NONE:
            offers.append(Offer(TOWER, (*offers[-1].kinds, kind), offers[-1].price + kinds[kind].cost))
        return [each for each in offers if each.kinds and each.price <= self._budget and self._draft.allows(each.kinds)]

    def _looks(self, kind: int, wanted: int) -> int:
        slows = self._scene.arms["slow"][kind, 0] < 1
        return min(wanted, self._most_surveys) if slows else wanted

    def add_towers(self, batch: int) -> None:
        if self._draft.allowance(TOWER) <= 0 or not self._sites.any():
            return
        traffic = np.empty(len(self._scene.tiles))
        for first in np.flatnonzero(self._draft.setup.kinds["for_sale"]).tolist():
            if first == PRINCESS:
                continue
            for offer in self._upgrades(first, Offer(TOWER, (first,), self._draft.price(TOWER, first))):
                kind = offer.kinds[-1]
                needs = self._by_lane(self._needs * (self._scene.matches["work"][kind] > 0))
                compiled.mark_traffic(self._scene, needs, self._scene.arms["reach"][kind, 0], traffic)
                self._add(offer, self._tower_sites(traffic, self._looks(kind, batch + self._mind.between(0, 20))))

    def _tower_sites(self, traffic: Floats, looks: int) -> Ints:
        sites = np.flatnonzero(self._sites & (traffic > 0))
        liked = self._mind.favourites(traffic[sites], sites, looks, len(self._posts))
        in_the_way = liked[self.trodden[liked] != 0]
        if len(in_the_way) < min(len(liked), self._most_surveys):
            return liked
        # Each of those takes a survey, and may turn out to cut a portal off.
        aside = sites[self.trodden[sites] == 0]
        others = self._mind.favourites(traffic[aside], aside, looks, len(self._posts))
        return np.concatenate([in_the_way[: self._most_surveys], others])

    def add_upgrades(self) -> None:
        posts = self._posts[:-1]
        for kind in sorted(set(posts["kind"].tolist())):
            for offer in self._upgrades(kind, Offer(TOWER, (), 0.0)):
                towers = np.flatnonzero(posts["kind"] == kind)
                towers = towers[: min(self._looks(each, len(towers)) for each in (kind, offer.kinds[-1]))]
                self._add(offer, posts["tile"][towers])["replaces"] = towers

    def _under_fire(self, among: Rows, count: int) -> Ints:
        tiles = np.flatnonzero(among & (self._heat > 0))
        return self._mind.favourites(self._heat[tiles], tiles, count, len(self._posts))

    def add_pits(self, batch: int) -> None:
        if self._draft.allowance(PIT) > 0:
            looks = min(self._most_surveys, batch + self._mind.between(0, 4))
            self._add(Offer(PIT, (), self._draft.price(PIT)), self._under_fire(self._free, looks))

    def add_barriers(self, most: int) -> None:
        """Lines of wall across the lanes that are under fire."""
        longest = min(self._draft.allowance(WALL), self._mind.between(2, 9))
        if longest <= 0:
            return
        tiles = self._under_fire(self._free & (self.trodden > 0), most)
        across = np.where(self.trodden[tiles] == 1, self._scene.stride, 1)
        looks = min(most, self._most_surveys)
        options = self._add(Offer(WALL, (), self._draft.price(WALL)), np.zeros(looks, np.int64))
        count = compiled.list_barriers(self._free.astype(np.int64), tiles, across, longest, options)
        self._options[-1] = options[:count]

    def judged(self) -> Rows:
        options = np.concatenate(self._options, dtype=OPTION, casting="no")
        self._look(options)
        return options
